//! Options whose value is one of the library's words.

use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use sumsmith::ChoiceError;

/// Reads one of the library's words, and lists them for help and completions.
pub fn choice<T: FromStr<Err = ChoiceError> + Clone + Send + Sync + 'static>(
    names: &'static [&str],
) -> impl TypedValueParser<Value = T> {
    #[derive(Clone)]
    struct Choice<T>(&'static [&'static str], std::marker::PhantomData<T>);

    impl<T: FromStr<Err = ChoiceError> + Clone + Send + Sync + 'static> TypedValueParser for Choice<T> {
        type Value = T;

        fn parse_ref(
            &self,
            command: &clap::Command,
            _: Option<&clap::Arg>,
            value: &std::ffi::OsStr,
        ) -> Result<T, clap::Error> {
            value
                .to_string_lossy()
                .parse()
                .map_err(|error| command.clone().error(ErrorKind::InvalidValue, error))
        }

        fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
            Some(Box::new(self.0.iter().map(PossibleValue::new)))
        }
    }
    Choice(names, std::marker::PhantomData)
}

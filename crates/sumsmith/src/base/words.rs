//! Enums whose variants are written as words in options and records.

/// An option's value that is not one of its choices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChoiceError {
    /// What was being chosen.
    pub option: &'static str,
    /// The text given.
    pub given: String,
    /// What would have been accepted.
    pub choices: &'static [&'static str],
}

/// Declares an enum with `ALL`, `NAMES`, `name`, `Display` and a `FromStr` that ignores letter case.
macro_rules! word_enum {
    (
        $(#[$attribute:meta])*
        $name:ident as $option:literal {
            $($(#[$doc:meta])* $variant:ident = $word:literal $(| $alias:literal)*,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $($(#[$doc])* $variant,)+
        }

        impl $name {
            /// Every variant, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            /// The word for each variant, in order.
            pub const NAMES: &[&str] = &[$($word),+];

            /// The word for this variant.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::base::ChoiceError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $(if [$word $(, $alias)*].iter().any(|word| word.eq_ignore_ascii_case(text)) {
                    return Ok(Self::$variant);
                })+
                Err($crate::base::ChoiceError { option: $option, given: text.to_owned(), choices: Self::NAMES })
            }
        }
    };
}
pub(crate) use word_enum;

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

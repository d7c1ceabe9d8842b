//! The phrases, in one file for each language. In a template, `{0}` is the first argument, and `{0|tile|tiles}`
//! is the word that agrees with it. A language that lacks a phrase does not compile.

/// Defines a language's `template`.
macro_rules! translation {
    ($($name:ident = $template:literal,)*) => {
        pub(super) fn template(phrase: Phrase) -> &'static str {
            match phrase { $(Phrase::$name => $template),* }
        }
    };
}

/// Declares `Phrase` too.
macro_rules! phrases {
    ($($name:ident = $template:literal,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(in crate::text) enum Phrase { $($name),* }

        #[cfg(test)]
        pub(super) const ALL: &[Phrase] = &[$(Phrase::$name),*];

        translation! { $($name = $template,)* }
    };
}

mod chinese;
mod english;
mod french;

pub(super) use english::Phrase;

use crate::base::word_enum;

word_enum! {
    /// A language that the library speaks.
    #[derive(Default)]
    #[non_exhaustive]
    Language as "lang" {
        /// English.
        #[default]
        English = "en" | "english",
        /// French.
        French = "fr" | "french",
        /// Simplified Chinese.
        Chinese = "zh" | "zh-cn" | "zh-hans" | "chinese",
    }
}

impl Language {
    pub(super) fn template(self, phrase: Phrase) -> &'static str {
        match self {
            Self::English => english::template(phrase),
            Self::French => french::template(phrase),
            Self::Chinese => chinese::template(phrase),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A gap with no argument would panic.
    #[test]
    fn no_translation_has_a_gap_past_those_of_the_english() {
        let gaps = |template: &str| {
            assert_eq!(template.matches('{').count(), template.matches('}').count(), "{template}");
            template.split('{').skip(1).fold(0u16, |gaps, gap| gaps | 1 << gap[..1].parse::<u8>().unwrap())
        };
        for (&phrase, language) in english::ALL
            .iter()
            .flat_map(|phrase| Language::ALL.iter().map(move |language| (phrase, language)))
        {
            let (theirs, english) = (gaps(language.template(phrase)), gaps(english::template(phrase)));
            assert!(
                theirs.checked_ilog2() <= english.checked_ilog2() && (theirs == 0) == (english == 0),
                "{phrase:?} in {language}"
            );
        }
    }
}

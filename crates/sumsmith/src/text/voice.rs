//! Turning causes into words: the language, how options are named, and filling in a phrase.

use super::languages::{Language, Phrase};
use crate::math::{Expression, Move, Number, Op, Operand, Step, write_integer};

/// Where a message will be read, which decides how it names an option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FrontEnd {
    /// As a flag: `--arithmetic whole`.
    #[default]
    Command,
    /// As a keyword: `arithmetic="whole"`.
    Python,
    /// By the label of its control.
    Page,
}

/// How to speak. `Display` uses the default: English, for the command.
///
/// ```
/// use sumsmith::{FrontEnd, Game, Language, Puzzle, Voice, Words};
///
/// let error = Puzzle::new(&[0, 5], 5, Game::Countdown.rules()).unwrap_err();
/// assert!(error.words(Voice::new(Language::English, FrontEnd::Python)).contains("arithmetic=\"whole\""));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Voice {
    /// The language of the sentences.
    pub language: Language,
    /// How options are named.
    pub front_end: FrontEnd,
}

/// Something that can be put into words.
pub trait Words {
    /// Appends the words to `text`.
    fn write_words(&self, voice: Voice, text: &mut String);

    /// The words.
    fn words(&self, voice: Voice) -> String {
        let mut text = String::new();
        self.write_words(voice, &mut text);
        text
    }
}

impl Words for Phrase {
    fn write_words(&self, voice: Voice, text: &mut String) {
        voice.say(text, *self, &[]);
    }
}

/// Implements `Display` through [`Words`], and after `errors:` also `Error`.
macro_rules! display_in_words {
    (errors: $($name:ty),+) => {
        display_in_words!($($name),+);
        $(impl std::error::Error for $name {})+
    };
    ($($name:ty),+) => {$(
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&$crate::text::Words::words(self, Default::default()))
            }
        }
    )+};
}

impl Voice {
    /// A voice in this language, for this front end.
    pub const fn new(language: Language, front_end: FrontEnd) -> Self {
        Self { language, front_end }
    }

    /// Appends `phrase` with its gaps filled. An argument is never read as a template, so users' text is safe.
    pub(super) fn say(self, text: &mut String, phrase: Phrase, arguments: &[&dyn Words]) {
        let mut rest = self.language.template(phrase);
        while let Some((before, after)) = cut(rest, b'{') {
            let (gap, after) = cut(after, b'}').expect("a gap is closed");
            let argument = arguments[usize::from(gap.as_bytes()[0] - b'0')];
            text.push_str(before);
            match gap.get(2..).and_then(|forms| cut(forms, b'|')) {
                Some((one, _)) if self.is_singular(argument) => text.push_str(one),
                Some((_, many)) => text.push_str(many),
                None => argument.write_words(self, text),
            }
            rest = after;
        }
        text.push_str(rest);
    }

    /// `phrase` with its gaps filled.
    pub(super) fn phrase(self, phrase: Phrase, arguments: &[&dyn Words]) -> String {
        let mut text = String::new();
        self.say(&mut text, phrase, arguments);
        text
    }

    fn is_singular(self, count: &dyn Words) -> bool {
        matches!((&*count.words(self), self.language), ("1", _) | ("0", Language::French))
    }
}

/// `split_once` at an ASCII mark. On texts this short, a plain scan is the quicker.
fn cut(text: &str, mark: u8) -> Option<(&str, &str)> {
    text.bytes().position(|byte| byte == mark).map(|at| (&text[..at], &text[at + 1..]))
}

/// A count with its thousands marked: `1,234,567`.
#[derive(Clone, Copy, Debug)]
pub struct Count(pub u64);

impl Words for Count {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let digits = self.0.to_string();
        for (digit, left) in digits.chars().zip((0..digits.len()).rev()) {
            text.push(digit);
            if left > 0 && left % 3 == 0 {
                text.push(if voice.language == Language::French { '\u{202F}' } else { ',' });
            }
        }
    }
}

/// An option, perhaps with a value, as the front end has it: `--test-share 0.2` or `test_share=0.2`.
#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    pub(super) name: &'a str,
    pub(super) value: Option<&'a str>,
}

impl<'a> Setting<'a> {
    /// The option of this name, with `-` between its words.
    pub const fn named(name: &'a str) -> Self {
        Self { name, value: None }
    }

    /// The option, set to `value`.
    pub const fn to(self, value: &'a str) -> Self {
        Self { value: Some(value), ..self }
    }
}

/// A user's text, in quotes and with nothing in it that a terminal would act on.
pub(super) struct Quoted<'a>(pub &'a str);

/// Implements [`Words`] for things that are written the same in every language.
macro_rules! words_as {
    ($($($name:ty),+ => |$it:ident, $text:ident| $write:expr;)+) => {$($(
        impl Words for $name {
            #[inline]
            fn write_words(&self, _: Voice, $text: &mut String) {
                let $it = self;
                $write
            }
        }
    )+)+};
}

words_as! {
    &str, String => |words, text| text.push_str(words);
    Quoted<'_> => |quoted, text| text.push_str(&format!("{:?}", quoted.0));
    i64 => |number, text| write_integer(*number, text);
    u8, u64, usize => |number, text| text.push_str(itoa::Buffer::new().format(*number));
    Number, Operand, Move, Step, Expression => |arithmetic, text| arithmetic.write(text);
    Op => |op, text| text.push(op.school_symbol());
}

//! The value of each rule, and how it is written in an option.

use std::fmt;
use std::str::FromStr;

use crate::base::{ChoiceError, excerpt, word_enum};
use crate::math::{Number, Unary};

/// The most numbers that a puzzle can have.
pub const MAX_NUMBERS: usize = 32;

/// How many of the numbers an answer must use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Use {
    /// Each number at most once.
    Any,
    /// Each number exactly once.
    All,
    /// At least the first count of them and at most the second, each at most once.
    Between(u8, u8),
}

impl FromStr for Use {
    type Err = ChoiceError;

    fn from_str(text: &str) -> Result<Self, ChoiceError> {
        let count =
            |count: &str| count.trim().parse().ok().filter(|&count| (1..=MAX_NUMBERS as u8).contains(&count));
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let most = if most.is_empty() { Some(MAX_NUMBERS as u8) } else { count(most) };
        match count(least).zip(most) {
            Some((least, most)) if least <= most => Ok(Self::Between(least, most)),
            _ if text.eq_ignore_ascii_case("any") => Ok(Self::Any),
            _ if text.eq_ignore_ascii_case("all") => Ok(Self::All),
            _ => Err(ChoiceError {
                option: "use",
                given: excerpt(text),
                choices: &["any", "all", "4", "3..5"],
            }),
        }
    }
}

impl fmt::Display for Use {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any"),
            Self::All => f.write_str("all"),
            Self::Between(least, most) if least == most => write!(f, "{least}"),
            Self::Between(least, most) => write!(f, "{least}..{most}"),
        }
    }
}

word_enum! {
    /// What a step may give. Each kind allows all that the kinds before it do.
    Arithmetic as "arithmetic" {
        /// Whole numbers above 0.
        Positive = "positive",
        /// Whole numbers from 0 up.
        Whole = "whole",
        /// All whole numbers.
        Integer = "integer",
        /// Whole numbers and fractions.
        Rational = "rational",
    }
}

impl Arithmetic {
    /// The strictest arithmetic that allows `value`.
    #[inline]
    pub fn needed_for(value: &Number) -> Self {
        match value {
            _ if !value.is_whole() => Self::Rational,
            _ if value.is_negative() => Self::Integer,
            _ if value.is_zero() => Self::Whole,
            _ => Self::Positive,
        }
    }

    /// Whether a step may give `value`.
    #[inline]
    pub fn allows(self, value: &Number) -> bool {
        self == Self::Rational || Self::needed_for(value) <= self
    }
}

word_enum! {
    /// Whether the numbers keep their places.
    Order as "order" {
        /// They can be written in any order.
        Any = "any",
        /// They appear in the expression as they were given.
        Given = "given",
    }
}

word_enum! {
    /// Something that an answer may do besides `+ - * /`.
    #[non_exhaustive]
    Extra as "with" {
        /// Given digits side by side: `44`.
        Join = "join",
        /// A point before or among given digits: `.4`.
        Decimal = "decimal",
        /// Decimals whose last digits repeat: `.(4)`.
        Repeating = "repeating",
        /// `a ^ b`, where the result is rational.
        Power = "power",
        /// `4!`
        Factorial = "factorial",
        /// `7!!`
        DoubleFactorial = "double-factorial" | "double_factorial",
        /// `sqrt(4)`, where the result is rational.
        Root = "root",
        /// A minus sign in front of anything.
        Negate = "negate",
    }
}

impl From<Unary> for Extra {
    fn from(op: Unary) -> Self {
        match op {
            Unary::Factorial => Self::Factorial,
            Unary::DoubleFactorial => Self::DoubleFactorial,
            Unary::Root => Self::Root,
            Unary::Negate => Self::Negate,
        }
    }
}

/// A set of [`Extra`]s, written `join,power` or `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Extras(u16);

impl Extras {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The set of these.
    pub const fn of(extras: &[Extra]) -> Self {
        match extras {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u16 | Self::of(rest).0),
        }
    }

    /// Whether `extra` is in the set.
    #[inline]
    pub fn contains(self, extra: impl Into<Extra>) -> bool {
        self.0 >> extra.into() as u16 & 1 == 1
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The extras in the set.
    pub fn iter(self) -> impl Iterator<Item = Extra> {
        Extra::ALL.iter().copied().filter(move |&extra| self.contains(extra))
    }

    /// Whether a few numbers can make values without end.
    #[inline]
    pub(super) fn need_ceiling(self) -> bool {
        self.0 & Self::of(&[Extra::Power, Extra::Factorial, Extra::DoubleFactorial]).0 != 0
    }
}

pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ' ']).filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"))
}

pub(super) fn write_items(
    items: impl Iterator<Item = impl ToString>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let list = items.map(|item| item.to_string()).collect::<Vec<_>>().join(",");
    f.write_str(if list.is_empty() { "none" } else { &list })
}

impl FromStr for Extras {
    type Err = ChoiceError;

    fn from_str(text: &str) -> Result<Self, ChoiceError> {
        items(text).map(str::parse).collect::<Result<Vec<_>, _>>().map(|extras| Self::of(&extras))
    }
}

impl fmt::Display for Extras {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_items(self.iter(), f)
    }
}

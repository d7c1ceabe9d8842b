//! The three rules of a puzzle.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::number::Number;
use crate::op::{Op, Ops};
use crate::words::{ChoiceError, word_enum};

word_enum! {
    /// How many of the numbers an answer must use.
    Use as "use" {
        /// Each number at most once.
        Any = "any",
        /// Each number exactly once.
        All = "all",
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

/// What an answer may do. [`Game::rules`](crate::Game::rules) gives the usual combinations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// Whether every number must be used.
    pub usage: Use,
    /// What a step may give.
    pub arithmetic: Arithmetic,
    /// The operations allowed.
    pub ops: Ops,
}

/// Why a step is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The operation is not among the rules' operations.
    Operation,
    /// It divides by 0.
    DivisionByZero,
    /// Its result needs this wider arithmetic.
    Needs(Arithmetic),
}

impl Rules {
    /// `left op right`, if the rules allow that step.
    pub fn step(self, left: &Number, op: Op, right: &Number) -> Result<Number, Fault> {
        if !self.ops.contains(op) {
            return Err(Fault::Operation);
        }
        let result = left.apply(op, right).ok_or(Fault::DivisionByZero)?;
        if self.arithmetic.allows(&result) {
            Ok(result)
        } else {
            Err(Fault::Needs(Arithmetic::needed_for(&result)))
        }
    }

    /// How many of `count` numbers an answer may use.
    pub(crate) fn sizes(self, count: usize) -> RangeInclusive<usize> {
        match self.usage {
            Use::Any => 1..=count,
            Use::All => count..=count,
        }
    }
}

/// The rules in words.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usage = match self.usage {
            Use::Any => "each number at most once",
            Use::All => "each number exactly once",
        };
        let steps = match self.arithmetic {
            Arithmetic::Positive => "whole numbers above 0 only",
            Arithmetic::Whole => "no fractions or negatives",
            Arithmetic::Integer => "negatives but no fractions",
            Arithmetic::Rational => "fractions and negatives allowed",
        };
        write!(f, "{usage}; {steps};")?;
        self.ops.iter().try_for_each(|op| write!(f, " {op}"))
    }
}

impl FromStr for Ops {
    type Err = ChoiceError;

    fn from_str(text: &str) -> Result<Self, ChoiceError> {
        let signs = text.chars().filter(|&c| c != ',' && !c.is_whitespace());
        let ops =
            signs.map(Op::from_symbol).collect::<Option<Self>>().filter(|ops| ops.iter().next().is_some());
        ops.ok_or_else(|| ChoiceError {
            option: "ops",
            given: text.to_owned(),
            choices: &["+", "-", "*", "/"],
        })
    }
}

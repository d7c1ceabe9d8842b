//! Why rules or a puzzle cannot be made.

use super::choices::{Arithmetic, Extra};
use crate::base::ChoiceError;
use crate::math::Number;

/// Why some options are not rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// An option's value, or its name, is not one of the choices.
    Choice(ChoiceError),
    /// The ceiling is not a whole number from 1 to 10^18.
    Ceiling(String),
    /// This cannot be a number that must be used.
    Must(String),
    /// More than [`MAX_MUST`](crate::MAX_MUST) numbers must be used.
    TooManyMusts,
    /// More numbers must be used than may be.
    MustExceedsUse,
    /// The extra makes values that need this wider arithmetic.
    ExtraNeedsArithmetic(Extra, Arithmetic),
    /// The first extra does nothing without the second.
    ExtraNeedsExtra(Extra, Extra),
}

impl From<ChoiceError> for RulesError {
    fn from(error: ChoiceError) -> Self {
        Self::Choice(error)
    }
}

/// Why some numbers and a target are not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The list of numbers is empty.
    NoNumbers,
    /// No target is given, and the game has none of its own.
    NoTarget,
    /// The list is longer than [`MAX_NUMBERS`](crate::MAX_NUMBERS).
    TooManyNumbers,
    /// The rules ask for more numbers than there are.
    TooFewNumbers {
        /// How many there are.
        given: usize,
        /// How many must be used.
        least: usize,
    },
    /// A word is not a number.
    NotANumber(String),
    /// A comma or a space might part two numbers, or mark thousands in one.
    Thousands(String),
    /// A list is parted in two ways, so that a comma might be a decimal point.
    MixedSeparators(String),
    /// A point might mark thousands, or three decimal places.
    Point(String),
    /// A lone word might be one number, or digits run together.
    Digits(String),
    /// A list has a gap, or other lists within it.
    NotOneList(String),
    /// A number with an exponent does not show all its digits.
    Rounded(String),
    /// A number's top or bottom is larger in size than [`MAX_MAGNITUDE`](crate::MAX_MAGNITUDE).
    TooLarge(String),
    /// The rules forbid a whole given number or target.
    Forbidden {
        /// The number.
        number: i64,
        /// The arithmetic in force.
        arithmetic: Arithmetic,
        /// The strictest arithmetic that allows the number.
        needs: Arithmetic,
    },
    /// A given number or the target is this fraction, which this arithmetic forbids.
    ForbiddenFraction(Number, Arithmetic),
    /// A number that must be used is not given, or not often enough.
    MustNotGiven(Number),
    /// The rules make no sense together.
    Rules(RulesError),
}

impl From<RulesError> for PuzzleError {
    fn from(error: RulesError) -> Self {
        Self::Rules(error)
    }
}

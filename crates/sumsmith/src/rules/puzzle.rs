//! A puzzle, checked once and then trusted.

use smallvec::SmallVec;

use super::choices::{Arithmetic, MAX_NUMBERS};
use super::error::PuzzleError;
use super::legal::Rules;
use crate::base::excerpt;
use crate::math::{Field, MAX_MAGNITUDE, Number, Record};

/// A list of whole numbers, which needs no allocation at the usual sizes.
pub type Numbers = SmallVec<[i64; 8]>;
/// A list of given numbers, which may be fractions.
pub type Givens = SmallVec<[Number; 6]>;

/// Numbers, a target and the rules for combining them.
///
/// ```
/// use sumsmith::{Game, Puzzle, PuzzleError};
///
/// let rules = Game::Countdown.rules();
/// assert!(Puzzle::new(&[3, 6, 25, 50, 75, 100], 952, rules).is_ok());
/// assert!(matches!(Puzzle::new(&[0, 5], 5, rules), Err(PuzzleError::Forbidden { number: 0, .. })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    numbers: Givens,
    target: Number,
    rules: Rules,
    /// For what is left of a puzzle under way: a bit for each number that is written, and for each that is required.
    written: u32,
    required: u32,
}

impl Puzzle {
    /// The names of its fields as a [`Record`].
    pub const FIELDS: &[&str] = &["numbers", "target"];

    /// Checks whole numbers and a target against the limits and the rules.
    #[inline]
    pub fn new(numbers: &[i64], target: i64, rules: Rules) -> Result<Self, PuzzleError> {
        Self::from_numbers(numbers.iter().map(|&number| number.into()), target.into(), rules)
    }

    /// The same for numbers that may be fractions.
    #[inline]
    pub fn from_numbers(
        numbers: impl IntoIterator<Item = Number>,
        target: Number,
        rules: Rules,
    ) -> Result<Self, PuzzleError> {
        let numbers: Givens = numbers.into_iter().take(MAX_NUMBERS + 1).collect();
        rules.check()?;
        match (numbers.len(), *rules.sizes(numbers.len()).start()) {
            (0, _) => return Err(PuzzleError::NoNumbers),
            (given, _) if given > MAX_NUMBERS => return Err(PuzzleError::TooManyNumbers),
            (given, least) if given < least => return Err(PuzzleError::TooFewNumbers { given, least }),
            _ => {}
        }
        numbers.iter().chain([&target]).try_for_each(|number| check_number(number, rules.arithmetic))?;
        match rules.must.missing_from(numbers.iter().cloned()) {
            Some(number) => Err(PuzzleError::MustNotGiven(number)),
            None => Ok(Self::trusted_list(numbers, target, rules)),
        }
    }

    /// For numbers that a checked deck has given, or that legal steps have made.
    #[inline]
    pub(crate) fn trusted(
        numbers: impl IntoIterator<Item = impl Into<Number>>,
        target: impl Into<Number>,
        rules: Rules,
    ) -> Self {
        Self::trusted_list(numbers.into_iter().map(Into::into).collect(), target.into(), rules)
    }

    #[inline]
    fn trusted_list(numbers: Givens, target: Number, rules: Rules) -> Self {
        Self { numbers, target, rules, written: 0, required: 0 }
    }

    /// Marks numbers, with a bit for each place, as [written](Self::is_written) and [required](Self::is_required).
    #[inline]
    pub(crate) fn marked(self, written: u32, required: u32) -> Self {
        Self { written, required, ..self }
    }

    /// Whether the number at this place was made by the player, and so cannot be part of a numeral.
    #[inline]
    pub(crate) fn is_written(&self, place: usize) -> bool {
        self.written >> place & 1 == 1
    }

    /// Whether the very number at this place must be used, besides those that the rules name.
    #[inline]
    pub(crate) fn is_required(&self, place: usize) -> bool {
        self.required >> place & 1 == 1
    }

    /// The same numbers and rules, with another target that the rules allow.
    pub(crate) fn with_target(&self, target: impl Into<Number>) -> Self {
        Self { target: target.into(), ..self.clone() }
    }

    /// The same numbers and target, under rules that allow them too.
    pub(crate) fn with_rules(&self, rules: Rules) -> Self {
        Self { rules, ..self.clone() }
    }

    /// The given numbers, in the order given.
    #[inline]
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// The value to make.
    #[inline]
    pub fn target(&self) -> &Number {
        &self.target
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }
}

impl Record for Puzzle {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        sink("numbers", Field::Givens(&self.numbers));
        sink("target", Field::Given(&self.target));
    }
}

/// Whether `number` can be a given number or a target.
#[inline]
pub(super) fn check_number(number: &Number, arithmetic: Arithmetic) -> Result<(), PuzzleError> {
    if !number.is_within(MAX_MAGNITUDE) {
        return Err(PuzzleError::TooLarge(excerpt(&number.to_string())));
    }
    match (Arithmetic::needed_for(number), number.to_i64()) {
        (needs, _) if needs <= arithmetic => Ok(()),
        (needs, Some(number)) => Err(PuzzleError::Forbidden { number, arithmetic, needs }),
        (_, None) => Err(PuzzleError::ForbiddenFraction(number.clone(), arithmetic)),
    }
}

//! A puzzle, checked once and then trusted.

use smallvec::SmallVec;

use crate::number::Number;
use crate::record::{Field, Record};
use crate::rules::{Arithmetic, Rules};
use crate::words::excerpt;

/// The most numbers that a puzzle can have.
pub const MAX_NUMBERS: usize = 32;
/// The largest size of a given number or a target.
pub const MAX_MAGNITUDE: i64 = 1_000_000_000_000_000_000;

/// A list of given numbers, which needs no allocation at the usual sizes.
pub type Numbers = SmallVec<[i64; 8]>;

/// Why some numbers and a target are not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    /// The list of numbers is empty.
    #[error("there are no numbers")]
    NoNumbers,
    /// No target is given, and the game has none of its own.
    #[error("there is no target")]
    NoTarget,
    /// The list is longer than [`MAX_NUMBERS`].
    #[error("there are too many numbers: the limit is {MAX_NUMBERS}")]
    TooManyNumbers,
    /// A word is not a number.
    #[error("{0:?} is not a whole number or a card (A, J, Q, K)")]
    NotANumber(String),
    /// A comma or a space might part two numbers, or mark thousands in one.
    #[error(
        "{0:?} is ambiguous: write thousands without a mark (1000), and part all numbers in the same way"
    )]
    Thousands(String),
    /// A number with an exponent does not show all its digits.
    #[error("{0} may have been rounded; write it with all its digits")]
    Rounded(String),
    /// A number is larger in size than [`MAX_MAGNITUDE`].
    #[error("{0} is too large: the limit is 10^18")]
    TooLarge(String),
    /// The rules forbid a given number or the target.
    #[error("{number} is not allowed under {arithmetic} arithmetic; --arithmetic {needs} allows it")]
    Forbidden {
        /// The number.
        number: i64,
        /// The arithmetic in force.
        arithmetic: Arithmetic,
        /// The strictest arithmetic that allows the number.
        needs: Arithmetic,
    },
}

/// Numbers, a target and the rules for combining them.
///
/// ```
/// use sumsmith::{Game, Puzzle, PuzzleError};
///
/// let rules = Game::Countdown.rules();
/// assert!(Puzzle::new(&[3, 6, 25, 50, 75, 100], 952, rules).is_ok());
/// assert!(matches!(Puzzle::new(&[0, 5], 5, rules), Err(PuzzleError::Forbidden { number: 0, .. })));
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    numbers: Numbers,
    target: i64,
    rules: Rules,
}

impl Puzzle {
    /// The names of its fields as a [`Record`].
    pub const FIELDS: &[&str] = &["numbers", "target"];

    /// Checks the numbers and the target against the limits and the rules.
    pub fn new(numbers: &[i64], target: i64, rules: Rules) -> Result<Self, PuzzleError> {
        if numbers.is_empty() {
            return Err(PuzzleError::NoNumbers);
        }
        if numbers.len() > MAX_NUMBERS {
            return Err(PuzzleError::TooManyNumbers);
        }
        numbers.iter().chain([&target]).try_for_each(|&number| check_number(number, rules.arithmetic))?;
        Ok(Self { numbers: Numbers::from_slice(numbers), target, rules })
    }

    /// For numbers and a target that a checked deck or range has given.
    pub(crate) fn trusted(numbers: Numbers, target: i64, rules: Rules) -> Self {
        Self { numbers, target, rules }
    }

    /// The same numbers and rules, with another target from a checked range.
    pub(crate) fn with_target(&self, target: i64) -> Self {
        Self { target, ..self.clone() }
    }

    /// The given numbers, in the order given.
    pub fn numbers(&self) -> &[i64] {
        &self.numbers
    }

    /// The value to make.
    pub fn target(&self) -> i64 {
        self.target
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}

impl Clone for Puzzle {
    #[inline]
    fn clone(&self) -> Self {
        Self { numbers: Numbers::from_slice(&self.numbers), ..*self }
    }
}

impl Record for Puzzle {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        sink("numbers", Field::Integers(&self.numbers));
        sink("target", Field::Integer(self.target));
    }
}

#[inline]
pub(crate) fn check_number(number: i64, arithmetic: Arithmetic) -> Result<(), PuzzleError> {
    if number.unsigned_abs() > MAX_MAGNITUDE.unsigned_abs() {
        return Err(PuzzleError::TooLarge(number.to_string()));
    }
    if number > 0 {
        return Ok(());
    }
    let needs = Arithmetic::needed_for(&Number::from(number));
    if needs <= arithmetic { Ok(()) } else { Err(PuzzleError::Forbidden { number, arithmetic, needs }) }
}

/// The number that a card's letter stands for.
pub(crate) const fn card_value(letter: char) -> Option<i64> {
    match letter.to_ascii_uppercase() {
        'A' => Some(1),
        'J' => Some(11),
        'Q' => Some(12),
        'K' => Some(13),
        _ => None,
    }
}

/// Reads one given number or target: `75`, `-3`, `75.0`, `7.5E+01` or a card's letter.
#[inline]
pub fn parse_number(word: &str) -> Result<i64, PuzzleError> {
    match word.parse::<i64>() {
        Ok(number) if number.unsigned_abs() <= MAX_MAGNITUDE.unsigned_abs() => Ok(number),
        _ => parse_unusual_number(word),
    }
}

fn parse_unusual_number(word: &str) -> Result<i64, PuzzleError> {
    let word = word.trim();
    let (sign, unsigned) = match word.strip_prefix(['-', '−']) {
        Some(unsigned) => (-1, unsigned),
        None => (1, word.strip_prefix('+').unwrap_or(word)),
    };
    // `.000` is left out: in much of the world it marks thousands.
    let is_zeros = |decimals: &str| decimals.len() != 3 && decimals.bytes().all(|digit| digit == b'0');
    let digits = unsigned
        .split_once('.')
        .filter(|(_, decimals)| is_zeros(decimals))
        .map_or(unsigned, |(whole, _)| whole);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let size = digits.parse::<i64>().ok().filter(|&size| size <= MAX_MAGNITUDE);
        return size.map(|size| sign * size).ok_or_else(|| PuzzleError::TooLarge(excerpt(word)));
    }
    if let Some((mantissa, exponent)) = unsigned.split_once(['e', 'E'])
        && let Ok(exponent) = exponent.parse::<usize>()
        && let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""))
        && !whole.is_empty()
        && whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit())
    {
        // A spreadsheet writes a long number as 1.23457E+17, and the other digits are lost.
        let (digits, rest) =
            decimals.split_at_checked(exponent).ok_or_else(|| PuzzleError::Rounded(excerpt(word)))?;
        if rest.bytes().all(|digit| digit == b'0') {
            return parse_number(&[whole, digits].concat()).map(|size| sign * size);
        }
    }
    word.parse().ok().and_then(card_value).ok_or_else(|| PuzzleError::NotANumber(excerpt(word)))
}

/// Reads a list of numbers as people and programs write one: `3 6 25`, `3, 6, 25` or `[3, 6, 25]`.
///
/// ```
/// assert_eq!(sumsmith::parse_numbers("[A, 5, j, 13]").unwrap().as_slice(), [1, 5, 11, 13]);
/// ```
pub fn parse_numbers(text: &str) -> Result<Numbers, PuzzleError> {
    let is_separator =
        |c: char| matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '\'' | '"') || c.is_whitespace();
    let mut numbers = Numbers::new();
    let mut may_be_thousands = false;
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() {
        // Nearly every word is a few plain digits, so those are read on the way to its end.
        let digits = bytes[at..].iter().take(18).take_while(|byte| byte.is_ascii_digit());
        let (mut length, mut number) = digits
            .fold((0, 0), |(length, number), digit| (length + 1, 10 * number + i64::from(digit - b'0')));
        let mut gap = 1;
        if !matches!(bytes.get(at + length), None | Some(b',' | b' ' | b'[' | b']')) {
            (length, gap) = text[at..]
                .match_indices(is_separator)
                .next()
                .map_or((text.len() - at, 0), |(length, gap)| (length, gap.len()));
            number = if length > 0 { parse_number(&text[at..at + length])? } else { 0 };
        }
        if length > 0 && numbers.len() == MAX_NUMBERS {
            return Err(PuzzleError::TooManyNumbers);
        } else if length > 0 {
            numbers.push(number);
        }
        may_be_thousands |= length == 3;
        at += length + gap;
    }
    if may_be_thousands && has_thousands(text.trim().as_bytes()) {
        Err(PuzzleError::Thousands(excerpt(text)))
    } else {
        Ok(numbers)
    }
}

/// Whether a list seems to have a number such as `1,000` or `2 050` in it.
fn has_thousands(text: &[u8]) -> bool {
    let is_digit = |at: usize| text.get(at).is_some_and(u8::is_ascii_digit);
    let is_group = |at: usize| (1..=3).all(|next| is_digit(at + next)) && !is_digit(at + 4);
    // Where the list itself is parted by spaces or semicolons, a bare comma has some other meaning.
    let has_other_separator =
        || text.windows(2).any(|pair| matches!(pair, [b'0'..=b'9' | b',', b' '] | [_, b';']));
    (1..text.len()).any(|at| {
        let is_mark = !is_digit(at) && is_group(at) && (is_digit(at - 1) || !text[at].is_ascii());
        is_mark && (text[at + 1] == b'0' || text[at] == b',' && has_other_separator())
    })
}

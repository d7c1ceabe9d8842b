//! Given numbers, read as people and programs write them.

use super::game::Game;
use super::puzzle::{Givens, MAX_NUMBERS, Numbers, PuzzleError};
use crate::base::excerpt;
use crate::math::{MAX_MAGNITUDE, Number};

/// Reads one given number or target, which may be a fraction or a decimal: `75`, `K`, `1/2`, `0.5`.
pub fn parse_given(word: &str) -> Result<Number, PuzzleError> {
    parse_number(word)
        .map(Number::from)
        .or_else(|error| word.parse().ok().filter(|number: &Number| !number.is_whole()).ok_or(error))
}

/// Reads a list of given numbers for `game`.
pub fn parse_givens(text: &str, _game: Game) -> Result<Givens, PuzzleError> {
    let whole = parse_numbers(text).map(|numbers| numbers.into_iter().map(Number::from).collect());
    whole.or_else(|error| {
        text.split_whitespace().map(parse_given).collect::<Result<_, _>>().map_err(|_| error)
    })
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

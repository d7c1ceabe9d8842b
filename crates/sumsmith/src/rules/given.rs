//! Given numbers, read as people and programs write them. The form of a text picks one reading, and a text
//! that has two is refused.

use std::borrow::Cow;

use super::choices::MAX_NUMBERS;
use super::error::PuzzleError;
use super::game::{Game, Pieces};
use super::puzzle::{Givens, Numbers};
use crate::base::{excerpt, nfkc};
use crate::math::{MAX_MAGNITUDE, Number};

/// Stands for every space that is also used to mark thousands.
const NO_BREAK: char = '\u{A0}';
/// A float keeps this many digits for certain, so one that shows more may have lost others.
const FLOAT_DIGITS: usize = 15;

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

/// Reads one given number or target: `75`, `-3`, `75.0`, `7.5E+01`, `1/2`, `0.5` or a card.
#[inline]
pub fn parse_given(word: &str) -> Result<Number, PuzzleError> {
    match word.parse::<i64>() {
        Ok(number) if number.unsigned_abs() <= MAX_MAGNITUDE.unsigned_abs() => Ok(number.into()),
        _ => parse_word(plain_forms(word).trim_matches(|c: char| c.is_whitespace() || is_suit(c))),
    }
}

/// Reads one whole number, as [`parse_given`] does.
#[inline]
pub fn parse_number(word: &str) -> Result<i64, PuzzleError> {
    parse_given(word)?.to_i64().ok_or_else(|| PuzzleError::NotANumber(excerpt(word.trim())))
}

/// Reads a list of given numbers. In a game of cards or digits, a lone word with a digit for each is those digits.
///
/// ```
/// use sumsmith::{Game, parse_givens};
///
/// assert_eq!(parse_givens("8383", Game::TwentyFour), parse_givens("8♠ 3♥ 8♦ 3♣", Game::TwentyFour));
/// assert_eq!(parse_givens("[8383]", Game::TwentyFour).unwrap().len(), 1);
/// ```
#[inline]
pub fn parse_givens(text: &str, game: Game) -> Result<Givens, PuzzleError> {
    parse_usual_list(text.as_bytes()).map_or_else(|| parse_list(text, game), Ok)
}

/// Reads a list of whole numbers as people and programs write one: `3 6 25`, `3, 6, 25` or `[3, 6, 25]`.
///
/// ```
/// assert_eq!(sumsmith::parse_numbers("[A, 5, j, 13]").unwrap().as_slice(), [1, 5, 11, 13]);
/// ```
pub fn parse_numbers(text: &str) -> Result<Numbers, PuzzleError> {
    let whole = |number: &Number| number.to_i64().ok_or_else(|| PuzzleError::NotANumber(number.to_string()));
    parse_givens(text, Game::Countdown)?.iter().map(whole).collect()
}

/// Reads given numbers with, perhaps, `->`, `=` or `:` and a target after them.
///
/// ```
/// let (numbers, target) = sumsmith::parse_puzzle("7. 3 6 25 = 81", Default::default()).unwrap();
/// assert_eq!((numbers.len(), target), (3, Some(81.into())));
/// ```
#[inline]
pub fn parse_puzzle(text: &str, game: Game) -> Result<(Givens, Option<Number>), PuzzleError> {
    let end = text.bytes().position(|byte| !matches!(byte, b'0'..=b'9' | b' ' | b',')).unwrap_or(text.len());
    let (list, rest) = text.split_at(end);
    if let Some(numbers) = parse_usual_list(list.trim_ascii_end().as_bytes()) {
        match rest.strip_prefix("->").or(rest.strip_prefix(['=', ':'])).map(|word| parse_given(word.trim())) {
            Some(Ok(target)) => return Ok((numbers, Some(target))),
            None if rest.is_empty() => return Ok((numbers, None)),
            _ => {}
        }
    }
    let text = plain_forms(without_list_mark(text.trim()));
    let arrows = ["->", "→", "⇒", "=>", "=", ":"];
    let Some((list, target)) = arrows.into_iter().find_map(|arrow| text.split_once(arrow)) else {
        return Ok((parse_givens(&text, game)?, None));
    };
    // A name may stand in front, as in `week 3: 4 6 -> 24`.
    let is_name = |name: &str| !parse_givens(name, game).is_ok_and(|numbers| numbers.len() > 1);
    let list = list.rsplit_once(':').filter(|(name, _)| is_name(name)).map_or(list, |(_, list)| list);
    Ok((parse_givens(list, game)?, Some(parse_given(target)?)))
}

/// Reads what nearly every list is: two or more plain numbers, all parted by ` `, by `,` or by `, `.
#[inline]
fn parse_usual_list(text: &[u8]) -> Option<Givens> {
    let mut rest = if let [b'[', inner @ .., b']'] = text { inner } else { text };
    let (mut numbers, mut usual_gap) = (Givens::new(), None);
    while numbers.len() < MAX_NUMBERS {
        let digits = rest.iter().take(18).take_while(|byte| byte.is_ascii_digit());
        let (length, number) = digits
            .fold((0, 0), |(length, number), digit| (length + 1, 10 * number + i64::from(digit - b'0')));
        if length == 0 || length > 1 && rest[0] == b'0' {
            return None;
        }
        numbers.push(number.into());
        let (gap, after) = match &rest[length..] {
            [] => return usual_gap.map(|_| numbers),
            [b',', b' ', after @ ..] => (0, after),
            [mark @ (b',' | b' '), after @ ..] => (*mark, after),
            _ => return None,
        };
        if *usual_gap.get_or_insert(gap) != gap {
            return None;
        }
        rest = after;
    }
    None
}

fn parse_list(text: &str, game: Game) -> Result<Givens, PuzzleError> {
    let plain = plain_forms(without_list_mark(text.trim()));
    let (list, is_enclosed) = unwrapped(&plain);
    if is_digits(list) && !is_enclosed {
        if game.pieces() != Pieces::Tiles && game.deal().0.parse() == Ok(list.len()) {
            return Ok(list.bytes().map(|digit| i64::from(digit - b'0').into()).collect());
        } else if list.len() > 2 && list.starts_with('0') {
            return Err(PuzzleError::Digits(excerpt(list)));
        }
    }
    let (mut numbers, mut gaps, mut rest) = (Givens::new(), Gaps::default(), list);
    while let Some(start) = rest.find(|c| !is_separator(c)) {
        let (gap, after) = rest.split_at(start);
        let (word, after) = after.split_at(after.find(is_separator).unwrap_or(after.len()));
        if numbers.len() == MAX_NUMBERS {
            return Err(PuzzleError::TooManyNumbers);
        } else if !numbers.is_empty() {
            gaps.add(gap, word);
        }
        numbers.push(parse_word(word).map_err(|error| match error {
            PuzzleError::NotANumber(_) if word.contains(['[', ']', '(', ')', '"', '\'']) => {
                PuzzleError::NotOneList(excerpt(text.trim()))
            }
            error => error,
        })?);
        rest = after;
    }
    gaps.fault().map_or(Ok(numbers), |fault| Err(fault(excerpt(text.trim()))))
}

/// What parts the numbers of a list.
#[derive(Default)]
struct Gaps {
    /// The first gap's mark, and whether another gap has another.
    mark: Option<char>,
    is_mixed: bool,
    has_hole: bool,
    has_spaced_comma: bool,
    /// How many commas in a row have had no space, and the most. A decimal comma is never next to another.
    bare_commas: usize,
    most_bare_commas: usize,
    /// Before three digits: any gap if they start with 0, a bare comma, and a lone no-break space.
    before_zeros: bool,
    comma_before_group: bool,
    no_break_before_group: bool,
    no_break_elsewhere: bool,
}

impl Gaps {
    fn add(&mut self, gap: &str, next: &str) {
        let mut marks = gap.chars().filter(|c| matches!(c, ',' | ';' | '、'));
        let mark = marks.next().unwrap_or(if gap.contains('\t') { '\t' } else { ' ' });
        self.has_hole |= marks.next().is_some() || mark == '\t' && gap.matches('\t').count() > 1;
        self.is_mixed |= *self.mark.get_or_insert(mark) != mark;
        self.has_spaced_comma |= mark == ',' && gap != ",";
        self.bare_commas = if gap == "," { self.bare_commas + 1 } else { 0 };
        self.most_bare_commas = self.most_bare_commas.max(self.bare_commas);

        let whole = next.split('.').next().unwrap_or(next);
        let (is_group, is_no_break) = (whole.len() == 3 && is_digits(whole), gap.parse() == Ok(NO_BREAK));
        self.before_zeros |= is_group && whole.starts_with('0') && gap.chars().count() == 1;
        self.comma_before_group |= is_group && gap == ",";
        self.no_break_before_group |= is_no_break && is_group;
        self.no_break_elsewhere |= is_no_break && !is_group;
    }

    fn fault(&self) -> Option<fn(String) -> PuzzleError> {
        if self.before_zeros
            || self.comma_before_group && (self.is_mixed || self.has_spaced_comma)
            || self.no_break_before_group && !self.no_break_elsewhere
        {
            Some(PuzzleError::Thousands)
        } else if self.is_mixed || self.has_spaced_comma && self.most_bare_commas == 1 {
            Some(PuzzleError::MixedSeparators)
        } else {
            self.has_hole.then_some(PuzzleError::NotOneList)
        }
    }
}

/// Takes off a bullet, or a list's number: `7.`, `7)`, `(7)`, `[7]`, `b)`, `Q7.` or `⑦`.
fn without_list_mark(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && !matches!(c, '(' | '（' | '[')).unwrap_or(0);
    let (name, mut after) = (&text[..end], text[end..].chars());
    let (mark, rest) = (after.next(), after.as_str());
    let is_spaced = rest.starts_with(char::is_whitespace);
    let is_mark = match mark {
        _ if text.starts_with(|c| matches!(c, '①'..='⒛')) => return text[3..].trim_start(),
        Some('-' | '*' | '•' | '·' | '–') => name.is_empty() && is_spaced,
        // `3. 6. 25.` are floats.
        Some('.') => is_spaced && name.chars().all(char::is_alphanumeric) && !is_floats(rest),
        Some('．') => is_digits(name),
        Some(')' | '）' | ']') => {
            !name.trim_start_matches(['(', '（', '[']).contains('(')
                && rest.trim_start().starts_with(|c: char| c.is_alphanumeric() || matches!(c, '[' | '('))
        }
        _ => false,
    };
    if is_mark { rest.trim_start() } else { text }
}

fn is_floats(list: &str) -> bool {
    list.split_whitespace().next().is_some_and(|word| word.ends_with('.'))
}

/// Takes off the brackets and quotes around a whole list, and says whether there were brackets.
fn unwrapped(text: &str) -> (&str, bool) {
    let (mut list, mut is_enclosed) = (text.trim(), false);
    let call = ["array(", "np.array(", "tensor("].into_iter().find_map(|name| list.strip_prefix(name));
    if let Some(arguments) = call.and_then(|call| call.strip_suffix(')')) {
        list = arguments.split_once(", dtype=").map_or(arguments, |(list, _)| list);
    }
    // Two layers are enough for a list in quotes.
    for _ in 0..2 {
        let pairs = [['[', ']'], ['(', ')'], ['{', '}'], ['"', '"'], ['\'', '\''], ['“', '”']];
        let inside = |[open, close]: [char; 2]| {
            let inner = list.strip_prefix(open)?.strip_suffix(close)?;
            (inner.find(close).is_none_or(|end| inner[..end].contains(open))).then_some((inner, open))
        };
        if let Some((inner, open)) = pairs.into_iter().find_map(inside) {
            (list, is_enclosed) = (inner.trim(), is_enclosed || matches!(open, '[' | '(' | '{'));
        }
    }
    (list, is_enclosed)
}

/// Reads one number in its plain forms.
fn parse_word(word: &str) -> Result<Number, PuzzleError> {
    let refusal = |fault: fn(String) -> PuzzleError| fault(excerpt(word));
    let bare = bare_word(word);
    if let Some(card) = bare.parse().ok().and_then(card_value) {
        return Ok(card.into());
    }
    let unsigned = bare.strip_prefix(['-', '+']).unwrap_or(bare);
    // A character such as `½` is a fraction only by itself: after a digit it would join that digit.
    let fraction = unsigned.parse::<char>().map(|c| nfkc(c).collect::<String>()).unwrap_or_default();
    let size = match unsigned.split_once('/').or(fraction.split_once('⁄')) {
        Some((top, bottom)) => quotient(top, bottom),
        None => decimal(unsigned),
    };
    let size = size.map_err(refusal)?;
    Ok(if bare.starts_with('-') { -size } else { size })
}

/// The number within `'3'`, `np.int64(3)`, `(1/2)` or `(-3)`.
fn bare_word(word: &str) -> &str {
    let word = match word.strip_suffix(')').and_then(|call| call.split_once('(')) {
        Some((name, inner)) if name.starts_with("np.") || name.is_empty() && !is_digits(inner) => inner,
        _ => word,
    };
    ['\'', '"'].into_iter().find_map(|quote| word.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(word)
}

/// A number without its sign, or the kind of error that its word is.
type Size = Result<Number, fn(String) -> PuzzleError>;

fn quotient(top: &str, bottom: &str) -> Size {
    let part = |digits: &str| match digits.trim_start_matches('0').len() {
        _ if !is_digits(digits) => Err(PuzzleError::NotANumber as fn(String) -> PuzzleError),
        0..=40 => Ok(Number::from_digits(&digits[digits.len().saturating_sub(40)..])),
        _ => Err(PuzzleError::TooLarge as _),
    };
    match part(top)?.apply(crate::math::Op::Div, &part(bottom)?) {
        Some(number) if number.is_within(MAX_MAGNITUDE) => Ok(number),
        Some(_) => Err(PuzzleError::TooLarge),
        None => Err(PuzzleError::NotANumber),
    }
}

/// Reads `75`, `75.`, `0.5` or `7.5E+01`.
fn decimal(word: &str) -> Size {
    let (mantissa, exponent) = match word.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent.parse::<i8>())),
        None => (word, None),
    };
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, decimals].concat();
    let (true, Ok(exponent)) = (is_digits(&digits), exponent.transpose()) else {
        return Err(PuzzleError::NotANumber);
    };
    // In much of the world, `1.250` has its thousands marked.
    if exponent.is_none()
        && decimals.len() == 3
        && matches!(whole.as_bytes(), [b'1'..=b'9', rest @ ..] if rest.len() < 3)
    {
        return Err(PuzzleError::Point);
    }
    // A spreadsheet writes a long number as 1.23457E+17, and a third as 0.333333333333333.
    let places = decimals.len().checked_add_signed(-isize::from(exponent.unwrap_or(0)));
    let places = places.ok_or(PuzzleError::Rounded as fn(String) -> PuzzleError)?;
    let number = quotient(&digits, &format!("1{}", "0".repeat(places)))?;
    let shown = if number.is_whole() { number.to_string().len() - 1 } else { digits.trim_matches('0').len() };
    if word != whole && shown >= FLOAT_DIGITS { Err(PuzzleError::Rounded) } else { Ok(number) }
}

/// The text with full-width and other compatibility forms made plain, and without what cannot be seen.
fn plain_forms(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '−' | '–' => plain.push('-'),
            '【' => plain.push('['),
            '】' => plain.push(']'),
            NO_BREAK | '\u{2007}' | '\u{2009}' | '\u{202F}' => plain.push(NO_BREAK),
            '\u{200B}'..='\u{200F}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => {}
            '０'..='９' | '𝟎'..='𝟿' => plain.extend(nfkc(c)),
            // `²`, `½` and `⑦` are not digits, though their plain forms have some.
            _ if nfkc(c).any(|part| part.is_ascii_digit()) => plain.push(c),
            _ => plain.extend(nfkc(c)),
        }
    }
    plain.into()
}

fn is_suit(c: char) -> bool {
    matches!(c, '♠'..='♧')
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '、') || c.is_whitespace() || is_suit(c)
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

//! Numbers with a point: `4.4`, `.4`, and the repeating `.1(6)`, `.16̇`, `.1\overline{6}` and `.1\dot{6}`.

use super::spelling::count_digits;
use crate::math::{Number, Numeral};

/// The dot and the bar that stand over a digit that repeats.
const OVER: [char; 2] = ['\u{307}', '\u{305}'];

/// The digits of a decimal, with no point.
pub(super) struct Decimal {
    digits: String,
    /// How many of the digits are before the point, and how many come before those that repeat.
    whole: usize,
    fixed: Option<usize>,
    /// How many bytes of the text it takes.
    pub length: usize,
}

impl Decimal {
    /// The decimal that `text` starts with. Where nothing may repeat, `.2(5)` is a product.
    pub fn read(text: &str, may_repeat: bool) -> Option<Self> {
        let whole = count_digits(text);
        let mut rest = text[whole..].strip_prefix('.')?;
        let (mut digits, mut fixed) = (text[..whole].to_owned(), None);
        loop {
            let count = count_digits(rest);
            digits.push_str(&rest[..count]);
            rest = &rest[count..];
            if let Some(after) = rest.strip_prefix(OVER).filter(|_| count > 0) {
                fixed.get_or_insert(digits.len() - 1);
                rest = after;
            } else if let Some((period, after)) = enclosed(rest, "\\dot{", '}') {
                fixed.get_or_insert(digits.len());
                digits.push_str(period);
                rest = after;
            } else if fixed.is_some() && count > 0 {
                // A period ends at its last mark, so these digits make no sense.
                return None;
            } else {
                break;
            }
        }
        let bracketed = enclosed(rest, "(", ')').filter(|_| may_repeat || digits.len() == whole);
        let period = bracketed.or(enclosed(rest, "\\overline{", '}')).or(enclosed(rest, "\\bar{", '}'));
        if let Some((period, after)) = period.filter(|_| fixed.is_none()) {
            fixed = Some(digits.len());
            digits.push_str(period);
            rest = after;
        }
        (digits.len() > whole).then_some(Self { digits, whole, fixed, length: text.len() - rest.len() })
    }

    pub fn repeats(&self) -> bool {
        self.fixed.is_some()
    }

    /// The same digits as given numbers written together, unless they are too many or start with a needless 0.
    pub fn numeral(&self) -> Option<Numeral> {
        let count = self.digits.len();
        numeral(&self.digits, count - self.whole, self.fixed.map_or(0, |fixed| count - fixed))
    }

    /// It is `None` for one that repeats and is no numeral.
    pub fn value(&self) -> Option<Number> {
        let (whole, decimals) = self.digits.split_at(self.whole);
        match self.repeats() {
            true => self.numeral().map(Numeral::value),
            false => [whole, ".", decimals].concat().parse().ok(),
        }
    }
}

/// ASCII digits as a numeral.
pub(super) fn numeral(digits: &str, decimals: usize, repeating: usize) -> Option<Numeral> {
    let digits: smallvec::SmallVec<[u8; 32]> = digits.bytes().map(|digit| digit - b'0').collect();
    Numeral::new(&digits, decimals, repeating)
}

/// The digits between `open` and `close` at the start of a text, and what follows.
fn enclosed<'a>(text: &'a str, open: &str, close: char) -> Option<(&'a str, &'a str)> {
    let inside = text.strip_prefix(open)?;
    let (digits, after) = inside.split_at(count_digits(inside));
    Some((digits, after.strip_prefix(close).filter(|_| !digits.is_empty())?))
}

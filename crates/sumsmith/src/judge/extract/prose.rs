//! Telling arithmetic from the words around it.

use crate::base::{is_nfkc, nfkc};
use crate::judge::reading::{Plain, Sign, sign};
use crate::judge::working::Place;
use crate::math::Op;
use crate::rules::{Extra, Extras, card_value};

/// Where the first operation in a text is. A sign counts only between numbers, so `-5` and `**98**` have none.
pub(super) fn first_operation(text: &str, extras: Extras) -> Option<usize> {
    let plain = Plain::new(text);
    let has_factorials = extras.contains(Extra::Factorial) || extras.contains(Extra::DoubleFactorial);
    // The last sign that counts, and where an operation is if a number comes next.
    let (mut at, mut last, mut pending) = (0, Sign::Foreign, None);
    while at < plain.text.len() {
        let rest = &plain.text[at..];
        let (sign, length) = Some(word_length(rest))
            .filter(|&length| length > 0)
            .map_or_else(|| sign(rest), |length| (Sign::Foreign, length));
        let found = match sign {
            Sign::Frac | Sign::Root => Some(at),
            Sign::Factorial if has_factorials && last.ends_operand() => Some(at),
            Sign::Number if matches!(last, Sign::Close(_)) && plain.text[..at].ends_with(')') => Some(at),
            Sign::Number => pending,
            _ => None,
        };
        if let Some(found) = found {
            return Some(plain.origin(found..found).start);
        }
        pending = match sign {
            Sign::Op(_) | Sign::Stars if last.ends_operand() => Some(at),
            Sign::Open(_) if last.ends_operand() && !rest.starts_with('{') => Some(at),
            Sign::Open(_) | Sign::Op(_) | Sign::Nothing => pending,
            Sign::FullStop if !last.ends_operand() => pending,
            _ => None,
        };
        (at, last) = (at + length, if sign == Sign::Nothing { last } else { sign });
    }
    // The text may be cut off before the next number, or end at a box that holds it.
    pending.filter(|_| !plain.text.ends_with(['*', ':'])).map(|found| plain.origin(found..found).start)
}

/// The length of the word that a text starts with, or 0 if its letters are arithmetic: `x`, cards or `sqrt`.
fn word_length(text: &str) -> usize {
    let is_plain_sign = |c: char| Op::from_symbol(c).is_some() || card_value(c).is_some();
    let is_sign =
        |c: char| if c.is_ascii() || is_nfkc(c) { is_plain_sign(c) } else { nfkc(c).all(is_plain_sign) };
    if text.starts_with(|c: char| !c.is_alphabetic() || !c.is_ascii() && is_sign(c)) {
        return 0;
    }
    // Looking a few letters ahead is enough to tell, and keeps a long run of them linear.
    let mut letters = text.char_indices().take_while(|(_, c)| c.is_alphabetic()).take(8);
    let is_arithmetic =
        letters.find(|&(_, c)| !is_sign(c)).is_none_or(|(at, _)| text[at..].starts_with("sqrt"));
    if is_arithmetic { 0 } else { text.len() - text.trim_start_matches(char::is_alphabetic).len() }
}

/// The last stretch of a line that has an operation and no words. Any other symbol stays in it, as does a word
/// that touches it, so that no part of `2^(3 + 4)` or `abs(3 - 4)` passes for the whole.
pub(super) fn last_arithmetic(line: &str, extras: Extras) -> Option<Place> {
    let (mut stretches, mut start, mut at) = (Vec::new(), 0, 0);
    while at < line.len() {
        let (before, rest) = (&line[..at], &line[at..]);
        let is_article = rest.starts_with("a ") && rest[2..].starts_with(char::is_alphabetic);
        let word = if is_article { 1 } else { word_length(rest) };
        let is_term = rest.starts_with(|c: char| c.is_ascii())
            && (before.ends_with(|c: char| c.is_ascii_digit())
                || rest[word..].starts_with(|c: char| c == '(' || c.is_ascii_digit()));
        // A colon is a division only with the same spacing on both sides.
        let is_colon = rest.starts_with(": ") && !before.ends_with(' ') || rest.starts_with('：');
        let length = if word > 0 { word } else { sign(rest).1 };
        if word > 0 && !is_term || is_colon {
            stretches.push(start..at);
            start = at + length;
        }
        at += length;
    }
    stretches.push(start..line.len());
    stretches.into_iter().rev().find_map(|stretch| {
        let clauses = clauses_with_operations(&line[stretch.clone()], extras)?;
        let found = stretch.start + clauses.start..stretch.start + clauses.end;
        Some(trim_punctuation(line, found))
    })
}

/// Leaves out the numbers that belong to the sentence, as in `To get 98, 44 + 19 + 35`.
fn clauses_with_operations(stretch: &str, extras: Extras) -> Option<Place> {
    let is_break = |&(at, mark): &(usize, &str)| !mark.is_ascii() || stretch[at + 1..].starts_with(' ');
    let ends = stretch
        .match_indices([',', '.', ';', '，', '。', '；'])
        .filter(is_break)
        .map(|(at, mark)| at + mark.len());
    let (mut start, mut found) = (0, None::<Place>);
    for end in ends.chain([stretch.len()]) {
        if first_operation(&stretch[start..end], extras).is_some() {
            found = Some(found.map_or(start, |found| found.start)..end);
        }
        start = end;
    }
    found
}

fn trim_punctuation(line: &str, place: Place) -> Place {
    let is_emoji = |c| ('\u{1F300}'..='\u{1FAFF}').contains(&c);
    let is_around = |c: char| c.is_whitespace() || is_emoji(c) || "\"'“”‘’«»,;:，；。".contains(c);
    let text = line[place.clone()].trim_start_matches(|c| is_around(c) || ")}".contains(c));
    // After a result, `!` is not a factorial.
    let has_result = text.contains('=');
    let trimmed =
        text.trim_end_matches(|c| is_around(c) || "(（.".contains(c) || has_result && "!！".contains(c));
    place.end - text.len()..place.end - text.len() + trimmed.len()
}

//! A text with its compatibility forms made plain (NFKC), and the way back to the user's own bytes.

use std::borrow::Cow;
use std::iter::once;
use std::ops::Range;

use crate::base::{is_nfkc, nfkc};

const FRACTION_SLASH: char = '\u{2044}';

pub(in crate::judge) struct Plain<'a> {
    pub text: Cow<'a, str>,
    original: &'a str,
    /// For each byte of a changed text, where its character starts in the original.
    origins: Vec<u32>,
}

impl<'a> Plain<'a> {
    #[inline]
    pub fn new(original: &'a str) -> Self {
        match original.is_ascii() || original.chars().all(stays) {
            true => Self { text: original.into(), original, origins: Vec::new() },
            false => Self::changed(original),
        }
    }

    fn changed(original: &'a str) -> Self {
        let (mut text, mut origins) = (String::new(), Vec::new());
        let mut characters = original.char_indices().peekable();
        let mut is_in_power = false;
        while let Some((origin, c)) = characters.next() {
            if is_raised(c) {
                // NFKC alone would read 4² as 42.
                text.push_str(if is_in_power { "" } else { "^{" });
                text.extend(nfkc(c));
                is_in_power = characters.peek().is_some_and(|&(_, next)| is_raised(next));
                text.push_str(if is_in_power { "" } else { "}" });
            } else if stays(c) {
                text.push(c);
            } else if nfkc(c).any(|part| part == FRACTION_SLASH) {
                // Nor is 2½ the same as 21/2.
                text.extend(once('{').chain(nfkc(c)).chain(once('}')));
            } else {
                text.extend(nfkc(c));
            }
            origins.resize(text.len(), origin as u32);
        }
        Self { text: text.into(), original, origins }
    }

    #[inline]
    pub fn is_changed(&self) -> bool {
        !self.origins.is_empty()
    }

    /// The bytes of the original that gave these.
    pub fn origin(&self, place: Range<usize>) -> Range<usize> {
        if !self.is_changed() {
            return place;
        }
        let start_of = |byte: usize| self.origins.get(byte).map_or(self.original.len(), |&at| at as usize);
        let (start, last) = (start_of(place.start), start_of(place.end.saturating_sub(1)));
        let last_length = self.original[last..].chars().next().map_or(0, char::len_utf8);
        start..if place.is_empty() { start } else { last + last_length }
    }
}

fn is_raised(c: char) -> bool {
    matches!(c, '¹' | '²' | '³' | '⁰' | '⁴'..='⁻' | '⁽' | '⁾')
}

/// Lowered digits would run into the number before them, and wide braces would pass for LaTeX's, which do not show.
#[inline]
fn stays(c: char) -> bool {
    c.is_ascii() || matches!(c, '₀'..='₉' | '｛' | '｝') || is_nfkc(c)
}

//! JSON, read where it lies.
//!
//! This finds only where values start and end, and leaves their escapes to `serde_json`. That parser would
//! refuse a whole row for a `NaN`, as Python writes one, or for a bad byte in a column that no one wants.

use std::borrow::Cow;
use std::fmt;

use memchr::memchr3;
use serde::Deserializer;
use serde::de::Visitor;

use crate::value::{Shape, Value};

/// How deep lists and objects may be nested.
pub const MOST_DEPTH: usize = 128;

/// Why some bytes do not start with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// They end too soon.
    Short,
    /// The byte at this place cannot stand there.
    At(usize),
}

/// Where a value ends.
type End = Result<usize, Flaw>;

/// One whole value.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    bytes: &'a [u8],
    /// If it is a short whole number or a list of them, those may have been read on the way to its end.
    wholes: &'a [u32],
}

impl<'a> Json<'a> {
    fn of(bytes: &'a [u8]) -> Self {
        Self { bytes, wholes: &[] }
    }

    /// The list or object that is the whole of `text`, if there is one.
    pub fn nested_in(text: &'a str) -> Option<Self> {
        let bytes = text.as_bytes().trim_ascii();
        Self::first_in(bytes).ok().filter(|json| matches!(bytes[0], b'[' | b'{') && json.len() == bytes.len())
    }

    /// The value at the very start of `bytes`.
    pub fn first_in(bytes: &'a [u8]) -> Result<Self, Flaw> {
        value(bytes, 0, MOST_DEPTH).map(|end| Self::of(&bytes[..end]))
    }

    pub fn len(self) -> usize {
        self.bytes.len()
    }

    /// Visits the entries of the object at the start of `bytes` while it checks them, and says where it ends.
    #[inline]
    pub fn read_object(bytes: &[u8], mut visit: impl FnMut(&[u8], &Json)) -> End {
        let mut wholes = [0; 12];
        entries(bytes, 0, |key, start| {
            let (end, count) = match short_numbers(bytes, start, &mut wholes) {
                Some(read) => read,
                None => (value(bytes, start, MOST_DEPTH - 1)?, 0),
            };
            visit(key, &Json { bytes: &bytes[start..end], wholes: &wholes[..count] });
            Ok(end)
        })
    }
}

impl Value for Json<'_> {
    #[inline(always)]
    fn shape(&self) -> Shape<'_> {
        match (self.bytes[0], self.wholes) {
            (b'[', _) => Shape::List,
            (_, &[number]) => Shape::Integer(number.into()),
            (b'{', _) => Shape::Map,
            (b'"', _) => Shape::Text(unquote(self.bytes)),
            _ => rare_shape(self.bytes),
        }
    }

    #[inline]
    fn for_each_item(&self, mut visit: impl FnMut(&Self)) {
        if self.bytes[0] == b'[' && self.wholes.is_empty() {
            _ = items(self.bytes, 0, MOST_DEPTH, |item| visit(&Self::of(item)));
        } else if self.bytes[0] == b'[' {
            // Only the kind of an item is told from its bytes.
            self.wholes.chunks(1).for_each(|wholes| visit(&Self { bytes: b"0", wholes }));
        }
    }

    #[inline]
    fn for_each_entry(&self, mut visit: impl FnMut(&[u8], &Self)) {
        let bytes = self.bytes;
        if bytes[0] == b'{' {
            _ = entries(bytes, 0, |key, start| {
                value(bytes, start, MOST_DEPTH).inspect(|&end| visit(key, &Self::of(&bytes[start..end])))
            });
        }
    }
}

/// Reads the value at `at` into `wholes` if it is a short whole number or a list of them, as nearly every
/// puzzle's are. Gives its end, and how many they are.
#[inline(always)]
fn short_numbers(bytes: &[u8], at: usize, wholes: &mut [u32]) -> Option<(usize, usize)> {
    let is_list = bytes[at] == b'[';
    let mut at = at + usize::from(is_list);
    for (count, whole) in wholes.iter_mut().enumerate() {
        (*whole, at) = short_number(bytes, at)?;
        match bytes[at..] {
            [b',' | b'}', ..] if !is_list => return Some((at, 1)),
            [b']', ..] if is_list => return Some((at + 1, count + 1)),
            [b',', next, ..] => at += 1 + usize::from(next == b' '),
            _ => return None,
        }
    }
    None
}

/// Reads one to seven digits at once, since a loop over them would mispredict its end for most numbers.
#[inline(always)]
fn short_number(bytes: &[u8], at: usize) -> Option<(u32, usize)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let word = match bytes[at..].first_chunk() {
        Some(next) => u64::from_le_bytes(*next),
        None => u64::from_le_bytes(*bytes.last_chunk()?).checked_shr(8 * (at + 8 - bytes.len()) as u32)?,
    };
    // Each digit's byte becomes its value, and any other byte then has its top bit set in `others`.
    let digits = word ^ (EACH * 0x30);
    let others = (digits.wrapping_add(EACH * 0x76) | digits) & (EACH * 0x80);
    let length = others.trailing_zeros() / 8;
    if !(1..8).contains(&length) || (digits & 0xFF == 0) & (length > 1) {
        return None;
    }
    // With zeros put in front, neighbours are joined into values of two digits, of four, and of eight.
    let twos = ((digits << (64 - 8 * length)).wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    Some(((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32, at + length as usize))
}

fn rare_shape(bytes: &[u8]) -> Shape<'_> {
    let text = lossy(bytes);
    match bytes {
        b"null" | b"NaN" => Shape::Null,
        b"true" | b"false" => Shape::Bool(bytes == b"true"),
        b"Infinity" | b"-Infinity" => Shape::Text(text),
        _ => text.parse().map_or(Shape::Digits(text), Shape::Integer),
    }
}

/// The text of some bytes, with a replacement character for any that are not UTF-8.
#[inline]
pub fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    // The strict check is several times as quick.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}

/// Half a surrogate pair, which models do emit, becomes a replacement character.
#[inline]
fn unquote(string: &[u8]) -> Cow<'_, str> {
    struct Lossy;

    impl Visitor<'_> for Lossy {
        type Value = String;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a string")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
            Ok(lossy(bytes).into_owned())
        }
    }

    if string.contains(&b'\\') {
        serde_json::Deserializer::from_slice(string).deserialize_bytes(Lossy).unwrap_or_default().into()
    } else {
        lossy(&string[1..string.len() - 1])
    }
}

/// The first byte from `at` on that is not white space, with its place.
#[inline(always)]
pub fn token(bytes: &[u8], mut at: usize) -> Result<(u8, usize), Flaw> {
    loop {
        match *bytes.get(at).ok_or(Flaw::Short)? {
            b' ' | b'\t' | b'\r' | b'\n' => at += 1,
            byte => return Ok((byte, at)),
        }
    }
}

/// Passes over the value that starts at `at`, which may nest `depth` deep.
#[inline(always)]
pub fn value(bytes: &[u8], at: usize, depth: usize) -> End {
    match *bytes.get(at).ok_or(Flaw::Short)? {
        b'1'..=b'9' => digits(bytes, at).and_then(|end| number_tail(bytes, end)),
        b'"' => string(bytes, at),
        _ => other_value(bytes, at, depth),
    }
}

fn other_value(bytes: &[u8], at: usize, depth: usize) -> End {
    match &bytes[at..] {
        [b'[', ..] if depth > 0 => items(bytes, at, depth, |_| {}),
        [b'{', ..] if depth > 0 => entries(bytes, at, |_, start| value(bytes, start, depth - 1)),
        [b'0', ..] => number_tail(bytes, at + 1),
        [b'-', b'0'..=b'9', ..] => value(bytes, at + 1, depth),
        rest => {
            let words = ["null", "true", "false", "NaN", "Infinity", "-Infinity"].map(str::as_bytes);
            match words.iter().find(|word| rest.starts_with(word)) {
                Some(word) => Ok(at + word.len()),
                None if words.iter().any(|word| word.starts_with(rest)) => Err(Flaw::Short),
                None => Err(Flaw::At(at)),
            }
        }
    }
}

/// Passes over one digit or more.
#[inline(always)]
fn digits(bytes: &[u8], at: usize) -> End {
    let mut end = at;
    while bytes.get(end).is_some_and(u8::is_ascii_digit) {
        end += 1;
    }
    if end > at { Ok(end) } else { Err(if at == bytes.len() { Flaw::Short } else { Flaw::At(at) }) }
}

/// Passes over any decimals and exponent.
#[inline(always)]
fn number_tail(bytes: &[u8], mut at: usize) -> End {
    if bytes.get(at) == Some(&b'.') {
        at = digits(bytes, at + 1)?;
    }
    if let Some(b'e' | b'E') = bytes.get(at) {
        at = digits(bytes, at + 1 + usize::from(matches!(bytes.get(at + 1), Some(b'+' | b'-'))))?;
    }
    Ok(at)
}

/// Passes over the string whose opening quote is at `at`.
#[inline(always)]
pub fn string(bytes: &[u8], at: usize) -> End {
    // A key ends within a few bytes, sooner than a vector search is set up.
    let start = bytes[at + 1..].iter().take(12).take_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'));
    let at = at + 1 + start.count();
    if bytes.get(at) == Some(&b'"') { Ok(at + 1) } else { string_tail(bytes, at) }
}

fn string_tail(bytes: &[u8], mut at: usize) -> End {
    loop {
        at += memchr3(b'"', b'\\', b'\n', &bytes[at..]).ok_or(Flaw::Short)?;
        at += match &bytes[at..] {
            [b'"', ..] => return Ok(at + 1),
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
            [b'\\', b'u', code @ ..] if code.iter().take(4).all(u8::is_ascii_hexdigit) => 2,
            [b'\\'] => return Err(Flaw::Short),
            _ => return Err(Flaw::At(at)),
        };
    }
}

/// Passes over the brackets that open at `at`. `member` passes over each thing between the commas.
#[inline(always)]
fn members(bytes: &[u8], at: usize, close: u8, mut member: impl FnMut(usize) -> End) -> End {
    let (first, mut at) = token(bytes, at + 1)?;
    if first == close {
        return Ok(at + 1);
    }
    loop {
        at = match token(bytes, member(at)?)? {
            (b',', comma) => token(bytes, comma + 1)?.1,
            (byte, end) => return if byte == close { Ok(end + 1) } else { Err(Flaw::At(end)) },
        };
    }
}

#[inline(always)]
fn items<'a>(bytes: &'a [u8], at: usize, depth: usize, mut visit: impl FnMut(&'a [u8])) -> End {
    members(bytes, at, b']', |start| value(bytes, start, depth - 1).inspect(|&end| visit(&bytes[start..end])))
}

/// Passes over the object at `at`. `entry` is given each key, and passes over the value that starts at its place.
#[inline(always)]
fn entries(bytes: &[u8], at: usize, mut entry: impl FnMut(&[u8], usize) -> End) -> End {
    members(bytes, at, b'}', |start| {
        let end = if bytes[start] == b'"' { string(bytes, start)? } else { return Err(Flaw::At(start)) };
        let (_, value) = match token(bytes, end)? {
            (b':', colon) => token(bytes, colon + 1)?,
            (_, at) => return Err(Flaw::At(at)),
        };
        let key = &bytes[start + 1..end - 1];
        let unescaped = key.contains(&b'\\').then(|| unquote(&bytes[start..end]));
        entry(unescaped.as_ref().map_or(key, |key| key.as_bytes()), value)
    })
}

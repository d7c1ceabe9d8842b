//! JSON Lines, and arrays of objects.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use smallvec::SmallVec;

use super::columns::{Column, Columns, Gatherer, Role, clash};
use super::source::Cut;
use super::{Fields, Id};

/// How to cut a file that has this line near its top, if that line starts JSON.
pub(super) fn cut_for(line: &[u8]) -> Option<Cut> {
    let spread = Some(Cut::Json { in_array: false });
    match line.trim_ascii() {
        [b'{'] => spread,
        [b'{', ..] => Some(Cut::Lines),
        // `[3, 6, 25] -> 75` is a plain line.
        [b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [] | [b'{', ..] | [b']']) => spread,
        _ => None,
    }
}

/// Finds where a value ends without parsing it, so that a bad one costs no other.
#[derive(Default)]
pub(super) struct Scan {
    depth: usize,
    in_string: bool,
    escaped: bool,
    started: bool,
}

impl Scan {
    /// How many of these bytes belong to the value, if it ends within them.
    pub fn feed(&mut self, bytes: &[u8]) -> Option<usize> {
        for (at, &byte) in bytes.iter().enumerate() {
            let started = std::mem::replace(&mut self.started, true);
            match byte {
                _ if self.escaped => self.escaped = false,
                b'\\' if self.in_string => self.escaped = true,
                // A string cannot span lines, so one left open need not swallow the file.
                b'\n' => self.in_string = false,
                b'"' => self.in_string = !self.in_string,
                _ if self.in_string => {}
                b'{' | b'[' => self.depth += 1,
                b'}' | b']' if self.depth > 1 => self.depth -= 1,
                b',' | b']' if self.depth == 0 && started => return Some(at),
                b'}' | b']' => return Some(at + 1),
                _ => {}
            }
        }
        None
    }
}

#[inline]
pub(super) fn read<'a>(record: &'a [u8], columns: &Columns) -> (Option<Id<'a>>, Result<Fields<'a>, String>) {
    let mut row = Gatherer::default();
    let mut parser = serde_json::Deserializer::from_slice(record);
    if let Err(error) = parser.deserialize_map(Object { columns, row: &mut row }).and_then(|()| parser.end())
    {
        // The parser counts lines from the start of the record, which would mislead.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        return (row.id, Err(format!("the row is not a JSON object: {}", sumsmith::excerpt(cause))));
    }
    row.finish()
}

struct Object<'a, 'b> {
    columns: &'b Columns,
    row: &'b mut Gatherer<'a>,
}

impl<'a> Visitor<'a> for Object<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("{...}")
    }

    #[inline]
    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        let mut seen = SmallVec::<[(Column, Cow<[u8]>); 4]>::new();
        while let Some(key) = map.next_key_seed(Bytes)? {
            let Some(column) = self.columns.classify(&key).filter(|_| seen.len() < 64) else {
                map.next_value::<IgnoredAny>()?;
                continue;
            };
            let value = map.next_value::<&RawValue>()?.get();
            match seen.iter().find(|(other, _)| column.clashes_with(*other)) {
                Some((_, other)) => self.row.fail(clash(column.role(), other, &key)),
                None => add(self.row, column, value),
            }
            seen.push((column, key));
        }
        if let Err(cause) = self.columns.require(|role| seen.iter().any(|(column, _)| column.role() == role))
        {
            self.row.fail(cause);
        }
        Ok(())
    }
}

/// Numbers are read from their digits, so that none passes through a float.
#[inline]
fn add<'a>(row: &mut Gatherer<'a>, column: Column, value: &'a str) {
    match (value.as_bytes(), column.role()) {
        (b"null", _) => {}
        ([b'"', ..], _) => row.add(column, unquote(value)),
        ([b'-' | b'0'..=b'9', ..], Role::Id) => row.id = Some(Id { text: value.into(), is_number: true }),
        ([b'[', inside @ ..], Role::Numbers) if inside.contains(&b'[') => {
            row.fail("the numbers are a list of lists".into())
        }
        ([b'[', ..], Role::Answer) => match serde_json::from_str::<Vec<serde_json::Value>>(value)
            .ok()
            .as_deref()
            .and_then(answer_in_list)
        {
            Some(answer) => row.add(column, answer.into()),
            None => row.fail("the answer is a list, but not of steps or of chat messages".into()),
        },
        _ => row.add(column, value.into()),
    }
}

/// Steps, a line each, or the last of some chat messages.
fn answer_in_list(items: &[serde_json::Value]) -> Option<String> {
    match items.last().and_then(|last| last.get("content")) {
        Some(content) => content.as_str().map(str::to_owned),
        None => items
            .iter()
            .map(serde_json::Value::as_str)
            .collect::<Option<Vec<_>>>()
            .map(|steps| steps.join("\n")),
    }
}

/// Half a surrogate pair, which models do emit, becomes a replacement character.
#[inline]
fn unquote(string: &str) -> Cow<'_, str> {
    if !string.contains('\\') {
        return string[1..string.len() - 1].into();
    }
    let bytes = Bytes.deserialize(&mut serde_json::Deserializer::from_str(string)).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// Reads a string without requiring it to be valid text.
struct Bytes;

impl<'a> DeserializeSeed<'a> for Bytes {
    type Value = Cow<'a, [u8]>;

    #[inline]
    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_bytes(self)
    }
}

impl<'a> Visitor<'a> for Bytes {
    type Value = Cow<'a, [u8]>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'a [u8]) -> Result<Self::Value, E> {
        Ok(bytes.into())
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(bytes.to_vec().into())
    }
}

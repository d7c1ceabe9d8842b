//! JSON Lines, and arrays of objects.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use smallvec::SmallVec;
use sumsmith::parse_number;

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
        return (
            row.id,
            Err(format!("the row cannot be read as JSON: {}", cause.chars().take(120).collect::<String>())),
        );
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
            if let Some((_, other)) = seen.iter().find(|(other, _)| column.clashes_with(*other)) {
                self.row.fail(clash(column.role(), other, &key));
            }
            match column.role() {
                Role::Numbers | Role::Target => {
                    map.next_value_seed(NumberCell { row: self.row, column, is_item: false })?
                }
                Role::Answer | Role::Id => add_text(self.row, column, map.next_value::<&RawValue>()?.get()),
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

/// Reads the numbers or the target, or one item in a list of numbers.
struct NumberCell<'a, 'b> {
    row: &'b mut Gatherer<'a>,
    column: Column,
    is_item: bool,
}

impl<'a> DeserializeSeed<'a> for NumberCell<'a, '_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for NumberCell<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "whole numbers in the {}", self.column.role().name())
    }

    #[inline]
    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.row.add_number(self.column, Ok(number));
        Ok(())
    }

    #[inline]
    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        match number.try_into() {
            Ok(number) => self.visit_i64(number),
            Err(_) => self.visit_str(&number.to_string()),
        }
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        // A large float has lost digits, so it cannot be taken for the whole number nearest to it.
        if (1e15..=1e18).contains(&number.abs()) {
            self.row
                .fail(format!("{number:e} is too large to be exact as a float; write it without a point"));
        }
        self.visit_str(&number.to_string())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        match self.is_item {
            true => self.row.add_number(self.column, parse_number(text)),
            false => self.row.add(self.column, text.to_owned().into()),
        }
        Ok(())
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        let text = if self.is_item { "null" } else { "" };
        self.visit_str(text)
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        if self.is_item || self.column != Column::Whole(Role::Numbers) {
            self.row
                .fail(format!("in the {}, a list stands where a number should", self.column.role().name()));
        }
        while items.next_element_seed(NumberCell { row: self.row, is_item: true, ..self })?.is_some() {}
        Ok(())
    }
}

#[inline]
fn add_text<'a>(row: &mut Gatherer<'a>, column: Column, value: &'a str) {
    match (value.as_bytes(), column.role()) {
        (b"null", _) => {}
        ([b'"', ..], _) => row.add(column, unquote(value)),
        ([b'-' | b'0'..=b'9', ..], Role::Id) => row.id = Some(Id { text: value.into(), is_number: true }),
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

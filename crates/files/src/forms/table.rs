//! CSV, TSV and sheets, with a header.

use std::borrow::Cow;

use csv_core::{ReadRecordResult, ReaderBuilder};
use memchr::{memchr, memchr2, memchr3};
use sumsmith::parse_given;

use crate::error::{Role, RowError};
use crate::json::lossy;
use crate::rows::{Column, Columns, Holds, RowReader};

pub const DELIMITERS: [u8; 4] = *b",;\t|";

pub struct Table {
    pub delimiter: u8,
    pub columns: Vec<Column>,
}

impl Table {
    /// The table that has this header, if its cells are parted by `delimiter`.
    pub fn new(header: &[u8], delimiter: u8, columns: &Columns) -> Self {
        let mut cells = Cells::new(delimiter);
        Self { delimiter, columns: cells.split(header).map(|name| columns.classify(None, name)).collect() }
    }

    /// How many of its columns have a use.
    pub fn known(&self) -> usize {
        self.columns.iter().filter(|column| column.role().is_some() || column.is_parent).count()
    }

    /// Whether it has a column for the numbers, or one that they may be within.
    pub fn has_numbers(&self) -> bool {
        self.columns.iter().any(|column| column.role() == Some(Role::Numbers) || column.is_parent)
    }

    /// Whether only one cell of the header is filled, as in a title.
    pub fn is_lone_name(&self) -> bool {
        self.columns.iter().filter(|column| !column.name.is_empty()).count() == 1
    }

    /// Reads a record, and says whether it is a row.
    pub fn read(&self, record: &[u8], cells: &mut Cells, reader: &mut RowReader) -> bool {
        // A quote that is never closed has had its record cut at the line end.
        if memchr(b'"', record).is_some() && record_length(record, self.delimiter, true).is_none() {
            reader.refuse(RowError::OpenQuote);
            return true;
        }
        let (mut count, mut is_empty, mut unnamed) = (0, true, Vec::new());
        for (place, cell) in cells.split(record).enumerate() {
            // Markdown rules its header off with dashes.
            let is_blank = cell.iter().all(|byte| byte.is_ascii_whitespace() || matches!(byte, b'-' | b':'));
            (count, is_empty) = (place + 1, is_empty && is_blank);
            match self.columns.get(place) {
                Some(column) if column.is_wanted() || column.is_parent => {
                    reader.add_cell(column, &unguard(lossy(cell)));
                }
                Some(column) if is_unnamed(column) && parse_given(&lossy(cell)).is_ok() => {
                    unnamed.push(place)
                }
                None if !is_blank => {
                    reader.refuse(RowError::TooManyCells(self.columns.len(), self.delimiter.into()))
                }
                _ => {}
            }
        }
        if let Some(place) = unnamed.into_iter().find(|&place| self.may_be_a_number(place, reader)) {
            reader.refuse(RowError::Unnamed(place + 1));
        }
        if let Some(role) = self.lost_role(count) {
            reader.refuse(RowError::TooFewCells(role));
        }
        !is_empty
    }

    /// Whether a number under a blank header might be one of the given ones, as it is under a merged cell.
    fn may_be_a_number(&self, place: usize, reader: &RowReader) -> bool {
        let is_numbers = |column: Option<&Column>| column.is_some_and(|it| it.role() == Some(Role::Numbers));
        let named = |column: &&Column| !is_unnamed(column);
        // The first column is an index if pandas wrote the file.
        is_numbers(self.columns[..place].iter().rfind(named))
            || place > 0 && is_numbers(self.columns[place..].iter().find(named)) && self.is_numbered()
            || place > 0 && !reader.has_several_numbers()
    }

    fn is_numbered(&self) -> bool {
        self.columns.iter().any(|column| matches!(column.holds, Some(Holds::Number(_))))
    }

    /// What a row with only `count` cells lacks, and cannot do without.
    #[inline]
    fn lost_role(&self, count: usize) -> Option<Role> {
        // Where each number has a column, the last of a short row may be its target.
        let mut roles = self.columns.iter().skip(count).filter_map(Column::role);
        roles.find(|&role| role == Role::Answer || role == Role::Target && self.is_numbered())
    }
}

/// pandas writes `Unnamed: 1` where it read a blank.
fn is_unnamed(column: &Column) -> bool {
    column.name.is_empty() || column.name.starts_with("Unnamed: ") && !column.name.starts_with("Unnamed: 0")
}

/// Takes off the `'` that keeps a cell from opening as a formula.
#[inline]
fn unguard(cell: Cow<'_, str>) -> Cow<'_, str> {
    match cell.strip_prefix('\'') {
        Some(rest) if needs_guard(&cell) || needs_guard(rest) => rest.to_owned().into(),
        _ => cell,
    }
}

/// Whether a cell of CSV is written with a `'` in front, so that it does not open as a formula. One that only
/// looks guarded gets another, so that it reads back whole.
#[inline]
pub fn needs_guard(cell: &str) -> bool {
    let is_plain_number = || {
        cell[1..].parse::<f64>().is_ok()
            && cell[1..].bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
    };
    if cell.starts_with(['+', '-']) {
        return !is_plain_number();
    }
    cell.trim_start_matches(['\'', ' ', '\t', '\r', '\n']).starts_with(['=', '+', '-', '@'])
}

/// Where the first record ends, or `None` if more is needed to tell.
pub fn record_length(bytes: &[u8], delimiter: u8, is_last: bool) -> Option<usize> {
    let mut at = 0;
    loop {
        let Some(next) = memchr3(b'\n', b'\r', b'"', &bytes[at..]) else {
            return is_last.then_some(bytes.len());
        };
        at += next;
        if bytes[at] != b'"' {
            return Some(at);
        }
        // A quote means something only at the start of a cell, where it runs to the next that is not doubled.
        if at == 0 || bytes[at - 1] == delimiter {
            let opening = at;
            while bytes.get(at) == Some(&b'"') {
                at += 1 + memchr(b'"', &bytes[at + 1..])? + 1;
            }
            // If the cell does not end there, that quote opens a later row's cell, and this one was never closed.
            let ends_cell = bytes.get(at).is_none_or(|&byte| byte == delimiter || byte.is_ascii_whitespace());
            if let Some(line_end) = memchr2(b'\n', b'\r', &bytes[opening..at]).filter(|_| !ends_cell) {
                return Some(opening + line_end);
            }
        } else {
            at += 1;
        }
    }
}

/// Splits records into cells, reusing its buffers.
pub struct Cells {
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Cells {
    pub fn new(delimiter: u8) -> Self {
        Self {
            parser: ReaderBuilder::new().delimiter(delimiter).build(),
            bytes: Vec::new(),
            ends: Vec::new(),
        }
    }

    fn split(&mut self, record: &[u8]) -> impl Iterator<Item = &[u8]> + use<'_> {
        self.parser.reset();
        self.bytes.resize(self.bytes.len().max(record.len() + 1), 0);
        self.ends.resize(self.ends.len().max(record.len() + 2), 0);
        let (result, _, written, mut count) =
            self.parser.read_record(record, &mut self.bytes, &mut self.ends);
        if result == ReadRecordResult::InputEmpty {
            count += self.parser.read_record(&[], &mut self.bytes[written..], &mut self.ends[count..]).3;
        }
        let (bytes, ends) = (&self.bytes, &self.ends[..count]);
        std::iter::once(&0).chain(ends).zip(ends).map(move |(&start, &end)| &bytes[start..end])
    }
}

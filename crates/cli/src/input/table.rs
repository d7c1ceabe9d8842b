//! CSV and TSV, with a header.

use std::borrow::Cow;

use super::excerpt;
use csv_core::{ReadRecordResult, ReaderBuilder};
use memchr::{memchr, memchr2, memchr3};

use super::columns::{Column, Columns, Gatherer, Role, clash};
use super::{Fields, Id};
use crate::output::csv::needs_guard;

const DELIMITERS: [u8; 4] = *b",;\t|";

pub(super) struct Table {
    pub delimiter: u8,
    /// What each column holds, up to the last that has a name.
    columns: Vec<Option<Column>>,
}

impl Table {
    pub fn from_header(line: &[u8], columns: &Columns) -> Result<Self, String> {
        let (delimiter, names) = split_header(line, columns);
        let found: Vec<_> = names.iter().map(|name| columns.classify(name)).collect();
        let named: Vec<_> = found
            .iter()
            .zip(&names)
            .filter_map(|(column, name)| Some(((*column)?, name)))
            .take(256)
            .collect();
        for (place, (column, name)) in named.iter().enumerate() {
            if let Some((_, other)) = named[..place].iter().find(|(other, _)| column.clashes_with(*other)) {
                return Err(clash(column.role(), other, name));
            }
        }
        columns.require(|role| named.iter().any(|(column, _)| column.role() == role))?;
        Ok(Self { delimiter, columns: found })
    }

    pub fn has_id(&self) -> bool {
        self.columns.contains(&Some(Column::Whole(Role::Id)))
    }

    /// `None` for a row of empty cells.
    pub fn read<'a>(
        &self,
        record: &'a [u8],
        cells: &'a mut Cells,
    ) -> Option<(Option<Id<'a>>, Result<Fields<'a>, String>)> {
        let mut row = Gatherer::default();
        // A quote that is never closed has had its record cut at the line end.
        if memchr(b'"', record).is_some() && record_length(record, self.delimiter, true).is_none() {
            return Some((None, Err("a quote is never closed".into())));
        }
        // With a single column there is nothing to part, so `1,2,3,4` needs no quotes.
        if let [Some(only)] = self.columns[..]
            && !record.starts_with(b"\"")
        {
            row.add(only, String::from_utf8_lossy(record));
            return record
                .iter()
                .any(|byte| !byte.is_ascii_whitespace() && !DELIMITERS.contains(byte))
                .then(|| row.finish());
        }
        let (mut is_empty, mut count) = (true, 0);
        for (place, cell) in cells.split(record).enumerate() {
            let is_blank = cell.trim_ascii().is_empty();
            (is_empty, count) = (is_empty && is_blank, place + 1);
            match self.columns.get(place) {
                Some(&Some(column)) => row.add(column, unguard(String::from_utf8_lossy(cell))),
                None if !is_blank => {
                    let cause = format!(
                        "the row has more cells than the header's {}; put quotes around a cell with {:?} in it",
                        self.columns.len(),
                        char::from(self.delimiter)
                    );
                    return Some((row.id, Err(cause)));
                }
                _ => {}
            }
        }
        if self.columns.iter().skip(count).any(|&column| column == Some(Column::Whole(Role::Answer))) {
            row.fail("the row ends before its answer".into());
        }
        (!is_empty).then(|| row.finish())
    }
}

/// Takes off the `'` that keeps a cell from opening as a formula.
fn unguard(cell: Cow<'_, str>) -> Cow<'_, str> {
    match cell.strip_prefix('\'') {
        Some(rest) if needs_guard(&cell) || needs_guard(rest) => rest.to_owned().into(),
        _ => cell,
    }
}

/// The delimiter that brings out the most known names, with all the names.
fn split_header(line: &[u8], columns: &Columns) -> (u8, Vec<Vec<u8>>) {
    let split =
        |delimiter| (delimiter, Cells::new(delimiter).split(line).map(<[u8]>::to_vec).collect::<Vec<_>>());
    let known = |names: &[Vec<u8>]| names.iter().filter(|name| columns.classify(name).is_some()).count();
    DELIMITERS
        .into_iter()
        .rev()
        .map(split)
        .max_by_key(|(_, names)| (known(names), names.len()))
        .unwrap_or_default()
}

fn roles(line: &[u8], columns: &Columns) -> Vec<Role> {
    split_header(line, columns).1.iter().filter_map(|name| columns.classify(name)).map(Column::role).collect()
}

/// Whether the line names a column for the numbers.
pub(super) fn is_header(line: &[u8], columns: &Columns) -> bool {
    roles(line, columns).contains(&Role::Numbers)
}

pub(super) fn is_lone_name(line: &[u8]) -> bool {
    line.split(|byte| DELIMITERS.contains(byte)).filter(|cell| !cell.trim_ascii().is_empty()).count() == 1
}

/// What to say of a line that looks like a header, but has no column for the numbers.
pub(super) fn unknown_header(line: &[u8], columns: &Columns) -> Option<String> {
    let is_words = line.iter().any(u8::is_ascii_alphabetic)
        && !line.iter().any(u8::is_ascii_digit)
        && !line.starts_with(b"#");
    let cause = columns.require(|role| role != Role::Numbers).err()?;
    let looks_like_header = is_words && !is_lone_name(line) || !roles(line, columns).is_empty();
    looks_like_header.then(|| format!("in the header {:?}, {cause}", excerpt(&String::from_utf8_lossy(line))))
}

/// Where the first record ends, or `None` if more is needed to tell.
pub(super) fn record_length(bytes: &[u8], delimiter: u8, is_last: bool) -> Option<usize> {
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
pub(super) struct Cells {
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

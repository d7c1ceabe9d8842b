//! The forms of a file: how each is told from the others, cut into records, and read. Parquet and xlsx are
//! turned into JSON Lines and a table as they stream in, so that each rule is written once.

mod guard;
mod objects;
pub mod parquet;
mod plain;
mod table;
mod tell;
pub mod xlsx;

pub use guard::is_decoding;
pub use objects::{Objects, read_objects};
pub use plain::read_plain;
pub use table::{Cells, Table, needs_guard, record_length};
pub use tell::tell_form;

/// How to read the records of a file.
pub enum Form {
    Json,
    Table(Table),
    /// Plain lines. A report is Sumsmith's own text, with other lines among the puzzles.
    Plain {
        is_report: bool,
    },
}

/// What lies at the start of the pending bytes.
#[derive(Debug, PartialEq, Eq)]
pub enum Cut {
    /// A record this long, on one line.
    Line(usize),
    /// A record this long, which may have line ends in it.
    Record(usize),
    /// This many bytes that belong to no record.
    Gap(usize),
    /// More bytes are needed to tell.
    Short,
    /// The same, but if the writer is waiting for a reply then the first line, this long, is a record.
    Doubtful(usize),
}

/// The length of the first line, if it has ended.
#[inline]
pub fn line_length(bytes: &[u8], is_last: bool) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', bytes).or(is_last.then_some(bytes.len()))
}

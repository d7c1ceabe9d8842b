//! Every sentence of this crate. Files are read only by the command and by Python, which speak English.

use std::fmt::{self, Write};

use sumsmith::{FrontEnd, PuzzleError, Setting, Voice, Words};

use crate::error::{FileError, FileFault, MOST_BYTES, Role, RowError};

/// How to choose the column `name` for `role`.
fn choosing(role: Role, name: &str, voice: Voice) -> String {
    match voice.front_end {
        FrontEnd::Python => format!("columns={{{:?}: {name:?}}}", role.name()),
        _ if name.contains(' ') => {
            Setting::named("column").to(&format!("'{}={name}'", role.name())).words(voice)
        }
        _ => Setting::named("column").to(&format!("{}={name}", role.name())).words(voice),
    }
}

const AS_RECORDS: &str =
    "give each row an object of its own, as pandas does with to_json(orient='records', lines=True)";

impl Words for RowError {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let pick = |role: Role| choosing(role, "NAME", voice);
        _ = match self {
            Self::Puzzle(PuzzleError::NoTarget) => write!(
                text,
                "there is no target; add one to the row, or give {} or {}",
                Setting::named("target").words(voice),
                Setting::named("game").to("24").words(voice)
            ),
            Self::Puzzle(error) => return error.write_words(voice, text),
            Self::Number(role, error) => write!(text, "in the {}, {}", role.name(), error.words(voice)),
            Self::Nested(role) => {
                write!(text, "in the {}, a list or an object stands where a number should", role.name())
            }
            Self::Rules(error) => write!(
                text,
                "in the rules, {}; to ignore that column, give {}",
                error.words(voice),
                choosing(Role::Rules, "", voice)
            ),
            Self::NoColumn(role) => write!(
                text,
                "there is no {} column; name one {}, or pick one with {}",
                role.name(),
                role.names().join(" or "),
                pick(*role)
            ),
            Self::NoSuchColumn(name) => write!(text, "there is no column {name:?}"),
            Self::Clash(role, first, second) => write!(
                text,
                "both {first:?} and {second:?} could be the {}; pick one with {}",
                role.kind().name(),
                pick(*role)
            ),
            Self::TwoPuzzles => write!(
                text,
                "the row's own columns and its ground_truth are different puzzles; pick with {} and {}",
                pick(Role::Numbers),
                pick(Role::Target)
            ),
            Self::MaybeTarget(name) => write!(
                text,
                "{name:?} may be the target; take it with {}, or ignore it with {}",
                choosing(Role::Target, &name.escape_debug().to_string(), voice),
                choosing(Role::Target, "", voice)
            ),
            Self::Gap(gap, last) => {
                write!(text, "n{gap} is empty or missing, but n{last} is not; fill the gap, or close it up")
            }
            Self::Unnamed(column) => write!(
                text,
                "column {column} has no name, and may hold one of the numbers; put them all in one cell, or name their columns n1, n2, ..."
            ),
            Self::TrailingTarget => text.write_str(
                "the last cell may be the target or one more number; add a header such as n1,n2,n3,n4,target, or write -> before the target",
            ),
            Self::TooManyCells(most, delimiter) => write!(
                text,
                "the row has more cells than the header's {most}; put quotes around a cell with {delimiter:?} in it"
            ),
            Self::TooFewCells(role) => write!(text, "the row ends before its {}", role.name()),
            Self::OpenQuote => text.write_str("a quote is never closed"),
            Self::TooLong => write!(
                text,
                "the row is longer than the limit of {} MiB; if it is a whole table in JSON, {AS_RECORDS}",
                MOST_BYTES >> 20
            ),
            Self::Json(rest) if rest.is_empty() => {
                text.write_str("the row cannot be read as JSON: a bracket or a quote is never closed")
            }
            Self::Json(rest) => write!(text, "the row cannot be read as JSON from {rest:?} on"),
            Self::OpenArray => text.write_str("the file ends before its array does; is it cut short?"),
            Self::WholeTable => write!(text, "this seems to be a whole table in one object; {AS_RECORDS}"),
            Self::NotARow => {
                text.write_str("a row must have named columns, be a list of numbers, or be such a list and a target")
            }
            Self::NotAnAnswer => text.write_str("the answer is not text, a list of steps or chat messages"),
            Self::SeveralAnswers => write!(
                text,
                "the answer is a list of texts; several samples go in a column named completions, or one picked with {}",
                pick(Role::Completions)
            ),
            Self::NoCompletions => text.write_str("the list of completions is empty"),
            Self::PrintedList => {
                text.write_str("the answer is a list as Python prints one; save the file as JSON Lines or Parquet")
            }
        };
    }
}

impl Words for FileFault {
    fn write_words(&self, voice: Voice, text: &mut String) {
        _ = match self {
            Self::Open(error) => write!(text, "it cannot be opened: {error}"),
            Self::Read(error) => write!(text, "it cannot be read: {error}"),
            Self::Parquet(cause) => write!(text, "it cannot be read as Parquet: {}", cause.escape_debug()),
            Self::Codec => text.write_str("it is packed with Brotli or LZO; save it with snappy, zstd, gzip or lz4"),
            Self::Workbook(cause) => {
                write!(text, "it is a zip file, but cannot be read as xlsx: {}", cause.escape_debug())
            }
            Self::Xls => text.write_str("this is an xls workbook, or has a password; save it as xlsx or CSV"),
            Self::Compressed(command) => write!(text, "this is compressed; unpack it first, as with `{command}`"),
            Self::Binary => {
                text.write_str("this is not text, or is UTF-16 without a byte order mark; save it as UTF-8")
            }
            Self::Columns(error) => return error.write_words(voice, text),
            Self::Header(line, error) => write!(text, "in the header {line:?}, {}", error.words(voice)),
            Self::NoAnswers => text.write_str(
                "there is no answer column; answers need JSON, or a table with a header such as numbers,target,answer",
            ),
            Self::IndexColumn => text.write_str(
                "the first number of each line seems to count the lines; add a header such as id,n1,n2,n3,n4, or put the numbers in brackets",
            ),
            Self::ChosenTwice(role) => write!(text, "the column for the {} is chosen twice", role.name()),
            Self::Exclusion(line, error) => write!(text, "line {line}: {}", error.words(voice)),
            Self::Deal(error) => return error.write_words(voice, text),
            Self::Stopped(stop) => return stop.write_words(voice, text),
        };
    }
}

impl Words for FileError {
    fn write_words(&self, voice: Voice, text: &mut String) {
        if !self.name.is_empty() {
            _ = write!(text, "{}: ", self.name);
        }
        self.fault.write_words(voice, text);
    }
}

macro_rules! errors {
    ($($name:ty),+) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.words(Voice::default()))
            }
        }

        impl std::error::Error for $name {}
    )+};
}

errors!(RowError, FileFault, FileError);

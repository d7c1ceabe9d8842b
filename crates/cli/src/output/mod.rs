//! Results as text, JSON Lines or CSV on standard output, and notes on standard error.

pub mod answer;
pub mod csv;
pub mod describe;
mod json;
pub mod judgement;
pub mod style;

use std::borrow::Cow;
use std::fmt;
use std::io::{IsTerminal, Write};
use std::sync::LazyLock;
use std::time::Duration;

use sumsmith::{Field, Record};
use sumsmith_files::Cell;

use crate::exit::Failure;
use crate::watch;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One object a line
    #[value(alias = "jsonl")]
    Json,
    /// With a header
    Csv,
}

/// Rows of output, gathered to be written together.
pub struct Page<'a> {
    format: Format,
    columns: &'a [&'static str],
    pub text: String,
}

impl<'a> Page<'a> {
    /// Only CSV uses `columns`. `buffer` is emptied and reused.
    pub fn new(format: Format, columns: &'a [&'static str], mut buffer: String) -> Self {
        buffer.clear();
        Self { format, columns, text: buffer }
    }

    /// What comes before the first row.
    pub fn header(format: Format, columns: &[&str]) -> String {
        let mut text = String::new();
        for (place, name) in columns.iter().enumerate().filter(|_| format == Format::Csv) {
            csv::write_cell(Field::Text(name), &mut text);
            text.push(if place + 1 < columns.len() { ',' } else { '\n' });
        }
        text
    }

    /// Adds a row: the record, or in text whatever `write` writes.
    #[inline]
    pub fn row(&mut self, record: impl Record, write: impl FnOnce(&mut String)) {
        match self.format {
            Format::Text => write(&mut self.text),
            Format::Json => json::write(&record, &mut self.text),
            Format::Csv => csv::write(&record, self.columns, &mut self.text),
        }
        self.text.push('\n');
    }

    /// Adds a user's own column to the last row. In CSV it goes after all of `columns`.
    pub fn keep(&mut self, name: &str, cell: &Cell) {
        let text = &mut self.text;
        text.pop();
        match self.format {
            Format::Text => text.extend(["  ", &printable(name), ": ", &printable(cell.text())]),
            Format::Json => {
                text.pop();
                text.push(',');
                json::write_field(Field::Text(name), text);
                text.push(':');
                match cell {
                    Cell::Json(nested) => text.push_str(nested),
                    _ => json::write_field(cell.field(), text),
                }
                text.push('}');
            }
            Format::Csv => {
                text.push(',');
                csv::write_cell(cell.field(), text);
            }
        }
        text.push('\n');
    }
}

/// The names of a record's fields.
pub fn columns(record: &impl Record) -> Vec<&'static str> {
    let mut names = Vec::new();
    record.fields(&mut |name, _| names.push(name));
    names
}

/// Prints a command's only result: as a record, or in text as `write` writes it, colours and all.
pub fn print_one(
    format: Format,
    record: impl Record,
    write: impl FnOnce(&mut String),
) -> Result<(), Failure> {
    let columns = columns(&record);
    let mut page = Page::new(format, &columns, String::new());
    page.row(record, write);
    if format == Format::Text {
        print_styled(&page.text)
    } else {
        print(&(Page::header(format, &columns) + &page.text))
    }
}

/// Writes whole lines to standard output.
pub fn print(text: &str) -> Result<(), Failure> {
    static SHARES_TERMINAL: LazyLock<bool> = LazyLock::new(|| std::io::stdout().is_terminal());
    if *SHARES_TERMINAL {
        watch::clear();
    }
    write(std::io::stdout().lock(), text)
}

/// Writes text with [`style`]s in it. They are taken out unless standard output is a terminal that wants them.
pub fn print_styled(text: &str) -> Result<(), Failure> {
    watch::clear();
    if anstream::AutoStream::choice(&std::io::stdout()) == anstream::ColorChoice::Never {
        return print(&anstream::adapter::strip_str(text).to_string());
    }
    write(anstream::stdout().lock(), text)
}

fn write(mut output: impl Write, text: &str) -> Result<(), Failure> {
    watch::writing(|| output.write_all(text.as_bytes()).and_then(|()| output.flush()))
        .map_err(Failure::Output)
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn note(line: fmt::Arguments) {
    watch::clear();
    _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// A user's text, with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_control) { text.replace(char::is_control, " ").into() } else { text.into() }
}

/// `1,234,567`
pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// `1 row`, `1,000 rows`
pub fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `3 6 25`
pub fn spaced(numbers: &[impl ToString]) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

pub fn duration(time: Duration) -> String {
    match time.as_micros() {
        micros @ ..1000 => format!("{micros} µs"),
        1000..1_000_000 => format!("{:.1} ms", time.as_secs_f64() * 1e3),
        _ => format!("{:.1} s", time.as_secs_f64()),
    }
}

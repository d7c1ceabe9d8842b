//! Tells the form of a text file from its first lines.

use std::ops::Range;

use super::table::{DELIMITERS, Table, record_length};
use super::{Form, objects, plain};
use crate::error::{FileFault, MOST_BYTES, Role, RowError, excerpt};
use crate::json::lossy;
use crate::rows::{Columns, without_comment};
use crate::stream::Stream;

/// How many lines of titles and notes may stand above a header.
const MOST_TITLE_LINES: usize = 30;

/// Moves the stream to its first row. There is no form yet if the writer is waiting for a reply to what might
/// have been a title.
pub fn tell_form(stream: &mut Stream, columns: &Columns) -> Result<Option<Form>, FileFault> {
    let (game, wants_answers) = (columns.request.variant.game, columns.wants(Role::Answer));
    let (mut titles, mut from) = (Vec::new(), 0);
    while titles.len() < MOST_TITLE_LINES
        && let Some(line) = stream.peek_line(from, !titles.is_empty())
    {
        let bytes = &stream.pending()[line.clone()];
        let text = lossy(bytes).into_owned();
        from = line.end;
        if objects::starts_json(bytes, game) {
            // Only in JSON Lines can what came before be rows of their own, bad ones.
            if !text.trim_start().starts_with('{') || text.trim() == "{" {
                stream.advance(line.start);
            }
            return Ok(Some(Form::Json));
        } else if !wants_answers && plain::starts_report(&text) {
            columns.named().next().map_or(Ok(()), no_header)?;
            return Ok(Some(Form::Plain { is_report: true }));
        } else if is_comment(&text) {
            continue;
        } else if plain::is_puzzle(&text, game) && !wants_answers {
            break;
        }
        let (table, end) = header_at(stream, &line, columns);
        // A sheet's title may well be "Puzzles", so a lone name gives way to a header below it.
        if table.has_numbers() && !(table.is_lone_name() && has_header_below(stream, end, columns)) {
            columns.check_header(&table.columns).map_err(FileFault::Columns)?;
            stream.advance(line.start);
            stream.advance_over_record(end - line.start);
            // With a single column there is nothing to part, so `1,2,3,4` needs no quotes.
            let is_plain =
                table.columns.len() == 1 && table.columns[0].extras.is_empty() && !table.columns[0].is_parent;
            return Ok(Some(if is_plain { Form::Plain { is_report: false } } else { Form::Table(table) }));
        }
        titles.push((text, table));
    }
    if stream.is_silent() {
        return Ok(None);
    }
    if let Some((line, table)) = titles.iter().find(|(line, table)| looks_like_header(line, table)) {
        let cause = columns.check(&table.columns).err().unwrap_or(RowError::NoColumn(Role::Numbers));
        return Err(FileFault::Header(excerpt(line.as_bytes()), cause));
    } else if wants_answers && !titles.is_empty() {
        return Err(FileFault::NoAnswers);
    } else if plain::has_index(stream.pending(), game) {
        return Err(FileFault::IndexColumn);
    }
    columns.named().next().map_or(Ok(()), no_header)?;
    Ok(Some(Form::Plain { is_report: false }))
}

fn no_header(name: &str) -> Result<(), FileFault> {
    Err(FileFault::Columns(RowError::NoSuchColumn(name.to_owned())))
}

/// A cell that is just `#` names a column of row numbers.
fn is_comment(line: &str) -> bool {
    without_comment(line).is_empty()
        && !matches!(line.as_bytes(), [b'#', next, ..] if DELIMITERS.contains(next))
}

/// The header that would start on `line`, with the delimiter that brings out the most known names, and its end.
fn header_at(stream: &mut Stream, line: &Range<usize>, columns: &Columns) -> (Table, usize) {
    let tables = DELIMITERS.into_iter().rev().map(|delimiter| {
        // A quoted name may have a line break in it.
        let length = loop {
            let rest = &stream.pending()[line.start..];
            match record_length(rest, delimiter, stream.is_drained()) {
                Some(length) => break length,
                None if rest.len() > MOST_BYTES || stream.is_drained() || stream.is_silent() => {
                    break line.len();
                }
                None => _ = stream.read_soon(),
            }
        };
        let end = line.start + length;
        (Table::new(&stream.pending()[line.start..end], delimiter, columns), end)
    });
    tables.max_by_key(|(table, _)| (table.known(), table.columns.len())).expect("there are delimiters")
}

fn has_header_below(stream: &mut Stream, mut from: usize, columns: &Columns) -> bool {
    for _ in 0..MOST_TITLE_LINES {
        let Some(line) = stream.peek_line(from, true) else { break };
        let text = lossy(&stream.pending()[line.clone()]);
        if plain::is_puzzle(&text, columns.request.variant.game) {
            break;
        } else if !is_comment(&text) && header_at(stream, &line, columns).0.has_numbers() {
            return true;
        }
        from = line.end;
    }
    false
}

fn looks_like_header(line: &str, table: &Table) -> bool {
    let is_words = line.contains(char::is_alphabetic) && !line.contains(|c: char| c.is_ascii_digit());
    is_words && !table.is_lone_name() || table.known() > 0
}

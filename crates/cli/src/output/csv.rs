//! A record as one row of CSV, in which no cell opens as a formula.

use sumsmith::{Field, Record};
use sumsmith_files::needs_guard;

/// `record` has some or all of `columns`, in their order.
pub fn write(record: &impl Record, columns: &[&str], text: &mut String) {
    let mut remaining = columns.iter();
    record.fields(&mut |name, field| {
        for _ in remaining.by_ref().take_while(|&&column| column != name) {
            text.push(',');
        }
        write_cell(field, text);
        text.push(',');
    });
    remaining.for_each(|_| text.push(','));
    text.pop();
}

#[inline]
pub fn write_cell(field: Field, text: &mut String) {
    let start = text.len();
    field.write(text);
    // Alone, `8383` would read back as four cards.
    if matches!(field, Field::Givens([_])) && text.len() - start >= 4 {
        text.insert(start, '[');
        text.push(']');
    }
    protect(text, start);
}

/// Guards and quotes the cell that runs from `start` to the end.
fn protect(text: &mut String, start: usize) {
    if needs_guard(&text[start..]) {
        text.insert(start, '\'');
    }
    // Spreadsheets in much of Europe split at semicolons, which could set a formula free.
    if text.as_bytes()[start..].iter().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t'))
    {
        let quoted = format!("\"{}\"", text[start..].replace('"', "\"\""));
        text.replace_range(start.., &quoted);
    }
}

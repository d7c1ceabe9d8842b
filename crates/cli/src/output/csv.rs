//! A record as one row of CSV, in which no cell opens as a formula.

use sumsmith::Record;

/// `record` has some or all of `columns`, in their order.
pub fn write(record: &impl Record, columns: &[&str], text: &mut String) {
    let mut remaining = columns.iter();
    record.fields(&mut |name, field| {
        for _ in remaining.by_ref().take_while(|&&column| column != name) {
            text.push(',');
        }
        let start = text.len();
        field.write(text);
        protect(text, start);
        text.push(',');
    });
    remaining.for_each(|_| text.push(','));
    text.pop();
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

/// Whether a cell gets a `'` in front. One that only looks guarded gets another, so that it reads back whole.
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

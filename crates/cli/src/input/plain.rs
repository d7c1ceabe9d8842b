//! Plain lines: `3 6 25 50 75 100 -> 952`, or just the numbers.

use sumsmith::{parse_number, parse_numbers};

use super::Fields;

pub(super) fn is_puzzle(line: &[u8]) -> bool {
    matches!(read(line), Some(Ok(_)))
}

/// `None` for a comment, or for a line with nothing but separators.
pub(super) fn read(line: &[u8]) -> Option<Result<Fields<'static>, String>> {
    let line = String::from_utf8_lossy(line);
    let line = line.trim().trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    if line.is_empty() || line.starts_with('#') {
        return None;
    }
    let parts = ["->", "→", "=>", "=", ":"].into_iter().find_map(|arrow| line.split_once(arrow));
    let fields = || {
        let numbers =
            parse_numbers(parts.map_or(line, |(numbers, _)| numbers)).map_err(|error| error.to_string())?;
        let target = parts
            .map(|(_, target)| parse_number(target))
            .transpose()
            .map_err(|error| format!("in the target, {error}"))?;
        Ok(Fields { numbers, target, answer: "".into() })
    };
    Some(fields())
}

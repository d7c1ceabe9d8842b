//! Files of plain lines.

use sumsmith::{Game, Number};

use crate::json::lossy;
use crate::rows::{RowReader, is_report_heading, read_line, without_comment};

/// Reads a line, and says whether it is a row.
#[inline]
pub fn read_plain(record: &[u8], is_report: bool, reader: &mut RowReader) -> bool {
    let text = lossy(record);
    // The id in front of a result may have a `#` in it.
    let line = if is_report && is_result(&text) { text.trim() } else { without_comment(&text) };
    let is_row = !line.is_empty() && (!is_report || is_row_of_report(line));
    if is_row {
        reader.add_line(line);
    }
    is_row
}

/// Whether this is Sumsmith's result for a row, as in `3 6 25 -> 81:  3 * 25 + 6`.
fn is_result(line: &str) -> bool {
    !line.starts_with("# ") && line.split_once(" -> ").is_some_and(|(_, after)| after.contains(":  "))
}

/// Whether a file that starts with this line is Sumsmith's own text.
pub fn starts_report(line: &str) -> bool {
    is_report_heading(line) || is_result(line) && read_line(line, Game::default()).is_ok()
}

/// Headings, steps and answers are not rows. A puzzle that someone has added is.
fn is_row_of_report(line: &str) -> bool {
    ["Make ", "->", "error: "].iter().any(|mark| line.contains(mark)) && !is_report_heading(line)
        || read_line(line, Game::default()).is_ok_and(|(numbers, _)| numbers.len() > 1)
}

/// Whether this is a puzzle, and so no title.
pub fn is_puzzle(line: &str, game: Game) -> bool {
    sumsmith::parse_puzzle(without_comment(line), game).is_ok_and(|(numbers, _)| !numbers.is_empty())
}

/// Whether these are a table's rows, each with a number too many, of which the first counts them.
pub fn has_index(lines: &[u8], game: Game) -> bool {
    /// Fewer might count up by chance.
    const LEAST_ROWS: usize = 3;
    let is_table_row = |line: &str| line.contains([',', ';', '\t']) && !line.contains(['[', '(']);
    let text = lossy(&lines[..lines.len().min(512)]);
    let lines = text.lines().map(without_comment).filter(|line| !line.is_empty()).take(LEAST_ROWS);
    let firsts = lines.map_while(|line| {
        let (numbers, _) = sumsmith::parse_puzzle(line, game).ok().filter(|_| is_table_row(line))?;
        numbers.first().and_then(Number::to_i64).filter(|_| numbers.len() as i64 > game.size().last())
    });
    matches!(firsts.collect::<Vec<_>>()[..], [0, 1, 2] | [1, 2, 3])
}

//! A puzzle on one line of text: `3 6 25 -> 81`, just the numbers, or a line that Sumsmith printed.

use sumsmith::{Game, Givens, Level, Number, parse_given, parse_puzzle};

use super::cells::{check_zeros, numbers_in};
use crate::error::RowError;

/// The line without its comment, and without what a spreadsheet puts around a lone cell.
#[inline]
pub fn without_comment(line: &str) -> &str {
    if line.bytes().all(|byte| byte != b'#') && matches!(line.as_bytes(), [b'0'..=b'9', .., b'0'..=b'9']) {
        return line;
    }
    let is_padding = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{FEFF}');
    let line = line.trim_matches(is_padding);
    let cell =
        line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).filter(|cell| !cell.contains('"'));
    let line = cell.unwrap_or(line);
    line[..line.find('#').unwrap_or(line.len())].trim_matches(is_padding)
}

/// Whether this is the line of rules with which Sumsmith starts a deal or an answer.
pub fn is_report_heading(line: &str) -> bool {
    let mut after_title = Game::ALL.iter().filter_map(|game| line.strip_prefix(game.title()));
    after_title.any(|rest| (rest.starts_with(": ") || rest.starts_with(" with ")) && rest.contains("; "))
}

/// Reads a line that has no comment.
#[inline]
pub fn read_line(line: &str, game: Game) -> Result<(Givens, Option<Number>), RowError> {
    let (numbers, target) =
        parse_puzzle(line, game).or_else(|error| read_printed(line, game).ok_or(error))?;
    if numbers.len() == 1 && !line.contains(":  ") {
        check_zeros(line, &numbers, game)?;
    }
    if target.is_none() && ends_in_target(line, &numbers, game) {
        return Err(RowError::TrailingTarget);
    }
    Ok((numbers, target))
}

/// Whether this is a table's row such as `3,3,8,8,24`, which has lost its header.
#[inline]
fn ends_in_target(line: &str, numbers: &[Number], game: Game) -> bool {
    game.target().is_some_and(|target| numbers.last() == Some(&target.into()))
        && line.contains([',', ';', '\t'])
        && !line.ends_with([']', ')', '}'])
        && numbers.len() as i64 == game.size().last() + 1
}

/// Reads `7.  Make 81 from 3 6 25    easy`, or `3 6 25 -> 81:  3 * 25 + 6`.
fn read_printed(line: &str, game: Game) -> Option<(Givens, Option<Number>)> {
    // Sumsmith parts every number from the next, so a lone one is not digits.
    let list = |text: &str| numbers_in(&format!("[{text}]"), game).ok();
    let (numbers, target) = match line.split_once(" -> ") {
        Some((before, after)) => {
            (list(before.rsplit(": ").next().unwrap_or(before))?, after.split_once(":  ")?.0)
        }
        None => {
            let (target, numbers) = line.split_once("Make ")?.1.split_once(" from ")?;
            let is_rating =
                |text: &str| Level::NAMES.iter().any(|level| text.trim_start().starts_with(level));
            let rating = numbers.find("  ").filter(|&gap| is_rating(&numbers[gap..]));
            (list(&numbers[..rating.unwrap_or(numbers.len())])?, target)
        }
    };
    Some((numbers, Some(parse_given(target).ok()?)))
}

//! What stands around working without being part of it: code fences, the marks of a list, and notes.

use super::spelling::{count_digits, is_line_end};

/// How the lines of a list are marked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Number,
    Bullet(char),
}

/// Where a text starts, past the line that opens a code fence and names its language.
#[inline]
pub(super) fn past_fence(text: &str) -> usize {
    let Some(name) = text.trim_ascii_start().strip_prefix("```") else { return 0 };
    let rest = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    if rest.starts_with(is_line_end) { text.len() - rest.len() } else { 0 }
}

/// Whether every line has the same kind of mark. A bullet that is also a sign is read as a sign on a lone line,
/// wherever `could_be_sign` says that the sign would make sense there.
#[inline]
pub(super) fn is_list(text: &str, could_be_sign: impl Fn(char) -> bool) -> bool {
    let digits = count_digits(text);
    let starts_sum = |after: &str| matches!(after.as_bytes(), [] | [b' ' | b'(' | b'+' | b'*' | b'/', ..]);
    if text.starts_with('(') || digits > 0 && starts_sum(&text[digits..]) {
        return false;
    }
    let Some((first, _)) = mark(text.trim_start()) else { return false };
    let is_blank = |line: &&str| line.chars().all(|c| c == '`' || c.is_whitespace());
    let lines = || text.split(is_line_end).filter(|line| !is_blank(line));
    let is_sign = matches!(first, Mark::Bullet(bullet) if could_be_sign(bullet)) && lines().count() == 1;
    !is_sign && lines().all(|line| mark(line.trim_start()).is_some_and(|(mark, _)| mark == first))
}

/// How many bytes the mark takes on the line that `text` starts with.
pub(super) fn mark_length(text: &str) -> usize {
    let line = text.trim_start_matches(|c: char| c.is_whitespace() && !is_line_end(c));
    mark(line).map_or(0, |(_, rest)| text.len() - rest.len())
}

/// The mark that a line starts with, and what follows it.
#[inline]
fn mark(line: &str) -> Option<(Mark, &str)> {
    let spaced = |rest: &&str| rest.starts_with([' ', '\t']);
    let first = line.chars().next()?;
    let rest = &line[first.len_utf8()..];
    match first {
        '•' | '・' | '◦' | '‣' | '▪' => Some((Mark::Bullet(first), rest)),
        '-' | '–' | '—' | '*' | '·' => Some(rest).filter(spaced).map(|rest| (Mark::Bullet(first), rest)),
        '0'..='9' | 'S' | 's' | 'É' => {
            let named = ["Step ", "step ", "Étape "].iter().find_map(|word| line.strip_prefix(word));
            let number = named.unwrap_or(line);
            let rest =
                Some(count_digits(number)).filter(|count| (1..=2).contains(count)).map(|n| &number[n..])?;
            let after = rest.strip_prefix([')', '、']).or(rest.strip_prefix('.').filter(spaced));
            let after = after.or_else(|| named.and(rest.trim_start_matches(' ').strip_prefix(':')));
            after.map(|after| (Mark::Number, after))
        }
        _ => None,
    }
}

/// The length of the note that `text` starts with, just after its opening bracket: `left: 5 6 6)`.
///
/// Any other words might change the sum, as `(plus 1)` would, so they need a colon.
pub(super) fn note_length(text: &str) -> Option<usize> {
    const LEFT: [&str; 8] = ["left", "remaining", "reste", "restent", "il reste", "剩", "剩下", "剩余"];
    let rest = text.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
    let words = text[..text.len() - rest.len()].trim();
    let is_known = || LEFT.iter().any(|word| word.eq_ignore_ascii_case(words));
    // `(K:A)` is a division.
    let is_label = || rest.starts_with(':') && words.chars().any(|c| !"AJQKXajqkx ".contains(c));
    if words.is_empty() || !(is_known() || is_label()) {
        return None;
    }
    let is_listed = |c: char| c.is_alphanumeric() || " ,.:/-−、[]".contains(c);
    rest.trim_start_matches(is_listed).strip_prefix(')').map(|after| text.len() - after.len())
}

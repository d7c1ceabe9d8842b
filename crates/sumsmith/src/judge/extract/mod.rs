//! Finding the answer in a longer text, in time linear in its length.

mod claim;
mod marks;
mod prose;

pub(super) use claim::claims_no_solution;
use marks::{CLOSE_TAG, Mark, OPEN_TAG, is_empty_line, marks, starts_with};
use memchr::memmem;
use prose::{first_operation, last_arithmetic};

use super::reading::is_line_end;
use super::reason::Reason;
use super::working::Place;
use crate::rules::Extras;

/// How a chat template starts, and how it starts the model's turn. Some trainers pass the prompt with the reply.
const TEMPLATES: [(&str, &str); 2] =
    [("<|im_start|>", "<|im_start|>assistant"), ("<|begin_of_text|>", "assistant<|end_header_id|>")];
/// The special tokens that are not written as `<|name|>`.
const END_TOKENS: [&str; 4] = ["</s>", "<eos>", "<end_of_turn>", "<pad>"];

/// Where a fair grader would find the answer. `is_working` says whether some bytes can be read as they are.
pub(super) fn fair(
    text: &str,
    extras: Extras,
    is_working: impl FnOnce(Place) -> bool,
) -> Result<Place, Reason> {
    let start = after_prompt(text);
    let end = start + before_special_token(&text[start..]);
    let (thinking, is_thinking) = past_thinking(&text[start..end]);
    let start = start + thinking;
    let reply = without_cut_tag(text[start..end].trim_end());
    let marks = marks(reply);
    let found = if is_thinking {
        let ends_text = |mark: &&Mark| is_closing(&reply[mark.inside.end..]);
        let closing = marks.iter().rev().take_while(ends_text).count();
        last_answer(reply, &marks[marks.len() - closing..], extras).ok_or(Reason::StillThinking)?
    } else if let Some(marked) = last_answer(reply, &marks, extras) {
        marked
    } else if is_working(start..start + reply.len()) {
        0..reply.len()
    } else {
        let line = last_line(reply);
        let arithmetic = last_arithmetic(&reply[line.clone()], extras);
        arithmetic.map_or(line.clone(), |found| line.start + found.start..line.start + found.end)
    };
    let found = without_loose_bold(reply, found);
    Ok(start + found.start..start + found.end)
}

/// What the one pair of tags after the thinking holds, if it ends the text.
pub(super) fn strict(text: &str) -> Result<Place, Reason> {
    let start = after_prompt(text);
    let (thinking, is_thinking) = past_thinking(&text[start..]);
    let start = start + thinking;
    let reply = text[start..].trim_end().strip_suffix(CLOSE_TAG).filter(|_| !is_thinking);
    let (before, inside) = reply.and_then(|reply| reply.split_once(OPEN_TAG)).ok_or(Reason::NotStrict)?;
    if before.contains(CLOSE_TAG) || inside.contains(CLOSE_TAG) || inside.contains(OPEN_TAG) {
        return Err(Reason::NotStrict);
    }
    let start = start + before.len() + OPEN_TAG.len();
    Ok(trimmed(text, start..start + inside.len()))
}

fn after_prompt(text: &str) -> usize {
    let turn = TEMPLATES.iter().find(|(opening, _)| text.starts_with(opening));
    turn.and_then(|(_, turn)| Some(text.find(turn)? + turn.len())).unwrap_or(0)
}

fn before_special_token(text: &str) -> usize {
    let is_token = |rest: &str| {
        let name = rest[1..].strip_prefix(['|', '｜']);
        let after =
            name.map(|name| name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_▁".contains(c)));
        after.is_some_and(|after| after.starts_with("|>") || after.starts_with("｜>"))
            || END_TOKENS.iter().any(|token| rest.starts_with(token))
    };
    memchr::memchr_iter(b'<', text.as_bytes()).find(|&at| is_token(&text[at..])).unwrap_or(text.len())
}

/// Where the last thinking ends, and whether more begins after that.
fn past_thinking(text: &str) -> (usize, bool) {
    let tag_end =
        |at: usize| ["ing>", ">"].iter().find(|end| starts_with(&text[at..], end)).map(|end| at + end.len());
    let closings = memmem::rfind_iter(text.as_bytes(), "</think");
    let start = closings.filter_map(|at| tag_end(at + "</think".len())).next().unwrap_or(0);
    let mut openings = memmem::find_iter(&text.as_bytes()[start..], "<think");
    (start, openings.any(|at| tag_end(start + at + "<think".len()).is_some()))
}

/// Drops a closing tag at the very end, whole or cut short: its partner may be in the prompt.
fn without_cut_tag(text: &str) -> &str {
    (2..=CLOSE_TAG.len()).find_map(|length| text.strip_suffix(&CLOSE_TAG[..length])).unwrap_or(text)
}

/// Whether all that follows a mark only closes it, or its sentence. A longer text says something more.
fn is_closing(rest: &str) -> bool {
    rest.len() <= 40 && rest.chars().all(|c| c.is_whitespace() || "}$*`.。\\])".contains(c))
}

/// The last mark that holds an operation or says that there is no solution, or else the last that holds anything.
fn last_answer(text: &str, marks: &[Mark], extras: Extras) -> Option<Place> {
    // Each byte is searched once: `operation` is the first one from `searched` on.
    let (mut searched, mut operation) = (marks.iter().map(|mark| mark.inside.end).max()?, usize::MAX);
    let (mut fallback, mut has_later_number) = (None, false);
    for Mark { inside, .. } in marks.iter().rev().filter(|mark| !mark.inside.is_empty()) {
        if inside.start < searched {
            let found = first_operation(&text[inside.start..searched], extras);
            (searched, operation) = (inside.start, found.map_or(operation, |found| inside.start + found));
        }
        if operation < inside.end {
            return Some(inside.clone());
        }
        let held = &text[inside.clone()];
        if !has_later_number && claims_no_solution(held) {
            return Some(inside.clone());
        }
        has_later_number = has_later_number || held.chars().take(80).any(char::is_numeric);
        fallback =
            fallback.or_else(|| held.chars().take(80).any(|c| !c.is_whitespace()).then(|| inside.clone()));
    }
    fallback.or_else(|| marks.last().map(|mark| mark.inside.clone()))
}

fn last_line(text: &str) -> Place {
    let mut end = text.len();
    loop {
        let line = text[..end].rsplit(is_line_end).next().unwrap_or_default();
        let start = end - line.len();
        match text[..start].chars().next_back() {
            Some(line_end) if is_empty_line(line) => end = start - line_end.len_utf8(),
            _ => return start..end,
        }
    }
}

fn trimmed(text: &str, place: Place) -> Place {
    let start = place.end - text[place.clone()].trim_start().len();
    start..start + text[start..place.end].trim_end().len()
}

/// Drops the end of bold type that began before the answer, as in `**Answer:** 1 + 2` and `**Answer: 1 + 2**`.
fn without_loose_bold(text: &str, place: Place) -> Place {
    let mut place = trimmed(text, place);
    let found = &text[place.clone()];
    if let Some(rest) = found.strip_prefix("**").or(found.strip_prefix("__")).or(found.strip_prefix('}'))
        && (rest.starts_with(char::is_whitespace) || !rest.contains("**"))
    {
        place = trimmed(text, place.end - rest.len()..place.end);
    }
    let found = &text[place.clone()];
    let has_opened = |rest: &str| rest.split(['=', '\n']).any(|side| side.trim_start().starts_with("**"));
    match found.trim_end_matches('.').strip_suffix("**").filter(|rest| !has_opened(rest)) {
        Some(rest) => trimmed(text, place.start..place.start + rest.len()),
        None => place,
    }
}

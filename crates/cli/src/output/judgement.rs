//! A verdict as text.

use std::fmt::Write;

use sumsmith::{Judgement, Verdict, Voice, Words};
use unicode_width::UnicodeWidthStr;

use super::printable;
use super::style::{ERROR, FAINT, GOOD, WARNING};

/// A verdict with its reason, pointing at the place in `answer` that the reason is about.
pub fn write(judgement: &Judgement, answer: &str, text: &mut String) {
    write_in(Voice::default(), judgement, answer, text);
}

/// The same, in this voice.
pub fn write_in(voice: Voice, judgement: &Judgement, answer: &str, text: &mut String) {
    /// How much of a long line is shown on each side of the place.
    const CONTEXT: usize = 36;
    if let Some(place) = judgement.place.clone() {
        let is_line_end = |c| c == '\n' || c == '\r';
        let line_before = answer[..place.start].rsplit(is_line_end).next().unwrap_or_default();
        let start = line_before.char_indices().nth_back(CONTEXT).map_or(0, |(start, _)| start);
        let after: String =
            answer[place.end..].chars().take_while(|&c| !is_line_end(c)).take(CONTEXT).collect();
        let marked: String = answer[place].chars().take(2 * CONTEXT).collect();
        let [before, marked, after] = [&line_before[start..], &marked, &after].map(printable);
        _ = writeln!(text, "  {before}{ERROR}{marked}{ERROR:#}{after}");
        _ = writeln!(
            text,
            "  {}{ERROR}{}{ERROR:#}",
            " ".repeat(before.width()),
            "^".repeat(marked.width().max(1))
        );
    }
    let style = match judgement.verdict {
        Verdict::Correct => GOOD,
        Verdict::OffTarget => WARNING,
        _ => ERROR,
    };
    let (heading, points) = (judgement.heading(voice), judgement.points_in_words(voice));
    let reason = judgement.reason.words(voice);
    _ = write!(text, "{style}{heading}{style:#} {} {FAINT}({points}){FAINT:#}", printable(&reason));
}

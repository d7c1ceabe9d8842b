//! The marks that set an answer apart: `<answer>` tags, `\boxed{}` and labels.

use crate::judge::reading::is_line_end;
use crate::judge::working::Place;

pub(super) const OPEN_TAG: &str = "<answer>";
pub(super) const CLOSE_TAG: &str = "</answer>";

/// What a mark holds.
pub(super) struct Mark {
    pub inside: Place,
    /// The mark that this one starts within.
    outer: Option<usize>,
}

/// Every mark in a text, in the order in which they start. One that is never closed runs to the end.
pub(super) fn marks(text: &str) -> Vec<Mark> {
    let mut marks: Vec<Mark> = Vec::new();
    // The open tag, and the open boxes, each with how many other braces were open at its start.
    let (mut tag, mut boxes, mut braces) = (None::<usize>, Vec::<(usize, usize)>::new(), 0usize);
    let mut labelled = 0..0;
    for (at, byte) in text.bytes().enumerate() {
        let outer = || boxes.last().map(|&(mark, _)| mark).or(tag);
        match byte {
            b'<' if starts_with(&text[at..], OPEN_TAG) => {
                // A tag that another follows before it closes was only being talked about.
                if let Some(unclosed) = tag.replace(marks.len()) {
                    marks[unclosed].inside.end = marks[unclosed].inside.start;
                    marks[unclosed + 1..]
                        .iter_mut()
                        .for_each(|mark| mark.outer = mark.outer.filter(|&outer| outer != unclosed));
                }
                boxes.clear();
                marks.push(Mark { inside: at + OPEN_TAG.len()..text.len(), outer: None });
            }
            b'<' if starts_with(&text[at..], CLOSE_TAG) => {
                for open in boxes.drain(..).map(|(mark, _)| mark).chain(tag.take()) {
                    marks[open].inside.end = at;
                }
            }
            b'{' if text[..at].trim_end_matches(' ').ends_with("\\boxed") => {
                marks.push(Mark { inside: at + 1..text.len(), outer: outer() });
                boxes.push((marks.len() - 1, braces));
            }
            b'{' => braces += 1,
            b'}' => match boxes.pop_if(|(_, before)| *before == braces) {
                Some((mark, _)) => marks[mark].inside.end = at,
                None => braces = braces.saturating_sub(1),
            },
            // The second is the last byte of a full-width colon.
            b':' | 0x9A => {
                let before = text.get(..=at).and_then(|before| before.strip_suffix([':', '：']));
                if before.is_some_and(ends_in_label) {
                    labelled = after_label(text, at + 1, &labelled);
                    marks.push(Mark { inside: labelled.clone(), outer: outer() });
                }
            }
            _ => {}
        }
    }
    for index in 0..marks.len() {
        let limit = marks[index].outer.map_or(text.len(), |outer| marks[outer].inside.end);
        let inside = &mut marks[index].inside;
        *inside = inside.start.min(limit)..inside.end.min(limit);
    }
    marks
}

/// Whether a text starts with an ASCII word, in any letter case.
pub(super) fn starts_with(text: &str, word: &str) -> bool {
    text.as_bytes().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

/// `text` without the first of `words` that it ends in, in any case of its ASCII letters.
fn strip_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let text =
        text.trim_end_matches(|c: char| matches!(c, '*' | '_' | '}') || c.is_whitespace() && !is_line_end(c));
    words.iter().find_map(|word| {
        let (rest, end) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
        let starts_word = !word.is_ascii() || !rest.ends_with(|c: char| c.is_ascii_alphabetic());
        (end.eq_ignore_ascii_case(word) && starts_word).then_some(rest)
    })
}

/// Whether a colon after this text makes a label: `Final answer is`, `Réponse finale`, `答案是`.
fn ends_in_label(text: &str) -> bool {
    let text = strip_word(text, &["is", "est", "是", "为"]).unwrap_or(text);
    let text = strip_word(text, &["finale"]).unwrap_or(text);
    strip_word(text, &["answer", "réponse", "rÉponse", "re\u{301}ponse", "reponse", "答案"]).is_some()
}

/// Whether a line only opens or closes a block of code or mathematics, or has only the end of bold type.
pub(super) fn is_empty_line(line: &str) -> bool {
    let line = line.trim_matches(|c: char| matches!(c, '*' | '_' | '$' | '}') || c.is_whitespace());
    let fenced = line.strip_prefix("```").filter(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic()));
    matches!(line, "" | "\\[" | "\\]") || fenced.is_some()
}

/// The rest of a label's line, or else the next line that has anything on it. `earlier` is what the label before
/// it holds, which spares reading a line of many labels many times.
fn after_label(text: &str, mut start: usize, earlier: &Place) -> Place {
    loop {
        let known = Some(earlier.end).filter(|_| earlier.contains(&start));
        let end = known
            .unwrap_or_else(|| text[start..].find(is_line_end).map_or(text.len(), |length| start + length));
        let has_more = end - start > 80 || !is_empty_line(&text[start..end]);
        match text[end..].chars().next() {
            Some(line_end) if !has_more => start = end + line_end.len_utf8(),
            _ => return start..end,
        }
    }
}

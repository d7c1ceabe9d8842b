//! Finding the answer in a longer text, in time linear in its length.

use std::ops::Range;

/// Where the answer is: within the last `<answer>…</answer>` if there is one, the last `\boxed{…}`, or else
/// what follows the last `Answer:` on its line, or else all of it.
pub(super) fn locate(text: &str) -> Range<usize> {
    let tagged = last_tagged(text).unwrap_or(0..text.len());
    let inside = &text[tagged.clone()];
    let found = last_boxed(inside).or_else(|| last_labelled(inside)).unwrap_or(0..inside.len());
    tagged.start + found.start..tagged.start + found.end
}

fn after_last(text: &str, mark: &str) -> Option<usize> {
    memchr::memmem::rfind(text.as_bytes(), mark.as_bytes()).map(|start| start + mark.len())
}

fn last_tagged(text: &str) -> Option<Range<usize>> {
    let start = after_last(&text[..after_last(text, "</answer>")?], "<answer>")?;
    Some(start..start + text[start..].find("</answer>")?)
}

fn last_boxed(mut text: &str) -> Option<Range<usize>> {
    const MARK: &str = "\\boxed{";
    loop {
        let start = after_last(text, MARK)?;
        let mut depth = 1;
        let closes = |byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        };
        match text[start..].bytes().position(closes) {
            Some(length) => return Some(start..start + length),
            // Nothing around a box that never closes can close either, so no byte is read twice.
            None => text = &text[..start - MARK.len()],
        }
    }
}

fn last_labelled(text: &str) -> Option<Range<usize>> {
    let start = after_last(text, "Answer:")?;
    Some(start..text[start..].find(['\n', '\r']).map_or(text.len(), |length| start + length))
}

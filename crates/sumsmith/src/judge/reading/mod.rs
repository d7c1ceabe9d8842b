//! Text to working. The form of the text and the numbers to hand pick one reading; the target never does.

mod chains;
mod decimal;
mod grammar;
mod hand;
mod layout;
mod plain;
mod spelling;
mod tokens;

pub(super) use plain::Plain;
pub(super) use spelling::{Sign, is_line_end, sign};

use super::bounds::MAX_ANSWER;
use super::reason::Reason;
use super::working::{Start, Working};

/// Reads as much of a text as can be read. Every place in the result is in `text` itself.
#[inline]
pub(super) fn read(text: &str, start: &Start) -> Working {
    if text.len() > MAX_ANSWER {
        return Working { flaw: Some(Reason::AnswerTooLong.into()), ..Working::default() };
    }
    let plain = Plain::new(text);
    let mut working = chains::read(&plain.text, start);
    if plain.is_changed() {
        let items = working.items.iter_mut().map(|item| &mut item.place);
        let lines = working.lines.iter_mut().map(|line| &mut line.place);
        let flaw = working.flaw.iter_mut().flat_map(|flaw| &mut flaw.place);
        for place in items.chain(lines).chain(flaw).chain(&mut working.lacks) {
            *place = plain.origin(place.clone());
        }
    }
    working
}

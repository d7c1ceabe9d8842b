//! What a player does in a round, in a form that can be stored.

use std::fmt;
use std::str::FromStr;

use super::action::Action;
use crate::base::{ChoiceError, excerpt};
use crate::math::{Op, Unary};

/// One thing that a player does. A round is its puzzle and its turns, so storing those as text stores it all.
///
/// ```
/// use sumsmith::{Action, Op, Turn};
///
/// assert_eq!(Turn::Play(Action::Binary(0, Op::Mul, 3)).to_string().parse(), Ok(Turn::Play(Action::Binary(0, Op::Mul, 3))));
/// assert_eq!("enter 3 + 6 = 9".parse(), Ok(Turn::Enter("3 + 6 = 9".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// A move on the tiles: `play 0 * 3`, `play sqrt 2`, `play 0 join 1`, `play point 2`, `play repeat 2`.
    Play(Action),
    /// Typed working, which goes on from the tiles or starts afresh: `enter 71 x 8 - 3`.
    Enter(String),
    /// Takes back the last move, or the last text: `undo`.
    Undo,
    /// Ends the round with the tile in this slot, or with the best value made so far: `declare 2`, `declare`.
    Declare(Option<usize>),
    /// Ends the round with no points: `give up`.
    GiveUp,
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(Action::Binary(left, op, right)) => write!(f, "play {left} {op} {right}"),
            Self::Play(Action::Unary(op, slot)) => write!(f, "play {} {slot}", op.symbol()),
            Self::Play(Action::Join(left, right)) => write!(f, "play {left} join {right}"),
            Self::Play(Action::Point(slot)) => write!(f, "play point {slot}"),
            Self::Play(Action::Repeat(slot)) => write!(f, "play repeat {slot}"),
            Self::Enter(text) => write!(f, "enter {text}"),
            Self::Undo => f.write_str("undo"),
            Self::Declare(Some(slot)) => write!(f, "declare {slot}"),
            Self::Declare(None) => f.write_str("declare"),
            Self::GiveUp => f.write_str("give up"),
        }
    }
}

impl FromStr for Turn {
    type Err = ChoiceError;

    fn from_str(text: &str) -> Result<Self, ChoiceError> {
        let turn = match text.split_once(' ').unwrap_or((text, "")) {
            ("play", action) => read_action(action).map(Self::Play),
            ("enter", working) => Some(Self::Enter(working.to_owned())),
            ("undo", "") => Some(Self::Undo),
            ("declare", "") => Some(Self::Declare(None)),
            ("declare", slot) => slot.parse().ok().map(|slot| Self::Declare(Some(slot))),
            ("give", "up") => Some(Self::GiveUp),
            _ => None,
        };
        let choices = &["play", "enter", "undo", "declare", "give up"];
        turn.ok_or_else(|| ChoiceError { option: "turn", given: excerpt(text), choices })
    }
}

fn read_action(text: &str) -> Option<Action> {
    let slot = |word: &str| word.parse().ok();
    Some(match text.split(' ').collect::<Vec<_>>()[..] {
        [left, "join", right] => Action::Join(slot(left)?, slot(right)?),
        [left, op, right] => Action::Binary(slot(left)?, Op::from_symbol(op.parse().ok()?)?, slot(right)?),
        ["point", tile] => Action::Point(slot(tile)?),
        ["repeat", tile] => Action::Repeat(slot(tile)?),
        [sign, tile] => Action::Unary(*Unary::ALL.iter().find(|op| op.symbol() == sign)?, slot(tile)?),
        _ => return None,
    })
}

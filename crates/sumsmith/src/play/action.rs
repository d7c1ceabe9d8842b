//! What a player can do with the tiles, and why it may be refused.

use crate::judge::Judgement;
use crate::math::{Move, Number, Numeral, Op, Step, Unary};
use crate::rules::Fault;

/// One move, on the tiles in these [slots](crate::Tile::slot).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// `left op right`
    Binary(usize, Op, usize),
    /// An operation on one tile.
    Unary(Unary, usize),
    /// Writes the digits of two tiles side by side: `4` and `.4` give `4.4`.
    Join(usize, usize),
    /// Puts a point in front of a tile's digits.
    Point(usize),
    /// Makes one more of a decimal's last digits repeat.
    Repeat(usize),
}

impl Action {
    /// The slots of its first and its last tile, which may be one and the same.
    pub(super) fn slots(self) -> (usize, usize) {
        match self {
            Self::Binary(left, _, right) | Self::Join(left, right) => (left, right),
            Self::Unary(_, slot) | Self::Point(slot) | Self::Repeat(slot) => (slot, slot),
        }
    }
}

/// What an [`Action`] adds to the working.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// A step with its result.
    Step(Step),
    /// Given digits written together.
    Numeral(Numeral),
}

impl Line {
    /// What it makes.
    pub fn result(&self) -> Number {
        match self {
            Self::Step(step) => step.result.clone(),
            Self::Numeral(numeral) => numeral.value(),
        }
    }

    /// Appends the line to `text`. This is `Display`, without the cost of a formatter.
    pub fn write(&self, text: &mut String) {
        match self {
            Self::Step(step) => step.write(text),
            Self::Numeral(numeral) => numeral.write(text),
        }
    }

    /// The line as a player would type it, without its result.
    pub fn to_move(&self) -> String {
        match self {
            Self::Step(step) => step.action.to_string(),
            Self::Numeral(numeral) => numeral.to_string(),
        }
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.pad(&text)
    }
}

/// Why a move or a turn is not allowed. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// No tile lies in that slot, or the same one is picked twice.
    NoTile,
    /// The rules forbid this move.
    Illegal(Move, Fault),
    /// The rules forbid this numeral.
    IllegalNumeral(Numeral, Fault),
    /// The tiles cannot be written as one number in that way.
    NoNumeral,
    /// The numbers would not keep their order.
    OutOfOrder,
    /// The judge refuses the text.
    Working(Box<Judgement>),
    /// The text names a number, and does nothing with it.
    NoMove,
    /// The tile does not use the numbers that an answer must.
    Incomplete(Number),
    /// Nothing that could be declared has been made.
    NothingToDeclare,
    /// No move has been made.
    NothingToUndo,
    /// No round is under way.
    RoundOver,
}

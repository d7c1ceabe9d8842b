//! Working that may be unfinished, as the operations that it performs on the tiles of a position.

use std::ops::Range;

use smallvec::SmallVec;

use super::reason::{Reason, Refusal};
use crate::math::{Number, Operand, Step};
use crate::rules::Rules;

/// A number to hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub value: Number,
    /// Only given digits can be written together.
    pub is_given: bool,
}

/// The tiles that one operand stands for: one, or a numeral's digits in order. The tiles at the start are
/// numbered from 0, and each operation's result takes the next number.
pub(crate) type Takes = SmallVec<[usize; 2]>;

/// One operation, which the rules allow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Operation {
    pub step: Step,
    /// For each operand in turn. The second is empty where there is only one.
    pub takes: [Takes; 2],
}

/// One step as it was written, which may be a whole expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WrittenStep {
    /// In order. A step that only names a tile or a numeral has none.
    pub operations: Vec<Operation>,
    /// What the step comes to: its last result, or the tile or the numeral that it names.
    pub outcome: (Operand, Takes),
    pub place: Range<usize>,
}

/// The legal steps of some working, and what is wrong with the one after them, if there is one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Followed {
    pub steps: Vec<WrittenStep>,
    pub refusal: Option<Box<Refusal>>,
}

/// Follows working from `tiles`, of which a first step such as `+ 10` goes on from the one at `last`.
///
/// How many numbers are used, and which must be, is left to the caller. In given order `tiles` are in their order,
/// and where all must be used only neighbours can be combined.
pub(crate) fn follow(rules: &Rules, tiles: &[Tile], last: Option<usize>, text: &str) -> Followed {
    let _ = (rules, tiles, last, text);
    Followed { steps: Vec::new(), refusal: Some(Reason::Empty.into()) }
}

//! What both reports count by.

use crate::batch::key::{Key, SetKey};
use crate::math::Field;
use crate::rules::Puzzle;

/// The key of a puzzle's numbers, and that of the puzzle.
pub(super) fn keys(puzzle: &Puzzle) -> (SetKey, Key) {
    let numbers = SetKey::new(puzzle.numbers(), puzzle.rules().order);
    (numbers, numbers.with_target(puzzle.target()))
}

/// A count as a field.
pub(super) fn counted(count: u64) -> Field<'static> {
    Field::Integer(count as i64)
}

//! One row, once it is read.

use sumsmith::{Givens, Number, Puzzle, PuzzleError, Variant};

use super::cells::Cell;
use crate::error::RowError;

/// One row. If it has an `error`, only its `line`, `id` and `extra` mean anything.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The line on which it starts, or its row of a sheet or a Parquet file, counted from 1.
    pub line: u64,
    /// Its own name for itself.
    pub id: Cell,
    /// The given numbers.
    pub numbers: Givens,
    /// Its own target, or else the request's, or else its game's.
    pub target: Option<Number>,
    /// Whether the target is its own.
    pub has_target: bool,
    /// The game and the rules in force.
    pub variant: Variant,
    /// Whether it has rules of its own.
    pub has_rules: bool,
    /// A cell for each of the request's extra columns.
    pub extra: Vec<Cell>,
    /// Why it cannot be read.
    pub error: Option<RowError>,
    /// All its answers, one after another, and where each ends.
    pub(super) answer_text: String,
    pub(super) answer_ends: Vec<usize>,
}

impl Row {
    /// Its puzzle, or why it has none.
    #[inline]
    pub fn puzzle(&self) -> Result<Puzzle, RowError> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let target = self.target.clone().ok_or(PuzzleError::NoTarget)?;
        Ok(Puzzle::from_numbers(self.numbers.iter().cloned(), target, self.variant.rules)?)
    }

    /// Its answer, or one for each of its completions. There are none unless the request asked for them.
    #[inline]
    pub fn answers(&self) -> impl Iterator<Item = &str> {
        let mut start = 0;
        self.answer_ends.iter().map(move |&end| &self.answer_text[std::mem::replace(&mut start, end)..end])
    }
}

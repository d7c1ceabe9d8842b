//! The puzzles that the tuned search can take.

use crate::math::{MAX_MAGNITUDE, Number};
use crate::rules::{Numbers, Order, Puzzle, Rules, Use};

/// A puzzle of whole numbers and four operations, in which a run of one family can be regrouped freely.
pub(crate) struct Task {
    numbers: Numbers,
    target: i64,
    rules: Rules,
}

impl Task {
    /// Whether the search's reasoning holds under these rules. It sorts the numbers, so it cannot keep an
    /// order or a number that must be used, and it regroups runs, which a ceiling may forbid.
    #[inline]
    pub fn takes(rules: &Rules) -> bool {
        matches!(rules.usage, Use::Any | Use::All)
            && rules.extras.is_empty()
            && rules.order == Order::Any
            && rules.must.is_empty()
            && rules.ceiling.is_none()
    }

    /// The puzzle in machine words, if the tuned search can take it.
    #[inline]
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let whole = |number: &Number| number.to_i64().filter(|number| number.abs() <= MAX_MAGNITUDE);
        let rules = Some(puzzle.rules()).filter(Self::takes)?;
        let numbers = puzzle.numbers().iter().map(whole).collect::<Option<_>>()?;
        Some(Self { numbers, target: whole(puzzle.target())?, rules })
    }

    pub fn numbers(&self) -> &[i64] {
        &self.numbers
    }

    pub fn target(&self) -> i64 {
        self.target
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }
}

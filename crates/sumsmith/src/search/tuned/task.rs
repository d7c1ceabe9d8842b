//! The puzzles of whole numbers that sweeps and ratings take.

use crate::math::{MAX_MAGNITUDE, Number};
use crate::rules::{Numbers, Order, Puzzle, Rules, Use};

/// A puzzle of whole numbers and four operations, in which a run of one family can be regrouped freely.
pub(crate) struct Task {
    numbers: Numbers,
    target: i64,
    rules: Rules,
}

impl Task {
    /// Whether a puzzle of whole numbers under these rules is a task.
    #[inline]
    pub fn takes(rules: &Rules) -> bool {
        matches!(rules.usage, Use::Any | Use::All) && Self::is_free(rules)
    }

    /// Whether the search's reasoning holds under these rules. It sorts the numbers, so it cannot keep an
    /// order or a number that must be used, and it regroups runs, which a ceiling may forbid.
    #[inline]
    pub(super) fn is_free(rules: &Rules) -> bool {
        rules.extras.is_empty()
            && rules.order == Order::Any
            && rules.must.is_empty()
            && rules.ceiling.is_none()
    }

    /// The puzzle in machine words, if it is a task.
    #[inline]
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let whole = |number: &Number| number.to_i64().filter(|number| number.abs() <= MAX_MAGNITUDE);
        let rules = Some(puzzle.rules()).filter(Self::takes)?;
        if (0..puzzle.numbers().len()).any(|place| puzzle.is_required(place)) {
            return None;
        }
        let numbers = puzzle.numbers().iter().map(whole).collect::<Option<_>>()?;
        Some(Self { numbers, target: whole(puzzle.target())?, rules })
    }

    pub(super) fn to_puzzle(&self) -> Puzzle {
        Puzzle::trusted(self.numbers.iter().copied(), self.target, self.rules)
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

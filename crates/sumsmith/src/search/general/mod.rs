//! The search for every rule. Until it has its tables, it proves nothing and says so.

use super::answer::{Outcome, Solutions};
use crate::limits::{Budget, Stop};
use crate::rules::Puzzle;

#[derive(Default)]
pub(crate) struct General {}

impl General {
    pub fn solve(&mut self, _: &Puzzle, _: &Budget) -> Outcome {
        Outcome { best: None, stop: Some(Stop::Cancelled) }
    }

    pub fn solve_exactly(&mut self, _: &Puzzle, _: &Budget) -> Result<Option<Outcome>, Stop> {
        Err(Stop::Cancelled)
    }

    pub fn solve_all(&mut self, puzzle: &Puzzle, budget: &Budget) -> (Outcome, Solutions) {
        (
            self.solve(puzzle, budget),
            Solutions { list: Vec::new(), stop: Some(Stop::Cancelled), limit: usize::MAX },
        )
    }
}

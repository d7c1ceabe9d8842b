//! The one place that chooses an engine for a puzzle.

use super::answer::{Answer, Solutions};
use super::general::General;
use super::tuned::{Task, Tuned};
use crate::limits::{Budget, Stop};
use crate::rules::Puzzle;

/// The search that suits a puzzle.
#[expect(
    clippy::large_enum_variant,
    reason = "it is taken apart at once, and a box would cost an allocation"
)]
enum Engine {
    /// Much the faster, where its reasoning holds: see [`Task::takes`].
    Tuned(Task),
    /// It takes any puzzle.
    General,
}

impl Engine {
    #[inline]
    fn choose(puzzle: &Puzzle) -> Self {
        Task::of(puzzle).map_or(Self::General, Self::Tuned)
    }
}

/// What one thread needs to solve puzzles. It keeps its allocations from one to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    pub tuned: Tuned,
    pub general: General,
}

impl Workspace {
    /// The value nearest the target, with the fewest numbers.
    #[inline]
    pub fn solve(&mut self, puzzle: &Puzzle, budget: &Budget) -> Answer {
        self.solve_next(puzzle, true, budget)
    }

    /// Solves one of a run of puzzles that differ only in their rising targets, and so can share tables.
    #[inline]
    pub fn solve_next(&mut self, puzzle: &Puzzle, is_first: bool, budget: &Budget) -> Answer {
        match Engine::choose(puzzle) {
            Engine::Tuned(task) => self.tuned.solve_next(&task, is_first, budget),
            Engine::General => self.general.solve(puzzle, budget),
        }
        .into_answer(puzzle)
    }

    /// The answer, if the target can be made. It spares the search for the nearest value. `is_first` is as
    /// for [`solve_next`](Self::solve_next).
    #[inline]
    pub fn solve_exactly(
        &mut self,
        puzzle: &Puzzle,
        is_first: bool,
        budget: &Budget,
    ) -> Result<Option<Answer>, Stop> {
        let outcome = match Engine::choose(puzzle) {
            Engine::Tuned(task) => {
                if is_first {
                    self.tuned.load(&task);
                }
                self.tuned.solve_exactly(&task, budget)
            }
            Engine::General => self.general.solve_exactly(puzzle, budget),
        };
        Ok(outcome?.map(|outcome| outcome.into_answer(puzzle)))
    }

    /// The answer, and every distinct way to make the target.
    pub fn solve_all(&mut self, puzzle: &Puzzle, budget: &Budget) -> (Answer, Solutions) {
        let (outcome, solutions) = match Engine::choose(puzzle) {
            Engine::Tuned(task) => self.tuned.solve_all(&task, budget),
            Engine::General => self.general.solve_all(puzzle, budget),
        };
        (outcome.into_answer(puzzle), solutions)
    }
}

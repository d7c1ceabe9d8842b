//! The one place that chooses an engine for a puzzle.

use super::answer::{Answer, Solutions};
use super::general::General;
use super::tuned::{Task, Tuned};
use crate::limits::{Budget, Stop};
use crate::rules::{Arithmetic, Deck, Puzzle};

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

/// The search that suits many targets for the same numbers.
pub(crate) enum RangeEngine {
    /// One pass over nearly all that the numbers make: a sweep to mark the targets, or a chart to answer them.
    OnePass(Task),
    /// A search for each target, which is quicker if there are few targets or many numbers.
    OneByOne,
}

impl RangeEngine {
    /// For learning which of so many targets can be made.
    pub fn for_marks(puzzle: &Puzzle, targets: u64) -> Self {
        // A sweep of this many numbers takes about as long as searches for so many targets.
        Self::choose(puzzle, targets, &[3, 3, 3, 3, 3, 3, 3, 8192], &[3, 3, 3, 3, 3, 64, 2048])
    }

    /// For the nearest value to each of so many targets, with its expression.
    pub fn for_answers(puzzle: &Puzzle, targets: u64) -> Self {
        Self::choose(puzzle, targets, &[8, 8, 8, 8, 64, 1024, 4096, 32768], &[8, 8, 8, 8, 64, 256, 2048])
    }

    /// The lists have the fewest targets that pay for a pass over one number, two, and so on.
    fn choose(puzzle: &Puzzle, targets: u64, whole: &[u64], with_fractions: &[u64]) -> Self {
        let fewest = if puzzle.rules().arithmetic == Arithmetic::Rational { with_fractions } else { whole };
        let pays = fewest.get(puzzle.numbers().len() - 1).is_some_and(|&fewest| targets >= fewest);
        match Engine::choose(puzzle) {
            Engine::Tuned(task) if pays => Self::OnePass(task),
            _ => Self::OneByOne,
        }
    }
}

/// The search that suits every set of one size from a deck.
pub(crate) enum CensusEngine {
    /// One sweep, in which all the sets share their subsets.
    Sweep,
    /// Each set alone, by its own [`RangeEngine`].
    SetBySet,
}

impl CensusEngine {
    pub fn choose(deck: &Deck, size: usize) -> Self {
        // A sweep works out nearly all that a set makes, which pays only if many targets are wanted.
        let pays = size <= 7 && deck.targets.count() > 2;
        if pays && Task::takes(&deck.rules) { Self::Sweep } else { Self::SetBySet }
    }
}

//! The one place that chooses an engine for a puzzle.

use super::answer::{Answer, Outcome, Solutions};
use super::general::{General, Rows};
use super::run;
use super::tuned::{Task, Tuned};
use crate::limits::{Budget, Stop};
use crate::math::Op;
use crate::rules::{Arithmetic, Deck, Puzzle};

/// Up to this many numbers, the trees of one run are few enough for the tuned search, which is the quicker
/// to start and tries every bracketing.
const FEW_TREES: usize = 8;

/// The search that suits a puzzle.
#[derive(Clone, Copy)]
enum Engine {
    /// Many numbers, and only these two operations or one of them. What it cannot write goes to `Tuned`.
    Run([Op; 2]),
    /// Much faster than `General`, where its reasoning holds: see [`Tuned::takes`].
    Tuned,
    /// It takes any puzzle.
    General,
}

impl Engine {
    #[inline]
    fn choose(puzzle: &Puzzle) -> Self {
        match puzzle.numbers().len() {
            _ if !Tuned::takes(puzzle) => Self::General,
            ..=FEW_TREES => Self::Tuned,
            _ => run::family(&puzzle.rules()).map_or(Self::Tuned, Self::Run),
        }
    }
}

/// The answer for many numbers in one run, if only a ceiling keeps them from that engine and its answer stays
/// under the ceiling. The best of all expressions is then the best of those allowed.
#[inline]
fn run_within_ceiling(puzzle: &Puzzle, budget: &Budget) -> Option<Outcome> {
    let mut rules = puzzle.rules();
    let ceiling = rules.ceiling.take().filter(|_| puzzle.numbers().len() > FEW_TREES)?;
    let open = puzzle.with_rules(rules);
    let Engine::Run(family) = Engine::choose(&open) else { return None };
    let (outcome, mut is_under) = (run::solve(&open, family, budget)?, true);
    outcome.best.as_ref()?.expression.for_each_step(|step| is_under &= step.result.is_within(ceiling));
    (is_under && outcome.stop.is_none()).then_some(outcome)
}

/// What one thread needs to solve puzzles. It keeps its allocations from one to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    pub tuned: Tuned,
    pub general: General,
    /// Where the levels of difficulty begin under a low ceiling, for some rules and a count of numbers.
    pub thresholds: hashbrown::HashMap<(crate::rules::Rules, usize), [f64; 2]>,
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
        if is_first {
            self.tuned.start();
        }
        match Engine::choose(puzzle) {
            Engine::Run(family) => {
                run::solve(puzzle, family, budget).unwrap_or_else(|| self.tuned.solve(puzzle, budget))
            }
            Engine::Tuned => self.tuned.solve(puzzle, budget),
            Engine::General => {
                run_within_ceiling(puzzle, budget).unwrap_or_else(|| self.general.solve(puzzle, budget))
            }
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
        if is_first {
            self.tuned.start();
        }
        let outcome = match Engine::choose(puzzle) {
            Engine::Run(family) => run::solve_exactly(puzzle, family, budget)
                .unwrap_or_else(|| self.tuned.solve_exactly(puzzle, budget)),
            Engine::Tuned => self.tuned.solve_exactly(puzzle, budget),
            Engine::General => match run_within_ceiling(puzzle, budget) {
                Some(outcome) => Ok(Some(outcome).filter(Outcome::is_exact)),
                None => self.general.solve_exactly(puzzle, budget),
            },
        };
        Ok(outcome?.map(|outcome| outcome.into_answer(puzzle)))
    }

    /// The fewest numbers that make the target, if it can be made. `is_first` is as for
    /// [`solve_next`](Self::solve_next).
    #[inline]
    pub fn fewest(
        &mut self,
        puzzle: &Puzzle,
        is_first: bool,
        budget: &Budget,
    ) -> Result<Option<usize>, Stop> {
        if let Engine::General = Engine::choose(puzzle) {
            return self.general.fewest(puzzle, budget);
        }
        let Some(answer) = self.solve_exactly(puzzle, is_first, budget)? else { return Ok(None) };
        answer.stop().map_or(Ok(answer.expression().map(|shortest| shortest.used())), Err)
    }

    /// The answer, and every distinct way to make the target.
    pub fn solve_all(&mut self, puzzle: &Puzzle, budget: &Budget) -> (Answer, Solutions) {
        self.tuned.start();
        let (outcome, solutions) = match Engine::choose(puzzle) {
            Engine::Run(family) => self.tuned.solve_all(puzzle, run::solve(puzzle, family, budget), budget),
            Engine::Tuned => self.tuned.solve_all(puzzle, None, budget),
            Engine::General => self.general.solve_all(puzzle, budget),
        };
        (outcome.into_answer(puzzle), solutions)
    }
}

/// The search that suits many targets for the same numbers.
#[allow(clippy::large_enum_variant, reason = "it is taken apart at once, and a box would cost an allocation")]
pub(crate) enum RangeEngine {
    /// One pass that marks the targets which can be made.
    Sweep(Box<Task>),
    /// One pass that keeps the nearest value to each target, with its expression.
    Chart,
    /// The general search, with one set of tables for all targets and threads.
    General,
    /// A search for each target, which is quicker than a pass if there are few targets or many numbers.
    OneByOne,
}

impl RangeEngine {
    /// For learning only how many numbers each of so many targets needs.
    pub fn for_needs(puzzle: &Puzzle, targets: u64) -> Self {
        let pays = Self::pays(puzzle, targets, &[3, 3, 3, 3, 3, 3, 3, 8192], &[3, 3, 3, 3, 3, 64, 2048]);
        match (Task::of(puzzle), Self::for_answers(puzzle, targets)) {
            (Some(task), _) if pays => Self::Sweep(task.into()),
            // It would also search for the nearest value to each target that cannot be made.
            (_, Self::General) => Self::OneByOne,
            (_, engine) => engine,
        }
    }

    /// For the answer to each of so many targets.
    pub fn for_answers(puzzle: &Puzzle, targets: u64) -> Self {
        let pays =
            Self::pays(puzzle, targets, &[8, 8, 8, 8, 64, 1024, 4096, 32768], &[8, 8, 8, 8, 64, 256, 2048]);
        match Engine::choose(puzzle) {
            Engine::General => Self::General,
            Engine::Tuned if pays => Self::Chart,
            Engine::Tuned | Engine::Run(_) => Self::OneByOne,
        }
    }

    /// The lists have roughly the fewest targets that pay for a pass over one number, over two, and so on.
    fn pays(puzzle: &Puzzle, targets: u64, whole: &[u64], with_fractions: &[u64]) -> bool {
        let fewest = if puzzle.rules().arithmetic == Arithmetic::Rational { with_fractions } else { whole };
        fewest.get(puzzle.numbers().len() - 1).is_some_and(|&fewest| targets >= fewest)
    }
}

/// The search that suits every set of one size from a deck.
pub(crate) enum CensusEngine {
    /// One sweep, in which all the sets share their subsets.
    Sweep,
    /// In given order: one pass for each target over all rows of these numbers.
    Rows(Box<Rows>, Vec<i64>),
    /// Each set alone, by its own [`RangeEngine`].
    SetBySet,
}

impl CensusEngine {
    pub fn choose(deck: &Deck, size: usize) -> Self {
        // A sweep works out nearly all that a set makes, which pays only if many targets are wanted.
        let pays = size <= 7 && deck.targets.count() > 2;
        if Task::takes(&deck.rules) {
            return if pays { Self::Sweep } else { Self::SetBySet };
        }
        let rising: Vec<_> = deck.pool.runs().rev().map(|run| run[0]).collect();
        Rows::new(&rising, size, deck.rules).map_or(Self::SetBySet, |rows| Self::Rows(rows.into(), rising))
    }
}

//! Which solution to give, and the order in which to list them all.

use crate::base::word_enum;
use crate::limits::Budget;
use crate::math::Expression;
use crate::rules::Puzzle;
use crate::search::{Answer, Solutions, Solver, Workspace};

word_enum! {
    /// Which solution to give where there are several.
    #[derive(Default)]
    #[non_exhaustive]
    Prefer as "prefer" {
        /// One with the fewest numbers.
        #[default]
        Fewest = "fewest",
        /// The one that a person is likeliest to find, with its steps in the order easiest to work.
        Easiest = "easiest",
    }
}

/// What a reader is shown of a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shown {
    /// The answer, by the easiest solution if the target can be made.
    pub answer: Answer,
    /// The shortest solution, where it uses fewer numbers than the easiest.
    pub shorter: Option<Expression>,
}

impl Answer {
    /// The same answer by another expression of the same value.
    fn by(mut self, expression: Expression) -> Self {
        self.best.iter_mut().for_each(|best| best.expression = expression.clone());
        self
    }
}

impl Workspace {
    /// Turns the shortest answer into the one preferred.
    pub(crate) fn prefer(&mut self, shortest: Answer, prefer: Prefer, budget: &Budget) -> Answer {
        if prefer == Prefer::Fewest || !shortest.is_exact() || shortest.puzzle().numbers().len() > 6 {
            return shortest;
        }
        let (_, mut solutions) = self.solve_all(shortest.puzzle(), budget);
        solutions.sort_easiest_first(shortest.puzzle());
        match solutions.list.into_iter().next().filter(|_| solutions.stop.is_none()) {
            Some(easiest) => shortest.by(easiest),
            None => shortest,
        }
    }

    /// Turns the shortest answer into what a reader is shown.
    pub(crate) fn show(&mut self, shortest: Answer, budget: &Budget) -> Shown {
        let shorter = shortest.expression().cloned();
        let answer = self.prefer(shortest, Prefer::Easiest, budget);
        let used = answer.expression().map_or(0, Expression::used);
        Shown { answer, shorter: shorter.filter(|shorter| shorter.used() < used) }
    }
}

impl Solver {
    /// The value nearest the target, by the solution preferred.
    pub fn solve_preferring(&mut self, puzzle: &Puzzle, prefer: Prefer) -> Answer {
        self.within_limits(|workspace, budget| {
            let shortest = workspace.solve(puzzle, budget);
            workspace.prefer(shortest, prefer, budget)
        })
    }

    /// The answer for a person to read: the easiest solution, beside the shortest where that is shorter.
    pub fn show(&mut self, puzzle: &Puzzle) -> Shown {
        self.within_limits(|workspace, budget| {
            let shortest = workspace.solve(puzzle, budget);
            workspace.show(shortest, budget)
        })
    }

    /// The same as [`show`](Self::show), from the answer that [`solve`](Self::solve), [`rate`](Self::rate) or a
    /// deal has already given.
    pub fn show_answer(&mut self, shortest: &Answer) -> Shown {
        self.within_limits(|workspace, budget| workspace.show(shortest.clone(), budget))
    }

    /// The preferred answer, and every distinct solution, the easiest first. `limit` shortens the list, but
    /// not the count.
    pub fn list(&mut self, puzzle: &Puzzle, prefer: Prefer, limit: Option<usize>) -> (Answer, Solutions) {
        let (answer, mut solutions) = self.solve_all(puzzle);
        solutions.sort_easiest_first(puzzle);
        solutions.limit(limit.unwrap_or(usize::MAX));
        match solutions.list.first().filter(|_| prefer == Prefer::Easiest) {
            Some(easiest) => (answer.by(easiest.clone()), solutions),
            None => (answer, solutions),
        }
    }
}

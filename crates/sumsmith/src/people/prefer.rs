//! Which solution to give, and the order in which to list them all.

use super::order::{ALWAYS_LISTED, reach};
use crate::base::word_enum;
use crate::limits::Budget;
use crate::math::Expression;
use crate::rules::Puzzle;
use crate::search::tuned::Task;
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
    /// The same answer by the first of its puzzle's solutions, if there is any.
    fn by_first_of(mut self, solutions: &Solutions) -> Self {
        if let (Some(best), Some(first)) = (&mut self.best, solutions.list.first()) {
            best.expression = first.clone();
        }
        self
    }
}

impl Workspace {
    /// The solutions among which the easiest is, unless there are too many to list or a limit is reached.
    pub(super) fn within_reach(&mut self, shortest: &Answer, budget: &Budget) -> Option<Solutions> {
        let (puzzle, fewest) = (shortest.puzzle(), shortest.expression()?.used());
        let most = reach(puzzle, fewest).filter(|_| shortest.is_exact() && shortest.is_proved())?;
        let solutions = match Task::of(puzzle) {
            Some(task) => self.tuned.list(&task, fewest..=most, budget),
            None => self.solve_all(puzzle, budget).1,
        };
        solutions.stop.is_none().then_some(solutions)
    }

    /// Turns the shortest answer into the one preferred.
    #[inline]
    pub(crate) fn prefer(&mut self, shortest: Answer, prefer: Prefer, budget: &Budget) -> Answer {
        if prefer == Prefer::Fewest {
            return shortest;
        }
        let Some(mut solutions) = self.within_reach(&shortest, budget) else { return shortest };
        solutions.sort_within(shortest.puzzle(), budget);
        shortest.by_first_of(&solutions)
    }

    /// See [`Solver::list`].
    pub(super) fn list(
        &mut self,
        puzzle: &Puzzle,
        limit: Option<usize>,
        budget: &Budget,
    ) -> (Answer, Solutions) {
        let (answer, mut solutions) = self.solve_all(puzzle, budget);
        solutions.sort_within(puzzle, budget);
        solutions.limit(limit.unwrap_or(usize::MAX));
        // Where there are too many solutions to list unasked, the shortest answer counts as the easiest.
        if let Some(shortest) = answer.expression()
            && solutions.list.len() > 1
            && puzzle.numbers().len() > ALWAYS_LISTED
            && reach(puzzle, shortest.used()).is_none()
            && let Some(place) = solutions.list.iter().position(|solution| solution == shortest)
        {
            solutions.list[..=place].rotate_right(1);
        }
        (answer, solutions)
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
    ///
    /// The easiest is the first that [`list`](Self::list) gives. Where it would take long to find, as with many
    /// numbers, the shortest stands in for it.
    ///
    /// ```
    /// use sumsmith::{Game, Prefer, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new(&[1, 5, 8, 9], 24, Game::TwentyFour.rules())?;
    /// let answer = Solver::default().solve_preferring(&puzzle, Prefer::Easiest);
    /// assert_eq!(answer.expression().unwrap().to_string(), "(9 - 5 - 1) * 8");
    /// # Ok::<(), sumsmith::PuzzleError>(())
    /// ```
    #[inline]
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
        let (answer, solutions) =
            self.within_limits(|workspace, budget| workspace.list(puzzle, limit, budget));
        (if prefer == Prefer::Easiest { answer.by_first_of(&solutions) } else { answer }, solutions)
    }
}

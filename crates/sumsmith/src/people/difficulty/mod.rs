//! How hard people find a puzzle. `docs/difficulty.md` explains the model.

mod chance;
mod costs;
mod effort;
mod fitted;
mod places;
mod sample;
mod scale;
mod tally;
mod triples;

use std::ops::RangeInclusive;

use chance::{Chance, Summer, opening};
pub use costs::COSTS;
use costs::Goal;
pub(super) use costs::doublings;
pub(super) use effort::effort;
use effort::{cost_as_written, cost_in_any_order};
pub use scale::{Level, Standing};
use tally::Tally;

use crate::base::SortShort;
use crate::limits::{Budget, Stop};
use crate::math::{Expression, Field, Record};
use crate::rules::{Game, Order, Puzzle, Rules, Use};
use crate::search::tuned::Task;
use crate::search::{Answer, Solver, Workspace};

/// The ways to a target are all counted only if they use this many numbers at most. One more makes millions.
const MOST_COUNTED: usize = 7;
/// A difficulty is rounded to one part in this many.
const ROUNDING: f64 = 1e4;

/// The price of each of the [`COSTS`].
pub type Weights = [f64; COSTS.len()];

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rating {
    /// The target can be made.
    Rated {
        /// Higher is harder. It is the same to the last bit on every platform.
        difficulty: f64,
        /// Its level in the game that it was rated for.
        level: Level,
    },
    /// The target cannot be made.
    Impossible,
    /// The target can be made, but nothing is known of how people do under these rules.
    Unmeasured,
    /// A limit stopped the search.
    Unknown(Stop),
}

impl Rating {
    /// The names of its fields as a [`Record`].
    pub const FIELDS: &[&str] = &["difficulty", "level"];

    /// The level, if there is one.
    pub fn level(self) -> Option<Level> {
        if let Self::Rated { level, .. } = self { Some(level) } else { None }
    }

    /// Whether puzzles under these rules get a difficulty. With extras or in a given order they do not.
    pub fn is_measured(rules: &Rules) -> bool {
        rules.extras.is_empty() && rules.order == Order::Any
    }

    /// The percentage of `game`'s usual solvable deals that are easier, from 0 to 99, if those have ratings.
    pub fn harder_than(self, game: Game) -> Option<u8> {
        scale::place(game, self.difficulty()?, self.level()?)
    }

    /// The level with its place among `game`'s puzzles, as people are shown it.
    pub fn standing(self, game: Game) -> Option<Standing> {
        Some(Standing { level: self.level()?, harder_than: self.harder_than(game) })
    }

    /// The difficulty, if there is one.
    pub fn difficulty(self) -> Option<f64> {
        if let Self::Rated { difficulty, .. } = self { Some(difficulty) } else { None }
    }
}

impl Record for Rating {
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        sink("difficulty", self.difficulty().map_or(Field::Null, Field::Float));
        sink("level", self.level().map_or(Field::Null, |level| Field::Word(level.name())));
    }
}

/// People search differently when they may leave numbers out.
fn weights(rules: &Rules) -> &'static Weights {
    match rules.usage {
        Use::Any | Use::Between(..) => &fitted::USE_ANY,
        Use::All => &fitted::USE_ALL,
    }
}

/// From `fewest` numbers to about as many as a person would try.
fn sizes_tried(puzzle: &Puzzle, fewest: usize) -> RangeInclusive<usize> {
    let count = puzzle.numbers().len();
    let most = match count {
        ..=6 => count,
        7..=10 => (fewest + 1).min(MOST_COUNTED),
        _ => fewest,
    };
    fewest..=most.min(*puzzle.rules().sizes(count).end())
}

impl Workspace {
    /// Sums over the ways to the target with the tuned search, until the sum is above `enough`.
    fn sum_ways<const N: usize>(
        &mut self,
        (puzzle, task): (&Puzzle, &Task),
        fewest: usize,
        weights: &Weights,
        enough: f64,
        budget: &Budget,
    ) -> Result<Chance<N>, Stop> {
        // The order of the sum decides its last bit, so it must not depend on what was searched before.
        self.tuned.load(task);
        let mut summer = Summer::new(weights, Goal::of(puzzle.target()), enough);
        match self.tuned.search.visit_ways(sizes_tried(puzzle, fewest), task.target(), &mut summer, budget) {
            Err(stop) if !summer.has_enough() => Err(stop),
            _ => Ok(summer.sum),
        }
    }

    /// The difficulty before it is rounded. Once it is known to be below `least`, it may be any value that is.
    fn difficulty(
        &mut self,
        puzzle: &Puzzle,
        shortest: &Expression,
        least: f64,
        budget: &Budget,
    ) -> Result<f64, Stop> {
        let (fewest, weights) = (shortest.used(), weights(&puzzle.rules()));
        let (sizes, opening) = (sizes_tried(puzzle, fewest), opening::<0>(puzzle, weights).total);
        let of_chance = |chance: f64| -libm::log(chance * opening);
        let of_cost = |cost: f64| cost + of_chance(1.0);
        // A search shows the ways one by one, and 0 times whatever six numbers make is millions of them.
        let is_flooded =
            fewest == MOST_COUNTED && puzzle.target().is_zero() && puzzle.numbers().contains(puzzle.target());
        let task = Task::of(puzzle).filter(|_| !is_flooded);
        let difficulty = if fewest > MOST_COUNTED || task.is_none() && !Tally::is_quick(puzzle, *sizes.end())
        {
            of_cost(sample::cost(puzzle, fewest, weights, budget)?)
        } else if least.is_finite()
            && let by_one_way = of_cost(cost_as_written(shortest, puzzle))
            && by_one_way < least
        {
            by_one_way
        } else if let Some(task) = &task {
            let enough = libm::exp(-least) / opening;
            // A lone way can have a difficulty just halfway between two roundings. Seeds rest on how those went.
            let is_clear = |difficulty: &f64| ((difficulty * ROUNDING).abs().fract() - 0.5).abs() > 1e-6;
            match triples::chance(task, weights, enough).map(of_chance).filter(is_clear) {
                Some(difficulty) => difficulty,
                None => of_chance(self.sum_ways::<0>((puzzle, task), fewest, weights, enough, budget)?.total),
            }
        } else {
            of_chance(Tally::of_puzzle(puzzle, weights, budget).chance(sizes)?)
        };
        if difficulty.is_finite() {
            return Ok(difficulty);
        }
        // Ways are too rare for a sample to meet, so one stands for all. Sorting makes it the same one every time.
        let mut numbers = puzzle.numbers().to_vec();
        numbers.sort_short();
        let sorted = Puzzle::trusted(numbers, puzzle.target().clone(), puzzle.rules());
        let found = self.solve_exactly(&sorted, true, budget)?;
        Ok(of_cost(cost_in_any_order(
            found.as_ref().and_then(Answer::expression).unwrap_or(shortest),
            puzzle,
        )))
    }

    /// The rating of the shortest answer. If it is below the level `least`, its difficulty may be too high.
    fn rate_from(&mut self, answer: &Answer, game: Game, least: Level, budget: &Budget) -> Rating {
        let (puzzle, rules) = (answer.puzzle(), answer.puzzle().rules());
        let shortest = match (answer.stop(), answer.expression().filter(|_| answer.is_exact())) {
            (_, Some(_)) if !Rating::is_measured(&rules) => return Rating::Unmeasured,
            (Some(stop), _) => return Rating::Unknown(stop),
            (None, None) => return Rating::Impossible,
            (None, Some(shortest)) => shortest,
        };
        let rating = self.scale(game, puzzle, budget).and_then(|scale| {
            let difficulty =
                self.difficulty(puzzle, shortest, scale.start(least) - 1.0 / ROUNDING, budget)?;
            let difficulty = libm::round(difficulty * ROUNDING) / ROUNDING + 0.0;
            Ok(Rating::Rated { difficulty, level: scale.level(difficulty) })
        });
        rating.unwrap_or_else(Rating::Unknown)
    }

    /// The rating of the shortest answer.
    pub(crate) fn rate(&mut self, answer: &Answer, game: Game, budget: &Budget) -> Rating {
        self.rate_from(answer, game, Level::Easy, budget)
    }

    /// The same, unless it has a level other than the one `wanted`. A puzzle that is too easy shows it early.
    pub(crate) fn rate_if(
        &mut self,
        answer: &Answer,
        game: Game,
        wanted: Option<Level>,
        budget: &Budget,
    ) -> Option<Rating> {
        let rating = self.rate_from(answer, game, wanted.unwrap_or(Level::Easy), budget);
        (wanted.is_none() || rating.level() == wanted || matches!(rating, Rating::Unknown(_)))
            .then_some(rating)
    }
}

impl Solver {
    /// The answer, and how hard the puzzle is for people. Its level is by the thresholds of `game`.
    ///
    /// ```
    /// use sumsmith::{Game, Level, Puzzle, Solver};
    ///
    /// let game = Game::TwentyFour;
    /// let level = |hand| Solver::default().rate(&Puzzle::new(hand, 24, game.rules()).unwrap(), game).1.level();
    /// assert_eq!((level(&[1, 1, 4, 6]), level(&[1, 3, 4, 6])), (Some(Level::Easy), Some(Level::Hard)));
    /// ```
    pub fn rate(&mut self, puzzle: &Puzzle, game: Game) -> (Answer, Rating) {
        self.within_limits(|workspace, budget| {
            let answer = workspace.solve(puzzle, budget);
            let rating = workspace.rate(&answer, game, budget);
            (answer, rating)
        })
    }

    /// For fitting the model: a small puzzle's difficulty under other weights, and how fast it rises with each
    /// of them. It is `None` if no solution is found.
    pub fn difficulty_under(&mut self, puzzle: &Puzzle, weights: &Weights) -> Option<(f64, Weights)> {
        let (task, fewest) = (Task::of(puzzle)?, *puzzle.rules().sizes(puzzle.numbers().len()).start());
        let ways = self.within_limits(|workspace, budget| {
            workspace.sum_ways((puzzle, &task), fewest, weights, f64::INFINITY, budget)
        });
        let chance = ways.ok()?.and(opening(puzzle, weights));
        (chance.total > 0.0)
            .then(|| (-libm::log(chance.total), chance.amounts.map(|amount| amount / chance.total)))
    }
}

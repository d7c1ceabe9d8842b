//! How hard people find a puzzle. `docs/difficulty.md` explains the model.

mod chance;
mod costs;
mod fitted;

use chance::{Chance, Summer};
pub use costs::COSTS;
use costs::{Move, Operand, opening_costs};

use crate::base::word_enum;
use crate::limits::{Budget, Stop};
use crate::math::{Expression, Field, Number, Record};
use crate::rules::{Game, Order, Puzzle, Rules, Use};
use crate::search::tuned::{Basic, Family, Task};
use crate::search::{Answer, Solutions, Solver, Workspace};

/// The price of each of the [`COSTS`].
pub type Weights = [f64; COSTS.len()];

word_enum! {
    /// Which third of a game's solvable deals a puzzle is in.
    Level as "level" {
        /// The easiest third.
        Easy = "easy",
        /// The middle third.
        Medium = "medium",
        /// The hardest third.
        Hard = "hard",
    }
}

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

    /// The percentage of `game`'s usual solvable deals that are easier, from 0 to 99.
    pub fn harder_than(self, game: Game) -> Option<u8> {
        let [medium, hard] = *fitted::THRESHOLDS.get(game as usize)?;
        Some((33.3 + 33.3 * (self.difficulty()? - medium) / (hard - medium)).clamp(0.0, 99.0) as u8)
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
fn weights(puzzle: &Task) -> &'static Weights {
    match puzzle.rules().usage {
        Use::Any | Use::Between(..) => &fitted::USE_ANY,
        Use::All => &fitted::USE_ALL,
    }
}

/// The effort of one solution: its cost as written, less an allowance for the other orders of its runs.
fn effort(expression: &Expression, puzzle: &Task) -> f64 {
    /// A value, with the family and the length of the run that makes it.
    type Part = (Number, Option<(Family, u32)>);
    let (mut total, mut steps_left) = (0.0, expression.used() - 1);
    Basic::fold::<Part>(expression.root(), &mut |number| (number.into(), None), &mut |left, op, right| {
        let result = left.0.apply(op, &right.0).expect("a legal expression does not divide by 0");
        let terms = left.1.filter(|&(family, _)| family == op.family()).map_or(2, |(_, terms)| terms + 1);
        let [left, right] = [&left, &right].map(|(value, run)| Operand { value, is_made: run.is_some() });
        steps_left -= 1;
        Move { left, op, right, result: &result, is_last: steps_left == 0 }
            .costs(puzzle.target(), |kind, amount| total += weights(puzzle)[kind as usize] * amount);
        // A run's k-th term can join its tree in 2k - 3 places.
        total -= libm::log((2 * terms - 3).into());
        (result, Some((op.family(), terms)))
    });
    total
}

impl Solutions {
    /// Puts the solutions of `puzzle` in order, the easiest to think of first.
    pub fn sort_easiest_first(&mut self, puzzle: &Puzzle) {
        let Some(puzzle) = &Task::of(puzzle) else { return };
        // This turns a float's bits into an integer that sorts as the float does.
        let key = |effort: f64| if effort < 0.0 { !effort.to_bits() } else { effort.to_bits() | 1 << 63 };
        self.list.sort_by_cached_key(|solution| key(effort(solution, puzzle)));
    }
}

impl Workspace {
    /// Sums over the ways to the target that use from `fewest` numbers to about as many as a person would try.
    fn chance<const N: usize>(
        &mut self,
        puzzle: &Task,
        fewest: usize,
        weights: &Weights,
        budget: &Budget,
    ) -> Result<Chance<N>, Stop> {
        let most = match puzzle.numbers().len() {
            count @ ..=6 => count,
            count @ 7..=10 => count.min(fewest + 1).min(7),
            _ => fewest,
        };
        // The order of the sum decides its last bit, so it must not depend on what was searched before.
        self.tuned.load(puzzle);
        let mut summer = Summer::new(weights, puzzle.target());
        self.tuned.search.visit_ways(fewest..=most, puzzle.target(), &mut summer, budget)?;
        Ok(summer.finish(puzzle))
    }

    pub(crate) fn rate(&mut self, answer: &Answer, game: Game, budget: &Budget) -> Rating {
        let Some(puzzle) = &Task::of(answer.puzzle()) else {
            return if answer.is_exact() { Rating::Unmeasured } else { Rating::Impossible };
        };
        let difficulty = match (answer.stop(), answer.expression().filter(|_| answer.is_exact())) {
            (Some(stop), _) => return Rating::Unknown(stop),
            (None, None) => return Rating::Impossible,
            // There would be millions of ways, so the one that was found stands for them.
            (None, Some(shortest)) if shortest.used() > 7 => {
                let mut total = effort(shortest, puzzle);
                opening_costs(puzzle, |kind, amount| total += weights(puzzle)[kind as usize] * amount);
                total
            }
            (None, Some(shortest)) => {
                match self.chance::<0>(puzzle, shortest.used(), weights(puzzle), budget) {
                    Ok(chance) => -libm::log(chance.total),
                    Err(stop) => return Rating::Unknown(stop),
                }
            }
        };
        let difficulty = libm::round(difficulty * 1e4) / 1e4 + 0.0;
        let passed = fitted::THRESHOLDS
            .get(game as usize)
            .unwrap_or(&fitted::THRESHOLDS[1])
            .iter()
            .filter(|&&threshold| difficulty >= threshold)
            .count();
        Rating::Rated { difficulty, level: Level::ALL[passed] }
    }
}

impl Workspace {
    /// The rating of an answer, unless its level is not `wanted`, which may be known sooner.
    pub(crate) fn rate_if(
        &mut self,
        answer: &Answer,
        game: Game,
        wanted: Option<Level>,
        budget: &Budget,
    ) -> Option<Rating> {
        let rating = self.rate(answer, game, budget);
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
        let puzzle = &Task::of(puzzle)?;
        let fewest = *puzzle.rules().sizes(puzzle.numbers().len()).start();
        let chance =
            self.within_limits(|workspace, budget| workspace.chance(puzzle, fewest, weights, budget)).ok()?;
        (chance.total > 0.0)
            .then(|| (-libm::log(chance.total), chance.amounts.map(|amount| amount / chance.total)))
    }
}

//! The order in which solutions are listed, the easiest first.

use super::difficulty::effort;
use super::likely::{TvRound, likelihood};
use crate::limits::{Budget, Limits};
use crate::math::{Expression, Node, Op, Term};
use crate::rules::{Arithmetic, Puzzle, Use};
use crate::search::Solutions;
use crate::search::plain::Blemishes;
use crate::search::tuned::Task;

/// The solutions of this many numbers can be listed unasked under any rules.
pub(super) const ALWAYS_LISTED: usize = 4;
/// A step is unwieldy above this many times the target, every given number and 10.
const UNWIELDY: f64 = 10.0;
/// How many solutions are judged between looks at the limits. It takes some milliseconds.
const BETWEEN_POLLS: usize = 5000;

/// What sets a solution aside, however likely it is otherwise. Fewer sorts first, and the first is the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Drawbacks {
    is_out_of_reach: bool,
    has_extras: bool,
    blemishes: Blemishes,
    is_unwieldy: bool,
}

/// Judges the solutions of one puzzle.
pub(super) struct Ranker<'a> {
    puzzle: &'a Puzzle,
    /// The puzzle as a TV round, if it is like one.
    pub round: Option<TvRound>,
    reach: usize,
    largest_step: f64,
}

/// The most numbers that the easiest solution may use, where `fewest` are enough. All solutions up to that
/// size can be listed in a moment. It is `None` if not even the shortest can.
pub(super) fn reach(puzzle: &Puzzle, fewest: usize) -> Option<usize> {
    let (count, rules) = (puzzle.numbers().len(), puzzle.rules());
    // Contestants go further than this in under 1% of rounds.
    let most = (fewest + 2).min(*rules.sizes(count).end());
    if Task::of(puzzle).is_none() {
        return (count <= if rules.extras.is_empty() { 6 } else { ALWAYS_LISTED }).then_some(most);
    }
    let growth: f64 = if rules.arithmetic == Arithmetic::Rational { 16.0 } else { 8.0 };
    let work = |size| (0..size).map(|taken| growth * (count - taken) as f64 / (taken + 1) as f64).product();
    (fewest..=most.min(6)).take_while(|&size| (..=6e7_f64).contains(&work(size))).last()
}

fn has_extras(term: Term) -> bool {
    match term.node() {
        Node::Given(_) => false,
        Node::Binary(left, op, right) => op == Op::Pow || has_extras(left) || has_extras(right),
        Node::Numeral(_) | Node::Unary(..) => true,
    }
}

impl<'a> Ranker<'a> {
    pub fn new(puzzle: &'a Puzzle, solutions: &[Expression]) -> Self {
        let fewest = solutions.iter().map(Expression::used).min().unwrap_or(0);
        let sizes = puzzle.numbers().iter().chain([puzzle.target()]).map(|number| number.to_f64().abs());
        Self {
            puzzle,
            round: TvRound::of(puzzle, fewest),
            reach: if puzzle.rules().usage == Use::All {
                fewest
            } else {
                reach(puzzle, fewest).unwrap_or(fewest)
            },
            largest_step: UNWIELDY * sizes.fold(10.0, f64::max),
        }
    }

    pub fn drawbacks(&self, solution: &Expression) -> Drawbacks {
        let (mut blemishes, mut is_unwieldy) = (Blemishes::NONE, false);
        solution.root().for_each_result(&mut |result| {
            blemishes = blemishes.or(Blemishes::of_value(result));
            is_unwieldy |= result.to_f64().abs() > self.largest_step;
        });
        let has_extras = !self.puzzle.rules().extras.is_empty() && has_extras(solution.root());
        Drawbacks { is_out_of_reach: solution.used() > self.reach, has_extras, blemishes, is_unwieldy }
    }

    /// Lower is easier.
    fn score(&self, solution: &Expression) -> f64 {
        match &self.round {
            Some(round) => -f64::from(likelihood(round, solution)),
            None => effort(solution, self.puzzle),
        }
    }
}

impl Solutions {
    /// Puts the solutions of `puzzle` in order, the easiest to think of first.
    /// [`Solver::list`](crate::Solver::list) has done so already.
    pub fn sort_easiest_first(&mut self, puzzle: &Puzzle) {
        self.sort_within(puzzle, &Budget::new(&Limits::NONE));
    }

    /// Once a limit is reached, the solutions not yet judged stay last.
    pub(super) fn sort_within(&mut self, puzzle: &Puzzle, budget: &Budget) {
        if self.list.len() < 2 {
            return;
        }
        let (ranker, mut judged, mut is_stopped) = (Ranker::new(puzzle, &self.list), 0, false);
        self.list.sort_by_cached_key(|solution| {
            judged += 1;
            if judged % BETWEEN_POLLS == 0 {
                self.stop = self.stop.or(budget.poll().err());
                is_stopped = self.stop.is_some();
            }
            (
                is_stopped,
                (!is_stopped).then(|| (ranker.drawbacks(solution), sortable(ranker.score(solution)))),
            )
        });
    }
}

/// A float's bits, as an integer that sorts as the float does.
fn sortable(score: f64) -> u64 {
    if score < 0.0 { !score.to_bits() } else { score.to_bits() | 1 << 63 }
}

//! The order in which solutions are listed, the easiest first.

use hashbrown::HashSet;

use super::difficulty::effort;
use super::likely::{Round, likelihood};
use crate::limits::{Budget, Limits};
use crate::math::{Expression, Node, Op, Term};
use crate::rules::{Arithmetic, Puzzle};
use crate::search::Solutions;
use crate::search::plain::{Blemishes, plain};
use crate::search::tuned::Task;

/// A step is unwieldy above this many times the target, every given number and 10.
const UNWIELDY: f64 = 10.0;
/// How many solutions are still put in order once a limit has been reached. It takes some milliseconds.
const AFTER_A_STOP: usize = 5000;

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
    pub round: Option<Round>,
    reach: usize,
    largest_step: f64,
}

/// The most numbers that the easiest solution may use, where `fewest` are enough. All solutions up to that
/// size can be listed within some tens of milliseconds. It is `None` if not even the shortest can.
pub(super) fn reach(puzzle: &Puzzle, fewest: usize) -> Option<usize> {
    let (count, rules) = (puzzle.numbers().len(), puzzle.rules());
    // Contestants go further than this in under 1% of rounds.
    let most = (fewest + 2).min(*rules.sizes(count).end());
    if Task::of(puzzle).is_none() {
        return (count <= if rules.extras.is_empty() { 6 } else { 4 }).then_some(most);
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
            round: Round::of(puzzle, fewest),
            reach: reach(puzzle, fewest).unwrap_or(fewest),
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
    /// Writes each solution of `puzzle` with its steps in the order easiest to work, and puts the easiest to
    /// think of first. [`Solver::list`](crate::Solver::list) has done so already.
    pub fn sort_easiest_first(&mut self, puzzle: &Puzzle) {
        self.sort_within(puzzle, &Budget::new(&Limits::NONE));
    }

    pub(super) fn sort_within(&mut self, puzzle: &Puzzle, budget: &Budget) {
        let rules = puzzle.rules();
        if let [] | [_] = self.list[..] {
            return self.list.iter_mut().for_each(|only| *only = plain(only, &rules));
        }
        let ranker = Ranker::new(puzzle, &self.list);
        let (mut keys, mut writings) = (Vec::new(), Vec::new());
        for batch in self.list.chunks(AFTER_A_STOP) {
            if !keys.is_empty() {
                // The list is held three times over below.
                let room = 2 * (keys.len() + batch.len()) * size_of::<Expression>();
                let has_room = budget.charge(room).map(|()| budget.refund(room));
                self.stop = self.stop.or(has_room.and_then(|()| budget.poll()).err());
                if self.stop.is_some() {
                    break;
                }
            }
            keys.reserve(batch.len());
            writings.extend(batch.iter().map(|found| {
                let written = plain(found, &rules);
                keys.push((ranker.drawbacks(&written), ranker.score(&written), keys.len()));
                written
            }));
        }
        keys.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

        let mut sorted = Vec::with_capacity(keys.len());
        for ties in keys.chunk_by(|a, b| a.1 == b.1) {
            if let [(.., only)] = ties {
                sorted.push(std::mem::replace(&mut writings[*only], Expression::empty()));
                continue;
            }
            // One padded form may stand for two solutions, in two orders, which must not become the same.
            let (mut taken, found) = (HashSet::new(), |place: usize| &self.list[place]);
            for &(.., place) in ties {
                let twins = ties.iter().map(|tie| tie.2).filter(|&other| writings[other] == writings[place]);
                let mut choices = std::iter::once(&writings[place]).chain(twins.map(found));
                sorted.push(choices.find(|&choice| taken.insert(choice)).unwrap_or(found(place)).clone());
            }
        }
        self.list.iter_mut().zip(sorted).for_each(|(slot, solution)| *slot = solution);
    }
}

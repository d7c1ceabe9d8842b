//! Which searches to run for one puzzle, and in what order.

use crate::answer::{Answer, Solutions};
use crate::distinct::Lister;
use crate::folding;
use crate::limits::{Budget, Limits, Stop};
use crate::number::Number;
use crate::op::Op;
use crate::puzzle::Puzzle;
use crate::rules::{Arithmetic, Use};
use crate::search::{Candidate, Radius, Search};

/// A search of about this many nanoseconds is simply run, without looking for a shortcut first.
const QUICK: f64 = 2e6;

/// What one thread needs to solve puzzles. It keeps its allocations from one to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    pub search: Search,
    lister: Lister,
    /// False until some numbers are loaded.
    is_loaded: bool,
}

impl Workspace {
    pub fn load(&mut self, puzzle: &Puzzle) {
        self.search.load(puzzle.numbers(), puzzle.rules(), puzzle.target());
        self.is_loaded = true;
    }

    pub fn solve(&mut self, puzzle: &Puzzle, budget: &Budget) -> Answer {
        self.load(puzzle);
        self.solve_loaded(puzzle, budget)
    }

    /// Solves one of a run of puzzles that differ only in their rising targets, and so can share tables.
    pub fn solve_next(&mut self, puzzle: &Puzzle, is_first: bool, budget: &Budget) -> Answer {
        if is_first || !self.is_loaded {
            self.load(puzzle);
        }
        self.solve_loaded(puzzle, budget)
    }

    fn solve_loaded(&mut self, puzzle: &Puzzle, budget: &Budget) -> Answer {
        let mut best = None;
        let stop = self.nearest(puzzle, true, &mut best, budget).err();
        if stop.is_some() && best.is_none() {
            // Even a search stopped at once gives an answer. This takes microseconds.
            _ = folding::approach(puzzle, 4, &mut Search::default(), &mut best, &Budget::new(&Limits::NONE));
        }
        Answer { puzzle: puzzle.clone(), best, stop }
    }

    /// The answer for the loaded numbers, if the target can be made. It spares the search for the nearest value.
    pub fn solve_exactly(&mut self, puzzle: &Puzzle, budget: &Budget) -> Result<Option<Answer>, Stop> {
        let mut best = None;
        let stop = self.within(puzzle, Radius::up_to(Number::ZERO), &mut best, budget).err();
        match (best.filter(|best| best.distance.is_zero()), stop) {
            (None, Some(stop)) => Err(stop),
            (best, _) => Ok(best.map(|best| Answer { puzzle: puzzle.clone(), best: Some(best), stop })),
        }
    }

    pub fn solve_all(&mut self, puzzle: &Puzzle, budget: &Budget) -> (Answer, Solutions) {
        self.load(puzzle);
        let count = puzzle.numbers().len();
        // A short listing has the answer in it. A long one may be stopped, so the answer comes first.
        let first = (count > 5).then(|| self.solve_loaded(puzzle, budget));
        let mut solutions =
            Solutions { list: Vec::new(), stop: first.as_ref().and_then(Answer::stop), limit: usize::MAX };
        if solutions.stop.is_none() && first.as_ref().is_none_or(Answer::is_exact) {
            let sizes = puzzle.rules().sizes(count);
            let stop = self.search.visit_ways(sizes, puzzle.target(), &mut self.lister, budget).err();
            solutions.list = self.lister.finish(puzzle.rules(), budget);
            solutions.stop = stop.or(budget.stopped());
        }
        let answer = match first {
            Some(answer) => answer,
            None if solutions.stop.is_some() => self.solve_loaded(puzzle, budget),
            None => {
                let shortest = solutions.list.iter().min_by_key(|solution| solution.used());
                let mut best = shortest
                    .map(|shortest| Candidate { expression: shortest.clone(), distance: Number::ZERO });
                let stop =
                    if best.is_none() { self.nearest(puzzle, false, &mut best, budget).err() } else { None };
                Answer { puzzle: puzzle.clone(), best, stop }
            }
        };
        if solutions.list.is_empty() && answer.is_exact() {
            solutions.list.extend(answer.expression().cloned());
        }
        (answer, solutions)
    }

    /// Most targets are made or just missed, and a narrow window is much the cheaper, so those are tried first.
    fn nearest(
        &mut self,
        puzzle: &Puzzle,
        may_be_exact: bool,
        best: &mut Option<Candidate>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let radii_in_quarters: &[i64] = match (puzzle.rules().arithmetic, puzzle.numbers().len()) {
            (Arithmetic::Rational, ..=4) => &[0, 2, 8],
            (Arithmetic::Rational, 5..=8) => &[0],
            (_, ..=6) => &[4],
            (_, 7..=9) => &[12],
            _ => &[],
        };
        for &quarters in radii_in_quarters.iter().filter(|&&quarters| quarters > 0 || may_be_exact) {
            let radius = Radius::up_to(Number::from(quarters).apply(Op::Div, &4.into()).expect("4 is not 0"));
            self.within(puzzle, radius.clone(), best, budget)?;
            if best.as_ref().is_some_and(|best| radius.admits(&best.distance)) {
                return Ok(());
            }
            *best = None;
        }
        self.within(puzzle, Radius::ANY, best, budget)
    }

    /// Finds the nearest value within `radius`. If there is none, `best` may have one from further off.
    fn within(
        &mut self,
        puzzle: &Puzzle,
        mut radius: Radius<Number>,
        best: &mut Option<Candidate>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (count, target) = (puzzle.numbers().len(), puzzle.target());
        let (first, mut last) = puzzle.rules().sizes(count).into_inner();
        let always_quick = if puzzle.rules().usage == Use::Any { 9 } else { 6 };
        if count <= always_quick {
            return self.search.nearest(first..=last, target, radius, best, budget);
        }

        let slow = (first..=last).find(|&size| cost(puzzle, size) > QUICK).unwrap_or(last + 1);
        self.search.nearest(first..=slow - 1, target, radius.clone(), best, budget)?;
        if slow > last || best.as_ref().is_some_and(|best| best.distance.is_zero()) {
            return Ok(());
        }
        let short = best.as_ref().map(|best| best.distance.clone());
        let attempts = (cost(puzzle, last) / QUICK).clamp(4.0, if first == last { 20_000.0 } else { 200.0 });
        folding::approach(puzzle, attempts as usize, &mut Search::default(), best, budget)?;
        if let Some(Candidate { expression, distance }) =
            best.as_ref().filter(|best| radius.admits(&best.distance))
        {
            // What folding found may yet be matched with fewer numbers.
            let may_shorten = first < last && short.as_ref() != Some(distance);
            radius = Radius { distance: Some(distance.clone()), inclusive: may_shorten };
            if distance.is_zero() {
                last = expression.used() - 1;
            }
        }
        self.search.nearest(slow..=last, target, radius, best, budget)
    }
}

/// Very roughly, the nanoseconds that it takes to search all subsets of one size.
fn cost(puzzle: &Puzzle, size: usize) -> f64 {
    let count = puzzle.numbers().len();
    let subsets: f64 = (0..size).map(|taken| (count - taken) as f64 / (taken + 1) as f64).product();
    let growth = if puzzle.rules().arithmetic == Arithmetic::Rational { 16.0 } else { 9.0 };
    (4..size).fold(subsets * 200.0, |cost, _| cost * growth)
}

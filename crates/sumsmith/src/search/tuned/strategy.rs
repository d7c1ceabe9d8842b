//! Which searches to run for one puzzle, and in what order.

use std::ops::RangeInclusive;

use super::basic::Basic;
use super::distinct::Lister;
use super::folding;
use super::nearest::Radius;
use super::search::Search;
use super::task::Task;
use crate::limits::{Budget, Limits, Stop};
use crate::math::Number;
use crate::rules::{Arithmetic, Use};
use crate::search::answer::{Candidate, Outcome, Solutions};

/// A search of about this many nanoseconds is simply run, without looking for a shortcut first.
const QUICK: f64 = 2e6;

/// The tuned engine. It keeps its allocations from one to the next.
#[derive(Default)]
pub(crate) struct Tuned {
    pub search: Search,
    lister: Lister,
    /// False until some numbers are loaded.
    is_loaded: bool,
}

impl Tuned {
    pub fn load(&mut self, task: &Task) {
        self.search.load(task.numbers(), task.rules(), task.target());
        self.is_loaded = true;
    }

    /// Solves one of a run of puzzles that differ only in their rising targets, and so can share tables.
    pub fn solve_next(&mut self, task: &Task, is_first: bool, budget: &Budget) -> Outcome {
        if is_first || !self.is_loaded {
            self.load(task);
        }
        self.solve_loaded(task, budget)
    }

    fn solve_loaded(&mut self, task: &Task, budget: &Budget) -> Outcome {
        let mut best = None;
        let stop = self.nearest(task, true, &mut best, budget).err();
        if stop.is_some() && best.is_none() {
            // Even a search stopped at once gives an answer. This takes microseconds.
            _ = folding::approach(task, 4, &mut Search::default(), &mut best, &Budget::new(&Limits::NONE));
        }
        Outcome { best, stop }
    }

    /// The answer for the loaded numbers, if the target can be made. It spares the search for the nearest value.
    pub fn solve_exactly(&mut self, task: &Task, budget: &Budget) -> Result<Option<Outcome>, Stop> {
        let mut best = None;
        let stop = self.within(task, Radius::up_to(Number::ZERO), &mut best, budget).err();
        match (best.filter(|best| best.distance.is_zero()), stop) {
            (None, Some(stop)) => Err(stop),
            (best, _) => Ok(best.map(|best| Outcome { best: Some(best), stop })),
        }
    }

    /// The distinct solutions that use one of `sizes` numbers.
    pub fn list(&mut self, task: &Task, sizes: RangeInclusive<usize>, budget: &Budget) -> Solutions {
        self.load(task);
        self.list_loaded(task, sizes, budget)
    }

    fn list_loaded(&mut self, task: &Task, sizes: RangeInclusive<usize>, budget: &Budget) -> Solutions {
        let stop = self.search.visit_ways(sizes, task.target(), &mut self.lister, budget).err();
        let list = self.lister.finish(task.rules(), budget);
        Solutions { list, stop: stop.or(budget.stopped()), limit: usize::MAX }
    }

    pub fn solve_all(&mut self, task: &Task, budget: &Budget) -> (Outcome, Solutions) {
        self.load(task);
        let count = task.numbers().len();
        // A short listing has the answer in it. A long one may be stopped, so the answer comes first.
        let first = (count > 5).then(|| self.solve_loaded(task, budget));
        let mut solutions = Solutions {
            list: Vec::new(),
            stop: first.as_ref().and_then(|first| first.stop),
            limit: usize::MAX,
        };
        if solutions.stop.is_none() && first.as_ref().is_none_or(Outcome::is_exact) {
            solutions = self.list_loaded(task, task.rules().sizes(count), budget);
        }
        let answer = match first {
            Some(answer) => answer,
            None if solutions.stop.is_some() => self.solve_loaded(task, budget),
            None => {
                let shortest = solutions.list.iter().min_by_key(|solution| solution.used());
                let mut best = shortest
                    .map(|shortest| Candidate { expression: shortest.clone(), distance: Number::ZERO });
                let stop =
                    if best.is_none() { self.nearest(task, false, &mut best, budget).err() } else { None };
                Outcome { best, stop }
            }
        };
        if solutions.list.is_empty() && answer.is_exact() {
            solutions.list.extend(answer.best.as_ref().map(|best| best.expression.clone()));
        }
        (answer, solutions)
    }

    /// Most targets are made or just missed, and a narrow window is much the cheaper, so those are tried first.
    fn nearest(
        &mut self,
        task: &Task,
        may_be_exact: bool,
        best: &mut Option<Candidate>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let radii_in_quarters: &[i64] = match (task.rules().arithmetic, task.numbers().len()) {
            (Arithmetic::Rational, ..=4) => &[0, 2, 8],
            (Arithmetic::Rational, 5..=8) => &[0],
            (_, ..=6) => &[4],
            (_, 7..=9) => &[12],
            _ => &[],
        };
        for &quarters in radii_in_quarters.iter().filter(|&&quarters| quarters > 0 || may_be_exact) {
            let radius =
                Radius::up_to(Number::from(quarters).apply(Basic::Div, &4.into()).expect("4 is not 0"));
            self.within(task, radius.clone(), best, budget)?;
            if best.as_ref().is_some_and(|best| radius.admits(&best.distance)) {
                return Ok(());
            }
            *best = None;
        }
        self.within(task, Radius::ANY, best, budget)
    }

    /// Finds the nearest value within `radius`. If there is none, `best` may have one from further off.
    fn within(
        &mut self,
        task: &Task,
        mut radius: Radius<Number>,
        best: &mut Option<Candidate>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (count, target) = (task.numbers().len(), task.target());
        let (first, mut last) = task.rules().sizes(count).into_inner();
        let always_quick = if task.rules().usage == Use::Any { 9 } else { 6 };
        if count <= always_quick {
            return self.search.nearest(first..=last, target, radius, best, budget);
        }

        let slow = (first..=last).find(|&size| cost(task, size) > QUICK).unwrap_or(last + 1);
        self.search.nearest(first..=slow - 1, target, radius.clone(), best, budget)?;
        if slow > last || best.as_ref().is_some_and(|best| best.distance.is_zero()) {
            return Ok(());
        }
        let short = best.as_ref().map(|best| best.distance.clone());
        let attempts = (cost(task, last) / QUICK).clamp(4.0, if first == last { 20_000.0 } else { 200.0 });
        folding::approach(task, attempts as usize, &mut Search::default(), best, budget)?;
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
fn cost(task: &Task, size: usize) -> f64 {
    let count = task.numbers().len();
    let subsets: f64 = (0..size).map(|taken| (count - taken) as f64 / (taken + 1) as f64).product();
    let growth = if task.rules().arithmetic == Arithmetic::Rational { 16.0 } else { 9.0 };
    (4..size).fold(subsets * 200.0, |cost, _| cost * growth)
}

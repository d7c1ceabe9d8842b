//! Which searches to run for one puzzle, and in what order.

use std::ops::RangeInclusive;

use super::basic::Basic;
use super::distinct::Lister;
use super::nearest::Radius;
use super::quartet::Quartet;
use super::search::Search;
use super::task::Task;
use super::{few, folding, residues};
use crate::limits::{Budget, Limits, Stop};
use crate::math::{Expression, MAX_MAGNITUDE, Number};
use crate::rules::{Arithmetic, Puzzle};
use crate::search::answer::{Candidate, Outcome, Solutions};
use crate::search::plain::{Blemishes, plain};

/// A search of about this many nanoseconds is simply run, without looking for a shortcut first.
const QUICK: f64 = 2e6;
/// The most nanoseconds to spend on making an answer plainer. It covers eleven positive numbers, all used.
const WORTH_PLAINNESS: f64 = 2e9;

/// The tuned engine. It keeps its allocations from one puzzle to the next.
#[derive(Default)]
pub(crate) struct Tuned {
    pub search: Search,
    /// Whether `search` has the present numbers.
    is_loaded: bool,
    /// The same numbers under a narrower arithmetic, and what that allows if it has the present numbers.
    plainer: Search,
    plainer_allows: Option<Blemishes>,
    lister: Lister,
    arch: pulp::Arch,
}

impl Tuned {
    /// Whether the search's reasoning holds for a puzzle.
    #[inline]
    pub fn takes(puzzle: &Puzzle) -> bool {
        Task::is_free(&puzzle.rules())
            && puzzle.target().is_within(MAX_MAGNITUDE)
            && !(0..puzzle.numbers().len()).any(|place| puzzle.is_required(place))
    }

    /// Starts on other numbers or rules. Until the next call, puzzles may differ only in their rising targets,
    /// and share their tables.
    #[inline]
    pub fn start(&mut self) {
        (self.is_loaded, self.plainer_allows) = (false, None);
    }

    /// Gives [`search`](Self::search) a task's numbers, with no tables built.
    pub fn load(&mut self, task: &Task) {
        self.start();
        self.search.load(task.numbers(), task.rules(), task.target());
    }

    #[inline]
    fn loaded(&mut self, puzzle: &Puzzle) -> &mut Search {
        if !std::mem::replace(&mut self.is_loaded, true) {
            let rules = puzzle.rules();
            self.search.load_any(puzzle.numbers(), &rules, Blemishes::allowed(&rules), puzzle.target());
        }
        &mut self.search
    }

    /// The value nearest the target, with the fewest numbers.
    pub fn solve(&mut self, puzzle: &Puzzle, budget: &Budget) -> Outcome {
        let mut best = None;
        let stop = self.nearest(puzzle, true, &mut best, budget).err();
        self.finish(puzzle, Outcome { best, stop }, budget)
    }

    /// The answer, if the target can be made. It spares the search for the nearest value.
    #[inline]
    pub fn solve_exactly(&mut self, puzzle: &Puzzle, budget: &Budget) -> Result<Option<Outcome>, Stop> {
        if !self.may_make(puzzle) {
            return Ok(None);
        }
        let mut best = None;
        let stop = self.exactly(puzzle, &mut best, budget).err();
        match (best.filter(|best| best.distance.is_zero()), stop) {
            (None, stop) => stop.map_or(Ok(None), Err),
            (best, stop) => Ok(Some(self.finish(puzzle, Outcome { best, stop }, budget))),
        }
    }

    /// The distinct solutions that use one of `sizes` numbers.
    pub fn list(&mut self, task: &Task, sizes: RangeInclusive<usize>, budget: &Budget) -> Solutions {
        self.start();
        self.list_sizes(&task.to_puzzle(), sizes, budget)
    }

    fn list_sizes(&mut self, puzzle: &Puzzle, sizes: RangeInclusive<usize>, budget: &Budget) -> Solutions {
        let stop = match Quartet::of(puzzle) {
            Some(quartet) => self.lister.visit_quartet(&quartet, self.arch, &puzzle.rules(), budget).err(),
            None if self.may_make(puzzle) => {
                self.loaded(puzzle);
                self.search.visit_ways(sizes, puzzle.target().clone(), &mut self.lister, budget).err()
            }
            None => None,
        };
        let list = self.lister.finish(&puzzle.rules(), budget);
        Solutions { list, stop: stop.or(budget.stopped()), limit: usize::MAX }
    }

    /// The answer, and every distinct way to make the target. Another engine may have the `answer` already.
    pub fn solve_all(
        &mut self,
        puzzle: &Puzzle,
        answer: Option<Outcome>,
        budget: &Budget,
    ) -> (Outcome, Solutions) {
        let count = puzzle.numbers().len();
        // A short listing has the answer in it. A long one may be stopped, so the answer comes first.
        let first = answer.or_else(|| (count > 5).then(|| self.solve(puzzle, budget)));
        let stop = first.as_ref().and_then(|first| first.stop);
        let mut solutions = if stop.is_none() && first.as_ref().is_none_or(Outcome::is_exact) {
            self.list_sizes(puzzle, puzzle.rules().sizes(count), budget)
        } else {
            Solutions { list: Vec::new(), stop, limit: usize::MAX }
        };
        let fewest = solutions.list.iter().map(Expression::used).min();
        let mut shortest =
            solutions.list.iter().filter(|solution| first.is_none() && Some(solution.used()) == fewest);
        let plainest = shortest.clone().find(|solution| Blemishes::of(solution) == Blemishes::NONE);
        let shortest = plainest.or_else(|| shortest.next());
        let answer = match (first, shortest) {
            (Some(answer), _) => answer,
            (None, _) if solutions.stop.is_some() => self.solve(puzzle, budget),
            (None, Some(shortest)) => {
                let mut best = Candidate { expression: shortest.clone(), distance: Number::ZERO };
                if plainest.is_none() {
                    self.prefer_plainer(puzzle, &mut best, budget);
                }
                Outcome { best: Some(best), stop: None }
            }
            (None, None) => {
                let mut best = None;
                let stop = self.nearest(puzzle, false, &mut best, budget).err();
                self.finish(puzzle, Outcome { best, stop }, budget)
            }
        };
        if solutions.list.is_empty() && answer.is_exact() {
            solutions.list.extend(answer.best.as_ref().map(|best| best.expression.clone()));
        }
        (answer, solutions)
    }

    /// False only if the target cannot be made. It takes no tables.
    #[inline]
    fn may_make(&self, puzzle: &Puzzle) -> bool {
        let numbers = puzzle.numbers();
        *puzzle.rules().sizes(numbers.len()).start() < numbers.len()
            || residues::may_make(self.arch, numbers, puzzle.target())
    }

    /// Makes sure of an answer where a search was stopped, and makes the answer plain.
    #[inline]
    fn finish(&mut self, puzzle: &Puzzle, mut outcome: Outcome, budget: &Budget) -> Outcome {
        if outcome.stop.is_some() && outcome.best.is_none() {
            // Even a search stopped at once gives an answer. This takes microseconds.
            _ = folding::approach(puzzle, 4, &mut outcome.best, &Budget::new(&Limits::NONE));
        }
        if let Some(best) = &mut outcome.best {
            best.expression = plain(&best.expression, &puzzle.rules());
            self.prefer_plainer(puzzle, best, budget);
        }
        outcome
    }

    /// Replaces an answer that has a fraction or a negative step by one as near and as short that has none.
    #[inline]
    fn prefer_plainer(&mut self, puzzle: &Puzzle, best: &mut Candidate, budget: &Budget) {
        if puzzle.rules().arithmetic >= Arithmetic::Integer {
            let blemishes = Blemishes::of(&best.expression);
            if blemishes != Blemishes::NONE {
                // The answer is still nearest and shortest if a limit stops this.
                _ = self.find_plainer(puzzle, blemishes, best, budget);
            }
        }
    }

    fn find_plainer(
        &mut self,
        puzzle: &Puzzle,
        blemishes: Blemishes,
        best: &mut Candidate,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let size = best.expression.used();
        let sides = [Basic::Sub, Basic::Add].into_iter().take(if best.distance.is_zero() { 1 } else { 2 });
        let values = sides.filter_map(|side| puzzle.target().apply(side, &best.distance));
        let fewer = [(false, false), (false, true), (true, false)]
            .map(|(fraction, negative)| Blemishes { fraction, negative });
        for allowed in
            fewer.into_iter().filter(|&allowed| allowed != blemishes && allowed.are_among(blemishes))
        {
            // A search that cannot regroup tries every order, which costs about what fractions do.
            let is_dear =
                puzzle.numbers().iter().any(|number| !Blemishes::of_value(number).are_among(allowed));
            if cost(puzzle, size, allowed.fraction || is_dear) > WORTH_PLAINNESS {
                continue;
            }
            for value in values.clone().filter(|value| Blemishes::of_value(value).are_among(allowed)) {
                let mut found = None;
                self.narrowed(puzzle, allowed).nearest(
                    size..=size,
                    &value,
                    Radius::EXACT,
                    &mut found,
                    budget,
                )?;
                if let Some(found) = found {
                    best.expression = plain(&found.expression, &puzzle.rules());
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The search in which a step may have only the `allowed` blemishes.
    #[inline]
    fn narrowed(&mut self, puzzle: &Puzzle, allowed: Blemishes) -> &mut Search {
        if self.plainer_allows.replace(allowed) != Some(allowed) {
            let lowest_target = Number::from(-i64::from(allowed.negative));
            self.plainer.load_any(puzzle.numbers(), &puzzle.rules(), allowed, &lowest_target);
        }
        &mut self.plainer
    }

    /// Most targets are made or just missed, and a narrow window is much the cheaper, so those are tried first.
    fn nearest(
        &mut self,
        puzzle: &Puzzle,
        may_be_exact: bool,
        best: &mut Option<Candidate>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (count, has_fractions) =
            (puzzle.numbers().len(), puzzle.rules().arithmetic == Arithmetic::Rational);
        // Fractions crowd around any target, so they make even a narrow window dear, unless a sketch looks ahead.
        if has_fractions && may_be_exact && self.may_make(puzzle) {
            if matches!(count, 1..=4 | 7..=8) {
                self.exactly(puzzle, best, budget)?;
            } else {
                self.by_whole_numbers(puzzle, best, budget)?;
            }
            if best.as_ref().is_some_and(|best| best.distance.is_zero()) {
                return Ok(());
            }
            *best = None;
        }
        let quartet = Quartet::of(puzzle);
        let radii_in_halves: &[i64] = match (has_fractions, count) {
            // Hands that miss 24 mostly come within 1/2 of it, or else within 2.
            (true, ..=4) if quartet.is_some() => &[1, 4, 32],
            (true, ..=4) => &[1, 4],
            // Six numbers to 100 come within 1 of a target of four digits 19 times in 20.
            (true, 6) => &[4],
            (true, 5..=8) => &[],
            // Of TV deals, 98% come within 1.
            (_, ..=6) => &[2],
            // Of targets that take seven to nine numbers, two in three come within 1 and five in six within 3.
            (_, 7..=9) => &[6],
            // From ten up, folding sets the radius.
            _ => &[],
        };
        for &halves in radii_in_halves {
            let radius =
                Radius::up_to(Number::from(halves).apply(Basic::Div, &2.into()).expect("2 is not 0"));
            match &quartet {
                Some(quartet) => *best = quartet.nearest(self.arch, &puzzle.rules(), halves as u8),
                None => self.within(puzzle, radius.clone(), best, budget)?,
            }
            if best.as_ref().is_some_and(|best| radius.admits(&best.distance)) {
                return Ok(());
            }
            *best = None;
        }
        self.within(puzzle, Radius::ANY, best, budget)
    }

    /// Makes the target with the fewest numbers. If it cannot be made, `best` may have another value.
    fn exactly(
        &mut self,
        puzzle: &Puzzle,
        best: &mut Option<Candidate>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.by_whole_numbers(puzzle, best, budget)?;
        match Quartet::of(puzzle) {
            _ if best.is_some() => {}
            Some(quartet) => *best = quartet.nearest(self.arch, &puzzle.rules(), 0),
            None => self.within(puzzle, Radius::EXACT, best, budget)?,
        }
        Ok(())
    }

    /// Makes the target with the fewest numbers, if fractions are allowed but whole numbers soon make it. They
    /// cost a tenth as much, and give the plainer answer.
    #[inline]
    fn by_whole_numbers(
        &mut self,
        puzzle: &Puzzle,
        best: &mut Option<Candidate>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (rules, numbers, target) = (puzzle.rules(), puzzle.numbers(), puzzle.target());
        let (first, last) = rules.sizes(numbers.len()).into_inner();
        let are_plain =
            || numbers.iter().chain([target]).all(|number| Blemishes::of_value(number) == Blemishes::NONE);
        match numbers.len() {
            _ if rules.arithmetic != Arithmetic::Rational => {}
            count @ ..=4 if first == count => {
                *best = few::make(numbers, target, rules.ops)
                    .map(|expression| Candidate { expression, distance: Number::ZERO });
            }
            count @ 5.. if count <= always_quick(puzzle).max(7) && are_plain() => {
                if first == 7 {
                    self.plainer_allows = None;
                    folding::make_plainly(puzzle, &mut self.plainer, best, budget)?;
                }
                if best.is_none() {
                    self.narrowed(puzzle, Blemishes::NONE).nearest(
                        first..=last,
                        target,
                        Radius::EXACT,
                        best,
                        budget,
                    )?;
                }
                if let Some(used) =
                    best.as_ref().map(|best| best.expression.used()).filter(|&used| used > first)
                {
                    self.loaded(puzzle).nearest(first..=used - 1, target, Radius::EXACT, best, budget)?;
                }
            }
            _ => {}
        }
        Ok(())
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
        let search = self.loaded(puzzle);
        if count <= always_quick(puzzle) {
            return search.nearest(first..=last, target, radius, best, budget);
        }

        let cost = |size| cost(puzzle, size, puzzle.rules().arithmetic == Arithmetic::Rational);
        let slow = (first..=last).find(|&size| cost(size) > QUICK).unwrap_or(last + 1);
        search.nearest(first..=slow - 1, target, radius.clone(), best, budget)?;
        if slow > last || best.as_ref().is_some_and(|best| best.distance.is_zero()) {
            return Ok(());
        }
        let short = best.as_ref().map(|best| best.distance.clone());
        // With one size to try, a fold that makes the target ends the search, so it is worth many more attempts.
        let attempts = (cost(last) / QUICK).clamp(4.0, if first == last { 20_000.0 } else { 200.0 });
        folding::approach(puzzle, attempts as usize, best, budget)?;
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
        search.nearest(slow..=last, target, radius, best, budget)
    }
}

/// Up to how many numbers folding cannot pay. Where short answers are allowed, most searches end early.
#[inline]
fn always_quick(puzzle: &Puzzle) -> usize {
    if *puzzle.rules().sizes(puzzle.numbers().len()).start() == 1 { 9 } else { 6 }
}

/// Very roughly, the nanoseconds that it takes to search all subsets of one size: 200 for four numbers, and
/// 9 times as long for each number more, or 16 times with fractions.
fn cost(puzzle: &Puzzle, size: usize, has_fractions: bool) -> f64 {
    let count = puzzle.numbers().len();
    let subsets: f64 = (0..size).map(|taken| (count - taken) as f64 / (taken + 1) as f64).product();
    let growth = if has_fractions { 16.0 } else { 9.0 };
    (4..size).fold(subsets * 200.0, |cost, _| cost * growth)
}

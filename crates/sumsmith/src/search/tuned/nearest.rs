//! The value nearest a target, with the fewest numbers, and an expression for it.

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use smallvec::SmallVec;

use super::domain::Domain;
use super::exact::last_steps;
use super::levels::{Pass, for_each_pass};
use super::link::Links;
use super::table::Entry;
use super::tables::Tables;
use super::walk::{Goal, Halt, Hit, Peel, Walk, finished};
use super::window::Window;
use crate::limits::{Budget, Limits, Stage, Stop};
use crate::math::{Expression, Number};
use crate::search::answer::Candidate;

/// How near a value must be to count.
#[derive(Clone, Debug)]
pub(crate) struct Radius<V> {
    /// `None` is no bound at all.
    pub distance: Option<V>,
    /// Whether exactly that far will do.
    pub inclusive: bool,
}

impl Radius<Number> {
    pub const EXACT: Self = Self { distance: Some(Number::ZERO), inclusive: true };
}

impl<V: Ord> Radius<V> {
    pub const ANY: Self = Self { distance: None, inclusive: true };

    pub fn up_to(distance: V) -> Self {
        Self { distance: Some(distance), inclusive: true }
    }

    pub fn below(distance: V) -> Self {
        Self { distance: Some(distance), inclusive: false }
    }

    pub fn admits(&self, distance: &V) -> bool {
        self.distance
            .as_ref()
            .is_none_or(|bound| if self.inclusive { distance <= bound } else { distance < bound })
    }
}

/// An expression in terms of table entries. Only the winner's is ever spelled out.
#[derive(Clone)]
pub(crate) struct Found<D: Domain> {
    distance: D::Value,
    innermost: Entry,
    /// From the inside out.
    peels: SmallVec<[Peel; 4]>,
}

/// The goal of finding ever nearer values.
struct Nearer<'a, D: Domain> {
    domain: D,
    target: &'a D::Value,
    radius: Radius<D::Value>,
    window: Window<D::Key>,
    found: Option<Found<D>>,
    /// This walk's task, and the first task to have made the target.
    race: Option<(usize, &'a AtomicUsize)>,
    has_seen_shorter: bool,
}

impl<'a, D: Domain> Nearer<'a, D> {
    #[inline]
    fn new(domain: D, target: &'a D::Value, radius: Radius<D::Value>, has_seen_shorter: bool) -> Self {
        let window = domain.around(target, radius.distance.as_ref(), radius.inclusive);
        Self { domain, target, radius, window, found: None, race: None, has_seen_shorter }
    }
}

impl<D: Domain> Goal<D> for Nearer<'_, D> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn window(&self) -> Window<D::Key> {
        self.window
    }

    fn hit(&mut self, hit: &Hit<D>) -> Result<(), Halt> {
        let Some(value) = hit.replay(|_, _| {}) else { return Ok(()) };
        let distance = D::distance(&value, self.target);
        if !self.radius.admits(&distance) {
            return Ok(());
        }
        self.window = self.domain.around(self.target, Some(&distance), false);
        self.radius = Radius::below(distance.clone());
        self.found = Some(Found { distance, innermost: hit.innermost, peels: hit.peels().collect() });
        if value == *self.target { Err(Halt::Done) } else { Ok(()) }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn has_seen_shorter(&self) -> bool {
        self.has_seen_shorter
    }

    fn is_overtaken(&self) -> bool {
        self.race.is_some_and(|(task, winner)| winner.load(Relaxed) < task)
    }
}

/// Looks through the subsets of `sizes` for the nearest value within `radius` of the target.
/// What it found is good even if it was stopped.
pub(crate) fn nearest<D: Domain>(
    tables: &mut Tables<D>,
    sizes: RangeInclusive<usize>,
    target: &Number,
    radius: &Radius<Number>,
    budget: &Budget,
) -> (Option<Found<D>>, Result<(), Stop>) {
    // Only a whole number that a domain cannot reach is too large for it.
    let Some(target) = D::from_number(target) else { return (None, Ok(())) };
    // A radius that the domain cannot hold, such as a fraction for whole numbers, is widened to no bound.
    let mut radius =
        Radius { distance: radius.distance.as_ref().and_then(D::from_number), inclusive: radius.inclusive };
    let (mut best, has_seen_shorter) = (None, *sizes.start() == 1);
    let mut search = |tables: &Tables<D>, pass: Pass| {
        let (found, walked) = if pass.is_long::<D>() {
            race(tables, &pass, &target, &radius, has_seen_shorter, budget)
        } else {
            let mut walk = Walk::new(
                tables,
                Nearer::new(tables.domain, &target, radius.clone(), has_seen_shorter),
                budget,
            );
            let walked = pass.walk(tables, &mut walk);
            (walk.goal.found, walked)
        };
        if let Some(found) = found {
            radius = Radius::below(found.distance.clone());
            best = Some(found);
        }
        walked
    };
    let walked = { sizes }.try_for_each(|size| {
        tables.prepare_thoroughly(size, budget)?;
        for_each_pass(tables, size, budget, &mut search)
    });
    (best, finished(walked))
}

/// Walks a pass on all threads. Of equally near finds the earliest task's wins, so the result is
/// the one that a single thread would give.
fn race<D: Domain>(
    tables: &Tables<D>,
    pass: &Pass,
    target: &D::Value,
    radius: &Radius<D::Value>,
    has_seen_shorter: bool,
    budget: &Budget,
) -> (Option<Found<D>>, Result<(), Halt>) {
    let tasks = match pass.tasks(tables, budget) {
        Ok(tasks) => tasks,
        Err(stop) => return (None, Err(stop.into())),
    };
    let best = Mutex::new(None::<(Found<D>, usize)>);
    let best_so_far = || best.lock().expect("no thread panics");
    let winner = AtomicUsize::new(usize::MAX);
    let ran = budget.run(
        Stage::Search(pass.size),
        true,
        tasks.iter().enumerate(),
        |(), (task, &(subset, partitions))| {
            if winner.load(Relaxed) < task {
                return Ok(());
            }
            let radius = match &*best_so_far() {
                Some((found, holder)) => {
                    Radius { distance: Some(found.distance.clone()), inclusive: task < *holder }
                }
                None => radius.clone(),
            };
            let goal = Nearer {
                race: Some((task, &winner)),
                ..Nearer::new(tables.domain, target, radius, has_seen_shorter)
            };
            let mut walk = Walk::new(tables, goal, budget);
            let walked = walk.across(subset, partitions, Links::ALL);
            if let Some(found) = walk.goal.found {
                if D::to_number(&found.distance).is_zero() {
                    winner.fetch_min(task, Relaxed);
                }
                let mut best = best_so_far();
                if best
                    .as_ref()
                    .is_none_or(|(held, holder)| (&found.distance, task) < (&held.distance, *holder))
                {
                    *best = Some((found, task));
                }
            }
            finished(walked)
        },
    );
    budget.refund(tasks.capacity() * size_of_val(&tasks[..tasks.len().min(1)]));
    let found = best_so_far().take().map(|(found, _)| found);
    (
        found,
        if winner.into_inner() < usize::MAX && ran.is_ok() {
            Err(Halt::Done)
        } else {
            ran.map_err(Halt::from)
        },
    )
}

impl<D: Domain> Found<D> {
    /// Spells the expression out.
    pub fn candidate(&self, tables: &Tables<D>) -> Candidate {
        // This is quick, and must finish even when the search itself was stopped.
        let mut expression = Expression::empty();
        spell(tables, self.innermost, &self.peels, &mut expression, &Budget::new(&Limits::NONE));
        Candidate { expression, distance: D::to_number(&self.distance) }
    }
}

fn spell<D: Domain>(
    tables: &Tables<D>,
    innermost: Entry,
    peels: &[Peel],
    expression: &mut Expression,
    budget: &Budget,
) {
    if let Some((peel, inner)) = peels.split_last() {
        let (left, right) = peel.link.operands((peel.operand, &[][..]), (innermost, inner));
        spell(tables, left.0, left.1, expression, budget);
        let right_start = expression.end();
        spell(tables, right.0, right.1, expression, budget);
        expression.apply(peel.link.op(), right_start);
    } else if let Some(number) = tables.given(innermost.subset) {
        expression.push_leaf(D::to_number(&number).into());
    } else {
        let mut step = None;
        _ = last_steps(tables, innermost, false, budget, &mut |peel, innermost| {
            step = Some((peel, innermost));
            Err(Halt::Done)
        });
        let (peel, innermost) = step.expect("a listed value can be made");
        spell(tables, innermost, &[peel], expression, budget);
    }
}

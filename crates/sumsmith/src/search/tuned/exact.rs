//! The goal of seeing every expression with one exact value.

use super::domain::Domain;
use super::link::Links;
use super::table::Entry;
use super::tables::Tables;
use super::walk::{Goal, Halt, Hit, Peel, Walk};
use super::window::Window;
use crate::limits::Budget;

/// Passes on every hit, for `on_hit` to replay.
pub(super) struct Exactly<D: Domain, F> {
    window: Window<D::Key>,
    every_order: bool,
    on_hit: F,
}

impl<D: Domain, F: FnMut(&Hit<D>) -> Result<(), Halt>> Exactly<D, F> {
    pub fn new(domain: D, value: &D::Value, every_order: bool, on_hit: F) -> Self {
        Self { window: domain.exactly(value), every_order, on_hit }
    }
}

impl<D: Domain, F: FnMut(&Hit<D>) -> Result<(), Halt>> Goal<D> for Exactly<D, F> {
    const IDLE_STEPS_LAST: bool = true;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn window(&self) -> Window<D::Key> {
        self.window
    }

    #[inline]
    fn hit(&mut self, hit: &Hit<D>) -> Result<(), Halt> {
        (self.on_hit)(hit)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn wants_every_order(&self) -> bool {
        self.every_order
    }
}

/// Visits the last steps that make a listed value, each as a peel and the entry inside it. Tables keep
/// values only, so this is how an expression is found again.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn last_steps<D: Domain>(
    tables: &Tables<D>,
    entry: Entry,
    every_order: bool,
    budget: &Budget,
    visit: &mut dyn FnMut(Peel, Entry) -> Result<(), Halt>,
) -> Result<(), Halt> {
    if let Some(([operand, inside], links)) = tables.pair(entry) {
        return links.iter().try_for_each(|link| visit(Peel { link, operand }, inside));
    }
    let (value, partitions) = (tables.value(entry), tables.subsets().partitions(entry.subset));
    // Both sides of a listed subset are listed, so each hit has one peel.
    let goal = Exactly::new(tables.domain, value, every_order, |hit| {
        hit.peels()
            .filter(|_| hit.replay(|_, _| {}).as_ref() == Some(value))
            .try_for_each(|peel| visit(peel, hit.innermost))
    });
    Walk::new(tables, goal, budget).across(entry.subset, partitions, Links::of_family(tables.family(entry)))
}

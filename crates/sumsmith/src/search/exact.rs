//! The goal of seeing every expression with one exact value.

use super::domain::{Domain, Link, Links, Window};
use super::table::Entry;
use super::tables::Tables;
use super::walk::{Goal, Halt, Hit, Peel, Walk};
use crate::limits::Budget;

pub(super) struct Exactly<'a, D: Domain, F> {
    value: &'a D::Value,
    window: Window<D::Key>,
    every_order: bool,
    on_hit: F,
}

impl<'a, D: Domain, F: FnMut(&Hit<D>) -> Result<(), Halt>> Exactly<'a, D, F> {
    pub fn new(domain: D, value: &'a D::Value, every_order: bool, on_hit: F) -> Self {
        Self {
            value,
            window: domain.around(value, Some(&D::distance(value, value)), true),
            every_order,
            on_hit,
        }
    }
}

impl<D: Domain, F: FnMut(&Hit<D>) -> Result<(), Halt>> Goal<D> for Exactly<'_, D, F> {
    #[inline(always)]
    fn window(&self) -> Window<D::Key> {
        self.window
    }

    #[inline]
    fn hit(&mut self, hit: Hit<D>) -> Result<(), Halt> {
        if hit.value == *self.value { (self.on_hit)(&hit) } else { Ok(()) }
    }

    #[inline(always)]
    fn wants_every_order(&self) -> bool {
        self.every_order
    }
}

/// Visits the last steps that make a listed value, each as a peel and the entry inside it. Tables keep
/// values only, so this is how an expression is found again.
pub(super) fn last_steps<D: Domain>(
    tables: &Tables<D>,
    entry: Entry,
    every_order: bool,
    budget: &Budget,
    visit: &mut dyn FnMut(Peel, Entry) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let (value, splits) = (tables.value(entry), tables.subsets().splits(entry.subset));
    let links = Links::of_family(tables.family(entry)).and(Links::allowed(tables.ops, false));
    if let [pair] = splits
        && tables.given(pair.large).is_some()
    {
        // Two numbers have too few steps to be worth a walk.
        let [x, y] = [pair.small, pair.large].map(|subset| Entry { subset, index: 0 });
        for link in
            Link::ALL.into_iter().filter(|&link| links.contains(link) && !(link.is_flipped() && x == y))
        {
            let (left, right) = link.operands(tables.value(x), tables.value(y));
            if tables.domain.apply(left, link.op(), right).as_ref() == Some(value) {
                visit(Peel { link, operand: x }, y)?;
            }
        }
        return Ok(());
    }
    // Both sides of a listed subset are listed, so each hit has one peel.
    let goal = Exactly::new(tables.domain, value, every_order, |hit| {
        hit.peels().try_for_each(|peel| visit(peel, hit.core))
    });
    Walk::new(tables, goal, budget).across(entry.subset, splits, Links::of_family(tables.family(entry)))
}

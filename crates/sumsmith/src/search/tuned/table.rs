//! What one subset can make.

use std::ops::Range;

use super::domain::Domain;
use super::filter::Filter;
use super::link::Links;
use super::sketch::Sketch;
use super::subsets::SubsetId;
use super::window::Window;
use crate::limits::{Budget, Stop};

/// The most values that two numbers make.
pub(super) const FEW: usize = 6;
/// Longer lists are sorted, and are cut down by binary search before they are scanned.
pub(super) const SHORT_LIST: usize = 32;

/// How much of a table is built. Each stage has those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Built {
    Nothing,
    Bounds,
    /// A filter or a sketch.
    Summary,
    List,
}

/// A table in a box, so that the [memo](super::memo) can lend it without a copy.
pub(crate) type Slot<D> = Box<Table<D>>;

/// What is known of the values that one subset makes with all of its numbers. Every subset has
/// `bounds`; small ones have a `filter` too, and the smallest are listed in `values`:
///
/// ```text
/// {2, 6}    values  [ 4  8 | 3  12 ]
///                     sums   products     by their last step, each part sorted if long
/// ```
pub(crate) struct Table<D: Domain> {
    pub built: Built,
    /// Whether later puzzles will ask it too.
    pub is_remembered: bool,
    pub bounds: Window<D::Key>,
    pub filter: Filter,
    pub values: Vec<D::Value>,
    pub first_product: usize,
    /// For two numbers, the links that make each value.
    pub makers: [Links; FEW],
    pub sketch: Sketch,
}

impl<D: Domain> Table<D> {
    pub fn empty() -> Self {
        Self {
            built: Built::Nothing,
            is_remembered: false,
            bounds: D::NOTHING,
            filter: Filter::default(),
            values: Vec::new(),
            first_product: 0,
            makers: [Links::NONE; FEW],
            sketch: Sketch::default(),
        }
    }

    /// Leaves the table with nothing but bounds.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn reset(&mut self, bounds: Window<D::Key>) {
        (self.built, self.bounds) = (Built::Bounds, bounds);
        self.filter.clear();
        self.sketch.clear();
    }

    /// Makes the first allocations on this thread, before others grow them. An allocator grows a block in
    /// the heap that it came from, so what one job frees is there for the next, whichever threads it has.
    pub fn claim(&mut self, budget: &Budget) -> Result<(), Stop> {
        let missing = usize::from(self.values.is_empty());
        budget.reserve(&mut self.values, missing)?;
        self.filter.claim(budget)
    }

    /// The memory that the table holds.
    pub fn bytes(&self) -> usize {
        let values = self.values.capacity() * size_of::<D::Value>();
        size_of::<Self>() + values + self.filter.bytes() + self.sketch.bytes()
    }

    /// The bounds of the listed values.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn hull(&self) -> Window<D::Key> {
        self.values.iter().map(|value| Window::point(D::key(value))).fold(D::NOTHING, Window::hull)
    }

    /// The two sorted parts of `values`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn parts(&self) -> [Range<usize>; 2] {
        [0..self.first_product, self.first_product..self.values.len()]
    }

    /// The values of a sorted part that lie in `window`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn clip(&self, part: Range<usize>, window: Window<D::Key>) -> Range<usize> {
        let values = &self.values[part.clone()];
        let start = values.partition_point(|value| D::key(value) < window.low);
        let length = values[start..].partition_point(|value| D::key(value) <= window.high);
        part.start + start..part.start + start + length
    }
}

/// One value of one listed subset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    pub subset: SubsetId,
    pub index: u32,
}

impl Entry {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn value<D: Domain>(self, tables: &[Slot<D>]) -> &D::Value {
        &tables[self.subset as usize].values[self.index as usize]
    }
}

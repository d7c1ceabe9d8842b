//! The values that can be nearest to the targets of a range.
//!
//! ```text
//! gap        0     |   1   |   2   |   3   |     4
//!          ------5-6-------7-------8-------9---------       for the targets 6 to 8
//!              ^    ^    ^         ^          ^
//! ```
//!
//! Each gap runs from one whole number to just below the next, and keeps its lowest and its highest value. The
//! first and the last gap take all that lies outside. Floats only spare work: exact values decide what is kept.

use std::cell::{Cell, RefCell};

use super::Way;
use crate::math::Number;
use crate::rules::Span;

#[derive(Clone)]
struct Kept {
    value: Number,
    way: Way,
}

type Ends = Option<[Kept; 2]>;

pub(super) struct Scale {
    targets: Span,
    /// For each gap, two floats between which it has no use for a value. They are apart from `ends` to stay in cache.
    settled: Vec<Cell<[f64; 2]>>,
    ends: RefCell<Vec<Ends>>,
}

impl Scale {
    pub const BYTES_EACH: usize = size_of::<[f64; 2]>() + size_of::<Ends>();

    pub fn new(targets: Span) -> Self {
        let gaps = targets.count() as usize + 2;
        Self { targets, settled: vec![Cell::new([0.0; 2]); gaps], ends: vec![None; gaps].into() }
    }

    /// False only if no value from `low` to `high` would be kept. A wrong guess at the gap can only make it true.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn may_want(&self, low: f64, high: f64) -> bool {
        let gap = ((high - (self.targets.first() - 1) as f64) as usize).min(self.settled.len() - 1);
        let [from, to] = self.settled[gap].get();
        !(from < low && high < to)
    }

    #[inline]
    pub fn offer(&self, value: Number, estimate: f64, way: Way) {
        let (gap, mut ends) = (self.gap(&value), self.ends.borrow_mut());
        let (new, last_gap) = (Kept { value, way }, ends.len() - 1);
        let mut settled = self.settled[gap].get();
        if let Some([lowest, highest]) = &mut ends[gap] {
            if (&new.value, way.rank) < (&lowest.value, lowest.way.rank) {
                (*lowest, settled[0]) = (new.clone(), estimate);
            }
            if (&highest.value, way.rank) < (&new.value, highest.way.rank) {
                (*highest, settled[1]) = (new, estimate);
            }
        } else {
            (ends[gap], settled) = (Some([new.clone(), new]), [estimate; 2]);
        }
        if gap == 0 {
            settled[0] = f64::NEG_INFINITY;
        } else if gap == last_gap {
            settled[1] = f64::INFINITY;
        }
        self.settled[gap].set(settled);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn gap(&self, value: &Number) -> usize {
        let (before, after) = (self.targets.first() - 1, self.targets.last() + 1);
        let floor = match value.small() {
            Some((whole, 1)) => whole,
            Some((top, bottom)) => top.div_euclid(bottom),
            None => floor_within(value, before, after),
        };
        (floor.clamp(before, after) - before) as usize
    }

    /// Whether every target is made exactly.
    pub fn makes_all(&self) -> bool {
        let is_made = |(ends, target): (&Ends, i64)| {
            ends.as_ref().is_some_and(|[lowest, _]| lowest.value == target.into())
        };
        self.ends.borrow()[1..].iter().zip(self.targets.iter()).all(is_made)
    }

    /// For each target in turn: the nearest value, how far off it is, and the way to it.
    pub fn into_nearest(self) -> impl Iterator<Item = Option<(Number, Number, Way)>> {
        let ends = self.ends.into_inner();
        let (mut below, mut above) = (0, 0);
        self.targets.iter().zip(1..).map(move |(target, gap)| {
            if ends[gap - 1].is_some() {
                below = gap - 1;
            }
            while above < gap || above + 1 < ends.len() && ends[above].is_none() {
                above += 1;
            }
            let sides =
                [ends[below].as_ref().map(|ends| &ends[1]), ends[above].as_ref().map(|ends| &ends[0])];
            let measured =
                sides.into_iter().flatten().map(|kept| (kept.value.distance(&target.into()), kept));
            let (distance, kept) = measured.min_by(|a, b| (&a.0, a.1.way.rank).cmp(&(&b.0, b.1.way.rank)))?;
            Some((kept.value.clone(), distance, kept.way))
        })
    }
}

/// The highest whole number from `low` to `high` that is not above `value`, or else `low`.
#[cold]
fn floor_within(value: &Number, mut low: i64, mut high: i64) -> i64 {
    while low < high {
        let middle = high - (high - low) / 2;
        if Number::from(middle) <= *value { low = middle } else { high = middle - 1 }
    }
    low
}

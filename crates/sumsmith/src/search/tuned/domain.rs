//! What the search needs from a kind of number: to apply an operation to two values, and to undo
//! one on a window of values.

use std::cmp::Ordering;

use super::basic::{Basic, Family};
use super::filter::Filter;
use super::link::{Link, Links};
use super::window::Window;
use crate::math::{Number, Ops};
use crate::rules::Span;

/// What a [screen](Domain::screen) sees of the two sides of a partition.
pub(crate) struct Sides<'a, D: Domain> {
    /// The small side's short list, and its bounds.
    pub operands: &'a [D::Value],
    pub operand_bounds: Window<D::Key>,
    pub rest_bounds: Window<D::Key>,
    pub rest_filter: &'a Filter,
}

/// A kind of number, with the rules' limits on what a step may give.
///
/// Values are exact, and alone decide an answer. Keys and windows only say where to look: a window
/// may hold too much, but never too little.
pub(crate) trait Domain: Copy + Default + PartialEq + Send + Sync {
    /// An exact value, ordered by size.
    type Value: Clone + Ord + Send + Sync;
    /// A value's place on the number line.
    type Key: Copy + Default + PartialOrd + Send + Sync;

    /// The window that holds nothing, and leaves any [`Window::hull`] unchanged.
    const NOTHING: Window<Self::Key>;
    /// How much work a step is, in the units of [`Meter`](crate::limits::Meter).
    const STEP_COST: usize;

    /// `None` if the number is too large for this domain.
    fn from_number(number: &Number) -> Option<Self::Value>;
    fn to_number(value: &Self::Value) -> Number;
    fn key(value: &Self::Value) -> Self::Key;
    fn to_float(key: Self::Key) -> f64;
    fn to_whole(value: &Self::Value) -> Option<i64>;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is(value: &Self::Value, whole: i64) -> bool {
        Self::to_whole(value) == Some(whole)
    }

    /// False only if `left op right` is not one of `targets`. It is for domains where a step is slow.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn may_give_whole(_left: &Self::Value, _op: Basic, _right: &Self::Value, _targets: Span) -> bool {
        true
    }

    fn distance(a: &Self::Value, b: &Self::Value) -> Self::Value;

    /// The order of tables: by key, with equal values together.
    fn table_order(a: &Self::Value, b: &Self::Value) -> Ordering;

    /// The heap memory that a value holds.
    fn heap_bytes(_value: &Self::Value) -> usize {
        0
    }

    fn has_negatives(self) -> bool;
    fn has_fractions(self) -> bool;

    /// Whether a legal run stays legal with its inverse terms last. It may not if a step cannot give what a
    /// given number is: with no negative steps, `8 - (-5) + (-9)` has no other order.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn regroups(self) -> bool {
        true
    }

    /// `left op right`, if the arithmetic allows the result.
    fn apply(self, left: &Self::Value, op: Basic, right: &Self::Value) -> Option<Self::Value>;

    /// Gives `emit` all that `ops` make of `a` and `b` in either order, perhaps with repeats.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn combine(self, ops: Ops, a: &Self::Value, b: &Self::Value, emit: &mut impl FnMut(Family, Self::Value)) {
        combine_each(self, ops, a, b, emit);
    }

    /// Gives `emit` the [`bucket`](Self::bucket) of all that [`combine`](Self::combine) gives, and perhaps others.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn combine_buckets(self, ops: Ops, a: &Self::Value, b: &Self::Value, emit: &mut impl FnMut(i64)) {
        self.combine(ops, a, b, &mut |_, value| emit(self.bucket(Self::key(&value))));
    }

    /// A window that holds every `y` that `link` joins with `x` to give a value in `result`.
    fn undo(self, link: Link, result: Window<Self::Key>, x: Self::Key) -> Window<Self::Key>;

    /// Which of a short list of operands might join a value of `rest` to give a value in `result`, as
    /// a bit mask, and by which links. This quick look spares most calls of [`undo`](Self::undo).
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn screen(self, _result: Window<Self::Key>, _sides: Sides<Self>) -> Option<(u32, Links)> {
        None
    }

    /// A window that holds every `x` that `link` joins with some `y` in `rest` to give a value in `result`.
    fn useful(self, link: Link, result: Window<Self::Key>, rest: Window<Self::Key>) -> Window<Self::Key>;

    /// A window that holds all that `ops` make of a value in `a` and a value in `b`.
    fn reach(self, ops: Ops, a: Window<Self::Key>, b: Window<Self::Key>) -> Window<Self::Key>;

    /// A window that holds the values within `radius` of `centre`; it may leave out those exactly
    /// `radius` away unless `inclusive`.
    fn around(self, centre: &Self::Value, radius: Option<&Self::Value>, inclusive: bool)
    -> Window<Self::Key>;

    /// A window that holds `value`, and as little else as can be.
    fn exactly(self, value: &Self::Value) -> Window<Self::Key>;

    /// A window that holds the whole numbers from `first` to `last`, which the domain must hold.
    fn between(self, first: i64, last: i64) -> Window<Self::Key> {
        let at = |end: i64| Self::from_number(&end.into()).expect("the domain holds both ends");
        self.exactly(&at(first)).hull(self.exactly(&at(last)))
    }

    /// The key's bit in a filter, before wrapping. It never falls as the key rises.
    fn bucket(self, key: Self::Key) -> i64;

    /// Up to what size it pays to give subsets a filter, when searching `size` of `count` numbers.
    fn filter_size(self, size: usize, count: usize) -> usize;
}

/// [`Domain::combine`], one operation at a time.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn combine_each<D: Domain>(
    domain: D,
    ops: Ops,
    a: &D::Value,
    b: &D::Value,
    emit: &mut impl FnMut(Family, D::Value),
) {
    macro_rules! try_each {
        ($($left:ident $op:ident $right:ident),+) => {$(
            if ops.contains(Basic::$op) && let Some(value) = domain.apply($left, Basic::$op, $right) {
                emit(Basic::$op.family(), value);
            }
        )+};
    }
    try_each!(a Add b, a Sub b, b Sub a, a Mul b, a Div b, b Div a);
}

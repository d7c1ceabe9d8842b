//! What the search needs from a kind of number: to apply an operation to two values, and to undo
//! one on a window of values.

use std::cmp::Ordering;

use super::table::Table;
use crate::math::{Number, Ops};
use crate::rules::Span;
use crate::search::tuned::basic::{Basic, Family};

/// The values from `low` to `high`. It is empty if `low > high`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Window<K> {
    pub low: K,
    pub high: K,
}

impl<K: Copy + PartialOrd> Window<K> {
    #[inline(always)]
    pub fn point(key: K) -> Self {
        Self { low: key, high: key }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    #[inline(always)]
    pub fn contains(self, key: K) -> bool {
        (self.low <= key) & (key <= self.high)
    }

    /// The part of `self` within `bounds`. An end that is not a number gives way to the bound.
    #[inline(always)]
    pub fn within(self, bounds: Self) -> Self {
        Self {
            low: if self.low > bounds.low { self.low } else { bounds.low },
            high: if self.high < bounds.high { self.high } else { bounds.high },
        }
    }

    /// The smallest window that holds both.
    #[inline(always)]
    pub fn hull(self, other: Self) -> Self {
        Self {
            low: if self.low < other.low { self.low } else { other.low },
            high: if self.high > other.high { self.high } else { other.high },
        }
    }
}

/// How a known operand `x` joins the still unknown rest `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// `y - x`
    Minus,
    /// `y + x`
    Plus,
    /// `x - y`
    From,
    /// `y / x`
    Over,
    /// `y * x`
    Times,
    /// `x / y`, with `y` above 0
    Into,
    /// `x / y`, with `y` below 0. It stands apart so that the `y` that fit are always one window.
    IntoNegative,
}

impl Link {
    pub const ALL: [Self; 7] =
        [Self::Minus, Self::Plus, Self::From, Self::Over, Self::Times, Self::Into, Self::IntoNegative];

    #[inline(always)]
    pub const fn op(self) -> Basic {
        match self {
            Self::Plus => Basic::Add,
            Self::Minus | Self::From => Basic::Sub,
            Self::Times => Basic::Mul,
            Self::Over | Self::Into | Self::IntoNegative => Basic::Div,
        }
    }

    /// `x` and `y` in the order in which they are written.
    #[inline(always)]
    pub fn operands<T>(self, x: T, y: T) -> (T, T) {
        if self.is_flipped() { (x, y) } else { (y, x) }
    }

    #[inline(always)]
    pub const fn is_flipped(self) -> bool {
        matches!(self, Self::From | Self::Into | Self::IntoNegative)
    }
}

/// A set of [`Link`]s.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Links(u8);

impl Links {
    pub const ALL: Self = Self(u8::MAX);
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub const fn of(links: &[Link]) -> Self {
        let (mut set, mut next) = (0, 0);
        while next < links.len() {
            set |= 1 << links[next] as u8;
            next += 1;
        }
        Self(set)
    }

    /// The links that `ops` allow.
    #[inline(always)]
    pub fn allowed(ops: Ops, negatives: bool) -> Self {
        let of = |op, links| Self::of(links).only_if(ops.contains(op));
        let quotients: &[Link] =
            if negatives { &[Link::Over, Link::Into, Link::IntoNegative] } else { &[Link::Over, Link::Into] };
        of(Basic::Add, &[Link::Plus])
            .or(of(Basic::Sub, &[Link::Minus, Link::From]))
            .or(of(Basic::Mul, &[Link::Times]))
            .or(of(Basic::Div, quotients))
    }

    pub const fn of_family(family: Family) -> Self {
        let sums = const { Self::of(&[Link::Minus, Link::Plus, Link::From]) };
        match family {
            Family::Sum => sums,
            Family::Product => Self::ALL.without(sums),
        }
    }

    /// These links if `wanted`, or else none, without a branch.
    #[inline(always)]
    pub const fn only_if(self, wanted: bool) -> Self {
        Self(self.0 & (wanted as u8).wrapping_neg())
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Link> {
        std::iter::from_fn(move || {
            let first = Link::ALL.get(self.0.trailing_zeros() as usize).copied();
            self.0 &= self.0.wrapping_sub(1);
            first
        })
    }

    #[inline(always)]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub const fn contains(self, link: Link) -> bool {
        self.0 >> link as u8 & 1 == 1
    }

    #[inline(always)]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// Repeats `body` for each link of a set, so that each copy is compiled for one operation.
macro_rules! for_each_link {
    ($link:ident in $links:expr => $body:expr) => {
        for_each_link!($link, $links, $body; Minus, Plus, From, Over, Times, Into, IntoNegative)
    };
    ($link:ident, $links:expr, $body:expr; $($name:ident),+) => {$(
        if $links.contains(Link::$name) {
            let $link = Link::$name;
            $body;
        }
    )+};
}
pub(super) use for_each_link;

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

    #[inline(always)]
    fn is(value: &Self::Value, whole: i64) -> bool {
        Self::to_whole(value) == Some(whole)
    }

    /// False only if `left op right` is not one of `targets`. It is for domains where a step is slow.
    #[inline(always)]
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

    /// `left op right`, if the arithmetic allows the result.
    fn apply(self, left: &Self::Value, op: Basic, right: &Self::Value) -> Option<Self::Value>;

    /// Gives `emit` all that `ops` make of `a` and `b` in either order, perhaps with repeats.
    #[inline(always)]
    fn combine(self, ops: Ops, a: &Self::Value, b: &Self::Value, emit: &mut impl FnMut(Family, Self::Value)) {
        combine_each(self, ops, a, b, emit);
    }

    /// Gives `emit` the [`bucket`](Self::bucket) of all that [`combine`](Self::combine) gives, and perhaps others.
    #[inline(always)]
    fn combine_buckets(self, ops: Ops, a: &Self::Value, b: &Self::Value, emit: &mut impl FnMut(i64)) {
        self.combine(ops, a, b, &mut |_, value| emit(self.bucket(Self::key(&value))));
    }

    /// A window that holds every `y` that `link` joins with `x` to give a value in `result`.
    fn undo(self, link: Link, result: Window<Self::Key>, x: Self::Key) -> Window<Self::Key>;

    /// Which of a short list of operands might join a value of `rest` to give a value in `result`, as
    /// a bit mask, and by which links. This quick look spares most calls of [`undo`](Self::undo).
    #[inline(always)]
    fn screen(
        self,
        _result: Window<Self::Key>,
        _operands: &Table<Self>,
        _rest: &Table<Self>,
    ) -> Option<(u32, Links)> {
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
#[inline(always)]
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

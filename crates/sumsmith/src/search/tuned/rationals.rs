//! Every other number: fractions, negatives, and values too large for a machine word.
//!
//! Values are exact [`Number`]s. Their keys are floats, and every window is rounded outward by more
//! than all the rounding that went into it, so a float can rule a value out only when exact arithmetic
//! would too. Whatever falls in a window is then checked exactly.

use std::cmp::Ordering;

use super::basic::Basic;
use super::domain::Domain;
use super::link::{Link, Links, for_each_link};
use super::window::Window;
use crate::math::{Number, Ops};
use crate::rules::Span;
use crate::search::plain::Blemishes;

/// A key is off by at most 3 parts in 2^53. Undoing a step involves two keys and two roundings,
/// so 8 parts in all. This is twice that.
const SLACK: f64 = 16.0 / (1u64 << 53) as f64;
/// Covers underflow, and is large enough never to lead to slow subnormal arithmetic.
const TINY: f64 = 1e-140;

const EVERYTHING: Window<f64> = Window { low: f64::NEG_INFINITY, high: f64::INFINITY };

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rationals {
    /// Whether a step may give 0.
    pub has_zero: bool,
    /// What else a step may give. It leaves out what the arithmetic allows but cannot help.
    pub steps: Blemishes,
    /// What any value may be, the given numbers included.
    pub values: Blemishes,
}

/// A number with its key.
#[derive(Clone, Debug)]
pub(crate) struct Keyed {
    key: f64,
    exact: Number,
}

impl From<Number> for Keyed {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn from(exact: Number) -> Self {
        Self { key: exact.to_f64(), exact }
    }
}

impl PartialEq for Keyed {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn eq(&self, other: &Self) -> bool {
        self.exact == other.exact
    }
}

impl Eq for Keyed {}

impl PartialOrd for Keyed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Keyed {
    fn cmp(&self, other: &Self) -> Ordering {
        self.exact.cmp(&other.exact)
    }
}

/// The window from `low` to `high`, which came of sums with terms as large as `term`, rounded outward.
/// An end that overflowed becomes not a number, which [`Window::within`] takes as no bound.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn outward(low: f64, high: f64, term: f64) -> Window<f64> {
    let common = term.abs() * (2.0 * SLACK) + TINY;
    Window { low: low - (low.abs() * SLACK + common), high: high + (high.abs() * SLACK + common) }
}

/// A window that holds `left op right` and its key.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn estimate(left: &Keyed, op: Basic, right: &Keyed) -> Window<f64> {
    let (a, b) = (left.key, right.key);
    match op {
        Basic::Add => outward(a + b, a + b, a),
        Basic::Sub => outward(a - b, a - b, a),
        Basic::Mul => outward(a * b, a * b, 0.0),
        Basic::Div => outward(a / b, a / b, 0.0),
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn negated(window: Window<f64>) -> Window<f64> {
    Window { low: -window.high, high: -window.low }
}

/// Every `y` above 0 with `x / y` in `result`, for an `x` other than 0.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn positive_divisors(x: f64, result: Window<f64>) -> Window<f64> {
    let (x, Window { low, high }) = if x > 0.0 { (x, result) } else { (-x, negated(result)) };
    if high <= 0.0 {
        return Rationals::NOTHING;
    }
    outward(x / high, if low > 0.0 { x / low } else { f64::INFINITY }, 0.0)
}

impl Domain for Rationals {
    type Value = Keyed;
    type Key = f64;

    const NOTHING: Window<f64> = Window { low: f64::INFINITY, high: f64::NEG_INFINITY };
    const STEP_COST: usize = 32;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn from_number(number: &Number) -> Option<Keyed> {
        Some(number.clone().into())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn to_number(value: &Keyed) -> Number {
        value.exact.clone()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn key(value: &Keyed) -> f64 {
        value.key
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn to_float(key: f64) -> f64 {
        key
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn to_whole(value: &Keyed) -> Option<i64> {
        value.exact.to_i64()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn may_give_whole(left: &Keyed, op: Basic, right: &Keyed, targets: Span) -> bool {
        let Window { low, high } = estimate(left, op, right);
        // A cast rounds toward 0, and so to a whole number in the window if there is any.
        let holds = |whole: i64| (low <= whole as f64) & (whole as f64 <= high);
        (holds(high as i64) | holds(low as i64))
            & (high >= targets.first() as f64)
            & (low <= targets.last() as f64)
    }

    fn distance(a: &Keyed, b: &Keyed) -> Keyed {
        a.exact.distance(&b.exact).into()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn table_order(a: &Keyed, b: &Keyed) -> Ordering {
        a.key.total_cmp(&b.key).then_with(|| a.cmp(b))
    }

    fn heap_bytes(value: &Keyed) -> usize {
        value.exact.heap_bytes()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn has_negatives(self) -> bool {
        self.values.negative
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn has_fractions(self) -> bool {
        self.values.fraction
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn regroups(self) -> bool {
        self.steps == self.values
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn apply(self, left: &Keyed, op: Basic, right: &Keyed) -> Option<Keyed> {
        let result = left.exact.apply(op, &right.exact)?;
        (Blemishes::of_value(&result).are_among(self.steps) && (self.has_zero || !result.is_zero()))
            .then(|| result.into())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn combine_buckets(self, ops: Ops, a: &Keyed, b: &Keyed, emit: &mut impl FnMut(i64)) {
        for_each_link!(link in Links::allowed(ops, false) => {
            let (left, right) = link.operands(a, b);
            let Window { low, high } = estimate(left, link.op(), right);
            // A fraction is worked out exactly only if it lies on the edge of a bucket.
            if self.has_fractions() && self.bucket(low) == self.bucket(high) {
                emit(if self.values.negative { self.bucket(low) } else { self.bucket(low).abs() });
            } else if let Some(value) = self.apply(left, link.op(), right) {
                emit(self.bucket(value.key));
            }
        });
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn undo(self, link: Link, result: Window<f64>, x: f64) -> Window<f64> {
        let Window { low, high } = result;
        let window = match link {
            Link::Minus => outward(low + x, high + x, x),
            Link::Plus => outward(low - x, high - x, x),
            Link::From => outward(x - high, x - low, x),
            Link::Times | Link::Into if x == 0.0 && result.contains(0.0) => EVERYTHING,
            _ if x == 0.0 => Self::NOTHING,
            Link::Over if x > 0.0 => outward(low * x, high * x, 0.0),
            Link::Over => outward(high * x, low * x, 0.0),
            Link::Times if x > 0.0 => outward(low / x, high / x, 0.0),
            Link::Times => outward(high / x, low / x, 0.0),
            Link::Into => positive_divisors(x, result),
            Link::IntoNegative => negated(positive_divisors(-x, result)),
        };
        if self.has_fractions() {
            window
        } else {
            Window { low: window.low.ceil(), high: window.high.floor() }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn useful(self, link: Link, result: Window<f64>, rest: Window<f64>) -> Window<f64> {
        let scale = rest.low.abs().max(rest.high.abs());
        let window = match link {
            Link::Minus => outward(rest.low - result.high, rest.high - result.low, scale),
            Link::Plus => outward(result.low - rest.high, result.high - rest.low, scale),
            Link::From => outward(result.low + rest.low, result.high + rest.high, scale),
            _ if self.values.negative || result.low <= 0.0 => EVERYTHING,
            Link::Over => outward(0.0, rest.high / result.low, 0.0),
            Link::Times => outward(result.low / rest.high, f64::INFINITY, 0.0),
            Link::Into | Link::IntoNegative => outward(result.low * rest.low, result.high * rest.high, 0.0),
        };
        window.within(EVERYTHING)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn reach(self, ops: Ops, a: Window<f64>, b: Window<f64>) -> Window<f64> {
        let size = |window: Window<f64>| window.high.max(-window.low).max(0.0);
        let largest = match (size(a), size(b)) {
            _ if self.has_fractions() && ops.contains(Basic::Div) => f64::INFINITY,
            (a, b) if ops.contains(Basic::Mul) => (a + b).max(a * b) * (1.0 + SLACK),
            (a, b) => (a + b) * (1.0 + SLACK),
        };
        Window { low: if self.values.negative { -largest } else { 0.0 }, high: largest }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn around(self, centre: &Keyed, radius: Option<&Keyed>, _inclusive: bool) -> Window<f64> {
        let radius = radius.map_or(f64::INFINITY, |radius| radius.key);
        outward(centre.key - radius, centre.key + radius, centre.key).within(EVERYTHING)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn exactly(self, value: &Keyed) -> Window<f64> {
        outward(value.key, value.key, 0.0)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn bucket(self, key: f64) -> i64 {
        if !self.has_fractions() {
            return (key as i64).clamp(-1 << 62, 1 << 62);
        }
        // A float's bits grow as its logarithm, over which fractions lie about evenly. The odd scale gives some
        // 300,000 buckets to each doubling, and keeps round numbers apart when the filter wraps.
        let size = ((u128::from(key.abs().to_bits()) * 0x4F1B_BCDD) >> 64) as i64;
        if key < 0.0 { -size } else { size }
    }

    fn filter_size(self, size: usize, count: usize) -> usize {
        // Fractions make a filter dearer to build than whole numbers do, so it pays only from seven numbers up.
        let pays = match count {
            ..=6 => count / 2,
            7 => 4,
            _ => count.min(size + 1) / 2 + 1,
        };
        pays.min(size / 2 + 1).min(size - 1).max(size / 2)
    }
}

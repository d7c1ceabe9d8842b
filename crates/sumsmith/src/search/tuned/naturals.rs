//! Whole numbers from 0 or 1 up, in machine words: the fast domain, and the TV game's.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use super::basic::{Basic, Family};
use super::domain::{Domain, Sides, combine_each};
use super::filter::SPAN;
use super::link::{Link, Links};
use super::short::mask;
use super::window::Window;
use crate::math::{Number, Ops};
use crate::rules::MAX_NUMBERS;

/// No value reaches this, so two values can be added without overflow.
const CAP: i64 = (1 << 62) - 1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Naturals {
    /// The smallest value allowed: 0 or 1.
    pub floor: i64,
}

impl Naturals {
    /// The most of `descending` that can be searched at once for values up to `highest`, with every
    /// value met staying below [`CAP`].
    ///
    /// A set makes nothing above the product of its numbers, each plus 1. A table holds all that a
    /// small set makes. Any other value is both made by some of the numbers and needed to reach the
    /// target with the others; those two bounds multiply to at most `highest` times the whole
    /// product, so the lesser is below its square root.
    pub fn capacity(descending: &[i64], highest: Option<i64>) -> usize {
        let product = |numbers: &[i64]| {
            numbers.iter().fold(1, |product: u128, &n| product.saturating_mul(n as u128 + 1))
        };
        let fits = |size: usize| {
            let cap = CAP as u128;
            let whole = product(&descending[..size]);
            let tabled = || product(&descending[..size.min(size / 2 + 2)]);
            whole < cap
                || highest
                    .is_some_and(|high| tabled() < cap && whole.saturating_mul(high as u128 + 1) < cap * cap)
        };
        (1..=descending.len().min(MAX_NUMBERS)).rev().find(|&size| fits(size)).unwrap_or(0)
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn times(a: i64, b: i64) -> i64 {
    a.checked_mul(b).map_or(CAP, |product| product.min(CAP))
}

/// Unsigned division is the faster, and neither operand is ever negative.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn divide(a: i64, b: i64) -> (i64, i64) {
    ((a as u64 / b as u64) as i64, (a as u64 % b as u64) as i64)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn divide_up(a: i64, b: i64) -> i64 {
    (a as u64).div_ceil(b as u64) as i64
}

const EVERYTHING: Window<i64> = Window { low: 0, high: CAP };

impl Domain for Naturals {
    type Value = i64;
    type Key = i64;

    const NOTHING: Window<i64> = Window { low: CAP, high: 0 };
    const STEP_COST: usize = 2;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn from_number(number: &Number) -> Option<i64> {
        number.to_i64().filter(|&value| value < CAP)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn to_number(value: &i64) -> Number {
        Number::from(*value)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn key(value: &i64) -> i64 {
        *value
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn to_float(key: i64) -> f64 {
        key as f64
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn to_whole(value: &i64) -> Option<i64> {
        Some(*value)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn distance(a: &i64, b: &i64) -> i64 {
        (a - b).abs()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn table_order(a: &i64, b: &i64) -> Ordering {
        a.cmp(b)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn has_negatives(self) -> bool {
        false
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn has_fractions(self) -> bool {
        false
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn apply(self, &left: &i64, op: Basic, &right: &i64) -> Option<i64> {
        match op {
            Basic::Add => Some(left + right),
            Basic::Sub => select_unpredictable(left - right >= self.floor, Some(left - right), None),
            Basic::Mul => Some(left * right),
            Basic::Div if right == 0 => None,
            Basic::Div => {
                let (quotient, remainder) = divide(left, right);
                select_unpredictable(remainder == 0, Some(quotient), None)
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn combine(self, ops: Ops, a: &i64, b: &i64, emit: &mut impl FnMut(Family, i64)) {
        let (high, low) = (a.max(b), a.min(b));
        if ops != Ops::ALL || *low == 0 {
            return combine_each(self, ops, a, b, emit);
        }
        // Repeating a value costs less than a branch that cannot be predicted.
        for (direct, inverse) in [(Basic::Add, Basic::Sub), (Basic::Mul, Basic::Div)] {
            let value = self.apply(high, direct, low).unwrap_or_default();
            let other = self.apply(high, inverse, low);
            emit(direct.family(), value);
            emit(direct.family(), select_unpredictable(other.is_some(), other.unwrap_or_default(), value));
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn undo(self, link: Link, Window { low, high }: Window<i64>, x: i64) -> Window<i64> {
        match link {
            Link::Minus => Window { low: low + x, high: high + x },
            Link::Plus => Window { low: low - x, high: high - x },
            Link::From => Window { low: x - high, high: x - low },
            Link::Times | Link::Into if x == 0 && low == 0 => EVERYTHING,
            _ if x == 0 => Self::NOTHING,
            Link::Over => Window { low: times(low, x), high: times(high, x) },
            Link::Times if high - low < x => {
                let (quotient, remainder) = divide(high, x);
                Window { low: quotient + i64::from(remainder > high - low), high: quotient }
            }
            Link::Times => Window { low: divide_up(low, x), high: divide(high, x).0 },
            Link::Into if high > 0 => Window { low: divide_up(x, high), high: divide(x, low.max(1)).0 },
            Link::Into | Link::IntoNegative => Self::NOTHING,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn screen(self, result: Window<i64>, sides: Sides<Self>) -> Option<(u32, Links)> {
        let Window { low, high } = result;
        let (width, most) = (high - low, sides.rest_bounds.high);
        if low == 0 || sides.operand_bounds.low == 0 {
            return None;
        }
        if low > most + sides.operand_bounds.high {
            // Only a product can reach that far.
            let reaches = |x| times(x, most) >= low;
            let passing = if reaches(sides.operand_bounds.high) {
                mask(
                    sides.operands,
                    #[cfg_attr(not(target_family = "wasm"), inline(always))]
                    |&x| (divide(high, x).1 <= width) & reaches(x),
                )
            } else {
                0
            };
            return Some((passing, Links::of(&[Link::Times])));
        }
        let filter = sides.rest_filter.built().filter(|_| width < SPAN.into())?;
        let passing = mask(
            sides.operands,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |&x| {
                let (quotient, remainder) = divide(high, x);
                // The windows for `y + x` and `x - y` mirror each other, so the higher stands for both.
                // The shift keeps just the bits of the window's `width + 1` values.
                let sums = (filter.bits(low + x) | filter.bits((low - x).max(x - high))) << (63 - width) != 0;
                let product = (remainder <= width) & (filter.bits(quotient) & 1 == 1) | (x <= width);
                sums | product | (x >= low) | filter.may_hold(times(low, x), times(high, x).min(most))
            },
        );
        Some((passing, Links::ALL))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn useful(self, link: Link, result: Window<i64>, rest: Window<i64>) -> Window<i64> {
        match link {
            Link::Minus => Window { low: rest.low - result.high, high: rest.high - result.low },
            Link::Plus => Window { low: result.low - rest.high, high: result.high - rest.low },
            Link::From => Window { low: result.low + rest.low, high: result.high + rest.high },
            _ if result.low == 0 => EVERYTHING,
            Link::Over => Window { low: 1, high: divide(rest.high, result.low).0 },
            Link::Times => Window { low: divide(result.low, rest.high.max(1)).0, high: result.high },
            Link::Into | Link::IntoNegative => Window { low: result.low, high: CAP },
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn reach(self, ops: Ops, a: Window<i64>, b: Window<i64>) -> Window<i64> {
        let sum = if ops.contains(Basic::Add) { (a.high + b.high).min(CAP) } else { a.high.max(b.high) };
        Window {
            low: self.floor,
            high: if ops.contains(Basic::Mul) { sum.max(times(a.high, b.high)) } else { sum },
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn around(self, centre: &i64, radius: Option<&i64>, inclusive: bool) -> Window<i64> {
        let radius = radius.map_or(CAP, |radius| radius - i64::from(!inclusive));
        Window { low: centre - radius, high: centre + radius }.within(EVERYTHING)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn exactly(self, value: &i64) -> Window<i64> {
        Window::point(*value)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn bucket(self, key: i64) -> i64 {
        key
    }

    fn filter_size(self, size: usize, count: usize) -> usize {
        // A filter costs about as much to build as its subset does to walk a few times, so it pays up to one
        // size above the lists. Where larger searches are to come, it is built a size early.
        let pays = match count {
            ..=4 => 2,
            5..=6 => 3,
            _ => (count.min(size + 2) + 2) / 2,
        };
        pays.min(size).min(size / 2 + 2)
    }
}

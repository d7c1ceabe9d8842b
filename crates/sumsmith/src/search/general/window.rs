//! Ranges of floats that surely hold every value of use. They rule values out, and never decide an answer.

use super::steps::Link;
use crate::math::{Number, Op, Unary};

/// Far more than the rounding of an estimate and one operation.
const SLACK: f64 = 1e-14;
/// The same for logarithms and powers, which magnify an error.
const POWER_SLACK: f64 = 1e-9;
/// Beyond these sizes a float may have overflowed or lost digits.
const TRUSTED: std::ops::Range<f64> = 1e-290..1e290;

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub low: f64,
    pub high: f64,
}

/// A step still to be done to a value, on the way to the whole expression.
#[derive(Clone)]
pub(super) enum Wrap {
    Unary(Unary),
    Binary {
        link: Link,
        known: Number,
        /// A divisor or a base has two windows, one for each sign.
        is_negative: bool,
    },
}

impl Window {
    pub const ALL: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };
    const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    pub fn around(centre: f64, radius: f64) -> Self {
        Self::between(-radius, radius, SLACK).shifted(centre)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn holds(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn within(self, low: f64, high: f64) -> Self {
        Self { low: self.low.max(low), high: self.high.min(high) }
    }

    pub fn negated_if(self, negate: bool) -> Self {
        if negate { Self { low: -self.high, high: -self.low } } else { self }
    }

    /// The sizes of its values of one sign. The low end is never -0.
    pub fn sizes(self, is_negative: bool) -> Self {
        let Self { low, high } = self.negated_if(is_negative);
        Self { low: if low > 0.0 { low } else { 0.0 }, high }
    }

    /// From one end to the other, and `slack` of each further.
    fn between(a: f64, b: f64, slack: f64) -> Self {
        let widen = |end: f64| (end + end.abs() * slack + TRUSTED.start).max(-TRUSTED.end);
        Self { low: -widen(-a.min(b)), high: widen(a.max(b)) }
    }

    fn shifted(self, by: f64) -> Self {
        let margin = by.abs() * SLACK;
        Self::between(self.low + by - margin, self.high + by + margin, SLACK)
    }

    /// Where an operand lies, if `wrap` of it lies in this window. A known factor or base is not one of those
    /// that give the same result for many operands.
    pub fn before(self, wrap: &Wrap) -> Self {
        let map = |sizes: Self, slack, apply: &dyn Fn(f64) -> f64| match sizes.is_empty() {
            true => Self::EMPTY,
            false => Self::between(apply(sizes.low), apply(sizes.high), slack),
        };
        let (link, known, is_negative) = match wrap {
            _ if self.is_empty() => return Self::EMPTY,
            Wrap::Unary(Unary::Negate) => return self.negated_if(true),
            Wrap::Unary(Unary::Root) => {
                return map(self.sizes(false), SLACK, &|size| size * size).sizes(false);
            }
            Wrap::Unary(_) => return Self::ALL,
            Wrap::Binary { known, .. } if !known.is_zero() && !TRUSTED.contains(&known.to_f64().abs()) => {
                return Self::ALL;
            }
            Wrap::Binary { link, known, is_negative } => (link, known.to_f64(), *is_negative),
        };
        let any_sizes = || Self { low: self.low.max(-self.high).max(0.0), high: self.high.max(-self.low) };
        match (link.op, link.known_is_left) {
            (Op::Add, _) => self.shifted(-known),
            (Op::Sub, false) => self.shifted(known),
            (Op::Sub, true) => self.negated_if(true).shifted(known),
            (Op::Mul, _) => map(self, SLACK, &|result| result / known),
            (Op::Div, false) => map(self, SLACK, &|result| result * known),
            (Op::Div, true) => {
                let quotients = self.sizes(is_negative != (known < 0.0));
                map(quotients, SLACK, &|size| known.abs() / size).negated_if(is_negative)
            }
            (_, false) => {
                map(any_sizes(), POWER_SLACK, &|size| libm::pow(size, 1.0 / known)).negated_if(is_negative)
            }
            (_, true) => {
                // No exponent of a base other than 0, 1 and -1 is larger than this in size.
                let (exponents, scale) = (Self { low: -64.0, high: 64.0 }, libm::log(known.abs()));
                if scale.abs() < 1e-4 {
                    return exponents;
                }
                let Self { low, high } = map(any_sizes(), POWER_SLACK, &|size| libm::log(size) / scale);
                exponents.within(low - POWER_SLACK, high + POWER_SLACK)
            }
        }
    }
}

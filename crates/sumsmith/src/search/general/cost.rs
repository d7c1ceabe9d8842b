//! How far an expression is from plain. Of the nearest and shortest, the answer is the cheapest.

use crate::math::{Number, Numeral, Op, Unary};
use crate::rules::Extra;

/// A sum over an expression's steps and numerals. One extra outweighs every negative or fractional step.
pub(super) type Cost = i32;

/// More than any expression costs.
pub(super) const ANY: Cost = 1 << 24;
/// The cost of what cannot be made. A few of these can be added without overflow.
pub(super) const NEVER: Cost = 1 << 28;

/// The least that an extra costs.
pub(super) const EXTRA: Cost = 1 << 14;

/// What an expression may cost with only whole steps from 0 up, with no extra, with one, and with any number.
/// Most answers are in the lower tiers, whose tables are far smaller.
pub(super) const TIERS: [Cost; 4] = [0, EXTRA - 1, 2 * EXTRA - 1, ANY];

/// Fewer extras come first, and then those that people learn earlier.
pub(super) const fn of_extra(extra: Extra) -> Cost {
    let rarity = match extra {
        Extra::Join => 0,
        Extra::Negate => 1,
        Extra::Power => 2,
        Extra::Root => 3,
        Extra::Factorial => 4,
        Extra::Decimal => 5,
        Extra::Repeating => 6,
        Extra::DoubleFactorial => 7,
    };
    EXTRA + (rarity << 8)
}

pub(super) const fn of_op(op: Op) -> Cost {
    if matches!(op, Op::Pow) { of_extra(Extra::Power) } else { 0 }
}

pub(super) fn of_unary(op: Unary) -> Cost {
    of_extra(op.into())
}

pub(super) fn of_numeral(numeral: Numeral) -> Cost {
    (numeral.digits().len() as Cost - 1) * of_extra(Extra::Join)
        + Cost::from(numeral.decimals() > 0) * of_extra(Extra::Decimal)
        + Cost::from(numeral.repeating() > 0) * of_extra(Extra::Repeating)
}

/// The bits of a cost that count negative steps and fractions.
pub(super) const BLEMISHES: Cost = 255;
/// What a step costs for being negative.
pub(super) const NEGATIVE: Cost = 1;
/// What a step costs for being a fraction.
pub(super) const FRACTION: Cost = 2;

/// What a step costs for giving `result`.
#[inline]
pub(super) fn of_result(result: &Number) -> Cost {
    Cost::from(result.is_negative()) * NEGATIVE + Cost::from(!result.is_whole()) * FRACTION
}

//! Powers, roots and factorials, exactly and in machine words. Each is given a ceiling, and refuses a
//! result above it without working it out.

use num_integer::Roots;

use super::number::Number;
use super::op::Unary;

/// A top and a bottom in lowest terms, with the bottom above 0.
pub(crate) type Parts = (i64, i64);

/// Why an operation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undefined {
    DivisionByZero,
    NotRational,
    /// Only whole numbers from 0 up have a factorial.
    NoFactorial,
    AboveCeiling,
}

/// The whole number whose power of this degree is `number`, if there is one.
#[inline]
pub(crate) fn exact_root(number: i64, degree: i64) -> Option<i64> {
    if matches!(number, 0 | 1) || degree == 1 {
        return Some(number);
    }
    // Nothing above 1 has a 63rd power that fits.
    let degree = u32::try_from(degree).ok().filter(|&degree| number > 0 && degree < 63)?;
    Some(number.nth_root(degree)).filter(|root| root.pow(degree) == number)
}

/// `base ^ exponent`. A negative base needs a whole exponent, and `0 ^ 0` is 1.
#[inline]
pub(crate) fn power((top, bottom): Parts, (times, degree): Parts, ceiling: i64) -> Result<Parts, Undefined> {
    let root = |part| exact_root(part, degree).ok_or(Undefined::NotRational);
    let (top, bottom) = match (root(top)?, root(bottom)?) {
        (0, _) if times < 0 => return Err(Undefined::DivisionByZero),
        (top, bottom) if times < 0 => (bottom * top.signum(), top.abs()),
        parts => parts,
    };
    // From the 64th on, a power either overflows or depends only on whether the exponent is odd.
    let times = times.unsigned_abs();
    let times = times.min(64 + times % 2) as u32;
    let raise = |part: i64| {
        part.checked_pow(times)
            .filter(|made| (-ceiling..=ceiling).contains(made))
            .ok_or(Undefined::AboveCeiling)
    };
    Ok((raise(top)?, raise(bottom)?))
}

/// The product of every `stride`th number from `number` down: `!` for 1, and `!!` for 2.
#[inline]
fn factorial((number, bottom): Parts, stride: usize) -> Result<Parts, Undefined> {
    if number < 0 || bottom != 1 {
        return Err(Undefined::NoFactorial);
    }
    let product = (1..=number).rev().step_by(stride).try_fold(1, i64::checked_mul);
    Ok((product.ok_or(Undefined::AboveCeiling)?, 1))
}

/// `op` of a value.
#[inline]
pub(crate) fn unary(op: Unary, value: Parts, ceiling: i64) -> Result<Parts, Undefined> {
    let (top, bottom) = match op {
        Unary::Factorial => factorial(value, 1)?,
        Unary::DoubleFactorial => factorial(value, 2)?,
        Unary::Root => power(value, (1, 2), ceiling)?,
        Unary::Negate => (-value.0, value.1),
    };
    if top.abs().max(bottom) <= ceiling { Ok((top, bottom)) } else { Err(Undefined::AboveCeiling) }
}

impl Number {
    /// `self ^ exponent`
    pub(crate) fn power(&self, exponent: &Self, ceiling: i64) -> Result<Self, Undefined> {
        let (base, exponent) = self.small().zip(exponent.small()).ok_or(Undefined::AboveCeiling)?;
        power(base, exponent, ceiling).and_then(Self::from_parts)
    }

    /// `op` of this number. With no ceiling, a negative or a root can be of any size.
    pub(crate) fn unary(&self, op: Unary, ceiling: Option<i64>) -> Result<Self, Undefined> {
        match (self.small(), op, ceiling) {
            (Some(value), ..) => unary(op, value, ceiling.unwrap_or(i64::MAX)).and_then(Self::from_parts),
            (None, Unary::Negate, None) => Ok(-self.clone()),
            (None, Unary::Root, None) => self.big_root().ok_or(Undefined::NotRational),
            (None, ..) => Err(Undefined::AboveCeiling),
        }
    }

    fn from_parts((top, bottom): Parts) -> Result<Self, Undefined> {
        Self::from_lowest_terms(top, bottom).ok_or(Undefined::AboveCeiling)
    }
}

//! The [`powers`](super::powers) of machine words, for numbers of any size.

use super::number::Number;
use super::op::Unary;
use super::powers::{Parts, Undefined, power, unary};

impl Number {
    /// `self ^ exponent`
    #[inline]
    pub(crate) fn power(&self, exponent: &Self, ceiling: i64) -> Result<Self, Undefined> {
        let (base, exponent) = self.small().zip(exponent.small()).ok_or(Undefined::AboveCeiling)?;
        power(base, exponent, ceiling).and_then(Self::from_parts)
    }

    /// `op` of this number. With no ceiling, a negative or a root can be of any size.
    #[inline]
    pub(crate) fn unary(&self, op: Unary, ceiling: Option<i64>) -> Result<Self, Undefined> {
        match (self.small(), op, ceiling) {
            (Some(value), ..) => unary(op, value, ceiling.unwrap_or(i64::MAX)).and_then(Self::from_parts),
            (None, Unary::Negate, None) => Ok(-self.clone()),
            (None, Unary::Root, None) => self.big_root().ok_or(Undefined::NotRational),
            (None, ..) => Err(Undefined::AboveCeiling),
        }
    }

    #[inline]
    fn from_parts((top, bottom): Parts) -> Result<Self, Undefined> {
        Self::from_lowest_terms(top, bottom).ok_or(Undefined::AboveCeiling)
    }
}

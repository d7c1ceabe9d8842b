//! Exact rational numbers of any size.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::num::NonZeroI64;
use std::str::FromStr;

use dashu_base::SquareRoot;
use dashu_ratio::RBig;
use num_integer::Integer;

use super::op::Op;
use super::powers::power;
use crate::base::excerpt;

/// The largest size of a given number or a target, and the highest ceiling that powers and factorials can have.
pub const MAX_MAGNITUDE: i64 = 1_000_000_000_000_000_000;

/// An exact whole number or fraction, of any size. It prints as `24` or `193/11`.
///
/// ```
/// use sumsmith::{Number, Op};
///
/// let third = Number::from(2).apply(Op::Div, &Number::from(6)).unwrap();
/// assert_eq!(third.to_string(), "1/3");
/// assert_eq!(third.apply(Op::Div, &Number::from(0)), None);
/// ```
#[derive(Clone, Eq)]
pub struct Number(Repr);

/// Always in lowest terms, and `Small` whenever it fits, so that equal numbers have equal bits.
#[derive(PartialEq, Eq, Hash)]
enum Repr {
    /// The numerator is above `i64::MIN`, so it can be negated; the denominator is positive.
    Small(i64, NonZeroI64),
    Big(Box<RBig>),
}

const ONE: NonZeroI64 = NonZeroI64::new(1).unwrap();

impl Number {
    /// 0
    pub const ZERO: Self = Self(Repr::Small(0, ONE));
    /// 1
    pub const ONE: Self = Self(Repr::Small(1, ONE));

    /// `self op other`. It is `None` for a division by 0, and for a power that is not rational or is above 10^18.
    #[inline(always)]
    pub fn apply(&self, op: impl Into<Op>, other: &Self) -> Option<Self> {
        let op = op.into();
        if let (&Repr::Small(a, ONE), &Repr::Small(b, ONE)) = (&self.0, &other.0) {
            let whole = match op {
                Op::Add => a.checked_add(b),
                Op::Sub => a.checked_sub(b),
                Op::Mul => a.checked_mul(b),
                Op::Div => (b != 0 && a % b == 0).then(|| a / b),
                Op::Pow => None,
            };
            if let Some(whole) = whole.filter(|&whole| whole != i64::MIN) {
                return Some(Self(Repr::Small(whole, ONE)));
            }
        }
        self.apply_fractions(op, other)
    }

    #[inline(never)]
    fn apply_fractions(&self, op: Op, other: &Self) -> Option<Self> {
        if op == Op::Div && other.is_zero() {
            return None;
        }
        let small = self.small().zip(other.small()).and_then(|(a, b)| apply_small(a, op, b));
        small.or_else(|| self.apply_big(op, other))
    }

    /// `1 / self`, or `None` for 0.
    #[inline]
    pub(crate) fn reciprocal(&self) -> Option<Self> {
        match self.small() {
            Some((numerator, denominator)) => {
                Self::from_lowest_terms(denominator * numerator.signum(), numerator.abs())
            }
            None => Self::ONE.apply(Op::Div, self),
        }
    }

    #[cold]
    #[inline(never)]
    fn apply_big(&self, op: Op, other: &Self) -> Option<Self> {
        let (a, b) = (self.to_big(), other.to_big());
        Some(Self::from_big(match op {
            Op::Add => a + b,
            Op::Sub => a - b,
            Op::Mul => a * b,
            Op::Div => a / b,
            Op::Pow => return None,
        }))
    }

    /// How far apart two numbers are.
    pub fn distance(&self, other: &Self) -> Self {
        self.apply(Op::Sub, other).expect("subtraction always works").abs()
    }

    /// The number without its sign.
    #[inline(always)]
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    /// Whether this is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Small(0, _))
    }

    /// Whether this is below 0.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(numerator, _) => *numerator < 0,
            Repr::Big(big) => bool::from(big.sign()),
        }
    }

    /// Whether this is a whole number.
    #[inline]
    pub fn is_whole(&self) -> bool {
        match &self.0 {
            Repr::Small(_, denominator) => *denominator == ONE,
            Repr::Big(big) => big.denominator().is_one(),
        }
    }

    /// The top of the fraction in lowest terms, with the sign.
    pub fn numerator(&self) -> Self {
        self.small().map_or_else(
            || Self::from_big(self.to_big().numerator().clone().into()),
            |(numerator, _)| numerator.into(),
        )
    }

    /// Whether the top and the bottom, in lowest terms, are both no larger in size than `ceiling`.
    #[inline]
    pub fn is_within(&self, ceiling: i64) -> bool {
        self.small().is_some_and(|(top, bottom)| top.abs().max(bottom) <= ceiling)
    }

    /// Reads one or more ASCII digits.
    pub(crate) fn from_digits(digits: &str) -> Self {
        Self::from_big(digits.parse().expect("digits are a number"))
    }

    /// The number as an `i64`, if it is whole and fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.small().and_then(|(numerator, denominator)| (denominator == 1).then_some(numerator))
    }

    /// A float within 3 parts in 2^53 of the number, the same on every platform.
    #[inline]
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Small(numerator, ONE) => *numerator as f64,
            Repr::Small(numerator, denominator) => *numerator as f64 / denominator.get() as f64,
            Repr::Big(big) => big.to_f64().value(),
        }
    }

    /// Appends the number to `text`. This is `Display`, without the cost of a formatter.
    pub fn write(&self, text: &mut String) {
        match &self.0 {
            Repr::Small(numerator, denominator) => {
                write_integer(*numerator, text);
                if *denominator != ONE {
                    text.push('/');
                    write_integer(denominator.get(), text);
                }
            }
            Repr::Big(big) => text.push_str(&big.to_string()),
        }
    }

    /// The top and the bottom in lowest terms, if both fit a machine word.
    #[inline]
    pub(crate) fn small(&self) -> Option<(i64, i64)> {
        match self.0 {
            Repr::Small(numerator, denominator) => Some((numerator, denominator.get())),
            Repr::Big(_) => None,
        }
    }

    /// `None` unless the bottom is above 0 and the top can be negated.
    #[inline]
    pub(crate) fn from_lowest_terms(numerator: i64, denominator: i64) -> Option<Self> {
        (numerator != i64::MIN).then_some(Self(Repr::Small(numerator, NonZeroI64::new(denominator)?)))
    }

    fn to_big(&self) -> RBig {
        match &self.0 {
            Repr::Small(numerator, ONE) => RBig::from(*numerator),
            Repr::Small(numerator, denominator) => {
                RBig::from_parts((*numerator).into(), denominator.get().unsigned_abs().into())
            }
            Repr::Big(big) => (**big).clone(),
        }
    }

    fn from_big(big: RBig) -> Self {
        let small =
            || Self::from_lowest_terms(big.numerator().try_into().ok()?, big.denominator().try_into().ok()?);
        small().unwrap_or_else(|| Self(Repr::Big(Box::new(big))))
    }

    /// The square root of a number of any size, if it is rational.
    pub(super) fn big_root(&self) -> Option<Self> {
        let big = Some(self.to_big()).filter(|_| !self.is_negative())?;
        let root = RBig::from_parts(big.numerator().sqrt().into(), big.denominator().sqrt());
        (root.sqr() == big).then(|| Self::from_big(root))
    }

    /// The heap memory that the number holds, roughly.
    pub(crate) fn heap_bytes(&self) -> usize {
        if self.small().is_some() { 0 } else { 3 * size_of::<RBig>() }
    }
}

/// `a/b op c/d` in machine words, or `None` if anything overflows.
#[inline]
fn apply_small((a, b): (i64, i64), op: Op, (c, d): (i64, i64)) -> Option<Number> {
    let (c, d) = match op {
        Op::Add | Op::Mul => (c, d),
        Op::Sub => (-c, d),
        Op::Div => (d * c.signum(), c.abs()),
        Op::Pow => {
            let (top, bottom) = power((a, b), (c, d), MAX_MAGNITUDE).ok()?;
            return Number::from_lowest_terms(top, bottom);
        }
    };
    let (numerator, in_lowest_terms) = match op {
        Op::Add | Op::Sub => (a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?, b == 1 || d == 1),
        _ => (a.checked_mul(c)?, b == 1 && d == 1),
    };
    let denominator = b.checked_mul(d)?;
    if in_lowest_terms {
        return Number::from_lowest_terms(numerator, denominator);
    }
    match numerator % denominator {
        0 => Number::from_lowest_terms(numerator / denominator, 1),
        remainder => {
            let common = remainder.unsigned_abs().gcd(&denominator.unsigned_abs()) as i64;
            Number::from_lowest_terms(numerator / common, denominator / common)
        }
    }
}

/// Appends a whole number to `text`, without the cost of a formatter.
#[inline(always)]
pub(crate) fn write_integer(number: i64, text: &mut String) {
    // Most numbers in a puzzle have one digit or two, by chance. Writing two and taking one back costs
    // less than a call to copy them, or a branch that cannot be predicted.
    if let Ok(small @ 0..100) = u8::try_from(number) {
        let (tens, units) = (small / 10, small % 10);
        let digit = |digit: u8| char::from(b'0' + (digit & 15));
        text.push(digit(std::hint::select_unpredictable(tens > 0, tens, units)));
        text.push(digit(units));
        return text.truncate(text.len() - usize::from(tens == 0));
    }
    write_long_integer(number, text);
}

#[inline(never)]
fn write_long_integer(number: i64, text: &mut String) {
    text.push_str(itoa::Buffer::new().format(number));
}

impl Clone for Repr {
    #[inline(always)]
    fn clone(&self) -> Self {
        #[cold]
        #[inline(never)]
        fn clone_big(big: &RBig) -> Box<RBig> {
            Box::new(big.clone())
        }
        match self {
            &Self::Small(numerator, denominator) => Self::Small(numerator, denominator),
            Self::Big(big) => Self::Big(clone_big(big)),
        }
    }
}

impl PartialEq for Number {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match self.small() {
            Some(small) => other.small() == Some(small),
            None => self.0 == other.0,
        }
    }
}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl From<i64> for Number {
    #[inline]
    fn from(whole: i64) -> Self {
        Self::from_lowest_terms(whole, 1).unwrap_or_else(|| Self::from_big(whole.into()))
    }
}

/// Text that is not a [`Number`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NumberError {
    /// The start of the text.
    pub text: String,
}

/// Reads `24`, `-193/11` or `0.25`, exactly.
///
/// ```
/// assert_eq!("-0.75".parse::<sumsmith::Number>()?.to_string(), "-3/4");
/// # Ok::<(), sumsmith::NumberError>(())
/// ```
impl FromStr for Number {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let digits = |digits: &str| {
            let is_plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            is_plain.then(|| Self::from_digits(digits))
        };
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (top, bottom) = match (unsigned.split_once('/'), unsigned.split_once('.')) {
            (Some((top, bottom)), _) => (digits(top), digits(bottom)),
            (_, Some((whole, decimals))) if !decimals.is_empty() => {
                (digits(&[whole, decimals].concat()), digits(&["1", &"0".repeat(decimals.len())].concat()))
            }
            _ => (digits(unsigned), Some(Self::ONE)),
        };
        let size = top.zip(bottom).and_then(|(top, bottom)| top.apply(Op::Div, &bottom));
        size.map(|size| if text.starts_with('-') { -size } else { size })
            .ok_or_else(|| NumberError { text: excerpt(text) })
    }
}

impl std::ops::Neg for Number {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(match self.0 {
            Repr::Small(numerator, denominator) => Repr::Small(-numerator, denominator),
            Repr::Big(big) => Repr::Big(Box::new(-*big)),
        })
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (&Repr::Small(a, b), &Repr::Small(c, d)) => {
                (i128::from(a) * i128::from(d.get())).cmp(&(i128::from(c) * i128::from(b.get())))
            }
            (Repr::Big(a), Repr::Big(b)) => a.cmp(b),
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

display_as_written!(Number);

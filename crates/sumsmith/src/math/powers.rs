//! Powers, roots and factorials, exactly and in machine words. Each is given a ceiling, and refuses a
//! result above it without working it out.

use num_integer::Integer;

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
    // Nothing above 1 has a 63rd power that fits, and the 2s of a power come in whole sets.
    let degree = u32::try_from(degree).ok().filter(|&degree| number > 0 && degree < 63)?;
    if !number.trailing_zeros().is_multiple_of(degree) {
        return None;
    }
    if degree == 2 {
        // A square's float is off by so little that its root rounds to the true one.
        let root = ((number as f64).sqrt() + 0.5) as i64;
        return (root.checked_mul(root) == Some(number)).then_some(root);
    }
    // Only one in seven numbers leaves the remainder of a cube by 63.
    if degree == 3 && !matches!(number % 63, 0 | 1 | 8 | 27 | 28 | 35 | 36 | 55 | 62) {
        return None;
    }
    let top_bit = number.ilog2() / degree;
    let root = (0..top_bit).rev().fold(1i64 << top_bit, |root, bit| {
        let trial = root | 1 << bit;
        if trial.checked_pow(degree).is_some_and(|power| power <= number) { trial } else { root }
    });
    (root.pow(degree) == number).then_some(root)
}

/// Visits each base within `ceiling` that has `result` as a power, with its exponent. `result` is not 0, 1 or -1.
pub(crate) fn undo_power(result: Parts, ceiling: i64, mut visit: impl FnMut(Parts, Parts)) {
    // The size of the result is `least ^ times`, where `least` is no power itself. Every base is a power of that.
    let (mut least, mut times) = ((result.0.abs(), result.1), 1);
    for prime in [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61] {
        if least.0.max(least.1) >> prime == 0 {
            break;
        }
        while let Some(root) =
            exact_root(least.0, prime).and_then(|top| Some((top, exact_root(least.1, prime)?)))
        {
            (least, times) = (root, times * prime);
        }
    }
    let grow = |&(top, bottom): &Parts| top.checked_mul(least.0).zip(bottom.checked_mul(least.1));
    let bases =
        std::iter::successors(Some(least), grow).take_while(|&(top, bottom)| top.max(bottom) <= ceiling);
    for ((top, bottom), degree) in bases.zip(1i64..) {
        let common = if times == 1 { 1 } else { degree.gcd(&times) };
        let (times, degree) = (times / common, degree / common);
        for (top, bottom, times) in [(top, bottom, times), (bottom, top, -times)] {
            if result.0 > 0 {
                visit((top, bottom), (times, degree));
            }
            if degree == 1 && (times % 2 != 0) == (result.0 < 0) {
                visit((-top, bottom), (times, degree));
            }
        }
    }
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

/// The products of every `stride`th number from 0, 1, 2 and so on down, as far as they fit: `!` for a stride of
/// 1, and `!!` for 2.
pub(crate) fn factorials(stride: usize) -> &'static [i64] {
    const fn list<const COUNT: usize>(stride: usize) -> [i64; COUNT] {
        let (mut products, mut number) = ([1; COUNT], 2);
        while number < COUNT {
            products[number] = number as i64 * products[number - stride];
            number += 1;
        }
        products
    }
    if stride == 1 { &const { list::<21>(1) } } else { &const { list::<34>(2) } }
}

#[inline]
fn factorial((number, bottom): Parts, stride: usize) -> Result<Parts, Undefined> {
    if number < 0 || bottom != 1 {
        return Err(Undefined::NoFactorial);
    }
    let product = usize::try_from(number).ok().and_then(|number| factorials(stride).get(number));
    Ok((*product.ok_or(Undefined::AboveCeiling)?, 1))
}

/// The least number that has `product` among the [`factorials`].
#[inline]
pub(crate) fn undo_factorial(product: i64, stride: usize) -> Option<i64> {
    let number = factorials(stride).partition_point(|&other| other < product);
    (factorials(stride).get(number) == Some(&product)).then_some(number as i64)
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

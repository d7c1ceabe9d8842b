//! A very cheap proof that most draws of three or four numbers cannot all be used to make their target.
//!
//! Each operation can be undone by another, so a solution is a tree in which the target is just one more leaf.
//! With signs ignored, such a tree of four or five leaves has one shape:
//!
//! ```text
//!   a         c        a     m     c
//!    >-- = --<          >----+----<
//!   b         d        b           d
//! ```
//!
//! A pair stands for five fractions: its sum, difference, product and two quotients. Multiplied out, each test is
//! an equation of whole numbers, and one that fails modulo 2^16 fails outright. Where a step cannot be undone, as
//! in `0 * x = 0`, the pair has 0/0, which passes every test. Each lane of a vector takes one draw.

use crate::rules::{Deck, Use};

/// The draws that are tested together.
pub(super) const LANES: usize = 64;

/// One number of each draw.
type Lanes = [u16; LANES];
/// A top and a bottom.
type Fraction = (u16, u16);

/// Whether [`may_be_solvable`] can take this deck's draws of `size` numbers.
pub(super) fn applies(deck: &Deck, size: usize) -> bool {
    let tiles = deck.pool.tiles();
    let ends = [tiles[0], tiles[tiles.len() - 1], deck.targets.first(), deck.targets.last()];
    matches!((size, deck.rules.usage), (3 | 4, Use::All))
        && deck.rules.extras.is_empty()
        && ends.iter().all(|end| end.unsigned_abs() <= u16::MAX.into())
}

/// A bit for each draw that may have a solution. Each row is a draw's numbers and then its target.
pub(super) fn may_be_solvable(rows: &[i64], size: usize) -> u64 {
    let mut leaves = [[0; LANES]; 5];
    for (lane, row) in rows.chunks_exact(size + 1).enumerate().take(LANES) {
        leaves.iter_mut().zip(row).for_each(|(leaves, leaf)| leaves[lane] = leaf.unsigned_abs() as u16);
    }
    pulp::Arch::new().dispatch(Block { leaves: &leaves, size })
}

/// Each leaf of all the draws, to be tested with the best vector instructions of this processor.
struct Block<'a> {
    leaves: &'a [Lanes; 5],
    size: usize,
}

impl pulp::WithSimd for Block<'_> {
    type Output = u64;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> u64 {
        let (mut passes, mut leaves) = ([0; LANES], self.leaves.each_ref());
        if self.size == 3 {
            test(&mut passes, leaves, are_equal);
        } else {
            for _ in 0..leaves.len() {
                test(&mut passes, leaves, are_joined);
                leaves.rotate_left(1);
            }
        }
        passes.iter().zip(0..).fold(0, |bits, (&passes, lane)| bits | u64::from(passes != 0) << lane)
    }
}

/// Marks the draws in which, for some pairing of four leaves, a value of one pair fits a value of the other.
#[inline(always)]
fn test(
    passes: &mut Lanes,
    [a, b, c, d, middle]: [&Lanes; 5],
    fits: impl Fn(Fraction, Fraction, u16) -> bool,
) {
    for [a, b, c, d] in [[a, b, c, d], [a, c, b, d], [a, d, b, c]] {
        let (xs, ys) = (results(a, b), results(c, d));
        for (x_tops, x_bottoms) in fractions(a, b, &xs) {
            for (y_tops, y_bottoms) in fractions(c, d, &ys) {
                for lane in 0..LANES {
                    let (x, y) = ((x_tops[lane], x_bottoms[lane]), (y_tops[lane], y_bottoms[lane]));
                    passes[lane] |= u16::from(fits(x, y, middle[lane]));
                }
            }
        }
    }
}

/// The sum, the difference and the product.
#[inline(always)]
fn results(a: &Lanes, b: &Lanes) -> [Lanes; 3] {
    let mut results = [[0; LANES]; 3];
    for lane in 0..LANES {
        results[0][lane] = a[lane].wrapping_add(b[lane]);
        results[1][lane] = a[lane].abs_diff(b[lane]);
        results[2][lane] = a[lane].wrapping_mul(b[lane]);
    }
    results
}

#[inline(always)]
fn fractions<'a>(
    a: &'a Lanes,
    b: &'a Lanes,
    [sum, difference, product]: &'a [Lanes; 3],
) -> [(&'a Lanes, &'a Lanes); 5] {
    const ONE: &Lanes = &[1; LANES];
    [(sum, ONE), (difference, ONE), (product, ONE), (a, b), (b, a)]
}

#[inline(always)]
fn are_equal((x_top, x_bottom): Fraction, (y_top, y_bottom): Fraction, _: u16) -> bool {
    x_top.wrapping_mul(y_bottom) == y_top.wrapping_mul(x_bottom)
}

/// Whether one of `x`, `y` and `middle` is the sum or the product of the other two.
#[inline(always)]
fn are_joined((x_top, x_bottom): Fraction, (y_top, y_bottom): Fraction, middle: u16) -> bool {
    // All three over the same bottom.
    let (x, y) = (x_top.wrapping_mul(y_bottom), y_top.wrapping_mul(x_bottom));
    let m = middle.wrapping_mul(x_bottom).wrapping_mul(y_bottom);
    let is_sum = (x.wrapping_add(y) == m) | (x.wrapping_add(m) == y) | (y.wrapping_add(m) == x);
    is_sum | (x_top.wrapping_mul(y_top) == m) | (x.wrapping_mul(middle) == y) | (y.wrapping_mul(middle) == x)
}

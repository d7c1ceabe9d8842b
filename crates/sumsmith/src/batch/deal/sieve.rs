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

use std::array::from_fn;

use crate::rules::{Deck, Use};

/// The draws that are tested together.
pub(super) const LANES: usize = 64;

/// One leaf of each draw.
type Leaves = [u16; LANES];
/// The top and the bottom of each value of a pair.
type Pair = [(u16, u16); 5];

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
    let mut passes = [0; LANES];
    for _ in 0..if size == 3 { 1 } else { 5 } {
        let [a, b, c, d, middle] = &leaves;
        for pairs in [[a, b, c, d], [a, c, b, d], [a, d, b, c]] {
            if size == 3 {
                test(&mut passes, pairs, |x, y, _| x.0.wrapping_mul(y.1) == y.0.wrapping_mul(x.1));
            } else {
                test(&mut passes, pairs, |x, y, lane| are_joined(x, y, middle[lane]));
            }
        }
        leaves.rotate_left(1);
    }
    passes.iter().rev().fold(0, |bits, &passes| bits << 1 | u64::from(passes))
}

/// Marks the draws in which some value of the first pair fits some value of the second.
#[inline(always)]
fn test(
    passes: &mut Leaves,
    [a, b, c, d]: [&Leaves; 4],
    fits: impl Fn((u16, u16), (u16, u16), usize) -> bool,
) {
    for lane in 0..LANES {
        let (xs, ys) = (pair(a[lane], b[lane]), pair(c[lane], d[lane]));
        let found: [[bool; 5]; 5] = from_fn(|x| from_fn(|y| fits(xs[x], ys[y], lane)));
        passes[lane] |= u16::from(found.as_flattened().iter().fold(false, |any, found| any | found));
    }
}

#[inline(always)]
fn pair(a: u16, b: u16) -> Pair {
    [(a.wrapping_add(b), 1), (a.abs_diff(b), 1), (a.wrapping_mul(b), 1), (a, b), (b, a)]
}

/// Whether one of `x`, `y` and `middle` is the sum or the product of the other two.
#[inline(always)]
fn are_joined((x_top, x_bottom): (u16, u16), (y_top, y_bottom): (u16, u16), middle: u16) -> bool {
    // All three over the same bottom.
    let (x, y) = (x_top.wrapping_mul(y_bottom), y_top.wrapping_mul(x_bottom));
    let m = middle.wrapping_mul(x_bottom).wrapping_mul(y_bottom);
    let is_sum = (x.wrapping_add(y) == m) | (x.wrapping_add(m) == y) | (y.wrapping_add(m) == x);
    is_sum | (x_top.wrapping_mul(y_top) == m) | (x.wrapping_mul(middle) == y) | (y.wrapping_mul(middle) == x)
}

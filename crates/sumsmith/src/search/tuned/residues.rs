//! A quick "no" for up to four numbers that must all be used.
//!
//! Undoing a step is another step, so the target is just a fifth leaf, and a solution is a tree with no root.
//! Every such tree is two pairs and a middle leaf, and there are 15 of them, one for each vector lane:
//!
//! ```text
//!  a         m         c
//!   >-- u ---+--- v --<        u, v and m are the three numbers of one step
//!  b                   d
//! ```
//!
//! Fractions are never reduced, and their tops and bottoms wrap. Numbers that are equal stay equal when they
//! wrap, so a "no" is exact at any size. Undoing `* 0` gives `0 / 0`, which rightly equals everything.

use std::array::from_fn;
use std::num::Wrapping;

use super::sketch::with_simd;
use crate::math::Number;

const LANES: usize = 16;
/// The leaves `m a b c d` of each tree. The last lane repeats the first.
const TREES: [[usize; 5]; LANES] = {
    let (mut trees, mut lane) = ([[0; 5]; LANES], 0);
    while lane < LANES {
        let (middle, turn) = (lane / 3, lane % 3);
        let offsets = [0, 1, 2 + turn, 2 + (turn + 1) % 3, 2 + (turn + 2) % 3];
        let mut leaf = 0;
        while leaf < 5 {
            trees[lane][leaf] = (middle + offsets[leaf]) % 5;
            leaf += 1;
        }
        lane += 1;
    }
    trees
};

/// A top and a bottom.
type Residue = [Wrapping<u32>; 2];

/// False only if no expression makes `target` from all of `numbers`, under any arithmetic.
#[inline]
pub(super) fn may_make(arch: pulp::Arch, numbers: &[Number], target: &Number) -> bool {
    if numbers.len() > 4 {
        return true;
    }
    // A missing number is 0, which can be added to any solution.
    let mut leaves = [[Wrapping(0), Wrapping(1)]; 5];
    for (leaf, number) in leaves.iter_mut().zip([target].into_iter().chain(numbers)) {
        let Some((top, bottom)) = number.small() else { return true };
        *leaf = [Wrapping(top as u32), Wrapping(bottom as u32)];
    }
    with_simd!(arch, |_simd| any_tree_holds(&leaves))
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn any_tree_holds(leaves: &[Residue; 5]) -> bool {
    let by_lane: [[[Wrapping<u32>; LANES]; 2]; 5] =
        from_fn(|leaf| from_fn(|half| from_fn(|lane| leaves[TREES[lane][leaf]][half])));
    let mut holds = false;
    // The compiler turns this loop into vector instructions, once those inside it are unrolled.
    #[expect(clippy::needless_range_loop, reason = "the lane is the innermost index")]
    for lane in 0..LANES {
        let leaf = |leaf: usize| [by_lane[leaf][0][lane], by_lane[leaf][1][lane]];
        let (m, [u0, u1, u2, u3, u4, u5], vs) = (leaf(0), joins(leaf(1), leaf(2)), joins(leaf(3), leaf(4)));
        holds |= meets(u0, m, &vs) | meets(u1, m, &vs) | meets(u2, m, &vs);
        holds |= meets(u3, m, &vs) | meets(u4, m, &vs) | meets(u5, m, &vs);
    }
    holds
}

/// The six values that two make.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn joins([a, b]: Residue, [c, d]: Residue) -> [Residue; 6] {
    let (ad, bc, bd) = (a * d, b * c, b * d);
    [[ad + bc, bd], [ad - bc, bd], [bc - ad, bd], [a * c, bd], [ad, bc], [bc, ad]]
}

/// Whether `u` and `m` make one of `vs`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn meets(u: Residue, m: Residue, vs: &[Residue; 6]) -> bool {
    let mut is_met = false;
    for [top, bottom] in joins(u, m) {
        for [v_top, v_bottom] in vs {
            is_met |= top * v_bottom == bottom * v_top;
        }
    }
    is_met
}

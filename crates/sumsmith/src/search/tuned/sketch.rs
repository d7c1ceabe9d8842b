//! A rough copy of a small table, made and searched with vector instructions.
//!
//! A sketch holds the *sizes* of all that a subset makes, as floats, and may hold repeats and values that
//! the rules forbid. Building one costs less than one visit of the walk, and it spares nearly all of them.
//! It can only rule things out, and every comparison allows for its rounding.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use pulp::Simd;

use super::link::{Link, Links};
use super::repeats::drop_most_repeats;
use super::window::Window;
use crate::limits::{Budget, Stop};

const LANES: usize = 16;
/// Several times the relative error of all the roundings behind one comparison.
const SLACK: f32 = 1.0 / (1 << 20) as f32;
/// Whole numbers below this are exact.
pub(super) const EXACT: u64 = 1 << 24;

/// One or more whole vectors, on any processor. A lane with no value is not a number.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Block([f32; LANES]);

const BLANK: Block = Block([f32::NAN; LANES]);

#[derive(Default)]
pub(crate) struct Sketch {
    /// Only the first `length` are in use. The rest are kept, to save clearing them again.
    blocks: Vec<Block>,
    length: usize,
    /// How many values there are, if they fill the first lanes with no gaps.
    count: Option<usize>,
    /// For a copy of a list, where its products start.
    first_product: usize,
    /// How far a difference may be off, beyond its relative error.
    error: f32,
    /// The least difference, below which that error does not matter.
    least_difference: f32,
}

/// How to make the sketches of one size.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    pub fractions: bool,
    /// Whether every operation is allowed, so that any run can be regrouped.
    pub can_regroup: bool,
    pub error: f32,
}

impl Sketch {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_built(&self) -> bool {
        self.length > 0
    }

    pub fn bytes(&self) -> usize {
        self.blocks.capacity() * size_of::<Block>()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn blocks(&self) -> &[Block] {
        &self.blocks[..self.length]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn extend(&mut self, more: usize, budget: &Budget) -> Result<&mut [Block], Stop> {
        let start = self.length;
        budget.extend_to(&mut self.blocks, start + more, BLANK)?;
        self.length += more;
        Ok(&mut self.blocks[start..start + more])
    }

    /// Makes this a copy of a list, in the list's order.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn copy(
        &mut self,
        values: impl ExactSizeIterator<Item = f64>,
        first_product: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        (self.length, self.count, self.error) = (0, Some(values.len()), 0.0);
        self.first_product = first_product;
        let blocks = self.extend(values.len().div_ceil(LANES).max(1), budget)?;
        if let Some(last) = blocks.last_mut() {
            *last = BLANK;
        }
        cast_slice_mut(blocks)
            .iter_mut()
            .zip(values)
            .for_each(|(lane, value): (&mut f32, _)| *lane = value.abs() as f32);
        Ok(())
    }

    /// Drops the gaps and most repeats. That pays if the sketch is kept.
    #[inline(never)]
    pub fn compact(&mut self, budget: &Budget) {
        if !self.is_built() {
            return;
        }
        let lanes: &mut [u32] = cast_slice_mut(&mut self.blocks[..self.length]);
        let mut filled = 0;
        for next in 0..lanes.len() {
            lanes[filled] = lanes[next];
            filled += usize::from(!f32::from_bits(lanes[next]).is_nan());
        }
        let kept = drop_most_repeats(&mut lanes[..filled], |&bits| bits.into());
        lanes[kept..].fill(f32::NAN.to_bits());
        (self.length, self.count) = (kept.div_ceil(LANES).max(1), Some(kept));
        let before = self.bytes();
        self.blocks = self.blocks().to_vec();
        budget.refund(before - self.bytes());
    }

    /// Makes this a sketch of all that comes of one value from each side of each partition. The first side
    /// is a copy of one or two numbers' list. Without `fractions`, both sides must be [`EXACT`], and
    /// with them both must be copies.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn join<'a, S: Simd>(
        &mut self,
        simd: S,
        partitions: impl Iterator<Item = [&'a Self; 2]>,
        recipe: Recipe,
        budget: &Budget,
    ) -> Result<(), Stop> {
        const SHORT: usize = LANES / 2;
        (self.length, self.count, self.error) = (0, None, recipe.error);
        self.least_difference = f32::INFINITY;
        // Short lists are packed side by side, so that few lanes go to waste. At most that is four
        // numbers by three that make seven values, and three pairs by pairs, at six values a pair.
        let (mut xs, mut ys, mut packed) = ([BLANK; 9], [BLANK; 9], 0);
        for [small, large] in partitions {
            for &x in &small.blocks[0].0[..small.count.unwrap_or(0)] {
                if let Some(count @ ..SHORT) = large.count {
                    cast_slice_mut::<_, f32>(&mut xs)[packed..packed + SHORT].fill(x);
                    cast_slice_mut(&mut ys)[packed..packed + SHORT]
                        .copy_from_slice(&large.blocks[0].0[..SHORT]);
                    packed += count;
                    continue;
                }
                let xs = std::iter::repeat(simd.splat_f32s(x));
                if recipe.can_regroup && large.count.is_none() {
                    // Another partition has `(a + b) + (c + x)`, so a sum need not be added to, nor a product multiplied.
                    let (sums, products) = large.blocks().split_at(large.length / 2);
                    self.add_joins::<S, false, true>(simd, false, xs.clone(), sums, budget)?;
                    self.add_joins::<S, true, false>(simd, false, xs, products, budget)?;
                } else if recipe.can_regroup && recipe.fractions {
                    // With fractions a product need not be divided either, since `(a * b) / (c * x)` is there too.
                    let sums = &large.blocks()[..large.first_product.div_ceil(LANES)];
                    self.add_joins::<S, false, true>(simd, true, xs, sums, budget)?;
                    self.add_sums(simd, x, &large.blocks()[large.first_product / LANES..], budget)?;
                } else {
                    self.add_joins::<S, true, true>(simd, recipe.fractions, xs, large.blocks(), budget)?;
                }
            }
        }
        self.add_joins::<S, true, true>(
            simd,
            recipe.fractions,
            cast_slice(&xs).iter().copied(),
            &ys[..packed.div_ceil(LANES)],
            budget,
        )
    }

    /// Appends the sums and differences if `ADD`, and then the quotients, with the products if `MULTIPLY`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add_joins<S: Simd, const ADD: bool, const MULTIPLY: bool>(
        &mut self,
        simd: S,
        fractions: bool,
        xs: impl Iterator<Item = S::f32s>,
        ys: &[Block],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (sum_count, product_count) =
            (2 * usize::from(ADD), 1 + usize::from(fractions) + usize::from(MULTIPLY));
        let start = self.length;
        let (sums, products) =
            self.extend((sum_count + product_count) * ys.len(), budget)?.split_at_mut(sum_count * ys.len());
        let mut sums = cast_slice_mut::<_, [S::f32s; 2]>(sums).iter_mut();
        let products: &mut [S::f32s] = cast_slice_mut(products);
        for ((products, x), &y) in products.chunks_exact_mut(product_count).zip(xs).zip(cast_slice(ys)) {
            if let Some(sums) = sums.next() {
                *sums = sum_and_difference(simd, x, y);
            }
            if MULTIPLY {
                products[product_count - 1] = simd.mul_f32s(x, y);
            }
            if fractions {
                products[0] = simd.div_f32s(x, y);
                products[1] = simd.div_f32s(y, x);
            } else {
                let quotient = simd.div_f32s(simd.max_f32s(x, y), simd.min_f32s(x, y));
                // Adding 2^23 leaves no bits for a fraction. From there up, every float is whole already.
                let shift = simd.splat_f32s((1 << 23) as f32);
                let capped = simd.min_f32s(shift, quotient);
                let is_whole = simd.equal_f32s(simd.sub_f32s(simd.add_f32s(capped, shift), shift), capped);
                products[0] = simd.select_f32s(is_whole, quotient, simd.splat_f32s(f32::NAN));
            }
        }
        if ADD && fractions {
            self.note_differences(simd, start..start + 2 * ys.len());
        }
        Ok(())
    }

    /// Appends only the sums and differences.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add_sums<S: Simd>(&mut self, simd: S, x: f32, ys: &[Block], budget: &Budget) -> Result<(), Stop> {
        let (x, start) = (simd.splat_f32s(x), self.length);
        for (sums, &y) in cast_slice_mut(self.extend(2 * ys.len(), budget)?).iter_mut().zip(cast_slice(ys)) {
            *sums = sum_and_difference(simd, x, y);
        }
        self.note_differences(simd, start..self.length);
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn note_differences<S: Simd>(&mut self, simd: S, blocks: Range<usize>) {
        // Sizes sort as their bits do, with the empty lanes last.
        let mut least = simd.splat_u32s(self.least_difference.to_bits());
        for &[_, difference] in cast_slice::<_, [S::u32s; 2]>(&self.blocks[blocks]) {
            least = simd.min_u32s(least, difference);
        }
        self.least_difference = f32::from_bits(cast_slice(&[least]).iter().fold(u32::MAX, |a, &b| a.min(b)));
    }

    /// False only if no value lies in the window.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn may_hold<S: Simd>(&self, simd: S, aim: Aim) -> bool {
        let first = larger(aim.low - self.error, 0.0).to_bits();
        self.hits(simd, [(first, (aim.high + self.error).to_bits() - first)]) != 0
    }

    /// Which values of `operands`, a copy of a list, might join one of these values to give a result in
    /// the window, as a bit mask. The links by which each of them might do so go in `links`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn may_join<S: Simd>(
        &self,
        simd: S,
        fractions: bool,
        operands: &Self,
        aim: Aim,
        links: &mut [Links],
    ) -> u32 {
        let width = size_of::<S::f32s>() / size_of::<f32>();
        let (mut passing, mut index, count) = (0, 0, operands.count.unwrap_or(0));
        for &x in cast_slice::<_, S::f32s>(operands.blocks()) {
            let ranges = self.ranges(simd, fractions, x, aim);
            let lanes: &[u32] = cast_slice(ranges.as_flattened());
            for lane in 0..width.min(count - index) {
                let range =
                    |link: usize| (lanes[2 * link * width + lane], lanes[(2 * link + 1) * width + lane]);
                let hits = match fractions {
                    true => self.hits(simd, [range(0), range(1), range(2), range(3), range(4)]),
                    false => self.hits(simd, [range(0), range(1), range(2), range(3)]),
                };
                if hits != 0 {
                    passing |= 1 << index;
                    // Without fractions the `Times` range stands for `Into` too, and leaves `0 * x` to the `Over`
                    // range. So a hit in either of those two also counts for the range after it.
                    let implied = if fractions { 0 } else { (hits & (OVER_HIT | TIMES_HIT)) << 1 };
                    links[index] = LINKS_OF_HITS[hits | implied];
                }
                index += 1;
            }
            if index == count {
                break;
            }
        }
        passing
    }

    /// For each `x`, the windows in which the other operand must lie, as [`hits`](Self::hits) takes them.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn ranges<S: Simd>(&self, simd: S, fractions: bool, x: S::f32s, aim: Aim) -> [[S::u32s; 2]; 5] {
        let (low, high, error) =
            (simd.splat_f32s(aim.low), simd.splat_f32s(aim.high), simd.splat_f32s(self.error));
        let slip = simd.mul_f32s(x, simd.splat_f32s(SLACK));
        let (least, most) = (simd.sub_f32s(x, slip), simd.add_f32s(x, slip));
        let above = [simd.add_f32s(low, least), simd.add_f32s(high, most)];
        // The windows for `y + x` and `x - y` mirror each other, so the higher one stands for both.
        let below = [
            simd.max_f32s(simd.sub_f32s(low, most), simd.sub_f32s(least, high)),
            simd.max_f32s(simd.sub_f32s(high, least), simd.sub_f32s(most, low)),
        ];
        // So do those for `y * x` and `x / y`, where `y` is whole. In place of 0, a tiny `x` fits everything
        // that 0 does, and leaves no result undefined.
        let x = simd.max_f32s(simd.splat_f32s(1e-36), x);
        let inverse = simd.div_f32s(simd.splat_f32s(1.0), x);
        let over = [simd.mul_f32s(low, x), simd.mul_f32s(high, x)];
        let times = [simd.mul_f32s(low, inverse), simd.mul_f32s(high, inverse)];
        let into = [
            simd.mul_f32s(x, simd.splat_f32s(aim.inverse_high)),
            simd.mul_f32s(x, simd.splat_f32s(aim.inverse_low)),
        ];
        let either = [simd.max_f32s(times[0], into[0]), simd.max_f32s(times[1], into[1])];
        let windows = [above, below, over, if fractions { times } else { either }, into];
        let mut ranges = [[simd.splat_u32s(0); 2]; 5];
        for i in 0..5 {
            let error = match fractions {
                true => {
                    let reach = simd.add_f32s(windows[i][1], error);
                    let is_clear = simd.less_than_f32s(reach, simd.splat_f32s(self.least_difference));
                    simd.select_f32s(is_clear, simd.splat_f32s(0.0), error)
                }
                false => error,
            };
            let first = simd.transmute_u32s_f32s(
                simd.max_f32s(simd.sub_f32s(windows[i][0], error), simd.splat_f32s(0.0)),
            );
            ranges[i] =
                [first, simd.sub_u32s(simd.transmute_u32s_f32s(simd.add_f32s(windows[i][1], error)), first)];
        }
        ranges
    }

    /// Which of the ranges hold a value, as a bit mask. A range is the bits of its first float and how many
    /// floats follow: floats from 0 up sort as their bits do, so a wrapping subtraction tests both ends.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn hits<S: Simd, const N: usize>(&self, simd: S, ranges: [(u32, u32); N]) -> usize {
        let mut least = [simd.splat_u32s(u32::MAX); N];
        for &values in cast_slice(self.blocks()) {
            for i in 0..N {
                least[i] = simd.min_u32s(least[i], simd.sub_u32s(values, simd.splat_u32s(ranges[i].0)));
            }
        }
        let mut inside = [simd.less_than_or_equal_u32s(least[0], simd.splat_u32s(ranges[0].1)); N];
        let mut any = inside[0];
        for i in 1..N {
            inside[i] = simd.less_than_or_equal_u32s(least[i], simd.splat_u32s(ranges[i].1));
            any = simd.or_m32s(any, inside[i]);
        }
        let mut hits = 0;
        if any_lane(simd, any) {
            for (i, &inside) in inside.iter().enumerate() {
                hits |= usize::from(any_lane(simd, inside)) << i;
            }
        }
        hits
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn sum_and_difference<S: Simd>(simd: S, x: S::f32s, y: S::f32s) -> [S::f32s; 2] {
    [simd.add_f32s(x, y), simd.abs_f32s(simd.sub_f32s(x, y))]
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn any_lane<S: Simd>(simd: S, mask: S::m32s) -> bool {
    simd.first_true_m32s(mask) < size_of::<S::u32s>() / size_of::<u32>()
}

/// The bits for the third and the fourth of [`Sketch::ranges`] in a mask of hits.
const OVER_HIT: usize = 1 << 2;
const TIMES_HIT: usize = 1 << 3;

/// The links that each mask of hits in [`Sketch::ranges`] stands for.
const LINKS_OF_HITS: [Links; 32] = {
    use Link::*;
    let meanings: [&[Link]; 5] = [&[Minus], &[Plus, From], &[Over], &[Times], &[Into, IntoNegative]];
    let (mut table, mut hits) = ([Links::NONE; 32], 1usize);
    while hits < 32 {
        table[hits] = table[hits & (hits - 1)].or(Links::of(meanings[hits.trailing_zeros() as usize]));
        hits += 1;
    }
    table
};

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The sizes of a window's values, rounded outward.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    low: f32,
    high: f32,
    inverse_low: f32,
    inverse_high: f32,
}

impl Aim {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(Window { low, high }: Window<f64>) -> Self {
        let (low, high) = (low as f32, high as f32);
        let (low, high) = (larger(larger(low, -high), 0.0), larger(high, -low));
        // The caps keep every product and inverse of an end within the range of a float.
        let (low, high) = (if low < 1e30 { low * (1.0 - SLACK) } else { 1e29 }, high * (1.0 + SLACK) + 1e-12);
        Self { low, high, inverse_low: 1.0 / low, inverse_high: 1.0 / high }
    }
}

/// Runs `$body` compiled for the best vector instructions of this processor, which it sees as `$simd`.
/// All that it calls must be inlined.
macro_rules! with_simd {
    ($arch:expr, |$simd:ident| $body:expr) => {
        match $arch {
            #[cfg(target_arch = "x86_64")]
            pulp::Arch::V4($simd) => pulp::Simd::vectorize(
                $simd,
                #[cfg_attr(not(target_family = "wasm"), inline(always))]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            pulp::Arch::V3($simd) => pulp::Simd::vectorize(
                $simd,
                #[cfg_attr(not(target_family = "wasm"), inline(always))]
                || $body,
            ),
            #[cfg(target_arch = "aarch64")]
            pulp::Arch::Neon($simd) => pulp::Simd::vectorize(
                $simd,
                #[cfg_attr(not(target_family = "wasm"), inline(always))]
                || $body,
            ),
            #[cfg(target_arch = "wasm32")]
            pulp::Arch::Simd128($simd) => pulp::Simd::vectorize(
                $simd,
                #[cfg_attr(not(target_family = "wasm"), inline(always))]
                || $body,
            ),
            // Where vectors are always there, a scalar copy of each body would only add to the download.
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            _ => unreachable!("this build needs vector instructions"),
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            _ => {
                let $simd = pulp::Scalar::new();
                $body
            }
        }
    };
}
pub(super) use with_simd;

//! Every way to make a target, or to come near it, from four small numbers that must all be used.
//!
//! So few are quicker to try than to tabulate. A tree of four leaves is a chain or two pairs, and there are
//! 15 of them, one for each vector lane:
//!
//! ```text
//! chain:  ((a ∘ b) ∘ c) ∘ d        pairs:  (d ∘ c) ∘ (a ∘ b)
//! ```
//!
//! Each `∘` is one of five joins. A difference is taken without its sign, since whatever positive numbers make
//! by way of a negative step they also make without.

use std::array::from_fn;
use std::convert::Infallible;

use super::basic::Basic;
use super::sketch::with_simd;
use super::sweep::ones;
use crate::base::SortShort;
use crate::math::{Expression, Number, Ops};
use crate::rules::{Puzzle, Rules};
use crate::search::answer::Candidate;

/// With numbers below this, a top is below 3 * 2^28 and a bottom below 2^22, so 255 bottoms fit 31 bits too.
const LARGE: i64 = 128;
const LANES: usize = 16;
const CHAINS: usize = 12;
/// The places of `a b c d` in each lane. The last lane repeats the one before.
#[rustfmt::skip]
const PLACES: [[usize; 4]; LANES] = [
    [0, 1, 2, 3], [0, 1, 3, 2], [0, 2, 1, 3], [0, 2, 3, 1], [0, 3, 1, 2], [0, 3, 2, 1],
    [1, 2, 0, 3], [1, 2, 3, 0], [1, 3, 0, 2], [1, 3, 2, 0], [2, 3, 0, 1], [2, 3, 1, 0],
    [0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2], [0, 3, 1, 2],
];
/// The last is a division the other way round.
const JOINS: [Basic; 5] = [Basic::Add, Basic::Sub, Basic::Mul, Basic::Div, Basic::Div];

/// A bit for each choice of three joins: bit `25 * first + 5 * second + third`.
type Choices = u128;

/// One step, whose operands are the four numbers (0 to 3) or the results of earlier steps (4 and 5).
pub(super) type QuartetStep = (usize, Basic, usize);

/// Four numbers, rising, and a target.
pub(super) struct Quartet {
    numbers: [i32; 4],
    target: i32,
}

impl Quartet {
    #[inline]
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let ([a, b, c, d], rules) = (<&[Number; 4]>::try_from(puzzle.numbers()).ok()?, puzzle.rules());
        let small = |number: &Number| {
            number.to_i64().filter(|number| (1..LARGE).contains(number)).map(|number| number as i32)
        };
        let target = i32::try_from(puzzle.target().to_i64()?).ok().filter(|&target| target > 0)?;
        let mut numbers = [small(a)?, small(b)?, small(c)?, small(d)?];
        numbers.sort_short();
        (rules.ops == Ops::ALL && rules.sizes(4) == (4..=4)).then_some(Self { numbers, target })
    }

    /// Visits a legal tree for each form that makes the target, with the values of its leaves and its steps.
    pub fn for_each_way<E>(
        &self,
        arch: pulp::Arch,
        rules: &Rules,
        mut visit: impl FnMut(&[QuartetStep; 3], &[Number; 7]) -> Result<(), E>,
    ) -> Result<(), E> {
        let is_exact = |values: &[Number; 7]| values[6].to_i64() == Some(self.target.into());
        self.for_each_near(
            arch,
            rules,
            0,
            |steps, values| if is_exact(values) { visit(steps, values) } else { Ok(()) },
        )
    }

    /// The value nearest the target, by a form with no fraction if one has none. It is `None` if nothing is
    /// within so many `halves`.
    pub fn nearest(&self, arch: pulp::Arch, rules: &Rules, halves: u8) -> Option<Candidate> {
        let (target, mut best) = (Number::from(i64::from(self.target)), None::<(_, [QuartetStep; 3])>);
        let Ok(()) = self.for_each_near::<Infallible>(arch, rules, halves, |steps, values| {
            let rank = (values[6].distance(&target), !values[4..].iter().all(Number::is_whole));
            if best.as_ref().is_none_or(|(least, _)| rank < *least) {
                best = Some((rank, *steps));
            }
            Ok(())
        });
        let ((distance, _), steps) = best?;
        let is_within = distance.apply(Basic::Add, &distance)? <= i64::from(halves).into();
        is_within.then(|| Candidate { expression: self.spell(&steps, 6), distance })
    }

    fn spell(&self, steps: &[QuartetStep; 3], place: usize) -> Expression {
        match place.checked_sub(4).map(|step| steps[step]) {
            Some((left, op, right)) => self.spell(steps, left).binary(op.into(), &self.spell(steps, right)),
            None => Expression::leaf(Number::from(i64::from(self.numbers[place]))),
        }
    }

    /// Visits a legal tree for each form within so many `halves` of the target, and perhaps for some further off.
    #[inline]
    fn for_each_near<E>(
        &self,
        arch: pulp::Arch,
        rules: &Rules,
        halves: u8,
        mut visit: impl FnMut(&[QuartetStep; 3], &[Number; 7]) -> Result<(), E>,
    ) -> Result<(), E> {
        let leaves = PLACES.map(|places| places.map(|place| self.numbers[place]));
        let hits = with_simd!(arch, |_simd| hits(&leaves, [self.target, halves.into()]));
        let mut values = from_fn(|place| i64::from(self.numbers[place % 4]).into());
        // Gathering the hits into bits leaves one jump to predict for each, and none for a miss.
        let has_hit = |lane: usize| u64::from(hits.iter().fold(0, |any, hits| any | hits[lane]) != 0);
        for lane in ones((0..LANES - 1).fold(0, |lanes, lane| lanes | has_hit(lane) << lane)) {
            let ([_, b, c, d], is_chain) = (leaves[lane], lane < CHAINS);
            let earlier = &leaves[if is_chain { 0 } else { CHAINS }..lane];
            if earlier.contains(&leaves[lane]) {
                continue;
            }
            let tried = TRIED[if is_chain { usize::from(b <= c) + 2 * usize::from(c <= d) } else { 4 }];
            let mut left =
                tried & hits.iter().rev().fold(0, |all, hits| all << 25 | Choices::from(hits[lane]));
            while left != 0 {
                let choice = left.trailing_zeros() as usize;
                left &= left - 1;
                if let Some(steps) =
                    Self::replay(lane, [choice / 25, choice / 5 % 5, choice % 5], rules, &mut values)
                {
                    visit(&steps, &values)?;
                }
            }
        }
        Ok(())
    }

    /// Works a tree out exactly, and gives its steps if they are legal and plain.
    #[inline]
    fn replay(
        lane: usize,
        joins: [usize; 3],
        rules: &Rules,
        values: &mut [Number; 7],
    ) -> Option<[QuartetStep; 3]> {
        let [a, b, c, d] = PLACES[lane];
        let operands = if lane < CHAINS { [(a, b), (4, c), (5, d)] } else { [(a, b), (d, c), (5, 4)] };
        let (mut steps, mut has_idle_factor) = ([(0, Basic::Add, 0); 3], [false; 7]);
        for (step, (join, (x, y))) in joins.into_iter().zip(operands).enumerate() {
            let op = JOINS[join];
            let (left, right) =
                if join == 4 || op == Basic::Sub && values[x] < values[y] { (y, x) } else { (x, y) };
            let is_idle = |place: usize| has_idle_factor[place] || values[place] == Number::ONE;
            // `/ 1` and `- 0` are also found as `* 1` and `+ 0`, which read better.
            if op == Basic::Div && is_idle(right) || op == Basic::Sub && values[right].is_zero() {
                return None;
            }
            has_idle_factor[4 + step] = op == Basic::Mul && (is_idle(left) || is_idle(right));
            values[4 + step] =
                values[left].apply(op, &values[right]).filter(|made| rules.arithmetic.allows(made))?;
            steps[step] = (left, op, right);
        }
        Some(steps)
    }
}

/// The joins to try in a chain, by whether `b <= c` and `c <= d`, and last in two pairs.
///
/// They leave one tree for each form. Of any three terms of a run, two are on the same side and can be joined
/// first, by `+` or `*`, which is legal if any order is. If all three are, the smallest go first.
const TRIED: [Choices; 5] = {
    const fn may_follow(inner: usize, outer: usize, is_in_order: bool) -> bool {
        let (inner, outer) = (JOINS[inner], JOINS[outer]);
        inner.family() as u8 != outer.family() as u8
            || !inner.is_inverse() && (outer.is_inverse() || is_in_order)
    }
    let (mut tried, mut code) = ([0; 5], 0);
    while code < 625 {
        let (kind, first, second, third) = (code / 125, code / 25 % 5, code / 5 % 5, code % 5);
        let is_tried = if kind < 4 {
            may_follow(first, second, kind & 1 == 1) && may_follow(second, third, kind & 2 == 2)
        } else {
            may_follow(first, third, false) && may_follow(second, third, false)
        };
        tried[kind] |= (is_tried as Choices) << (code % 125);
        code += 1;
    }
    tried
};

/// A top and a bottom, not reduced.
type Fraction = [i32; 2];

/// The [`Choices`] that may come within so many halves of the target, by first join and lane. The last comparison wraps, and `0 / 0` equals
/// everything, so there can be too many but never too few.
#[inline(always)]
fn hits(leaves: &[[i32; 4]; LANES], aim: [i32; 2]) -> [[u32; LANES]; 5] {
    let [a, b, c, d]: [[i32; LANES]; 4] = from_fn(|leaf| from_fn(|lane| leaves[lane][leaf]));
    let mut firsts = [[[0; LANES]; 2]; 5];
    for lane in 0..LANES {
        for (first, [top, bottom]) in firsts.iter_mut().zip(joins([a[lane], 1], [b[lane], 1])) {
            (first[0][lane], first[1][lane]) = (top, bottom);
        }
    }
    let mut hits = [[0; LANES]; 5];
    for ([tops, bottoms], hits) in firsts.iter().zip(&mut hits) {
        // The compiler turns this loop into vector instructions, as it has no loop within it.
        for lane in 0..LANES {
            let (first, last) = ([tops[lane], bottoms[lane]], [d[lane], 1]);
            let pick = |chain: Fraction, pairs: Fraction| {
                let is_chain = -i32::from(lane < CHAINS);
                [chain[0] & is_chain | pairs[0] & !is_chain, chain[1] & is_chain | pairs[1] & !is_chain]
            };
            let (other, [s0, s1, s2, s3, s4]) = (pick(last, first), joins(pick(first, last), [c[lane], 1]));
            hits[lane] = thirds(s0, other, aim)
                | thirds(s1, other, aim) << 5
                | thirds(s2, other, aim) << 10
                | thirds(s3, other, aim) << 15
                | thirds(s4, other, aim) << 20;
        }
    }
    hits
}

/// A bit for each join of `x` and `y` that may come within `halves` of `target`.
#[inline(always)]
fn thirds(x: Fraction, y: Fraction, [target, halves]: [i32; 2]) -> u32 {
    let [t0, t1, t2, t3, t4] = joins(x, y);
    let hit = |[top, bottom]: Fraction| {
        let miss = top.wrapping_sub(bottom.wrapping_mul(target)).unsigned_abs();
        u32::from(miss <= bottom.wrapping_mul(halves) as u32 / 2)
    };
    hit(t0) | hit(t1) << 1 | hit(t2) << 2 | hit(t3) << 3 | hit(t4) << 4
}

/// What each of the [`JOINS`] makes.
#[inline(always)]
fn joins([a, b]: Fraction, [c, d]: Fraction) -> [Fraction; 5] {
    let (ad, bc, bd) = (a * d, b * c, b * d);
    [[ad + bc, bd], [(ad - bc).abs(), bd], [a * c, bd], [ad, bc], [bc, ad]]
}

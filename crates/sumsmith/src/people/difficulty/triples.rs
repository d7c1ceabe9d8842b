//! The chance of all ways to the target of a puzzle like the TV game's, which is most of what is ever rated.
//!
//! With the target as one more leaf, a way is a tree of up to seven leaves, and has a middle step at which no
//! branch has more than three. Undoing a step gives the same values as taking one, so branches are listed alike
//! whether they hold the target or not. A way is then a triple of branches in which two make the third.
//!
//! ```text
//! (75 + 8) * 9 + 2 - 4 = 745         75 + 8 = 83 --(*)-- 747 = 745 + 4 - 2
//!                                                   |
//!                                                   9
//! ```

use std::hint::select_unpredictable;
use std::ops::Range;

use super::Weights;
use super::costs::{Goal, Move, Operand, chance_at};
use crate::base::SortShort;
use crate::math::{Number, Ops};
use crate::rules::{Arithmetic, Use};
use crate::search::tuned::{Basic, Family, Task, ones};

const TILES: usize = 6;
/// A set of leaves has a bit for each tile, and this one for the target.
const TARGET: u8 = 1 << TILES;
/// Branches must be below this, where an `f32` is exact.
const EXACT: i64 = 1 << 24;
/// How many pairs are looked at together.
const LANES: usize = 4;
/// Enough that few probes match by mistake, and few enough to stay in the nearest cache.
const SLOTS: usize = 4096;

/// Two values make four at most, so there are no more branches than this, with room to look past the last.
const BRANCHES: usize = 7 + 21 * 4 + 35 * 3 * 16 + LANES;

/// Every set of one to three leaves, by size. A `u64` stands for some of them, with a bit for each place.
const SETS: [u8; 63] = {
    let (mut sets, mut place, mut next) = ([0; 63], 0, 0u32);
    while place < sets.len() {
        if (next % 128).count_ones() == next / 128 + 1 {
            sets[place] = (next % 128) as u8;
            place += 1;
        }
        next += 1;
    }
    sets
};
/// Every two sets that are the earliest of a triple, with the sets that can be its third.
static PAIRS: [(u8, u8, u64); 260] = {
    let (mut pairs, mut count, mut next) = ([(0, 0, 0); 260], 0, 0);
    while next < SETS.len() * SETS.len() {
        let (first, second) = (next % SETS.len(), next / SETS.len());
        let (mut thirds, mut third) = (0, second + 1);
        while first < second && third < SETS.len() {
            thirds |= (is_triple(SETS[first], SETS[second], SETS[third]) as u64) << third;
            third += 1;
        }
        if thirds != 0 {
            pairs[count] = (first as u8, second as u8, thirds);
            count += 1;
        }
        next += 1;
    }
    assert!(count == pairs.len());
    pairs
};

/// Whether three sets, the largest last, meet at the middle step of a way. A branch as large as the others
/// together has a middle step at each end, and the one away from the target counts.
const fn is_triple(a: u8, b: u8, c: u8) -> bool {
    let are_apart = a & b == 0 && (a | b) & c == 0;
    are_apart && a | b | c >= TARGET && c.count_ones() < (a | b).count_ones() + (c >= TARGET) as u32
}

/// The place of each set among the [`SETS`].
const PLACE_OF: [u8; 128] = {
    let (mut places, mut place) = ([0; 128], 0);
    while place < SETS.len() {
        places[SETS[place] as usize] = place as u8;
        place += 1;
    }
    places
};

/// The ways to take one leaf off a set, each as that leaf's place and the place of the rest.
fn partings(set: u8) -> impl Iterator<Item = (usize, usize)> {
    let leaves = ones(set.into()).take([0, 0, 1, 3][set.count_ones() as usize]);
    leaves.map(move |leaf| (leaf, PLACE_OF[usize::from(set) ^ 1 << leaf].into()))
}

/// The family of each of the [`results`].
const FAMILIES: [Family; 4] = [Family::Sum, Family::Sum, Family::Product, Family::Product];

/// The different values that two make in each family, with 0 for none.
#[inline(always)]
fn results(a: u32, b: u32) -> [u64; 4] {
    let (high, low) = (a.max(b), a.min(b));
    let quotient = select_unpredictable((high % low == 0) & (low > 1), high / low, 0);
    let (high, low) = (u64::from(high), u64::from(low));
    [high + low, high - low, high * low, quotient.into()]
}

/// The remainders of the [`results`] of one value with several. A quotient that is nearly whole may be among them.
#[inline(always)]
fn remainders(a: u32, others: [u32; LANES]) -> [[u32; LANES]; 4] {
    // Adding this rounds a float to a whole number, and leaves that number in its low bits.
    const ROUNDER: f32 = (1 << 23) as f32;
    let quotient = |b: u32| {
        let [a, b] = [a, b].map(|value| value as i32 as f32);
        let (high, low) = if a > b { (a, b) } else { (b, a) };
        let rounded = high / low + ROUNDER;
        rounded.to_bits() * u32::from(rounded - ROUNDER == high / low)
    };
    let all = [
        others.map(|b| a + b),
        others.map(|b| (a as i32 - b as i32).unsigned_abs()),
        others.map(|b| a.wrapping_mul(b)),
        others.map(quotient),
    ];
    all.map(|values| values.map(|value| value % SLOTS as u32))
}

/// The trees of one set of leaves that have one value: what they make or, if they hold the target, what they need.
#[derive(Clone, Copy)]
struct Branch {
    set: usize,
    /// Its place among the values.
    place: usize,
}

impl Branch {
    fn leaves(self) -> u8 {
        SETS[self.set]
    }
}

/// A step but for its operation.
struct Operands {
    /// The larger operand, the smaller, and the result.
    values: [Number; 3],
    are_made: [bool; 2],
    is_last: bool,
}

struct Triples<'a> {
    weights: &'a Weights,
    goal: Goal,
    /// For each set of tiles, how many it has of each value, in four bits each.
    kinds: [u32; 1 << TILES],
    /// For each set of tiles, in how many ways equal tiles can stand for them. So often is each way met.
    namings: [u16; 1 << TILES],
    /// Those of the branches, in order of their sets.
    values: [u32; BRANCHES],
    /// The chance of each branch's own steps. It is 0 until it is first wanted, which for most is never.
    chances: [f64; BRANCHES],
    of_set: [Range<usize>; SETS.len()],
    /// For each remainder, the sets that have a value with it.
    sets_with: [u64; SLOTS],
}

/// The sum that the tuned search gives, but for its last bits, if this is a puzzle of the kind. It may stop once
/// it is above `enough`.
pub(super) fn chance(task: &Task, weights: &Weights, enough: f64) -> Option<f64> {
    let (rules, tiles, target) = (task.rules(), task.numbers(), task.target());
    let is_tv = rules.usage == Use::Any && rules.arithmetic == Arithmetic::Positive && rules.ops == Ops::ALL;
    if !is_tv || tiles.len() != TILES || tiles.iter().chain([&target]).any(|&leaf| leaf >= EXACT) {
        return None;
    }
    let mut leaves = [target as u32; TILES + 1];
    leaves.iter_mut().zip(tiles).for_each(|(leaf, &tile)| *leaf = tile as u32);
    leaves[..TILES].sort_short();
    let [.., third, second, first, _] = leaves;
    let bound = [first, second, third.max(target as u32)].map(|leaf| i128::from(leaf) + 1);
    if bound.iter().product::<i128>() > EXACT.into() {
        return None;
    }
    let mut triples = Triples {
        weights,
        goal: Goal::of(&target.into()),
        kinds: [0; 1 << TILES],
        namings: [1; 1 << TILES],
        values: [0; BRANCHES],
        chances: [0.0; BRANCHES],
        of_set: [const { 0..0 }; SETS.len()],
        sets_with: [0; SLOTS],
    };
    triples.count_equals(&leaves[..TILES]);
    triples.list(leaves);
    Some(triples.sum(f64::from(tiles.contains(&target)), enough))
}

impl Triples<'_> {
    fn count_equals(&mut self, sorted: &[u32]) {
        for (tile, value) in sorted.iter().enumerate() {
            let (first, copies) = (
                sorted.partition_point(|other| other < value),
                sorted.iter().filter(|&other| other == value).count(),
            );
            for others in 0..1 << tile {
                let free = copies as u16 - (self.kinds[others] >> (4 * first) & 15) as u16;
                self.kinds[others | 1 << tile] = self.kinds[others] + (1 << (4 * first));
                self.namings[others | 1 << tile] = self.namings[others] * free;
            }
        }
    }

    fn list(&mut self, leaves: [u32; TILES + 1]) {
        let (mut latest, mut end) = ([0; SLOTS / 4], 0);
        for (set, &its_leaves) in SETS.iter().enumerate() {
            let start = end;
            if let Some(&leaf) = leaves.get(set) {
                (self.values[end], self.chances[end], end) = (leaf, 1.0, end + 1);
                self.sets_with[leaf as usize % SLOTS] |= 1 << set;
            }
            for (leaf, rest) in partings(its_leaves) {
                for rest in self.of_set[rest].clone() {
                    for value in results(leaves[leaf], self.values[rest]).map(|value| value as u32) {
                        // A third of the values are repeats, which are told without a jump that could not be
                        // predicted: nearly always, a repeat is the latest value with its remainder.
                        let sets = &mut self.sets_with[value as usize % SLOTS];
                        let is_latest =
                            std::mem::replace(&mut latest[value as usize % (SLOTS / 4)], value) == value;
                        let mut is_new = (*sets >> set & 1 == 0) & (value > 0);
                        *sets |= u64::from(value > 0) << set;
                        if u8::from(is_new) + u8::from(is_latest) + u8::from(value == 0) == 0 {
                            is_new = !self.values[start..end].contains(&value);
                        }
                        self.values[end] = value;
                        end += usize::from(is_new);
                    }
                }
            }
            self.of_set[set] = start..end;
        }
    }

    /// Adds each triple to `total`, by way of its two earliest sets.
    fn sum(&mut self, mut total: f64, enough: f64) -> f64 {
        for &(first, second, thirds) in &PAIRS {
            total += self.sum_across([first, second].map(usize::from), thirds);
            if total > enough {
                break;
            }
        }
        total
    }

    #[inline(always)]
    fn sum_across(&mut self, [first, second]: [usize; 2], thirds: u64) -> f64 {
        let sets = |triples: &Self, value: u64| triples.sets_with[value as usize % SLOTS] & thirds;
        let (mut total, others) = (0.0, self.of_set[second].clone());
        for place in self.of_set[first].clone() {
            let (a, value) = (Branch { set: first, place }, self.values[place]);
            // Looking at all before following any leaves the loop with nothing to predict.
            let mut matches = 0;
            for start in others.clone().step_by(LANES) {
                let remainders =
                    remainders(value, *self.values[start..].first_chunk().expect("there is room"));
                for lane in 0..LANES {
                    let any = remainders.iter().fold(0, |any, of| any | self.sets_with[of[lane] as usize]);
                    matches |= u64::from(any & thirds != 0) << lane << (start - others.start);
                }
            }
            matches &= (1 << others.len()) - 1;
            for b in ones(matches).map(|place| Branch { set: second, place: others.start + place }) {
                let results = results(value, self.values[b.place]);
                let found =
                    (0..4).fold(0, |found, nth| found | u64::from(sets(self, results[nth]) != 0) << nth);
                for nth in ones(found) {
                    total += self.complete([a, b], results[nth], FAMILIES[nth], sets(self, results[nth]));
                }
            }
        }
        total
    }

    /// The chance of the ways in which a branch of one of `sets` has the value that two others make.
    #[inline(never)]
    fn complete(&mut self, [a, b]: [Branch; 2], value: u64, family: Family, sets: u64) -> f64 {
        let (mut total, Ok(value)) = (0.0, u32::try_from(value)) else { return 0.0 };
        for set in ones(sets) {
            // No value is listed twice, so a sum finds it, and unlike a search that needs no jump.
            let among = self.of_set[set].clone();
            let nth = |(&other, nth): (&u32, u32)| u32::from(other == value) * nth;
            let Some(nth) =
                self.values[among.clone()].iter().zip(1..u32::MAX).map(nth).sum::<u32>().checked_sub(1)
            else {
                continue;
            };
            let place = among.start + nth as usize;
            let triple = [a, b, Branch { set, place }];
            let [x, y, z] = triple.map(Branch::leaves);
            let outer = usize::from(y >= TARGET) + 2 * usize::from(z >= TARGET);
            let step = self.steps(triple[outer], [triple[(outer + 1) % 3], triple[(outer + 2) % 3]], family);
            let chance = triple.into_iter().fold(step, |chance, branch| chance * self.chance_of(branch));
            total += chance / f64::from(self.namings[usize::from((x | y | z) % TARGET)]);
        }
        total
    }

    /// The chance of a branch's own steps.
    #[inline(always)]
    fn chance_of(&mut self, branch: Branch) -> f64 {
        if self.chances[branch.place] == 0.0 {
            self.chances[branch.place] = self.work_out(branch);
        }
        self.chances[branch.place]
    }

    fn work_out(&mut self, branch: Branch) -> f64 {
        let (mut total, value) = (0.0, u64::from(self.values[branch.place]));
        for (leaf, set) in partings(branch.leaves()) {
            let (leaf, rests) = (Branch { set: leaf, place: leaf }, self.of_set[set].clone());
            // Two bits for each rest: whether a sum, and whether a product, links it with the leaf and the value.
            let links = self.values[rests.clone()].iter().rev().fold(0, |links, &rest| {
                let (a, b) = (u64::from(self.values[leaf.place]), u64::from(rest));
                let (high, low) = (a.max(b), a.min(b));
                let by_sum = (high + low == value) | (high - low == value);
                let by_product = (high * low == value) | (value * low == high);
                links << 2 | u64::from(by_product) << 1 | u64::from(by_sum)
            });
            for link in ones(links) {
                let rest = Branch { set, place: rests.start + link / 2 };
                let (result, operands) = match [leaf, rest].map(|part| part.leaves() >= TARGET) {
                    [true, _] => (leaf, [branch, rest]),
                    [_, true] => (rest, [branch, leaf]),
                    _ => (branch, [leaf, rest]),
                };
                total += self.steps(result, operands, FAMILIES[link % 2 * 2]) * self.chance_of(rest);
            }
        }
        total
    }

    /// The chance of one step. It is compiled for each operation apart.
    #[inline(always)]
    fn price(&self, op: Basic, step: &Operands) -> f64 {
        let [left, right] =
            [0, 1].map(|side| Operand { value: &step.values[side], is_made: step.are_made[side] });
        chance_at(
            Move { left, op, right, result: &step.values[2], is_last: step.is_last }
                .cost(self.goal, self.weights),
        )
    }

    /// The chance of each step of a family that makes the value of `result` from those of `operands`.
    fn steps(&self, result: Branch, [a, b]: [Branch; 2], family: Family) -> f64 {
        let [high, low] = if self.values[a.place] < self.values[b.place] { [b, a] } else { [a, b] };
        let [x, y, z] = [high, low, result].map(|branch| i64::from(self.values[branch.place]));
        let [left, right] = [high, low].map(Branch::leaves);
        let step = Operands {
            values: [x, y, z].map(Number::from),
            are_made: [left, right].map(|leaves| !leaves.is_power_of_two()),
            is_last: result.leaves() == TARGET,
        };
        let total = match family {
            Family::Sum if x + y == z => self.price(Basic::Add, &step),
            Family::Sum => self.price(Basic::Sub, &step),
            Family::Product if y > 1 && x * y == z => self.price(Basic::Mul, &step),
            Family::Product => {
                // Equal values divide either way round, unless both are tiles.
                let ways = 1 + u8::from(x == y && !(left.is_power_of_two() && right.is_power_of_two()));
                f64::from(ways) * self.price(Basic::Div, &step)
                    + if y == 1 { self.price(Basic::Mul, &step) } else { 0.0 }
            }
        };
        // Swapping two operands of equal tiles gives no new naming, though `namings` counts one.
        let are_twins =
            (left | right) < TARGET && self.kinds[usize::from(left)] == self.kinds[usize::from(right)];
        if are_twins { 2.0 * total } else { total }
    }
}

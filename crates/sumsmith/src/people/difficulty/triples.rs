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
use crate::math::{Number, Ops};
use crate::rules::{Arithmetic, Use};
use crate::search::tuned::{Basic, Family, Task};

const TILES: usize = 6;
/// A set of leaves has a bit for each tile, and this one for the target.
const TARGET: u8 = 1 << TILES;
/// Three leaves up to this size make nothing past a `u32`.
const LARGEST: i64 = 1600;
/// Enough that few probes match by mistake, and few enough to stay in the nearest cache.
const SLOTS: usize = 4096;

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
/// The sets of no more leaves than the index.
const UP_TO_SIZE: [u64; 4] = [0, (1 << 7) - 1, (1 << 28) - 1, (1 << 63) - 1];
/// For any leaves, the sets that have none of them.
const APART_FROM: [u64; 128] = {
    let (mut apart, mut next) = ([0; 128], 0);
    while next < 128 * SETS.len() {
        let (leaves, place) = (next % 128, next / 128);
        apart[leaves] |= ((SETS[place] & leaves as u8 == 0) as u64) << place;
        next += 1;
    }
    apart
};

/// The places of the bits that are set.
fn places(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// The different values that two make in each family, with 0 for none.
#[inline(always)]
fn results(a: u32, b: u32) -> [(u64, Family); 4] {
    let (high, low) = (a.max(b), a.min(b));
    let quotient = if (high % low == 0) & (low > 1) { high / low } else { 0 };
    let (high, low) = (u64::from(high), u64::from(low));
    [
        (high + low, Family::Sum),
        (high - low, Family::Sum),
        (high * low, Family::Product),
        (quotient.into(), Family::Product),
    ]
}

/// The trees of one set of leaves that have one value: what they make or, if they hold the target, what they need.
#[derive(Clone, Copy)]
struct Branch {
    leaves: u8,
    last_join: u16,
    /// It is 0 until it is first wanted, which for most is never.
    chance: f64,
}

/// One way to get a branch, from a leaf and a smaller branch.
#[derive(Clone, Copy)]
struct Join {
    leaf: u8,
    family: Family,
    rest: u16,
    /// The one before for the same branch.
    earlier: u16,
}

const NO_JOIN: u16 = u16::MAX;

struct Triples<'a> {
    weights: &'a Weights,
    goal: Goal,
    /// For each set of tiles, how many it has of each value, in four bits each.
    kinds: [u32; 1 << TILES],
    /// For each set of tiles, in how many ways equal tiles can stand for them. So often is each way met.
    namings: [u16; 1 << TILES],
    /// In order of their sets.
    branches: Vec<Branch>,
    values: Vec<u32>,
    joins: Vec<Join>,
    of_set: [Range<usize>; SETS.len()],
    /// For each remainder, the sets that have a value with it.
    sets_with: [u64; SLOTS],
}

/// The sum that the tuned search gives, but for its last bits, if this is a puzzle of the kind. It may stop once
/// it is above `enough`.
pub(super) fn chance(task: &Task, weights: &Weights, enough: f64) -> Option<f64> {
    let (rules, tiles, target) = (task.rules(), task.numbers(), task.target());
    let is_tv = rules.usage == Use::Any && rules.arithmetic == Arithmetic::Positive && rules.ops == Ops::ALL;
    if !is_tv || tiles.len() != TILES || tiles.iter().chain([&target]).any(|&leaf| leaf > LARGEST) {
        return None;
    }
    let mut leaves = [target as u32; TILES + 1];
    leaves.iter_mut().zip(tiles).for_each(|(leaf, &tile)| *leaf = tile as u32);
    leaves[..TILES].sort_unstable();
    let mut triples = Triples {
        weights,
        goal: Goal::of(&target.into()),
        kinds: [0; 1 << TILES],
        namings: [1; 1 << TILES],
        branches: Vec::with_capacity(1024),
        values: Vec::with_capacity(1024),
        joins: Vec::with_capacity(2048),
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
        // The latest branch with each remainder. A value that it misses is listed twice, which does no harm.
        let (mut place_of, mut latest) = ([0; 128], [0u16; 512]);
        for (place, &set) in SETS.iter().enumerate() {
            let start = self.values.len();
            let branch = Branch { leaves: set, last_join: NO_JOIN, chance: 0.0 };
            if set.is_power_of_two() {
                self.values.push(leaves[place]);
                self.branches.push(Branch { chance: 1.0, ..branch });
            }
            // Two leaves part in one way, and three in three.
            for leaf in places(set.into()).take([0, 0, 1, 3][set.count_ones() as usize]) {
                for rest in Range::clone(&self.of_set[place_of[usize::from(set) ^ 1 << leaf]]) {
                    for (value, family) in results(leaves[leaf], self.values[rest]) {
                        // Taking a new branch back costs less than a jump that cannot be predicted.
                        let (value, new) = (value as u32, self.values.len());
                        self.values.push(value);
                        self.branches.push(branch);
                        let latest = &mut latest[value as usize % 512];
                        let old = usize::from(*latest).min(new);
                        let own =
                            select_unpredictable((old >= start) & (self.values[old] == value), old, new);
                        let earlier =
                            std::mem::replace(&mut self.branches[own].last_join, self.joins.len() as u16);
                        self.joins.push(Join { leaf: leaf as u8, family, rest: rest as u16, earlier });
                        *latest = own as u16;
                        let length = new + usize::from((own == new) & (value > 0));
                        self.values.truncate(length);
                        self.branches.truncate(length);
                    }
                }
            }
            self.values[start..]
                .iter()
                .for_each(|&value| self.sets_with[value as usize % SLOTS] |= 1 << place);
            (self.of_set[place], place_of[usize::from(set)]) = (start..self.values.len(), place);
        }
    }

    /// Adds each triple to `total`, by way of its two earliest sets.
    fn sum(&mut self, mut total: f64, enough: f64) -> f64 {
        for (second, &seconds_leaves) in SETS.iter().enumerate() {
            for first in places(APART_FROM[usize::from(seconds_leaves)] & ((1 << second) - 1)) {
                let leaves = SETS[first] | seconds_leaves;
                let (size, with_target) = (leaves.count_ones() as usize, !APART_FROM[usize::from(TARGET)]);
                // A third branch as large as the others together has a middle step at each end. The one away
                // from the target counts.
                let thirds = match leaves & TARGET {
                    0 => UP_TO_SIZE[size.min(3)] & with_target,
                    _ => UP_TO_SIZE[(size - 1).min(3)],
                };
                let thirds = thirds & APART_FROM[usize::from(leaves)] & u64::MAX << (second + 1);
                if thirds != 0 {
                    total += self.sum_across([first, second], thirds);
                }
            }
            if total > enough {
                break;
            }
        }
        total
    }

    #[inline(always)]
    fn sum_across(&mut self, [first, second]: [usize; 2], thirds: u64) -> f64 {
        let mut total = 0.0;
        for a in self.of_set[first].clone() {
            let value = self.values[a];
            for b in self.of_set[second].clone() {
                let results = results(value, self.values[b]);
                let sets = results.map(|(value, _)| self.sets_with[value as usize % SLOTS] & thirds);
                if sets[0] | sets[1] | sets[2] | sets[3] != 0 {
                    let found = (0..4).fold(0, |found, place| found | u64::from(sets[place] != 0) << place);
                    total += places(found)
                        .map(|place| self.complete([a, b], results[place], sets[place]))
                        .sum::<f64>();
                }
            }
        }
        total
    }

    /// The chance of the ways in which a branch of one of `sets` has the value that two others make.
    #[inline(never)]
    fn complete(&mut self, [a, b]: [usize; 2], (value, family): (u64, Family), sets: u64) -> f64 {
        let (mut total, Ok(value)) = (0.0, u32::try_from(value)) else { return 0.0 };
        for set in places(sets) {
            let values = self.values[self.of_set[set].clone()].iter().rev();
            let matches = values.fold(0, |matches, &other| matches << 1 | u64::from(other == value));
            if matches == 0 {
                continue;
            }
            let start = self.of_set[set].start;
            let thirds: f64 = places(matches).map(|place| self.chance_of(start + place)).sum();
            let triple = [a, b, start + matches.trailing_zeros() as usize];
            let [x, y, z] = triple.map(|branch| self.branches[branch].leaves);
            let outer = usize::from(y >= TARGET) + 2 * usize::from(z >= TARGET);
            let step = self.steps(triple[outer], [triple[(outer + 1) % 3], triple[(outer + 2) % 3]], family);
            total += step * self.chance_of(a) * self.chance_of(b) * thirds
                / f64::from(self.namings[usize::from((x | y | z) % TARGET)]);
        }
        total
    }

    /// The chance of a branch's own steps.
    #[inline(always)]
    fn chance_of(&mut self, branch: usize) -> f64 {
        if self.branches[branch].chance == 0.0 { self.work_out(branch) } else { self.branches[branch].chance }
    }

    fn work_out(&mut self, branch: usize) -> f64 {
        let (mut total, mut next) = (0.0, self.branches[branch].last_join);
        while let Some(&Join { leaf, family, rest, earlier }) = self.joins.get(usize::from(next)) {
            let (leaf, rest) = (usize::from(leaf), usize::from(rest));
            let (result, operands) = match [leaf, rest].map(|part| self.branches[part].leaves >= TARGET) {
                [true, _] => (leaf, [branch, rest]),
                [_, true] => (rest, [branch, leaf]),
                _ => (branch, [leaf, rest]),
            };
            total += self.steps(result, operands, family) * self.chance_of(rest);
            next = earlier;
        }
        self.branches[branch].chance = total;
        total
    }

    /// The chance of each step of a family that makes the value of `result` from those of `operands`.
    fn steps(&self, result: usize, operands: [usize; 2], family: Family) -> f64 {
        let [a, b] = operands;
        let [high, low] = if self.values[a] < self.values[b] { [b, a] } else { [a, b] };
        let [x, y, z] = [high, low, result].map(|branch| i64::from(self.values[branch]));
        let [left, right] = [high, low].map(|branch| self.branches[branch].leaves);
        let is_last = self.branches[result].leaves == TARGET;
        let chance = |op| {
            let ([x, y, result], [x_is_made, y_is_made]) =
                (&[x, y, z].map(Number::from), [left, right].map(|leaves| !leaves.is_power_of_two()));
            let (left, right) =
                (Operand { value: x, is_made: x_is_made }, Operand { value: y, is_made: y_is_made });
            chance_at(Move { left, op, right, result, is_last }.cost(self.goal, self.weights))
        };
        let total = match family {
            Family::Sum => chance(if x + y == z { Basic::Add } else { Basic::Sub }),
            Family::Product if y > 1 && x * y == z => chance(Basic::Mul),
            Family::Product => {
                // Equal values divide either way round, unless both are tiles.
                let ways = 1 + u8::from(x == y && !(left.is_power_of_two() && right.is_power_of_two()));
                f64::from(ways) * chance(Basic::Div) + if y == 1 { chance(Basic::Mul) } else { 0.0 }
            }
        };
        // Swapping two operands of equal tiles gives no new naming, though `namings` counts one.
        let are_twins =
            (left | right) < TARGET && self.kinds[usize::from(left)] == self.kinds[usize::from(right)];
        if are_twins { 2.0 * total } else { total }
    }
}

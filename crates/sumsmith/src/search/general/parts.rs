//! Parts of the given numbers, and the ways to split one in two.
//!
//! A part is known by what it holds, not by where that came from, so equal parts share one table: within a
//! puzzle, between the targets of a range, and between the sets of a census.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::SmallVec;

use super::cost::{Cost, TIERS};
use super::steps::Steps;
use super::table::Table;
use crate::limits::{Budget, Meter, Stop};
use crate::math::{Number, Op};
use crate::rules::{Extra, Rules};

/// A given number.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tile {
    pub number: Number,
    /// The number as a digit, if it can be part of a numeral.
    pub digit: Option<u8>,
}

impl Tile {
    pub fn new(number: Number, is_written: bool, steps: &Steps) -> Self {
        let has_numerals = steps.has(Extra::Join) || steps.has(Extra::Decimal);
        let digit = number.to_i64().filter(|digit| (0..10).contains(digit) && has_numerals && !is_written);
        Self { number, digit: digit.map(|digit| digit as u8) }
    }
}

pub(super) type Tiles = SmallVec<[Tile; 8]>;

/// Some given numbers, all of which are to be used: in their order if that is given, and otherwise rising.
pub(super) struct Part {
    pub tiles: Box<[Tile]>,
    /// Nothing that it makes is larger in size, but for a lone number above the ceiling.
    pub bound: f64,
    /// The most square roots in a row that can each change a value.
    pub most_roots: u8,
    /// Whether a minus sign is tried in front of a sum or a product. With both `+` and `-` it can go on the first
    /// term instead, unless that is a number too large to be the result of a step.
    pub negates_runs: bool,
    /// The tier that stands in for each, where the two have the same or the tiles are too few to be worth both.
    tiers: [u8; TIERS.len()],
    /// Whether its tiles can be written as one numeral.
    pub has_numerals: bool,
    /// One for each of the [`TIERS`].
    pub shelves: [Shelf; TIERS.len()],
    /// Held while a table is made.
    pub listing: Mutex<()>,
    /// A few values that it makes at no cost.
    pub samples: OnceLock<Vec<Number>>,
    /// By the size of the near side, from 1 up.
    splits: Box<[OnceLock<Vec<Split>>]>,
}

/// The place for a part's table of one tier.
#[derive(Default)]
pub(super) struct Shelf {
    pub table: OnceLock<Box<Table>>,
    /// The work done for want of the table.
    pub rent: AtomicUsize,
    /// The rent at which the table is next thought of.
    pub review_at: AtomicUsize,
}

/// A part in two. The search goes through the table of the near side, and asks the far side for the rest.
pub(super) struct Split {
    /// It has no more tiles than the far side.
    pub near: Arc<Part>,
    pub far: Arc<Part>,
    /// It matters only if the order is given.
    pub near_is_left: bool,
}

impl Part {
    fn new(tiles: &[Tile], steps: &Steps) -> Self {
        let has_numerals = tiles.iter().all(|tile| tile.digit.is_some())
            && steps.has(if tiles.len() > 1 { Extra::Join } else { Extra::Decimal });
        // Take the height of a fraction to be its top plus its bottom. None of the four operations gives more
        // than the product of its operands' heights, and a numeral has no more than 20 for each digit.
        let height = |tile: &Tile| match (tile.digit, tile.number.small()) {
            (Some(_), _) => 20.0,
            (None, Some((top, bottom))) => top.abs() as f64 + bottom as f64,
            (None, None) => f64::INFINITY,
        };
        let grows =
            [Extra::Power, Extra::Factorial, Extra::DoubleFactorial].into_iter().any(|e| steps.has(e));
        let height = if grows { f64::INFINITY } else { tiles.iter().map(height).product() };
        let is_oversize = |tile: &Tile| !steps.admits(&tile.number);
        // Each root halves the digits, and 32 numbers of 10^18 have fewer than 2^12 bits.
        let most_roots = match steps.ceiling {
            Some(_) => 6,
            None => (libm::log2(height).min(4096.0) as u32).max(1).ilog2() as u8 + 1,
        };
        let has_both_signs = steps.rules.ops.contains(Op::Add) && steps.rules.ops.contains(Op::Sub);
        Self {
            tiles: tiles.into(),
            bound: steps.ceiling.map_or(height, |ceiling| height.min(ceiling as f64)) * (1.0 + 1e-9),
            most_roots,
            negates_runs: !has_both_signs || tiles.iter().any(is_oversize),
            has_numerals,
            tiers: match (steps.has_negatives, !steps.rules.extras.is_empty()) {
                _ if tiles.len() <= 2 => [3, 3, 3, 3],
                (false, false) => [3, 3, 3, 3],
                (true, false) => [0, 3, 3, 3],
                (false, true) => [1, 1, 2, 3],
                (true, true) => [0, 1, 2, 3],
            },
            shelves: Default::default(),
            listing: Mutex::new(()),

            samples: OnceLock::new(),
            splits: (0..if steps.is_one_run { tiles.len().min(2) } else { tiles.len() } / 2)
                .map(|_| OnceLock::new())
                .collect(),
        }
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// The lowest tier with all that costs `allowance` or less.
    #[inline]
    pub fn tier(&self, allowance: Cost) -> usize {
        self.tiers[TIERS[..TIERS.len() - 1].iter().filter(|&&limit| limit < allowance).count()].into()
    }

    /// The smallest of its tables that has all that costs `allowance` or less.
    #[inline]
    pub fn table(&self, allowance: Cost) -> Option<&Table> {
        self.shelves[self.tier(allowance)..].iter().find_map(|shelf| shelf.table.get()).map(|table| &**table)
    }

    /// The sizes that the near side of a split can have.
    pub fn near_sizes(&self) -> std::ops::RangeInclusive<usize> {
        1..=self.splits.len()
    }
}

/// Every part met so far under one set of rules. Threads share it.
pub(super) struct Stock {
    pub steps: Steps,
    parts: Mutex<HashTable<(u64, Arc<Part>)>>,
    hasher: DefaultHashBuilder,
    bytes: AtomicUsize,
}

impl Stock {
    pub fn new(rules: Rules) -> Self {
        Self {
            steps: Steps::new(rules),
            parts: Mutex::default(),
            hasher: Default::default(),
            bytes: 0.into(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// Accounts for memory about to be allocated.
    pub fn charge(&self, bytes: usize, budget: &Budget) -> Result<(), Stop> {
        budget.charge(bytes)?;
        self.bytes.fetch_add(bytes, Relaxed);
        Ok(())
    }

    pub fn refund(&self, bytes: usize, budget: &Budget) {
        self.bytes.fetch_sub(bytes, Relaxed);
        budget.refund(bytes.min(budget.bytes_used()));
    }

    /// The part that holds these tiles, which are rising unless the order is given.
    pub fn part(&self, tiles: &[Tile], budget: &Budget) -> Result<Arc<Part>, Stop> {
        let hash = self.hasher.hash_one(tiles);
        let mut parts = self.parts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, part)) = parts.find(hash, |(other, part)| *other == hash && *part.tiles == *tiles) {
            return Ok(part.clone());
        }
        let levels = tiles.len() / 2 * size_of::<OnceLock<Vec<Split>>>();
        self.charge(size_of::<Part>() + size_of_val(tiles) + levels + 128, budget)?;
        let part = Arc::new(Part::new(tiles, &self.steps));
        parts.insert_unique(hash, (hash, part.clone()), |&(hash, _)| hash);
        Ok(part)
    }

    /// The splits of a part whose near side has `size` tiles.
    #[inline]
    pub fn splits<'p>(&self, part: &'p Part, size: usize, meter: &mut Meter) -> Result<&'p [Split], Stop> {
        let slot = &part.splits[size - 1];
        if let Some(splits) = slot.get() {
            return Ok(splits);
        }
        let splits = self.find_splits(&part.tiles, size, meter)?;
        Ok(slot.get_or_init(|| splits))
    }

    #[inline(never)]
    fn find_splits(&self, tiles: &[Tile], size: usize, meter: &mut Meter) -> Result<Vec<Split>, Stop> {
        let (mut splits, budget) = (Vec::new(), meter.budget);
        let mut add = |near: &[Tile], far: &[Tile], near_is_left| {
            meter.tick(256)?;
            self.charge(2 * size_of::<Split>(), budget)?;
            splits.push(Split { near: self.part(near, budget)?, far: self.part(far, budget)?, near_is_left });
            Ok(())
        };
        let is_half = 2 * size == tiles.len();
        if self.steps.is_ordered {
            let (far, near) = tiles.split_at(tiles.len() - size);
            add(near, far, false)?;
            if !is_half {
                add(&tiles[..size], &tiles[size..], true)?;
            }
        } else {
            for chosen in Choices::new(tiles, size, 0) {
                let (near, far) = (pick(tiles, chosen), pick(tiles, !chosen));
                if !is_half || near <= far {
                    add(&near, &far, false)?;
                }
            }
        }
        Ok(splits)
    }
}

/// The tiles at the places that have a bit in `chosen`.
pub(super) fn pick(tiles: &[Tile], chosen: u32) -> Tiles {
    tiles
        .iter()
        .zip(0..)
        .filter(|(_, place)| chosen >> place & 1 == 1)
        .map(|(tile, _)| tile.clone())
        .collect()
}

/// The different lists that some of the tiles make, kept in their order, each as a bit for each place taken.
pub(super) struct Choices<'t> {
    tiles: &'t [Tile],
    size: usize,
    /// The places that every choice takes.
    required: u32,
    /// The places taken so far, and the next to try.
    chosen: u32,
    next: usize,
}

impl<'t> Choices<'t> {
    pub fn new(tiles: &'t [Tile], size: usize, required: u32) -> Self {
        Self { tiles, size, required, chosen: 0, next: 0 }
    }
}

impl Iterator for Choices<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        loop {
            let (place, left) = (self.next, self.size - self.chosen.count_ones() as usize);
            let start = (u32::BITS - self.chosen.leading_zeros()) as usize;
            let required = u64::from(self.required);
            let skips_required = (required & ((1 << place) - 1)) >> start != 0;
            if left == 0 || place + left > self.tiles.len() || skips_required {
                let last = start.checked_sub(1)?;
                (self.chosen, self.next) = (self.chosen ^ 1 << last, start);
                continue;
            }
            self.next += 1;
            // An equal tile that was just passed over leads to the same lists.
            let is_new = required >> place & 1 == 1 || !self.tiles[start..place].contains(&self.tiles[place]);
            if is_new && ((required >> self.next).count_ones() as usize) < left {
                self.chosen |= 1 << place;
                if left == 1 {
                    return Some(self.chosen);
                }
            }
        }
    }
}

//! Everything that one part makes within some cost, with the least cost of each value.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::cost::{Cost, NEVER};
use crate::math::Number;

/// How many offers to fetch ahead for at once.
pub(super) const AHEAD: usize = 64;

/// The least costs of a value and of its negative. 0 has only the first.
pub(super) type Costs = [Cost; 2];

/// A value and its negative share an entry, which quarters the pairs of entries to combine.
#[derive(Clone)]
pub(super) struct Entry {
    /// 0 or more.
    pub size: Number,
    pub costs: Costs,
    /// The size as a float. It only ever rules values out, with a margin for its error.
    pub estimate: f64,
}

impl Entry {
    #[inline]
    pub fn least_cost(&self) -> Cost {
        self.costs[0].min(self.costs[1])
    }

    /// The values that are made, each with its cost.
    #[inline]
    pub fn values(&self) -> impl Iterator<Item = (Number, Cost)> {
        let signed = |sign| if sign == 0 { self.size.clone() } else { -self.size.clone() };
        (0..2).filter(|&sign| self.costs[sign] < NEVER).map(move |sign| (signed(sign), self.costs[sign]))
    }
}

#[derive(Default)]
pub(super) struct Table {
    pub entries: Vec<Entry>,
    /// An open hash table of the entries, at most half full. A slot has the high half of a hash above 1 more than
    /// a place in `entries`, or is 0. No library's table can [fetch ahead](Self::fetch_ahead).
    slots: Vec<u64>,
    pub filter: Filter,
    by_cost: OnceLock<Vec<Entry>>,
    by_estimate: OnceLock<Vec<(f64, u32)>>,
}

impl Table {
    /// The most that room for one entry takes, with its share of the slots and the filter.
    pub const ENTRY_BYTES: usize = size_of::<Entry>() + 16 + 6;

    /// The place of a size among the entries, or else the slot for it.
    #[inline(always)]
    fn find(&self, size: &Number, hash: u64) -> Result<usize, usize> {
        let mut at = hash as usize;
        loop {
            at &= self.slots.len() - 1;
            let slot = self.slots[at];
            let Some(place) = (slot as u32 as usize).checked_sub(1) else { return Err(at) };
            if (slot ^ hash) >> 32 == 0 && self.entries[place].size == *size {
                return Ok(place);
            }
            at += 1;
        }
    }

    /// The least cost of a value, or [`NEVER`].
    #[inline]
    pub fn cost(&self, value: &Number) -> Cost {
        let size = value.clone().abs();
        let place = self.find(&size, hash(&size));
        place.map_or(NEVER, |place| self.entries[place].costs[usize::from(value.is_negative())])
    }

    /// Brings into the cache what offers of these sizes will read. Loads with no branch between them overlap,
    /// where each offer would wait for its own.
    pub fn fetch_ahead(&self, offers: &[(Number, Costs)]) {
        let slot = |size| self.slots[hash(size) as usize & (self.slots.len() - 1)];
        let places: ArrayVec<_, AHEAD> =
            offers.iter().map(|(size, _)| (slot(size) as u32).saturating_sub(1)).collect();
        std::hint::black_box(
            places.iter().fold(0, |all, &place| all ^ self.entries[place as usize].costs[0]),
        );
    }

    /// Notes that a size is made at these costs, given room for it. It gives the entry's place if either cost is
    /// the least so far.
    #[inline(always)]
    pub fn offer(&mut self, size: Number, costs: Costs) -> Option<usize> {
        let hash = hash(&size);
        match self.find(&size, hash) {
            Ok(place) => {
                let known = &mut self.entries[place].costs;
                let old = std::mem::replace(known, [known[0].min(costs[0]), known[1].min(costs[1])]);
                (old != *known).then_some(place)
            }
            Err(at) => {
                self.entries.push(Entry {
                    estimate: size.to_f64(),
                    size,
                    costs: costs.map(|cost| cost.min(NEVER)),
                });
                self.slots[at] = hash >> 32 << 32 | self.entries.len() as u64;
                Some(self.entries.len() - 1)
            }
        }
    }

    /// Makes room for `capacity` entries in all, a power of 2, unless the system has no more memory.
    pub fn grow(&mut self, capacity: usize) -> Option<()> {
        i32::try_from(capacity).ok()?;
        self.slots = Vec::new();
        self.slots.try_reserve_exact(2 * capacity).ok()?;
        self.slots.resize(2 * capacity, 0);
        self.entries.try_reserve_exact(capacity - self.entries.len()).ok()?;
        for (entry, count) in self.entries.iter().zip(1..) {
            let hash = hash(&entry.size);
            let (Ok(at) | Err(at)) = self.find(&entry.size, hash);
            self.slots[at] = hash >> 32 << 32 | count;
        }
        Some(())
    }

    /// Ends the offers.
    pub fn finish(&mut self) {
        self.entries.shrink_to_fit();
        self.filter = Filter::of(&self.entries);
    }

    /// The entries, the cheapest first and then the smallest. `charge` is asked for the memory.
    #[inline]
    pub fn by_cost<E>(&self, charge: impl FnOnce(usize) -> Result<(), E>) -> Result<&[Entry], E> {
        if self.by_cost.get().is_none() {
            charge(size_of_val(&self.entries[..]))?;
        }
        Ok(self.by_cost.get_or_init(|| {
            let mut entries = self.entries.clone();
            entries.sort_unstable_by(|a, b| {
                a.least_cost().cmp(&b.least_cost()).then_with(|| a.size.cmp(&b.size))
            });
            entries
        }))
    }

    /// Each entry's estimate and place, rising. `charge` is asked for the memory.
    pub fn by_estimate<E>(&self, charge: impl FnOnce(usize) -> Result<(), E>) -> Result<&[(f64, u32)], E> {
        if self.by_estimate.get().is_none() {
            charge(self.entries.len() * size_of::<(f64, u32)>())?;
        }
        Ok(self.by_estimate.get_or_init(|| {
            let mut list: Vec<_> = self.entries.iter().map(|entry| entry.estimate).zip(0..).collect();
            list.sort_unstable_by_key(|(estimate, _)| estimate.to_bits());
            list
        }))
    }
}

const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

#[inline(always)]
fn hash(size: &Number) -> u64 {
    let (top, bottom) = size.small().unwrap_or_else(|| (size.to_f64().to_bits() as i64, 0));
    let mixed = (top as u64 ^ (bottom as u64).wrapping_mul(MIXER).rotate_left(32)).wrapping_mul(MIXER);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(MIXER);
    mixed ^ mixed >> 32
}

/// Says from a float that a table lacks a size, which spares the search nearly all its exact arithmetic.
///
/// Floats fall in cells of 2^22 neighbours. Each size sets two bits for its cell, and for the next cell too if
/// it is within [`Filter::TOLERANCE`] of the edge.
#[derive(Default)]
pub(super) struct Filter {
    words: Vec<u64>,
    /// What takes a hash down to a place among the words.
    shift: u32,
}

impl Filter {
    /// How many floats away from a size's estimate another estimate of it may be.
    const TOLERANCE: u64 = 1 << 15;
    /// A difference is within the tolerance if it is at least this share of its operands, each of which is
    /// within 3 floats of its value.
    pub const LEAST_DIFFERENCE: f64 = 1.0 / 1024.0;

    fn of(entries: &[Entry]) -> Self {
        let count = (entries.len() / 3 + 2).next_power_of_two();
        let mut filter = Self { words: vec![0; count], shift: 64 - count.ilog2() };
        for bits in entries.iter().map(|entry| entry.estimate.to_bits()) {
            for bits in [bits.saturating_sub(Self::TOLERANCE), bits + Self::TOLERANCE] {
                let (word, mask) = filter.locate(bits);
                filter.words[word] |= mask;
            }
        }
        filter
    }

    #[inline(always)]
    fn locate(&self, bits: u64) -> (usize, u64) {
        // Half a cell is added so that round numbers lie in the middle of one.
        let mixed = (bits.wrapping_add(1 << 21) >> 22).wrapping_mul(MIXER);
        let word = (mixed >> self.shift) as usize;
        (word, 1 << (mixed >> 26 & 63) | 1 << (mixed >> 32 & 63))
    }

    /// False only if no size is that near `estimate`.
    #[inline(always)]
    pub fn may_have(&self, estimate: f64) -> bool {
        let (word, mask) = self.locate(estimate.to_bits());
        self.words[word] & mask == mask
    }
}

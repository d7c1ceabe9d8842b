//! Everything that one part makes within some cost, with the least cost of each value.

use std::sync::OnceLock;

use hashbrown::HashTable;

use super::cost::{Cost, NEVER};
use crate::math::Number;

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
    /// Places in `entries`, by size.
    index: HashTable<u32>,
    pub filter: Filter,
    by_cost: OnceLock<Vec<Entry>>,
    by_estimate: OnceLock<Vec<(f64, u32)>>,
}

impl Table {
    /// The most that room for one entry takes, with its share of the index and the filter.
    pub const ENTRY_BYTES: usize = size_of::<Entry>() + 12 + 6;

    /// The least cost of a value, or [`NEVER`].
    #[inline]
    pub fn cost(&self, value: &Number) -> Cost {
        let size = value.clone().abs();
        let place = self.index.find(hash(&size), |&place| self.entries[place as usize].size == size);
        place.map_or(NEVER, |&place| self.entries[place as usize].costs[usize::from(value.is_negative())])
    }

    /// Notes that a size is made at these costs. It gives the entry's place if either is the least so far.
    #[inline(always)]
    pub fn offer(&mut self, size: Number, costs: Costs) -> Option<u32> {
        let (entries, hash) = (&mut self.entries, hash(&size));
        if let Some(&place) = self.index.find(hash, |&place| entries[place as usize].size == size) {
            let known = &mut entries[place as usize].costs;
            let old = std::mem::replace(known, [known[0].min(costs[0]), known[1].min(costs[1])]);
            return (old != *known).then_some(place);
        }
        let place = entries.len() as u32;
        entries.push(Entry { estimate: size.to_f64(), size, costs: costs.map(|cost| cost.min(NEVER)) });
        self.index.insert_unique(hash, place, |&place| self::hash(&entries[place as usize].size));
        Some(place)
    }

    /// Makes room for `capacity` entries in all, unless the system has no more memory.
    pub fn grow(&mut self, capacity: usize) -> Option<()> {
        u32::try_from(capacity).ok()?;
        self.entries.try_reserve_exact(capacity - self.entries.len()).ok()?;
        // Filling a new index in the order of the entries reads memory in sequence, as growing the old would not.
        let rehash = |&place: &u32| hash(&self.entries[place as usize].size);
        self.index = HashTable::new();
        self.index.try_reserve(capacity, rehash).ok()?;
        (0..self.entries.len() as u32)
            .for_each(|place| _ = self.index.insert_unique(rehash(&place), place, rehash));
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
    mixed ^ mixed >> 32
}

/// Says from a float that a table lacks a size, which spares the search nearly all its exact arithmetic.
///
/// Floats fall in cells of 2^22 neighbours. Each size sets two bits for its cell, and for the next cell too if
/// it is within [`Filter::TOLERANCE`] of the edge.
#[derive(Default)]
pub(super) struct Filter {
    words: Vec<u64>,
}

impl Filter {
    /// How many floats away from a size's estimate another estimate of it may be.
    const TOLERANCE: u64 = 1 << 15;
    /// A difference is within the tolerance if it is at least this share of its operands, each of which is
    /// within 3 floats of its value.
    pub const LEAST_DIFFERENCE: f64 = 1.0 / 1024.0;

    fn of(entries: &[Entry]) -> Self {
        let mut filter = Self { words: vec![0; (entries.len() / 3 + 2).next_power_of_two()] };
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
        let word = (mixed >> (64 - self.words.len().trailing_zeros())) as usize;
        (word, 1 << (mixed >> 26 & 63) | 1 << (mixed >> 32 & 63))
    }

    /// False only if no size is that near `estimate`.
    #[inline(always)]
    pub fn may_have(&self, estimate: f64) -> bool {
        let (word, mask) = self.locate(estimate.to_bits());
        self.words[word] & mask == mask
    }
}

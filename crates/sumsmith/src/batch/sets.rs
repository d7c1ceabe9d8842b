//! The sets of one size that a deck can give.

use std::ops::RangeInclusive;

use crate::base::SortShort;
use crate::rules::{Deck, Numbers, Order, Pool};

/// Numbers above this are Countdown's large tiles.
const LARGEST_SMALL: i64 = 10;
/// The most sets that are ever gone through just to count or to list them: some hundredths of a second.
pub(super) const MOST_LISTED: u64 = 500_000;

pub(super) struct Sets {
    /// The numbers that every set has, because the rules say that they must be used.
    pub fixed: Numbers,
    /// The pools that the other numbers come from, each with how many it gives.
    pub parts: Vec<(Pool, usize)>,
    pub size: usize,
    pub order: Order,
}

impl Sets {
    pub fn new(deck: &Deck, size: usize) -> Self {
        let (fixed, rest) = deck.split_off_musts().expect("a deck has the numbers that must be used");
        Self { parts: vec![(rest, size - fixed.len())], fixed, size, order: deck.rules.order }
    }

    /// Only the sets with so many large numbers. The error is how many they can have.
    pub fn with_large(deck: &Deck, size: usize, large: usize) -> Result<Self, RangeInclusive<usize>> {
        let all = Self::new(deck, size);
        let (pool, free) = &all.parts[0];
        let (high, low) = pool.split_at(pool.tiles().partition_point(|&tile| tile > LARGEST_SMALL));
        let fixed = all.fixed.iter().filter(|&&tile| tile > LARGEST_SMALL).count();
        let possible = fixed + free.saturating_sub(low.tiles().len())..=fixed + high.tiles().len().min(*free);
        if !possible.contains(&large) {
            return Err(possible);
        }
        Ok(Self { parts: vec![(high, large - fixed), (low, free + fixed - large)], ..all })
    }

    /// How many there are if order is ignored. The count stops at `u64::MAX`.
    pub fn count_unordered(&self) -> u64 {
        self.parts.iter().fold(1, |sets: u64, (pool, count)| sets.saturating_mul(pool.count_sets(*count)))
    }

    /// How many there are. Past [`MOST_LISTED`] sets in given order, it is only a bound.
    pub fn count(&self) -> u64 {
        match (self.order, self.count_unordered()) {
            (Order::Any, sets) => sets,
            (Order::Given, ..=MOST_LISTED) => {
                self.unordered().fold(0, |sum: u64, set| sum.saturating_add(self.count_orders(&set)))
            }
            (Order::Given, sets) => (1..=self.size as u64).fold(sets, u64::saturating_mul),
        }
    }

    /// Each set once, whatever the order, with its largest number first.
    pub fn unordered(&self) -> Box<dyn Iterator<Item = Numbers> + Send + '_> {
        let mut sets: Box<dyn Iterator<Item = Numbers> + Send> =
            Box::new(std::iter::once(self.fixed.clone()));
        for (pool, count) in &self.parts {
            sets = Box::new(sets.flat_map(move |start| {
                pool.sets(*count).map(move |mut set| {
                    if !start.is_empty() {
                        set.extend_from_slice(&start);
                        set.sort_short_by(|a, b| b.cmp(a));
                    }
                    set
                })
            }));
        }
        sets
    }

    /// Each set once. Where order does not count, its numbers rise.
    pub fn iter(&self) -> impl Iterator<Item = Numbers> {
        self.unordered().flat_map(move |mut rising| {
            rising.reverse();
            (0..self.count_orders(&rising)).map(move |rank| {
                let mut set = rising.clone();
                self.arrange(&mut set, rank);
                set
            })
        })
    }

    /// How many sets one of the [unordered](Self::unordered) stands for. The count stops at `u64::MAX`.
    pub fn count_orders(&self, sorted: &[i64]) -> u64 {
        if self.order == Order::Any {
            return 1;
        }
        // The multinomial coefficient, a number at a time. Even 32! fits.
        let copies = sorted.chunk_by(i64::eq).flat_map(|run| 1..=run.len() as u128);
        copies
            .zip(1..)
            .fold(1, |orders, (copy, length)| orders * length / copy)
            .try_into()
            .unwrap_or(u64::MAX)
    }

    /// Puts a sorted set in the order that has this `rank` among all its orders.
    pub fn arrange(&self, set: &mut [i64], mut rank: u64) {
        let mut orders = u128::from(self.count_orders(set));
        for place in 0..set.len() {
            if rank == 0 {
                return;
            }
            let (rest, mut chosen) = (&mut set[place..], 0);
            for run in rest.chunk_by(i64::eq) {
                let starting_so = orders * run.len() as u128 / rest.len() as u128;
                if u128::from(rank) < starting_so {
                    orders = starting_so;
                    break;
                }
                rank -= starting_so as u64;
                chosen += run.len();
            }
            rest[..=chosen].rotate_right(1);
        }
    }
}

/// How often `tile` is among `numbers`.
pub(super) fn copies(numbers: &[i64], tile: i64) -> usize {
    numbers.iter().filter(|&&number| number == tile).count()
}

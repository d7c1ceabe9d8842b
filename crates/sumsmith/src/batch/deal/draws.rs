//! The puzzles of one size, in the order in which they are tried: drawn as the game draws them, until
//! that stops turning up new ones, and then, where there are few enough, every one that is left.

use num_integer::Integer;

use super::DealError;
use super::selection::{DealOptions, Draw, SetKey};
use crate::base::Random;
use crate::rules::{Deck, Numbers, Pool, Span};

/// Numbers above this are Countdown's large tiles.
const LARGEST_SMALL: i64 = 10;
/// Effort is counted in searches of four numbers. This much, a second or two, is spent on finding nothing.
const PATIENCE: u64 = 3_000_000;
/// A space that takes no more effort than this is gone through in full before giving up.
const SMALL_SPACE: u64 = 20_000_000;
const MOST_SETS: u64 = 500_000;

pub(super) struct Draws {
    /// The pools to draw from, each with how many numbers it gives.
    parts: Vec<(Pool, usize)>,
    size: usize,
    targets: Span,
    sets: u64,
    /// How many targets of one set can be in the shard.
    slots: u64,
    effort_each: u64,
    /// The draws come in blocks, each with a random stream of its own, so that threads can share them.
    pub block_length: u64,
    pub next_block: u64,
    /// The draws since the last new puzzle.
    dry: u64,
    phase: Phase,
}

enum Phase {
    Drawing,
    /// Every set with every slot, in steps of `stride` around the whole space.
    Remainder {
        sets: Vec<Numbers>,
        stride: u64,
    },
    Over {
        is_complete: bool,
    },
}

impl Draws {
    pub fn new(deck: &Deck, size: usize, options: &DealOptions) -> Result<Self, DealError> {
        let tiles = deck.pool.tiles();
        let parts = match options.large {
            None => vec![(deck.pool.clone(), size)],
            Some(large) => {
                let (high, low) = deck.pool.split_at(tiles.partition_point(|&tile| tile > LARGEST_SMALL));
                let possible = size.saturating_sub(low.tiles().len())..=size.min(high.tiles().len());
                if !possible.contains(&large) {
                    return Err(DealError::Large(*possible.start(), *possible.end()));
                }
                vec![(high, large), (low, size - large)]
            }
        };
        let sets =
            parts.iter().fold(1, |sets: u64, (pool, count)| sets.saturating_mul(pool.count_sets(*count)));
        let search = 3u64.pow(size.clamp(4, 10) as u32 - 4);
        Ok(Self {
            parts,
            size,
            targets: deck.targets,
            sets,
            slots: deck.targets.count().div_ceil(options.shard.count),
            effort_each: if options.is_rated() { 8 * search } else { search },
            block_length: if size <= 6 { 64 } else { 1 },
            next_block: 0,
            dry: 0,
            phase: Phase::Drawing,
        })
    }

    /// How many puzzles there are at most.
    pub fn space(&self) -> u64 {
        self.sets.saturating_mul(self.slots)
    }

    pub fn is_small(&self) -> bool {
        self.sets <= MOST_SETS && self.space().saturating_mul(self.effort_each) <= SMALL_SPACE
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    /// Whether every puzzle of this size has been tried.
    pub fn was_complete(&self) -> bool {
        matches!(self.phase, Phase::Over { is_complete: true })
    }

    /// Gives `visit` the draws of one block that the options admit.
    pub fn for_each_in<E>(
        &self,
        block: u64,
        options: &DealOptions,
        mut visit: impl FnMut(Draw) -> Result<(), E>,
    ) -> Result<(), E> {
        let is_remainder = u64::from(!matches!(self.phase, Phase::Drawing));
        let mut random = Random::new(options.seed, block << 7 | is_remainder << 6 | self.size as u64);
        for place in block * self.block_length..(block + 1) * self.block_length {
            let (mut numbers, slot) = match &self.phase {
                Phase::Drawing => (self.draw_numbers(&mut random), random.below(self.slots)),
                Phase::Remainder { sets, stride } if place < self.space() => {
                    let (slot, set) = ((u128::from(place) * u128::from(*stride) % u128::from(self.space()))
                        as u64)
                        .div_rem(&self.sets);
                    (sets[set as usize].clone(), slot)
                }
                _ => break,
            };
            let set = SetKey::new(&numbers);
            let offset = options.shard.first_offset(set, self.targets.first()) + slot * options.shard.count;
            let target = self.targets.first() + offset as i64;
            let key = set.with_target(target);
            if offset < self.targets.count() && options.admits(key) {
                if self.parts.len() > 1 || is_remainder == 1 {
                    random.shuffle(&mut numbers);
                }
                visit(Draw { numbers, target, key })?;
            }
        }
        Ok(())
    }

    /// Draws without putting back, so the order is random too.
    #[inline]
    fn draw_numbers(&self, random: &mut Random) -> Numbers {
        let mut numbers = Numbers::new();
        for (pool, count) in &self.parts {
            let mut places = arrayvec::ArrayVec::<usize, { crate::MAX_NUMBERS }>::new();
            while places.len() < *count {
                let place = random.index(pool.tiles().len());
                if !places.contains(&place) {
                    places.push(place);
                    numbers.push(pool.tiles()[place]);
                }
            }
        }
        numbers
    }

    /// Moves past one block, and says whether the blocks after it are still the ones to try.
    pub fn finish_block(&mut self, found_new: bool, options: &DealOptions) -> bool {
        self.next_block += 1;
        self.dry = if found_new { 0 } else { self.dry + self.block_length };
        let drawn = self.next_block * self.block_length;
        let is_dry = self.dry.saturating_mul(self.effort_each) > PATIENCE;
        let is_spent = drawn > self.space().saturating_mul(2).max(20_000);
        self.phase = match self.phase {
            Phase::Drawing if is_dry && self.is_small() || is_spent && self.sets <= MOST_SETS => {
                self.remainder(options)
            }
            Phase::Drawing if is_dry => Phase::Over { is_complete: false },
            Phase::Remainder { .. } if drawn >= self.space() => Phase::Over { is_complete: true },
            _ => return true,
        };
        self.next_block = 0;
        false
    }

    fn remainder(&self, options: &DealOptions) -> Phase {
        let extend = |sets: Vec<Numbers>, (pool, count): &(Pool, usize)| {
            sets.iter()
                .flat_map(|start| {
                    pool.sets(*count).map(move |rest| start.iter().copied().chain(rest).collect())
                })
                .collect()
        };
        let mut sets = self.parts.iter().fold(vec![Numbers::new()], extend);
        Random::new(options.seed, 0).shuffle(&mut sets);
        // A stride near the golden section spreads neighbours far apart.
        let stride = (self.space() / 89 * 55..).find(|stride| stride.gcd(&self.space()) == 1).unwrap_or(1);
        Phase::Remainder { sets, stride }
    }
}

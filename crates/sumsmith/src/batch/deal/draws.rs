//! The puzzles of one size, in the order in which they are tried: drawn as the game draws them, until
//! that stops turning up new ones, and then, where there are few enough, every one that is left.
//!
//! Users' data sets are defined by their seeds. So every constant here, and each use of the random stream,
//! is part of the interface.

use num_integer::Integer;

use super::error::{DealError, Filter, Tally};
use super::options::DealOptions;
use crate::base::Random;
use crate::batch::key::SetKey;
use crate::batch::sets::{MOST_LISTED, Sets, copies};
use crate::limits::Stop;
use crate::rules::{Deck, MAX_NUMBERS, Order, Pool, Span};

/// Effort is counted in searches of four numbers. This much, a second or two, is spent on finding nothing.
const PATIENCE: u64 = 3_000_000;
/// A space that takes no more effort than this is gone through in full before giving up.
const SMALL_SPACE: u64 = 20_000_000;
/// About so many draws that need no search take the time of one unit of effort.
const DRAWS_PER_EFFORT: u64 = 32;

pub(super) struct Draws {
    pub sets: Sets,
    /// How many sets there are, and how many if order is ignored.
    set_count: u64,
    unordered_count: u64,
    /// Where each different number is as likely at each place, these are they.
    digits: Option<Vec<i64>>,
    aim: Aim,
    /// How many targets one set can be tried with.
    slots: u64,
    effort_each: u64,
    /// The draws come in blocks, each with a random stream of its own, so that threads can share them.
    block_length: u64,
    pub next_block: u64,
    /// The draws since the last new puzzle, and how many of them were searched.
    dry_draws: u64,
    dry_searches: u64,
    /// Whether the other sizes have run out too, so that it is worth going on while that is cheap.
    is_last_resort: bool,
    phase: Phase,
}

/// Where targets come from.
enum Aim {
    /// Each is as likely.
    Range(Span),
    /// One more number of the pool. The list has each different one.
    Pool(Pool, Vec<i64>),
}

enum Phase {
    Drawing,
    /// Drawing has found nothing for a while, though with few searches. It waits for the other sizes to run out.
    Resting,
    Remainder(Remainder),
    Over {
        is_complete: bool,
    },
}

/// Every set with every slot, in steps of `stride` around the whole space.
struct Remainder {
    /// The numbers of each unordered set in turn.
    numbers: Vec<i64>,
    /// For each of those sets, shuffled: its place in `numbers`, and how many sets come before its first order.
    starts: Vec<(usize, u64)>,
    stride: u64,
}

impl Draws {
    pub fn new(deck: &Deck, size: usize, options: &DealOptions) -> Result<Self, DealError> {
        let sets = match options.large {
            None => Sets::new(deck, size),
            Some(large) => Sets::with_large(deck, size, large)
                .map_err(|possible| DealError::Large(*possible.start(), *possible.end()))?,
        };
        let (aim, slots) = if deck.draws_target {
            if deck.pool.tiles().len() == size {
                return Err(DealError::NoTargetLeft(size));
            }
            let kinds: Vec<_> = deck.pool.runs().map(|run| run[0]).collect();
            let slots = kinds.len() as u64;
            (Aim::Pool(deck.pool.clone(), kinds), slots)
        } else {
            (Aim::Range(deck.targets), deck.targets.count().div_ceil(options.shard.count))
        };
        // Such a pool stands for the digits of a ticket, not for a pack that runs short.
        let are_digits = sets.order == Order::Given
            && options.large.is_none()
            && deck.pool.runs().all(|run| run.len() >= size);
        let search =
            3u64.pow(size.clamp(4, 10) as u32 - 4) * if deck.rules.extras.is_empty() { 1 } else { 8 };
        Ok(Self {
            set_count: sets.count(),
            unordered_count: sets.count_unordered(),
            sets,
            digits: are_digits.then(|| deck.pool.runs().map(|run| run[0]).collect()),
            aim,
            slots,
            effort_each: if options.is_rated() { 8 * search } else { search },
            block_length: if size <= 6 { 64 } else { 1 },
            next_block: 0,
            dry_draws: 0,
            dry_searches: 0,
            is_last_resort: false,
            phase: Phase::Drawing,
        })
    }

    /// How many puzzles there are at most.
    pub fn space(&self) -> u64 {
        self.set_count.saturating_mul(self.slots)
    }

    pub fn is_small(&self) -> bool {
        self.unordered_count <= MOST_LISTED && self.space().saturating_mul(self.effort_each) <= SMALL_SPACE
    }

    pub fn has_more(&self) -> bool {
        matches!(self.phase, Phase::Drawing | Phase::Remainder(_))
    }

    /// Whether every puzzle of this size has been tried.
    pub fn was_complete(&self) -> bool {
        matches!(self.phase, Phase::Over { is_complete: true })
    }

    /// Goes on, if it was only resting.
    pub fn wake(&mut self) -> bool {
        if matches!(self.phase, Phase::Resting) {
            (self.phase, self.is_last_resort) = (Phase::Drawing, true);
        }
        self.has_more()
    }

    /// Fills `rows` with the draws of one block that are in the shard: each one's numbers, and then its target.
    pub fn fill(&self, block: u64, options: &DealOptions, rows: &mut Vec<i64>, tally: &mut Tally) {
        let (size, is_remainder) = (self.sets.size, matches!(self.phase, Phase::Remainder(_)));
        let mut random = Random::new(options.seed, block << 7 | u64::from(is_remainder) << 6 | size as u64);
        let is_sorted = self.sets.parts.len() > 1 || !self.sets.fixed.is_empty();
        let shuffles = if is_remainder { self.sets.order == Order::Any } else { is_sorted };
        rows.resize(self.block_length as usize * (size + 1), 0);
        let mut length = 0;
        for place in block * self.block_length..(block + 1) * self.block_length {
            let numbers = &mut rows[length..][..size];
            let slot = match &self.phase {
                Phase::Remainder(_) if place >= self.space() => break,
                Phase::Remainder(remainder) => self.look_up(remainder, place, numbers),
                _ => self.draw(&mut random, numbers),
            };
            let Some(target) = self.target(numbers, slot, options, tally) else { continue };
            if shuffles {
                // Only a draw that is admitted takes from the stream.
                if let Err(filter) = options.admit(numbers, target) {
                    tally.refuse(filter, 1);
                    continue;
                }
                random.shuffle(numbers);
            }
            rows[length + size] = target;
            length += size + 1;
        }
        rows.truncate(length);
    }

    /// Draws some numbers, and gives the slot of their target.
    #[inline(always)]
    fn draw(&self, random: &mut Random, numbers: &mut [i64]) -> u64 {
        let mut free = numbers.iter_mut();
        self.sets.fixed.iter().zip(&mut free).for_each(|(&fixed, number)| *number = fixed);
        if let Some(digits) = &self.digits {
            free.for_each(|number| *number = digits[random.index(digits.len())]);
        } else {
            for (pool, count) in &self.sets.parts {
                // Without putting back, so the order is random too.
                let (tiles, mut places) = (pool.tiles(), arrayvec::ArrayVec::<usize, MAX_NUMBERS>::new());
                for number in (&mut free).take(*count) {
                    let place = loop {
                        let place = random.index(tiles.len());
                        if places.iter().all(|&taken| taken != place) {
                            break place;
                        }
                    };
                    places.push(place);
                    *number = tiles[place];
                }
            }
        }
        let Aim::Pool(pool, kinds) = &self.aim else { return random.below(self.slots) };
        loop {
            // The copies of a number that were drawn are taken to be its first.
            let place = random.index(pool.tiles().len());
            let tile = pool.tiles()[place];
            if place >= pool.places(tile).start + copies(numbers, tile) {
                return kinds.partition_point(|&kind| kind > tile) as u64;
            }
        }
    }

    /// Sets `numbers` to those at one place of the remainder, and gives the slot of their target.
    fn look_up(&self, remainder: &Remainder, place: u64, numbers: &mut [i64]) -> u64 {
        let scattered = u128::from(place) * u128::from(remainder.stride) % u128::from(self.space());
        let (slot, set) = (scattered as u64).div_rem(&self.set_count);
        let (start, before) = remainder.starts[match self.sets.order {
            Order::Any => set as usize,
            Order::Given => remainder.starts.partition_point(|&(_, before)| before <= set) - 1,
        }];
        numbers.copy_from_slice(&remainder.numbers[start..][..numbers.len()]);
        self.sets.arrange(numbers, set - before);
        slot
    }

    /// The target in a slot, if these numbers can have it in this shard.
    #[inline(always)]
    fn target(&self, numbers: &[i64], slot: u64, options: &DealOptions, tally: &mut Tally) -> Option<i64> {
        let (shard, set) = (options.shard, || SetKey::new(numbers, Order::Any));
        let target = match &self.aim {
            Aim::Range(targets) => {
                let offset = shard.first_offset(set, targets.first()) + slot * shard.count;
                (offset < targets.count()).then(|| targets.first() + offset as i64)
            }
            Aim::Pool(pool, kinds) => {
                let target = kinds[slot as usize];
                if copies(numbers, target) >= pool.places(target).len() {
                    return None;
                }
                (shard.first_offset(set, target) == 0).then_some(target)
            }
        };
        if target.is_none() {
            tally.refuse(Filter::Shard, 1);
        }
        target
    }

    /// Moves past one block, and says whether the blocks after it are still the ones to try.
    pub fn finish_block(
        &mut self,
        found_new: bool,
        searches: u64,
        seed: u64,
        memory: usize,
    ) -> Result<bool, Stop> {
        self.next_block += 1;
        (self.dry_draws, self.dry_searches) = if found_new {
            (0, 0)
        } else {
            (self.dry_draws + self.block_length, self.dry_searches + searches)
        };
        let drawn = self.next_block * self.block_length;
        let seems_dry = self.dry_draws.saturating_mul(self.effort_each) > PATIENCE;
        let is_dry =
            seems_dry && self.dry_searches * self.effort_each + self.dry_draws / DRAWS_PER_EFFORT > PATIENCE;
        let is_spent = drawn > self.space().saturating_mul(2).max(20_000);
        self.phase = match self.phase {
            Phase::Drawing
                if seems_dry && self.is_small() || is_spent && self.unordered_count <= MOST_LISTED =>
            {
                self.next_block = 0;
                Phase::Remainder(self.remainder(seed, memory)?)
            }
            Phase::Drawing if is_dry => Phase::Over { is_complete: false },
            Phase::Drawing if seems_dry && !self.is_last_resort => Phase::Resting,
            Phase::Remainder(_) if drawn >= self.space() => Phase::Over { is_complete: true },
            _ => return Ok(true),
        };
        Ok(false)
    }

    fn remainder(&self, seed: u64, memory: usize) -> Result<Remainder, Stop> {
        let (count, size) = (self.unordered_count as usize, self.sets.size);
        if count * (size * size_of::<i64>() + size_of::<(usize, u64)>()) > memory {
            return Err(Stop::Memory);
        }
        let mut numbers = Vec::with_capacity(count * size);
        numbers.extend(self.sets.unordered().flatten());
        let mut starts: Vec<_> = (0..count).map(|set| (set * size, 0)).collect();
        Random::new(seed, 0).shuffle(&mut starts);
        let mut sets = 0;
        for (start, before) in &mut starts {
            *before = sets;
            sets += self.sets.count_orders(&numbers[*start..][..size]);
        }
        // A stride near the golden section spreads neighbours far apart.
        let stride = (self.space() / 89 * 55..).find(|stride| stride.gcd(&self.space()) == 1).unwrap_or(1);
        Ok(Remainder { numbers, starts, stride })
    }
}

//! Dealing puzzles: drawn as the game draws them, then filtered, and never the same one twice.

mod draws;
mod error;
mod exclusions;
mod options;
mod parts;
mod sieve;
mod trial;

use std::collections::VecDeque;

use draws::Draws;
use error::Tally;
pub use error::{DealError, Filter};
pub use exclusions::{Excluded, ExclusionList, Exclusions};
use hashbrown::HashSet;
pub use options::{DealOptions, Needs, Solvable};
pub use parts::{Shard, Split, SplitBy};
pub use trial::Dealt;
use trial::Trial;

use super::job::Job;
use super::key::{Key, SetKey};
use crate::limits::{Limits, Stage, Stop};
use crate::people::Rating;
use crate::rules::{Deck, MAX_TARGETS};
use crate::search::Team;

/// The most that it takes to remember one puzzle, while the set of them is growing.
const BYTES_EACH: u64 = 32;
/// In a space no larger than this, the same draws come up often enough for refusals to be worth remembering.
const MOST_REMEMBERED: u64 = 1 << 21;

/// An iterator over dealt puzzles. If it cannot deal them all, its last item is an error.
///
/// [`Limits::timeout`] is the time for finding each puzzle. The monitor hears how many have been dealt.
///
/// ```
/// use sumsmith::{DealOptions, Dealer, Deck, Game, Limits, Split};
///
/// let deck = Deck::of(Game::TinyZero);
/// let options = DealOptions { count: 100, seed: 1, split: Some(Split::Train), ..DealOptions::default() };
/// for dealt in Dealer::new(deck, options, Limits::default())? {
///     assert!(dealt?.answer.is_exact());
/// }
/// # Ok::<(), sumsmith::DealError>(())
/// ```
pub struct Dealer {
    deck: Deck,
    options: DealOptions,
    /// With the memory that is left for searching.
    job: Job,
    team: Team,
    /// One for each size that has more to try. They take turns.
    hands: VecDeque<Hand>,
    spent: Vec<Hand>,
    /// The puzzles that need no second look.
    seen: HashSet<Key>,
    remembers_refusals: bool,
    tally: Tally,
    dealt: u64,
}

struct Hand {
    draws: Draws,
    ready: VecDeque<Dealt>,
    /// What ends the deal once those are gone.
    stop: Option<Stop>,
    /// Whether the block in hand has given a new puzzle.
    found_in_block: bool,
    /// How many blocks to try next time. It grows, so a small deal does little work that it does not need.
    blocks: u64,
}

impl Dealer {
    /// Checks the options against the deck.
    pub fn new(deck: Deck, mut options: DealOptions, mut limits: Limits) -> Result<Self, DealError> {
        check(&deck, &options)?;
        options.exclude.sort();
        let may_do = |&size: &usize| options.needs.is_none_or(|needs| needs.meets(deck.counts_used(size)));
        let hand = |size| {
            let draws = Draws::new(&deck, size, &options)?;
            Ok(Hand { draws, ready: VecDeque::new(), stop: None, found_in_block: false, blocks: 1 })
        };
        let hands = deck.sizes().filter(may_do).map(hand).collect::<Result<VecDeque<_>, DealError>>()?;
        if hands.is_empty() {
            let [fewest, most] = [deck.sizes.start(), deck.sizes.end()].map(|&size| deck.counts_used(size));
            return Err(DealError::NeedsOutOfReach(*fewest.start()..=*most.end()));
        }
        let most = hands.iter().fold(0, |most: u64, hand| most.saturating_add(hand.draws.space()));
        if options.count > most && !hands.iter().all(|hand| hand.draws.is_small()) {
            return Err(DealError::TooMany { asked: options.count, most });
        }
        let memory = limits.memory.saturating_sub(options.exclude.bytes()) as u64;
        let remembers_refusals = most <= MOST_REMEMBERED.min(memory / 4 / BYTES_EACH);
        let remembered = if remembers_refusals { most } else { options.count.min(most) };
        limits.memory =
            memory.checked_sub(remembered.saturating_mul(BYTES_EACH)).ok_or(Stop::Memory)? as usize;
        let (team, spent, seen, tally) = Default::default();
        let job = Job::start(&limits);
        Ok(Self { deck, options, job, team, hands, spent, seen, remembers_refusals, tally, dealt: 0 })
    }

    /// The deck that it deals from.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// Tries some more blocks of draws on all threads, and keeps the new puzzles in the order drawn.
    fn refill(&mut self, hand: &mut Hand) -> Result<(), Stop> {
        let Self { deck, options, job, seen, .. } = &*self;
        job.report(Stage::Deal, self.dealt, options.count);
        let blocks: Vec<u64> = (hand.draws.next_block..).take(hand.blocks as usize).collect();
        let trial = Trial::new(deck, options, &hand.draws, seen, self.remembers_refusals);
        let tried = self.team.map(&job.limits, &blocks, |solver, &block| trial.run(block, solver, job))?;
        for block in tried {
            let before = hand.ready.len();
            hand.ready.extend(
                block.kept.into_iter().filter(|(key, _)| self.seen.insert(*key)).map(|(_, dealt)| dealt),
            );
            self.seen.extend(block.refused);
            self.tally.add(&block.tally);
            block.stop.map_or(Ok(()), Err)?;
            hand.found_in_block |= hand.ready.len() > before;
            if block.is_late {
                // If it found a puzzle in time, the block is taken up again when that one is gone.
                return if hand.ready.is_empty() { Err(Stop::Timeout) } else { Ok(()) };
            }
            let found_new = std::mem::take(&mut hand.found_in_block);
            if !hand.draws.finish_block(
                found_new,
                block.searches,
                self.options.seed,
                self.job.limits.memory,
            )? {
                break;
            }
        }
        // Each block's puzzles wait in memory. A few stay in cache, but threads need many to be worth starting.
        let Limits { memory, threads, .. } = self.job.limits;
        let most = (memory >> 20).clamp(1, if threads == 1 { 16 } else { 128 * threads }) as u64;
        // Twice as many would bring the puzzles found to about three times those that are ready.
        if 3 * hand.ready.len() as u64 * (self.hands.len() as u64 + 1) < self.options.count - self.dealt {
            hand.blocks = (2 * hand.blocks).min(most);
        }
        Ok(())
    }

    /// Finds the next puzzle, where the hand whose turn it is has none ready.
    fn search(&mut self) -> Result<(), DealError> {
        self.job.restart();
        loop {
            let Some(mut hand) = self.hands.pop_front() else {
                self.hands.extend(self.spent.extract_if(.., |hand| hand.draws.wake()));
                if self.hands.is_empty() {
                    return Err(self.ran_out());
                }
                continue;
            };
            while hand.ready.is_empty() && hand.stop.is_none() && hand.draws.has_more() {
                hand.stop = self.refill(&mut hand).err();
            }
            match hand.stop {
                _ if !hand.ready.is_empty() => {
                    self.hands.push_front(hand);
                    return Ok(());
                }
                Some(stop) => return Err(stop.into()),
                None => self.spent.push(hand),
            }
        }
    }

    fn ran_out(&self) -> DealError {
        let (rules, usual) = (self.deck.rules, self.deck.game.rules());
        let mut loosen = Vec::new();
        for filter in self.tally.strictest_first() {
            if filter != Filter::Solvable || self.options.solvable == Solvable::No {
                loosen.push(filter);
            } else {
                // Whoever wants solvable puzzles needs rules that make more of them.
                loosen.extend(rules.ceiling.map(|_| Filter::Ceiling));
                loosen.extend((rules.ops != usual.ops).then_some(Filter::Ops));
            }
        }
        // These choose what is drawn, so they refuse nothing.
        let has_shards = self.options.shard.count > 1 && !loosen.contains(&Filter::Shard);
        loosen.extend(has_shards.then_some(Filter::Shard));
        loosen.extend(self.options.large.map(|_| Filter::Large));
        loosen.extend((!rules.must.is_empty()).then_some(Filter::Must));
        let are_all = self.spent.iter().all(|hand| hand.draws.was_complete());
        DealError::RanOut { asked: self.options.count, found: self.dealt, are_all, loosen }
    }
}

/// Refuses options that no puzzle could meet.
fn check(deck: &Deck, options: &DealOptions) -> Result<(), DealError> {
    let &DealOptions { test_share, split_by, .. } = options;
    let has_no_target = |&split: &Split| {
        let is_other = |target| split_by.split(SetKey(0), target, test_share) != split;
        let is_by_range = split_by == SplitBy::Target && !deck.draws_target;
        is_by_range && deck.targets.count() <= MAX_TARGETS as u64 && deck.targets.iter().all(is_other)
    };
    Err(match options {
        _ if !(test_share > 0.0 && test_share < 1.0) => DealError::TestShare,
        DealOptions { level: Some(_), solvable: Solvable::No, .. } => DealError::LevelOfImpossible,
        DealOptions { level: Some(_), .. } if !Rating::is_measured(&deck.rules) => DealError::LevelOfUnrated,
        DealOptions { needs: Some(_), solvable: Solvable::No, .. } => DealError::NeedsOfImpossible,
        DealOptions { split: Some(split), .. } if has_no_target(split) => DealError::EmptySplit(*split),
        _ => return Ok(()),
    })
}

impl Iterator for Dealer {
    type Item = Result<Dealt, DealError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.dealt >= self.options.count {
            return None;
        }
        if self.hands.front().is_none_or(|hand| hand.ready.is_empty())
            && let Err(failure) = self.search()
        {
            self.dealt = self.options.count;
            return Some(Err(failure));
        }
        let dealt = self.hands.front_mut()?.ready.pop_front();
        self.hands.rotate_left(1);
        self.dealt += 1;
        dealt.map(Ok)
    }
}

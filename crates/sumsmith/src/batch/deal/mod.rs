//! Dealing puzzles: drawn as the game draws them, then filtered, and never the same one twice.

mod draws;
mod selection;

use std::collections::VecDeque;

use draws::Draws;
use hashbrown::HashSet;
pub use selection::{DealOptions, Exclusions, Shard, Solvable, Split};
use selection::{Draw, Key};

use crate::limits::{Budget, Limits, Stop};
use crate::math::{Field, Record};
use crate::people::Rating;
use crate::rules::{Deck, Puzzle};
use crate::search::{Answer, Team, Workspace};

/// The most that it takes to remember one puzzle, while the set of them is growing.
const BYTES_EACH: u64 = 32;

/// Why a deal cannot start, or ends early.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DealError {
    /// The shard is not `K/N` with `K` below `N`.
    #[error("write a shard as K/N, from 0/N up to N-1/N")]
    Shard,
    /// The test share is not between 0 and 1.
    #[error("the test share must be above 0 and below 1")]
    TestShare,
    /// The pool cannot give that many large numbers. These are the fewest and the most that it can.
    #[error("with this pool and size, the count of large numbers (above 10) must be from {0} to {1}")]
    Large(usize, usize),
    /// A level was asked of puzzles with no solution.
    #[error("only solvable puzzles have a level")]
    LevelOfImpossible,
    /// More were asked for than the pool and the range can hold. None is dealt.
    #[error("0 puzzles were found: {asked} were asked for, but no more than {most} exist with these options")]
    TooMany {
        /// How many were asked for.
        asked: u64,
        /// A bound on how many exist, solvable or not.
        most: u64,
    },
    /// The deal ran out of puzzles.
    #[error("only {found} of {asked} puzzles were found: {}", if *.are_all { "there are no more with these options" } else { "a long search turned up no more" })]
    RanOut {
        /// How many were asked for.
        asked: u64,
        /// How many were dealt.
        found: u64,
        /// Whether it is proved that there are no more.
        are_all: bool,
    },
    /// A limit stopped it.
    #[error("the deal is unfinished: {0}")]
    Stopped(#[from] Stop),
}

/// One dealt puzzle.
#[derive(Clone, Debug)]
pub struct Dealt {
    /// The puzzle with its answer.
    pub answer: Answer,
    /// Its rating, if that was asked for.
    pub rating: Option<Rating>,
}

impl Record for Dealt {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        (&self.answer, self.rating).fields(sink);
    }
}

/// An iterator over dealt puzzles. If it cannot deal them all, its last item is an error.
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
    limits: Limits,
    team: Team,
    /// One for each size that has not run out. They take turns.
    hands: VecDeque<Hand>,
    seen: HashSet<Key>,
    dealt: u64,
    are_all: bool,
}

struct Hand {
    draws: Draws,
    ready: VecDeque<Dealt>,
    /// How many blocks to try next time. It grows, so a small deal does little work that it does not need.
    blocks: u64,
}

impl Dealer {
    /// Checks the options against the deck.
    pub fn new(deck: Deck, options: DealOptions, limits: Limits) -> Result<Self, DealError> {
        if !(options.test_share > 0.0 && options.test_share < 1.0) {
            return Err(DealError::TestShare);
        }
        if options.level.is_some() && options.solvable == Solvable::No {
            return Err(DealError::LevelOfImpossible);
        }
        let hand =
            |size| Ok(Hand { draws: Draws::new(&deck, size, &options)?, ready: VecDeque::new(), blocks: 1 });
        let hands = deck.sizes.clone().map(hand).collect::<Result<VecDeque<_>, DealError>>()?;
        let most = hands.iter().fold(0, |most: u64, hand| most.saturating_add(hand.draws.space()));
        if options.count > most && !hands.iter().all(|hand| hand.draws.is_small()) {
            return Err(DealError::TooMany { asked: options.count, most });
        }
        if options.count.min(most).saturating_mul(BYTES_EACH) > limits.memory as u64 {
            return Err(Stop::Memory.into());
        }
        Ok(Self {
            deck,
            options,
            limits,
            team: Team::default(),
            hands,
            seen: HashSet::new(),
            dealt: 0,
            are_all: true,
        })
    }

    /// Tries some more blocks of draws on all threads, and keeps the new puzzles in the order drawn.
    fn refill(&mut self, hand: &mut Hand) -> Result<(), Stop> {
        let blocks: Vec<u64> = (hand.draws.next_block..).take(hand.blocks as usize).collect();
        let most = (self.limits.memory as u64 >> 20).clamp(1, 256 * self.limits.threads as u64);
        hand.blocks = (2 * hand.blocks).min(most).min(self.options.count - self.dealt + 8);
        let tried = self.team.map(&self.limits, &blocks, |solver, &block| {
            let mut kept = Vec::new();
            hand.draws.for_each_in(block, &self.options, |Draw { numbers, target, key }| {
                let puzzle = Puzzle::trusted(numbers, target, self.deck.rules);
                let dealt =
                    solver.within_limits(|workspace, budget| self.consider(&puzzle, workspace, budget))?;
                kept.extend(dealt.map(|dealt| (key, dealt)));
                Ok::<_, Stop>(())
            })?;
            Ok::<_, Stop>(kept)
        })?;
        for kept in tried {
            let before = hand.ready.len();
            hand.ready
                .extend(kept?.into_iter().filter(|(key, _)| self.seen.insert(*key)).map(|(_, dealt)| dealt));
            if !hand.draws.finish_block(hand.ready.len() > before, &self.options) {
                break;
            }
        }
        Ok(())
    }

    /// The puzzle with its answer, if it is of the kind wanted.
    #[inline]
    fn consider(
        &self,
        puzzle: &Puzzle,
        workspace: &mut Workspace,
        budget: &Budget,
    ) -> Result<Option<Dealt>, Stop> {
        let DealOptions { solvable, level, .. } = self.options;
        let answer = match (workspace.solve_exactly(puzzle, true, budget)?, solvable) {
            (Some(answer), Solvable::Yes | Solvable::Any) => answer,
            (None, Solvable::No | Solvable::Any) if level.is_none() => workspace.solve(puzzle, budget),
            _ => return Ok(None),
        };
        let rating = self.options.is_rated().then(|| workspace.rate(&answer, self.deck.game, budget));
        budget.stopped().map_or(Ok(()), Err)?;
        Ok((level.is_none() || level == rating.and_then(Rating::level)).then_some(Dealt { answer, rating }))
    }
}

impl Iterator for Dealer {
    type Item = Result<Dealt, DealError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (asked, found) = (self.options.count, self.dealt);
        if found >= asked {
            return None;
        }
        let failure = loop {
            let Some(hand) = self.hands.front_mut() else {
                break DealError::RanOut { asked, found, are_all: self.are_all };
            };
            if let Some(dealt) = hand.ready.pop_front() {
                self.hands.rotate_left(1);
                self.dealt += 1;
                return Some(Ok(dealt));
            }
            let mut hand = self.hands.pop_front()?;
            if hand.draws.is_over() {
                self.are_all &= hand.draws.was_complete();
            } else if let Err(stop) = self.refill(&mut hand) {
                break stop.into();
            } else {
                self.hands.push_front(hand);
            }
        };
        self.dealt = asked;
        Some(Err(failure))
    }
}

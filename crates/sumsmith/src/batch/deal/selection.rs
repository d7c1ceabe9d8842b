//! Which puzzles a deal may have. A puzzle's split and shard follow from its numbers and target alone,
//! never from the seed, so separate runs cannot overlap.

use std::str::FromStr;

use hashbrown::HashSet;

use super::DealError;
use crate::base::word_enum;
use crate::people::Level;
use crate::rules::{Deck, Numbers, PuzzleError};

word_enum! {
    /// Whether dealt puzzles have a solution.
    #[derive(Default)]
    Solvable as "solvable" {
        /// All of them do.
        #[default]
        Yes = "yes",
        /// None does.
        No = "no",
        /// Whatever is drawn.
        Any = "any",
    }
}

word_enum! {
    /// One of two parts that never share a puzzle.
    Split as "split" {
        /// All but the test share.
        Train = "train",
        /// The test share.
        Test = "test",
    }
}

/// One of several parts that never share a puzzle, written `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: u64,
    pub(super) count: u64,
}

impl Shard {
    /// Shard `index` of `count`, counted from 0.
    pub fn new(index: u32, count: u32) -> Result<Self, DealError> {
        if index < count {
            Ok(Self { index: index.into(), count: count.into() })
        } else {
            Err(DealError::Shard)
        }
    }

    /// The lowest target from `first` up that puts a set in this shard, as an offset. Every `count`th target
    /// after it does so too, so a shard can draw its own targets and need not throw the others' away.
    pub(super) fn first_offset(self, set: SetKey, first: i64) -> u64 {
        if self.count == 1 {
            return 0;
        }
        let place = (set.0 % self.count + first.rem_euclid(self.count as i64) as u64) % self.count;
        (self.index + self.count - place) % self.count
    }
}

/// The only shard of one.
impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = DealError;

    fn from_str(text: &str) -> Result<Self, DealError> {
        let parts = text
            .split_once('/')
            .and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
        parts.map_or(Err(DealError::Shard), |(index, count)| Self::new(index, count))
    }
}

/// Stands for some numbers in any order. Changing how it is worked out would move puzzles between splits.
#[derive(Clone, Copy)]
pub(super) struct SetKey(u64);

/// Stands for a set with a target. Two puzzles share a key by a chance of 1 in 2^64, and then the only harm
/// is that the second is left out.
pub(super) type Key = u64;

/// The output function of the SplitMix64 generator.
#[inline]
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

impl SetKey {
    #[inline]
    pub fn new(numbers: &[i64]) -> Self {
        Self(scramble(numbers.iter().fold(0, |sum: u64, &number| sum.wrapping_add(scramble(number as u64)))))
    }

    #[inline]
    pub fn with_target(self, target: i64) -> Key {
        scramble(self.0 ^ target as u64)
    }
}

/// Puzzles to leave out, in any order of their numbers.
#[derive(Clone, Debug, Default)]
pub struct Exclusions(pub(super) HashSet<Key>);

impl Exclusions {
    /// Leaves out one more. It can do without a target if the deck has only one.
    pub fn add(&mut self, deck: &Deck, numbers: &[i64], target: Option<i64>) -> Result<(), PuzzleError> {
        let target = target
            .or((deck.targets.count() == 1).then_some(deck.targets.first()))
            .ok_or(PuzzleError::NoTarget)?;
        if numbers.is_empty() {
            return Err(PuzzleError::NoNumbers);
        }
        self.0.insert(SetKey::new(numbers).with_target(target));
        Ok(())
    }
}

/// What to deal. The same options give the same puzzles on every platform and at any number of threads.
#[derive(Clone, Debug)]
pub struct DealOptions {
    /// How many puzzles.
    pub count: u64,
    /// Decides the draws.
    pub seed: u64,
    /// Whether the puzzles have a solution.
    pub solvable: Solvable,
    /// Only puzzles of this level. They come with their rating.
    pub level: Option<Level>,
    /// Whether to rate the puzzles.
    pub rate: bool,
    /// How many of the numbers are above 10.
    pub large: Option<usize>,
    /// Only puzzles of this split.
    pub split: Option<Split>,
    /// The share of all puzzles that is in the test split.
    pub test_share: f64,
    /// Only puzzles of this shard.
    pub shard: Shard,
    /// Never these puzzles.
    pub exclude: Exclusions,
}

/// One solvable puzzle, from seed 0.
impl Default for DealOptions {
    fn default() -> Self {
        let (solvable, shard, exclude) = Default::default();
        Self {
            count: 1,
            seed: 0,
            solvable,
            level: None,
            rate: false,
            large: None,
            split: None,
            test_share: 0.1,
            shard,
            exclude,
        }
    }
}

impl DealOptions {
    /// Whether dealt puzzles come with a rating.
    pub fn is_rated(&self) -> bool {
        self.rate || self.level.is_some()
    }

    #[inline]
    pub(super) fn admits(&self, key: Key) -> bool {
        let is_test = || ((key >> 11) as f64) < self.test_share * (1u64 << 53) as f64;
        self.split.is_none_or(|split| is_test() == (split == Split::Test)) && !self.exclude.0.contains(&key)
    }
}

/// A puzzle as it is drawn.
pub(super) struct Draw {
    pub numbers: Numbers,
    pub target: i64,
    pub key: Key,
}

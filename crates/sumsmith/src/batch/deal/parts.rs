//! Splits and shards. A puzzle's follow from its numbers and target alone, never from the seed, the rules or
//! the order of the numbers, so separate runs cannot overlap.

use std::str::FromStr;

use super::DealError;
use crate::base::word_enum;
use crate::batch::key::{GOLDEN, SetKey, scramble};

word_enum! {
    /// One of two parts that never share a puzzle.
    Split as "split" {
        /// All but the test share.
        Train = "train",
        /// The test share.
        Test = "test",
    }
}

word_enum! {
    /// What the two [`Split`]s may not share.
    #[derive(Default)]
    #[non_exhaustive]
    SplitBy as "split-by" {
        /// The same numbers with the same target.
        #[default]
        Puzzle = "puzzle",
        /// The same numbers, whatever the target.
        Numbers = "numbers",
        /// The same target, whatever the numbers.
        Target = "target",
    }
}

impl SplitBy {
    /// The split of a puzzle.
    #[inline]
    pub(super) fn split(self, set: SetKey, target: i64, test_share: f64) -> Split {
        let place = match self {
            Self::Puzzle => set.with_target(&target),
            // Scrambled again, so as to have nothing in common with the shard or the split by puzzle.
            Self::Numbers => scramble(scramble(set.0)),
            // A range may have few targets, and this gives the test split its share of any range, to within two or so.
            Self::Target => (target as u64).wrapping_mul(GOLDEN),
        };
        // The top 53 bits, which a float holds exactly.
        if ((place >> 11) as f64) < test_share * (1u64 << 53) as f64 { Split::Test } else { Split::Train }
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
    #[inline]
    pub(super) fn first_offset(self, set: impl FnOnce() -> SetKey, first: i64) -> u64 {
        if self.count == 1 {
            return 0;
        }
        let place = (set().0 % self.count + first.rem_euclid(self.count as i64) as u64) % self.count;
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

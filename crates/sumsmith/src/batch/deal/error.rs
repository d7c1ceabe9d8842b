//! Why a deal fails, and what would help.

use std::ops::RangeInclusive;

use super::parts::Split;
use crate::base::{SortShort, word_enum};
use crate::limits::Stop;
use crate::rules::PuzzleError;

/// Why a deal cannot start, or ends early.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DealError {
    /// The shard is not `K/N` with `K` below `N`.
    Shard,
    /// The test share is not between 0 and 1.
    TestShare,
    /// The split is by target, and this one has none of the range.
    EmptySplit(Split),
    /// The pool cannot give that many large numbers. These are the fewest and the most that it can.
    Large(usize, usize),
    /// The target is one more number of the pool, and the pool has only this many, which are all drawn.
    NoTargetLeft(usize),
    /// A level was asked of puzzles with no solution.
    LevelOfImpossible,
    /// A level was asked under rules that have no difficulty.
    LevelOfUnrated,
    /// [`Needs`](crate::Needs) is not a range of counts.
    Needs,
    /// [`Needs`](crate::Needs) were asked of puzzles with no solution.
    NeedsOfImpossible,
    /// No solution can take the numbers that are asked for. The size and the rules allow only these counts.
    NeedsOutOfReach(RangeInclusive<usize>),
    /// A row of exclusions is not a puzzle.
    Exclusion(PuzzleError),
    /// A list of exclusions has no puzzle of a size that the deck deals.
    NothingExcluded {
        /// How many puzzles it has.
        rows: u64,
        /// The sizes that the deck deals.
        sizes: RangeInclusive<usize>,
    },
    /// More were asked for than the pool and the range can hold. None is dealt.
    TooMany {
        /// How many were asked for.
        asked: u64,
        /// A bound on how many exist, solvable or not.
        most: u64,
    },
    /// The deal ran out of puzzles.
    #[non_exhaustive]
    RanOut {
        /// How many were asked for.
        asked: u64,
        /// How many were dealt.
        found: u64,
        /// Whether it is proved that there are no more.
        are_all: bool,
        /// The options that turned puzzles away, the strictest first. If there are none, the deck is too small.
        loosen: Vec<Filter>,
    },
    /// A limit stopped it.
    Stopped(Stop),
}

impl From<Stop> for DealError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

word_enum! {
    /// An option that turns puzzles away.
    #[non_exhaustive]
    Filter as "filter" {
        /// The shard.
        Shard = "shard",
        /// The split, which the test share widens or narrows.
        TestShare = "test-share",
        /// The exclusions.
        Exclude = "exclude",
        /// Whether a puzzle has a solution.
        Solvable = "solvable",
        /// The numbers that its shortest solution takes.
        Needs = "needs",
        /// The level.
        Level = "level",
        /// The count of large numbers.
        Large = "large",
        /// The numbers that must be used.
        Must = "must",
        /// The ceiling.
        Ceiling = "ceiling",
        /// The operations.
        Ops = "ops",
    }
}

/// How many draws each filter has turned away, and how many passed them all. Draws meet the filters in the
/// order of [`Filter::ALL`].
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    refused: [u64; Filter::Level as usize + 1],
    pub passed: u64,
}

impl Tally {
    #[inline]
    pub fn refuse(&mut self, filter: Filter, draws: u64) {
        self.refused[filter as usize] += draws;
    }

    pub fn add(&mut self, other: &Self) {
        self.refused.iter_mut().zip(other.refused).for_each(|(sum, more)| *sum += more);
        self.passed += other.passed;
    }

    /// The filters that refused any draw, by the share that they refused of those that reached them.
    pub fn strictest_first(&self) -> Vec<Filter> {
        let share = |&filter: &Filter| {
            let reached = self.passed + self.refused[filter as usize..].iter().sum::<u64>();
            self.refused[filter as usize] as f64 / reached as f64
        };
        let refusing = Filter::ALL.iter().zip(self.refused).filter(|&(_, refused)| refused > 0);
        let mut filters: Vec<_> = refusing.map(|(&filter, _)| filter).collect();
        filters.sort_short_by(|a, b| share(b).total_cmp(&share(a)));
        filters
    }
}

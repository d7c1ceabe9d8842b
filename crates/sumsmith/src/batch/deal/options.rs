//! What to deal.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::exclusions::Exclusions;
use super::parts::{Shard, Split, SplitBy};
use super::{DealError, Filter};
use crate::base::word_enum;
use crate::batch::key::SetKey;
use crate::people::{Level, Prefer};
use crate::rules::{MAX_NUMBERS, Order};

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

/// How many numbers a puzzle's shortest solution may take, written `3..5`, `2..` or `4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    least: usize,
    most: usize,
}

impl Needs {
    /// From `least` numbers, and up to `most` if that is given.
    pub fn new(least: usize, most: Option<usize>) -> Result<Self, DealError> {
        let most = most.unwrap_or(MAX_NUMBERS).min(MAX_NUMBERS);
        if (1..=most).contains(&least) { Ok(Self { least, most }) } else { Err(DealError::Needs) }
    }

    /// Whether any of these counts will do.
    #[inline]
    pub(super) fn meets(self, counts: RangeInclusive<usize>) -> bool {
        self.least <= *counts.end() && *counts.start() <= self.most
    }
}

impl FromStr for Needs {
    type Err = DealError;

    fn from_str(text: &str) -> Result<Self, DealError> {
        let (least, most) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
        let count = |count: &str| count.trim().parse().map_err(|_| DealError::Needs);
        Self::new(count(least)?, (!most.trim().is_empty()).then(|| count(most)).transpose()?)
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { least, most: MAX_NUMBERS } => write!(f, "{least}.."),
            Self { least, most } if least == most => write!(f, "{least}"),
            Self { least, most } => write!(f, "{least}..{most}"),
        }
    }
}

/// What to deal. The same options give the same puzzles on every platform and at any number of threads.
///
/// More options may be added, so end a literal with `..DealOptions::default()`.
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
    /// Only puzzles whose shortest solution takes so many numbers.
    pub needs: Option<Needs>,
    /// Which solution an answer shows. It has no say in which puzzles are dealt.
    pub prefer: Prefer,
    /// Only puzzles of this split.
    pub split: Option<Split>,
    /// What the splits may not share.
    pub split_by: SplitBy,
    /// The share of all puzzles, sets or targets that is in the test split.
    pub test_share: f64,
    /// Only puzzles of this shard.
    pub shard: Shard,
    /// Never these puzzles.
    pub exclude: Exclusions,
}

/// One solvable puzzle, from seed 0.
impl Default for DealOptions {
    fn default() -> Self {
        let (solvable, prefer, split_by, shard, exclude) = Default::default();
        Self {
            count: 1,
            seed: 0,
            solvable,
            level: None,
            rate: false,
            large: None,
            needs: None,
            prefer,
            split: None,
            split_by,
            test_share: 0.1,
            shard,
            exclude,
        }
    }
}

impl DealOptions {
    /// The same for people to play: never a puzzle whose target is simply one of its numbers.
    pub fn for_play(self) -> Self {
        let Needs { least, most } = self.needs.unwrap_or(Needs { least: 1, most: MAX_NUMBERS });
        Self { needs: Some(Needs { least: least.max(2), most: most.max(2) }), ..self }
    }

    /// Whether dealt puzzles come with a rating.
    pub fn is_rated(&self) -> bool {
        self.rate || self.level.is_some()
    }

    /// Applies the options that need no search.
    #[inline]
    pub(super) fn admit(&self, numbers: &[i64], target: i64) -> Result<(), Filter> {
        let set = SetKey::new(numbers, Order::Any);
        if self.split.is_some_and(|split| split != self.split_by.split(set, target, self.test_share)) {
            Err(Filter::TestShare)
        } else if self.exclude.contains(set.with_target(&target)) {
            Err(Filter::Exclude)
        } else {
            Ok(())
        }
    }
}

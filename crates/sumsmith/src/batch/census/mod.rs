//! Counts over a whole game: every different set, with every target.

mod counter;

use counter::Counter;

use super::job::Job;
use super::sets::Sets;
use crate::limits::{Budget, Limits, Stop};
use crate::math::{Field, Record};
use crate::rules::{Deck, DeckError, Numbers, Span};
use crate::search::CensusEngine;

/// The most sets in a census.
pub const MAX_SETS: u64 = 1_000_000_000;

/// Why a census has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CensusError {
    /// The range cannot be used.
    Deck(DeckError),
    /// There are more than [`MAX_SETS`] sets.
    TooManySets,
    /// A limit stopped it. [`Limits::timeout`] is for the whole census.
    Stopped(Stop),
}

impl From<DeckError> for CensusError {
    fn from(error: DeckError) -> Self {
        Self::Deck(error)
    }
}

impl From<Stop> for CensusError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// How many of a game's puzzles can be solved.
///
/// ```
/// use sumsmith::{Census, Deck, Game, Limits};
///
/// let census = Census::take(&Deck::of(Game::TwentyFour), &Limits::default())?;
/// assert_eq!((census.sets(), census.solvable()), (1820, 1362));
/// # Ok::<(), sumsmith::CensusError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    targets: Span,
    sets: u64,
    perfect_sets: u64,
    by_target: Vec<u64>,
    best_sets: Vec<(u64, Numbers)>,
}

impl Census {
    /// Counts every set that the deck's pool and sizes allow, with every target of its range. In given
    /// order, each order of the numbers is another set.
    pub fn take(deck: &Deck, limits: &Limits) -> Result<Self, CensusError> {
        let targets = deck.targets.checked_count(deck.rules)?;
        if deck.sizes().any(|size| Sets::new(deck, size).count() > MAX_SETS) {
            return Err(CensusError::TooManySets);
        }
        let held = targets * Counter::BYTES_EACH + size_of_val(deck.pool.tiles());
        Budget::new(limits).charge(held)?;
        let limits = Limits { memory: limits.memory.saturating_sub(held), ..limits.clone() };
        let (job, mut counter) = (Job::start(&limits), Counter::new(deck.targets));
        for size in deck.sizes() {
            let limits = Limits { timeout: job.left().timeout, ..limits.clone() };
            let at_once = match CensusEngine::choose(deck, size) {
                CensusEngine::Sweep => Some(counter.add_swept(deck, size, &Budget::new(&limits))),
                CensusEngine::Rows(rows, kinds) => {
                    Some(counter.add_rows(deck, size, *rows, &kinds, &Budget::new(&limits)))
                }
                CensusEngine::SetBySet => None,
            };
            match at_once {
                // Set by set is slower, but its memory does not grow with the pool.
                None | Some(Err(Stop::Memory)) => counter.add_set_by_set(deck, size, &job)?,
                Some(counted) => counted?,
            }
        }
        Ok(counter.finish())
    }

    /// How many different sets there are.
    pub fn sets(&self) -> u64 {
        self.sets
    }

    /// Sets times targets.
    pub fn puzzles(&self) -> u64 {
        self.sets * self.targets.count()
    }

    /// How many of the puzzles can be solved.
    pub fn solvable(&self) -> u64 {
        self.by_target.iter().sum()
    }

    /// How many sets make every target.
    pub fn perfect_sets(&self) -> u64 {
        self.perfect_sets
    }

    /// Each target, with how many sets make it.
    pub fn by_target(&self) -> impl Iterator<Item = (i64, u64)> {
        self.targets.iter().zip(self.by_target.iter().copied())
    }

    /// A few of the sets that make the most targets, best first, with how many each makes.
    pub fn best_sets(&self) -> impl Iterator<Item = (&[i64], u64)> {
        self.best_sets.iter().map(|(count, set)| (set.as_slice(), *count))
    }
}

impl Record for Census {
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        let totals = [
            ("sets", self.sets),
            ("puzzles", self.puzzles()),
            ("solvable", self.solvable()),
            ("perfect_sets", self.perfect_sets),
        ];
        for (name, count) in totals {
            sink(name, Field::Integer(count as i64));
        }
        sink(
            "by_target",
            Field::Map(&|entry| {
                self.by_target()
                    .for_each(|(target, sets)| entry(&target.to_string(), Field::Integer(sets as i64)))
            }),
        );
    }
}

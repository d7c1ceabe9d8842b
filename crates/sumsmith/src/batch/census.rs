//! Counts over a whole game: every different set, with every target.

use std::sync::Mutex;

use crate::limits::{Budget, Limits, Stage, Stop};
use crate::math::{Field, Record};
use crate::rules::{Deck, DeckError, Numbers, Puzzle, Span};
use crate::search::Workspace;
use crate::search::tuned::{Search, Task, ones};

/// The most sets in a census.
pub const MAX_SETS: u64 = 1_000_000_000;
/// How many of the best sets are kept.
const BEST: usize = 5;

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
    /// Counts every set that the deck's pool and sizes allow, with every target of its range.
    pub fn take(deck: &Deck, limits: &Limits) -> Result<Self, CensusError> {
        let targets = deck.targets.checked_count(deck.rules)?;
        if deck.sizes.clone().any(|size| deck.pool.count_sets(size) > MAX_SETS) {
            return Err(CensusError::TooManySets);
        }
        let mut census = Self {
            targets: deck.targets,
            sets: 0,
            perfect_sets: 0,
            by_target: vec![0; targets],
            best_sets: Vec::new(),
        };
        let mut budget = Budget::new(limits);
        for size in deck.sizes.clone() {
            budget.hold(8 * targets);
            // A sweep works out nearly all that a set makes, which pays only if many targets are wanted.
            if size > 7 || targets <= 2 || !Task::takes(&deck.rules) {
                census.add_one_by_one(deck, size, &budget)?;
            } else {
                let reach =
                    Search::default().sweep(deck.pool.tiles(), size, deck.targets, deck.rules, &budget)?;
                reach.level(size).zip(deck.pool.sets(size)).for_each(|(made, set)| census.add(set, made));
            }
        }
        Ok(census)
    }

    fn add_one_by_one(&mut self, deck: &Deck, size: usize, budget: &Budget) -> Result<(), Stop> {
        let (mut sets, census) = (deck.pool.sets(size), Mutex::new(self));
        let sets = (0..deck.pool.count_sets(size) as usize)
            .map(move |_| sets.next().expect("the sets were counted"));
        budget.run(Stage::Sets, size < 10, sets, |workspace: &mut Box<Workspace>, set| {
            let mut made = vec![0; deck.targets.count().div_ceil(64) as usize];
            let puzzle = Puzzle::trusted(set.clone(), deck.targets.first(), deck.rules);
            for (target, place) in deck.targets.iter().zip(0..) {
                made[place / 64] |= u64::from(
                    workspace.solve_exactly(&puzzle.with_target(target), place == 0, budget)?.is_some(),
                ) << (place % 64);
            }
            census.lock().expect("no thread panics").add(set, made.into_iter());
            Ok(())
        })
    }

    /// Counts one set, given a bit for each target that it makes.
    fn add(&mut self, mut set: Numbers, made: impl Iterator<Item = u64>) {
        let mut count = 0;
        for (made, by_target) in made.zip(self.by_target.chunks_mut(64)) {
            count += u64::from(made.count_ones());
            if made.count_ones() > 32 {
                by_target.iter_mut().zip(0..).for_each(|(sets, bit)| *sets += made >> bit & 1);
            } else {
                ones(made).for_each(|bit| by_target[bit] += 1);
            }
        }
        self.sets += 1;
        self.perfect_sets += u64::from(count == self.targets.count());
        set.reverse();
        let place = self.best_sets.partition_point(|(other, other_set)| (*other, &set) > (count, other_set));
        if place < BEST {
            self.best_sets.insert(place, (count, set));
            self.best_sets.truncate(BEST);
        }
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

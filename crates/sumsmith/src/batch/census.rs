//! Counts over a whole game: every different set, with every target.

use super::job::Job;
use super::sets::Sets;
use crate::limits::{Budget, Limits, Meter, Stage, Stop};
use crate::math::{Field, Record};
use crate::rules::{Deck, DeckError, Numbers, Puzzle, Span};
use crate::search::tuned::{Search, ones};
use crate::search::{CensusEngine, RangeEngine, Team, Workspace};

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
    /// Counts every set that the deck's pool and sizes allow, with every target of its range. In given
    /// order, each order of the numbers is another set.
    pub fn take(deck: &Deck, limits: &Limits) -> Result<Self, CensusError> {
        let targets = deck.targets.checked_count(deck.rules)?;
        if deck.sizes().any(|size| Sets::new(deck, size).count() > MAX_SETS) {
            return Err(CensusError::TooManySets);
        }
        let mut census = Self {
            targets: deck.targets,
            sets: 0,
            perfect_sets: 0,
            by_target: vec![0; targets],
            best_sets: Vec::new(),
        };
        let held = size_of_val(&census.by_target[..]) + size_of_val(deck.pool.tiles());
        let limits =
            Limits { memory: limits.memory.checked_sub(held).ok_or(Stop::Memory)?, ..limits.clone() };
        let job = Job::start(&limits);
        for size in deck.sizes() {
            let limits = Limits { timeout: job.left().timeout, ..limits.clone() };
            let at_once = match CensusEngine::choose(deck, size) {
                CensusEngine::Sweep => Some(census.add_swept(deck, size, &Budget::new(&limits))),
                CensusEngine::SetBySet => None,
            };
            match at_once {
                // Set by set is slower, but its memory does not grow with the pool.
                None | Some(Err(Stop::Memory)) => census.add_set_by_set(deck, size, &job)?,
                Some(counted) => counted?,
            }
        }
        Ok(census)
    }

    fn add_swept(&mut self, deck: &Deck, size: usize, budget: &Budget) -> Result<(), Stop> {
        // The search copies the pool, and its different numbers for each of two domains.
        budget.charge(4 * size_of_val(deck.pool.tiles()))?;
        let reach = Search::default().sweep(deck.pool.tiles(), size, deck.targets, deck.rules, budget)?;
        for (made, mut set) in reach.level(size).zip(deck.pool.sets(size)) {
            set.reverse();
            self.add(&set, made);
        }
        Ok(())
    }

    fn add_set_by_set(&mut self, deck: &Deck, size: usize, job: &Job) -> Result<(), Stop> {
        let (sets, team) = (Sets::new(deck, size), Team::default());
        let (total, mut left, mut done) = (sets.count(), sets.iter(), 0);
        // Their results wait in a sixteenth of the memory.
        let most = (job.limits.memory / 16 / (deck.targets.count() as usize / 8 + 256)).clamp(1, 4096);
        // Sets may take seconds or microseconds, so the steps between reports of progress start small.
        while let some = Vec::from_iter(left.by_ref().take((done / 8 + job.limits.threads).min(most)))
            && !some.is_empty()
        {
            job.report(Stage::Sets, done as u64, total);
            let made = team.map(&job.limits, &some, |solver, set| {
                if job.is_late() {
                    return Err(Stop::Timeout);
                }
                solver.set_limits(job.left());
                let puzzle = Puzzle::trusted(set.iter().copied(), deck.targets.first(), deck.rules);
                solver.within_limits(|workspace, budget| marks(workspace, &puzzle, deck.targets, budget))
            })?;
            for (set, made) in some.iter().zip(made) {
                self.add(set, made?.into_iter());
            }
            done += some.len();
        }
        Ok(())
    }

    /// Counts one set, given a bit for each target that it makes.
    fn add(&mut self, set: &[i64], made: impl Iterator<Item = u64>) {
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
        let place = self.best_sets.partition_point(|(other, other_set)| (*other, set) > (count, other_set));
        if place < BEST {
            self.best_sets.insert(place, (count, set.into()));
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

/// A bit for each of `targets` that a puzzle's numbers make.
fn marks(
    workspace: &mut Workspace,
    puzzle: &Puzzle,
    targets: Span,
    budget: &Budget,
) -> Result<Vec<u64>, Stop> {
    if let RangeEngine::Sweep(task) = RangeEngine::for_needs(puzzle, targets.count()) {
        let (size, held) = (task.numbers().len(), budget.bytes_used());
        let reach = Search::default().sweep(task.numbers(), size, targets, task.rules(), budget)?;
        budget.refund(budget.bytes_used() - held);
        return Ok(reach.level(size).flatten().collect());
    }
    let mut made = vec![0; targets.count().div_ceil(64) as usize];
    let mut meter = Meter::new(budget);
    for (target, place) in targets.iter().zip(0..) {
        meter.tick(1000)?;
        let is_made = workspace.fewest(&puzzle.with_target(target), place == 0, budget)?.is_some();
        made[place / 64] |= u64::from(is_made) << (place % 64);
    }
    Ok(made)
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

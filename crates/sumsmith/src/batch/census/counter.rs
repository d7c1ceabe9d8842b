//! A census in the making, fed by whichever engine suits the deck.

use super::Census;
use crate::batch::job::Job;
use crate::batch::sets::{Sets, copies};
use crate::limits::{Budget, Meter, Stage, Stop};
use crate::rules::{Deck, Numbers, Puzzle, Span};
use crate::search::general::Rows;
use crate::search::tuned::Search;
use crate::search::{RangeEngine, Team, Workspace};

/// How many of the best sets are kept.
const BEST: usize = 5;
/// The low bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

pub(super) struct Counter {
    census: Census,
    /// The latest sets' counts by target, a byte each, so that one addition serves eight targets. Of each 64
    /// targets, word `w` has those at `w`, `w + 8` and so on.
    recent: Vec<[u64; 8]>,
}

impl Counter {
    /// The memory for each target.
    pub const BYTES_EACH: usize = size_of::<u64>() + 1;

    pub fn new(targets: Span) -> Self {
        let count = targets.count() as usize;
        let census =
            Census { targets, sets: 0, perfect_sets: 0, by_target: vec![0; count], best_sets: Vec::new() };
        Self { census, recent: vec![[0; 8]; count.div_ceil(64)] }
    }

    pub fn finish(mut self) -> Census {
        self.carry();
        self.census
    }

    pub fn add_swept(&mut self, deck: &Deck, size: usize, budget: &Budget) -> Result<(), Stop> {
        // The search copies the pool, and its different numbers for each of two domains.
        budget.charge(4 * size_of_val(deck.pool.tiles()))?;
        let reach = Search::default().sweep(deck.pool.tiles(), size, deck.targets, deck.rules, budget)?;
        for (made, mut set) in reach.level(size).zip(deck.pool.sets(size)) {
            set.reverse();
            self.add(&set, made);
        }
        Ok(())
    }

    /// Counts the rows of `kinds` that the pool can give.
    pub fn add_rows(
        &mut self,
        deck: &Deck,
        size: usize,
        mut rows: Rows,
        kinds: &[i64],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let count = kinds.len().pow(size as u32);
        budget.charge((count / 8 + size_of::<Vec<u64>>()).saturating_mul(deck.targets.count() as usize))?;
        let making =
            deck.targets.iter().map(|target| rows.making(target, budget)).collect::<Result<Vec<_>, _>>()?;
        let is_plentiful = deck.pool.runs().all(|run| run.len() >= size);
        let (mut digits, mut set, mut meter) = (vec![0; size], vec![kinds[0]; size], Meter::new(budget));
        for row in 0..count {
            meter.tick(16 + making.len())?;
            if is_plentiful || set.iter().all(|&tile| copies(&set, tile) <= deck.pool.places(tile).len()) {
                let word = |some: &[Vec<u64>]| {
                    some.iter().rev().fold(0, |word, rows| word << 1 | rows[row / 64] >> (row % 64) & 1)
                };
                self.add(&set, making.chunks(64).map(word));
            }
            // On to the next row, as an odometer turns.
            for (digit, tile) in digits.iter_mut().zip(&mut set).rev() {
                *digit = if *digit + 1 == kinds.len() { 0 } else { *digit + 1 };
                *tile = kinds[*digit];
                if *digit > 0 {
                    break;
                }
            }
        }
        Ok(())
    }

    pub fn add_set_by_set(&mut self, deck: &Deck, size: usize, job: &Job) -> Result<(), Stop> {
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
                job.govern(solver);
                let puzzle = Puzzle::trusted(set.iter().copied(), deck.targets.first(), deck.rules);
                solver.within_limits(|workspace, budget| marks(workspace, &puzzle, deck.targets, budget))
            })?;
            for (set, made) in some.iter().zip(made) {
                self.add(set, made.map_err(|stop| job.cause(stop))?.into_iter());
            }
            done += some.len();
        }
        Ok(())
    }

    /// Counts one set, given a bit for each target that it makes.
    #[inline]
    fn add(&mut self, set: &[i64], made: impl Iterator<Item = u64>) {
        let (census, mut count) = (&mut self.census, 0);
        for (made, recent) in made.zip(&mut self.recent) {
            count += u64::from(made.count_ones());
            recent.iter_mut().zip(0..).for_each(|(bytes, shift)| *bytes += made >> shift & LOW_BITS);
        }
        census.sets += 1;
        census.perfect_sets += u64::from(count == census.targets.count());
        let is_better = |(other, other_set): &(u64, Numbers)| (*other, set) > (count, other_set);
        if !census.best_sets.get(BEST - 1).is_some_and(is_better) {
            census.best_sets.insert(census.best_sets.partition_point(is_better), (count, set.into()));
            census.best_sets.truncate(BEST);
        }
        if census.sets % u64::from(u8::MAX) == 0 {
            self.carry();
        }
    }

    /// Moves the recent counts into the census, before a byte can overflow.
    fn carry(&mut self) {
        for (by_target, recent) in self.census.by_target.chunks_mut(64).zip(&mut self.recent) {
            let recent = std::mem::take(recent).map(u64::to_le_bytes);
            by_target
                .iter_mut()
                .zip(0..)
                .for_each(|(sets, place)| *sets += u64::from(recent[place % 8][place / 8]));
        }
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

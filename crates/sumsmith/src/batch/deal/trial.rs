//! Trying one block of draws against the options.

use hashbrown::HashSet;

use super::draws::Draws;
use super::error::{Filter, Tally};
use super::options::{DealOptions, Solvable};
use super::sieve;
use crate::batch::job::Job;
use crate::batch::key::{Key, SetKey};
use crate::limits::{Budget, Stop};
use crate::math::{Field, Record};
use crate::people::Rating;
use crate::rules::{Deck, Puzzle};
use crate::search::tuned::ones;
use crate::search::{Answer, Solver, Workspace};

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

/// What all threads share while they try blocks.
pub(super) struct Trial<'a> {
    deck: &'a Deck,
    options: &'a DealOptions,
    draws: &'a Draws,
    seen: &'a HashSet<Key>,
    remembers_refusals: bool,
    sieves: bool,
}

/// What came of one block.
#[derive(Default)]
pub(super) struct Tried {
    pub kept: Vec<(Key, Dealt)>,
    /// The puzzles that a search refused, if they are to be remembered.
    pub refused: Vec<Key>,
    pub tally: Tally,
    /// The draws that take a search to judge. Those seen before count too, or the count would depend on threads.
    pub searches: u64,
    /// What stopped a search, and so cut the block short.
    pub stop: Option<Stop>,
    /// Whether the time limit cut it short.
    pub is_late: bool,
}

impl<'a> Trial<'a> {
    pub fn new(
        deck: &'a Deck,
        options: &'a DealOptions,
        draws: &'a Draws,
        seen: &'a HashSet<Key>,
        remembers_refusals: bool,
    ) -> Self {
        let sieves = options.solvable == Solvable::Yes && sieve::applies(deck, draws.sets.size);
        Self { deck, options, draws, seen, remembers_refusals, sieves }
    }

    pub fn run(&self, block: u64, solver: &mut Solver, job: &Job) -> Tried {
        let (size, rules) = (self.draws.sets.size, self.deck.rules);
        let (mut rows, mut tried) = (Vec::new(), Tried::default());
        if job.is_late() {
            return Tried { is_late: true, ..tried };
        }
        job.govern(solver);
        self.draws.fill(block, self.options, &mut rows, &mut tried.tally);
        let drawn = u64::MAX.unbounded_shr((sieve::LANES - rows.len() / (size + 1)) as u32);
        let hopeful = if self.sieves { drawn & sieve::may_be_solvable(&rows, size) } else { drawn };
        tried.tally.refuse(Filter::Solvable, (drawn ^ hopeful).count_ones().into());
        // Only long searches are worth a look at the clock, or at the puzzles seen if there are many.
        let is_slow = self.options.is_rated() || !rules.extras.is_empty();
        tried.kept.reserve(if is_slow { 0 } else { hopeful.count_ones() as usize });

        for place in ones(hopeful) {
            let row = &rows[place * (size + 1)..];
            let (numbers, target) = (&row[..size], row[size]);
            if let Err(filter) = self.options.admit(numbers, target) {
                tried.tally.refuse(filter, 1);
                continue;
            }
            tried.searches += 1;
            let key = SetKey::new(numbers, rules.order).with_target(&target);
            if (is_slow || self.remembers_refusals) && self.seen.contains(&key) {
                continue;
            }
            if is_slow && job.is_late() {
                return Tried { is_late: true, ..tried };
            }
            let puzzle = Puzzle::trusted(numbers.iter().copied(), target, rules);
            match solver.within_limits(|workspace, budget| self.consider(&puzzle, workspace, budget)) {
                Ok(Ok(dealt)) => {
                    tried.tally.passed += 1;
                    tried.kept.push((key, dealt));
                }
                Ok(Err(filter)) => {
                    tried.tally.refuse(filter, 1);
                    tried.refused.extend(self.remembers_refusals.then_some(key));
                }
                Err(stop) if job.cause(stop) == Stop::Timeout => return Tried { is_late: true, ..tried },
                Err(stop) => return Tried { stop: Some(stop), ..tried },
            }
        }
        tried
    }

    /// The puzzle with its answer, or the option that refuses it.
    #[inline]
    fn consider(
        &self,
        puzzle: &Puzzle,
        workspace: &mut Workspace,
        budget: &Budget,
    ) -> Result<Result<Dealt, Filter>, Stop> {
        let &DealOptions { solvable, level, needs, prefer, .. } = self.options;
        let answer = match (workspace.solve_exactly(puzzle, true, budget)?, solvable) {
            (Some(answer), Solvable::Yes | Solvable::Any) => answer,
            (None, Solvable::No | Solvable::Any) if level.is_none() && needs.is_none() => {
                workspace.solve(puzzle, budget)
            }
            _ => return Ok(Err(Filter::Solvable)),
        };
        budget.stopped().map_or(Ok(()), Err)?;
        if needs
            .zip(answer.expression())
            .is_some_and(|(needs, shortest)| !needs.meets(shortest.used()..=shortest.used()))
        {
            return Ok(Err(Filter::Needs));
        }
        let rating =
            self.options.is_rated().then(|| workspace.rate_if(&answer, self.deck.game, level, budget));
        budget.stopped().map_or(Ok(()), Err)?;
        let rating = rating.flatten();
        if level.is_some() && level != rating.and_then(Rating::level) {
            return Ok(Err(Filter::Level));
        }
        let answer = workspace.prefer(answer, prefer, budget);
        budget.stopped().map_or(Ok(()), Err)?;
        Ok(Ok(Dealt { answer, rating }))
    }
}

//! The search for every rule. `docs/extras.md` explains it.
//!
//! A [part](parts) is some of the given numbers. Small parts get a [`table`] of all that they make, [`forward`]
//! from the numbers; larger ones are asked for one value at a time, [`backward`] from the target.

mod backward;
mod cost;
mod distinct;
mod forward;
mod hand;
mod nearest;
mod numerals;
mod parts;
mod rough;
mod rows;
mod steps;
mod strategy;
mod table;
mod tidy;
mod window;

use std::sync::{Mutex, PoisonError};

use hand::Hand;
use parts::Stock;
pub(crate) use rows::Rows;
use strategy::Job;

use super::answer::{Answer, Candidate, Outcome, Solutions};
use crate::limits::{Budget, Limits, Stop, on_threads};
use crate::math::Number;
use crate::rules::{Puzzle, Span};

/// Tables that take more than this are dropped before another set of numbers.
const KEPT_BYTES: usize = 64 << 20;
/// The most answers of a range that one thread works out before they are handed over.
const LONGEST_RUN: usize = 1024;

/// Solves any puzzle. It keeps its tables for later puzzles under the same rules, which changes no answer.
#[derive(Default)]
pub(crate) struct General {
    kept: Option<Box<(Stock, Hand)>>,
}

impl General {
    fn job<'a>(&'a mut self, puzzle: &Puzzle, budget: &'a Budget<'a>) -> Job<'a> {
        let mut kept = self.kept.take();
        if let Some((stock, hand)) = kept.as_deref_mut() {
            let next = Hand::new(puzzle, &stock.steps);
            let is_large = stock.bytes() > KEPT_BYTES.min(budget.bytes_left() / 4);
            if stock.steps.rules != puzzle.rules() || is_large && !hand.is_like(&next) {
                stock.refund(stock.bytes(), budget);
                kept = None;
            } else if !hand.is_like(&next) {
                *hand = next;
            }
        }
        let (stock, hand) = &**self.kept.insert(kept.unwrap_or_else(|| Box::new(start(puzzle))));
        Job { stock, hand, budget }
    }

    /// The value nearest the target, with the fewest numbers.
    pub fn solve(&mut self, puzzle: &Puzzle, budget: &Budget) -> Outcome {
        self.job(puzzle, budget).solve(puzzle.target())
    }

    /// The same, if the target can be made.
    pub fn solve_exactly(&mut self, puzzle: &Puzzle, budget: &Budget) -> Result<Option<Outcome>, Stop> {
        let found = self.job(puzzle, budget).shortest(std::slice::from_ref(puzzle.target()))?;
        Ok(found.map(|expression| Outcome {
            best: Some(Candidate { expression, distance: Number::ZERO }),
            stop: None,
        }))
    }

    /// The fewest numbers that make the target, if it can be made. It spares the search for a plain expression.
    pub fn fewest(&mut self, puzzle: &Puzzle, budget: &Budget) -> Result<Option<usize>, Stop> {
        self.job(puzzle, budget).fewest(puzzle.target())
    }

    /// The answer, and every distinct way to make the target.
    pub fn solve_all(&mut self, puzzle: &Puzzle, budget: &Budget) -> (Outcome, Solutions) {
        let job = self.job(puzzle, budget);
        let outcome = job.solve(puzzle.target());
        let Some(best) = outcome.best.as_ref().filter(|_| outcome.is_exact()) else {
            let stop = outcome.stop;
            return (outcome, Solutions { list: Vec::new(), stop, limit: usize::MAX });
        };
        let mut solutions = distinct::list(job, puzzle.target());
        if solutions.list.is_empty() {
            solutions.list.push(best.expression.clone());
        }
        (outcome, solutions)
    }

    /// Solves the puzzle for each of the targets, and gives `receive` the answers in order, some at a time. All
    /// threads share one set of tables, and the limits are for the whole range: if one is reached, the targets
    /// not yet begun get no answer.
    pub fn for_each_answer<E: From<Stop>>(
        puzzle: &Puzzle,
        targets: Span,
        limits: &Limits,
        mut receive: impl FnMut(Vec<Answer>) -> Result<(), E>,
    ) -> Result<(), E> {
        let ((stock, hand), alone) = (&start(puzzle), Limits { threads: 1, ..limits.clone() });
        let job = Job { stock, hand, budget: &Budget::new(&alone) };
        // The first runs are short, so that slow answers are seen as they come.
        let (mut targets, mut run) = (targets.iter().peekable(), 1);
        while targets.peek().is_some() {
            let some = targets.by_ref().take(run * limits.threads.max(1));
            let mut slots: Vec<_> = some.map(|target| (target, None)).collect();
            run = (4 * run).min(LONGEST_RUN);
            let (count, queue) = (slots.len(), Mutex::new(slots.iter_mut()));
            let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            let worker = || {
                while job.budget.poll().is_ok()
                    && let Some((target, slot)) = next()
                {
                    let puzzle = puzzle.with_target(*target);
                    *slot = Some(job.solve(puzzle.target()).into_answer(&puzzle));
                }
            };
            on_threads(limits.threads.min(count), worker, || _ = job.budget.poll());
            let answers: Vec<_> = slots.into_iter().map_while(|(_, answer)| answer).collect();
            let (is_cut, stop) = (answers.len() < count, job.budget.stopped());
            if stop != Some(Stop::Cancelled) {
                receive(answers)?;
            }
            if let Some(stop) = stop.filter(|&stop| is_cut || stop == Stop::Cancelled) {
                return Err(stop.into());
            }
        }
        Ok(())
    }
}

fn start(puzzle: &Puzzle) -> (Stock, Hand) {
    let stock = Stock::new(puzzle.rules());
    let hand = Hand::new(puzzle, &stock.steps);
    (stock, hand)
}

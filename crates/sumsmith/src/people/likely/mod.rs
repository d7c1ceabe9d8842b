//!
//! A solution is a tree of runs, each a sum or a product. A small network turns the [`cues`] of one run into a
//! number, and the solution's score is their sum. It only adds and multiplies, in a fixed order, so every
//! platform gets the same.

mod cues;
mod fitted;

pub(super) use cues::TvRound;

use super::order::Ranker;
use crate::math::Expression;
use crate::rules::Puzzle;
use crate::search::Solver;

/// The logarithm of the chance that a contestant gives this solution, but for a constant of the round.
pub(super) fn likelihood(round: &TvRound, solution: &Expression) -> f32 {
    let mut score = 0.0;
    round.for_each_run(solution, |run| {
        let mut units = [0.0; fitted::UNITS];
        run.cues(|cue, amount| {
            units.iter_mut().zip(&fitted::OF_CUE[cue]).for_each(|(unit, weight)| *unit += amount * weight)
        });
        score += units.iter().zip(fitted::OF_UNIT).map(|(unit, weight)| unit.max(0.0) * weight).sum::<f32>();
    });
    score
}

/// For fitting the model: a solution that could be given as the easiest, as the network sees it.
#[doc(hidden)]
pub struct Choice {
    pub solution: Expression,
    /// For each run, its cues with how much of each.
    pub runs: Vec<Vec<(usize, f32)>>,
}

impl Choice {
    /// What each cue means, in order.
    pub fn meanings() -> Vec<String> {
        cues::meanings()
    }

    /// All that the network chooses between. There are none unless the puzzle is like a TV round.
    pub fn all(solver: &mut Solver, puzzle: &Puzzle) -> Vec<Self> {
        let listed = solver.within_limits(|workspace, budget| {
            let shortest = workspace.solve(puzzle, budget);
            workspace.within_reach(&shortest, budget)
        });
        let mut solutions = listed.map(|listed| listed.list).unwrap_or_default();
        let ranker = Ranker::new(puzzle, &solutions);
        let Some(round) = &ranker.round else { return Vec::new() };
        let least = solutions.iter().map(|solution| ranker.drawbacks(solution)).min();
        solutions.retain(|solution| Some(ranker.drawbacks(solution)) == least);
        let choice = |solution| {
            let mut runs = Vec::new();
            round.for_each_run(&solution, |run| {
                let mut cues = Vec::new();
                run.cues(|cue, amount| cues.push((cue, amount)));
                runs.push(cues);
            });
            Self { solution, runs }
        };
        solutions.into_iter().map(choice).collect()
    }
}

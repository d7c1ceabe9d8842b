//!
//! A solution is a tree of runs, each a sum or a product. A small network turns the [`cues`] of one run into a
//! number, and the solution's score is their sum. It only adds and multiplies, in a fixed order, so every
//! platform gets the same.

mod cues;
mod fitted;

pub(super) use cues::{TvRound, meanings};

use crate::math::Expression;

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

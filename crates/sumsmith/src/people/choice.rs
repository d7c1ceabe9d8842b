//! What the program that fits the network needs to see.

use super::likely;
use super::order::Ranker;
use crate::math::Expression;
use crate::rules::Puzzle;
use crate::search::Solver;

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
        likely::meanings()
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

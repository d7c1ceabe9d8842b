//! What to try next.

use crate::math::{Number, Step};
use crate::rules::Puzzle;
use crate::search::Solver;

impl Solver {
    /// The next step of the easiest solution that goes on from `tiles`, the numbers still to hand.
    pub fn hint(&mut self, puzzle: &Puzzle, tiles: &[Number]) -> Option<Step> {
        let rest = Puzzle::trusted(tiles.iter().cloned(), puzzle.target().clone(), puzzle.rules());
        let (_, mut solutions) = self.solve_all(&rest);
        solutions.sort_easiest_first(&rest);
        solutions.list().first()?.steps().into_iter().next()
    }
}

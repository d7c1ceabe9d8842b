//! What a completion is worth. Nothing here knows of Python.

use sumsmith::{Extract, Judge, Position, Puzzle, Solver, Verdict};

/// The score for each kind of answer.
#[derive(Clone, Copy)]
pub struct Scoring {
    pub extract: Extract,
    pub correct: f64,
    /// For a legal answer that is far from the target.
    pub off_target: f64,
    /// What that rises to, as the answer nears the target.
    pub near: f64,
    /// For other arithmetic.
    pub readable: f64,
    pub unreadable: f64,
}

pub struct Mark {
    pub score: f64,
    pub is_correct: bool,
}

impl Scoring {
    /// `None` for a claim that there is no solution, which needs [`mark_claim`](Self::mark_claim).
    #[inline]
    pub fn mark(&self, puzzle: &Puzzle, text: &str) -> Option<Mark> {
        let grade = Judge::grade(self.extract, puzzle, text);
        let score = match (grade.verdict, &grade.distance) {
            _ if grade.claims_no_solution => return None,
            (Verdict::Correct, _) => self.correct,
            // Any credit for a lone number would teach a model to reply with one, and not to try.
            _ if !grade.has_operation => self.unreadable,
            (Verdict::OffTarget, Some(distance)) => {
                self.off_target + (self.near - self.off_target) / (1.0 + distance.to_f64())
            }
            _ => self.readable,
        };
        Some(Mark { score, is_correct: grade.verdict == Verdict::Correct })
    }

    /// A claim is correct only if it is proved. A false one earns nothing, or giving up would pay.
    pub fn mark_claim(&self, solver: &mut Solver, puzzle: &Puzzle) -> Mark {
        let is_correct = solver.can_finish(&Position::new(puzzle.clone())) == Ok(false);
        Mark { score: if is_correct { self.correct } else { self.unreadable }, is_correct }
    }
}

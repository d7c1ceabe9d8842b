//! One puzzle, played by a learner a line of text at a time.

use super::action::{Line, Refusal};
use super::labels::Label;
use super::position::Position;
use crate::rules::{Puzzle, Use};
use crate::search::Solver;

/// One puzzle of an environment for training. An action is a step or a whole answer.
///
/// ```
/// use sumsmith::{Episode, Game, Label, Puzzle, Solver};
///
/// let mut episode = Episode::new(Puzzle::new(&[4, 5, 6, 10], 24, Game::TwentyFour.rules())?, None);
/// assert_eq!(episode.step(&mut Solver::default(), "10 - 4").label, Label::Good);
/// assert_eq!(episode.step(&mut Solver::default(), "10 - 4").label, Label::Illegal);
/// assert!(episode.step(&mut Solver::default(), "(10 - 4) * 5 - 6").is_won);
/// # Ok::<(), sumsmith::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Episode {
    position: Position,
    turns_left: u64,
    is_over: bool,
}

/// What one action of an [`Episode`] led to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Feedback {
    /// The position now. An illegal action leaves it as it was.
    pub position: Position,
    /// The lines that the action made, or why it is illegal.
    pub played: Result<Vec<Line>, Refusal>,
    /// What the action is worth.
    pub label: Label,
    /// Whether it made the target.
    pub is_won: bool,
    /// Whether the episode is won, or has no move left.
    pub is_terminated: bool,
    /// Whether the turns ran out first.
    pub is_truncated: bool,
}

impl Episode {
    /// By default there are three turns for each number, which leaves room for slips.
    pub fn new(puzzle: Puzzle, max_turns: Option<u64>) -> Self {
        let turns_left = max_turns.unwrap_or(3 * puzzle.numbers().len() as u64);
        Self { position: Position::new(puzzle), turns_left, is_over: false }
    }

    /// The tiles to hand.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether it has ended. Every later action is illegal.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Takes one action.
    pub fn step(&mut self, solver: &mut Solver, action: &str) -> Feedback {
        // Only a whole answer may start afresh. A step with numbers that are gone is a slip.
        let is_whole = |afresh: &Position| {
            afresh.is_solved() || afresh.puzzle().rules().usage == Use::All && afresh.tiles().len() == 1
        };
        let entry =
            if self.is_over { Err(Refusal::RoundOver) } else { self.position.enter(action, is_whole) };
        let played = entry.and_then(|entry| {
            let Some((last, _)) = entry.moves.last() else {
                // A lone number is an action only where it is the answer.
                let is_answer = self.position.solution().is_some_and(|tile| Some(tile.slot()) == entry.named);
                return if is_answer { Ok(Vec::new()) } else { Err(Refusal::NoMove) };
            };
            self.position = last.clone();
            Ok(entry.moves.into_iter().map(|(_, line)| line).collect())
        });
        let label = if played.is_ok() { solver.can_finish(&self.position).into() } else { Label::Illegal };
        let is_won = played.is_ok() && self.position.is_solved();
        let is_terminated = is_won || played.is_ok() && !self.position.has_move();
        self.turns_left = self.turns_left.saturating_sub(1);
        let is_truncated = !is_terminated && self.turns_left == 0;
        self.is_over |= is_terminated || is_truncated;
        Feedback { position: self.position.clone(), played, label, is_won, is_terminated, is_truncated }
    }
}

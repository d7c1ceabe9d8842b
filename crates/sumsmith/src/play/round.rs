//! One puzzle of a match: its turns, the best value made, and how it ends.

use super::action::{Line, Refusal};
use super::hint::Hint;
use super::position::Position;
use super::tile::Tile;
use super::turn::Turn;
use crate::base::word_enum;
use crate::math::{Expression, Number};
use crate::rules::{Game, Puzzle};
use crate::search::Solver;

word_enum! {
    /// Why a round is over.
    #[non_exhaustive]
    Ending as "ending" {
        /// The target was made.
        Solved = "solved",
        /// The player declared a value.
        Declared = "declared",
        /// The clock ran out, which declares the best value made.
        TimeUp = "time_up",
        /// The player gave up.
        GaveUp = "gave_up",
    }
}

/// A value that can be declared, with what it scores.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declaration {
    /// The value.
    pub value: Number,
    /// How it was made.
    pub expression: Expression,
    /// How far it is from the target.
    pub distance: Number,
    /// What it scores in this game.
    pub points: u8,
}

/// One puzzle of a [`Match`](crate::Match), under way or over.
#[derive(Clone, Debug)]
pub struct Round {
    game: Game,
    /// The start, and then the position after each turn that has not been taken back, with the working so far.
    history: Vec<(Position, Vec<Line>)>,
    turns: Vec<Turn>,
    best: Option<Declaration>,
    ending: Option<Ending>,
    /// How many hints were asked for since the last turn.
    hints: usize,
}

impl Round {
    pub(super) fn new(game: Game, puzzle: Puzzle) -> Self {
        let history = vec![(Position::new(puzzle), Vec::new())];
        Self { game, history, turns: Vec::new(), best: None, ending: None, hints: 0 }
    }

    fn now(&self) -> &(Position, Vec<Line>) {
        self.history.last().expect("the start is never taken back")
    }

    /// The tiles to hand.
    pub fn position(&self) -> &Position {
        &self.now().0
    }

    /// The lines that led to them.
    pub fn working(&self) -> &[Line] {
        &self.now().1
    }

    /// Every turn that was allowed. Taking them again, in a new round of the same puzzle, restores this one.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Whether there is a turn to take back.
    pub fn can_undo(&self) -> bool {
        self.ending.is_none() && self.history.len() > 1
    }

    /// The nearest value made so far, even if it has since been used or taken back. Once the round is over,
    /// it is what was declared.
    pub fn best(&self) -> Option<&Declaration> {
        self.best.as_ref()
    }

    /// What declaring this tile would give, if it can be declared.
    pub fn declaration(&self, tile: &Tile) -> Option<Declaration> {
        let distance = tile.value().distance(self.position().puzzle().target());
        self.position().is_complete(tile).then(|| Declaration {
            value: tile.value().clone(),
            expression: tile.expression(),
            points: self.game.points(&distance),
            distance,
        })
    }

    /// Why the round is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The points won, once the round is over.
    pub fn points(&self) -> Option<u8> {
        self.ending.map(|_| self.best.as_ref().map_or(0, |best| best.points))
    }

    /// The points for making the target.
    pub fn most_points(&self) -> u8 {
        self.game.points(&Number::ZERO)
    }

    pub(super) fn take(&mut self, turn: Turn) -> Result<(), Refusal> {
        match &turn {
            Turn::Play(action) => self.advance(vec![self.position().play(*action)?], false),
            Turn::Enter(text) => {
                let entry = self
                    .position()
                    .enter(text, |afresh| afresh.newest().is_some_and(|tile| afresh.is_complete(tile)))?;
                match (entry.moves.is_empty(), entry.named) {
                    // A lone number picks the tile that has it.
                    (true, Some(slot)) => return self.take(Turn::Declare(Some(slot))),
                    _ => self.advance(entry.moves, entry.is_afresh),
                }
            }
            Turn::Undo if self.can_undo() => drop(self.history.pop()),
            Turn::Undo => return Err(Refusal::NothingToUndo),
            Turn::Declare(Some(slot)) => {
                let tile = self.position().tile(*slot).ok_or(Refusal::NoTile)?;
                self.best =
                    Some(self.declaration(tile).ok_or_else(|| Refusal::Incomplete(tile.value().clone()))?);
                self.end(Ending::Declared);
            }
            Turn::Declare(None) if self.best.is_some() => self.end(Ending::Declared),
            Turn::Declare(None) => return Err(Refusal::NothingToDeclare),
            Turn::GiveUp => {
                self.best = None;
                self.end(Ending::GaveUp);
            }
        }
        self.turns.push(turn);
        self.hints = 0;
        Ok(())
    }

    fn advance(&mut self, moves: Vec<(Position, Line)>, is_afresh: bool) {
        let mut working = if is_afresh { Vec::new() } else { self.working().to_vec() };
        let mut last = None;
        for (position, line) in moves {
            let made = position.newest().and_then(|tile| self.declaration(tile));
            if made
                .as_ref()
                .is_some_and(|made| self.best.as_ref().is_none_or(|best| made.distance < best.distance))
            {
                self.best = made;
            }
            working.push(line);
            last = Some(position);
        }
        self.history.extend(last.map(|position| (position, working)));
        if self.is_solved() {
            self.end(Ending::Solved);
        }
    }

    fn is_solved(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.distance.is_zero())
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.ending = Some(if self.is_solved() { Ending::Solved } else { ending });
    }

    /// Each hint in a row gives one more line.
    pub(super) fn hint(&mut self, solver: &mut Solver) -> Hint {
        self.hints += 1;
        match solver.way_on(self.position()) {
            Ok(Some(lines)) if lines.is_empty() => Hint::Declare,
            Ok(Some(lines)) => Hint::Try(lines.into_iter().take(self.hints).collect()),
            Ok(None) => {
                let mut earlier = self.history.iter().rev().skip(1);
                earlier
                    .position(|(position, _)| solver.can_finish(position) != Ok(false))
                    .map_or(Hint::Impossible, |back| Hint::Undo(back + 1))
            }
            Err(stop) => Hint::Unknown(stop),
        }
    }
}

//! Typed working, as moves on a position. The judge reads it; the position makes the moves.

use smallvec::SmallVec;

use super::action::{Action, Line, Refusal};
use super::position::{Alternatives, Position};
use crate::judge::{self, Operation, Takes, WrittenStep};
use crate::math::{Move, Operand};

/// What some text does to a position.
#[derive(Default)]
pub(super) struct Entry {
    /// Each move of its legal steps, with the position after it.
    pub moves: Vec<(Position, Line)>,
    /// For each of those steps, how many moves are made by its end.
    pub step_ends: SmallVec<[usize; 8]>,
    /// The slot of the tile that the last of them comes to.
    pub named: Option<usize>,
    /// Whether it began from the given numbers again.
    pub is_afresh: bool,
    /// What is wrong with the step after them.
    pub refusal: Option<Refusal>,
}

impl Entry {
    /// The position after the first `moves` moves from `start`.
    pub fn after<'a>(&'a self, moves: usize, start: &'a Position) -> &'a Position {
        moves.checked_sub(1).map_or(start, |last| &self.moves[last].0)
    }

    fn legal(mut self) -> Result<Self, Refusal> {
        self.refusal.take().map_or(Ok(self), Err)
    }

    /// Makes one move, and gives the slot of its result.
    fn push(
        &mut self,
        start: &Position,
        play: impl FnOnce(&Position) -> Result<(Position, Line), Refusal>,
    ) -> Result<usize, Refusal> {
        let played = play(self.after(self.moves.len(), start))?;
        let slot = played.0.newest().ok_or(Refusal::NoTile)?.slot();
        self.moves.push(played);
        Ok(slot)
    }

    /// Makes the moves of one written step. `slots` has the slot of each tile that the judge has numbered.
    fn take_step(
        &mut self,
        start: &Position,
        step: &WrittenStep,
        slots: &mut SmallVec<[usize; 12]>,
    ) -> Result<usize, Refusal> {
        for Operation { step, takes: [first, second] } in &step.operations {
            let action = match &step.action {
                Move::Binary(left, op, right) => Action::Binary(
                    self.slot_of(start, left, first, slots)?,
                    *op,
                    self.slot_of(start, right, second, slots)?,
                ),
                Move::Unary(op, operand) => Action::Unary(*op, self.slot_of(start, operand, first, slots)?),
            };
            slots.push(self.push(start, |position| position.play(action))?);
        }
        self.slot_of(start, &step.outcome.0, &step.outcome.1, slots)
    }

    /// Where an operand lies. A numeral is first written from its digits.
    fn slot_of(
        &mut self,
        start: &Position,
        operand: &Operand,
        takes: &Takes,
        slots: &[usize],
    ) -> Result<usize, Refusal> {
        match operand {
            Operand::Number(_) => Ok(slots[takes[0]]),
            Operand::Numeral(numeral) => {
                self.push(start, |position| position.write(*numeral, takes.iter().map(|&tile| slots[tile])))
            }
        }
    }
}

impl Position {
    /// The position after some typed working, with the lines that it makes. It reads all that the judge does, and
    /// each of the [`moves`](Self::moves) as [`Line::to_move`] writes it.
    pub fn play_text(&self, text: &str) -> Result<(Self, Vec<Line>), Refusal> {
        let entry = self.follow(text).legal()?;
        let last = entry.moves.last().ok_or(Refusal::NoMove)?.0.clone();
        Ok((last, entry.moves.into_iter().map(|(_, line)| line).collect()))
    }

    /// Goes on from here if the text can, or else starts afresh if `may_restart` accepts where that ends.
    pub(super) fn enter(&self, text: &str, may_restart: impl Fn(&Self) -> bool) -> Result<Entry, Refusal> {
        self.follow(text).legal().or_else(|refusal| {
            let afresh = self.newest().and_then(|_| self.restarted().follow(text).legal().ok());
            let afresh = afresh.filter(|entry| entry.moves.last().is_some_and(|(end, _)| may_restart(end)));
            afresh.map(|entry| Entry { is_afresh: true, ..entry }).ok_or(refusal)
        })
    }

    /// Follows the text as far as it is legal.
    pub(super) fn follow(&self, text: &str) -> Entry {
        let mut best = self.follow_from(self, text);
        for meaning in self.meanings().skip(1) {
            if best.refusal.is_none() {
                break;
            }
            let entry = self.follow_from(meaning, text);
            if entry.step_ends.len() > best.step_ends.len() {
                best = entry;
            }
        }
        best
    }

    /// The same from `start`, which is one of this position's meanings.
    fn follow_from(&self, start: &Self, text: &str) -> Entry {
        let mut entry = Entry::default();
        if let Some(played) = start.longer_numeral(text) {
            entry.named = entry.push(start, |_| Ok(played)).ok();
            entry.step_ends.push(1);
            return entry;
        }
        let held = start
            .tiles()
            .iter()
            .map(|tile| judge::Held { value: tile.value().clone(), is_given: tile.is_given() });
        let mut slots: SmallVec<_> = start.tiles().iter().map(|tile| tile.slot()).collect();
        let newest = start.newest().and_then(|newest| slots.iter().position(|&slot| slot == newest.slot()));
        let followed =
            judge::follow(&self.puzzle().rules(), &held.collect::<SmallVec<[_; 8]>>(), newest, text);
        entry.refusal = followed.refusal.map(|refusal| Refusal::Working(Box::new((*refusal).into())));
        for step in &followed.steps {
            match entry.take_step(start, step, &mut slots) {
                Ok(slot) => entry.named = Some(slot),
                Err(refusal) => {
                    entry.moves.truncate(entry.step_ends.last().copied().unwrap_or(0));
                    entry.refusal = Some(refusal);
                    break;
                }
            }
            entry.step_ends.push(entry.moves.len());
        }
        if self.tells_equals_apart() {
            let mut all = Alternatives {
                positions: self.meanings().cloned().collect(),
                is_cut: self.has_lost_meanings(),
            };
            let mut first_result = start.tiles().len();
            for (step, &end) in followed.steps.iter().zip(&entry.step_ends) {
                all = all.after(step, first_result);
                first_result += step.operations.len();
                entry.moves[..end]
                    .last_mut()
                    .into_iter()
                    .for_each(|(position, _)| position.set_meanings(&all));
            }
        }
        entry
    }

    /// The move that turns a numeral to hand into the one that `text` is. The judge joins only given digits.
    fn longer_numeral(&self, text: &str) -> Option<(Self, Line)> {
        self.tiles().iter().find_map(|tile| tile.numeral())?;
        let is_it =
            |line: &Line| matches!(line, Line::Numeral(numeral) if numeral.to_string() == text.trim());
        self.play(self.moves().into_iter().find(|(_, line)| is_it(line))?.0).ok()
    }
}

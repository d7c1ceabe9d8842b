//! Which tiles a typed step means. Where the rules tell equal numbers apart, as given order does, `4 - 1` may fit
//! in two places. The text does not say which, so a position keeps them all until later steps settle it.

use smallvec::SmallVec;

use super::action::Action;
use super::position::{Alternatives, Position};
use super::tile::Tile;
use crate::judge::{Operation, Takes, WrittenStep};
use crate::math::{Move, Numeral, Operand};
use crate::rules::Order;

/// The most alternatives that are kept. It takes ten equal numbers to have more.
const MOST: usize = 256;

/// One way to place a written step so far.
#[derive(Clone)]
struct Placing {
    position: Position,
    /// The slot of each result of this step, which no other operand can mean.
    results: SmallVec<[usize; 8]>,
}

impl Alternatives {
    /// Every position that `step` leads to from any of these. The judge numbered its results from `first_result`.
    pub(super) fn after(&self, step: &WrittenStep, first_result: usize) -> Self {
        let start = |position: &Position| Placing { position: position.clone(), results: SmallVec::new() };
        let (mut placings, mut is_cut): (Vec<_>, _) =
            (self.positions.iter().map(start).collect(), self.is_cut);
        let mut keep = |found: Vec<Placing>| {
            let mut kept: Vec<Placing> = Vec::new();
            for placing in found {
                if !kept.iter().any(|other| {
                    other.results == placing.results && other.position.is_like(&placing.position)
                }) {
                    is_cut |= kept.len() == MOST;
                    kept.extend((kept.len() < MOST).then_some(placing));
                }
            }
            kept
        };
        for operation in &step.operations {
            placings =
                keep(placings.iter().flat_map(|placing| placing.perform(operation, first_result)).collect());
        }
        if let (true, (numeral @ Operand::Numeral(_), takes)) = (step.operations.is_empty(), &step.outcome) {
            let written = placings.iter().flat_map(|placing| placing.find(numeral, takes, first_result));
            placings = keep(written.map(|(placing, _)| placing).collect());
        }
        Self { positions: placings.into_iter().map(|placing| placing.position).collect(), is_cut }
    }
}

impl Placing {
    fn perform(
        &self,
        Operation { step, takes: [first, second] }: &Operation,
        first_result: usize,
    ) -> Vec<Self> {
        let mut actions = Vec::new();
        match &step.action {
            Move::Binary(left, op, right) => {
                for (placing, left) in self.find(left, first, first_result) {
                    let rights = placing.find(right, second, first_result).into_iter();
                    actions
                        .extend(rights.map(|(placing, right)| (placing, Action::Binary(left, *op, right))));
                }
            }
            Move::Unary(op, operand) => {
                let operands = self.find(operand, first, first_result).into_iter();
                actions.extend(operands.map(|(placing, slot)| (placing, Action::Unary(*op, slot))));
            }
        }
        let play = |(Self { position, mut results }, action): (Self, Action)| {
            results.push(action.slots().1);
            Some(Self { position: position.play(action).ok()?.0, results })
        };
        actions.into_iter().filter_map(play).collect()
    }

    /// Each slot that an operand could mean, after its digits are written together if need be.
    fn find(&self, operand: &Operand, takes: &Takes, first_result: usize) -> Vec<(Self, usize)> {
        if let Some(result) = takes[0].checked_sub(first_result) {
            return vec![(self.clone(), self.results[result])];
        }
        let value = operand.value();
        let to_hand = self
            .position
            .tiles()
            .iter()
            .filter(|tile| *tile.value() == value && !self.results.contains(&tile.slot()));
        let mut found: Vec<_> = to_hand.map(|tile| (self.clone(), tile.slot())).collect();
        if let Operand::Numeral(numeral) = operand {
            self.write(*numeral, &mut Vec::new(), &mut found);
        }
        found
    }

    /// Adds each way to write `numeral` that begins with the `chosen` digits.
    fn write<'a>(&'a self, numeral: Numeral, chosen: &mut Vec<&'a Tile>, found: &mut Vec<(Self, usize)>) {
        let Some(digit) = numeral.digits().nth(chosen.len()) else {
            let written = self.position.write(numeral, chosen.iter().map(|tile| tile.slot()));
            let slot = chosen[chosen.len() - 1].slot();
            return found.extend(
                written.map(|(position, _)| (Self { position, results: self.results.clone() }, slot)),
            );
        };
        for tile in self
            .position
            .tiles()
            .iter()
            .filter(|tile| tile.is_given() && tile.value().to_i64() == Some(digit.into()))
        {
            let may_follow = chosen.last().is_none_or(|last| self.position.check_order(last, tile).is_ok());
            if may_follow && !chosen.contains(&tile) && found.len() <= MOST {
                chosen.push(tile);
                self.write(numeral, chosen, found);
                chosen.pop();
                // In any order, one given 4 is as good as another.
                if self.position.puzzle().rules().order == Order::Any {
                    break;
                }
            }
        }
    }
}

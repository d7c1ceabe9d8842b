//! Working that may be unfinished, as the operations that it performs on the tiles of a position.

use std::ops::Range;

use super::assign::assign;
use super::minus::absorb;
use super::reading::read;
use super::reason::{Finding, Reason};
use super::steps::work_out;
use super::working::{Act, Choice, Held, Line, Start, Takes, Working};
use crate::math::{Move, Operand, Step, Unary};
use crate::rules::{Extra, Rules};

/// One operation, which the rules allow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Operation {
    pub step: Step,
    /// For each operand in turn. The second is empty where there is only one.
    pub takes: [Takes; 2],
}

/// One step as it was written, which may be a whole expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WrittenStep {
    /// In order. A step that only names a tile or a numeral has none.
    pub operations: Vec<Operation>,
    /// What the step comes to: its last result, or the tile or the numeral that it names.
    pub outcome: (Operand, Takes),
    pub place: Range<usize>,
}

/// The legal steps of some working, and what is wrong with the one after them, if there is one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Followed {
    pub steps: Vec<WrittenStep>,
    pub refusal: Option<Box<Finding>>,
}

/// Follows working from `tiles`, of which a first step such as `+ 10` goes on from the one at `last`.
///
/// How many numbers are used, and which must be, is left to the caller. In given order `tiles` are in their order,
/// and where all must be used only neighbours can be combined.
pub(crate) fn follow(rules: &Rules, tiles: &[Held], last: Option<usize>, text: &str) -> Followed {
    let start = Start { rules, tiles, last, is_finished: false };
    let working = read(text, &start);
    let mut refusal = working.flaw.clone();
    let mut choices = assign(&working, working.lines.len(), &start);
    let mut count = working.lines.len();
    if choices.is_err() {
        // If some lines can be given tiles, so can fewer.
        let counts: Vec<usize> = (1..count).collect();
        count = counts.partition_point(|&count| assign(&working, count, &start).is_ok());
        refusal = assign(&working, count + 1, &start).err();
        choices = assign(&working, count, &start);
    }
    let choices = choices.unwrap_or_default();
    let mut follower = Follower {
        working: &working,
        choices: &choices,
        start: &start,
        steps: Vec::new(),
        next: tiles.len(),
    };
    let illegal = working.lines[..count].iter().try_for_each(|line| follower.line(line)).err();
    Followed { steps: follower.steps, refusal: illegal.or(refusal) }
}

struct Follower<'a> {
    working: &'a Working,
    choices: &'a [Choice],
    start: &'a Start<'a>,
    steps: Vec<WrittenStep>,
    /// The number of the next result.
    next: usize,
}

/// An operand, and the tiles that it stands for.
type Part = (Operand, Takes);

impl Follower<'_> {
    fn line(&mut self, line: &Line) -> Result<(), Box<Finding>> {
        let (rules, items) = (self.start.rules, self.working.items_of(line));
        work_out(self.working, self.choices, line, rules)?;
        let is_minus =
            |act: &Act| matches!(act, Act::Unary(Unary::Negate)) && !rules.extras.contains(Extra::Negate);
        let has_minus = items.iter().any(|item| is_minus(&item.act));
        let ways = has_minus.then(|| absorb(self.working, items, rules)).flatten();
        let (mut stack, mut operations) = (Vec::<Part>::new(), Vec::new());
        let pop = |stack: &mut Vec<Part>| stack.pop().expect("the line has been worked out");
        for (index, item) in items.iter().enumerate() {
            let unary = |op, (operand, takes): Part| (Move::Unary(op, operand), [takes, Takes::new()]);
            let (action, takes) = match item.act {
                Act::Leaf(leaf) if self.choices[leaf].is_negated => unary(Unary::Negate, self.part(leaf)),
                Act::Leaf(leaf) => {
                    stack.push(self.part(leaf));
                    continue;
                }
                Act::Unary(op) if !is_minus(&item.act) => unary(op, pop(&mut stack)),
                Act::Binary(op) => {
                    let (way, right, left) =
                        (ways.as_ref().and_then(|ways| ways[index]), pop(&mut stack), pop(&mut stack));
                    let (left, right) =
                        if way.is_some_and(|way| way.is_swapped) { (right, left) } else { (left, right) };
                    (Move::Binary(left.0, way.map_or(op, |way| way.op), right.0), [left.1, right.1])
                }
                Act::Unary(_) | Act::Equals(_) => continue,
            };
            let step = rules.perform(action.clone());
            let step = step.map_err(|fault| Reason::Refused(action, fault).at(item.place.clone()))?;
            stack.push((step.result.clone().into(), Takes::from_slice(&[self.next])));
            self.next += 1;
            operations.push(Operation { step, takes });
        }
        self.steps.push(WrittenStep { operations, outcome: pop(&mut stack), place: line.place.clone() });
        Ok(())
    }

    /// What a written number stands for, before any minus sign.
    fn part(&self, leaf: usize) -> Part {
        let Choice { takes, numeral, .. } = &self.choices[leaf];
        match (numeral, takes[0].checked_sub(self.start.tiles.len())) {
            (Some(numeral), _) => (Operand::Numeral(*numeral), takes.clone()),
            (None, Some(line)) => self.steps[line].outcome.clone(),
            (None, None) => (self.start.tiles[takes[0]].value.clone().into(), takes.clone()),
        }
    }
}

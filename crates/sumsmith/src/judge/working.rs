//! Follows the steps of an answer, keeping track of the numbers still to hand.

use smallvec::SmallVec;

use super::grammar::{Claim, Kind, Node, Place, Step};
use super::{Finding, Reason};
use crate::math::{Move, Number, Op, Rank};
use crate::rules::{Arithmetic, Puzzle, Use};

/// The value of legal working, or the first verdict that applies to it.
pub(super) fn value(puzzle: &Puzzle, steps: &[Step]) -> Result<Number, Finding> {
    let (desk, value) = follow(puzzle, steps)?;
    if let Some(tile) = desk.unused().next().filter(|_| puzzle.rules().usage == Use::All) {
        return Err(Reason::LeftOut { number: tile.value.clone(), is_result: tile.is_result }.into());
    }
    desk.legal(value)
}

/// The numbers to hand after legal working that need not be finished, with the newest last.
pub(super) fn tiles(puzzle: &Puzzle, steps: &[Step]) -> Result<Vec<Number>, Finding> {
    let (desk, value) = follow(puzzle, steps)?;
    let mut tiles: Vec<_> = desk.unused().map(|tile| tile.value.clone()).collect();
    tiles.push(desk.legal(value)?);
    Ok(tiles)
}

#[inline]
fn follow<'a>(puzzle: &'a Puzzle, steps: &[Step]) -> Result<(Desk<'a>, Option<Number>), Finding> {
    let given = puzzle.numbers().iter().map(|number| Tile {
        value: number.clone(),
        written: None,
        is_result: false,
        is_used: false,
    });
    let mut desk = Desk { puzzle, tiles: given.collect(), illegal: None };
    let mut value = None;
    for (step, place) in steps.iter().zip(1..) {
        value = desk.step(step, place == steps.len())?;
    }
    Ok((desk, value))
}

/// A given number or a step's written result.
struct Tile {
    value: Number,
    /// The top of the fraction as it was written, which may not be in lowest terms.
    written: Option<Number>,
    is_result: bool,
    is_used: bool,
}

/// Part of a step, worked out.
struct Part {
    /// `None` from the first illegal step on, so that false results of any size cost nothing.
    value: Option<Number>,
    /// Whether the value, and its negative, can be written with the same numbers and no minus sign in front
    /// of anything, as the solver would have to.
    can_write: [bool; 2],
}

struct Desk<'a> {
    puzzle: &'a Puzzle,
    tiles: SmallVec<[Tile; 12]>,
    /// The first illegal step. Reading goes on, since wrong numbers later come first.
    illegal: Option<Finding>,
}

impl Desk<'_> {
    fn unused(&self) -> impl Iterator<Item = &Tile> {
        self.tiles.iter().filter(|tile| !tile.is_used)
    }

    fn legal(self, value: Option<Number>) -> Result<Number, Finding> {
        match (self.illegal, value) {
            (None, Some(value)) => Ok(value),
            (illegal, _) => Err(illegal.expect("only an illegal step has no value")),
        }
    }

    fn step(&mut self, step: &Step, is_last: bool) -> Result<Option<Number>, Finding> {
        let Part { value, can_write } = self.part(&step.working)?;
        if !can_write[0] && value.is_some() {
            self.forbid(&step.working.place, || Reason::LooseMinus);
        }
        let Some(Claim { value: claim, top, place }) = &step.claim else { return Ok(value) };
        match (&value, claim) {
            (_, None) => self.forbid(place, || Reason::NoValue),
            (Some(value), Some(claim)) if value != claim => {
                self.forbid(place, || Reason::FalseResult { made: value.clone(), written: claim.clone() });
            }
            _ => {}
        }
        if let Some(claim) = claim.clone().filter(|_| !is_last) {
            // Used results are kept only for the sake of a reason, and a long answer must not pile them up.
            if self.tiles.len() > 128 {
                self.tiles.retain(|tile| !(tile.is_used && tile.is_result));
            }
            self.tiles.push(Tile { value: claim, written: top.clone(), is_result: true, is_used: false });
        }
        Ok(value)
    }

    fn forbid(&mut self, place: &Place, reason: impl FnOnce() -> Reason) {
        self.illegal.get_or_insert_with(|| reason().at(place.clone()));
    }

    /// Uses up a tile if one fits.
    fn take(&mut self, fits: impl Fn(&Tile) -> bool) -> Option<Part> {
        let tile = self.tiles.iter_mut().find(|tile| !tile.is_used && fits(tile))?;
        tile.is_used = true;
        Some(Part { value: self.illegal.is_none().then(|| tile.value.clone()), can_write: [true, false] })
    }

    /// Uses up the earlier result or the given number that `node` spells, if there is one.
    fn take_spelled(&mut self, node: &Node, is_negative: bool) -> Option<Part> {
        let signed = |number: &Number| if is_negative { -number.clone() } else { number.clone() };
        match &node.kind {
            Kind::Number(number) if !(is_negative && number.is_zero()) => {
                let number = signed(number);
                self.take(|tile| tile.value == number)
            }
            Kind::Fraction(parts) if self.unused().any(|tile| tile.written.is_some()) => {
                let [Kind::Number(top), Kind::Number(bottom)] = parts.each_ref().map(|part| &part.kind)
                else {
                    return None;
                };
                let value = signed(&top.apply(Op::Div, bottom)?);
                let is_lowest = !value.is_whole() && value.numerator().abs() == *top;
                self.take(|tile| tile.value == value && (is_lowest || tile.written.as_ref() == Some(top)))
            }
            Kind::Brackets(inside) if is_negative && matches!(inside.kind, Kind::Fraction(_)) => {
                self.take_spelled(inside, true)
            }
            _ => None,
        }
    }

    fn part(&mut self, node: &Node) -> Result<Part, Finding> {
        match &node.kind {
            Kind::Number(number) => {
                self.take_spelled(node, false).ok_or_else(|| self.missing(number, &node.place))
            }
            Kind::Brackets(inside) => self.part(inside),
            Kind::Run(terms) if terms[0].0.rank() == Rank::Sum => {
                let mut total = self.part(&terms[0].1)?;
                for (op, term) in &terms[1..] {
                    let right = self.part(term)?;
                    total = self.join(total, *op, right, node.place.start..term.place.end);
                }
                Ok(total)
            }
            Kind::Run(terms) => {
                let mut product = self.factor(None, &terms[0].1, node.place.start)?;
                for (op, term) in &terms[1..] {
                    product = self.factor(Some((product, *op)), term, node.place.start)?;
                }
                Ok(product)
            }
            Kind::Fraction(_) | Kind::Minus { .. } => self.factor(None, node, node.place.start),
        }
    }

    /// Joins one factor to the product so far, which began at `start`. A fraction that is not an earlier
    /// result is two factors, so that `6 / 3/2` is read from left to right.
    fn factor(&mut self, so_far: Option<(Part, Op)>, node: &Node, start: usize) -> Result<Part, Finding> {
        let (mut minuses, is_tight, operand) = match &node.kind {
            Kind::Minus { count, is_tight, operand } => (*count, *is_tight, &**operand),
            _ => (0, false, node),
        };
        let mut spelled = |desk: &mut Self, node| {
            let negative = is_tight.then(|| desk.take_spelled(node, true)).flatten();
            minuses -= usize::from(negative.is_some());
            negative.or_else(|| desk.take_spelled(node, false))
        };
        let (mut first, last, divisor) = match (spelled(self, operand), &operand.kind) {
            (Some(whole), _) => (whole, operand, None),
            (None, Kind::Fraction(parts)) => (
                spelled(self, &parts[0]).map_or_else(|| self.part(&parts[0]), Ok)?,
                &parts[0],
                Some(&parts[1]),
            ),
            (None, _) => (self.part(operand)?, operand, None),
        };
        if minuses > 0 {
            first = self.negate(first, minuses, &node.place);
        }
        let mut product = match so_far {
            Some((left, op)) => self.join(left, op, first, start..last.place.end),
            None => first,
        };
        if let Some(divisor) = divisor {
            let right = self.part(divisor)?;
            product = self.join(product, Op::Div, right, start..divisor.place.end);
        }
        Ok(product)
    }

    fn negate(&mut self, part: Part, times: usize, place: &Place) -> Part {
        let rules = self.puzzle.rules();
        if rules.arithmetic < Arithmetic::Integer {
            self.forbid(place, || Reason::Negative);
        } else if !rules.ops.contains(Op::Sub) {
            self.forbid(place, || Reason::LooseMinus);
        }
        let [as_is, negated] = part.can_write;
        if times.is_multiple_of(2) {
            part
        } else {
            Part { value: part.value.map(|value| -value), can_write: [negated, as_is] }
        }
    }

    fn join(&mut self, left: Part, op: Op, right: Part, place: Place) -> Part {
        let rules = self.puzzle.rules();
        let ([a, minus_a], [b, minus_b]) = (left.can_write, right.can_write);
        let can_write = if op.rank() == Rank::Product {
            [a && b || minus_a && minus_b, a && minus_b || minus_a && b]
        } else {
            let (b, minus_b) = if op == Op::Sub { (minus_b, b) } else { (b, minus_b) };
            let (add, as_difference) =
                (rules.ops.contains(Op::Add), rules.ops.contains(Op::Sub) && (a && minus_b || minus_a && b));
            [as_difference || add && a && b, as_difference || add && minus_a && minus_b]
        };
        let value =
            left.value.zip(right.value).filter(|_| self.illegal.is_none()).and_then(|(left, right)| {
                let stepped = rules.step(&left, op, &right);
                stepped
                    .inspect_err(|&fault| {
                        self.forbid(&place, || {
                            Reason::Refused(
                                Move::Binary(left.clone().into(), op, right.clone().into()),
                                fault,
                            )
                        })
                    })
                    .ok()
            });
        Part { value, can_write }
    }

    fn missing(&self, number: &Number, place: &Place) -> Finding {
        let count = self.tiles.iter().filter(|tile| tile.value == *number).count();
        Reason::NotToHand { number: number.clone(), count }.at(place.clone())
    }
}

//! Other ways to write one solution, for the rare form that has to stand for several cores.

use crate::math::{Expression, Number};
use crate::rules::Rules;
use crate::search::tuned::basic::{Basic, Family};

/// How many groupings to try. A long run has a vast number, but nearly always an early find.
const PATIENCE: u32 = 100_000;

/// A term of a run, and whether it is subtracted or divided by.
type Term = (Expression, bool);

/// Up to `wanted` different legal writings of an expression, with its runs reordered and regrouped.
pub(crate) fn reorderings(expression: &Expression, wanted: usize, rules: Rules) -> Vec<Expression> {
    Writer { wanted, rules, patience: PATIENCE }.writings(expression)
}

struct Writer {
    wanted: usize,
    rules: Rules,
    patience: u32,
}

impl Writer {
    fn writings(&mut self, expression: &Expression) -> Vec<Expression> {
        let mut found = vec![expression.clone()];
        if let Some((_, op, _)) = Basic::split(expression) {
            self.regroup(&terms(expression.clone(), op.family(), false), op.family(), &mut found);
        }
        found
    }

    fn run(&mut self, terms: &[Term], family: Family) -> Vec<Expression> {
        let mut found = Vec::new();
        match terms {
            [(only, _)] => found = self.writings(only),
            _ => self.regroup(terms, family, &mut found),
        }
        found
    }

    /// Adds to `found` the ways to part the terms in two, and to write each part.
    fn regroup(&mut self, terms: &[Term], family: Family, found: &mut Vec<Expression>) {
        let ops: Vec<_> = [false, true]
            .into_iter()
            .map(|is_inverse| family.op(is_inverse))
            .filter(|&op| self.rules.ops.contains(op))
            .collect();
        // One term on the right needs no brackets, so those partings come first.
        let several = (1..(1u64 << terms.len()) - 1).filter(|mask| !mask.is_power_of_two());
        let masks = (0..terms.len()).rev().map(|place| 1 << place).chain(several);
        for (on_right, &op) in masks.flat_map(|mask| ops.iter().map(move |op| (mask, op))) {
            if found.len() >= self.wanted || self.patience == 0 {
                return;
            }
            self.patience -= 1;
            let side = |bit, invert: bool| -> Vec<Term> {
                let chosen = terms.iter().zip(0..).filter(|(_, place)| on_right >> place & 1 == bit);
                chosen.map(|((term, is_inverse), _)| (term.clone(), *is_inverse != invert)).collect()
            };
            let (left, right) = (side(0, false), side(1, op.is_inverse()));
            if !self.is_legal(&left, family) || !self.is_legal(&right, family) {
                continue;
            }
            let rights = self.run(&right, family);
            for left in if rights.is_empty() { Vec::new() } else { self.run(&left, family) } {
                for joined in rights.iter().map(|right| left.clone().join(op, right)) {
                    if found.len() < self.wanted && !found.contains(&joined) {
                        found.push(joined);
                    }
                }
            }
        }
    }

    /// Whether these terms can stand together as an operand.
    fn is_legal(&self, terms: &[Term], family: Family) -> bool {
        let start = if family == Family::Sum { Number::ZERO } else { Number::ONE };
        let add =
            |value: Number, (term, is_inverse): &Term| value.apply(family.op(*is_inverse), &term.value());
        terms.iter().any(|(_, is_inverse)| !is_inverse)
            && terms.iter().try_fold(start, add).is_some_and(|value| self.rules.arithmetic.allows(&value))
    }
}

fn terms(expression: Expression, family: Family, is_inverse: bool) -> Vec<Term> {
    match Basic::split(&expression).filter(|(_, op, _)| op.family() == family) {
        Some((left, op, right)) => {
            [terms(left, family, is_inverse), terms(right, family, is_inverse != op.is_inverse())].concat()
        }
        None => vec![(expression, is_inverse)],
    }
}

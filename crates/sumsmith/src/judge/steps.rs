//! Works out a line under the rules.

use smallvec::SmallVec;

use super::minus::absorb;
use super::reason::{Finding, Reason};
use super::working::{Act, Choice, Line, Working};
use crate::math::{Move, Number, Op, Unary};
use crate::rules::{Arithmetic, Extra, Rules};

/// What a line makes, or its first illegal step. The lines before it are legal, so no value here is a false
/// result, which could be of any size.
#[inline]
pub(super) fn work_out(
    working: &Working,
    choices: &[Choice],
    line: &Line,
    rules: &Rules,
) -> Result<Number, Box<Finding>> {
    let (items, mut stack) = (working.items_of(line), SmallVec::<[Number; 8]>::new());
    let mut has_minus = false;
    let pop =
        |stack: &mut SmallVec<_>| -> Number { stack.pop().expect("the grammar gives each sign its numbers") };
    for item in items {
        let value = match &item.act {
            &Act::Leaf(leaf) => number(&working.leaves[leaf].value, &choices[leaf], rules),
            &Act::Binary(op) => {
                let (right, left) = (pop(&mut stack), pop(&mut stack));
                let refused = |fault| {
                    Reason::Refused(Move::Binary(left.clone().into(), op, right.clone().into()), fault)
                };
                rules.step(&left, op, &right).map_err(refused)
            }
            Act::Unary(Unary::Negate) if !rules.extras.contains(Extra::Negate) => {
                has_minus = true;
                match rules.arithmetic {
                    Arithmetic::Positive | Arithmetic::Whole => Err(Reason::Negative),
                    _ if !rules.ops.contains(Op::Sub) => Err(Reason::LooseMinus),
                    _ => Ok(-pop(&mut stack)),
                }
            }
            &Act::Unary(op) => unary(op, pop(&mut stack), rules),
            Act::Equals(written) => match (pop(&mut stack), written) {
                (_, None) => Err(Reason::NoValue),
                (made, Some(written)) if made == *written => Ok(made),
                (made, Some(written)) => Err(Reason::FalseResult { made, written: written.clone() }),
            },
        };
        stack.push(value.map_err(|reason| reason.at(item.place.clone()))?);
    }
    if has_minus && absorb(working, items, rules).is_none() {
        return Err(Reason::LooseMinus.at(line.place.clone()));
    }
    Ok(pop(&mut stack))
}

#[inline]
fn number(value: &Number, choice: &Choice, rules: &Rules) -> Result<Number, Reason> {
    if let Some(numeral) = choice.numeral {
        rules.numeral(numeral).map_err(|fault| Reason::RefusedNumeral(numeral, fault))?;
    }
    if choice.is_negated { unary(Unary::Negate, -value.clone(), rules) } else { Ok(value.clone()) }
}

fn unary(op: Unary, operand: Number, rules: &Rules) -> Result<Number, Reason> {
    rules.unary_step(op, &operand).map_err(|fault| Reason::Refused(Move::Unary(op, operand.into()), fault))
}

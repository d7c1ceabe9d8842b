//! Doing without a minus sign in front of anything, as the solver has to unless the rules have `negate`:
//! `-3 + 27` is `27 - 3`, but `-3 * 8` cannot be written so.

use arrayvec::ArrayVec;

use super::working::{Act, Item, Working};
use crate::math::{Number, Op, Rank, Unary};
use crate::rules::{Order, Rules};

/// One way to make an operation's value, or its negative.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub op: Op,
    pub is_swapped: bool,
    /// For each operand, whether its negative is what is needed.
    flips: [bool; 2],
}

/// How a part can be written, and how its negative can.
type Ways = [Option<Way>; 2];

/// For each item of a legal expression, what to do instead if it has two operands. Minus signs are then left out.
pub(super) fn absorb(working: &Working, items: &[Item], rules: &Rules) -> Option<Vec<Option<Way>>> {
    // Going forward finds whether each part and its negative can be written. Each part keeps where it starts.
    let mut stack: Vec<([bool; 2], usize)> = Vec::new();
    let mut options: Vec<Ways> = vec![[None; 2]; items.len()];
    for (index, item) in items.iter().enumerate() {
        let part = match item.act {
            Act::Leaf(_) => ([true, false], index),
            Act::Unary(Unary::Negate) => {
                stack.pop().map(|([as_is, negated], first)| ([negated, as_is], first))?
            }
            Act::Unary(_) => stack.pop().map(|([as_is, _], first)| ([as_is, false], first))?,
            Act::Binary(op) => {
                let ((right, middle), (left, first)) = (stack.pop()?, stack.pop()?);
                let exponent = (op == Op::Pow).then(|| working.value_of(&items[middle..index])).flatten();
                options[index] = [false, true].map(|is_flipped| {
                    let is_open =
                        |way: &Way| left[usize::from(way.flips[0])] && right[usize::from(way.flips[1])];
                    let ways = ways(op, is_flipped, exponent.as_ref(), rules).into_iter().filter(is_open);
                    ways.min_by_key(|way| way.flips)
                });
                (options[index].map(|way| way.is_some()), first)
            }
            Act::Equals(_) => break,
        };
        stack.push(part);
    }
    stack.pop().filter(|([as_is, _], _)| *as_is)?;
    // Going back, each operation tells its operands which of the two it needs.
    let (mut wanted, mut chosen) = (vec![false], vec![None; items.len()]);
    for (index, item) in items.iter().enumerate().rev() {
        match item.act {
            Act::Leaf(_) => _ = wanted.pop(),
            Act::Unary(Unary::Negate) => *wanted.last_mut()? ^= true,
            Act::Binary(_) => {
                let way = options[index][usize::from(wanted.pop()?)]?;
                wanted.extend(way.flips);
                chosen[index] = Some(way);
            }
            Act::Unary(_) | Act::Equals(_) => {}
        }
    }
    Some(chosen)
}

fn ways(op: Op, is_flipped: bool, exponent: Option<&Number>, rules: &Rules) -> ArrayVec<Way, 3> {
    let way = |op, flips| Way { op, is_swapped: false, flips };
    let mut ways = ArrayVec::new();
    match op.rank() {
        Rank::Sum => {
            // With these flips, the value wanted is the sum of the two operands.
            let (left, right) = (is_flipped, is_flipped ^ (op == Op::Sub));
            ways.extend([way(Op::Add, [left, right]), way(Op::Sub, [left, !right])]);
            ways.extend(
                (rules.order == Order::Any)
                    .then_some(Way { is_swapped: true, ..way(Op::Sub, [!left, right]) }),
            );
            ways.retain(|way| rules.ops.contains(way.op));
        }
        Rank::Product => ways.extend([way(op, [false, is_flipped]), way(op, [true, !is_flipped])]),
        Rank::Power => {
            let is_odd = exponent.and_then(Number::to_i64).map(|exponent| exponent % 2 != 0);
            ways.extend((!is_flipped).then_some(way(op, [false, false])));
            ways.extend((is_odd == Some(is_flipped)).then_some(way(op, [true, false])));
        }
    }
    ways
}

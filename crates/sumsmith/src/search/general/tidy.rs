//! Taking the brackets out of runs, under rules that limit how their terms can move.

use super::steps::Steps;
use crate::math::{Expression, Node, Number, Op, Rank, Term};
use crate::search::plain::{Blemishes, plain};

/// How many steps to try in ordering one run. Only a ceiling makes the first try fail.
const PATIENCE: u32 = 2000;

/// The expression with each run of `+ -` or of `* /` written without brackets, where that is legal and brings in
/// no negative step or fraction that neither the expression nor `tolerated` has.
pub(super) fn tidy(expression: &Expression, tolerated: Blemishes, steps: &Steps) -> Expression {
    // `plain` knows the best order of a run, but leaves it alone if the order is given or that breaks the ceiling.
    if !steps.is_ordered && steps.ceiling.is_none() {
        return plain(expression, &steps.rules);
    }
    plain(
        &Tidier { steps, blemishes: Blemishes::of(expression).or(tolerated) }.term(expression.root()),
        &steps.rules,
    )
}

struct Tidier<'a> {
    steps: &'a Steps,
    blemishes: Blemishes,
}

/// A term of a run, with the operation that brings it in.
struct Member<'e> {
    op: Op,
    term: Term<'e>,
    value: Number,
}

impl Tidier<'_> {
    fn term(&self, term: Term) -> Expression {
        match term.node() {
            Node::Unary(op, operand) => self.term(operand).unary(op),
            Node::Binary(left, op, right) => {
                self.run(term, op.rank()).unwrap_or_else(|| {
                    // Some brackets have to stay, but perhaps not those of `a + (b - c)`.
                    let (left, right) = (self.term(left), self.term(right));
                    let joined = left.clone().join(op, &right);
                    let is_plain =
                        Blemishes::of(&joined).are_among(self.blemishes) && self.steps.admits_all(&joined);
                    if is_plain { joined } else { left.binary(op, &right) }
                })
            }
            _ => term.to_expression(),
        }
    }

    fn run(&self, term: Term, rank: Rank) -> Option<Expression> {
        let ops = match rank {
            Rank::Sum => [Op::Add, Op::Sub],
            Rank::Product => [Op::Mul, Op::Div],
            Rank::Power => return None,
        };
        let mut members = Vec::new();
        gather(term, ops, false, &mut members);
        // An order with no blemish at all is better still.
        [Blemishes::NONE, self.blemishes]
            .into_iter()
            .find(|&allowed| self.arrange(&mut members, 0, None, allowed, &mut { PATIENCE }))?;
        let rest = members[1..].iter();
        Some(
            rest.fold(self.term(members[0].term), |run, member| {
                run.binary(member.op, &self.term(member.term))
            }),
        )
    }

    /// Orders the members from `place` on, after those that make `so_far`, moving them as little as it can.
    fn arrange(
        &self,
        members: &mut [Member],
        place: usize,
        so_far: Option<&Number>,
        allowed: Blemishes,
        patience: &mut u32,
    ) -> bool {
        let count = members.len();
        for from in place..if self.steps.is_ordered { count.min(place + 1) } else { count } {
            let Some(left) = patience.checked_sub(1) else { return false };
            *patience = left;
            let Member { op, value, .. } = &members[from];
            // The last result is the run's own, whatever the order.
            let is_plain =
                |result: &Number| place + 1 == count || Blemishes::of_value(result).are_among(allowed);
            let result = match so_far {
                Some(so_far) => self.steps.rules.step(so_far, *op, value).ok().filter(is_plain),
                None => op.commutes().then(|| value.clone()),
            };
            if let Some(result) = result {
                members[place..=from].rotate_right(1);
                if self.arrange(members, place + 1, Some(&result), allowed, patience) {
                    return true;
                }
                members[place..=from].rotate_left(1);
            }
        }
        place == count
    }
}

fn gather<'e>(term: Term<'e>, ops: [Op; 2], is_inverse: bool, members: &mut Vec<Member<'e>>) {
    match term.node() {
        Node::Binary(left, op, right) if ops.contains(&op) => {
            gather(left, ops, is_inverse, members);
            gather(right, ops, is_inverse != (op == ops[1]), members);
        }
        _ => members.push(Member { op: ops[usize::from(is_inverse)], term, value: term.value() }),
    }
}

//! Other ways to write one solution, for the rare form that has to stand for several cores.

use crate::expression::Expression;
use crate::op::Op;
use crate::rules::Arithmetic;

/// The expression as it is, and then with some terms changing places within their runs.
pub(super) fn reorderings(
    expression: &Expression,
    arithmetic: Arithmetic,
) -> impl Iterator<Item = Expression> {
    (0..1u32 << (expression.used() - 1).min(10)).map(move |mut choices| {
        expression.fold(&mut Expression::given, &mut |left, op, right| {
            let reordered = (choices & 1 == 1).then(|| reorder(&left, op, &right, arithmetic)).flatten();
            choices >>= 1;
            reordered.unwrap_or_else(|| left.join(op, &right))
        })
    })
}

/// Another legal order for `left op right`, if one is at hand.
fn reorder(left: &Expression, op: Op, right: &Expression, arithmetic: Arithmetic) -> Option<Expression> {
    let operands = |side: &Expression| side.split().filter(|(_, inner, _)| *inner == op);
    if !op.is_inverse() || left.value() == right.value() {
        Some(right.clone().join(op, left))
    } else if let Some((a, _, b)) = operands(left) {
        // `a - b - c` is `a - c - b`.
        Some(a.join(op, right).join(op, &b))
    } else {
        // `a - (b - c)` is `c - (b - a)`, where `b - a` is allowed.
        let (b, _, c) = operands(right)?;
        let is_legal = b.value().apply(op, &left.value()).is_some_and(|value| arithmetic.allows(&value));
        is_legal.then(|| c.join(op, &b.join(op, left)))
    }
}

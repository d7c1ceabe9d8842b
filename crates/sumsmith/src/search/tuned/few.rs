//! A quick "yes" for up to four small numbers that must all be used. So few take longer to tabulate than to
//! search, so this undoes steps from the target directly. It tries only whole numbers above 0, which give the
//! plainest answers, and proves nothing when it fails.

use super::domain::Domain;
use super::link::{Link, Links, for_each_link};
use super::naturals::Naturals;
use super::window::Window;
use crate::base::SortShort;
use crate::math::{Expression, Number, Ops};

/// No value met is a product of more than three numbers below this, so none overflows.
const LARGE: i64 = 1 << 20;
const POSITIVES: Naturals = Naturals { floor: 1 };

/// An expression for `target` that uses all of `numbers`, if one is found.
#[inline]
pub(super) fn make(numbers: &[Number], target: &Number, ops: Ops) -> Option<Expression> {
    let small = |number: &Number| number.to_i64().filter(|number| (1..LARGE).contains(number));
    let mut wholes = [0; 4];
    let wholes = wholes.get_mut(..numbers.len())?;
    for (whole, number) in wholes.iter_mut().zip(numbers) {
        *whole = small(number)?;
    }
    // The answer must not depend on the order in which the numbers were given.
    wholes.sort_short();
    let (maker, target) = (Maker { links: Links::allowed(ops, false) }, small(target)?);
    match *wholes {
        [a, b] => maker.two(a, b, target),
        [a, b, c] => maker.three([a, b, c], target),
        [a, b, c, d] => maker.four([a, b, c, d], target),
        _ => None,
    }
}

#[derive(Clone, Copy)]
struct Maker {
    links: Links,
}

impl Maker {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn two(self, x: i64, y: i64, target: i64) -> Option<Expression> {
        // Multiplying back spares the divisions.
        let holds = |link| match link {
            Link::Minus => y - x == target,
            Link::Plus => y + x == target,
            Link::Over => target.checked_mul(x) == Some(y),
            Link::Times => y * x == target,
            _ => false,
        };
        for_each_link!(link in self.links => if holds(link) {
            return Some(joined(link, leaf(x), leaf(y)));
        });
        None
    }

    fn three(self, [a, b, c]: [i64; 3], target: i64) -> Option<Expression> {
        [(a, b, c), (b, a, c), (c, a, b)].into_iter().find_map(|(x, low, high)| {
            let (link, rest) = self.peel(
                x,
                target,
                #[cfg_attr(not(target_family = "wasm"), inline(always))]
                |rest| self.two(low, high, rest),
            )?;
            Some(joined(link, leaf(x), rest))
        })
    }

    fn four(self, [a, b, c, d]: [i64; 4], target: i64) -> Option<Expression> {
        let chain = |(x, rest)| {
            let (link, rest) = self.peel(x, target, |value| self.three(rest, value))?;
            Some(joined(link, leaf(x), rest))
        };
        let two_pairs = |[low, high, other_low, other_high]: [i64; 4]| {
            self.links.iter().find_map(|inner| {
                let (left, right) = inner.operands(low, high);
                let x = POSITIVES.apply(&left, inner.op(), &right)?;
                let (link, rest) = self.peel(
                    x,
                    target,
                    #[cfg_attr(not(target_family = "wasm"), inline(always))]
                    |rest| self.two(other_low, other_high, rest),
                )?;
                Some(joined(link, joined(inner, leaf(low), leaf(high)), rest))
            })
        };
        let chains = [(a, [b, c, d]), (b, [a, c, d]), (c, [a, b, d]), (d, [a, b, c])];
        let pairings = [[a, b, c, d], [a, c, b, d], [a, d, b, c]];
        chains.into_iter().find_map(chain).or_else(|| pairings.into_iter().find_map(two_pairs))
    }

    /// The first link by which `x` joins something that `make_rest` makes, to give `target`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn peel(
        self,
        x: i64,
        target: i64,
        make_rest: impl Fn(i64) -> Option<Expression>,
    ) -> Option<(Link, Expression)> {
        for_each_link!(link in self.links => {
            let rest = POSITIVES.undo(link, Window::point(target), x);
            if rest.low == rest.high && rest.low > 0 && let Some(rest) = make_rest(rest.low) {
                return Some((link, rest));
            }
        });
        None
    }
}

fn leaf(number: i64) -> Expression {
    let mut expression = Expression::empty();
    expression.push(number);
    expression
}

#[inline(never)]
fn joined(link: Link, operand: Expression, rest: Expression) -> Expression {
    let (left, right) = link.operands(operand, rest);
    left.binary(link.op().into(), &right)
}

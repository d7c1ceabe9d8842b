//! The cost of one solution.

use super::costs::{Goal, Move, Operand};
use super::{Weights, weights};
use crate::math::{Expression, Node, Number, Term, Unary};
use crate::rules::{Puzzle, Use};
use crate::search::tuned::{Basic, Family};

/// What each number adds to the effort of a solution: about what one more term gains by its other orders.
const EACH_NUMBER: f64 = 2.0;

/// A sum is written from its largest term down, which is its dearest order. The others are roughly this much
/// likelier, for each term past the second.
const SMALLER_FIRST: f64 = 1.6;

// The extras were not measured. These prices only put them in the order in which they are taught.
const EACH_JOIN: f64 = 3.0;
const POINT: f64 = 6.0;
const REPEATING: f64 = 6.0;
const POWER: f64 = 7.0;

fn price(op: Unary) -> f64 {
    match op {
        Unary::Negate => 3.0,
        Unary::Root => 4.0,
        Unary::Factorial => 5.0,
        Unary::DoubleFactorial => 8.0,
    }
}

/// The steps of one expression, added up.
struct Account<'a> {
    target: Goal,
    weights: &'a Weights,
    cost: f64,
    /// What its steps that cost less than 0 take off.
    savings: f64,
    /// In how many orders its runs can be worked.
    orders: f64,
}

/// A term that has been paid for.
struct Paid {
    value: Number,
    is_made: bool,
    /// The family of the run that makes it, and how many terms that has had since it last divided.
    run: Option<(Family, u8)>,
}

impl Account<'_> {
    fn of(solution: &Expression, puzzle: &Puzzle) -> Self {
        let (target, weights) = (Goal::of(puzzle.target()), weights(&puzzle.rules()));
        let mut account = Self { target, weights, cost: 0.0, savings: 0.0, orders: 1.0 };
        account.pay(solution.root(), true);
        account
    }

    fn in_any_order(&self) -> f64 {
        self.cost - libm::log(self.orders)
    }

    fn pay(&mut self, term: Term, is_last: bool) -> Paid {
        let price = match term.node() {
            Node::Given(value) => return Paid { value, is_made: false, run: None },
            Node::Binary(left, op, right) => {
                let (left, right) = (self.pay(left, false), self.pay(right, false));
                match Basic::of(op) {
                    Some(op) => return self.step(left, op, right, is_last),
                    None => POWER,
                }
            }
            Node::Unary(op, operand) => {
                self.pay(operand, false);
                price(op)
            }
            Node::Numeral(numeral) => {
                let price_if = |applies: bool, price| if applies { price } else { 0.0 };
                EACH_JOIN * (numeral.digits().len() - 1) as f64
                    + price_if(numeral.decimals() > 0, POINT)
                    + price_if(numeral.repeating() > 0, REPEATING)
            }
        };
        self.cost += price;
        Paid { value: term.value(), is_made: true, run: None }
    }

    #[inline(always)]
    fn step(&mut self, left: Paid, op: Basic, right: Paid, is_last: bool) -> Paid {
        let result = left.value.apply(op, &right.value).expect("a legal expression does not divide by 0");
        let terms = left.run.filter(|&(family, _)| family == op.family()).map_or(2, |(_, terms)| terms + 1);
        let [left, right] = [&left, &right].map(|paid| Operand { value: &paid.value, is_made: paid.is_made });
        let cost = Move { left, op, right, result: &result, is_last }.cost(self.target, self.weights);
        self.cost += cost;
        self.savings -= cost.min(0.0);
        // A run's k-th term can join its tree in 2k - 3 places, but around a division most orders give fractions.
        let terms = if op == Basic::Div { 1 } else { terms };
        self.orders *= f64::from((2 * terms).max(4) - 3);
        if op.family() == Family::Sum && terms > 2 {
            self.orders *= SMALLER_FIRST;
        }
        Paid { value: result, is_made: true, run: Some((op.family(), terms)) }
    }
}

/// The cost of the one way that a solution is written.
pub(super) fn cost_as_written(solution: &Expression, puzzle: &Puzzle) -> f64 {
    Account::of(solution, puzzle).cost
}

/// That cost, less an allowance for the other orders of its runs.
pub(super) fn cost_in_any_order(solution: &Expression, puzzle: &Puzzle) -> f64 {
    Account::of(solution, puzzle).in_any_order()
}

/// How much a solution asks of a person, beside the others of its puzzle.
pub(in crate::people) fn effort(solution: &Expression, puzzle: &Puzzle) -> f64 {
    let account = Account::of(solution, puzzle);
    // A step can cost less than 0, where it opens many ways, but one that could be left out is never a gain.
    let unearned = if puzzle.rules().usage == Use::All { 0.0 } else { account.savings };
    account.in_any_order() + unearned + EACH_NUMBER * solution.used() as f64
}

//! What makes one step easy or hard to think of, and what a puzzle offers to try in vain.

use super::Weights;
use crate::base::SortShort;
use crate::math::Number;
use crate::rules::{Givens, Puzzle};
use crate::search::tuned::Basic;

/// The most that one step can cost, or save. It keeps the chance of seven steps within the range of a float.
pub(super) const DEAREST: f64 = 80.0;

/// The target, as the costs see it.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    size: f64,
    whole: Option<i64>,
}

impl Goal {
    pub fn of(target: &Number) -> Self {
        Self { size: target.to_f64().abs(), whole: target.to_i64() }
    }

    #[inline(always)]
    fn has_factor(self, number: &Number) -> bool {
        self.whole.zip(number.to_i64()).is_some_and(|(target, number)| number > 1 && target % number == 0)
    }
}

/// `exp(-cost)`, but for its last bits. The base-2 function is much the faster.
#[inline(always)]
pub(super) fn chance_at(cost: f64) -> f64 {
    libm::exp2(-std::f64::consts::LOG2_E * cost.clamp(-DEAREST, DEAREST))
}

/// A step as a person meets it.
pub(super) struct Move<'a> {
    pub left: Operand<'a>,
    pub op: Basic,
    pub right: Operand<'a>,
    pub result: &'a Number,
    pub is_last: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    pub value: &'a Number,
    /// Whether it has to be worked out first, and then kept in mind.
    pub is_made: bool,
}

named! {
    /// What each weight of the model is a price for, in order.
    Cost, pub COSTS:
    Add: "an addition",
    Subtract: "a subtraction",
    Multiply: "a multiplication",
    Divide: "a division",
    LastSubtract: "ending on a subtraction",
    LastMultiply: "ending on a multiplication",
    LastDivide: "ending on a division",
    Fraction: "a fraction or a negative result",
    Idle: "multiplying or dividing by 1, or adding or taking 0",
    Twins: "equal operands",
    SumSize: "each doubling of the larger number in a sum",
    SumSmaller: "each doubling of the smaller operand of a sum",
    ProductSize: "each doubling of the largest number in a product",
    ProductSmaller: "each doubling of the smaller factor",
    LastSumSmaller: "each doubling of the smaller operand of a last sum",
    LastProductSmaller: "each doubling of the smaller factor of a last product",
    RoundFactor: "a factor that is a multiple of 10 or 25",
    RoundResult: "passing through a multiple of 10 or 25",
    TimesTable: "a product from the times tables",
    Overshoot: "each doubling past the target",
    NearTarget: "passing within 10 of the target",
    FactorOfTarget: "passing through a factor of the target",
    SumOfMade: "a sum of two numbers that are both worked out",
    ProductOfMade: "a product of two numbers that are both worked out",
    ProductOfGiven: "a product of two given numbers",
    SumOfGiven: "a sum of two given numbers",
    LastProductOfMade: "a last product of two numbers that are both worked out",
    MakesOne: "making 1 or 0",
    OnTarget: "passing through the target itself",
    PastTarget: "passing the target at all",
    Awkward: "each doubling of a result that is odd and no multiple of 5",
    Carry: "a sum with a carry or a borrow",
    QuarterFactor: "a given factor that is a multiple of 25",
    FarFromTarget: "each doubling of a product's distance from the target",
    Choice: "once: each different given number",
    Lure: "once: each different given factor of the target, other than 1",
    GivenOne: "once: each given 1",
    GivenSize: "once: each doubling of each given number",
}

/// How many times 1 must be doubled to pass `size`, interpolated between the powers of 2. It is exact
/// arithmetic on the float's bits, so every platform gets the same.
#[inline(always)]
pub(in crate::people) fn doublings(size: f64) -> f64 {
    ((1.0 + size).to_bits() - 1f64.to_bits()) as f64 / (1u64 << 52) as f64
}

/// Gives `pay` the costs that are paid once, whatever the way to the target.
pub(super) fn opening_costs(puzzle: &Puzzle, mut pay: impl FnMut(Cost, f64)) {
    // A sum of floats depends on its order, and a rating must not.
    let (mut sorted, goal) = (Givens::from(puzzle.numbers()), Goal::of(puzzle.target()));
    sorted.sort_short();
    for copies in sorted.chunk_by(Number::eq) {
        let (number, count) = (&copies[0], copies.len() as f64);
        pay(Cost::Choice, 1.0);
        pay(Cost::Lure, goal.has_factor(number).into());
        pay(Cost::GivenOne, if *number == Number::ONE { count } else { 0.0 });
        pay(Cost::GivenSize, count * doublings(number.to_f64().abs()));
    }
}

impl Move<'_> {
    /// What all its costs come to.
    #[inline(always)]
    pub fn cost(&self, target: Goal, weights: &Weights) -> f64 {
        let mut total = 0.0;
        self.costs(target, |kind, amount| total += weights[kind as usize] * amount);
        total
    }

    /// Gives `pay` each cost that the step has, with how much of it.
    #[inline(always)]
    pub fn costs(&self, target: Goal, mut pay: impl FnMut(Cost, f64)) {
        use Cost::*;
        let Self { left, op, right, result, is_last } = *self;
        let [a, b, c] = [left.value.to_f64().abs(), right.value.to_f64().abs(), result.to_f64().abs()];
        let goal = target.size;
        let mut pay_if = |applies: bool, cost, amount: f64| pay(cost, f64::from(u8::from(applies)) * amount);
        let is_round = |value: &Number| {
            value.to_i64().is_some_and(|value| value != 0 && (value % 10 == 0 || value % 25 == 0))
        };
        let (both_made, both_given) = (left.is_made && right.is_made, !left.is_made && !right.is_made);

        pay_if(true, [Add, Subtract, Multiply, Divide][op as usize], 1.0);
        pay_if(is_last && op != Basic::Add, [Add, LastSubtract, LastMultiply, LastDivide][op as usize], 1.0);
        pay_if(!result.is_whole() || result.is_negative(), Fraction, 1.0);
        pay_if(a == b, Twins, 1.0);
        if matches!(op, Basic::Add | Basic::Sub) {
            pay_if(b == 0.0 || a == 0.0, Idle, 1.0);
            pay_if(true, SumSize, doublings(a.max(c)));
            pay_if(true, if is_last { LastSumSmaller } else { SumSmaller }, doublings(a.min(b)));
            pay_if(both_made, SumOfMade, 1.0);
            pay_if(both_given, SumOfGiven, 1.0);
            let [first, second] = [if op == Basic::Add { a } else { c }, b].map(|addend| addend as u64 % 10);
            pay_if(first + second > 10, Carry, 1.0);
        } else {
            // A division is its multiplication, read backward.
            let (factors, product) = if op == Basic::Mul {
                ([(left.value, a), (right.value, b)], c)
            } else {
                ([(result, c), (right.value, b)], a)
            };
            let (smaller, larger) = (factors[0].1.min(b), factors[0].1.max(b));
            pay_if(b == 1.0 || op == Basic::Mul && a == 1.0, Idle, 1.0);
            pay_if(true, ProductSize, doublings(product));
            pay_if(true, if is_last { LastProductSmaller } else { ProductSmaller }, doublings(smaller));
            pay_if(is_round(factors[0].0) || is_round(factors[1].0), RoundFactor, 1.0);
            pay_if(larger <= 12.0, TimesTable, 1.0);
            pay_if(both_made, if is_last { LastProductOfMade } else { ProductOfMade }, 1.0);
            let is_quarter = |operand: Operand, size: f64| {
                !operand.is_made && size > 0.0 && (size as u64).is_multiple_of(25)
            };
            pay_if(op == Basic::Mul && (is_quarter(left, a) || is_quarter(right, b)), QuarterFactor, 1.0);
            pay_if(!is_last, FarFromTarget, doublings((c - goal).abs()));
            pay_if(both_given, ProductOfGiven, 1.0);
        }
        if !is_last {
            pay_if(c == 0.0 || c == 1.0, MakesOne, 1.0);
            pay_if(c == goal, OnTarget, 1.0);
            pay_if(c > goal, PastTarget, 1.0);
            pay_if(
                result.to_i64().is_some_and(|value| value % 2 != 0 && value % 5 != 0),
                Awkward,
                doublings(c),
            );
            pay_if(is_round(result), RoundResult, 1.0);
            pay_if(c > goal, Overshoot, doublings(c) - doublings(goal));
            pay_if((c - goal).abs() <= 10.0, NearTarget, 1.0);
            pay_if(target.has_factor(result), FactorOfTarget, 1.0);
        }
    }
}

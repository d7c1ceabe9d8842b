//! The rules of a puzzle, and the one place that says whether they allow a step.

use std::ops::RangeInclusive;

use super::choices::{Arithmetic, Extra, Extras, Order, Use};
use super::error::RulesError;
use super::must::Must;
use crate::math::powers::Undefined;
use crate::math::{MAX_MAGNITUDE, Move, Number, Numeral, Op, Operand, Ops, Step, Unary};

/// What an answer may do. [`Game::rules`](crate::Game::rules) gives the usual combinations.
///
/// ```
/// use sumsmith::{Fault, Game, Op};
///
/// let mut rules = Game::Countdown.rules();
/// rules.ceiling = Some(20);
/// assert_eq!(rules.step(&9.into(), Op::Mul, &8.into()), Err(Fault::Ceiling(20)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// How many numbers must be used.
    pub usage: Use,
    /// What a step may give.
    pub arithmetic: Arithmetic,
    /// Which of the four operations are allowed.
    pub ops: Ops,
    /// What else is allowed.
    pub extras: Extras,
    /// Whether the numbers keep their places.
    pub order: Order,
    /// Given numbers that must be used.
    pub must: Must,
    /// The ceiling that was chosen. [`ceiling_in_force`](Self::ceiling_in_force) adds the default.
    pub ceiling: Option<i64>,
}

/// Why a step is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The operation is not among the rules' operations.
    Operation,
    /// It needs an extra that is off.
    Extra(Extra),
    /// It divides by 0.
    DivisionByZero,
    /// Its result needs this wider arithmetic.
    Needs(Arithmetic),
    /// The power or the root is not a rational number.
    NotRational,
    /// Only whole numbers from 0 up have a factorial.
    NoFactorial,
    /// Its result is above this ceiling.
    Ceiling(i64),
}

impl Rules {
    /// The four operations and nothing else, on numbers in any order.
    pub const fn new(usage: Use, arithmetic: Arithmetic) -> Self {
        Self {
            usage,
            arithmetic,
            ops: Ops::ALL,
            extras: Extras::NONE,
            order: Order::Any,
            must: Must::NONE,
            ceiling: None,
        }
    }

    /// Whether the rules make sense together. A puzzle or a deck checks this when it is made.
    #[inline]
    pub fn check(&self) -> Result<(), RulesError> {
        let is_simple = self.extras.is_empty() && self.must.is_empty() && self.ceiling.is_none();
        if is_simple { Ok(()) } else { self.check_each() }
    }

    fn check_each(&self) -> Result<(), RulesError> {
        for (extra, needs) in [(Extra::Decimal, Arithmetic::Rational), (Extra::Negate, Arithmetic::Integer)] {
            if self.extras.contains(extra) && self.arithmetic < needs {
                return Err(RulesError::ExtraNeedsArithmetic(extra, needs));
            }
        }
        if self.extras.contains(Extra::Repeating) && !self.extras.contains(Extra::Decimal) {
            return Err(RulesError::ExtraNeedsExtra(Extra::Repeating, Extra::Decimal));
        }
        if matches!(self.usage, Use::Between(_, most) if self.must.iter().count() > most.into()) {
            return Err(RulesError::MustExceedsUse);
        }
        let too_high = self.ceiling.filter(|ceiling| !(1..=MAX_MAGNITUDE).contains(ceiling));
        too_high.map_or(Ok(()), |ceiling| Err(RulesError::Ceiling(ceiling.to_string())))
    }

    /// The largest size that the top or the bottom of a step's result may have. Powers and factorials always
    /// have one, which keeps every search finite.
    #[inline]
    pub fn ceiling_in_force(&self) -> Option<i64> {
        self.ceiling.or(self.extras.need_ceiling().then_some(MAX_MAGNITUDE))
    }

    /// How many of `count` numbers an answer may use.
    #[inline]
    pub fn sizes(&self, count: usize) -> RangeInclusive<usize> {
        match self.usage {
            Use::Any => 1..=count,
            Use::All => count..=count,
            Use::Between(least, most) => usize::from(least).max(1)..=usize::from(most).min(count),
        }
    }

    /// The operations on two numbers that are allowed.
    pub fn binary_ops(&self) -> impl Iterator<Item = Op> + use<> {
        self.ops.iter().chain(self.extras.contains(Extra::Power).then_some(Op::Pow))
    }

    /// The operations on one number that are allowed.
    pub fn unary_ops(&self) -> impl Iterator<Item = Unary> + use<> {
        let extras = self.extras;
        Unary::ALL.iter().copied().filter(move |&op| extras.contains(op))
    }

    /// `left op right`, if the rules allow that step.
    #[inline]
    pub fn step(&self, left: &Number, op: Op, right: &Number) -> Result<Number, Fault> {
        let result = if op == Op::Pow {
            self.need(Extra::Power)?;
            left.power(right, self.ceiling.unwrap_or(MAX_MAGNITUDE)).map_err(|cause| self.fault(cause))?
        } else if self.ops.contains(op) {
            left.apply(op, right).ok_or(Fault::DivisionByZero)?
        } else {
            return Err(Fault::Operation);
        };
        self.admit(result)
    }

    /// `op` of one number, if the rules allow that step.
    pub fn unary_step(&self, op: Unary, operand: &Number) -> Result<Number, Fault> {
        self.need(op.into())?;
        self.admit(operand.unary(op, self.ceiling_in_force()).map_err(|cause| self.fault(cause))?)
    }

    /// What some given digits stand for, if the rules allow writing them so.
    pub fn numeral(&self, numeral: Numeral) -> Result<Number, Fault> {
        let needs = [
            (numeral.decimals() > 0, Extra::Decimal),
            (numeral.repeating() > 0, Extra::Repeating),
            (numeral.digits().len() > 1, Extra::Join),
        ];
        needs.into_iter().filter(|&(is_needed, _)| is_needed).try_for_each(|(_, extra)| self.need(extra))?;
        self.admit(numeral.value())
    }

    /// The move with its result, if the rules allow it. Whether its numbers are to hand is not checked.
    pub fn perform(&self, action: Move) -> Result<Step, Fault> {
        let value = |operand: &Operand| match operand {
            Operand::Number(number) => Ok(number.clone()),
            Operand::Numeral(numeral) => self.numeral(*numeral),
        };
        let result = match &action {
            Move::Binary(left, op, right) => self.step(&value(left)?, *op, &value(right)?)?,
            Move::Unary(op, operand) => self.unary_step(*op, &value(operand)?)?,
        };
        Ok(Step { action, result })
    }

    /// `result`, if a step may give it.
    #[inline]
    pub(crate) fn admit(&self, result: Number) -> Result<Number, Fault> {
        match self.ceiling_in_force() {
            _ if !self.arithmetic.allows(&result) => Err(Fault::Needs(Arithmetic::needed_for(&result))),
            Some(ceiling) if !result.is_within(ceiling) => Err(Fault::Ceiling(ceiling)),
            _ => Ok(result),
        }
    }

    fn need(&self, extra: Extra) -> Result<(), Fault> {
        if self.extras.contains(extra) { Ok(()) } else { Err(Fault::Extra(extra)) }
    }

    fn fault(&self, cause: Undefined) -> Fault {
        match cause {
            Undefined::DivisionByZero => Fault::DivisionByZero,
            Undefined::NotRational => Fault::NotRational,
            Undefined::NoFactorial => Fault::NoFactorial,
            Undefined::AboveCeiling => Fault::Ceiling(self.ceiling.unwrap_or(MAX_MAGNITUDE)),
        }
    }
}

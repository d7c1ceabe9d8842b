//! One line of working, and how it is written.

use super::number::Number;
use super::numeral::Numeral;
use super::op::{Op, Rank, Unary};

/// A number as it is written in a step.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Operand {
    /// A given number or an earlier result.
    Number(Number),
    /// Given digits written together.
    Numeral(Numeral),
}

/// One operation with its operands: `10 - 4` or `4!`.
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// `left op right`
    Binary(Operand, Op, Operand),
    /// An operation on one number.
    Unary(Unary, Operand),
}

/// A move with what it makes: `10 - 4 = 6`.
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// What is done.
    pub action: Move,
    /// What it makes.
    pub result: Number,
}

impl Operand {
    /// What it stands for.
    #[inline(always)]
    pub fn value(&self) -> Number {
        match self {
            Self::Number(number) => number.clone(),
            Self::Numeral(numeral) => numeral.value(),
        }
    }

    /// Appends the operand to `text`. This is `Display`, without the cost of a formatter.
    #[inline(always)]
    pub fn write(&self, text: &mut String) {
        match self {
            Self::Number(number) => number.write(text),
            Self::Numeral(numeral) => numeral.write(text),
        }
    }

    /// Writes it in brackets where its bar, or its sign, would otherwise read as an operation.
    #[inline(always)]
    fn write_guarded(&self, guards_bar: bool, guards_sign: bool, text: &mut String) {
        let is_unclear =
            |number: &Number| guards_bar && !number.is_whole() || guards_sign && number.is_negative();
        bracket(matches!(self, Self::Number(number) if is_unclear(number)), text, |text| self.write(text));
    }
}

impl From<Number> for Operand {
    #[inline(always)]
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl Move {
    /// Appends the move to `text`. This is `Display`, without the cost of a formatter.
    #[inline]
    pub fn write(&self, text: &mut String) {
        match self {
            Self::Binary(left, op, right) => {
                let guards_bar = op.rank() > Rank::Sum;
                left.write_guarded(guards_bar, op.rank() == Rank::Power, text);
                write_op(*op, text);
                right.write_guarded(guards_bar, true, text);
            }
            Self::Unary(op @ (Unary::Root | Unary::Negate), operand) => {
                text.push_str(op.symbol());
                bracket(true, text, |text| operand.write(text));
            }
            Self::Unary(op, operand) => {
                operand.write_guarded(true, true, text);
                text.push_str(op.symbol());
            }
        }
    }
}

impl Step {
    /// Appends the step to `text`. This is `Display`, without the cost of a formatter.
    pub fn write(&self, text: &mut String) {
        self.action.write(text);
        text.push_str(" = ");
        self.result.write(text);
    }
}

display_as_written!(Operand, Move, Step);

#[inline(always)]
pub(super) fn bracket(needed: bool, text: &mut String, inside: impl FnOnce(&mut String)) {
    if needed {
        text.push('(');
    }
    inside(text);
    if needed {
        text.push(')');
    }
}

/// Writes the sign with a space on each side, in one copy.
#[inline(always)]
pub(super) fn write_op(op: Op, text: &mut String) {
    text.push_str(&" +  -  *  /  ^ "[3 * op as usize..][..3]);
}

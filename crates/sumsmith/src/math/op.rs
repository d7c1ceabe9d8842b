//! Operations, and their signs.

use std::fmt;
use std::str::FromStr;

use crate::base::ChoiceError;

/// An operation on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Op {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
    /// `^`
    Pow,
}

/// How tightly an operation binds, the loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Rank {
    Sum,
    Product,
    Power,
}

/// An operation on one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Unary {
    /// `4!`
    Factorial,
    /// `7!!`
    DoubleFactorial,
    /// `sqrt(4)`
    Root,
    /// `-(4)`
    Negate,
}

impl Unary {
    /// Every one, in order.
    pub const ALL: &[Self] = &[Self::Factorial, Self::DoubleFactorial, Self::Root, Self::Negate];

    /// The ASCII sign.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Factorial => "!",
            Self::DoubleFactorial => "!!",
            Self::Root => "sqrt",
            Self::Negate => "-",
        }
    }
}

impl Op {
    /// Every one, in order.
    pub const ALL: [Self; 5] = [Self::Add, Self::Sub, Self::Mul, Self::Div, Self::Pow];

    /// The ASCII sign.
    pub const fn symbol(self) -> char {
        match self {
            Self::Add => '+',
            Self::Sub => '-',
            Self::Mul => '*',
            Self::Div => '/',
            Self::Pow => '^',
        }
    }

    /// The sign that school books print.
    pub const fn school_symbol(self) -> char {
        match self {
            Self::Add => '+',
            Self::Sub => '−',
            Self::Mul => '×',
            Self::Div => '÷',
            Self::Pow => '^',
        }
    }

    /// Reads a sign in any of the ways that people write it.
    pub const fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            '+' | '＋' | '➕' => Self::Add,
            '-' | '−' | '–' | '—' | '‐' | '‑' | '－' | 'ー' | '―' | '➖' => Self::Sub,
            '*' | '×' | 'x' | 'X' | '·' | '⋅' | '∙' | '∗' | '✕' | '✖' | '＊' | '・' | '•' => {
                Self::Mul
            }
            '/' | '÷' | ':' | '∕' | '⁄' | '／' | '➗' => Self::Div,
            '^' => Self::Pow,
            _ => return None,
        })
    }

    pub(crate) const fn rank(self) -> Rank {
        match self {
            Self::Add | Self::Sub => Rank::Sum,
            Self::Mul | Self::Div => Rank::Product,
            Self::Pow => Rank::Power,
        }
    }

    /// Whether swapping the operands changes nothing.
    pub(crate) const fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Mul)
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

/// Some of `+ - * /`, written as their signs: `"+-"`. Powers are an [`Extra`](crate::Extra), and never among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ops(u8);

impl Ops {
    /// `+-*/`
    pub const ALL: Self = Self(0b1111);

    /// Whether `op` is in the set.
    #[inline(always)]
    pub fn contains(self, op: impl Into<Op>) -> bool {
        self.0 >> op.into() as u8 & 1 == 1
    }

    /// The operations in the set.
    pub fn iter(self) -> impl Iterator<Item = Op> {
        Op::ALL.into_iter().filter(move |&op| self.contains(op))
    }
}

impl FromIterator<Op> for Ops {
    fn from_iter<I: IntoIterator<Item = Op>>(ops: I) -> Self {
        Self(ops.into_iter().fold(0, |set, op| set | 1 << op as u8) & Self::ALL.0)
    }
}

impl fmt::Display for Ops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|op| op.fmt(f))
    }
}

impl FromStr for Ops {
    type Err = ChoiceError;

    fn from_str(text: &str) -> Result<Self, ChoiceError> {
        let signs = text.chars().filter(|&c| c != ',' && !c.is_whitespace());
        let ops: Option<Self> =
            signs.map(|sign| Op::from_symbol(sign).filter(|&op| Self::ALL.contains(op))).collect();
        ops.filter(|ops| ops.0 != 0).ok_or_else(|| ChoiceError {
            option: "ops",
            given: text.to_owned(),
            choices: &["+", "-", "*", "/"],
        })
    }
}

//! The four operations.

use std::fmt;

/// One of `+ - * /`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Op {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
}

/// An operation with its inverse. Within a run of one family, terms can be reordered freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Family {
    Sum,
    Product,
}

impl Family {
    /// The operation that brings a term into a run.
    #[inline]
    pub(crate) const fn op(self, is_inverse: bool) -> Op {
        match (self, is_inverse) {
            (Self::Sum, false) => Op::Add,
            (Self::Sum, true) => Op::Sub,
            (Self::Product, false) => Op::Mul,
            (Self::Product, true) => Op::Div,
        }
    }
}

impl Op {
    /// All four, in the order `+ - * /`.
    pub const ALL: [Self; 4] = [Self::Add, Self::Sub, Self::Mul, Self::Div];

    /// The ASCII sign.
    pub const fn symbol(self) -> char {
        match self {
            Self::Add => '+',
            Self::Sub => '-',
            Self::Mul => '*',
            Self::Div => '/',
        }
    }

    /// The sign that school books print.
    pub const fn school_symbol(self) -> char {
        match self {
            Self::Add => '+',
            Self::Sub => '−',
            Self::Mul => '×',
            Self::Div => '÷',
        }
    }

    /// Reads a sign in any of the ways that people write it.
    pub const fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            '+' | '＋' => Self::Add,
            '-' | '−' | '–' | '—' | '‐' | '‑' | '－' => Self::Sub,
            '*' | '×' | 'x' | 'X' | '·' | '⋅' | '∙' | '∗' | '✕' | '✖' | '＊' => Self::Mul,
            '/' | '÷' | ':' | '∕' | '⁄' | '／' => Self::Div,
            _ => return None,
        })
    }

    /// The operation whose place in [`ALL`](Self::ALL) is the two lowest bits.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: i64) -> Self {
        match bits & 3 {
            0 => Self::Add,
            1 => Self::Sub,
            2 => Self::Mul,
            _ => Self::Div,
        }
    }

    pub(crate) const fn family(self) -> Family {
        match self {
            Self::Add | Self::Sub => Family::Sum,
            Self::Mul | Self::Div => Family::Product,
        }
    }

    /// Whether this is `-` or `/`, whose operands cannot be swapped.
    pub(crate) const fn is_inverse(self) -> bool {
        matches!(self, Self::Sub | Self::Div)
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

/// A set of operations, written as its signs: `"+-"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ops(u8);

impl Ops {
    /// `+-*/`
    pub const ALL: Self = Self(0b1111);

    /// Whether `op` is in the set.
    pub const fn contains(self, op: Op) -> bool {
        self.0 >> op as u8 & 1 == 1
    }

    /// The operations in the set.
    pub fn iter(self) -> impl Iterator<Item = Op> {
        Op::ALL.into_iter().filter(move |&op| self.contains(op))
    }
}

impl FromIterator<Op> for Ops {
    fn from_iter<I: IntoIterator<Item = Op>>(ops: I) -> Self {
        Self(ops.into_iter().fold(0, |set, op| set | 1 << op as u8))
    }
}

impl fmt::Display for Ops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|op| op.fmt(f))
    }
}

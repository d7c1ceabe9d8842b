//! The four operations, which are all that the tuned search knows.

use crate::math::{Expression, Node, Op};

/// One of `+ - * /`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Basic {
    Add,
    Sub,
    Mul,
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
    pub const fn op(self, is_inverse: bool) -> Basic {
        match (self, is_inverse) {
            (Self::Sum, false) => Basic::Add,
            (Self::Sum, true) => Basic::Sub,
            (Self::Product, false) => Basic::Mul,
            (Self::Product, true) => Basic::Div,
        }
    }
}

impl From<Basic> for Op {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn from(op: Basic) -> Self {
        match op {
            Basic::Add => Self::Add,
            Basic::Sub => Self::Sub,
            Basic::Mul => Self::Mul,
            Basic::Div => Self::Div,
        }
    }
}

impl Basic {
    pub const ALL: [Self; 4] = [Self::Add, Self::Sub, Self::Mul, Self::Div];

    /// `op`, if it is one of the four.
    #[inline]
    pub fn of(op: Op) -> Option<Self> {
        Self::ALL.into_iter().find(|&basic| Op::from(basic) == op)
    }

    pub const fn family(self) -> Family {
        match self {
            Self::Add | Self::Sub => Family::Sum,
            Self::Mul | Self::Div => Family::Product,
        }
    }

    /// Whether this is `-` or `/`, whose operands cannot be swapped.
    pub const fn is_inverse(self) -> bool {
        matches!(self, Self::Sub | Self::Div)
    }

    /// The last operation with its operands, if it is one of the four.
    pub fn split(expression: &Expression) -> Option<(Expression, Self, Expression)> {
        let Node::Binary(left, op, right) = expression.root().node() else { return None };
        Some((left.to_expression(), Self::of(op)?, right.to_expression()))
    }
}

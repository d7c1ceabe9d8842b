//! The ways in which a step can join a known operand to an unknown one.

use super::basic::{Basic, Family};
use crate::math::Ops;

/// How a known operand `x` joins the still unknown rest `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// `y - x`
    Minus,
    /// `y + x`
    Plus,
    /// `x - y`
    From,
    /// `y / x`
    Over,
    /// `y * x`
    Times,
    /// `x / y`, with `y` above 0
    Into,
    /// `x / y`, with `y` below 0. It stands apart so that the `y` that fit are always one window.
    IntoNegative,
}

impl Link {
    pub const ALL: [Self; 7] =
        [Self::Minus, Self::Plus, Self::From, Self::Over, Self::Times, Self::Into, Self::IntoNegative];

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn op(self) -> Basic {
        match self {
            Self::Plus => Basic::Add,
            Self::Minus | Self::From => Basic::Sub,
            Self::Times => Basic::Mul,
            Self::Over | Self::Into | Self::IntoNegative => Basic::Div,
        }
    }

    /// `x` and `y` in the order in which they are written.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn operands<T>(self, x: T, y: T) -> (T, T) {
        if self.is_flipped() { (x, y) } else { (y, x) }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn is_flipped(self) -> bool {
        matches!(self, Self::From | Self::Into | Self::IntoNegative)
    }
}

/// A set of [`Link`]s.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Links(u8);

impl Links {
    pub const ALL: Self = Self(u8::MAX);
    pub const NONE: Self = Self(0);

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn of(links: &[Link]) -> Self {
        let (mut set, mut next) = (0, 0);
        while next < links.len() {
            set |= 1 << links[next] as u8;
            next += 1;
        }
        Self(set)
    }

    /// The links that `ops` allow.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn allowed(ops: Ops, negatives: bool) -> Self {
        let of = |op, links| Self::of(links).only_if(ops.contains(op));
        let quotients: &[Link] =
            if negatives { &[Link::Over, Link::Into, Link::IntoNegative] } else { &[Link::Over, Link::Into] };
        of(Basic::Add, &[Link::Plus])
            .or(of(Basic::Sub, &[Link::Minus, Link::From]))
            .or(of(Basic::Mul, &[Link::Times]))
            .or(of(Basic::Div, quotients))
    }

    pub const fn of_family(family: Family) -> Self {
        let sums = const { Self::of(&[Link::Minus, Link::Plus, Link::From]) };
        match family {
            Family::Sum => sums,
            Family::Product => Self::ALL.without(sums),
        }
    }

    /// These links if `wanted`, or else none, without a branch.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn only_if(self, wanted: bool) -> Self {
        Self(self.0 & (wanted as u8).wrapping_neg())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn iter(mut self) -> impl Iterator<Item = Link> {
        std::iter::from_fn(move || {
            let first = Link::ALL.get(self.0.trailing_zeros() as usize).copied();
            self.0 &= self.0.wrapping_sub(1);
            first
        })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn contains(self, link: Link) -> bool {
        self.0 >> link as u8 & 1 == 1
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// Repeats `body` for each link of a set, so that each copy is compiled for one operation.
macro_rules! for_each_link {
    ($link:ident in $links:expr => $body:expr) => {
        for_each_link!($link, $links, $body; Minus, Plus, From, Over, Times, Into, IntoNegative)
    };
    ($link:ident, $links:expr, $body:expr; $($name:ident),+) => {$(
        if $links.contains(Link::$name) {
            let $link = Link::$name;
            $body;
        }
    )+};
}
pub(super) use for_each_link;

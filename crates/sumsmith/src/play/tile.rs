//! A number to hand, and where it came from.

use std::sync::Arc;

use crate::math::{Expression, Node, Number, Numeral, Operand};

/// One number to hand in a [`Position`](crate::Position).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    value: Number,
    slot: u8,
    /// A bit for the place of each given number that went into it.
    pub(super) givens: u32,
    /// How it was made, unless it is a given number. Positions share it.
    origin: Option<Arc<Expression>>,
}

impl Tile {
    pub(super) fn given(place: usize, value: Number) -> Self {
        Self { value, slot: place as u8, givens: 1 << place, origin: None }
    }

    /// What `parts` make together. It lies where the last of them did.
    pub(super) fn made(parts: &[&Self], value: Number, origin: Expression) -> Self {
        let givens = parts.iter().fold(0, |givens, part| givens | part.givens);
        Self { value, slot: parts[parts.len() - 1].slot, givens, origin: Some(Arc::new(origin)) }
    }

    /// The number on it.
    pub fn value(&self) -> &Number {
        &self.value
    }

    /// Where it lies, which is the place of one of its given numbers. It stays there until it is used.
    pub fn slot(&self) -> usize {
        self.slot.into()
    }

    /// Whether it is one of the given numbers, untouched.
    pub fn is_given(&self) -> bool {
        self.origin.is_none()
    }

    /// How many of the given numbers went into it.
    pub fn used(&self) -> usize {
        self.givens.count_ones() as usize
    }

    /// How it was made from the given numbers.
    pub fn expression(&self) -> Expression {
        self.origin.as_deref().map_or_else(|| Expression::leaf(self.value.clone()), Clone::clone)
    }

    /// The tile as a step writes it: its value, or its digits if it is a numeral such as `.4`.
    pub fn operand(&self) -> Operand {
        self.numeral().map_or_else(|| self.value.clone().into(), Operand::Numeral)
    }

    pub(super) fn numeral(&self) -> Option<Numeral> {
        if let Node::Numeral(numeral) = self.origin.as_ref()?.root().node() { Some(numeral) } else { None }
    }

    /// The digits that it could lend to a numeral, with how many are after the point and how many repeat.
    pub(super) fn digits(&self) -> Option<(Vec<u8>, usize, usize)> {
        match self.value.to_i64() {
            Some(digit @ 0..10) if self.is_given() => Some((vec![digit as u8], 0, 0)),
            _ => self
                .numeral()
                .map(|numeral| (numeral.digits().collect(), numeral.decimals(), numeral.repeating())),
        }
    }

    /// Whether all its given numbers come before all of `other`'s.
    pub(super) fn precedes(&self, other: &Self) -> bool {
        self.givens.ilog2() < other.givens.trailing_zeros()
    }
}

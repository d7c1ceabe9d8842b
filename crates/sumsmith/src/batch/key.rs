//! What makes two puzzles the same, as one word.

use crate::math::Number;
use crate::rules::Order;

/// Stands for some numbers. Changing how it is worked out would move puzzles between splits and shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SetKey(pub u64);

/// Stands for a set with a target. Two puzzles share a key by a chance of 1 in 2^64.
pub(super) type Key = u64;

/// 2^64 over the golden ratio. Its multiples are spread as evenly as any can be.
pub(super) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// The output function of the SplitMix64 generator.
#[inline]
pub(super) fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(GOLDEN);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

/// A given number or a target, as a word. A whole number is itself.
pub(super) trait Word {
    fn word(&self) -> u64;
}

impl Word for i64 {
    #[inline]
    fn word(&self) -> u64 {
        *self as u64
    }
}

impl Word for Number {
    #[inline]
    fn word(&self) -> u64 {
        match self.small() {
            Some((whole, 1)) => whole.word(),
            Some((top, bottom)) => scramble(scramble(top.word()) ^ bottom.word()),
            // No puzzle has a number so large.
            None => i64::MIN.word(),
        }
    }
}

impl SetKey {
    /// In [`Order::Given`], each order of the numbers is another set.
    #[inline]
    pub fn new(numbers: &[impl Word], order: Order) -> Self {
        let words = numbers.iter().map(|number| scramble(number.word()));
        Self(match order {
            Order::Any => scramble(words.fold(0, u64::wrapping_add)),
            Order::Given => words.fold(0, |key, word| scramble(key ^ word)),
        })
    }

    #[inline]
    pub fn with_target(self, target: &impl Word) -> Key {
        scramble(self.0 ^ target.word())
    }
}

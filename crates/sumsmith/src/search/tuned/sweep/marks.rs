//! A set of small whole numbers, made to take a flood of them without a branch.

use std::hint::select_unpredictable;

/// The largest value in a set that takes the quotients of a [`Divisor`].
pub(super) const MOST_MARKED: u64 = 1 << 22;

/// A value is in the set if its place holds the stamp, so a new stamp empties it. The last place takes
/// all values that are too large.
#[derive(Default)]
pub(super) struct Marks {
    places: Vec<u8>,
    stamp: u8,
}

impl Marks {
    /// Empties the set, and makes it fit for the values up to `highest`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn reset(&mut self, highest: u64) {
        // The spare places fill up the last word of bits.
        let length = highest as usize + 65;
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp == 0 || self.places.len() != length {
            self.places.clear();
            self.places.resize(length, 0);
            self.stamp = 1;
        }
    }

    /// Adds `result` of each item.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn add_each<T>(&mut self, items: impl IntoIterator<Item = T>, result: impl Fn(T) -> u64) {
        let (stamp, places) = (self.stamp, &mut self.places[..]);
        let Some(last) = places.len().checked_sub(1) else { return };
        for item in items {
            places[result(item).min(last as u64) as usize] = stamp;
        }
        places[last] = 0;
    }

    /// Adds `result` of each value of a list of whole numbers.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn add<'a>(&mut self, values: impl IntoIterator<Item = &'a i64>, result: impl Fn(u64) -> u64) {
        self.add_each(values, |&value| result(value as u64));
    }

    pub fn remove(&mut self, value: usize) {
        self.places[value] = 0;
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn has(&self, value: u64) -> bool {
        self.places[value.min(self.places.len() as u64 - 1) as usize] == self.stamp
    }

    /// Adds to `bits` the values from `first` on.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn copy_to(&self, bits: &mut [u64], first: u64) {
        // The product gathers the low bit of each of eight bytes in its top byte.
        let eight = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        for (word, places) in bits.iter_mut().zip(self.places[first as usize..].as_chunks::<64>().0) {
            let flags: [u8; 64] = std::array::from_fn(|i| u8::from(places[i] == self.stamp));
            *word |= flags.as_chunks().0.iter().rev().fold(0, |word, flags| word << 8 | eight(flags));
        }
    }
}

/// `a / b` if that is whole, or else more than any set holds.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn exact_quotient(a: u64, b: u64) -> u64 {
    a.checked_div(b).map_or(u64::MAX, |quotient| select_unpredictable(quotient * b == a, quotient, u64::MAX))
}

/// [`exact_quotient`] for many values, by a multiplication: with the inverse, modulo 2^64, of the odd part.
#[derive(Clone, Copy)]
pub(super) struct Divisor {
    inverse: u64,
    twos: u32,
}

impl Divisor {
    /// A quotient that is not whole comes out above `u64::MAX / number`, which up to here is large enough.
    pub const LARGEST: u64 = u64::MAX / (4 * MOST_MARKED);

    /// For a number from 1 to [`LARGEST`](Self::LARGEST).
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(number: u64) -> Self {
        let (twos, odd) = (number.trailing_zeros(), number >> number.trailing_zeros());
        // The start is right to five bits, and each of Newton's steps doubles that.
        let improve = |inverse: u64, _| inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
        Self { inverse: (0..4).fold(odd.wrapping_mul(3) ^ 2, improve), twos }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn divide(self, value: u64) -> u64 {
        value.wrapping_mul(self.inverse).rotate_right(self.twos)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_divisor_agrees_with_division() {
        for number in (1..200).chain(Divisor::LARGEST - 200..=Divisor::LARGEST) {
            for value in (0..50).flat_map(|times| [0, 1, 2, number / 2].map(|more| times * number + more)) {
                let capped = |quotient: u64| quotient.min(2 * MOST_MARKED);
                assert_eq!(capped(Divisor::new(number).divide(value)), capped(exact_quotient(value, number)));
            }
        }
    }
}

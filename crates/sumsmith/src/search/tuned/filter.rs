//! A bit filter that can tell, in one load, that a table has no value in a short range.

use crate::limits::{Budget, Stop};

/// How many buckets one load covers, wherever in a byte the first of them lies.
pub(super) const SPAN: u32 = 56;

/// One bit for each bucket, wrapped around. The first 8 bytes are repeated at the end, so that a
/// load needs no wrapping of its own.
#[derive(Default)]
pub(crate) struct Filter {
    bytes: Vec<u8>,
}

impl Filter {
    #[inline]
    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    /// See [`Table::claim`](super::table::Table::claim).
    pub fn claim(&mut self, budget: &Budget) -> Result<(), Stop> {
        let missing = usize::from(self.bytes.is_empty());
        budget.reserve(&mut self.bytes, missing)
    }

    pub fn bytes(&self) -> usize {
        self.bytes.capacity()
    }

    /// The bytes that a filter takes to hold `count` values, repeats included. Too many for a `usize` gives
    /// a size that no budget allows.
    #[inline]
    pub fn size_for(count: usize) -> usize {
        // A small filter stays in the cache however sparse it is, so it gets three times the room.
        let roomy = count.saturating_mul(6).min(1 << 12);
        let bytes = roomy.max(count.saturating_mul(2)).max(64).checked_next_power_of_two();
        bytes.map_or(usize::MAX, |bytes| bytes + 8)
    }

    /// Replaces the filter with one of `size` bytes, holding the buckets that `fill` inserts.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn build(
        &mut self,
        size: usize,
        budget: &Budget,
        fill: impl FnOnce(&mut Inserter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.bytes.clear();
        budget.reserve(&mut self.bytes, size)?;
        self.bytes.resize(size, 0);
        let filled = fill(&mut Inserter(&mut self.bytes[..size - 8]));
        self.bytes.copy_within(..8, size - 8);
        filled.inspect_err(|_| self.bytes.clear())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn built(&self) -> Option<Probe<'_>> {
        (self.bytes.len() > 8).then(|| Probe { bytes: &self.bytes, mask: self.bytes.len() - 9 })
    }
}

pub(crate) struct Inserter<'a>(&'a mut [u8]);

impl Inserter<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn insert(&mut self, bucket: i64) {
        self.0[(bucket >> 3) as usize & (self.0.len() - 1)] |= 1 << (bucket & 7);
    }
}

/// A filter, made ready for many questions.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    bytes: &'a [u8],
    mask: usize,
}

impl Probe<'_> {
    /// The bits for [`SPAN`] buckets or more, from `first` on.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn bits(self, first: i64) -> u64 {
        let word = self.bytes.array_windows().nth((first >> 3) as usize & self.mask);
        word.map_or(u64::MAX, |&bytes| u64::from_le_bytes(bytes)) >> (first & 7)
    }

    /// False only if nothing was inserted from `low` to `high`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn may_hold(self, low: i64, high: i64) -> bool {
        // One comparison serves for an empty range, a long one and a hit alike.
        let gap = (self.bits(low) | 1 << SPAN).trailing_zeros();
        low.wrapping_add(gap.into()) <= high
    }
}

#[cfg(test)]
mod tests {
    use super::Filter;

    #[test]
    fn a_size_too_large_to_count_does_not_wrap() {
        for count in [usize::MAX / 4 + 2, usize::MAX / 2 + 1, usize::MAX] {
            assert_eq!(Filter::size_for(count), usize::MAX);
        }
    }
}

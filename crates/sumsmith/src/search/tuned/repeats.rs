//! A quick, partial way to drop repeats.

/// Moves to the front the values that are not repeats, and a few that are, and gives their count. A glance
/// at the last value with the same hash of its `key` costs far less than sorting.
#[inline]
pub(super) fn drop_most_repeats<T: PartialEq>(values: &mut [T], key: impl Fn(&T) -> u64) -> usize {
    const SLOTS: usize = 1 << 10;
    let (mut last_with_hash, mut kept) = ([0u32; SLOTS], values.len().min(1));
    for next in 1..values.len() {
        // The top bits of a product with 2^64 over the golden ratio depend on every bit of the key.
        let hash = key(&values[next]).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2());
        let last = &mut last_with_hash[hash as usize];
        let is_new = values[*last as usize] != values[next];
        *last = std::hint::select_unpredictable(is_new, kept as u32, *last);
        values.swap(kept, next);
        kept += usize::from(is_new);
    }
    kept
}

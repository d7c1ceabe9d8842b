//! Sets of whole numbers as bits, where adding a number to every member is a shift.

/// Adds to `into` the bits of `from` that start at bit `start`, which may be negative.
#[inline(always)]
pub(super) fn add_shifted(into: &mut [u64], from: &[u64], start: i64) {
    // Each word takes the top of one word and the bottom of the next, in two loops that become vector code.
    let shift = start & 63;
    for (into, from) in aligned(into, from, start >> 6) {
        *into |= from >> shift;
    }
    for (into, from) in aligned(into, from, (start >> 6) + 1) {
        *into |= from << 1 << (63 - shift);
    }
}

/// Pairs `into[i]` with `from[i + offset]`, wherever both exist.
#[inline(always)]
fn aligned<'a>(
    into: &'a mut [u64],
    from: &'a [u64],
    offset: i64,
) -> impl Iterator<Item = (&'a mut u64, &'a u64)> {
    let into = into.get_mut((-offset).max(0) as usize..).unwrap_or_default();
    into.iter_mut().zip(from.get(offset.max(0) as usize..).unwrap_or_default())
}

#[inline(always)]
pub(super) fn has(words: &[u64], bit: usize) -> bool {
    words.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
}

#[inline(always)]
pub(super) fn set(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

/// The places of the bits that are set, rising.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// 64 bytes that are each 0 or 1, as 64 bits.
#[inline(always)]
pub(super) fn pack(bytes: &[u8; 64]) -> u64 {
    // The product gathers the low bit of each of eight bytes in its top byte.
    let eight = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |word, bytes| word << 8 | eight(bytes))
}

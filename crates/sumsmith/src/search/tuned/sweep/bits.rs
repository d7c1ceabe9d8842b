//! Sets of whole numbers as bits, where adding a number to every member is a shift.

/// Shifts work on this many words at a time, which is one vector or a few on any processor.
pub(super) const STRIDE: usize = 8;

/// Adds to `into` the bits of `from` that start at bit `start`. The length of `into` is a multiple of
/// [`STRIDE`], and `from` goes on for at least a word more than that.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn add_shifted(into: &mut [u64], from: &[u64], start: u64) {
    let (from, shift) = (&from[(start / 64) as usize..][..into.len() + 1], start % 64);
    let (tops, bottoms) = (from.as_chunks::<STRIDE>().0, from[1..].as_chunks::<STRIDE>().0);
    for ((into, tops), bottoms) in into.as_chunks_mut::<STRIDE>().0.iter_mut().zip(tops).zip(bottoms) {
        *into = std::array::from_fn(|i| into[i] | tops[i] >> shift | bottoms[i] << 1 << (63 - shift));
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn set(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

/// The places of the first and the last bit that is clear.
#[inline]
pub(super) fn span_of_zeros(words: &[u64]) -> Option<[usize; 2]> {
    let (first, last) =
        (words.iter().position(|&word| word != !0)?, words.iter().rposition(|&word| word != !0)?);
    Some([64 * first + words[first].trailing_ones() as usize, 64 * last + (!words[last]).ilog2() as usize])
}

/// The places of the bits that are set, rising.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

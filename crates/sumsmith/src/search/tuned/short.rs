//! Loops over the few values that one or two numbers make.

/// Visits each value with its index, and the last one again where that makes four. A loop whose length
/// is three or four by chance costs more in missed predictions than the extra turn does.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn for_each_padded<V>(values: &[V], mut visit: impl FnMut(usize, &V)) {
    match values {
        [only] => visit(0, only),
        [first, second, ..] if values.len() <= 4 => {
            visit(0, first);
            visit(1, second);
            visit(2, &values[2.min(values.len() - 1)]);
            visit(3, &values[values.len() - 1]);
        }
        _ => values.iter().enumerate().for_each(|(index, value)| visit(index, value)),
    }
}

/// A bit for each value of a short list that passes `test`. Bits past the list's end mean nothing.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn mask<V>(values: &[V], test: impl Fn(&V) -> bool) -> u32 {
    let mut mask = 0;
    for_each_padded(
        values,
        #[cfg_attr(not(target_family = "wasm"), inline(always))]
        |index, value| mask |= u32::from(test(value)) << index,
    );
    mask
}

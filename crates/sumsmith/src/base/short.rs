//! Sorting lists no longer than a puzzle's numbers.
//!
//! The standard sorts treat a short list in the same way, but each use of one adds over 1 KB to the page's download.

use std::cmp::Ordering;

/// A stable insertion sort.
pub(crate) trait SortShort<T> {
    fn sort_short_by(&mut self, order: impl FnMut(&T, &T) -> Ordering);

    #[inline]
    fn sort_short(&mut self)
    where
        T: Ord,
    {
        self.sort_short_by(T::cmp);
    }

    #[inline]
    fn sort_short_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.sort_short_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> SortShort<T> for [T] {
    #[inline]
    fn sort_short_by(&mut self, mut order: impl FnMut(&T, &T) -> Ordering) {
        for mut place in 1..self.len() {
            while place > 0 && order(&self[place], &self[place - 1]).is_lt() {
                self.swap(place - 1, place);
                place -= 1;
            }
        }
    }
}

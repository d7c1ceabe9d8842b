//! A stretch of the number line.

/// The values from `low` to `high`. It is empty if `low > high`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Window<K> {
    pub low: K,
    pub high: K,
}

impl<K: Copy + PartialOrd> Window<K> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn point(key: K) -> Self {
        Self { low: key, high: key }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn contains(self, key: K) -> bool {
        (self.low <= key) & (key <= self.high)
    }

    /// The part of `self` within `bounds`. An end that is not a number gives way to the bound.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn within(self, bounds: Self) -> Self {
        Self {
            low: if self.low > bounds.low { self.low } else { bounds.low },
            high: if self.high < bounds.high { self.high } else { bounds.high },
        }
    }

    /// The smallest window that holds both.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn hull(self, other: Self) -> Self {
        Self {
            low: if self.low < other.low { self.low } else { other.low },
            high: if self.high > other.high { self.high } else { other.high },
        }
    }
}

//! The result of a sweep, which all threads write to at once.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bits::STRIDE;
use crate::limits::{Budget, Stop};
use crate::rules::Span;
use crate::search::tuned::subsets::SubsetId;

/// For each subset, a bit for each target that it makes.
pub(crate) struct Reach {
    words: usize,
    /// The bits of a row's last word that stand for targets.
    last_word: u64,
    bits: Vec<AtomicU64>,
    /// The subsets of each size, as far as the sets themselves.
    levels: Vec<Range<SubsetId>>,
}

impl Reach {
    pub(super) fn new(levels: Vec<Range<SubsetId>>, targets: Span, budget: &Budget) -> Result<Self, Stop> {
        let words = targets.count().div_ceil(64) as usize;
        let length = words.saturating_mul(levels.last().map_or(0, |sets| sets.end as usize));
        let mut bits = Vec::new();
        budget.reserve(&mut bits, length)?;
        bits.resize_with(length, AtomicU64::default);
        Ok(Self { words, last_word: u64::MAX >> (64 * words as u64 - targets.count()), bits, levels })
    }

    fn row(&self, subset: SubsetId) -> &[AtomicU64] {
        &self.bits[subset as usize * self.words..][..self.words]
    }

    fn read(&self, subset: SubsetId) -> impl Iterator<Item = u64> {
        self.row(subset).iter().map(|word| word.load(Relaxed))
    }

    /// Makes `made` the targets known for a subset. It is padded to a whole [`STRIDE`] with bits that
    /// are set, so each clear bit is a target still lacking.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn load(&self, subset: SubsetId, made: &mut Vec<u64>) {
        made.clear();
        made.extend(self.read(subset));
        made[self.words - 1] |= !self.last_word;
        made.resize(self.words.next_multiple_of(STRIDE), !0);
    }

    /// Adds to `made` the targets known for another subset.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn inherit(&self, subset: SubsetId, made: &mut [u64]) {
        made.iter_mut().zip(self.read(subset)).for_each(|(made, known)| *made |= known);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn store(&self, subset: SubsetId, made: &mut [u64]) {
        made[self.words - 1] &= self.last_word;
        for (word, &made) in self.row(subset).iter().zip(&*made) {
            if made & !word.load(Relaxed) != 0 {
                word.fetch_or(made, Relaxed);
            }
        }
    }

    /// The targets that each subset of one size makes, in the order of [`Pool::sets`](crate::Pool). Where
    /// numbers may be left out, that includes what its own subsets make; if not, only whole sets count.
    pub fn level(&self, size: usize) -> impl Iterator<Item = impl Iterator<Item = u64>> {
        self.levels[size].clone().map(|subset| self.read(subset))
    }
}

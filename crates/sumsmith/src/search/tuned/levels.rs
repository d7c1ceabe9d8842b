//! The order of a search: subsets by size, and each size in up to two passes.

use std::ops::Range;

use super::domain::Domain;
use super::link::Links;
use super::subsets::{Partition, SubsetId};
use super::tables::Tables;
use super::walk::{Goal, Halt, Walk};
use crate::limits::{Budget, Stop};

/// Some of the ways to partition the subsets of one size.
///
/// Partitions into equal halves have a pass of their own, after the others. Only they need lists of that
/// half size, and most searches are over before it comes to them.
#[derive(Clone)]
pub(crate) struct Pass {
    pub size: usize,
    pub subsets: Range<SubsetId>,
    /// The pass takes the partitions from this small side on, as far as they are listed. It is `None` if
    /// the subsets are listed themselves.
    first_small_side: Option<SubsetId>,
}

/// Calls `search` with each pass of one size, once the tables are ready for it.
#[inline]
pub(crate) fn for_each_pass<D: Domain>(
    tables: &mut Tables<D>,
    size: usize,
    budget: &Budget,
    mut search: impl FnMut(&Tables<D>, Pass) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let half = size / 2;
    tables.prepare(size, (size - 1) / 2, budget)?;
    let subsets = tables.subsets().level(size);
    let pass = |first_small_side| Pass { size, subsets: subsets.clone(), first_small_side };
    if subsets.start < tables.first_unlisted() {
        return search(tables, pass(None));
    }
    let unlisted = tables.first_unlisted();
    search(tables, pass(Some(0)))?;
    if tables.subsets().level(half).start >= unlisted {
        tables.prepare(size, half, budget)?;
        search(tables, pass(Some(unlisted)))?;
    }
    Ok(())
}

impl Pass {
    /// The partitions of one subset that belong to this pass.
    #[inline]
    pub fn partitions<'a, D: Domain>(
        &self,
        tables: &'a Tables<D>,
        subset: SubsetId,
    ) -> Option<&'a [Partition]> {
        let first = self.first_small_side?;
        let partitions = tables.subsets().partitions(subset);
        Some(if first == 0 {
            partitions
        } else {
            &partitions[partitions.partition_point(|partition| partition.small < first)..]
        })
    }

    /// Walks one subset's share of the pass.
    #[inline]
    pub fn walk_subset<D: Domain, G: Goal<D>>(
        &self,
        tables: &Tables<D>,
        walk: &mut Walk<D, G>,
        subset: SubsetId,
    ) -> Result<(), Halt> {
        match self.partitions(tables, subset) {
            Some(partitions) => walk.across(subset, partitions, Links::ALL),
            None => walk.listed(subset),
        }
    }

    /// Walks the whole pass, on this thread.
    #[inline]
    pub fn walk<D: Domain, G: Goal<D>>(&self, tables: &Tables<D>, walk: &mut Walk<D, G>) -> Result<(), Halt> {
        self.subsets.clone().try_for_each(|subset| self.walk_subset(tables, walk, subset))
    }

    /// Whether the pass is long enough to be worth threads and reports of progress.
    pub fn is_long<D: Domain>(&self) -> bool {
        // Each further number costs about eight times as much. The bound is some milliseconds of work.
        let work = self.subsets.len() as f64 * D::STEP_COST as f64 * 8f64.powi(self.size as i32);
        self.first_small_side.is_some() && work > 2e8
    }

    /// The pass as tasks for threads, in the order in which [`walk`](Self::walk) would take them.
    pub fn tasks<'a, D: Domain>(
        &self,
        tables: &'a Tables<D>,
        budget: &Budget,
    ) -> Result<Vec<(SubsetId, &'a [Partition])>, Stop> {
        let mut tasks = Vec::new();
        for subset in self.subsets.clone() {
            let partitions = self.partitions(tables, subset).unwrap_or_default();
            let chunks = partitions.chunks(if self.subsets.len() < 1000 { 1 } else { usize::MAX });
            budget.reserve(&mut tasks, chunks.len())?;
            tasks.extend(chunks.map(|partitions| (subset, partitions)));
        }
        Ok(tasks)
    }
}

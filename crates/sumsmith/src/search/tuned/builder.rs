//! Builds one table from the lists of smaller subsets.

use super::basic::Family;
use super::domain::Domain;
use super::filter::Filter;
use super::link::{Link, Links, for_each_link};
use super::repeats::drop_most_repeats;
use super::short::for_each_padded;
use super::subsets::{Partition, SubsetId};
use super::table::{Built, FEW, Slot, Table};
use crate::limits::{Budget, Meter, Stop};
use crate::math::Ops;

/// Unsorted sums and products.
pub(super) struct Scratch<D: Domain>([Vec<D::Value>; 2]);

impl<D: Domain> Default for Scratch<D> {
    fn default() -> Self {
        Self([Vec::new(), Vec::new()])
    }
}

/// How many pairs of values it takes to join the sides of these partitions. It saturates, as must every product
/// of it: two lists that fit in memory can have more pairs than a 32-bit `usize` counts.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn count_pairs<D: Domain>(tables: &[Slot<D>], partitions: &[Partition]) -> usize {
    let count = |side: SubsetId| tables[side as usize].values.len();
    let padded = |count: usize| if count > 1 { count.max(4) } else { 1 };
    let pairs = partitions
        .iter()
        .map(|partition| count(partition.small).saturating_mul(padded(count(partition.large))));
    pairs.fold(0, usize::saturating_add)
}

/// What a listed table gets besides its bounds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Summary {
    Sketch,
    Filter,
    /// It will not be walked.
    Nothing,
}

pub(super) struct Builder<'a, D: Domain> {
    pub domain: D,
    pub ops: Ops,
    pub smaller: &'a [Slot<D>],
    pub budget: &'a Budget<'a>,
    pub summary: Summary,
}

impl<D: Domain> Builder<'_, D> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn sides(&self, partition: &Partition) -> (&[D::Value], &[D::Value]) {
        (&self.smaller[partition.small as usize].values, &self.smaller[partition.large as usize].values)
    }

    /// Visits each value of one side of a partition with each of the other's, some of them twice.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn for_each_pair(
        &self,
        partitions: &[Partition],
        meter: &mut Meter,
        mut visit: impl FnMut(&D::Value, &D::Value),
    ) -> Result<(), Stop> {
        for (small, large) in partitions.iter().map(|partition| self.sides(partition)) {
            for x in small {
                meter.tick(large.len().saturating_mul(4 * D::STEP_COST))?;
                for_each_padded(
                    large,
                    #[cfg_attr(not(target_family = "wasm"), inline(always))]
                    |_, y| visit(x, y),
                );
            }
        }
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn for_each_value(
        &self,
        partitions: &[Partition],
        meter: &mut Meter,
        mut emit: impl FnMut(Family, D::Value),
    ) -> Result<(), Stop> {
        self.for_each_pair(
            partitions,
            meter,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |x, y| self.domain.combine(self.ops, x, y, &mut emit),
        )
    }

    /// Gives a table that has its bounds a filter, without listing its values. Each `thinning` halves it.
    pub fn filter(
        &self,
        table: &mut Table<D>,
        partitions: &[Partition],
        thinning: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        table.filter.build(
            Filter::size_for(count_pairs(self.smaller, partitions).saturating_mul(4) >> thinning),
            self.budget,
            |filter| {
                self.for_each_pair(
                    partitions,
                    meter,
                    #[cfg_attr(not(target_family = "wasm"), inline(always))]
                    |x, y| self.domain.combine_buckets(self.ops, x, y, &mut |bucket| filter.insert(bucket)),
                )
            },
        )?;
        table.built = Built::Summary;
        Ok(())
    }

    pub fn list(
        &self,
        table: &mut Table<D>,
        partitions: &[Partition],
        scratch: &mut Scratch<D>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // A pair makes at most three sums and three products.
        let most = count_pairs(self.smaller, partitions).saturating_mul(3);
        for part in &mut scratch.0 {
            part.clear();
            self.budget.reserve(part, most)?;
        }
        let heap_before = self.heap_estimate(partitions).saturating_mul(most);
        if heap_before > 0 {
            self.budget.charge(heap_before)?;
        }
        self.for_each_value(partitions, meter, |family, value| scratch.0[family as usize].push(value))?;
        for part in &mut scratch.0 {
            // Two values in three are repeats.
            if part.len() >= 64 {
                let kept = drop_most_repeats(part, |value| self.domain.bucket(D::key(value)) as u64);
                part.truncate(kept);
            }
            part.sort_unstable_by(D::table_order);
            part.dedup();
        }

        let [sums, products] = &mut scratch.0;
        table.values.clear();
        self.budget.reserve(&mut table.values, sums.len() + products.len())?;
        table.first_product = sums.len();
        table.values.append(sums);
        table.values.append(products);
        let heap: usize = table.values.iter().map(D::heap_bytes).sum();
        if heap + heap_before > 0 {
            self.budget.refund(heap_before);
            self.budget.charge(heap)?;
        }
        self.summarise(table)
    }

    /// Gives a listed table its bounds, and a sketch or a filter.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn summarise(&self, table: &mut Table<D>) -> Result<(), Stop> {
        table.reset(table.hull());
        let keys = table.values.iter().map(D::key);
        match self.summary {
            Summary::Sketch => table.sketch.copy(keys.map(D::to_float), table.first_product, self.budget)?,
            Summary::Filter => {
                table.filter.build(Filter::size_for(2 * keys.len()), self.budget, |filter| {
                    keys.for_each(|key| filter.insert(self.domain.bucket(key)));
                    Ok(())
                })?
            }
            Summary::Nothing => {}
        }
        table.built = Built::List;
        Ok(())
    }

    /// Lists a given number.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn list_given(&self, table: &mut Table<D>, number: &D::Value) -> Result<(), Stop> {
        table.values.clear();
        self.budget.reserve(&mut table.values, 1)?;
        table.values.push(number.clone());
        table.first_product = 1;
        self.summarise(table)
    }

    /// Lists what two numbers make. There is too little to be worth sorting.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn list_pair(&self, table: &mut Table<D>, partition: &Partition) -> Result<(), Stop> {
        let (x, y) = self.sides(partition);
        (table.first_product, table.makers) = (0, [Links::NONE; FEW]);
        table.values.clear();
        self.budget.reserve(&mut table.values, FEW)?;
        let flipped = Links::of(&[Link::From, Link::Into]).only_if(partition.small == partition.large);
        for_each_link!(link in Links::allowed(self.ops, false).without(flipped) => {
            let (left, right) = link.operands(&x[0], &y[0]);
            if let Some(value) = self.domain.apply(left, link.op(), right) {
                let is_sum = link.op().family() == Family::Sum;
                let same_family = if is_sum { 0 } else { table.first_product };
                let index = (same_family..table.values.len()).find(|&index| table.values[index] == value).unwrap_or(table.values.len());
                if index == table.values.len() {
                    table.values.push(value);
                    table.first_product += usize::from(is_sum);
                }
                table.makers[index] = table.makers[index].or(Links::of(&[link]));
            }
        });
        self.summarise(table)
    }

    /// The heap memory of a typical value made from these partitions, judged by the largest operand.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn heap_estimate(&self, partitions: &[Partition]) -> usize {
        2 * partitions.first().and_then(|partition| self.sides(partition).1.last()).map_or(0, D::heap_bytes)
    }
}

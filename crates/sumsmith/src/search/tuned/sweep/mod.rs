//! Every target of a range at once, for every set that a pool has.
//!
//! Sets share their subsets, so each table is built once for all of them. For sets of `k` numbers:
//!
//! 1. Subsets of up to `k - 2` numbers are listed.
//! 2. Each subset of `k - 1` is worked out in passing, and joined to each single number that it can take.
//! 3. Each set's other partitions are tried, for the targets that it still lacks.
//!
//! The joining is left to a [`Joiner`]: [`dense`] where it applies, or else [`general`].

mod bits;
mod chart;
mod dense;
mod general;
mod marks;
mod reach;

pub(crate) use bits::ones;
pub(crate) use chart::Chart;
pub(super) use dense::Dense;
pub(super) use general::General;
pub(crate) use reach::Reach;

use super::domain::Domain;
use super::subsets::{Partition, SubsetId};
use super::tables::Tables;
use crate::limits::{Budget, Meter, Stage, Stop};
use crate::rules::{Span, Use};

/// A way to find the targets among what subsets make. Each method sets their bits in `made`.
pub(super) trait Joiner: Sync {
    /// One thread's working space.
    type Scratch: Default;

    /// The memory that a scratch takes beyond what it charges for itself.
    fn scratch_bytes(&self) -> usize;

    /// Joins the two listed sides of each partition, neither of them a single number, for targets in `lacking`.
    fn join_partitions(
        &self,
        scratch: &mut Self::Scratch,
        partitions: &[Partition],
        lacking: Span,
        made: &mut [u64],
    );

    /// Works out all that a subset makes from its listed parts, and holds it in `scratch`.
    fn hold(
        &self,
        scratch: &mut Self::Scratch,
        subset: SubsetId,
        partitions: &[Partition],
        meter: &mut Meter,
    ) -> Result<(), Stop>;

    /// Takes the held values as they are.
    fn take_held(&self, scratch: &mut Self::Scratch, made: &mut [u64]);

    /// Joins the held values to a subset of one number.
    fn join_held(&self, scratch: &mut Self::Scratch, single: SubsetId, made: &mut [u64]);
}

/// Which targets are wanted of which sets.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// How many numbers a set has.
    pub size: usize,
    pub targets: Span,
    pub usage: Use,
}

struct Sweep<'a, D: Domain, J> {
    tables: &'a Tables<D>,
    joiner: J,
    plan: Plan,
    reach: Reach,
    budget: &'a Budget<'a>,
}

#[derive(Default)]
struct Scratch<S> {
    partitions: Vec<Partition>,
    made: Vec<u64>,
    joiner: S,
}

impl Plan {
    /// Builds the lists, in `tables` that have the pool loaded.
    pub fn prepare<D: Domain>(self, tables: &mut Tables<D>, budget: &Budget) -> Result<(), Stop> {
        tables.prepare_lists(self.listed(), self.size, budget)
    }

    fn listed(self) -> usize {
        self.size.saturating_sub(2).max(1)
    }

    pub fn run<D: Domain, J: Joiner>(
        self,
        tables: &Tables<D>,
        joiner: J,
        budget: &Budget,
    ) -> Result<Reach, Stop> {
        budget.charge(budget.threads() * (joiner.scratch_bytes() + self.targets.count() as usize / 8))?;
        let levels = (0..=self.size).map(|size| tables.subsets().level(size)).collect();
        let sweep =
            Sweep { tables, joiner, plan: self, reach: Reach::new(levels, self.targets, budget)?, budget };
        if self.usage == Use::Any || self.size == 1 {
            (1..=self.listed()).try_for_each(|size| sweep.for_each(size, Sweep::listed))?;
        }
        if self.size > 1 {
            sweep.for_each(self.size - 1, Sweep::with_singles)?;
        }
        if self.size > 3 {
            sweep.for_each(self.size, Sweep::other_partitions)?;
        }
        Ok(sweep.reach)
    }
}

type Step<T, S> = fn(&T, &mut Scratch<S>, SubsetId, &mut Meter) -> Result<(), Stop>;

impl<D: Domain, J: Joiner> Sweep<'_, D, J> {
    /// Does one step for each subset of `size` numbers, on all threads.
    fn for_each(&self, size: usize, step: Step<Self, J::Scratch>) -> Result<(), Stop> {
        let level = self.tables.subsets().level(size);
        let chunk = (level.len() / 256).clamp(1, 64);
        let do_chunk = |scratch: &mut Scratch<J::Scratch>, first| {
            let mut meter = Meter::new(self.budget);
            (first..level.end).take(chunk).try_for_each(|subset| step(self, scratch, subset, &mut meter))
        };
        self.budget.run(Stage::Tables(size), level.len() > 100, level.clone().step_by(chunk), do_chunk)
    }

    /// Step 1.
    fn listed(
        &self,
        scratch: &mut Scratch<J::Scratch>,
        subset: SubsetId,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (table, targets, made) =
            (&self.tables.all()[subset as usize], self.plan.targets, &mut scratch.made);
        self.reach.load(subset, made);
        let window = self.tables.domain.between(targets.first(), targets.last());
        for part in table.parts() {
            let values = table.values[table.clip(part, window)].iter().filter_map(D::to_whole);
            for value in values.filter(|value| (targets.first()..=targets.last()).contains(value)) {
                bits::set(made, (value - targets.first()) as usize);
            }
        }
        self.inherit(self.tables.subsets().partitions(subset), made);
        self.reach.store(subset, made);
        meter.tick(table.values.len() + 8 * made.len())
    }

    /// Adds what a subset makes with one number left out.
    fn inherit(&self, partitions: &[Partition], made: &mut [u64]) {
        for partition in partitions.iter().filter(|partition| self.tables.given(partition.small).is_some()) {
            self.reach.inherit(partition.large, made);
            self.reach.inherit(partition.small, made);
        }
    }

    /// Step 2.
    fn with_singles(
        &self,
        scratch: &mut Scratch<J::Scratch>,
        subset: SubsetId,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Scratch { partitions, made, joiner } = scratch;
        self.tables.subsets().find_partitions(subset, partitions);
        self.joiner.hold(joiner, subset, partitions, meter)?;
        if self.plan.usage == Use::Any {
            self.reach.load(subset, made);
            self.inherit(partitions, made);
            self.joiner.take_held(joiner, made);
            self.reach.store(subset, made);
        }
        let work = self.tables.most_values(partitions) + self.plan.targets.count() as usize;
        for (single, set) in self.tables.subsets().supersets(subset) {
            meter.tick(work)?;
            self.reach.load(set, made);
            if self.plan.usage == Use::Any {
                self.reach.inherit(subset, made);
            }
            self.joiner.join_held(joiner, single, made);
            self.reach.store(set, made);
        }
        Ok(())
    }

    /// Step 3.
    fn other_partitions(
        &self,
        scratch: &mut Scratch<J::Scratch>,
        set: SubsetId,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Scratch { partitions, made, joiner } = scratch;
        self.reach.load(set, made);
        let Some(places) = bits::span_of_zeros(made) else { return Ok(()) };
        let [first, last] = places.map(|place| self.plan.targets.first() + place as i64);
        self.tables.subsets().find_partitions(set, partitions);
        partitions.retain(|partition| self.tables.given(partition.small).is_none());
        self.joiner.join_partitions(
            joiner,
            partitions,
            Span::new(first, last).expect("they are in order"),
            made,
        );
        self.reach.store(set, made);
        meter.tick(self.tables.most_values(partitions) + 64 * made.len())
    }
}

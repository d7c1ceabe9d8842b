//! The forward half of the search: what each small subset can make.

use hashbrown::HashMap;

use super::basic::Family;
use super::builder::{Builder, Scratch, Summary, count_pairs};
use super::domain::Domain;
use super::filter::Filter;
use super::link::Links;
use super::memo::Memo;
use super::sketch::{EXACT, Recipe, with_simd};
use super::subsets::{Partition, SubsetId, Subsets};
use super::table::{Built, Entry, FEW, Slot, Table};
use super::window::Window;
use crate::limits::{Budget, Meter, Stage, Stop};
use crate::math::Ops;
use crate::rules::MAX_NUMBERS;

/// The work, in pairs of values, from which building a level is worth threads.
const PARALLEL_PAIRS: usize = 200_000;
/// How often a filter may be halved. It then has two bits for each value put in, and two in three are repeats.
const MOST_THINNING: u32 = 3;

/// The tables of one set of numbers, built as far as they are asked for. Loading another set keeps
/// the allocations.
pub(crate) struct Tables<D: Domain> {
    pub domain: D,
    pub ops: Ops,
    /// How many numbers the set has.
    pub count: usize,
    /// Its different numbers, largest first.
    kinds: Vec<D::Value>,
    /// The subsets for each pattern of repeats met so far, and which is the present set's.
    shapes: Vec<Subsets>,
    shape_of_pattern: HashMap<u64, usize>,
    shape: usize,
    tables: Vec<Slot<D>>,
    scratch: Scratch<D>,
    memo: Memo<D>,
    /// The sizes up to which subsets have tables, bounds, filters, lists and sketches.
    placed: usize,
    bounded: usize,
    filtered: usize,
    listed: usize,
    sketched: usize,
    /// False if the tables are only for a sweep.
    is_walked: bool,
    /// The size up to which this set's values suit a sketch.
    sketchable: usize,
    /// The largest size of a given number's top or bottom.
    largest: u64,
    /// Whether one partition bounds a subset as well as all do: it takes a 1 for a sum to beat a product.
    one_partition_bounds: bool,
    pub arch: pulp::Arch,
}

impl<D: Domain> Default for Tables<D> {
    fn default() -> Self {
        Self {
            domain: D::default(),
            ops: Ops::ALL,
            count: 0,
            kinds: Vec::new(),
            shapes: Vec::new(),
            shape_of_pattern: HashMap::new(),
            shape: 0,
            tables: Vec::new(),
            scratch: Scratch::default(),
            memo: Memo::default(),
            placed: 0,
            bounded: 0,
            filtered: 0,
            listed: 0,
            sketched: 0,
            is_walked: true,
            sketchable: 0,
            largest: 0,
            one_partition_bounds: false,
            arch: pulp::Arch::new(),
        }
    }
}

impl<D: Domain> Tables<D> {
    /// Starts afresh on another set of numbers.
    pub fn load(&mut self, descending: &[D::Value], domain: D, ops: Ops) {
        let runs = || descending.chunk_by(D::Value::eq);
        let mut pattern = 0;
        self.kinds.clear();
        for number in descending {
            let is_new = self.kinds.last() != Some(number);
            pattern = pattern << 1 | u64::from(is_new);
            if is_new {
                self.kinds.push(number.clone());
            }
        }
        // A pool can be too long for a pattern, but is loaded only once.
        self.shape = *self.shape_of_pattern.entry(pattern).or_insert_with(|| {
            self.shapes.push(Subsets::new(runs().map(|run| run.len().min(MAX_NUMBERS) as u8).collect()));
            self.shapes.len() - 1
        });
        (self.domain, self.ops, self.count) = (domain, ops, descending.len());
        (self.placed, self.bounded, self.filtered, self.listed, self.sketched) = (0, 0, 0, 0, 0);
        self.is_walked = true;
        self.largest = self
            .kinds
            .iter()
            .map(|kind| terms::<D>(kind).map_or(u64::MAX, |(top, bottom)| top.abs().max(bottom) as u64))
            .max()
            .unwrap_or(0);
        self.one_partition_bounds =
            ops == Ops::ALL && (domain.has_fractions() || descending.last().and_then(D::to_whole) > Some(1));
        let is_exact = |size| self.largest.saturating_add(1).saturating_pow(size) < EXACT;
        let are_whole = || descending.iter().all(|number| D::to_whole(number).is_some());
        // With more than six numbers, a table of four is asked so often that a filter serves it better.
        self.sketchable = match domain.has_fractions() {
            false if (5..=6).contains(&self.count) && is_exact(3) => 4,
            false if is_exact(2) => 3,
            true if self.count == 6 && is_exact(2) && are_whole() => 4,
            true if is_exact(1) => 3,
            _ if self.largest < 1 << 32 => 2,
            _ => 0,
        };
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn subsets(&self) -> &Subsets {
        &self.shapes[self.shape]
    }

    /// Every table, by subset.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn all(&self) -> &[Slot<D>] {
        &self.tables
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn value(&self, entry: Entry) -> &D::Value {
        entry.value(&self.tables)
    }

    /// The number that a subset of one holds.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn given(&self, subset: SubsetId) -> Option<D::Value> {
        self.kinds.get(subset as usize - 1).cloned()
    }

    /// For a value of two numbers: the two, and the links by which the first joins the second to make it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn pair(&self, entry: Entry) -> Option<([Entry; 2], Links)> {
        let subsets = self.subsets();
        subsets.is_pair(entry.subset).then(|| {
            let numbers = subsets.split_off_last(entry.subset).map(|subset| Entry { subset, index: 0 });
            (numbers, self.tables[entry.subset as usize].makers[entry.index as usize])
        })
    }

    /// The family of the last step that made an entry.
    pub fn family(&self, entry: Entry) -> Family {
        let is_sum = (entry.index as usize) < self.tables[entry.subset as usize].first_product;
        if is_sum { Family::Sum } else { Family::Product }
    }

    /// The first subset that is not listed.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn first_unlisted(&self) -> SubsetId {
        self.subsets().level(self.listed).end
    }

    /// Makes ready to search subsets of `size` numbers, with lists for those of up to `listed`.
    pub fn prepare(&mut self, size: usize, listed: usize, budget: &Budget) -> Result<(), Stop> {
        self.shapes[self.shape].grow(size, size, budget)?;
        self.start(size, budget)?;
        let filtered = self.domain.filter_size(size, self.count);
        let mut filtered = if filtered <= self.sketchable { 0 } else { filtered };
        while self.listed < listed.max(size.min(2)) {
            self.build_level(self.listed + 1, true, budget)?;
        }
        while self.listed + 1 < filtered {
            // These lists only serve the filters one size up. With its own filter, a list takes some two values a pair.
            if budget.must_spare(self.pairs(self.listed + 1).saturating_mul(2 * size_of::<D::Value>())) {
                filtered = self.listed + 1;
            } else {
                self.build_level(self.listed + 1, true, budget)?;
            }
        }
        while self.bounded < size {
            self.bound_level(self.bounded + 1);
        }
        if self.filtered < filtered {
            self.build_level(filtered, false, budget)?;
        }
        // A sketch of fractions is too rough to build another on, so it takes lists one size down.
        let sketchable =
            if self.domain.has_fractions() { self.sketchable.min(self.listed + 1) } else { self.sketchable };
        while self.sketched < size.min(sketchable) {
            with_simd!(self.arch, |simd| self.sketch_level(simd, self.sketched + 1, budget))?;
        }
        Ok(())
    }

    /// Makes ready for a search of `size` numbers that is likely to see them all. For six numbers with
    /// fractions, the lists of three are then needed anyway, and having them first gives sketches of four.
    pub fn prepare_thoroughly(&mut self, size: usize, budget: &Budget) -> Result<(), Stop> {
        if self.domain.has_fractions() && (size, self.sketchable) == (6, 4) {
            self.prepare(size, 3, budget)
        } else {
            Ok(())
        }
    }

    /// Lists the subsets of up to `listed` numbers, and enumerates those of up to `size`. Nothing is
    /// made ready for a walk.
    pub fn prepare_lists(&mut self, listed: usize, size: usize, budget: &Budget) -> Result<(), Stop> {
        self.shapes[self.shape].grow(size, listed, budget)?;
        (self.is_walked, self.sketchable) = (false, 0);
        self.start(listed, budget)?;
        (2..=listed).try_for_each(|size| self.build_level(size, true, budget))
    }

    /// Makes room for the tables of up to `size` numbers, and lists the numbers themselves.
    #[inline]
    fn start(&mut self, size: usize, budget: &Budget) -> Result<(), Stop> {
        let end = self.subsets().level(size).end as usize;
        if self.tables.len() < end {
            let missing = end - self.tables.len();
            budget.reserve(&mut self.tables, missing)?;
            budget.charge(missing.saturating_mul(size_of::<Table<D>>()))?;
            self.tables.resize_with(end, || Box::new(Table::empty()));
        }
        if self.placed == 0 {
            self.list_givens(budget)?;
        }
        while self.placed < size {
            self.memo.lend(self.placed + 1, &self.shapes[self.shape], &mut self.tables, budget);
            self.placed += 1;
        }
        Ok(())
    }

    /// Gives `emit` all that a subset makes, with repeats. It is one number, or its parts are listed.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn for_each_value(
        &self,
        subset: SubsetId,
        partitions: &[Partition],
        meter: &mut Meter,
        mut emit: impl FnMut(D::Value),
    ) -> Result<(), Stop> {
        if let Some(number) = self.given(subset) {
            emit(number);
        }
        let (domain, ops, budget) = (self.domain, self.ops, meter.budget);
        let builder = Builder { domain, ops, smaller: &self.tables, budget, summary: Summary::Nothing };
        builder.for_each_value(
            partitions,
            meter,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |_, value| emit(value),
        )
    }

    /// A bound on how many values [`for_each_value`](Self::for_each_value) gives.
    pub fn most_values(&self, partitions: &[Partition]) -> usize {
        count_pairs(&self.tables, partitions).saturating_mul(FEW).saturating_add(1)
    }

    /// The different numbers, largest first.
    pub fn kinds(&self) -> &[D::Value] {
        &self.kinds
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn sketch_level(&mut self, simd: impl pulp::Simd, size: usize, budget: &Budget) -> Result<(), Stop> {
        let subsets = &self.shapes[self.shape];
        let level = subsets.level(size);
        let (smaller, rest) = self.tables.split_at_mut(level.start as usize);
        let fractions = self.domain.has_fractions();
        // Only a difference that nearly cancels has more than a relative error. Its operands are then at most
        // twice the largest number, or else exact, so three roundings of that number cover it.
        let error = if fractions { self.largest as f32 / (1 << 22) as f32 } else { 0.0 };
        let recipe = Recipe { fractions, can_regroup: self.ops == Ops::ALL && self.domain.regroups(), error };
        for (table, subset) in rest.iter_mut().zip(level).filter(|(table, _)| table.built < Built::Summary) {
            let sides = |partition: &Partition| {
                [partition.small, partition.large].map(|side| &smaller[side as usize].sketch)
            };
            table.sketch.join(simd, subsets.partitions(subset).iter().map(sides), recipe, budget)?;
            if table.is_remembered {
                table.sketch.compact(budget);
            }
            table.built = Built::Summary;
        }
        self.sketched = size;
        Ok(())
    }

    fn list_givens(&mut self, budget: &Budget) -> Result<(), Stop> {
        let sketchable = self.is_walked.then_some(self.sketchable);
        self.memo.start(
            (self.domain, self.ops, sketchable),
            (self.count, &self.kinds),
            &mut self.tables,
            budget,
        );
        let summary = if self.sketchable > 0 { Summary::Sketch } else { Summary::Nothing };
        let builder = Builder { domain: self.domain, ops: self.ops, smaller: &[], budget, summary };
        for (table, number) in self.tables[1..].iter_mut().zip(&self.kinds) {
            builder.list_given(table, number)?;
        }
        (self.placed, self.bounded, self.filtered, self.listed, self.sketched) = (1, 1, 1, 1, 1);
        Ok(())
    }

    fn bound_level(&mut self, size: usize) {
        for subset in self.subsets().level(size) {
            if self.tables[subset as usize].built < Built::Bounds {
                let bounds = self.bounds(subset);
                self.tables[subset as usize].reset(bounds);
            }
        }
        self.bounded = size;
    }

    /// Bounds on what a subset with these partitions makes, from the bounds of their sides.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn reach(&self, partitions: &[Partition]) -> Window<D::Key> {
        let partitions = &partitions[..if self.one_partition_bounds { 1 } else { partitions.len() }];
        let of = |side: SubsetId| self.tables[side as usize].bounds;
        let reaches = partitions
            .iter()
            .map(|partition| self.domain.reach(self.ops, of(partition.small), of(partition.large)));
        reaches.fold(D::NOTHING, Window::hull)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn bounds(&self, subset: SubsetId) -> Window<D::Key> {
        let bounds = self.reach(self.subsets().partitions(subset));
        match (self.domain.has_fractions() && self.count > 4).then(|| self.height(subset)).flatten() {
            Some(height) => bounds.within(self.domain.between(-height, height)),
            None => bounds,
        }
    }

    /// A bound on `|p| + q` for each `p / q` that a subset makes, since a step at most multiplies those of its
    /// operands. The parts' bounds cannot tell how small a divisor may be; this can.
    fn height(&self, mut subset: SubsetId) -> Option<i64> {
        let mut height = 1i64;
        while subset != 0 {
            let [rest, last] = self.subsets().split_off_last(subset);
            let (top, bottom) = terms::<D>(&self.given(last)?)?;
            (subset, height) = (rest, height.checked_mul(top.abs().checked_add(bottom)?)?);
        }
        Some(height)
    }

    /// About how many pairs of values it takes to build a level, or 0 where that is sure to be few.
    #[inline]
    fn pairs(&self, size: usize) -> usize {
        let level = self.subsets().level(size);
        let each =
            if size < 4 { 0 } else { count_pairs(&self.tables, self.subsets().partitions(level.start)) };
        each.saturating_mul(level.len())
    }

    /// Gives the subsets of one size their filters and, if `list`, their values.
    fn build_level(&mut self, size: usize, list: bool, budget: &Budget) -> Result<(), Stop> {
        let pairs = self.pairs(size);
        // Filters without lists only save time, so they are thinned, and then left out, where memory is short.
        let fits = |thinning: &u32| {
            list || !budget.must_spare(Filter::size_for(pairs.saturating_mul(4) >> thinning))
        };
        let Some(thinning) = (0..=MOST_THINNING).find(fits) else { return Ok(()) };
        let subsets = &self.shapes[self.shape];
        let level = subsets.level(size);
        let (smaller, rest) = self.tables.split_at_mut(level.start as usize);
        let summary = match size {
            _ if !self.is_walked => Summary::Nothing,
            _ if size <= self.sketchable => Summary::Sketch,
            _ => Summary::Filter,
        };
        let builder = Builder { domain: self.domain, ops: self.ops, smaller, budget, summary };
        let mut tasks = rest.iter_mut().zip(level);
        let wanted = if list { Built::List } else { Built::Summary };
        let build =
            |scratch: &mut Scratch<D>, meter: &mut Meter, (table, subset): (&mut Slot<D>, SubsetId)| {
                match list {
                    _ if table.built >= wanted => Ok(()),
                    true => builder.list(table, subsets.partitions(subset), scratch, meter),
                    false => builder.filter(table, subsets.partitions(subset), thinning, meter),
                }
            };
        if size == 2 && self.is_walked {
            for (table, subset) in tasks.filter(|(table, _)| table.built < Built::List) {
                builder.list_pair(table, &subsets.partitions(subset)[0])?;
            }
        } else if pairs < PARALLEL_PAIRS / D::STEP_COST {
            let mut meter = Meter::new(budget);
            tasks.try_for_each(|task| build(&mut self.scratch, &mut meter, task))?;
        } else {
            let mut tasks: Vec<_> = tasks.collect();
            tasks.iter_mut().try_for_each(|(table, _)| table.claim(budget))?;
            budget.run(Stage::Tables(size), true, tasks.into_iter(), |scratch, task| {
                build(scratch, &mut Meter::new(budget), task)
            })?;
        }
        self.bounded = self.bounded.max(size);
        self.filtered = self.filtered.max(size);
        self.listed += usize::from(list);
        self.sketched = self.sketched.max(self.listed);
        Ok(())
    }
}

/// A value's top and bottom, if they fit machine words.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn terms<D: Domain>(value: &D::Value) -> Option<(i64, i64)> {
    D::to_number(value).small()
}

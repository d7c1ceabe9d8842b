//! Every target of a range at once, for every set that a pool has.
//!
//! Sets share their subsets, so each table is built once for all of them. For sets of `k` numbers:
//!
//! 1. Subsets of up to `k - 2` numbers are listed.
//! 2. Each subset of `k - 1` is worked out in passing, and joined to each single number that it can take.
//!    Where its values fit in a bit set, `+` and `-` are shifts.
//! 3. Each set's other splits are tried, for the targets that it still lacks.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bits::{add_shifted, has, ones, pack, set};
use super::domain::{Domain, Link, Links, Window, for_each_link};
use super::subsets::{Split, SubsetId};
use super::tables::Tables;
use super::walk::links_by_part;
use crate::deck::Span;
use crate::limits::{Budget, Meter, Stage, Stop};
use crate::number::Number;
use crate::op::Ops;
use crate::rules::Use;

/// The most values that step 2 keeps as a bit set.
const MOST_BITS: i64 = 1 << 22;
/// Spare bits past the end of that set, for the values too large to matter. It is a power of 2.
const SPILL: i64 = 1 << 12;

/// For each subset, a bit for each target that it makes.
pub(crate) struct Reach {
    words: usize,
    bits: Vec<AtomicU64>,
    /// The subsets of each size, as far as the sets themselves.
    levels: Vec<Range<SubsetId>>,
}

impl Reach {
    fn row(&self, subset: SubsetId) -> &[AtomicU64] {
        &self.bits[subset as usize * self.words..][..self.words]
    }

    fn add(&self, subset: SubsetId, made: impl Iterator<Item = u64>) {
        for (word, made) in self.row(subset).iter().zip(made) {
            if made & !word.load(Relaxed) != 0 {
                word.fetch_or(made, Relaxed);
            }
        }
    }

    fn read(&self, subset: SubsetId) -> impl Iterator<Item = u64> {
        self.row(subset).iter().map(|word| word.load(Relaxed))
    }

    /// The targets that each subset of one size makes, in the order of [`Pool::sets`](crate::Pool). Under
    /// [`Use::Any`] that includes what its own subsets make; under [`Use::All`] only the sets themselves count.
    pub fn level(&self, size: usize) -> impl Iterator<Item = impl Iterator<Item = u64>> {
        self.levels[size].clone().map(|subset| self.read(subset))
    }
}

struct Sweep<'a, D: Domain> {
    tables: &'a Tables<D>,
    reach: &'a Reach,
    targets: Span,
    usage: Use,
    /// For each listed subset in turn, `low_words` of bits for its values up to twice the last target.
    lows: Vec<u64>,
    low_words: usize,
    budget: &'a Budget<'a>,
}

/// One thread's working space.
struct Scratch<D: Domain> {
    splits: Vec<Split>,
    values: Vec<D::Value>,
    dense: Vec<u64>,
    made: Vec<u64>,
    /// A byte for each target, and a last one that takes every other value without a branch.
    marks: Vec<u8>,
}

impl<D: Domain> Default for Scratch<D> {
    fn default() -> Self {
        Self {
            splits: Vec::new(),
            values: Vec::new(),
            dense: Vec::new(),
            made: Vec::new(),
            marks: Vec::new(),
        }
    }
}

/// `tables` has the pool loaded.
pub(super) fn sweep<D: Domain>(
    tables: &mut Tables<D>,
    size: usize,
    targets: Span,
    usage: Use,
    budget: &Budget,
) -> Result<Reach, Stop> {
    tables.prepare_lists(size.saturating_sub(2).max(1), size, budget)?;
    let levels: Vec<_> = (0..=size).map(|size| tables.subsets().level(size)).collect();
    let mut reach = Reach { words: targets.count().div_ceil(64) as usize, bits: Vec::new(), levels };
    let words = reach.words.saturating_mul(reach.levels[size].end as usize);
    budget.charge(budget.threads() * (reach.words * 80 + MOST_BITS as usize / 64))?;
    budget.reserve(&mut reach.bits, words)?;
    reach.bits.resize_with(words, AtomicU64::default);

    let mut sweep = Sweep { tables, reach: &reach, targets, usage, lows: Vec::new(), low_words: 0, budget };
    sweep.gather_lows()?;
    for listed in (1..size.max(2))
        .filter(|&listed| (listed == 1 || listed < size - 1) && (usage == Use::Any || size == 1))
    {
        sweep.for_each(listed, Sweep::listed)?;
    }
    if size > 1 {
        sweep.for_each(size - 1, Sweep::with_singles)?;
    }
    if size > 3 {
        sweep.for_each(size, Sweep::other_splits)?;
    }
    Ok(reach)
}

impl<D: Domain> Sweep<'_, D> {
    /// Does one step for each subset of `size` numbers, on all threads.
    fn for_each(
        &self,
        size: usize,
        step: fn(&Self, &mut Scratch<D>, SubsetId, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let level = self.reach.levels[size].clone();
        let chunk = (level.len() / 256).clamp(1, 64);
        let do_chunk = |scratch: &mut Scratch<D>, first| {
            let mut meter = Meter::new(self.budget);
            (first..level.end).take(chunk).try_for_each(|subset| step(self, scratch, subset, &mut meter))
        };
        self.budget.run(Stage::Tables(size), level.len() > 100, level.clone().step_by(chunk), do_chunk)
    }

    fn gather_lows(&mut self) -> Result<(), Stop> {
        if self.dense_limit().is_none() || self.targets.last() > 2 * self.targets.count() as i64 {
            return Ok(());
        }
        self.low_words = 2 * self.targets.last() as usize / 64 + 1;
        self.budget.extend_to(&mut self.lows, self.low_words * self.tables.first_unlisted() as usize, 0)?;
        for (low, table) in self.lows.chunks_mut(self.low_words).zip(self.tables.all()) {
            let values =
                table.values.iter().filter_map(D::to_whole).filter(|&value| value <= 2 * self.targets.last());
            values.for_each(|value| set(low, value as usize));
        }
        Ok(())
    }

    /// Step 1.
    fn listed(&self, scratch: &mut Scratch<D>, subset: SubsetId, meter: &mut Meter) -> Result<(), Stop> {
        self.clear(&mut scratch.marks);
        for value in &self.tables.all()[subset as usize].values {
            self.mark(&mut scratch.marks, Some(value));
        }
        self.keep(subset, &scratch.marks);
        self.inherit(subset, self.tables.subsets().splits(subset));
        meter.tick(64 * self.reach.words)
    }

    /// Adds what the subset makes with one number left out.
    fn inherit(&self, subset: SubsetId, splits: &[Split]) {
        for split in splits.iter().filter(|split| self.tables.given(split.small).is_some()) {
            self.reach.add(subset, self.reach.read(split.large));
            self.reach.add(subset, self.reach.read(split.small));
        }
    }

    /// Step 2.
    fn with_singles(
        &self,
        scratch: &mut Scratch<D>,
        subset: SubsetId,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (tables, subsets) = (self.tables, self.tables.subsets());
        let Scratch { splits, values, dense, made, marks } = scratch;
        subsets.find_splits(subset, splits);
        let dense_limit = self.dense_limit();
        if let Some(limit) = dense_limit {
            dense.clear();
            dense.resize((limit + SPILL) as usize / 64 + 1, 0);
            // Larger values can be of no use. They land on spare bits, spread out so that no write waits for another.
            let bit = |value| {
                D::to_whole(&value).map_or(limit, |value| value.min(limit + (value & (SPILL - 1)))) as usize
            };
            let dense = &mut dense[..];
            tables.for_each_value(
                subset,
                splits,
                meter,
                #[inline(always)]
                |value| set(dense, bit(value)),
            )?;
        } else {
            values.clear();
            self.budget.reserve(values, tables.most_values(splits))?;
            tables.for_each_value(subset, splits, meter, |value| values.push(value))?;
        }
        if self.usage == Use::Any {
            self.inherit(subset, splits);
            if dense_limit.is_some() {
                made.clear();
                made.resize(self.reach.words, 0);
                add_shifted(made, dense, self.targets.first());
                self.add(subset, made.iter().copied());
            } else {
                self.clear(marks);
                values.iter().for_each(|value| self.mark(marks, Some(value)));
                self.keep(subset, marks);
            }
        }

        for (single, set) in subsets.supersets(subset) {
            let x = &tables.all()[single as usize].values[0];
            if self.usage == Use::Any {
                self.reach.add(set, self.reach.read(subset));
            }
            if let Some(x) = dense_limit.and(D::to_whole(x)) {
                meter.tick(64 * self.reach.words)?;
                made.clear();
                made.extend(self.reach.read(set));
                self.join_dense(dense, x, made);
                self.add(set, made.iter().copied());
            } else {
                meter.tick(8 * values.len() + self.reach.words)?;
                self.clear(marks);
                for_each_link!(link in self.links() => self.join(marks, x, link, values));
                self.keep(set, marks);
            }
        }
        Ok(())
    }

    /// A bound above every value that one more number can bring into the range, if a bit set can hold them.
    fn dense_limit(&self) -> Option<i64> {
        let (domain, kinds) = (self.tables.domain, self.tables.kinds());
        let is_plain = self.tables.ops == Ops::ALL
            && !domain.has_fractions()
            && !domain.has_negatives()
            && kinds.last() > Some(&0);
        let limit = (self.targets.last() + 1).checked_mul(kinds[0] + 1)?;
        (is_plain && limit <= MOST_BITS.min(512 * self.targets.count() as i64 + (1 << 16))).then_some(limit)
    }

    /// Adds targets to what a subset makes. Bits past the last target are left out.
    fn add(&self, subset: SubsetId, made: impl Iterator<Item = u64>) {
        self.reach.add(subset, made.enumerate().map(|(word, made)| made & self.in_range(word)));
    }

    #[inline(always)]
    fn in_range(&self, word: usize) -> u64 {
        u64::MAX >> (64 * (word as u64 + 1)).saturating_sub(self.targets.count())
    }

    /// Adds to `made` the targets that `x` makes with a member of `dense`.
    fn join_dense(&self, dense: &[u64], x: i64, made: &mut [u64]) {
        let first = self.targets.first();
        add_shifted(made, dense, first - x);
        add_shifted(made, dense, first + x);
        // Where `x` is small, few of its many multiples are still missing, and those are asked for below.
        let is_small = x <= 3;
        for y in if is_small { 0..0 } else { (first + x - 1) / x..self.targets.last() / x + 1 } {
            let bit = (y * x - first) as usize;
            made[bit / 64] |= u64::from(has(dense, y as usize)) << (bit % 64);
        }
        for target in first..self.targets.last().min(x) + 1 {
            if has(dense, (x - target) as usize)
                || target > 0 && x % target == 0 && has(dense, (x / target) as usize)
            {
                set(made, (target - first) as usize);
            }
        }
        // By now few targets are left, so it is quicker to ask for each than to divide every value.
        for (word, made) in made.iter_mut().enumerate() {
            let mut found = 0;
            for bit in ones(!*made & self.in_range(word)) {
                let (target, x) = ((first as usize + 64 * word + bit) as u32, x as u32);
                let is_product = is_small && (target % x == 0) & has(dense, (target / x) as usize);
                found |= u64::from(is_product | has(dense, (target * x) as usize)) << bit;
            }
            *made |= found;
        }
    }

    /// Step 3.
    fn other_splits(
        &self,
        scratch: &mut Scratch<D>,
        subset: SubsetId,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (tables, domain) = (self.tables, self.tables.domain);
        let Some(lacking) = self.lacking(subset) else { return Ok(()) };
        tables.subsets().find_splits(subset, &mut scratch.splits);
        self.clear(&mut scratch.marks);
        scratch.made.clear();
        scratch.made.resize(self.reach.words, 0);
        for split in scratch.splits.iter().filter(|split| tables.given(split.small).is_none()) {
            let (small, large) = (&tables.all()[split.small as usize], &tables.all()[split.large as usize]);
            meter.tick(small.values.len() * large.values.len() + self.reach.words)?;
            for (part, links) in small.parts().into_iter().zip(links_by_part(tables.ops)) {
                for_each_link!(link in links.and(self.links()) => {
                    // What a subset makes counts already where numbers may be left out.
                    let is_idle = |x| self.usage == Use::Any && matches!(link, Link::Times | Link::Over) && D::is(x, 1);
                    let useful = domain.useful(link, lacking, large.bounds);
                    for x in small.values[part.clone()].iter().filter(|x| useful.contains(D::key(x)) && !is_idle(x)) {
                        if let (Link::Plus | Link::Minus, 1.., Some(x)) = (link, self.low_words, D::to_whole(x).filter(|&x| x <= self.targets.last())) {
                            let low = &self.lows[split.large as usize * self.low_words..][..self.low_words];
                            add_shifted(&mut scratch.made, low, self.targets.first() + if link == Link::Plus { -x } else { x });
                            continue;
                        }
                        if large.values.len() <= 24 {
                            self.join(&mut scratch.marks, x, link, &large.values);
                            continue;
                        }
                        let needed = domain.undo(link, lacking, D::key(x)).within(large.bounds);
                        for part in large.parts() {
                            self.join(&mut scratch.marks, x, link, &large.values[large.clip(part, needed)]);
                        }
                    }
                });
            }
        }
        self.keep(subset, &scratch.marks);
        self.add(subset, scratch.made.iter().copied());
        Ok(())
    }

    /// A window that holds every target that the subset is not yet known to make.
    fn lacking(&self, subset: SubsetId) -> Option<Window<D::Key>> {
        let missing = || {
            self.reach
                .read(subset)
                .enumerate()
                .map(|(word, made)| (word, !made & self.in_range(word)))
                .filter(|&(_, bits)| bits != 0)
        };
        let lowest = missing().next().map(|(word, bits)| 64 * word + bits.trailing_zeros() as usize)?;
        let highest = missing().last().map(|(word, bits)| 64 * word + bits.ilog2() as usize)?;
        let at = |place: usize| {
            D::from_number(&Number::from(self.targets.first() + place as i64))
                .map(|target| self.tables.domain.exactly(&target))
        };
        Some(at(lowest)?.hull(at(highest)?))
    }

    fn links(&self) -> Links {
        Links::allowed(self.tables.ops, self.tables.domain.has_negatives())
    }

    /// Marks the targets that `link` makes of `x` and each of `values`.
    #[inline(always)]
    fn join(&self, marks: &mut [u8], x: &D::Value, link: Link, values: &[D::Value]) {
        // Copies stay in registers, where a write to `marks` cannot be thought to change them.
        let (domain, targets, x) = (self.tables.domain, self.targets, &x.clone());
        for y in values {
            let (left, right) = link.operands(x, y);
            if D::may_give_whole(left, link.op(), right, targets) {
                self.mark(marks, domain.apply(left, link.op(), right).as_ref());
            }
        }
    }

    fn clear(&self, marks: &mut Vec<u8>) {
        marks.clear();
        marks.resize(64 * self.reach.words + 1, 0);
    }

    #[inline(always)]
    fn mark(&self, marks: &mut [u8], value: Option<&D::Value>) {
        let place = value.and_then(D::to_whole).unwrap_or(i64::MIN).wrapping_sub(self.targets.first()) as u64;
        marks[place.min(marks.len() as u64 - 1) as usize] = 1;
    }

    fn keep(&self, subset: SubsetId, marks: &[u8]) {
        self.add(subset, marks.as_chunks().0.iter().map(pack));
    }
}

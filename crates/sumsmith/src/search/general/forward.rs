//! Forward from the numbers: making a part's table from those of its splits, once that pays.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError};

use arrayvec::ArrayVec;

use super::cost::{self, ANY, Cost, NEVER, TIERS};
use super::numerals;
use super::parts::{Part, Split, Stock};
use super::steps::Steps;
use super::table::{AHEAD, Costs, Entry, Table};
use crate::limits::{Budget, Meter, Stop};
use crate::math::{MAX_MAGNITUDE, Number, Op, Unary};
use crate::rules::Extra;

/// Combining two entries takes about as long as a search takes to pass over this many.
const PAIR_WORK: f64 = 24.0;

impl Stock {
    /// A table of all that the part makes within `allowance`, and perhaps more. It is made now if need be.
    #[inline]
    pub fn table<'p>(&self, part: &'p Part, allowance: Cost, meter: &mut Meter) -> Result<&'p Table, Stop> {
        part.table(allowance).map_or_else(|| self.list(part, allowance, meter), Ok)
    }

    /// The entries of that table, the cheapest first.
    #[inline]
    pub fn entries<'p>(
        &self,
        part: &'p Part,
        allowance: Cost,
        meter: &mut Meter,
    ) -> Result<&'p [Entry], Stop> {
        self.table(part, allowance, meter)?.by_cost(|bytes| self.charge(bytes, meter.budget))
    }

    /// That table, if the part has it, or if doing without has by now cost as much as making it would.
    #[inline]
    pub fn table_if_due<'p>(
        &self,
        part: &'p Part,
        allowance: Cost,
        meter: &mut Meter,
    ) -> Result<Option<&'p Table>, Stop> {
        let shelf = &part.shelves[part.tier(allowance)];
        match part.table(allowance) {
            None if shelf.rent.load(Relaxed) >= shelf.review_at.load(Relaxed) => {
                self.review(part, allowance, meter)
            }
            table => Ok(table),
        }
    }

    #[inline(never)]
    fn review<'p>(
        &self,
        part: &'p Part,
        allowance: Cost,
        meter: &mut Meter,
    ) -> Result<Option<&'p Table>, Stop> {
        let shelf = &part.shelves[part.tier(allowance)];
        let rent = shelf.rent.load(Relaxed);
        if part.len() > 1 && rent == 0 {
            shelf.review_at.store(PAIR_WORK as usize, Relaxed);
            return Ok(None);
        }
        let pairs = self.guess_pairs(part, allowance, meter)?;
        let price = (pairs * PAIR_WORK) as usize;
        let bytes = (self.guess_entries(pairs) * 2.0 * Table::ENTRY_BYTES as f64) as usize;
        if part.len() == 1 || rent >= price && !meter.budget.must_spare(bytes.saturating_add(self.bytes())) {
            return self.list(part, allowance, meter).map(Some);
        }
        // The guess gets better as smaller parts get their tables.
        let later = rent.saturating_mul(2);
        shelf.review_at.store(if rent < price { later.min(price) } else { later }, Relaxed);
        Ok(None)
    }

    /// Roughly how many pairs of entries go into that table, judging all the part's splits by the first.
    pub fn guess_pairs(&self, part: &Part, allowance: Cost, meter: &mut Meter) -> Result<f64, Stop> {
        if part.len() == 1 {
            return Ok(0.0);
        }
        let (limit, singles) = (TIERS[part.tier(allowance)], self.splits(part, 1, meter)?);
        let Split { near, far, .. } = &singles[0];
        let far = match far.shelves[far.tier(limit)].table.get() {
            Some(table) => table.entries.len() as f64,
            None => self.guess_entries(self.guess_pairs(far, limit, meter)?),
        };
        let near = if limit == ANY { self.table(near, ANY, meter)?.entries.len() } else { 1 };
        let splits = if self.steps.is_ordered {
            (part.len() - 1) as f64
        } else if self.steps.is_one_run {
            singles.len() as f64
        } else {
            let subsets: f64 = part.tiles.chunk_by(|a, b| a == b).map(|run| (run.len() + 1) as f64).product();
            (subsets - 1.0) / 2.0
        };
        Ok(splits * far * near as f64)
    }

    fn guess_entries(&self, pairs: f64) -> f64 {
        let ceiling = self.steps.ceiling.map_or(f64::INFINITY, |ceiling| ceiling as f64);
        if self.steps.has_fractions { pairs.min(ceiling * ceiling) } else { pairs.min(ceiling) }.max(2.0)
    }

    #[inline(never)]
    fn list<'p>(&self, part: &'p Part, allowance: Cost, meter: &mut Meter) -> Result<&'p Table, Stop> {
        let _turn = part.listing.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = part.table(allowance) {
            return Ok(table);
        }
        let (steps, budget) = (&self.steps, meter.budget);
        let negates_runs = part.negates_runs && steps.has(Extra::Negate);
        let (tier, table) = (part.tier(allowance), Table::default());
        let mut draft = Draft {
            limit: TIERS[tier],
            stock: self,
            steps,
            budget,
            table,
            waiting: ArrayVec::new(),
            bytes: 0,
            negates_runs,
        };
        let outcome = draft.charge(size_of::<Table>()).and_then(|()| draft.fill(part, meter));
        let Draft { mut table, bytes, .. } = draft;
        if let Err(stop) = outcome {
            self.refund(bytes, budget);
            return Err(stop);
        }
        self.refund((table.entries.capacity() - table.entries.len()) * size_of::<Entry>(), budget);
        table.finish();
        Ok(part.shelves[tier].table.get_or_init(|| Box::new(table)))
    }
}

/// A table being made.
struct Draft<'a> {
    stock: &'a Stock,
    steps: &'a Steps,
    budget: &'a Budget<'a>,
    table: Table,
    /// Offers held back, so that the table can fetch ahead for them.
    waiting: ArrayVec<(Number, Costs), AHEAD>,
    /// The most that an entry may cost.
    limit: Cost,
    /// What has been charged for it.
    bytes: usize,
    negates_runs: bool,
}

impl Draft<'_> {
    fn fill(&mut self, part: &Part, meter: &mut Meter) -> Result<(), Stop> {
        self.grow()?;
        if let [tile] = &*part.tiles {
            let sign = usize::from(tile.number.is_negative());
            let costs = std::array::from_fn(|other| if other == sign { 0 } else { NEVER });
            let negates = self.steps.has(Extra::Negate) && self.steps.admits(&tile.number);
            self.add(tile.number.clone().abs(), costs, negates)?;
        }
        if (part.len() as Cost - 1) * cost::of_extra(Extra::Join) <= self.limit {
            numerals::for_each(part, (0.0, f64::INFINITY), self.steps, meter, &mut |numeral, value| {
                self.add(value, [cost::of_numeral(numeral), NEVER], self.steps.has(Extra::Negate))
            })?;
        }
        for size in part.near_sizes() {
            for split in self.stock.splits(part, size, meter)? {
                self.combine_all(split, meter)?;
            }
        }
        self.flush(&mut |_| {})?;
        self.close(meter)
    }

    fn combine_all(&mut self, split: &Split, meter: &mut Meter) -> Result<(), Stop> {
        let near = self.stock.entries(&split.near, self.limit, meter)?;
        // Where the two sides are equal and can be swapped, each pair is needed only once.
        let is_mirrored = !self.steps.is_ordered && Arc::ptr_eq(&split.near, &split.far);
        let far = if is_mirrored { near } else { &self.stock.table(&split.far, self.limit, meter)?.entries };
        for (place, b) in far.iter().enumerate() {
            let left = self.limit - b.least_cost();
            for a in near[if is_mirrored { place } else { 0 }..].iter().take_while(|a| a.least_cost() <= left)
            {
                meter.tick(128)?;
                if split.near_is_left { self.combine(a, b)? } else { self.combine(b, a)? }
            }
        }
        Ok(())
    }

    /// Adds what `a op b` makes, with each sign of each, and `b op a` too unless the order is given.
    #[inline]
    fn combine(&mut self, a: &Entry, b: &Entry) -> Result<(), Stop> {
        let (ops, either_way) = (self.steps.rules.ops, !self.steps.is_ordered);
        let least = |x: Costs, y: Costs| [x[0].min(y[0]), x[1].min(y[1])];
        let flipped = |[plus, minus]: Costs| [minus, plus];
        let given = |is_on: bool, costs: Costs| if is_on { costs } else { [NEVER; 2] };
        // Each is by the sign of `a`.
        let alike = [a.costs[0] + b.costs[0], a.costs[1] + b.costs[1]];
        let unlike = [a.costs[0] + b.costs[1], a.costs[1] + b.costs[0]];
        let summed = |added: Costs, taken: Costs| {
            let taken = least(taken, given(either_way, flipped(taken)));
            least(given(ops.contains(Op::Add), added), given(ops.contains(Op::Sub), taken))
        };
        let multiplied = [alike[0].min(alike[1]), unlike[0].min(unlike[1])];

        let costs = summed(alike, unlike);
        if costs[0].min(costs[1]) < NEVER {
            self.add_run(self.steps.apply(&a.size, Op::Add, &b.size), costs)?;
        }
        let costs = summed(unlike, alike);
        if let Some(gap) = self.steps.apply(&a.size, Op::Sub, &b.size) {
            let costs = if gap.is_negative() { flipped(costs) } else { costs };
            self.add_run(Some(gap.abs()), costs)?;
        }
        if ops.contains(Op::Mul) {
            self.add_run(self.steps.apply(&a.size, Op::Mul, &b.size), multiplied)?;
        }
        if ops.contains(Op::Div) {
            let quotient = self.steps.apply(&a.size, Op::Div, &b.size);
            if either_way {
                let turned = quotient.as_ref().and_then(Number::reciprocal);
                self.add_run(turned.or_else(|| self.steps.apply(&b.size, Op::Div, &a.size)), multiplied)?;
            }
            self.add_run(quotient, multiplied)?;
        }
        if self.steps.has(Extra::Power)
            && a.least_cost() + b.least_cost() + cost::of_op(Op::Pow) <= self.limit
        {
            self.raise(a, b)?;
            if either_way {
                self.raise(b, a)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn raise(&mut self, base: &Entry, exponent: &Entry) -> Result<(), Stop> {
        let Ok(power) = base.size.power(&exponent.size, MAX_MAGNITUDE) else { return Ok(()) };
        let [plus, minus] = base.costs;
        let costs = match exponent.size.to_i64() {
            Some(times) if times % 2 == 0 => [plus.min(minus), NEVER],
            Some(_) => [plus, minus],
            None => [plus, NEVER],
        };
        let with = |exponent: Cost| costs.map(|cost| cost + exponent + cost::of_op(Op::Pow));
        let negates = self.steps.has(Extra::Negate);
        if let Some(turned) = power.reciprocal().filter(|_| exponent.costs[1] < NEVER) {
            self.add_step(turned, with(exponent.costs[1]), negates)?;
        }
        self.add_step(power, with(exponent.costs[0]), negates)
    }

    /// Adds what roots and factorials make of the entries, and of what they add in turn.
    fn close(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let steps = self.steps;
        let ops = || steps.unary.iter().copied().filter(|&op| op != Unary::Negate);
        if ops().next().is_none() || self.limit < cost::EXTRA {
            return Ok(());
        }
        let mut changed = Vec::new();
        for place in 0..self.table.entries.len() {
            changed.push(place);
            while let Some(place) = changed.pop() {
                meter.tick(32)?;
                for op in ops() {
                    let entry = &self.table.entries[place];
                    if let Some(result) = steps.apply_unary(op, &entry.size) {
                        let costs = [entry.costs[0] + cost::of_unary(op), NEVER];
                        self.add_step(result, costs, steps.has(Extra::Negate))?;
                        self.flush(&mut |place| changed.push(place))?;
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_run(&mut self, size: Option<Number>, costs: Costs) -> Result<(), Stop> {
        size.map_or(Ok(()), |size| self.add_step(size, costs, self.negates_runs))
    }

    /// Adds the result of a step, if it is legal, given what its operands and its operation cost.
    #[inline]
    fn add_step(&mut self, size: Number, [plus, minus]: Costs, negates: bool) -> Result<(), Stop> {
        let own = cost::of_result(&size);
        let costs = match size.is_zero() {
            true => [plus.min(minus), NEVER],
            false => {
                [plus + own, if self.steps.has_negatives { minus + own + cost::NEGATIVE } else { NEVER }]
            }
        };
        if costs[0].min(costs[1]) > self.limit || !self.steps.admits(&size) {
            return Ok(());
        }
        self.add(size, costs, negates)
    }

    /// Adds a size, and if `negates`, what a minus sign makes of it.
    #[inline(always)]
    fn add(&mut self, size: Number, mut costs: Costs, negates: bool) -> Result<(), Stop> {
        if negates && !size.is_zero() {
            let sign = cost::of_unary(Unary::Negate) + cost::of_result(&size);
            costs = [costs[0].min(costs[1] + sign), costs[1].min(costs[0] + sign + cost::NEGATIVE)];
        }
        self.waiting.push((size, costs));
        if self.waiting.is_full() { self.flush(&mut |_| {}) } else { Ok(()) }
    }

    /// Makes the offers that are waiting, and shows `visit` the place of each entry that changes.
    #[inline(never)]
    fn flush(&mut self, visit: &mut impl FnMut(usize)) -> Result<(), Stop> {
        if self.table.entries.len() > 4096 {
            self.table.fetch_ahead(&self.waiting);
        }
        while let Some((size, costs)) = self.waiting.pop() {
            let (count, heap_bytes) = (self.table.entries.len(), size.heap_bytes());
            if count == self.table.entries.capacity() {
                self.grow()?;
            }
            if let Some(place) = self.table.offer(size, costs) {
                visit(place);
            }
            if heap_bytes > 0 && self.table.entries.len() > count {
                self.charge(heap_bytes)?;
            }
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        let count = self.table.entries.len();
        let capacity = if count < 4096 { 4 * count } else { 2 * count }.max(8);
        self.charge((capacity - count).saturating_mul(Table::ENTRY_BYTES))?;
        self.table.grow(capacity).ok_or_else(|| self.budget.charge(usize::MAX).err().unwrap_or(Stop::Memory))
    }

    fn charge(&mut self, bytes: usize) -> Result<(), Stop> {
        self.stock.charge(bytes, self.budget).map(|()| self.bytes += bytes)
    }
}

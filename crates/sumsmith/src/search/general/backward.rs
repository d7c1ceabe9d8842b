//! Backward from a value: undoing the last step in each way, until a table has the answer.
//!
//! What is found, and in what order, does not depend on which tables there are. So an answer does not depend on
//! what was solved before, or on threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cost::{self, ANY, Cost, NEVER, TIERS};
use super::parts::{Part, Split, Stock};
use super::steps::{Kind, Link, Pattern, Wanted};
use super::table::{Entry, Filter};
use super::{numerals, rough};
use crate::limits::{Budget, Meter, Stop};
use crate::math::{Expression, Number, Op, Operand, Unary};
use crate::rules::Extra;

/// Asking a part for one value takes about as long as passing over this many entries.
pub(super) const ASK_WORK: usize = 8;

/// A value that a part makes at some cost or less.
#[derive(Clone)]
pub(super) struct Made<'p> {
    pub part: &'p Part,
    pub value: Number,
    pub cost: Cost,
}

/// The last step of an expression, or all of one that has no step.
#[derive(Clone)]
pub(super) enum Way<'p> {
    Leaf(Operand),
    Unary(Unary, Made<'p>),
    Binary(Made<'p>, Op, Made<'p>),
}

/// What is wanted of one value of one part, and what has been found.
pub(super) struct Hunt<'p> {
    /// The most that a way may cost. Each find lowers it, and below 0 the hunt is over.
    allowance: Cost,
    /// A way that costs no more than this ends the hunt.
    enough: Cost,
    pub best: Option<(Cost, Way<'p>)>,
    /// Every way, if all are wanted.
    pub all: Option<Vec<Way<'p>>>,
    /// Only the splits whose number leaves the first as remainder by the second are tried.
    share: Option<(u64, u64)>,
}

impl<'p> Hunt<'p> {
    /// For the first of the cheapest ways, unless one that costs `enough` or less comes sooner.
    pub fn cheapest(allowance: Cost, enough: Cost) -> Self {
        Self { allowance, enough, best: None, all: None, share: None }
    }

    /// For the first way.
    pub fn first(allowance: Cost) -> Self {
        Self::cheapest(allowance, allowance)
    }

    /// For the first way in one of several shares of the splits.
    pub fn first_in_share(allowance: Cost, share: usize, shares: usize) -> Self {
        Self { share: Some((share as u64, shares as u64)), ..Self::first(allowance) }
    }

    pub fn every() -> Self {
        Self { all: Some(Vec::new()), ..Self::first(ANY) }
    }

    fn accept(&mut self, cost: Cost, way: Way<'p>, budget: &Budget) -> Result<(), Stop> {
        if let Some(all) = &mut self.all {
            budget.reserve(all, 1)?;
            all.push(way);
        } else if cost <= self.allowance {
            self.allowance = if cost <= self.enough { -1 } else { cost - 1 };
            self.best = Some((cost, way));
        }
        Ok(())
    }
}

/// The operations on one number that have just been undone.
#[derive(Clone, Copy, Default)]
pub(super) struct Chain {
    roots: u8,
    is_negated: bool,
}

impl Chain {
    /// The chain with `op` undone too, unless that is of no use.
    pub fn with(self, op: Unary, part: &Part) -> Option<Self> {
        match op {
            Unary::Negate => (!self.is_negated).then_some(Self { is_negated: true, ..self }),
            Unary::Root => {
                (self.roots < part.most_roots).then_some(Self { roots: self.roots + 1, is_negated: false })
            }
            _ => Some(Self::default()),
        }
    }

    /// Whether the step before it can be one of the four operations.
    pub fn takes_runs(self, part: &Part) -> bool {
        !self.is_negated || part.negates_runs
    }
}

/// One thread's search.
pub(super) struct Seeker<'a> {
    pub stock: &'a Stock,
    pub meter: Meter<'a>,
    /// Bits that the cost of no way that it seeks has, so that it can pass over operands whose costs do.
    pub shunned: Cost,
    /// Where it has come to among the splits that threads share out, and the earliest at which any has found a way.
    pub place: u64,
    pub earliest_find: Option<&'a AtomicU64>,
}

impl<'a> Seeker<'a> {
    pub fn new(stock: &'a Stock, budget: &'a Budget<'a>) -> Self {
        Self { stock, meter: Meter::new(budget), shunned: 0, place: 0, earliest_find: None }
    }

    /// Whether another thread has found a way that comes before any that this one could.
    pub fn is_overtaken(&self) -> bool {
        self.earliest_find.is_some_and(|earliest| earliest.load(Relaxed) < self.place)
    }

    /// Counts work that a table of what `part` makes within `allowance` would have spared.
    #[inline]
    pub fn pay(&mut self, part: &Part, allowance: Cost, work: usize) -> Result<(), Stop> {
        // A lost update only puts off the table.
        let rent = &part.shelves[part.tier(allowance)].rent;
        rent.store(rent.load(Relaxed).saturating_add(work), Relaxed);
        if !self.meter.due(4 * work) {
            return Ok(());
        }
        if self.is_overtaken() { Err(Stop::Cancelled) } else { self.meter.budget.poll() }
    }

    /// What `value` costs, if the part makes it within `allowance`. It is the least cost, or at most `enough`.
    #[inline]
    pub fn cost(
        &mut self,
        part: &Part,
        value: &Number,
        allowance: Cost,
        enough: Cost,
    ) -> Result<Option<Cost>, Stop> {
        self.cost_after(part, value, (allowance, enough), Chain::default())
    }

    #[inline]
    fn cost_after(
        &mut self,
        part: &Part,
        value: &Number,
        (allowance, enough): (Cost, Cost),
        chain: Chain,
    ) -> Result<Option<Cost>, Stop> {
        if allowance < 0 {
            return Ok(None);
        }
        if chain.takes_runs(part)
            && let Some(table) = self.stock.table_if_due(part, allowance, &mut self.meter)?
        {
            return Ok(Some(table.cost(value)).filter(|&cost| cost <= allowance));
        }
        let mut hunt = Hunt::cheapest(allowance, enough);
        self.hunt_after(part, value, &mut hunt, chain)?;
        Ok(hunt.best.map(|(cost, _)| cost))
    }

    /// Goes through the ways in which the part makes `value`.
    pub fn hunt<'p>(&mut self, part: &'p Part, value: &Number, hunt: &mut Hunt<'p>) -> Result<(), Stop> {
        self.hunt_after(part, value, hunt, Chain::default())
    }

    pub fn hunt_after<'p>(
        &mut self,
        part: &'p Part,
        value: &Number,
        hunt: &mut Hunt<'p>,
        chain: Chain,
    ) -> Result<(), Stop> {
        let (steps, budget) = (&self.stock.steps, self.meter.budget);
        if matches!(&*part.tiles, [tile] if tile.number == *value) {
            hunt.accept(0, Way::Leaf(value.clone().into()), budget)?;
        }
        let (estimate, own) = (value.to_f64(), cost::of_result(value));
        if estimate.abs() > part.bound || own & self.shunned != 0 || !steps.admits(value) {
            return Ok(());
        }
        self.pay(part, hunt.allowance, ASK_WORK)?;
        if part.has_numerals
            && hunt.allowance >= (part.len() as Cost - 1).max(1) * cost::EXTRA
            && estimate >= 0.0
        {
            numerals::for_each(part, (estimate, estimate), steps, &mut self.meter, &mut |numeral, made| {
                let way = Way::Leaf(Operand::Numeral(numeral));
                if made == *value { hunt.accept(cost::of_numeral(numeral), way, budget) } else { Ok(()) }
            })?;
        }
        let takes_runs = chain.takes_runs(part);
        let with_powers =
            steps.has(Extra::Power) && hunt.allowance >= own + cost::of_op(Op::Pow) && part.len() > 1;
        let patterns = steps.patterns(value, takes_runs, with_powers);
        for size in part.near_sizes().filter(|_| takes_runs || !patterns.is_empty()) {
            if hunt.allowance < own {
                return Ok(());
            }
            for split in self.stock.splits(part, size, &mut self.meter)? {
                if !self.takes_next(hunt) {
                    continue;
                }
                let (allowance, mut work) = (hunt.allowance, 2 + 2 * patterns.len());
                if takes_runs {
                    work += self.undo_runs(split, value, estimate.abs(), hunt)?;
                }
                patterns.iter().try_for_each(|pattern| self.match_pattern(split, pattern, own, hunt))?;
                self.pay(part, allowance, work)?;
                if hunt.allowance < own {
                    return Ok(());
                }
            }
        }
        for &op in &steps.unary {
            let spent = own + cost::of_unary(op);
            if hunt.allowance >= spent
                && let Some(chain) = chain.with(op, part)
                && let Some(value) = steps.undo_unary(op, value)
                && self.takes_next(hunt)
                && let Some(cost) =
                    self.cost_after(part, &value, (hunt.allowance - spent, hunt.enough - spent), chain)?
            {
                hunt.accept(spent + cost, Way::Unary(op, Made { part, value, cost }), budget)?;
            }
        }
        Ok(())
    }

    /// Whether the next piece of a hunt is in this thread's share.
    #[inline]
    fn takes_next(&mut self, hunt: &Hunt) -> bool {
        hunt.share.is_none_or(|(share, shares)| {
            self.place += 1;
            self.place % shares == share
        })
    }

    /// Undoes the four operations with each value of the near side, and returns the work that took.
    #[inline]
    fn undo_runs<'p>(
        &mut self,
        split: &'p Split,
        value: &Number,
        size: f64,
        hunt: &mut Hunt<'p>,
    ) -> Result<usize, Stop> {
        let (own, mut work) = (cost::of_result(value), 0);
        self.stock.table_if_due(&split.far, hunt.allowance - own, &mut self.meter)?;
        // The smallest table that will do, for as long as what is left to spend is above the tier below it.
        let (mut filter, mut tier_below) = (None, Cost::MAX);
        let inverse = 1.0 / size;
        for entry in self.stock.entries(&split.near, hunt.allowance - own, &mut self.meter)? {
            let left = hunt.allowance - own - entry.least_cost();
            if left <= tier_below {
                if left < 0 {
                    break;
                }
                filter = split.far.table(left).filter(|_| value.small().is_some()).map(|table| &table.filter);
                tier_below = TIERS.into_iter().rfind(|&limit| limit < left).unwrap_or(-1);
            }
            if entry.costs.iter().all(|&cost| cost == NEVER || cost & self.shunned != 0) {
                continue;
            }
            work += 1;
            let (near, gap) = (entry.estimate, (size - entry.estimate).abs());
            let hopes = match filter {
                Some(filter) if entry.size.small().is_some() => Hopes {
                    sum: filter.may_have(size + near)
                        | filter.may_have(gap)
                        | (gap <= size * Filter::LEAST_DIFFERENCE),
                    factor: filter.may_have(size / near),
                    dividend: filter.may_have(size * near),
                    divisor: filter.may_have(near * inverse),
                },
                _ => Hopes { sum: true, factor: true, dividend: true, divisor: true },
            };
            if hopes.sum | hopes.factor | hopes.dividend | hopes.divisor {
                work += ASK_WORK;
                self.undo_entry(split, value, entry, hopes, hunt)?;
            }
        }
        Ok(work)
    }

    #[inline(never)]
    fn undo_entry<'p>(
        &mut self,
        split: &'p Split,
        value: &Number,
        entry: &Entry,
        hopes: Hopes,
        hunt: &mut Hunt<'p>,
    ) -> Result<(), Stop> {
        let steps = &self.stock.steps;
        for (known, cost) in entry.values() {
            let spent = cost::of_result(value) + cost;
            for &link in steps.links(split.near_is_left) {
                if hopes.of(link)
                    && hunt.allowance >= spent
                    && let Some(other) = steps.undo(value, link, &known)
                    && let Some(rest) =
                        self.cost(&split.far, &other, hunt.allowance - spent, hunt.enough - spent)?
                {
                    let near = Made { part: &split.near, value: known.clone(), cost };
                    let (left, right) = link.order(near, Made { part: &split.far, value: other, cost: rest });
                    hunt.accept(spent + rest, Way::Binary(left, link.op, right), self.meter.budget)?;
                }
            }
        }
        Ok(())
    }

    /// Tries a pattern on a split, with its known operand on each side that it can be.
    fn match_pattern<'p>(
        &mut self,
        split: &'p Split,
        pattern: &Pattern,
        own: Cost,
        hunt: &mut Hunt<'p>,
    ) -> Result<(), Stop> {
        let Pattern { link, known, other, estimates } = pattern;
        let spent = own + cost::of_op(link.op);
        let near_table = self.stock.table(&split.near, hunt.allowance - spent, &mut self.meter)?;
        for known_is_near in [true, false] {
            if self.stock.steps.is_ordered && (split.near_is_left == link.known_is_left) != known_is_near
                || estimates[usize::from(!known_is_near)]
                    .is_some_and(|near| !near_table.filter.may_have(near))
            {
                continue;
            }
            let (home, away) =
                if known_is_near { (&*split.near, &*split.far) } else { (&*split.far, &*split.near) };
            // The near side is quick to ask, so it goes first.
            let least = match other {
                Wanted::Value(other) if !known_is_near => near_table.cost(other),
                _ => 0,
            };
            let Some(cost) =
                self.cost(home, known, hunt.allowance - spent - least, hunt.enough - spent - least)?
            else {
                continue;
            };
            let (spent, mut others) = (spent + cost, Vec::new());
            match other {
                Wanted::Value(other) => {
                    let cost = self.cost(away, other, hunt.allowance - spent, hunt.enough - spent)?;
                    others.extend(cost.map(|cost| (other.clone(), cost)));
                }
                &Wanted::Kind(kind) if hunt.all.is_some() => {
                    others.extend(self.values_of_kind(away, kind, ANY)?)
                }
                &Wanted::Kind(kind) => {
                    others.extend(self.cheapest_of_kind(away, kind, hunt.allowance - spent)?)
                }
            }
            for (value, rest) in others {
                let known = Made { part: home, value: known.clone(), cost };
                let (left, right) = link.order(known, Made { part: away, value, cost: rest });
                hunt.accept(spent + rest, Way::Binary(left, link.op, right), self.meter.budget)?;
            }
        }
        Ok(())
    }

    /// Any large part nearly always has a value of the kind among its samples, and so needs no table.
    pub fn cheapest_of_kind(
        &mut self,
        part: &Part,
        kind: Kind,
        allowance: Cost,
    ) -> Result<Option<(Number, Cost)>, Stop> {
        let samples = part.samples.get_or_init(|| rough::samples(&part.tiles, &self.stock.steps));
        match samples.iter().find(|sample| kind.holds(sample)) {
            Some(sample) => Ok(Some((sample.clone(), 0))),
            None => Ok(self.values_of_kind(part, kind, allowance)?.min_by_key(|&(_, cost)| cost)),
        }
    }

    fn values_of_kind<'p>(
        &mut self,
        part: &'p Part,
        kind: Kind,
        allowance: Cost,
    ) -> Result<impl Iterator<Item = (Number, Cost)> + use<'p>, Stop> {
        let entries = self.stock.entries(part, allowance, &mut self.meter)?;
        self.meter.tick(entries.len())?;
        Ok(entries
            .iter()
            .flat_map(Entry::values)
            .filter(move |(value, cost)| *cost <= allowance && kind.holds(value)))
    }

    /// The first expression that makes a value at its cost.
    pub fn explain(&mut self, made: &Made) -> Result<Expression, Stop> {
        let mut hunt = Hunt::first(made.cost);
        self.hunt(made.part, &made.value, &mut hunt)?;
        self.spell(&hunt.best.expect("what a part makes, it makes in some way").1)
    }

    /// The first expression that ends in this way.
    pub fn spell(&mut self, way: &Way) -> Result<Expression, Stop> {
        Ok(match way {
            Way::Leaf(leaf) => Expression::leaf(leaf.clone()),
            Way::Unary(op, operand) => self.explain(operand)?.unary(*op),
            Way::Binary(left, op, right) => self.explain(left)?.binary(*op, &self.explain(right)?),
        })
    }
}

/// Which other operands a table's filter has not ruled out, for one entry of the near side.
#[derive(Clone, Copy)]
struct Hopes {
    sum: bool,
    factor: bool,
    dividend: bool,
    divisor: bool,
}

impl Hopes {
    #[inline]
    fn of(self, link: Link) -> bool {
        match (link.op, link.known_is_left) {
            (Op::Mul, _) => self.factor,
            (Op::Div, false) => self.dividend,
            (Op::Div, true) => self.divisor,
            _ => self.sum,
        }
    }
}

//! The nearest value to a target that cannot be made: the backward search again, with a window of values in
//! place of one. Each find narrows the window.

use std::ops::Range;

use super::backward::{ASK_WORK, Chain, Made, Seeker};
use super::cost::{ANY, Cost};
use super::numerals;
use super::parts::{Part, Split};
use super::steps::Link;
use super::table::Table;
use super::window::{Window, Wrap};
use crate::limits::{Meter, Stop};
use crate::math::{Expression, Number, Op, Operand, Unary, powers};
use crate::rules::Extra;
use crate::search::answer::Candidate;

pub(super) struct Nearest<'a> {
    seeker: Seeker<'a>,
    target: &'a Number,
    /// The least distance so far, and an expression that is at most one find behind it.
    pub distance: Option<Number>,
    pub best: Option<Candidate>,
    /// The steps undone so far, from the last inward, each with where its known operand comes from.
    wraps: Vec<(Wrap, Option<(&'a Part, Cost)>)>,
    /// The window for the whole expression, and then for the operand of each wrap.
    windows: Vec<Window>,
}

impl<'a> Nearest<'a> {
    /// For a target that is known not to be made. Only values nearer than `distance` are sought.
    pub fn new(seeker: Seeker<'a>, target: &'a Number, distance: Option<Number>) -> Self {
        let mut nearest =
            Self { seeker, target, distance, best: None, wraps: Vec::new(), windows: Vec::new() };
        nearest.refresh_windows();
        nearest
    }

    fn window(&self) -> Window {
        self.windows[self.wraps.len()]
    }

    fn refresh_windows(&mut self) {
        // Among whole numbers, what is nearer is nearer by 1 at least.
        let step = if self.seeker.stock.steps.has_fractions { 0.0 } else { 1.0 };
        let whole = match self.distance.as_ref().map(|distance| distance.to_f64() * (1.0 + 1e-14) - step) {
            Some(radius) if radius < step => Window::ALL.within(1.0, 0.0),
            Some(radius) => Window::around(self.target.to_f64(), radius),
            None => Window::ALL,
        };
        self.windows.clear();
        self.windows.push(whole);
        for (place, (wrap, _)) in self.wraps.iter().enumerate() {
            self.windows.push(self.windows[place].before(wrap));
        }
    }

    /// Tries every value of the part that may be in the window.
    pub fn search(&mut self, part: &'a Part) -> Result<(), Stop> {
        self.search_after(part, Chain::default())
    }

    fn search_after(&mut self, part: &'a Part, chain: Chain) -> Result<(), Stop> {
        let stock = self.seeker.stock;
        if self.is_out_of_reach(part) {
            return Ok(());
        }
        if let Some(table) = stock.table_if_due(part, ANY, &mut self.seeker.meter)? {
            return self.search_table(part, table);
        }
        self.seeker.pay(part, ANY, 4 * ASK_WORK)?;
        // These are the results of the steps that cannot be undone, such as `0 * x` and `1 ^ x`.
        for value in [0, 1, -1] {
            self.try_value(part, value)?;
        }
        for size in part.near_sizes().filter(|_| chain.takes_runs(part) || stock.steps.has(Extra::Power)) {
            for split in stock.splits(part, size, &mut self.seeker.meter)? {
                if self.is_out_of_reach(part) {
                    return Ok(());
                }
                self.search_split(part, split, chain.takes_runs(part))?;
            }
        }
        for &op in &stock.steps.unary {
            let Some(chain) = chain.with(op, part) else { continue };
            let stride = match op {
                Unary::Factorial => 1,
                Unary::DoubleFactorial => 2,
                _ => {
                    self.inside(Wrap::Unary(op), None, |nearest| nearest.search_after(part, chain))?;
                    continue;
                }
            };
            for (&product, number) in powers::factorials(stride).iter().zip(0..).skip(3) {
                if self.window().holds(product as f64) {
                    self.inside(Wrap::Unary(op), None, |nearest| nearest.try_value(part, number))?;
                }
            }
        }
        let (Window { low, high }, mut found) = (self.window().sizes(false), None);
        let mut meter = Meter::new(self.seeker.meter.budget);
        numerals::for_each(part, (low, high), &stock.steps, &mut meter, &mut |numeral, value| {
            found = self.improves(&value).then_some(numeral).or(found);
            Ok(())
        })?;
        found.map_or(Ok(()), |numeral| self.record(Expression::leaf(Operand::Numeral(numeral))))
    }

    fn is_out_of_reach(&self, part: &Part) -> bool {
        let (steps, mut window) = (&self.seeker.stock.steps, self.window());
        if part.len() > 1 {
            window = window.within(if steps.has_negatives { -part.bound } else { 0.0 }, part.bound);
        }
        window.is_empty() || !steps.has_fractions && window.low.ceil() > window.high
    }

    fn search_split(&mut self, part: &Part, split: &'a Split, takes_runs: bool) -> Result<(), Stop> {
        let (stock, steps) = (self.seeker.stock, &self.seeker.stock.steps);
        let sides =
            [false, true].into_iter().filter(|&is_left| !steps.is_ordered || is_left == split.near_is_left);
        let powers = sides
            .filter(|_| steps.has(Extra::Power))
            .map(|known_is_left| Link { op: Op::Pow, known_is_left });
        let links = steps.links(split.near_is_left).iter().copied().filter(|_| takes_runs).chain(powers);
        for entry in stock.entries(&split.near, ANY, &mut self.seeker.meter)? {
            self.seeker.pay(part, ANY, 8 * ASK_WORK)?;
            for (known, cost) in entry.values() {
                for link in links.clone() {
                    let signs = match (link.op, link.known_is_left) {
                        (Op::Add | Op::Sub, _) => 1,
                        _ if known.is_zero() => 0,
                        (Op::Pow, true) => usize::from(entry.size != Number::ONE),
                        // Only 0 and 1 have a root of so high a degree.
                        (Op::Pow, false) if entry.estimate < 1.0 / 64.0 || entry.estimate > 64.0 => 0,
                        (Op::Pow, false) => 1 + usize::from(steps.has_negatives && known.is_whole()),
                        (Op::Div, true) => 1 + usize::from(steps.has_negatives),
                        _ => 1,
                    };
                    for is_negative in [false, true].into_iter().take(signs) {
                        let wrap = Wrap::Binary { link, known: known.clone(), is_negative };
                        self.inside(wrap, Some((&split.near, cost)), |nearest| nearest.search(&split.far))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Does `work` on the operand of `wrap`.
    fn inside(
        &mut self,
        wrap: Wrap,
        source: Option<(&'a Part, Cost)>,
        work: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.windows.push(self.window().before(&wrap));
        self.wraps.push((wrap, source));
        let outcome = work(self);
        self.wraps.pop();
        self.windows.pop();
        outcome
    }

    fn try_value(&mut self, part: &Part, whole: i64) -> Result<(), Stop> {
        let value = Number::from(whole);
        if self.window().holds(whole as f64)
            && self.distance_if_nearer(&value).is_some()
            && let Some(cost) = self.seeker.cost(part, &value, ANY, ANY)?
            && self.improves(&value)
        {
            let expression = self.seeker.explain(&Made { part, value, cost })?;
            self.record(expression)?;
        }
        Ok(())
    }

    fn search_table(&mut self, part: &Part, table: &Table) -> Result<(), Stop> {
        let (stock, budget) = (self.seeker.stock, self.seeker.meter.budget);
        let list = table.by_estimate(|bytes| stock.charge(bytes, budget))?;
        let mut found = None;
        for is_negative in [false, true].into_iter().take(1 + usize::from(stock.steps.has_negatives)) {
            self.bisect(table, list, is_negative, &mut found)?;
        }
        let Some((value, cost)) = found else { return Ok(()) };
        let expression = self.seeker.explain(&Made { part, value, cost })?;
        self.record(expression)
    }

    /// Tries the entries in the window from the middle out, so that it narrows in few finds.
    fn bisect(
        &mut self,
        table: &Table,
        list: &[(f64, u32)],
        is_negative: bool,
        found: &mut Option<(Number, Cost)>,
    ) -> Result<(), Stop> {
        let Range { start, end } = clip(list, self.window().sizes(is_negative));
        if start == end {
            return Ok(());
        }
        self.seeker.meter.tick(128)?;
        let middle = start.midpoint(end);
        for (value, cost) in table.entries[list[middle].1 as usize].values() {
            if value.is_negative() == is_negative && self.improves(&value) {
                *found = Some((value, cost));
            }
        }
        self.bisect(table, &list[start..middle], is_negative, found)?;
        self.bisect(table, &list[middle + 1..end], is_negative, found)
    }

    /// How far the whole expression is from the target with `value` inside the wraps, if it is legal and the
    /// nearest yet.
    fn distance_if_nearer(&self, value: &Number) -> Option<Number> {
        let rules = &self.seeker.stock.steps.rules;
        let whole = self.wraps.iter().rev().try_fold(value.clone(), |value, (wrap, _)| match wrap {
            Wrap::Unary(op) => rules.unary_step(*op, &value).ok(),
            Wrap::Binary { link, known, .. } => {
                let (left, right) = link.order(known, &value);
                rules.step(left, link.op, right).ok()
            }
        })?;
        Some(whole.distance(self.target))
            .filter(|distance| self.distance.as_ref().is_none_or(|least| distance < least))
    }

    /// Narrows the windows, if `value` gives the nearest yet.
    fn improves(&mut self, value: &Number) -> bool {
        let Some(distance) = self.distance_if_nearer(value) else { return false };
        self.distance = Some(distance);
        self.refresh_windows();
        true
    }

    /// Keeps the latest find, given what stands inside the wraps, in case a limit stops the search.
    fn record(&mut self, mut expression: Expression) -> Result<(), Stop> {
        for (wrap, source) in self.wraps.iter().rev() {
            expression = match (wrap, *source) {
                (Wrap::Binary { link, known, .. }, Some((part, cost))) => {
                    let known = self.seeker.explain(&Made { part, value: known.clone(), cost })?;
                    let (left, right) = link.order(known, expression);
                    left.binary(link.op, &right)
                }
                (Wrap::Unary(op), _) => expression.unary(*op),
                (Wrap::Binary { .. }, None) => unreachable!("a known operand comes from a part"),
            };
        }
        self.best = self.distance.clone().map(|distance| Candidate { expression, distance });
        Ok(())
    }
}

/// The places in a rising list whose estimates are in the window.
fn clip(list: &[(f64, u32)], window: Window) -> Range<usize> {
    if window.is_empty() {
        return 0..0;
    }
    let start = list.partition_point(|&(estimate, _)| estimate < window.low);
    // Most windows hold nothing.
    if list.get(start).is_none_or(|&(estimate, _)| estimate > window.high) {
        return start..start;
    }
    start..start + list[start..].partition_point(|&(estimate, _)| estimate <= window.high)
}

//! One set of numbers, searched in the fastest domain that holds its values.

use std::ops::RangeInclusive;

use super::basic::Basic;
use super::naturals::Naturals;
use super::nearest::{self, Radius};
use super::rationals::{Keyed, Rationals};
use super::sweep::{Dense, General, Plan, Reach};
use super::tables::Tables;
use super::ways::{Visitor, Ways};
use crate::base::SortShort;
use crate::limits::{Budget, Stop};
use crate::math::Number;
use crate::rules::{Arithmetic, Givens, Numbers, Rules, Span};
use crate::search::answer::Candidate;
use crate::search::plain::Blemishes;

/// Searches over one set of numbers, each size of subset in the fastest domain that holds its values.
#[derive(Default)]
pub(crate) struct Search {
    /// The numbers, largest first, as each domain holds them.
    descending: Numbers,
    keyed: Vec<Keyed>,
    /// The smallest value allowed, if the numbers can be searched as [`Naturals`] at all.
    floor: Option<i64>,
    /// Up to what size they can, whatever the target.
    natural_size: usize,
    naturals: Tables<Naturals>,
    rationals: Tables<Rationals>,
    ways: Ways,
}

impl Search {
    /// Starts on another set of whole numbers, for targets from `lowest_target` up.
    pub fn load(&mut self, numbers: &[i64], rules: Rules, lowest_target: i64) {
        let numbers: Givens = numbers.iter().map(|&number| number.into()).collect();
        self.load_any(&numbers, &rules, Blemishes::allowed(&rules), &lowest_target.into());
    }

    /// Starts on numbers of any kind, with steps that may have only the `allowed` blemishes.
    pub(super) fn load_any(
        &mut self,
        numbers: &[Number],
        rules: &Rules,
        allowed: Blemishes,
        lowest_target: &Number,
    ) {
        let given = numbers.iter().map(Blemishes::of_value).fold(Blemishes::NONE, Blemishes::or);
        // With `+` at hand, whatever positive numbers make by way of negative values they also make
        // without, by flipping signs: `a - (b - c)` is `a + (c - b)`.
        let cannot_flip = rules.ops.contains(Basic::Sub) && !rules.ops.contains(Basic::Add);
        let made = Blemishes { fraction: rules.ops.contains(Basic::Div), negative: cannot_flip };
        let steps = allowed.and(made.or(given).or(Blemishes::of_value(lowest_target)));
        let (values, has_zero) = (steps.or(given), rules.arithmetic > Arithmetic::Positive);

        self.descending.clear();
        self.descending.extend(numbers.iter().map_while(Number::to_i64));
        self.descending.sort_short_by(|a, b| b.cmp(a));
        let are_words = self.descending.len() == numbers.len();
        self.floor = (are_words && values == Blemishes::NONE).then_some(i64::from(!has_zero));
        if let Some(floor) = self.floor {
            self.naturals.load(&self.descending, Naturals { floor }, rules.ops);
        }
        self.natural_size = self.natural_sizes(None);
        if self.natural_size < numbers.len() {
            self.keyed.clear();
            if are_words {
                self.keyed.extend(self.descending.iter().map(|&number| Keyed::from(Number::from(number))));
            } else {
                self.keyed.extend(numbers.iter().cloned().map(Keyed::from));
                self.keyed.sort_short_by(|a, b| b.cmp(a));
            }
            self.rationals.load(&self.keyed, Rationals { has_zero, steps, values }, rules.ops);
        }
    }

    /// Up to what size subsets can be searched as [`Naturals`], for values up to `highest`.
    fn natural_sizes(&self, highest: Option<i64>) -> usize {
        // Multiplying by 0 hides a value of any size, so a bound on the result then says nothing.
        self.floor.map_or(0, |floor| Naturals::capacity(&self.descending, highest.filter(|_| floor > 0)))
    }

    /// The part of `sizes` for each domain.
    fn share_out(
        &self,
        sizes: RangeInclusive<usize>,
        highest: impl FnOnce() -> Option<i64>,
    ) -> [RangeInclusive<usize>; 2] {
        let (first, last) = sizes.into_inner();
        let natural = if last <= self.natural_size { last } else { self.natural_sizes(highest()) };
        [first..=last.min(natural), first.max(natural + 1)..=last]
    }

    /// Puts in `best` the nearest expression within `radius` of the target, if there is one, and of
    /// those one with the fewest numbers. If it is stopped, `best` has the nearest so far.
    pub(super) fn nearest(
        &mut self,
        sizes: RangeInclusive<usize>,
        target: &Number,
        mut radius: Radius<Number>,
        best: &mut Option<Candidate>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let highest = || radius.distance.as_ref()?.apply(Basic::Add, target)?.to_i64();
        let [natural, rational] = self.share_out(sizes, highest);
        if !natural.is_empty() {
            let (found, searched) = nearest::nearest(&mut self.naturals, natural, target, &radius, budget);
            if let Some(found) = found {
                let found = best.insert(found.candidate(&self.naturals));
                if found.distance.is_zero() {
                    return searched;
                }
                radius = Radius::below(found.distance.clone());
            }
            searched?;
        }
        if rational.is_empty() {
            return Ok(());
        }
        let (found, searched) = nearest::nearest(&mut self.rationals, rational, target, &radius, budget);
        if let Some(found) = found {
            *best = Some(found.candidate(&self.rationals));
        }
        searched
    }

    /// Which of `targets` each set of `size` numbers from `pool` makes.
    pub fn sweep(
        &mut self,
        pool: &[i64],
        size: usize,
        targets: Span,
        rules: Rules,
        budget: &Budget,
    ) -> Result<Reach, Stop> {
        self.load(pool, rules, targets.first());
        let plan = Plan { size, targets, usage: rules.usage };
        if size > self.natural_size {
            plan.prepare(&mut self.rationals, budget)?;
            return plan.run(&self.rationals, General { tables: &self.rationals, plan }, budget);
        }
        plan.prepare(&mut self.naturals, budget)?;
        match Dense::new(&self.naturals, plan, budget)? {
            Some(dense) => plan.run(&self.naturals, dense, budget),
            None => plan.run(&self.naturals, General { tables: &self.naturals, plan }, budget),
        }
    }

    /// Shows `visitor` every way to make the target.
    pub fn visit_ways(
        &mut self,
        sizes: RangeInclusive<usize>,
        target: impl Into<Number>,
        visitor: &mut impl Visitor,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let target = &target.into();
        let [natural, rational] = self.share_out(sizes, || target.to_i64());
        self.ways.clear();
        self.ways.visit(&mut self.naturals, natural, target, visitor, budget)?;
        self.ways.visit(&mut self.rationals, rational, target, visitor, budget)
    }
}

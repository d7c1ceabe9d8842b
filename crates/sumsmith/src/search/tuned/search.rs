//! One set of numbers, searched in the fastest domain that holds its values.

use std::ops::RangeInclusive;

use super::basic::Basic;
use super::naturals::Naturals;
use super::nearest::{self, Radius};
use super::rationals::Rationals;
use super::sweep::{Dense, General, Plan, Reach};
use super::tables::Tables;
use super::ways::{Visitor, Ways};
use crate::limits::{Budget, Stop};
use crate::math::Number;
use crate::rules::{Arithmetic, Numbers, Rules, Span};
use crate::search::answer::Candidate;

/// Searches over one set of numbers, each size of subset in the fastest domain that holds its values.
#[derive(Default)]
pub(crate) struct Search {
    descending: Numbers,
    /// The smallest value allowed, if the numbers can be searched as [`Naturals`] at all.
    floor: Option<i64>,
    /// Up to what size they can, whatever the target.
    natural_size: usize,
    naturals: Tables<Naturals>,
    rationals: Tables<Rationals>,
    ways: Ways,
}

impl Search {
    /// Starts on another set of numbers, for targets from `lowest_target` up.
    pub fn load(&mut self, numbers: &[i64], rules: Rules, lowest_target: i64) {
        self.descending.clear();
        self.descending.extend(numbers.iter().copied());
        self.descending.sort_unstable_by(|a, b| b.cmp(a));
        // With `+` at hand, whatever positive numbers make by way of negative values they also make
        // without, by flipping signs: `a - (b - c)` is `a + (c - b)`.
        let cannot_flip = rules.ops.contains(Basic::Sub) && !rules.ops.contains(Basic::Add);
        let has_negative = lowest_target < 0 || self.descending.last().is_some_and(|&least| least < 0);
        let negatives = rules.arithmetic >= Arithmetic::Integer && (has_negative || cannot_flip);
        let fractions = rules.arithmetic == Arithmetic::Rational && rules.ops.contains(Basic::Div);

        let floor = i64::from(rules.arithmetic == Arithmetic::Positive);
        self.floor = (!negatives && !fractions).then_some(floor);
        if self.floor.is_some() {
            self.naturals.load(&self.descending, Naturals { floor }, rules.ops);
        }
        self.natural_size = self.natural_sizes(None);
        if self.natural_size < numbers.len() {
            let arithmetic =
                if fractions { rules.arithmetic } else { rules.arithmetic.min(Arithmetic::Integer) };
            self.rationals.load(&self.descending, Rationals { arithmetic, negatives }, rules.ops);
        }
    }

    /// Up to what size subsets can be searched as [`Naturals`], for values up to `highest`.
    fn natural_sizes(&self, highest: Option<i64>) -> usize {
        // Multiplying by 0 hides a value of any size, so a bound on the result then says nothing.
        self.floor.map_or(0, |floor| Naturals::capacity(&self.descending, highest.filter(|_| floor > 0)))
    }

    /// The part of `sizes` for each domain.
    fn share_out(&self, sizes: RangeInclusive<usize>, highest: Option<i64>) -> [RangeInclusive<usize>; 2] {
        let (first, last) = sizes.into_inner();
        let natural = if last <= self.natural_size { last } else { self.natural_sizes(highest) };
        [first..=last.min(natural), first.max(natural + 1)..=last]
    }

    /// Puts in `best` the nearest expression within `radius` of the target, if there is one, and of
    /// those one with the fewest numbers. If it is stopped, `best` has the nearest so far.
    pub fn nearest(
        &mut self,
        sizes: RangeInclusive<usize>,
        target: i64,
        mut radius: Radius<Number>,
        best: &mut Option<Candidate>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let highest =
            radius.distance.as_ref().and_then(Number::to_i64).and_then(|radius| radius.checked_add(target));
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
        target: i64,
        visitor: &mut impl Visitor,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let [natural, rational] = self.share_out(sizes, Some(target));
        self.ways.clear();
        self.ways.visit(&mut self.naturals, natural, target, visitor, budget)?;
        self.ways.visit(&mut self.rationals, rational, target, visitor, budget)
    }
}

//! One puzzle from start to end: the target with ever more numbers, and failing that the nearest value.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::backward::{Hunt, Seeker, Way};
use super::cost::{self, ANY, Cost, TIERS};
use super::hand::Hand;
use super::nearest::Nearest;
use super::parts::{Part, Stock};
use super::rough;
use super::tidy::tidy;
use crate::limits::{Budget, Meter, Stage, Stop};
use crate::math::{Expression, Number, Op};
use crate::search::answer::{Candidate, Outcome};
use crate::search::plain::Blemishes;

/// A search of a selection whose table would take more pairs than this lasts a millisecond or more, and so is
/// worth threads and a report of progress.
const HEAVY_PAIRS: f64 = 2e7;

/// The search of one hand within one budget.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub stock: &'a Stock,
    pub hand: &'a Hand,
    pub budget: &'a Budget<'a>,
}

/// The plainest expression so far, with its cost.
type Plainest = Option<(Cost, Expression)>;

impl<'a> Job<'a> {
    pub fn seeker(self) -> Seeker<'a> {
        Seeker::new(self.stock, self.budget)
    }

    pub fn sizes(self) -> RangeInclusive<usize> {
        self.stock.steps.rules.sizes(self.hand.tiles.len())
    }

    /// The value nearest the target, with the fewest numbers.
    pub fn solve(self, target: &Number) -> Outcome {
        let mut best = None;
        let stop = self.solve_into(target, &mut best).err();
        if stop.is_some() {
            let steps = &self.stock.steps;
            let selections =
                self.sizes().filter_map(|size| self.hand.choices(size, steps).take(1000).flatten().next());
            let guesses = selections.filter_map(|tiles| rough::guess(&tiles, target, steps));
            let guesses = guesses
                .map(|expression| Candidate { distance: expression.value().distance(target), expression });
            best = guesses.chain(best).min_by_key(|best| (best.distance.clone(), best.expression.used()));
            best.iter_mut().for_each(|best| best.expression = tidy(&best.expression, Blemishes::NONE, steps));
        }
        Outcome { best, stop }
    }

    fn solve_into(self, target: &Number, best: &mut Option<Candidate>) -> Result<(), Stop> {
        if let Some(expression) = self.shortest(std::slice::from_ref(target))? {
            *best = Some(Candidate { expression, distance: Number::ZERO });
            return Ok(());
        }
        let mut distance = None;
        for size in self.sizes() {
            self.hand.for_each_batch(size, self.stock, self.budget, |batch| {
                let mut nearest = Nearest::new(self.seeker(), target, distance.take());
                let outcome = batch.iter().try_for_each(|part| nearest.search(part));
                (distance, *best) = (nearest.distance, nearest.best.or(best.take()));
                outcome.map(|()| false)
            })?;
        }
        let Some(distance) = distance else { return Ok(()) };
        let values = [Op::Sub, Op::Add].map(|op| target.apply(op, &distance).expect("sums always work"));
        *best = self.shortest(&values)?.map(|expression| Candidate { expression, distance });
        Ok(())
    }

    /// The fewest numbers that make the target, if any do.
    pub fn fewest(self, target: &Number) -> Result<Option<usize>, Stop> {
        for size in self.sizes() {
            let mut is_made = false;
            self.hand.for_each_batch(size, self.stock, self.budget, |batch| {
                if self.is_heavy(batch, ANY)? {
                    is_made = self.first(batch, target, cost::of_result(target))?.is_some()
                        || self.has_costs() && self.first(batch, target, ANY)?.is_some();
                } else {
                    let mut seeker = self.seeker();
                    let mut costs = batch.iter().map(|part| seeker.cost(part, target, ANY, ANY));
                    is_made = costs.find_map(Result::transpose).transpose()?.is_some();
                }
                Ok(is_made)
            })?;
            if is_made {
                return Ok(Some(size));
            }
        }
        Ok(None)
    }

    /// Of the expressions with the fewest numbers that make one of the values, the first of the cheapest.
    pub fn shortest(self, values: &[Number]) -> Result<Option<Expression>, Stop> {
        for size in self.sizes() {
            let mut plainest = None;
            let outcome = values.iter().try_for_each(|value| {
                self.hand.for_each_batch(size, self.stock, self.budget, |batch| {
                    self.improve(batch, value, &mut plainest)?;
                    Ok(plainest.as_ref().is_some_and(|&(cost, _)| cost <= floor(&batch[0], value)))
                })
            });
            // It is proved the shortest, even if a limit stopped the search for a plainer one.
            if let Some((_, expression)) = plainest {
                return Ok(Some(tidy(&expression, Blemishes::NONE, &self.stock.steps)));
            }
            outcome?;
        }
        Ok(None)
    }

    /// Replaces `plainest` by the first of the cheapest expressions of the batch, if that is cheaper.
    fn improve(self, batch: &[Arc<Part>], value: &Number, plainest: &mut Plainest) -> Result<(), Stop> {
        let mut seeker = self.seeker();
        let mut allowance = plainest.as_ref().map_or(ANY, |(cost, _)| cost - 1);
        let mut keep = |seeker: &mut Seeker, cost, way: &Way| {
            seeker.spell(way).map(|expression| *plainest = Some((cost, expression)))
        };
        // Tier by tier. No way costs less than `least`, so one that costs just that ends the search.
        let (mut least, mut is_made) = (floor(&batch[0], value), false);
        while least <= allowance {
            let limit = TIERS[batch[0].tier(least)];
            if !is_made && self.is_heavy(batch, limit)? {
                // Among many numbers some way is soon found, while the cheapest takes a whole search. So first comes
                // a way that nothing could beat, and then any way, to have in hand if the time runs out.
                let found = match self.first(batch, value, least)? {
                    None if self.has_costs() => {
                        least += 1;
                        self.first(batch, value, allowance)?
                    }
                    found => return found.map_or(Ok(()), |(cost, way)| keep(&mut seeker, cost, &way)),
                };
                let Some((cost, way)) = found else { return Ok(()) };
                keep(&mut seeker, cost, &way)?;
                (allowance, is_made) = (cost, true);
                continue;
            }
            // The least that extras can cost has no negative step or fraction in it, and those ways are few to try.
            let is_least_whole = least > 0 && least & cost::BLEMISHES == 0 && self.stock.steps.has_negatives;
            let whole = match is_least_whole {
                true => cheapest(
                    &mut Seeker { shunned: cost::BLEMISHES, ..self.seeker() },
                    batch,
                    value,
                    least..=least,
                )?,
                false => None,
            };
            let found = match whole {
                None => cheapest(&mut seeker, batch, value, least..=allowance.min(limit))?,
                whole => whole,
            };
            if let Some((cost, way)) = found {
                return keep(&mut seeker, cost, &way);
            }
            least = limit + 1;
        }
        Ok(())
    }

    /// Whether one legal expression can cost more than another.
    fn has_costs(self) -> bool {
        self.stock.steps.has_negatives || !self.stock.steps.rules.extras.is_empty()
    }

    fn is_heavy(self, batch: &[Arc<Part>], allowance: Cost) -> Result<bool, Stop> {
        let (part, mut meter) = (&batch[batch.len() - 1], Meter::new(self.budget));
        if part.len() < 5 || self.stock.splits(part, 1, &mut meter)?[0].far.table(allowance).is_some() {
            return Ok(false);
        }
        Ok(self.stock.guess_pairs(part, allowance, &mut meter)? > HEAVY_PAIRS)
    }

    /// The first way of the batch to make `value` within `allowance`, sought on all threads.
    fn first<'p>(
        self,
        batch: &'p [Arc<Part>],
        value: &Number,
        allowance: Cost,
    ) -> Result<Option<(Cost, Way<'p>)>, Stop> {
        let shares = self.budget.threads().div_ceil(batch.len()).max(1);
        let (earliest, found) = (AtomicU64::new(u64::MAX), Mutex::new(None));
        self.budget.run(
            Stage::Search(batch[0].len()),
            true,
            0..batch.len() * shares,
            |(): &mut (), task| {
                let (selection, share) = (task / shares, task % shares);
                let mut seeker = Seeker {
                    place: (selection as u64) << 32,
                    earliest_find: Some(&earliest),
                    ..self.seeker()
                };
                if seeker.is_overtaken() {
                    return Ok(());
                }
                let mut hunt = Hunt::first_in_share(allowance, share, shares);
                let outcome = seeker.hunt(&batch[selection], value, &mut hunt);
                let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
                if hunt.best.is_some() && earliest.fetch_min(seeker.place, Relaxed) > seeker.place {
                    *found = hunt.best;
                }
                if seeker.is_overtaken() { Ok(()) } else { outcome }
            },
        )?;
        Ok(found.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The least that a part of this length can make `value` for. A lone number is no step, and costs nothing.
fn floor(part: &Part, value: &Number) -> Cost {
    if part.len() > 1 { cost::of_result(value) } else { 0 }
}

/// The first of the cheapest ways of the batch to make `value` at one of `costs`. None costs less.
fn cheapest<'p>(
    seeker: &mut Seeker,
    batch: &'p [Arc<Part>],
    value: &Number,
    costs: RangeInclusive<Cost>,
) -> Result<Option<(Cost, Way<'p>)>, Stop> {
    let ((least, mut allowance), mut best) = (costs.into_inner(), None);
    for part in batch {
        if allowance < least {
            break;
        }
        // A table knows the least cost, and then the first way at that cost will do.
        let table = seeker.stock.table_if_due(part, allowance, &mut seeker.meter)?;
        let mut hunt = match table.map(|table| table.cost(value)) {
            Some(cost) if cost > allowance => continue,
            Some(cost) => Hunt::first(cost),
            None => Hunt::cheapest(allowance, least),
        };
        seeker.hunt(part, value, &mut hunt)?;
        if let Some((cost, way)) = hunt.best {
            (best, allowance) = (Some((cost, way)), cost - 1);
        }
    }
    Ok(best)
}

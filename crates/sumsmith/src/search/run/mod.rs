//! The search for puzzles with only `+ -`, or only `* /`. Every expression is then a single run, whose value
//! depends only on which numbers it takes and which of those it inverts: a subset sum, with no trees.
//!
//! Each [`Half`] of the numbers lists what it makes, and the two lists meet in the middle.

mod choice;
mod half;

use choice::{Choice, Signs};
use half::Half;
use num_integer::Integer;

use super::answer::{Candidate, Outcome};
use super::plain::Blemishes;
use crate::base::SortShort;
use crate::limits::{Budget, Meter, Stop};
use crate::math::{Number, Op};
use crate::rules::{Arithmetic, Puzzle, Rules};

/// The direct and the inverse operation, if `rules` allow no other.
#[inline]
pub(super) fn family(rules: &Rules) -> Option<[Op; 2]> {
    let lacks = |ops: [Op; 2]| ops.iter().all(|&op| !rules.ops.contains(op));
    let (sums, products) = ([Op::Add, Op::Sub], [Op::Mul, Op::Div]);
    if lacks(products) { Some(sums) } else { lacks(sums).then_some(products) }
}

/// The value nearest the target, with the fewest numbers.
///
/// It is `None` if the best choice of numbers has no legal writing that this search can find. That takes a
/// run without `+` or `*`, where each bracket must be legal too.
pub(super) fn solve(puzzle: &Puzzle, family: [Op; 2], budget: &Budget) -> Option<Outcome> {
    search(puzzle, family, None, budget).filter(|outcome| outcome.best.is_some() || outcome.stop.is_none())
}

/// The answer, if the target can be made. The outer `None` is as for [`solve`].
pub(super) fn solve_exactly(
    puzzle: &Puzzle,
    family: [Op; 2],
    budget: &Budget,
) -> Option<Result<Option<Outcome>, Stop>> {
    Some(match search(puzzle, family, Some((Number::ZERO, usize::MAX)), budget)? {
        Outcome { best: None, stop } => stop.map_or(Ok(None), Err),
        outcome => Ok(Some(outcome)),
    })
}

fn search(
    puzzle: &Puzzle,
    family: [Op; 2],
    bound: Option<(Number, usize)>,
    budget: &Budget,
) -> Option<Outcome> {
    let mut numbers = puzzle.numbers().to_vec();
    numbers.sort_short_by(|a, b| b.cmp(a));
    let mut search = Search { bound: bound.clone(), ..Search::new(puzzle, &numbers, family) };
    let stop = search.run(budget).err();
    let is_settled = search.bound == bound || search.best_blemishes.is_some();
    (is_settled || stop.is_some()).then_some(Outcome { best: search.best, stop })
}

struct Search<'a> {
    rules: Rules,
    /// Largest first.
    numbers: &'a [Number],
    target: &'a Number,
    family: [Op; 2],
    /// What no legal expression is above: with `-` alone and no negatives, none exceeds its first number.
    highest: Option<&'a Number>,
    /// The distance and the size of the best choice so far.
    bound: Option<(Number, usize)>,
    /// The best choice that could be written, and its blemishes if it is as good as `bound`.
    best: Option<Candidate>,
    best_blemishes: Option<Blemishes>,
}

impl<'a> Search<'a> {
    fn new(puzzle: &'a Puzzle, numbers: &'a [Number], family: [Op; 2]) -> Self {
        let rules = puzzle.rules();
        let only_shrinks =
            family[0] == Op::Add && !rules.ops.contains(Op::Add) && rules.arithmetic < Arithmetic::Integer;
        let highest = numbers.first().filter(|_| only_shrinks);
        Self {
            rules,
            numbers,
            target: puzzle.target(),
            family,
            highest,
            bound: None,
            best: None,
            best_blemishes: None,
        }
    }

    fn run(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (count, sizes) = (self.numbers.len(), self.rules.sizes(self.numbers.len()));
        let mut halves = [0, 1].map(|parity| Half::new(self.numbers, parity, self.family, &self.rules));
        let least = self.least_distance();
        self.try_greedily();
        let mut meter = Meter::new(budget);
        let searched = { sizes }.try_for_each(|size| {
            if self
                .bound
                .as_ref()
                .is_some_and(|(distance, used)| *distance < least || *distance == least && *used < size)
            {
                return Ok(());
            }
            for taken in size.saturating_sub(count / 2)..=size.min(count.div_ceil(2)) {
                let edge = |op| self.target.apply(op, &self.bound.as_ref()?.0);
                let window = edge(Op::Sub).zip(edge(Op::Add));
                halves[0].grow(taken, window.as_ref(), &mut meter)?;
                halves[1].grow(size - taken, window.as_ref(), &mut meter)?;
                for (signs, firsts) in halves[0].level(taken) {
                    for (other_signs, seconds) in halves[1].level(size - taken) {
                        if self.can_write(signs.or(other_signs), size) {
                            self.meet(firsts, seconds, &least, &mut meter)?;
                        }
                    }
                }
            }
            Ok(())
        });
        budget.refund(halves.iter().map(Half::bytes).sum());
        searched
    }

    /// A run starts with a direct term, and without `+` or `*` its second term is inverse.
    fn can_write(&self, signs: Signs, size: usize) -> bool {
        signs.has_direct() && (signs.has_inverse() || size == 1 || self.rules.ops.contains(self.family[0]))
    }

    /// A distance that nothing can beat. A whole sum is a multiple of what divides every number, and a whole
    /// product divides the product of them all.
    fn least_distance(&self) -> Number {
        /// Trying a distance takes a long division, and a miss this wide is rare.
        const WIDEST: i64 = 1000;
        let wholes: Option<Vec<i64>> = self.numbers.iter().map(Number::to_i64).collect();
        let Some((wholes, target)) = wholes.zip(self.target.to_i64()) else { return Number::ZERO };
        if self.family[0] == Op::Add {
            let step = wholes.iter().fold(0, |step: i64, number| step.gcd(number)).max(1);
            return target.rem_euclid(step).min((-target).rem_euclid(step)).into();
        }
        if self.rules.arithmetic == Arithmetic::Rational && self.rules.ops.contains(Op::Div) {
            return Number::ZERO;
        }
        let all = self.numbers.iter().try_fold(Number::ONE, |all, number| all.apply(Op::Mul, number));
        let divides = |value: i64| {
            all.as_ref().and_then(|all| all.apply(Op::Div, &value.into())).is_none_or(|rest| rest.is_whole())
        };
        (0..WIDEST)
            .find(|distance| divides(target - distance) || divides(target + distance))
            .unwrap_or(WIDEST)
            .into()
    }

    /// Takes each number in whichever way comes nearest. Its distance keeps the halves' lists short.
    fn try_greedily(&mut self) {
        let (count, sizes) = (self.numbers.len(), self.rules.sizes(self.numbers.len()));
        let mut choice = Choice::empty(self.family);
        for (place, number) in self.numbers.iter().enumerate() {
            let may_skip = choice.size() + (count - place) > *sizes.start() && choice.size() > 0;
            let ops = self
                .family
                .into_iter()
                .filter(|&op| op.commutes() || self.rules.ops.contains(op) && choice.size() > 0);
            let taken =
                ops.filter(|_| choice.size() < *sizes.end()).filter_map(|op| choice.with(place, op, number));
            let options = may_skip.then(|| choice.clone()).into_iter().chain(taken);
            let legal = options.filter(|option| self.rules.arithmetic.allows(&option.value));
            let Some(next) = legal.min_by_key(|option| option.value.distance(self.target)) else { return };
            choice = next;
        }
        if self.can_write(choice.signs(), choice.size())
            && choice.write(self.numbers, self.family, &self.rules).is_some()
        {
            self.offer(&choice, choice.value.distance(self.target));
        }
    }

    /// Offers, for each choice of the shorter list, the nearest legal results with the other on both sides.
    fn meet(&mut self, a: &[Choice], b: &[Choice], least: &Number, meter: &mut Meter) -> Result<(), Stop> {
        let (shorter, longer) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        let aim = self.highest.map_or(self.target, |highest| highest.min(self.target));
        for first in shorter {
            // After a 0 in a product, any second choice will do.
            let ideal = aim.apply(self.family[1], &first.value);
            let place = ideal.map_or(0, |ideal| longer.partition_point(|second| second.value < ideal));
            let (below, above) = longer.split_at(place);
            self.offer_nearest(first, above.iter(), meter)?;
            self.offer_nearest(first, below.iter().rev(), meter)?;
            let size = first.size() + longer[0].size();
            if self.best_blemishes == Some(Blemishes::NONE)
                && self.bound.as_ref().is_some_and(|(distance, used)| distance == least && *used <= size)
            {
                break;
            }
        }
        Ok(())
    }

    /// Offers the first legal result of `first` with `seconds`, which lead ever further from the target.
    fn offer_nearest<'c>(
        &mut self,
        first: &Choice,
        seconds: impl Iterator<Item = &'c Choice>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for second in seconds {
            meter.tick(64)?;
            let choice = first.join(self.family[0], second);
            let distance = choice.value.distance(self.target);
            if self.bound.as_ref().is_some_and(|(bound, _)| distance > *bound) {
                break;
            } else if self.rules.arithmetic.allows(&choice.value)
                && self.highest.is_none_or(|highest| choice.value <= *highest)
            {
                self.offer(&choice, distance);
                break;
            } else if self.family[0] == Op::Add {
                // Beyond an illegal sum lie only others, but a whole quotient may follow a fraction.
                break;
            }
        }
        Ok(())
    }

    fn offer(&mut self, choice: &Choice, distance: Number) {
        let key = (distance, choice.size());
        match self.bound.as_ref().map(|bound| key.cmp(bound)) {
            None | Some(std::cmp::Ordering::Less) => self.best_blemishes = None,
            Some(std::cmp::Ordering::Equal) if self.best_blemishes != Some(Blemishes::NONE) => {}
            _ => return,
        }
        if let Some(expression) = choice.write(self.numbers, self.family, &self.rules)
            && let blemishes = Blemishes::of(&expression)
            && self.best_blemishes.is_none_or(|best| blemishes < best)
        {
            (self.best, self.best_blemishes) =
                (Some(Candidate { expression, distance: key.0.clone() }), Some(blemishes));
        }
        self.bound = Some(key);
    }
}

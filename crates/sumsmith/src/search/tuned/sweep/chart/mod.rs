//! The nearest value to every target of a range, with its expression, in one pass over all that a set makes.
//!
//! Subsets of up to `n - 2` of the `n` numbers are listed. What larger ones make is worked out in passing, and
//! shown to a [`Scale`], which keeps the few values that can be nearest to a target.

mod scale;

use std::ops::Range;

use hashbrown::HashMap;
use scale::Scale;

use crate::base::SortShort;
use crate::limits::{Budget, Meter, Stop};
use crate::math::{Expression, Number, Op};
use crate::rules::{Arithmetic, Puzzle, Rules, Span};
use crate::search::answer::{Candidate, Outcome};
use crate::search::plain::{Blemishes, plain};
use crate::search::tuned::subsets::{Partition, Subsets};

/// An estimate is off by under 10 parts in 2^53 of its largest term. This is nine times that.
const MARGIN: f64 = 1e-14;
/// The place of an operand that is in no list, since it is the result of a way's inner step.
const INNER: u32 = u32::MAX;

/// The last step to a value, with the places of its operands. A given number has no operation.
#[derive(Clone, Copy)]
struct Recipe {
    op: Option<Op>,
    left: u32,
    right: u32,
}

/// A value, with the plainest step to it.
#[derive(Clone)]
struct Made {
    value: Number,
    estimate: f64,
    recipe: Recipe,
    /// Those of all the steps on the way.
    blemishes: Blemishes,
}

/// All that it takes to spell out a value that is in no list.
#[derive(Clone, Copy)]
struct Way {
    last: Recipe,
    inner: Recipe,
    /// The count of numbers and then the blemishes. Of two ways to equally near values, the lower wins.
    rank: (u8, Blemishes),
}

pub(crate) struct Chart {
    rules: Rules,
    count: usize,
    /// False where negative values cannot help, since flipping signs would make the same without them.
    negatives: bool,
    subsets: Subsets,
    made: Vec<Made>,
    /// Each listed subset's part of `made`.
    lists: Vec<Range<u32>>,
}

impl Chart {
    /// Lists what the smaller subsets make, for targets from the puzzle's own upward.
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Stop> {
        let (rules, mut numbers) = (puzzle.rules(), puzzle.numbers().to_vec());
        numbers.sort_short_by(|a, b| b.cmp(a));
        let runs = || numbers.chunk_by(Number::eq);
        let mut subsets = Subsets::new(runs().map(|run| run.len() as u8).collect());
        subsets.grow(numbers.len(), numbers.len(), budget)?;
        let recipe = Recipe { op: None, left: 0, right: 0 };
        let given = |(run, left): (&[Number], _)| {
            Made::new(run[0].clone(), Recipe { left, ..recipe }, Blemishes::NONE)
        };
        let made: Vec<_> = runs().zip(0..).map(given).collect();
        let lists = (0..=made.len() as u32).map(|end| end.saturating_sub(1)..end).collect();
        let cannot_flip = rules.ops.contains(Op::Sub) && !rules.ops.contains(Op::Add);
        let negatives = cannot_flip || numbers.iter().chain([puzzle.target()]).any(Number::is_negative);
        let mut chart = Self { rules, count: numbers.len(), negatives, subsets, made, lists };
        let mut meter = Meter::new(budget);
        for size in 2..numbers.len().saturating_sub(1) {
            chart.subsets.level(size).try_for_each(|subset| chart.list(subset, &mut meter))?;
        }
        Ok(chart)
    }

    fn list(&mut self, subset: u32, meter: &mut Meter) -> Result<(), Stop> {
        let partitions = self.subsets.partitions(subset);
        let pairs: usize = partitions
            .iter()
            .map(|partition| self.listed(partition.small).len() * self.listed(partition.large).len())
            .sum();
        // No pair makes more than six values, and most are repeats, which more than pays for the map's spare room.
        let scratch = 6 * pairs * size_of::<Made>();
        meter.budget.charge(scratch)?;
        let (mut list, mut places) = (Vec::<Made>::new(), HashMap::new());
        self.for_each_value(
            partitions,
            meter,
            |_, _| true,
            |made| {
                let place = *places.entry(made.value.clone()).or_insert(list.len());
                match list.get_mut(place) {
                    Some(known) if known.blemishes <= made.blemishes => {}
                    Some(known) => *known = made,
                    None => list.push(made),
                }
            },
        )?;
        meter.budget.refund(scratch);
        meter.budget.charge(list.iter().map(|made| made.value.heap_bytes()).sum())?;
        meter.budget.reserve(&mut self.made, list.len())?;
        self.lists.push(self.made.len() as u32..(self.made.len() + list.len()) as u32);
        self.made.append(&mut list);
        Ok(())
    }

    /// The values of a listed subset, each with its place.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn listed(&self, subset: u32) -> impl ExactSizeIterator<Item = (&Made, u32)> {
        let places = self.lists[subset as usize].clone();
        self.made[places.start as usize..places.end as usize].iter().zip(places)
    }

    /// Joins the sides of each partition in every way. See [`combine`](Self::combine).
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn for_each_value(
        &self,
        partitions: &[Partition],
        meter: &mut Meter,
        is_wanted: impl Fn(f64, f64) -> bool,
        mut emit: impl FnMut(Made),
    ) -> Result<(), Stop> {
        for partition in partitions {
            for x in self.listed(partition.small) {
                meter.tick(64 * self.listed(partition.large).len())?;
                self.listed(partition.large).for_each(|y| self.combine(x, y, &is_wanted, &mut emit));
            }
        }
        Ok(())
    }

    /// Gives `emit` each legal step on two values. Exact arithmetic is slow, so `is_wanted` first sees two floats
    /// between which the result lies.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn combine(
        &self,
        x: (&Made, u32),
        y: (&Made, u32),
        is_wanted: impl Fn(f64, f64) -> bool,
        mut emit: impl FnMut(Made),
    ) {
        let (x, y) = if x.0.estimate >= y.0.estimate { (x, y) } else { (y, x) };
        let (a, b) = (x.0.estimate, y.0.estimate);
        let terms = a.abs() + b.abs();
        macro_rules! try_each {
            ($($left:ident $op:ident $right:ident = $estimate:expr, $terms:expr;)+) => {$(
                let (estimate, margin) = ($estimate, MARGIN * ($estimate.abs() + $terms));
                if self.rules.ops.contains(Op::$op)
                    && self.may_be_legal(estimate, margin)
                    && is_wanted(estimate - margin, estimate + margin)
                    && let Some(made) = self.step($left, Op::$op, $right)
                {
                    emit(made);
                }
            )+};
        }
        try_each! {
            x Add y = a + b, terms;
            x Sub y = a - b, terms;
            y Sub x = b - a, terms;
            x Mul y = a * b, 0.0;
            x Div y = a / b, 0.0;
            y Div x = b / a, 0.0;
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn may_be_legal(&self, estimate: f64, margin: f64) -> bool {
        let may_be_whole = || {
            let size = estimate.abs();
            margin >= 0.5 || (size + margin) as i64 as f64 >= size - margin
        };
        (self.negatives || estimate >= -margin)
            && (self.rules.arithmetic == Arithmetic::Rational || may_be_whole())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn step(&self, (a, left): (&Made, u32), op: Op, (b, right): (&Made, u32)) -> Option<Made> {
        let value = a.value.apply(op, &b.value)?;
        let blemishes = a.blemishes.or(b.blemishes).or(Blemishes::of_value(&value));
        (self.rules.arithmetic.allows(&value) && (self.negatives || !value.is_negative()))
            .then(|| Made::new(value, Recipe { op: Some(op), left, right }, blemishes))
    }

    /// How many targets can be answered at once within the memory.
    pub fn most_targets(budget: &Budget) -> u64 {
        (budget.bytes_left() / 2 / Scale::BYTES_EACH).max(1) as u64
    }

    /// What was found for each of `targets`, in order. If a limit stops the pass, that is the best so far.
    pub fn answer(&self, targets: Span, budget: &Budget) -> impl Iterator<Item = Outcome> + use<'_> {
        let (scale, mut meter) = (Scale::new(targets), Meter::new(budget));
        let mut stopped = None;
        for size in self.rules.sizes(self.count) {
            if scale.makes_all() {
                break;
            }
            if let Err(stop) =
                self.subsets.level(size).try_for_each(|subset| self.show(subset, size, &scale, &mut meter))
            {
                stopped = Some((size, stop));
                break;
            }
        }
        let mut last: Option<(Number, Expression)> = None;
        scale.into_nearest().map(move |nearest| {
            let Some((value, distance, way)) = nearest else {
                return Outcome { best: None, stop: stopped.map(|(_, stop)| stop) };
            };
            let is_proved = |size| distance.is_zero() && usize::from(way.rank.0) < size;
            let stop = stopped.filter(|&(size, _)| !is_proved(size)).map(|(_, stop)| stop);
            // In a sparse range, many targets in a row have the same answer.
            last.take_if(|(known, _)| *known != value);
            let (_, expression) = last.get_or_insert_with(|| {
                let mut expression = Expression::empty();
                self.spell(way.last, way.inner, &mut expression);
                (value, plain(&expression, &self.rules))
            });
            Outcome { best: Some(Candidate { expression: expression.clone(), distance }), stop }
        })
    }

    /// Shows the scale all that a subset makes.
    fn show(&self, subset: u32, size: usize, scale: &Scale, meter: &mut Meter) -> Result<(), Stop> {
        let is_wanted = |low, high| scale.may_want(low, high);
        let offer = |made: Made, inner| {
            let way = Way { last: made.recipe, inner, rank: (size as u8, made.blemishes) };
            scale.offer(made.value, made.estimate, way);
        };
        let is_listed = |subset| (subset as usize) < self.lists.len();
        if is_listed(subset) {
            self.listed(subset).for_each(|(made, _)| offer(made.clone(), made.recipe));
            return Ok(());
        }
        for partition in self.subsets.partitions(subset) {
            if is_listed(partition.large) {
                self.for_each_value(&[*partition], meter, is_wanted, |made| {
                    let inner = made.recipe;
                    offer(made, inner)
                })?;
                continue;
            }
            let single = self.listed(partition.small).next().expect("a given number is listed");
            self.for_each_value(
                self.subsets.partitions(partition.large),
                meter,
                |_, _| true,
                |rest| {
                    self.combine(single, (&rest, INNER), is_wanted, |made| offer(made, rest.recipe));
                },
            )?;
        }
        Ok(())
    }

    fn spell(&self, recipe: Recipe, inner: Recipe, expression: &mut Expression) {
        let Some(op) = recipe.op else {
            return expression.push_leaf(self.made[recipe.left as usize].value.clone().into());
        };
        let of = |place: u32| if place == INNER { inner } else { self.made[place as usize].recipe };
        self.spell(of(recipe.left), inner, expression);
        let right_start = expression.end();
        self.spell(of(recipe.right), inner, expression);
        expression.apply(op, right_start);
    }
}

impl Made {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn new(value: Number, recipe: Recipe, blemishes: Blemishes) -> Self {
        Self { estimate: value.to_f64(), value, recipe, blemishes }
    }
}

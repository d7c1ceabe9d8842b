//! The chance of all ways to a target, under any rules that have a difficulty.
//!
//! It is slower than having the tuned search show the ways, but takes a ceiling, numbers that must be used and
//! fractions. It adds up the ways to each value once, so millions of ways cost no more than their values do.

use std::ops::RangeInclusive;
use std::rc::Rc;

use hashbrown::HashMap;

use super::Weights;
use super::costs::{Goal, Move, Operand, chance_at};
use crate::base::SortShort;
use crate::limits::{Budget, Meter, Stop};
use crate::math::Number;
use crate::rules::{Arithmetic, Puzzle, Rules};
use crate::search::tuned::Basic;

/// Six numbers can make a million values, which take longer to merge than to go through.
const LARGEST_TABLE: u32 = 5;

/// Some of the tiles, a bit for each. Of equal tiles it has the first ones.
type Set = u32;

/// The values that a set makes, each with the chance of its ways.
type Values = Rc<[(Number, f64)]>;

/// A number to hand.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tile {
    pub value: Number,
    pub is_made: bool,
}

/// Prices the steps that a person might take in one puzzle.
#[derive(Clone, Copy)]
pub(super) struct Pricer<'a> {
    pub puzzle: &'a Puzzle,
    rules: Rules,
    has_negatives: bool,
    goal: Goal,
    weights: &'a Weights,
}

impl<'a> Pricer<'a> {
    pub fn new(puzzle: &'a Puzzle, weights: &'a Weights) -> Self {
        let rules = puzzle.rules();
        // As in the tuned search, negatives count only where they may be needed.
        let cannot_flip = rules.ops.contains(Basic::Sub) && !rules.ops.contains(Basic::Add);
        let is_needed =
            cannot_flip || puzzle.numbers().iter().chain([puzzle.target()]).any(Number::is_negative);
        let has_negatives = is_needed && rules.arithmetic >= Arithmetic::Integer;
        Self { puzzle, rules, has_negatives, goal: Goal::of(puzzle.target()), weights }
    }

    /// The result of a step and its chance, if it can be taken.
    #[inline(always)]
    fn step(&self, left: Operand, op: Basic, right: Operand, is_last: bool) -> Option<(Number, f64)> {
        let result = self.rules.step(left.value, op.into(), right.value).ok()?;
        (self.has_negatives || !result.is_negative()).then(|| {
            let cost = Move { left, op, right, result: &result, is_last }.cost(self.goal, self.weights);
            (result, chance_at(cost))
        })
    }

    /// Every step between two numbers that is not the last.
    pub fn steps<'b>(&'b self, a: Operand<'b>, b: Operand<'b>) -> impl Iterator<Item = (Number, f64)> + 'b {
        links(!a.is_made && !b.is_made && a.value == b.value).filter_map(move |(op, is_flipped)| {
            let (left, right) = if is_flipped { (a, b) } else { (b, a) };
            self.step(left, op, right, false)
        })
    }
}

/// The ways to join a known operand to another: an operation, and whether the known one is on its left.
const LINKS: [(Basic, bool); 6] = [
    (Basic::Add, false),
    (Basic::Sub, false),
    (Basic::Sub, true),
    (Basic::Mul, false),
    (Basic::Div, false),
    (Basic::Div, true),
];

/// The links that differ. Two equal tiles are the same either way round.
fn links(are_twins: bool) -> impl Iterator<Item = (Basic, bool)> {
    LINKS.into_iter().filter(move |&(_, is_flipped)| !(are_twins && is_flipped))
}

pub(super) struct Tally<'a> {
    pricer: Pricer<'a>,
    /// The largest first.
    tiles: Vec<Tile>,
    /// Sets of up to this many tiles are worked forward, into tables. Larger ones are worked back from a value.
    tabled: u32,
    tables: HashMap<Set, Values>,
    chances: HashMap<(Set, Number), f64>,
    meter: Meter<'a>,
    /// The bytes that the budget has been charged.
    held: usize,
}

impl Drop for Tally<'_> {
    fn drop(&mut self) {
        self.meter.budget.refund(self.held);
    }
}

impl<'a> Tally<'a> {
    /// Whether the ways of up to `most` numbers take about a tenth of a second at most.
    pub fn is_quick(puzzle: &Puzzle, most: usize) -> bool {
        let count = puzzle.numbers().len();
        (0..most).map(|taken| 10.0 * (count - taken) as f64 / (taken + 1) as f64).product::<f64>() < 1e8
    }

    pub fn of_puzzle(puzzle: &'a Puzzle, weights: &'a Weights, budget: &'a Budget) -> Self {
        let tiles = puzzle.numbers().iter().map(|value| Tile { value: value.clone(), is_made: false });
        Self::new(Pricer::new(puzzle, weights), tiles.collect(), budget)
    }

    pub fn new(pricer: Pricer<'a>, mut tiles: Vec<Tile>, budget: &'a Budget) -> Self {
        tiles.sort_short_by(|a, b| b.cmp(a));
        let (tables, chances) = Default::default();
        Self { pricer, tiles, tabled: 1, tables, chances, meter: Meter::new(budget), held: 0 }
    }

    /// Accounts for more values, each in a list and in a hash table that may be half empty.
    fn hold(&mut self, values: usize) -> Result<(), Stop> {
        let bytes = 3 * values * size_of::<(Set, Number, f64)>();
        self.meter.budget.charge(bytes).map(|()| self.held += bytes)
    }

    /// The chance of the ways that use one of `sizes` tiles, with every number that must be used.
    pub fn chance(mut self, sizes: RangeInclusive<usize>) -> Result<f64, Stop> {
        let (must, most) = (self.pricer.rules.must, *sizes.end() as u32);
        self.tabled = most.div_ceil(2).min(3 + most / 7);
        let mut total = 0.0;
        for set in self.subsets(Set::MAX >> (Set::BITS as usize - self.tiles.len()), most) {
            let used = self.places(set).map(|place| self.tiles[place].value.clone());
            if sizes.contains(&(set.count_ones() as usize)) && must.missing_from(used).is_none() {
                total += self.chance_of_last(set)?;
            }
        }
        Ok(total)
    }

    /// The chance of the ways that use all the tiles.
    pub fn chance_of_all(mut self) -> Result<f64, Stop> {
        self.tabled = self.tiles.len() as u32 / 2;
        self.chance_of_last((1 << self.tiles.len()) - 1)
    }

    fn chance_of_last(&mut self, set: Set) -> Result<f64, Stop> {
        let target = self.pricer.puzzle.target();
        if set.count_ones() == 1 { self.chance_of(set, target) } else { self.work_back(set, target, true) }
    }

    fn places(&self, set: Set) -> impl Iterator<Item = usize> + Clone + use<> {
        (0..self.tiles.len()).filter(move |place| set >> place & 1 == 1)
    }

    /// Whether the tile at `place` is equal to the one before, which `set` lacks.
    fn skips(&self, set: Set, place: usize) -> bool {
        place > 0 && set >> (place - 1) & 1 == 0 && self.tiles[place] == self.tiles[place - 1]
    }

    /// Each different choice of 1 to `most` of the tiles of `set`.
    fn subsets(&self, set: Set, most: u32) -> Vec<Set> {
        let mut subsets: Vec<Set> = vec![0];
        for place in self.places(set) {
            for earlier in 0..subsets.len() {
                if subsets[earlier].count_ones() < most && !self.skips(subsets[earlier], place) {
                    subsets.push(subsets[earlier] | 1 << place);
                }
            }
        }
        subsets.split_off(1)
    }

    /// Each way to part `set` in two, the smaller part first.
    fn splits(&self, set: Set) -> Vec<(Set, Set)> {
        let split = |small: Set| {
            let large = self.places(set & !small).fold(0, |large, mut place| {
                while self.skips(large, place) {
                    place -= 1;
                }
                large | 1 << place
            });
            ((small.count_ones(), small) <= (Set::count_ones(large), large)).then_some((small, large))
        };
        self.subsets(set, set.count_ones() / 2).into_iter().filter_map(split).collect()
    }

    fn operand<'b>(&self, set: Set, value: &'b Number) -> Operand<'b> {
        Operand { value, is_made: set.count_ones() > 1 || self.tiles[set.trailing_zeros() as usize].is_made }
    }

    /// Visits the value and the chance of each last step of a set.
    fn for_each_step(&mut self, set: Set, mut visit: impl FnMut(&Self, Number, f64)) -> Result<(), Stop> {
        if set.count_ones() == 1 {
            visit(self, self.tiles[set.trailing_zeros() as usize].value.clone(), 1.0);
        }
        for (small, large) in self.splits(set) {
            let (smalls, larges) = (self.table(small)?, self.table(large)?);
            for (a, a_chance) in smalls.iter() {
                self.meter.tick(400 * larges.len())?;
                for (b, b_chance) in larges.iter() {
                    for (result, chance) in self.pricer.steps(self.operand(small, a), self.operand(large, b))
                    {
                        visit(self, result, chance * a_chance * b_chance);
                    }
                }
            }
        }
        Ok(())
    }

    fn table(&mut self, set: Set) -> Result<Values, Stop> {
        if let Some(table) = self.tables.get(&set) {
            return Ok(table.clone());
        }
        let (mut values, mut places) = (Vec::new(), HashMap::new());
        self.for_each_step(set, |_, result, chance| {
            let place = *places.entry(result).or_insert_with_key(|result| {
                values.push((result.clone(), 0.0));
                values.len() - 1
            });
            values[place].1 += chance;
        })?;
        self.hold(values.len())?;
        if set.count_ones() <= self.tabled {
            self.chances.extend(values.iter().map(|(value, chance)| ((set, value.clone()), *chance)));
        }
        Ok(self.tables.entry(set).or_insert(values.into()).clone())
    }

    /// The chance of the ways in which `set` makes `value`, on the way to something else.
    fn chance_of(&mut self, set: Set, value: &Number) -> Result<f64, Stop> {
        let key = (set, value.clone());
        if let Some(&chance) = self.chances.get(&key) {
            Ok(chance)
        } else if set.count_ones() > self.tabled {
            let chance = self.work_back(set, value, false)?;
            self.hold(1)?;
            self.chances.insert(key, chance);
            Ok(chance)
        } else if self.tables.contains_key(&set) {
            Ok(0.0)
        } else {
            self.table(set)?;
            self.chance_of(set, value)
        }
    }

    /// Adds up the last steps by which `set` makes `value`.
    fn work_back(&mut self, set: Set, value: &Number, is_last: bool) -> Result<f64, Stop> {
        let mut total = 0.0;
        for (small, large) in self.splits(set) {
            let (smalls, are_twins) = (self.table(small)?, small == large && small.count_ones() == 1);
            self.meter.tick(200 * smalls.len())?;
            for (known, known_chance) in smalls.iter() {
                let step = |tally: &Self, (op, is_flipped), other: &Number| {
                    let (a, b) = (tally.operand(small, known), tally.operand(large, other));
                    let (left, right) = if is_flipped { (a, b) } else { (b, a) };
                    tally
                        .pricer
                        .step(left, op, right, is_last)
                        .map_or(0.0, |(_, chance)| chance * known_chance)
                };
                // 0 times anything is 0, and so is 0 over anything.
                let absorbs = |&(op, is_flipped): &(Basic, bool)| {
                    known.is_zero() && (op == Basic::Mul || op == Basic::Div && is_flipped)
                };
                if known.is_zero() && value.is_zero() {
                    let absorbing = Vec::from_iter(links(are_twins).filter(absorbs));
                    let mut add = |tally: &Self, any: &Number, chance: f64| {
                        total += chance * absorbing.iter().map(|&link| step(tally, link, any)).sum::<f64>();
                    };
                    if large.count_ones() > LARGEST_TABLE {
                        self.for_each_step(large, |tally, any, chance| add(tally, &any, chance))?;
                    } else {
                        self.table(large)?.iter().for_each(|(any, chance)| add(self, any, *chance));
                    }
                }
                for link in links(are_twins).filter(|link| !absorbs(link)) {
                    if let Some(other) = self.undo(known, link, value)
                        && let chance = self.chance_of(large, &other)?
                        && chance > 0.0
                    {
                        total += step(self, link, &other) * chance;
                    }
                }
            }
        }
        Ok(total)
    }

    /// The operand that gives `result` with the `known` one, if one could be to hand.
    fn undo(&self, known: &Number, (op, is_flipped): (Basic, bool), result: &Number) -> Option<Number> {
        let Pricer { rules, has_negatives, .. } = &self.pricer;
        let other = match (rules.ops.contains(op), is_flipped) {
            (false, _) => None,
            (true, true) => known.apply(op, result),
            (true, false) => result.apply(op.family().op(!op.is_inverse()), known),
        };
        other.filter(|other| rules.arithmetic.allows(other) && (*has_negatives || !other.is_negative()))
    }
}

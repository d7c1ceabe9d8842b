//! Good answers for puzzles too large to search in full. With many numbers, solutions are plentiful:
//! fold numbers together at random until a few are left, search those exactly, and try again.
//! Nothing here can prove that there is no better answer.

use super::basic::Basic;
use super::nearest::Radius;
use super::search::Search;
use super::task::Task;
use crate::base::Random;
use crate::limits::{Budget, Stop};
use crate::math::{Expression, MAX_MAGNITUDE, Number};
use crate::rules::{Arithmetic, Rules};
use crate::search::answer::Candidate;

/// Six ordinary numbers make most targets up to about this.
const WITHIN_REACH: i64 = 2000;

/// Some of the given numbers, folded into one.
struct Tile {
    value: i64,
    expression: Expression,
}

/// Improves on `best` by up to `attempts` foldings, and stops early if one makes the target.
pub(crate) fn approach(
    task: &Task,
    attempts: usize,
    search: &mut Search,
    best: &mut Option<Candidate>,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut random = Random::new(0, 0);
    for attempt in 0..attempts {
        if best.as_ref().is_some_and(|best| best.distance.is_zero()) {
            break;
        }
        // Fractions cost far more than they add, until whole numbers have had a fair try.
        let mut rules = task.rules();
        if attempt % 16 != 15 {
            rules.arithmetic = rules.arithmetic.min(Arithmetic::Integer);
        }
        let kept = if attempt < 32 || rules.arithmetic == Arithmetic::Rational { 6 } else { 7 };
        let mut folding = Folding::new(task, &mut random);
        if folding.shrink_to(kept, rules, &mut random).is_some() {
            folding.finish(task.target(), rules, search, best, budget)?;
        }
        budget.poll()?;
    }
    Ok(())
}

struct Folding {
    tiles: Vec<Tile>,
    /// What the tiles must make for the `outer` steps, taken last to first, to give the puzzle's target.
    target: i64,
    outer: Vec<(Basic, Expression)>,
}

impl Folding {
    fn new(task: &Task, random: &mut Random) -> Self {
        let tile = |&value| Tile { value, expression: Expression::leaf(Number::from(value)) };
        let mut tiles: Vec<Tile> = task.numbers().iter().map(tile).collect();
        random.shuffle(&mut tiles);
        Self { tiles, target: task.target(), outer: Vec::new() }
    }

    /// `None` if the rules allow no further step.
    fn shrink_to(&mut self, count: usize, rules: Rules, random: &mut Random) -> Option<()> {
        while self.tiles.len() > count {
            if self.target.abs() <= WITHIN_REACH || !self.divide_target(rules, random) {
                (0..8).find_map(|_| self.fold_two(rules, random))?;
            }
        }
        Some(())
    }

    /// Writes a large target as `rest * factor`, plus or minus a tile, and leaves `rest` to be made.
    fn divide_target(&mut self, rules: Rules, random: &mut Random) -> bool {
        let factor = (0..3)
            .map(|_| random.index(self.tiles.len()))
            .max_by_key(|&tile| self.tiles[tile].value)
            .unwrap_or(0);
        let divisor = self.tiles[factor].value;
        if !rules.ops.contains(Basic::Mul) || divisor < 2 {
            return false;
        }
        let others = (0..self.tiles.len()).filter(|&tile| tile != factor);
        let mut offsets = std::iter::once(None)
            .chain(others.flat_map(|tile| [Some((Basic::Add, tile)), Some((Basic::Sub, tile))]));
        let Some((offset, product)) = offsets.find_map(|offset| {
            let product = match offset {
                None => self.target,
                Some((op, _)) if !rules.ops.contains(op) => return None,
                Some((Basic::Add, tile)) => self.target - self.tiles[tile].value,
                Some((_, tile)) => self.target + self.tiles[tile].value,
            };
            (product % divisor == 0 && product.signum() == self.target.signum()).then_some((offset, product))
        }) else {
            return false;
        };
        let steps = offset.into_iter().chain([(Basic::Mul, factor)]);
        self.outer.extend(steps.clone().map(|(op, tile)| (op, self.tiles[tile].expression.clone())));
        let mut place = 0..;
        self.tiles.retain(|_| place.next().is_some_and(|place| steps.clone().all(|(_, tile)| tile != place)));
        self.target = product / divisor;
        true
    }

    /// Joins two tiles by a legal step with a whole result.
    fn fold_two(&mut self, rules: Rules, random: &mut Random) -> Option<()> {
        let first = random.index(self.tiles.len());
        let second = (first + 1 + random.index(self.tiles.len() - 1)) % self.tiles.len();
        let (left, right) = if self.tiles[first].value >= self.tiles[second].value {
            (first, second)
        } else {
            (second, first)
        };
        let (a, b) = (Number::from(self.tiles[left].value), Number::from(self.tiles[right].value));
        let result = |op: Basic| {
            rules.step(&a, op.into(), &b).ok()?.to_i64().filter(|value| value.abs() <= MAX_MAGNITUDE)
        };
        // Tiles combine best when none is 0 and none dwarfs the target.
        let comfortable = 1..=(self.target.abs() / 4).max(100);
        let mut ops = Basic::ALL;
        random.shuffle(&mut ops);
        let awkwardness = |&(_, value): &(Basic, i64)| {
            (!comfortable.contains(&value.abs())).then(|| (value == 0, value.abs()))
        };
        let (op, value) = ops.into_iter().filter_map(|op| Some((op, result(op)?))).min_by_key(awkwardness)?;
        let expression = self.tiles[left].expression.clone().join(op, &self.tiles[right].expression);
        self.tiles[left] = Tile { value, expression };
        self.tiles.swap_remove(right);
        Some(())
    }

    /// Searches the tiles, and keeps the result if it is legal and nearer than `best`.
    fn finish(
        mut self,
        target: i64,
        rules: Rules,
        search: &mut Search,
        best: &mut Option<Candidate>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let values: Vec<i64> = self.tiles.iter().map(|tile| tile.value).collect();
        search.load(&values, rules, self.target);
        let radius = best.as_ref().map_or(Radius::ANY, |best| Radius::below(best.distance.clone()));
        let mut found = None;
        search.nearest(rules.sizes(values.len()), self.target, radius, &mut found, budget)?;
        let Some(found) = found else { return Ok(()) };
        let mut unfold = |value| {
            let place = self
                .tiles
                .iter()
                .position(|tile| tile.value == value)
                .expect("the search uses only the tiles");
            self.tiles.swap_remove(place).expression
        };
        let inner =
            Basic::fold(found.expression.root(), &mut unfold, &mut |left, op, right| left.join(op, &right));
        let expression = self.outer.iter().rev().fold(inner, |inner, (op, operand)| inner.join(*op, operand));
        // The outer steps were chosen for an exact result, and after a near miss they may be illegal.
        let mut is_legal = true;
        let distance = expression
            .for_each_step(|step| is_legal &= rules.arithmetic.allows(&step.result))
            .distance(&target.into());
        if is_legal && best.as_ref().is_none_or(|best| distance < best.distance) {
            *best = Some(Candidate { expression, distance });
        }
        Ok(())
    }
}

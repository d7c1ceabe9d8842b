//! Good answers for puzzles too large to search in full. With many numbers, solutions are plentiful:
//! fold numbers together at random until a few are left, search those exactly, and try again.
//! Nothing here can prove that there is no better answer.

use super::basic::Basic;
use super::nearest::Radius;
use super::search::Search;
use crate::base::Random;
use crate::limits::{Budget, Stop};
use crate::math::{Expression, MAX_MAGNITUDE, Node, Number, Term};
use crate::rules::{Givens, Puzzle, Rules};
use crate::search::answer::Candidate;
use crate::search::plain::Blemishes;

/// Six ordinary numbers make most targets up to about this.
const WITHIN_REACH: i64 = 2000;

/// Some of the given numbers, folded into one.
struct Tile {
    value: Number,
    expression: Expression,
}

/// Improves on `best` by up to `attempts` foldings, and stops early if one makes the target.
pub(super) fn approach(
    puzzle: &Puzzle,
    attempts: usize,
    best: &mut Option<Candidate>,
    budget: &Budget,
) -> Result<(), Stop> {
    let (mut random, mut search) = (Random::new(0, 0), Search::default());
    let given = puzzle.numbers().iter().map(Blemishes::of_value).fold(Blemishes::NONE, Blemishes::or);
    // A few attempts must give some answer, so blemishes come in early where there are only a few.
    let plain_attempts = (attempts / 2).min(15);
    for attempt in 0..attempts {
        if best.as_ref().is_some_and(|best| best.distance.is_zero()) {
            break;
        }
        // Fractions cost far more than they add, until whole numbers have had a fair try.
        let is_late = attempt >= plain_attempts;
        let wanted =
            Blemishes { fraction: attempt % 16 == 15 || is_late && given.fraction, negative: is_late };
        let allowed =
            wanted.or(Blemishes::of_value(puzzle.target())).and(Blemishes::allowed(&puzzle.rules()));
        // Seven whole numbers take some thirty times as long as six, and reach that much further.
        let kept = if attempt < 32 || allowed.fraction { 6 } else { 7 };
        let mut folding = Folding::new(puzzle, allowed, &mut random);
        if folding.shrink_to(kept, &mut random).is_some() {
            let radius = best.as_ref().map_or(Radius::ANY, |best| Radius::below(best.distance.clone()));
            folding.finish(puzzle, radius, &mut search, best, budget)?;
        }
        budget.poll()?;
    }
    Ok(())
}

/// Tries to make the target of seven whole numbers by whole steps, and leaves `best` empty if it does not.
pub(super) fn make_plainly(
    puzzle: &Puzzle,
    search: &mut Search,
    best: &mut Option<Candidate>,
    budget: &Budget,
) -> Result<(), Stop> {
    /// Together these cost about half of what searching all seven does.
    const ATTEMPTS: usize = 6;
    let mut random = Random::new(0, 0);
    for _ in 0..ATTEMPTS {
        let mut folding = Folding::new(puzzle, Blemishes::NONE, &mut random);
        if folding.shrink_to(6, &mut random).is_some() {
            folding.finish(puzzle, Radius::EXACT, search, best, budget)?;
        }
        if best.is_some() {
            break;
        }
    }
    Ok(())
}

struct Folding {
    rules: Rules,
    allowed: Blemishes,
    tiles: Vec<Tile>,
    /// What the tiles must make for the `outer` steps, taken last to first, to give the puzzle's target.
    target: Number,
    outer: Vec<(Basic, Expression)>,
}

impl Folding {
    /// Starts with as many of the numbers as may be used.
    fn new(puzzle: &Puzzle, allowed: Blemishes, random: &mut Random) -> Self {
        let tile =
            |value: &Number| Tile { value: value.clone(), expression: Expression::leaf(value.clone()) };
        let (rules, mut tiles) = (puzzle.rules(), puzzle.numbers().iter().map(tile).collect::<Vec<_>>());
        random.shuffle(&mut tiles);
        tiles.truncate(*rules.sizes(tiles.len()).end());
        Self { rules, allowed, tiles, target: puzzle.target().clone(), outer: Vec::new() }
    }

    /// `None` if the rules allow no further step.
    fn shrink_to(&mut self, count: usize, random: &mut Random) -> Option<()> {
        while self.tiles.len() > count {
            if self.target.is_within(WITHIN_REACH) || self.divide_target(random).is_none() {
                (0..8).find_map(|_| self.fold_two(random))?;
            }
        }
        Some(())
    }

    /// Writes a large target as `rest * factor`, plus or minus a tile, and leaves `rest` to be made.
    fn divide_target(&mut self, random: &mut Random) -> Option<()> {
        let whole =
            |tile: usize| self.tiles[tile].value.to_i64().filter(|value| value.abs() <= MAX_MAGNITUDE);
        let factor = (0..3).map(|_| random.index(self.tiles.len())).max_by_key(|&tile| whole(tile))?;
        let divisor = whole(factor).filter(|&divisor| divisor > 1 && self.rules.ops.contains(Basic::Mul))?;
        let target = self.target.to_i64()?;
        let others = (0..self.tiles.len()).filter(|&tile| tile != factor);
        let mut offsets = std::iter::once(None)
            .chain(others.flat_map(|tile| [Some((Basic::Add, tile)), Some((Basic::Sub, tile))]));
        let (offset, product) = offsets.find_map(|offset| {
            let product = match offset {
                None => target,
                Some((op, _)) if !self.rules.ops.contains(op) => return None,
                Some((Basic::Add, tile)) => target - whole(tile)?,
                Some((_, tile)) => target + whole(tile)?,
            };
            (product % divisor == 0 && product.signum() == target.signum()).then_some((offset, product))
        })?;
        let steps = offset.into_iter().chain([(Basic::Mul, factor)]);
        self.outer.extend(steps.clone().map(|(op, tile)| (op, self.tiles[tile].expression.clone())));
        let mut place = 0..;
        self.tiles.retain(|_| place.next().is_some_and(|place| steps.clone().all(|(_, tile)| tile != place)));
        self.target = (product / divisor).into();
        Some(())
    }

    /// Joins two tiles by a legal step, which gives a fraction only if it takes one.
    fn fold_two(&mut self, random: &mut Random) -> Option<()> {
        let first = random.index(self.tiles.len());
        let second = (first + 1 + random.index(self.tiles.len() - 1)) % self.tiles.len();
        let (left, right) = if self.tiles[first].value >= self.tiles[second].value {
            (first, second)
        } else {
            (second, first)
        };
        let (a, b) = (&self.tiles[left].value, &self.tiles[right].value);
        let allowed =
            self.allowed.and(Blemishes { fraction: !a.is_whole() || !b.is_whole(), negative: true });
        let result = |op: Basic| {
            let value = self.rules.step(a, op.into(), b).ok()?;
            Blemishes::of_value(&value).are_among(allowed).then_some((op, value))
        };
        // Tiles combine best when none is 0 and none dwarfs the target.
        let comfortable = self.target.to_i64().map_or(0, |target| target.abs() / 4).max(100);
        let mut ops = Basic::ALL;
        random.shuffle(&mut ops);
        let awkwardness = |(_, value): &(Basic, Number)| {
            let is_comfortable = value.is_whole() && !value.is_zero() && value.is_within(comfortable);
            (!is_comfortable).then(|| (value.is_zero(), value.clone().abs()))
        };
        let (op, value) = ops.into_iter().filter_map(result).min_by_key(awkwardness)?;
        let expression = self.tiles[left].expression.clone().join(op, &self.tiles[right].expression);
        self.tiles[left] = Tile { value, expression };
        self.tiles.swap_remove(right);
        Some(())
    }

    /// Searches the tiles within `radius`, and keeps the result if it is legal and nearer than `best`.
    fn finish(
        mut self,
        puzzle: &Puzzle,
        radius: Radius<Number>,
        search: &mut Search,
        best: &mut Option<Candidate>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let values: Givens = self.tiles.iter().map(|tile| tile.value.clone()).collect();
        search.load_any(&values, &self.rules, self.allowed, &self.target);
        // A tile may hold several numbers, so only using all the tiles is sure to use enough of those.
        let fewest = if *self.rules.sizes(puzzle.numbers().len()).start() == 1 { 1 } else { values.len() };
        let mut found = None;
        search.nearest(fewest..=values.len(), &self.target, radius, &mut found, budget)?;
        let Some(found) = found else { return Ok(()) };
        let inner = self.unfold(found.expression.root());
        let expression = self.outer.iter().rev().fold(inner, |inner, (op, operand)| inner.join(*op, operand));
        // The outer steps were chosen for an exact result, and after a near miss they may be illegal.
        let mut is_legal = true;
        let value =
            expression.root().for_each_result(&mut |result| is_legal &= self.rules.arithmetic.allows(result));
        let distance = value.distance(puzzle.target());
        if is_legal && best.as_ref().is_none_or(|best| distance < best.distance) {
            *best = Some(Candidate { expression, distance });
        }
        Ok(())
    }

    /// `term` with each tile in it spelled out, and taken from the tiles.
    fn unfold(&mut self, term: Term) -> Expression {
        if let Node::Binary(left, op, right) = term.node() {
            return self.unfold(left).join(op, &self.unfold(right));
        }
        let place = self.tiles.iter().position(|tile| tile.value == term.value());
        self.tiles.swap_remove(place.expect("the search uses only the tiles")).expression
    }
}

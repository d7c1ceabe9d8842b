//! The nearest values on both sides of a target that cannot be made.

use crate::base::SortShort;
use crate::limits::{Budget, Stop};
use crate::math::{MAX_MAGNITUDE, Number, Op};
use crate::rules::{Arithmetic, Puzzle};
use crate::search::{Answer, Solutions, Solver, Status, Workspace};

/// The nearest value on one side of a target that cannot be made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Miss {
    /// What can be made.
    pub value: Number,
    /// How far that is from the target.
    pub distance: Number,
    /// Each distinct way to make it, the easiest first.
    pub solutions: Solutions,
}

impl Solver {
    /// The nearest value below the target and the nearest above, where there are such, each with up to `limit`
    /// of its distinct solutions. There are none unless the answer's status is [`Status::Closest`].
    ///
    /// ```
    /// use sumsmith::{Game, Puzzle, Solver};
    ///
    /// let mut solver = Solver::default();
    /// let answer = solver.solve(&Puzzle::new(&[2, 3, 10], 27, Game::Countdown.rules())?);
    /// let values: Vec<_> = solver.misses(&answer, None).unwrap().into_iter().map(|miss| miss.value).collect();
    /// assert_eq!(values, [26.into(), 28.into()]);
    /// # Ok::<(), sumsmith::PuzzleError>(())
    /// ```
    pub fn misses(&mut self, answer: &Answer, limit: Option<usize>) -> Result<Vec<Miss>, Stop> {
        let Some(nearest) = answer.value().filter(|_| answer.status() == Status::Closest) else {
            return Ok(Vec::new());
        };
        let puzzle = answer.puzzle();
        self.within_limits(|workspace, budget| {
            let mut values = Vec::from_iter(workspace.across(puzzle, &nearest, budget)?);
            values.push(nearest.clone());
            values.sort_short();
            let miss = |value: Number| {
                let (_, solutions) = workspace.list(&puzzle.with_target(value.clone()), limit, budget);
                Miss { distance: value.distance(puzzle.target()), value, solutions }
            };
            Ok(values.into_iter().map(miss).collect())
        })
    }
}

impl Workspace {
    /// The nearest value on the other side of the target from `near`, which is the nearest of all.
    ///
    /// A search looks both ways, so it is aimed ever further out until it finds something on that side, and then
    /// at the middle of the gap, where anything inside the gap is nearer than its ends.
    fn across(&mut self, puzzle: &Puzzle, near: &Number, budget: &Budget) -> Result<Option<Number>, Stop> {
        let work = |a: &Number, op: Op, b: &Number| a.apply(op, b).expect("nothing here divides by 0");
        let (target, arithmetic) = (puzzle.target(), puzzle.rules().arithmetic);
        let outward = Number::from(if near < target { 1 } else { -1 });
        let lowest = match arithmetic {
            Arithmetic::Positive => 1,
            Arithmetic::Whole => 0,
            _ => -MAX_MAGNITUDE,
        };
        let mut beyond = |aim: &Number| {
            let answer = self.solve(&puzzle.with_target(aim.clone()), budget);
            answer
                .stop()
                .map_or(Ok(answer.value().filter(|value| value.cmp(target) != near.cmp(target))), Err)
        };

        let mut stride = outward.clone();
        let mut far = loop {
            let wanted = work(target, Op::Add, &stride);
            let aim = wanted.clone().clamp(lowest.into(), MAX_MAGNITUDE.into());
            match beyond(&aim)? {
                Some(far) => break far,
                None if aim != wanted => return Ok(None),
                None => stride = work(&stride, Op::Mul, &8.into()),
            }
        };
        loop {
            let sum = work(near, Op::Add, &far);
            let mut middle = work(&sum, Op::Div, &2.into());
            if !arithmetic.allows(&middle) {
                middle = work(&work(&sum, Op::Add, &outward), Op::Div, &2.into());
            }
            match beyond(&middle)? {
                Some(inside) if inside.distance(target) < far.distance(target) => far = inside,
                _ => return Ok(Some(far)),
            }
        }
    }
}

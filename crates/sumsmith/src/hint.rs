//! Working that is under way: what is left to combine, and what to try next.

use crate::expression::{Expression, Step};
use crate::number::Number;
use crate::op::Op;
use crate::puzzle::Puzzle;
use crate::rules::Use;
use crate::solver::Solver;

/// The most tiles, fractions among them, on which every step is simply tried.
const MOST_TRIED: usize = 5;

impl Solver {
    /// The next step of the easiest solution that goes on from `tiles`, the numbers still to hand.
    /// It is `None` if no such solution is found, or if no step is needed.
    ///
    /// ```
    /// use sumsmith::{Game, Judge, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new(&[8, 3, 8, 3], 24, Game::TwentyFour.rules())?;
    /// let tiles = Judge::default().tiles_after(&puzzle, "8 / 3 = 8/3").unwrap();
    /// assert_eq!(Solver::default().hint(&puzzle, &tiles).unwrap().to_string(), "3 - 8/3 = 1/3");
    /// # Ok::<(), sumsmith::PuzzleError>(())
    /// ```
    pub fn hint(&mut self, puzzle: &Puzzle, tiles: &[Number]) -> Option<Step> {
        // Whole numbers are a puzzle of their own. Fractions are looked for in the first puzzle's solutions.
        let whole: Option<Vec<i64>> = tiles.iter().map(Number::to_i64).collect();
        let rest = whole.and_then(|numbers| Puzzle::new(&numbers, puzzle.target(), puzzle.rules()).ok());
        let from = rest.as_ref().unwrap_or(puzzle);
        let solutions = if from.numbers().len() <= 7 {
            let (_, mut solutions) = self.solve_all(from);
            solutions.sort_easiest_first(from);
            solutions.list
        } else {
            Some(self.solve(from))
                .filter(|answer| answer.is_exact())
                .and_then(|answer| answer.expression().cloned())
                .into_iter()
                .collect()
        };
        let listed = solutions.iter().find_map(|solution| next_step(solution, puzzle, tiles.to_vec()));
        // A listing has each solution in one order only, which may not be the player's.
        listed.or_else(|| {
            (rest.is_none() && tiles.len() <= MOST_TRIED).then(|| try_every_step(puzzle, tiles)).flatten()
        })
    }
}

/// The first of a solution's steps that `tiles` allow, if taking all that they allow finishes the puzzle.
fn next_step(solution: &Expression, puzzle: &Puzzle, mut tiles: Vec<Number>) -> Option<Step> {
    let mut first = None;
    solution.for_each_step(|step| {
        let mut rest = tiles.clone();
        let mut take =
            |value| rest.iter().position(|tile| tile == value).map(|place| rest.remove(place)).is_some();
        if take(&step.left) && take(&step.right) {
            rest.push(step.result.clone());
            tiles = rest;
            first.get_or_insert_with(|| step.clone());
        }
    });
    first.filter(|_| is_finished(puzzle, &tiles))
}

/// Whether the newest tile is the target, with no tile left over that must be used.
fn is_finished(puzzle: &Puzzle, tiles: &[Number]) -> bool {
    tiles.last() == Some(&puzzle.target().into()) && (tiles.len() == 1 || puzzle.rules().usage == Use::Any)
}

/// The first step of any solution from `tiles`.
fn try_every_step(puzzle: &Puzzle, tiles: &[Number]) -> Option<Step> {
    let pairs = (0..tiles.len()).flat_map(|a| (0..tiles.len()).filter(move |&b| b != a).map(move |b| (a, b)));
    pairs
        .flat_map(|pair| Op::ALL.map(|op| (pair, op)))
        .filter(|&((a, b), op)| a < b || op.is_inverse())
        .find_map(|((a, b), op)| {
            let result = puzzle.rules().step(&tiles[a], op, &tiles[b]).ok()?;
            let others =
                tiles.iter().enumerate().filter(|&(place, _)| place != a && place != b).map(|(_, tile)| tile);
            let rest: Vec<_> = others.chain([&result]).cloned().collect();
            let leads_on = is_finished(puzzle, &rest) || try_every_step(puzzle, &rest).is_some();
            leads_on.then(|| Step { left: tiles[a].clone(), op, right: tiles[b].clone(), result })
        })
}

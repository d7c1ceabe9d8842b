//! Whether a position can still be finished, and how. What is left is a puzzle of its own, for the one solver.

use super::action::Line;
use super::position::Position;
use super::tile::Tile;
use crate::limits::Stop;
use crate::math::{Expression, Node, Number, Step};
use crate::people::Prefer;
use crate::rules::{Must, Puzzle, Use};
use crate::search::Solver;

/// What to do next in a round.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// These lines begin the easiest way on.
    Try(Vec<Line>),
    /// A tile has the target already.
    Declare,
    /// It is proved that the target cannot be made until this many turns are taken back.
    Undo(usize),
    /// It is proved that the target cannot be made at all.
    Impossible,
    /// A limit stopped the search.
    Unknown(Stop),
}

impl Position {
    /// Puzzles of which one has a solution just if this position can be finished.
    ///
    /// Usually the tiles are that puzzle. But a made tile may stand for several given numbers, so where the rules
    /// count or name those, there is a puzzle for each choice of made tiles to use.
    fn rests(&self) -> impl Iterator<Item = Puzzle> {
        let mut rules = self.puzzle().rules();
        let counts_givens = self.counts_givens();
        let made = slots(self.tiles().iter().filter(|tile| !tile.is_given()));
        // Each mask within `made`, from all of it down to none.
        let choices = std::iter::successors(Some(made), move |&chosen| {
            (counts_givens && chosen != 0).then(|| (chosen - 1) & made)
        });
        choices.filter_map(move |chosen| {
            let tiles = self.tiles().iter().filter(|tile| tile.is_given() || chosen >> tile.slot() & 1 == 1);
            let written = tiles
                .clone()
                .zip(0..)
                .fold(0, |bits, (tile, place)| bits | u32::from(!tile.is_given()) << place);
            (rules.usage, rules.must) =
                if counts_givens { self.rules_left(tiles.clone())? } else { (rules.usage, Must::NONE) };
            let rest = Puzzle::trusted(
                tiles.map(|tile| tile.value().clone()),
                self.puzzle().target().clone(),
                rules,
            );
            Some(rest.marked(written, if counts_givens { written } else { 0 }))
        })
    }

    /// How many of `tiles` must be used and which, given that all the made ones are. `None` if no choice would do.
    fn rules_left<'a>(&self, tiles: impl Iterator<Item = &'a Tile> + Clone) -> Option<(Use, Must)> {
        let (rules, made) = (self.puzzle().rules(), tiles.clone().filter(|tile| !tile.is_given()));
        let spent = made.clone().fold(0, |givens, tile| givens | tile.givens);
        let mut must: Vec<Number> = rules.must.iter().collect();
        for number in self.givens_of(spent) {
            _ = must.iter().position(|wanted| *wanted == number).map(|place| must.remove(place));
        }
        let (least, most) = rules.sizes(self.puzzle().numbers().len()).into_inner();
        let (spent, made) = (spent.count_ones() as usize, made.count());
        let least = (made + least.saturating_sub(spent).max(must.len())).max(1);
        let most = (made + most.checked_sub(spent)?).min(tiles.clone().count());
        let (must, givens) = (Must::new(must).ok()?, tiles.filter(|tile| tile.is_given()));
        let has_all = must.missing_from(givens.map(|tile| tile.value().clone())).is_none();
        (has_all && least <= most).then_some((Use::Between(least as u8, most as u8), must))
    }
}

/// A bit for the slot of each tile.
fn slots<'a>(tiles: impl Iterator<Item = &'a Tile>) -> u32 {
    tiles.fold(0, |slots, tile| slots | 1 << tile.slot())
}

impl Solver {
    /// Whether the target can still be made. A "no" is proved.
    pub fn can_finish(&mut self, position: &Position) -> Result<bool, Stop> {
        Ok(position.is_solved() || self.solvable_rest(position)?.is_some())
    }

    fn solvable_rest(&mut self, position: &Position) -> Result<Option<Puzzle>, Stop> {
        self.within_limits(|workspace, budget| {
            for (rest, tried) in position.meanings().flat_map(Position::rests).zip(0..) {
                if tried > 0 {
                    budget.poll()?;
                }
                if workspace.solve_exactly(&rest, true, budget)?.is_some() {
                    return Ok(Some(rest));
                }
            }
            if position.has_lost_meanings() { Err(Stop::Memory) } else { Ok(None) }
        })
    }

    /// The lines of the easiest way from a position to the target. It is `None` if it is proved that there is no
    /// way, and empty if the position is solved.
    pub fn way_on(&mut self, position: &Position) -> Result<Option<Vec<Line>>, Stop> {
        if position.is_solved() {
            return Ok(Some(Vec::new()));
        }
        self.solvable_rest(position)?.map_or(Ok(None), |rest| self.easiest_lines(&rest))
    }

    fn easiest_lines(&mut self, rest: &Puzzle) -> Result<Option<Vec<Line>>, Stop> {
        let answer = self.solve_preferring(rest, Prefer::Easiest);
        match answer.expression().filter(|_| answer.is_exact()) {
            Some(expression) => Ok(Some(lines(expression))),
            None => answer.stop().map_or(Ok(None), Err),
        }
    }

    /// The next step of the easiest solution that goes on from `tiles`, taken as a puzzle's given numbers. It is
    /// `None` if no solution is found, or no step is needed. [`way_on`](Self::way_on) also knows how each was made.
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
        let rest =
            Puzzle::from_numbers(tiles.iter().cloned(), puzzle.target().clone(), puzzle.rules()).ok()?;
        self.easiest_lines(&rest)
            .ok()??
            .into_iter()
            .find_map(|line| if let Line::Step(step) = line { Some(step) } else { None })
    }
}

fn lines(solution: &Expression) -> Vec<Line> {
    match solution.root().node() {
        Node::Numeral(numeral) => vec![Line::Numeral(numeral)],
        _ => solution.steps().into_iter().map(Line::Step).collect(),
    }
}

//! The tiles to hand, and the moves that lead on from them.

use std::sync::Arc;

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::action::{Action, Line, Refusal};
use super::tile::Tile;
use crate::base::SortShort;
use crate::math::{Expression, Move, Number, Numeral, Op, Operand, Step};
use crate::rules::{Extra, Givens, Order, Puzzle, Use};

/// A puzzle under way. A move gives a new position, and leaves this one as it is.
///
/// ```
/// use sumsmith::{Action, Game, Op, Position, Puzzle, Solver};
///
/// let start = Position::new(Puzzle::new(&[8, 3, 8, 3], 24, Game::TwentyFour.rules())?);
/// let (after, line) = start.play(Action::Binary(0, Op::Div, 1))?;
/// assert_eq!(line.to_string(), "8 / 3 = 8/3");
/// assert!(Solver::default().can_finish(&after)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    puzzle: Arc<Puzzle>,
    /// In the order of their slots.
    tiles: SmallVec<[Tile; 6]>,
    /// The slot of the tile made last.
    newest: Option<u8>,
    /// What else the typed steps that led here could have meant. A move on the tiles settles that.
    alternatives: Option<Arc<Alternatives>>,
}

/// Positions that the same typed steps lead to.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Alternatives {
    pub positions: Vec<Position>,
    /// Whether there were too many to keep.
    pub is_cut: bool,
}

impl Position {
    /// The start, with every given number to hand.
    pub fn new(puzzle: impl Into<Arc<Puzzle>>) -> Self {
        let puzzle = puzzle.into();
        let tiles =
            puzzle.numbers().iter().enumerate().map(|(place, number)| Tile::given(place, number.clone()));
        Self { tiles: tiles.collect(), puzzle, newest: None, alternatives: None }
    }

    /// The start of the same puzzle.
    pub fn restarted(&self) -> Self {
        Self::new(self.puzzle.clone())
    }

    /// The puzzle, with the numbers as they were given.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What is to hand, in the order of the slots.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The tile in a slot, if there is one.
    pub fn tile(&self, slot: usize) -> Option<&Tile> {
        self.tiles.iter().find(|tile| tile.slot() == slot)
    }

    /// The tiles that a move leaves alone.
    pub(super) fn tiles_besides(&self, action: Action) -> impl Iterator<Item = &Tile> + Clone {
        let (first, second) = action.slots();
        self.tiles.iter().filter(move |tile| tile.slot() != first && tile.slot() != second)
    }

    /// The tile made last.
    pub fn newest(&self) -> Option<&Tile> {
        self.tile(self.newest?.into())
    }

    /// Whether `tile` uses the numbers that an answer must, and so could be declared.
    pub fn is_complete(&self, tile: &Tile) -> bool {
        let (numbers, rules) = (self.puzzle.numbers(), self.puzzle.rules());
        rules.sizes(numbers.len()).contains(&tile.used())
            && rules.must.missing_from(self.givens_of(tile.givens)).is_none()
    }

    /// The given numbers at the places that have a bit in `givens`.
    pub(super) fn givens_of(&self, givens: u32) -> impl Iterator<Item = Number> + Clone {
        let places = self.puzzle.numbers().iter().zip(0..);
        places.filter(move |(_, place)| givens >> place & 1 == 1).map(|(number, _)| number.clone())
    }

    /// The tile that solves the puzzle, if there is one.
    pub fn solution(&self) -> Option<&Tile> {
        self.tiles.iter().find(|tile| tile.value() == self.puzzle.target() && self.is_complete(tile))
    }

    /// Whether the target is made.
    pub fn is_solved(&self) -> bool {
        self.solution().is_some()
    }

    /// Whether any move is left.
    pub fn has_move(&self) -> bool {
        let mut has_move = false;
        self.meanings().for_each(|position| position.for_each_result(|_, _| has_move = true));
        has_move
    }

    /// Every legal move with its line, less those that only swap equal tiles or the sides of `+` or `*`.
    pub fn moves(&self) -> Vec<(Action, Line)> {
        let mut moves = Vec::new();
        self.for_each_result(|action, _| moves.extend(self.outcome(action).map(|line| (action, line))));
        moves
    }

    /// The position after a move, with the line that it adds to the working.
    pub fn play(&self, action: Action) -> Result<(Self, Line), Refusal> {
        let line = self.outcome(action)?;
        let (first, second) = self.operands(action)?;
        let origin = match (&line, action, second) {
            (Line::Numeral(numeral), ..) => Expression::leaf(Operand::Numeral(*numeral)),
            (_, Action::Binary(_, op, _), Some(second)) => {
                first.expression().binary(op, &second.expression())
            }
            (_, Action::Unary(op, _), _) => first.expression().unary(op),
            _ => unreachable!("only an operation gives a step"),
        };
        Ok((self.with(Tile::made(&[first, second.unwrap_or(first)], line.result(), origin)), line))
    }

    /// The position with the given digits in these slots written as `numeral`, which the rules allow.
    pub(super) fn write(
        &self,
        numeral: Numeral,
        slots: impl Iterator<Item = usize>,
    ) -> Result<(Self, Line), Refusal> {
        let digits: Vec<&Tile> =
            slots.map(|slot| self.tile(slot).ok_or(Refusal::NoTile)).collect::<Result<_, _>>()?;
        let made = Tile::made(&digits, numeral.value(), Expression::leaf(Operand::Numeral(numeral)));
        Ok((self.with(made), Line::Numeral(numeral)))
    }

    /// The position with `made` in place of its parts. In given order, numbers that it passes over could no
    /// longer be combined with it, and leave play.
    fn with(&self, made: Tile) -> Self {
        let gone = match self.puzzle.rules().order {
            // Every bit from the lowest to the highest.
            Order::Given => {
                u32::MAX >> made.givens.leading_zeros() & u32::MAX << made.givens.trailing_zeros()
            }
            Order::Any => made.givens,
        };
        let (mut tiles, slot): (SmallVec<[Tile; 6]>, _) =
            (self.tiles.iter().filter(|tile| tile.givens & gone == 0).cloned().collect(), made.slot());
        tiles.insert(tiles.partition_point(|tile| tile.slot() < slot), made);
        Self { puzzle: self.puzzle.clone(), tiles, newest: Some(slot as u8), alternatives: None }
    }

    /// Visits each of the [`moves`](Self::moves) with its result, without the cost of writing it down.
    pub(super) fn for_each_result(&self, mut visit: impl FnMut(Action, &Number)) {
        let rules = self.puzzle.rules();
        let (is_free, has_extras) = (rules.order == Order::Any, !rules.extras.is_empty());
        let has_earlier_twin = |place: usize, besides: usize| {
            let is_twin = |tile: &Tile| {
                tile.value() == self.tiles[place].value() && self.are_alike(tile, &self.tiles[place])
            };
            is_free && self.tiles[..place].iter().zip(0..).any(|(tile, at)| at != besides && is_twin(tile))
        };
        let ops: ArrayVec<Op, { Op::ALL.len() }> = rules.binary_ops().collect();
        for (first, left) in
            self.tiles.iter().enumerate().filter(|&(place, _)| !has_earlier_twin(place, place))
        {
            let (a, mut rare) = (left.slot(), Vec::new());
            for (second, right) in self.tiles.iter().enumerate() {
                if second == first
                    || has_earlier_twin(second, first)
                    || !is_free && self.check_order(left, right).is_err()
                {
                    continue;
                }
                let is_larger = (left.value(), second) > (right.value(), first);
                for &op in ops.iter().filter(|op| !is_free || !op.commutes() || is_larger) {
                    if let Ok(result) = rules.step(left.value(), op, right.value()) {
                        visit(Action::Binary(a, op, right.slot()), &result);
                    }
                }
                rare.extend(has_extras.then_some(Action::Join(a, right.slot())));
            }
            if has_extras {
                rare.extend(
                    rules
                        .unary_ops()
                        .map(|op| Action::Unary(op, a))
                        .chain([Action::Point(a), Action::Repeat(a)]),
                );
                rare.into_iter()
                    .for_each(|action| _ = self.outcome(action).map(|line| visit(action, &line.result())));
            }
        }
    }

    /// Whether it never matters which of two tiles of equal value is used, their order aside.
    fn are_alike(&self, a: &Tile, b: &Tile) -> bool {
        self.sees_only_values() || a.is_given() && b.is_given()
    }

    /// Whether the rules care nothing for how a tile was made.
    fn sees_only_values(&self) -> bool {
        let extras = self.puzzle.rules().extras;
        !self.counts_givens() && !extras.contains(Extra::Join) && !extras.contains(Extra::Decimal)
    }

    /// Whether it matters which given numbers went into a tile, or how many.
    pub(super) fn counts_givens(&self) -> bool {
        let rules = self.puzzle.rules();
        rules.usage != Use::All && (rules.usage != Use::Any || !rules.must.is_empty())
    }

    /// Whether it can matter which of two tiles of equal value is used.
    pub(super) fn tells_equals_apart(&self) -> bool {
        !self.sees_only_values() || self.puzzle.rules().order == Order::Given
    }

    /// Whether two positions of one puzzle have the same future.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let is_ordered = self.puzzle.rules().order == Order::Given;
        let likeness = |position: &Self| {
            let tile = |tile: &Tile| {
                let mut givens: Givens = position.givens_of(tile.givens).collect();
                givens.sort_short();
                (if is_ordered { tile.givens } else { 0 }, tile.value().clone(), tile.is_given(), givens)
            };
            let mut tiles: Vec<_> = position.tiles.iter().map(tile).collect();
            tiles.sort_short();
            tiles
        };
        let places =
            |position: &Self| position.tiles.iter().map(|tile| tile.givens).collect::<SmallVec<[_; 8]>>();
        (!is_ordered || places(self) == places(other)) && likeness(self) == likeness(other)
    }

    /// This position, and then the others that the typed steps could have meant.
    pub(super) fn meanings(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.alternatives.iter().flat_map(|others| &others.positions))
    }

    /// Whether there were too many of those to keep.
    pub(super) fn has_lost_meanings(&self) -> bool {
        self.alternatives.as_ref().is_some_and(|others| others.is_cut)
    }

    /// Notes all that the typed steps could have meant. If one of them is solved, that is what they meant.
    pub(super) fn set_meanings(&mut self, all: &Alternatives) {
        if let Some(solved) = all.positions.iter().find(|position| !self.is_solved() && position.is_solved())
        {
            *self = solved.clone();
        }
        let positions: Vec<_> = all.positions.iter().filter(|other| !other.is_like(self)).cloned().collect();
        self.alternatives = (!positions.is_empty() || all.is_cut)
            .then(|| Arc::new(Alternatives { positions, is_cut: all.is_cut }));
    }

    fn operands(&self, action: Action) -> Result<(&Tile, Option<&Tile>), Refusal> {
        let tile = |slot| self.tile(slot).ok_or(Refusal::NoTile);
        match action {
            Action::Unary(_, slot) | Action::Point(slot) | Action::Repeat(slot) => Ok((tile(slot)?, None)),
            Action::Binary(left, _, right) | Action::Join(left, right) if left != right => {
                let (left, right) = (tile(left)?, tile(right)?);
                self.check_order(left, right).map(|()| (left, Some(right)))
            }
            _ => Err(Refusal::NoTile),
        }
    }

    pub(super) fn check_order(&self, left: &Tile, right: &Tile) -> Result<(), Refusal> {
        let rules = self.puzzle.rules();
        let passes_over = || left.givens.ilog2() + 1 != right.givens.trailing_zeros();
        let is_out = rules.order == Order::Given
            && (!left.precedes(right) || rules.usage == Use::All && passes_over());
        if is_out { Err(Refusal::OutOfOrder) } else { Ok(()) }
    }

    /// The line that a move would add, if it is legal.
    fn outcome(&self, action: Action) -> Result<Line, Refusal> {
        let (rules, (first, second)) = (self.puzzle.rules(), self.operands(action)?);
        let (result, action) = match (action, second) {
            (Action::Binary(_, op, _), Some(second)) => (
                rules.step(first.value(), op, second.value()),
                Move::Binary(first.operand(), op, second.operand()),
            ),
            (Action::Unary(op, _), _) => {
                (rules.unary_step(op, first.value()), Move::Unary(op, first.operand()))
            }
            _ => {
                let numeral = rewritten(action, first, second).ok_or(Refusal::NoNumeral)?;
                return rules
                    .numeral(numeral)
                    .map(|_| Line::Numeral(numeral))
                    .map_err(|fault| Refusal::IllegalNumeral(numeral, fault));
            }
        };
        match result {
            Ok(result) => Ok(Line::Step(Step { action, result })),
            Err(fault) => Err(Refusal::Illegal(action, fault)),
        }
    }
}

/// The numeral that joining, a point or repeating gives.
fn rewritten(action: Action, first: &Tile, second: Option<&Tile>) -> Option<Numeral> {
    let (digits, decimals, repeating) = first.digits()?;
    match action {
        Action::Point(_) if decimals == 0 => Numeral::new(&digits, digits.len(), 0),
        Action::Repeat(_) => Numeral::new(&digits, decimals, repeating + 1),
        Action::Join(..) if repeating == 0 => {
            // There is one point at most. If it is the first tile's, all of the second's digits come after it.
            let (more, later_decimals, repeating) =
                second?.digits().filter(|&(_, later, _)| decimals == 0 || later == 0)?;
            let decimals = if decimals > 0 { decimals + more.len() } else { later_decimals };
            Numeral::new(&[digits, more].concat(), decimals, repeating)
        }
        _ => None,
    }
}

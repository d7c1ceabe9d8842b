//! What a game deals from: its pool of numbers, how many it draws, and its range of targets.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;
use std::sync::Arc;

use super::choices::{Arithmetic, MAX_NUMBERS};
use super::error::PuzzleError;
use super::game::Game;
use super::given::parse_number;
use super::legal::Rules;
use super::options::Variant;
use super::puzzle::{Numbers, check_number};
use crate::base::excerpt;
use crate::math::Number;

/// The most numbers in a pool, copies included.
pub const MAX_POOL: usize = 1_000_000;
/// The most targets in a map or a census.
pub const MAX_TARGETS: usize = 1_000_000;

/// Why a pool, a size or a range cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeckError {
    /// A number is unreadable, too large, or forbidden by the rules.
    Number(PuzzleError),
    /// A range ends before it starts.
    Backward(i64, i64),
    /// What follows `x` is not a count.
    Copies(String),
    /// The pool has more than [`MAX_POOL`] numbers.
    PoolTooLarge,
    /// The size is not from 1 to [`MAX_NUMBERS`].
    Size,
    /// The pool has too few numbers.
    PoolTooSmall {
        /// How many numbers the pool has.
        pool: usize,
        /// How many were to be drawn.
        size: usize,
    },
    /// The range has more than [`MAX_TARGETS`] targets.
    TooManyTargets,
    /// The pool lacks a number that must be used, or has too few copies of it.
    MustNotInPool(Number),
    /// The rules ask for more numbers than a set has.
    SizeTooSmall {
        /// The smallest size.
        size: usize,
        /// How many must be used.
        least: usize,
    },
}

impl From<PuzzleError> for DeckError {
    fn from(error: PuzzleError) -> Self {
        Self::Number(error)
    }
}

/// Whole numbers from one to another, both included: `100..999`, or just `24`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    first: i64,
    last: i64,
}

impl Span {
    /// The numbers from `first` to `last`, which must not be larger in size than a given number can be.
    pub fn new(first: i64, last: i64) -> Result<Self, DeckError> {
        [first, last].into_iter().try_for_each(|end| check_number(&end.into(), Arithmetic::Integer))?;
        if first <= last { Ok(Self { first, last }) } else { Err(DeckError::Backward(first, last)) }
    }

    /// The lowest number.
    pub fn first(self) -> i64 {
        self.first
    }

    /// The highest number.
    pub fn last(self) -> i64 {
        self.last
    }

    /// How many numbers there are.
    pub fn count(self) -> u64 {
        self.last.abs_diff(self.first) + 1
    }

    /// The numbers, rising.
    pub fn iter(self) -> RangeInclusive<i64> {
        self.first..=self.last
    }

    /// The same numbers in pieces of `length`, the last of which may be shorter.
    pub(crate) fn pieces(self, length: u64) -> impl Iterator<Item = Self> {
        let length = length.min(self.count());
        let piece = move |first: i64| Self { first, last: self.last.min(first + (length - 1) as i64) };
        std::iter::successors(Some(piece(self.first)), move |before| {
            (before.last < self.last).then(|| piece(before.last + 1))
        })
    }

    /// How many targets this is, if the rules allow them all and there are few enough to go through.
    pub(crate) fn checked_count(self, rules: Rules) -> Result<usize, DeckError> {
        check_number(&self.first.into(), rules.arithmetic)?;
        usize::try_from(self.count())
            .ok()
            .filter(|&count| count <= MAX_TARGETS)
            .ok_or(DeckError::TooManyTargets)
    }
}

impl FromStr for Span {
    type Err = DeckError;

    fn from_str(text: &str) -> Result<Self, DeckError> {
        let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
        Self::new(parse_number(first)?, parse_number(last)?)
    }
}

/// The numbers that a game draws from: `1..10x2,25,50,75,100`, where `x2` means two of each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    /// With every copy, largest first. There can be megabytes of them, so clones share them.
    tiles: Arc<Vec<i64>>,
}

impl Pool {
    /// A pool of exactly these numbers.
    pub fn new(mut tiles: Vec<i64>) -> Result<Self, DeckError> {
        tiles.iter().try_for_each(|&tile| check_number(&tile.into(), Arithmetic::Integer))?;
        tiles.sort_unstable_by(|a, b| b.cmp(a));
        if tiles.len() <= MAX_POOL { Ok(Self { tiles: tiles.into() }) } else { Err(DeckError::PoolTooLarge) }
    }

    /// Every copy of every number, largest first.
    pub fn tiles(&self) -> &[i64] {
        &self.tiles
    }

    /// The copies of each different number, largest first.
    pub(crate) fn runs(&self) -> impl DoubleEndedIterator<Item = &[i64]> {
        self.tiles.chunk_by(i64::eq)
    }

    /// Where the copies of `tile` are.
    pub(crate) fn places(&self, tile: i64) -> Range<usize> {
        self.tiles.partition_point(|&other| other > tile)..self.tiles.partition_point(|&other| other >= tile)
    }

    /// The largest `count` numbers, and the rest.
    pub(crate) fn split_at(&self, count: usize) -> (Self, Self) {
        let (high, low) = self.tiles.split_at(count);
        (Self { tiles: high.to_vec().into() }, Self { tiles: low.to_vec().into() })
    }

    /// How many different sets of `size` numbers it has. The count stops at `u64::MAX`.
    pub(crate) fn count_sets(&self, size: usize) -> u64 {
        let mut counts = [0u64; MAX_NUMBERS + 1];
        counts[0] = 1;
        for run in self.runs() {
            for total in (1..=size).rev() {
                counts[total] = counts[total.saturating_sub(run.len())..=total]
                    .iter()
                    .fold(0, |sum, &count| count.saturating_add(sum));
            }
        }
        counts[size]
    }

    /// Each different set of `size` numbers, largest first, in the order of a dictionary.
    pub(crate) fn sets(&self, size: usize) -> impl Iterator<Item = Numbers> + Send {
        let tiles = &self.tiles;
        let next = move |places: &Vec<usize>| {
            let next_kind = |slot: usize| tiles.partition_point(|&tile| tile >= tiles[places[slot]]);
            let slot = (0..size).rev().find(|&slot| next_kind(slot) + (size - slot) <= tiles.len())?;
            Some(places[..slot].iter().copied().chain(next_kind(slot)..).take(size).collect())
        };
        let first = (size <= tiles.len()).then(|| (0..size).collect());
        std::iter::successors(first, next)
            .map(move |places| places.iter().map(|&place| tiles[place]).collect())
    }
}

impl FromStr for Pool {
    type Err = DeckError;

    fn from_str(text: &str) -> Result<Self, DeckError> {
        let mut tiles = Vec::new();
        for part in text.split([',', ' ']).filter(|part| !part.is_empty()) {
            let (span, copies) = part.split_once(['x', 'X', '×']).unwrap_or((part, "1"));
            let copies = copies
                .parse::<u64>()
                .ok()
                .filter(|&copies| copies > 0)
                .ok_or_else(|| DeckError::Copies(excerpt(part)))?;
            let span: Span = span.parse()?;
            if span.count().saturating_mul(copies) > (MAX_POOL - tiles.len()) as u64 {
                return Err(DeckError::PoolTooLarge);
            }
            tiles.extend(span.iter().flat_map(|tile| std::iter::repeat_n(tile, copies as usize)));
        }
        Self::new(tiles)
    }
}

/// Rules, with all that is needed to deal under them. It is checked once, when it is made.
#[derive(Clone, Debug)]
pub struct Deck {
    pub(crate) game: Game,
    pub(crate) rules: Rules,
    pub(crate) pool: Pool,
    pub(crate) sizes: RangeInclusive<usize>,
    pub(crate) targets: Span,
    /// Whether a deal's target is one more number of the pool, and not one of `targets`.
    pub(crate) draws_target: bool,
}

impl Deck {
    /// The game's own deck under `rules`, with any of its pool, size and range replaced.
    ///
    /// ```
    /// use sumsmith::{Deck, Game};
    ///
    /// let game = Game::TwentyFour;
    /// assert!(Deck::new(game, game.rules(), Some("1..10x4".parse()?), None, None).is_ok());
    /// assert!(Deck::new(game, game.rules(), Some("1..3".parse()?), None, None).is_err());
    /// # Ok::<(), sumsmith::DeckError>(())
    /// ```
    pub fn new(
        game: Game,
        rules: Rules,
        pool: Option<Pool>,
        size: Option<Span>,
        range: Option<Span>,
    ) -> Result<Self, DeckError> {
        let (pool, size, targets) =
            (pool.unwrap_or_else(|| game.pool()), size.unwrap_or(game.size()), range.unwrap_or(game.range()));
        rules.check().map_err(PuzzleError::from)?;
        if size.first < 1 || size.last > MAX_NUMBERS as i64 {
            return Err(DeckError::Size);
        }
        let sizes = size.first as usize..=size.last as usize;
        if pool.tiles.len() < *sizes.end() {
            return Err(DeckError::PoolTooSmall { pool: pool.tiles.len(), size: *sizes.end() });
        }
        [pool.tiles[pool.tiles.len() - 1], targets.first]
            .into_iter()
            .try_for_each(|least| check_number(&least.into(), rules.arithmetic))?;
        let (size, least) =
            (*sizes.start(), rules.must.iter().count().max(*rules.sizes(*sizes.start()).start()));
        if size < least {
            return Err(DeckError::SizeTooSmall { size, least });
        }
        let draws_target = game.draws_target_from_pool() && range.is_none();
        let deck = Self { game, rules, pool, sizes, targets, draws_target };
        deck.split_off_musts().map(|_| deck)
    }

    /// The game's own deck.
    pub fn of(game: Game) -> Self {
        Self::new(game, game.rules(), None, None, None).expect("a game's own deck is valid")
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The game, which gives the levels and the points.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The game with the rules in force.
    pub fn variant(&self) -> Variant {
        Variant { game: self.game, rules: self.rules }
    }

    /// How many numbers a puzzle has.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        self.sizes.clone()
    }

    /// How many numbers an answer can use, of a set of `size`.
    pub(crate) fn counts_used(&self, size: usize) -> RangeInclusive<usize> {
        let (least, most) = self.rules.sizes(size).into_inner();
        least.max(self.rules.must.iter().count())..=most
    }

    /// The numbers that must be used, and the rest of the pool.
    pub(crate) fn split_off_musts(&self) -> Result<(Numbers, Pool), DeckError> {
        let (mut musts, mut rest) = (Numbers::new(), self.pool.clone());
        for must in self.rules.must.iter() {
            let place = must.to_i64().and_then(|tile| rest.places(tile).next());
            musts.push(Arc::make_mut(&mut rest.tiles).remove(place.ok_or(DeckError::MustNotInPool(must))?));
        }
        Ok((musts, rest))
    }
}

impl Game {
    /// How many numbers the game deals.
    pub fn size(self) -> Span {
        self.deal().0.parse().expect("a game's size is valid")
    }

    /// The numbers that it deals from.
    pub fn pool(self) -> Pool {
        self.deal().1.parse().expect("a game's pool is valid")
    }

    /// Its numbers, in a game that always deals the same ones, as four fours does.
    pub fn only_set(self) -> Option<Numbers> {
        let (pool, size) = (self.pool(), self.size());
        let mut sets = size.iter().flat_map(|size| pool.sets(size as usize));
        sets.next().filter(|_| sets.next().is_none())
    }

    /// The targets that it deals.
    pub fn range(self) -> Span {
        let (first, last) = self.target_ends().unwrap_or_else(|| {
            let Pool { tiles } = self.pool();
            (tiles[tiles.len() - 1], tiles[0])
        });
        Span { first, last }
    }
}

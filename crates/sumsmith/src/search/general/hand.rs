//! The numbers of one puzzle, and which of them an answer may use.

use std::sync::{Arc, OnceLock};

use super::parts::{Choices, Part, Stock, Tile, Tiles, pick};
use super::steps::Steps;
use crate::base::SortShort;
use crate::limits::{Budget, Meter, Stop};
use crate::math::Number;
use crate::rules::Puzzle;

/// Selections are searched this many at a time, since 32 numbers have too many to list.
const BATCH: usize = 256;

/// A puzzle without its target. A *selection* is a part that the rules allow a whole answer to use.
pub(super) struct Hand {
    /// Rising, unless the order is given.
    pub tiles: Tiles,
    /// A bit for each place that has to be used.
    required: u32,
    /// A bit for each place whose number the player made, and so is not one that the rules name.
    written: u32,
    /// The first batch of selections of each size, which a range asks for again and again.
    first_batches: Box<[OnceLock<Vec<Arc<Part>>>]>,
}

impl Hand {
    pub fn new(puzzle: &Puzzle, steps: &Steps) -> Self {
        let tile = |(place, number): (usize, &Number)| {
            let is_written = puzzle.is_written(place);
            (Tile::new(number.clone(), is_written, steps), !puzzle.is_required(place), is_written)
        };
        let mut marked: Vec<_> = puzzle.numbers().iter().enumerate().map(tile).collect();
        if !steps.is_ordered {
            marked.sort_short();
        }
        let bits = |test: fn(&(Tile, bool, bool)) -> bool| {
            marked.iter().zip(0..).fold(0, |bits, (tile, place)| bits | u32::from(test(tile)) << place)
        };
        let (mut required, written) =
            (bits(|&(_, is_free, _)| !is_free), bits(|&(.., is_written)| is_written));
        // Where it cannot matter which copy of a number is used, one is required, which prunes the choices early.
        let mut named = written;
        for number in steps.rules.must.iter() {
            let mut copies =
                (0..marked.len()).filter(|&at| named >> at & 1 == 0 && marked[at].0.number == number);
            let (first, needed) =
                (copies.next(), steps.rules.must.iter().filter(|must| *must == number).count());
            let given =
                marked.iter().filter(|(tile, _, is_written)| tile.number == number && !is_written).count();
            if let Some(place) = first.filter(|_| !steps.is_ordered || given == needed) {
                (named, required) = (named | 1 << place, required | 1 << place);
            }
        }
        let first_batches = marked.iter().map(|_| OnceLock::new()).collect();
        Self { tiles: marked.into_iter().map(|(tile, ..)| tile).collect(), required, written, first_batches }
    }

    /// Whether the two have the same selections, under the same rules.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.tiles, self.required, self.written) == (&other.tiles, other.required, other.written)
    }

    /// The tiles of each selection of `size`, with `None` for each choice that lacks a number that must be used.
    pub fn choices(&self, size: usize, steps: &Steps) -> impl Iterator<Item = Option<Tiles>> {
        let must = steps.rules.must;
        Choices::new(&self.tiles, size, self.required).map(move |chosen| {
            let named = || pick(&self.tiles, chosen & !self.written).into_iter().map(|tile| tile.number);
            (must.is_empty() || must.missing_from(named()).is_none()).then(|| pick(&self.tiles, chosen))
        })
    }

    /// Shows `visit` the selections of `size`, a batch at a time, until it says that it is done.
    pub fn for_each_batch(
        &self,
        size: usize,
        stock: &Stock,
        budget: &Budget,
        mut visit: impl FnMut(&[Arc<Part>]) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let mut meter = Meter::new(budget);
        let mut next_batch = |choices: &mut dyn Iterator<Item = Option<Tiles>>| {
            let mut batch = Vec::new();
            while batch.len() < BATCH
                && let Some(choice) = choices.next()
            {
                meter.tick(256)?;
                batch.extend(choice.map(|tiles| stock.part(&tiles, budget)).transpose()?);
            }
            Ok::<_, Stop>(batch)
        };
        let slot = &self.first_batches[size - 1];
        let first = match slot.get() {
            Some(first) => first,
            None => {
                next_batch(&mut self.choices(size, &stock.steps)).map(|batch| slot.get_or_init(|| batch))?
            }
        };
        if first.is_empty() || visit(first)? || first.len() < BATCH {
            return Ok(());
        }
        let mut choices = self.choices(size, &stock.steps);
        next_batch(&mut choices)?;
        loop {
            let batch = next_batch(&mut choices)?;
            if batch.is_empty() || visit(&batch)? {
                return Ok(());
            }
        }
    }
}

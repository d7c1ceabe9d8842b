//! Puzzles that a deal must leave out.

use std::sync::Arc;

use super::DealError;
use crate::batch::key::{Key, SetKey, Word};
use crate::limits::{Budget, Limits, Stop};
use crate::math::Number;
use crate::rules::{Deck, Order, PuzzleError};

/// Puzzles to leave out, in any order of their numbers, even where the rules keep an order. Each takes 8 bytes,
/// and clones share them.
///
/// ```
/// use sumsmith::{Deck, Exclusions, Game, Limits};
///
/// let (deck, mut exclusions) = (Deck::of(Game::TwentyFour), Exclusions::default());
/// let mut list = exclusions.list(&deck, &Limits::default());
/// list.add(&[3, 3, 8, 8].map(Into::into), None)?;
/// assert_eq!(list.finish()?.taken, 1);
/// # Ok::<(), sumsmith::DealError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Exclusions {
    keys: Arc<Vec<Key>>,
}

/// One file or list on its way into some [`Exclusions`].
pub struct ExclusionList<'a> {
    keys: &'a mut Vec<Key>,
    deck: &'a Deck,
    most_keys: usize,
    excluded: Excluded,
}

/// What a list of exclusions had in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excluded {
    /// Its puzzles.
    pub rows: u64,
    /// Those of a size that the deck deals.
    pub taken: u64,
}

impl Exclusions {
    /// Leaves out one more. It can do without a target if the deck has only one.
    pub fn add(&mut self, deck: &Deck, numbers: &[i64], target: Option<i64>) -> Result<(), PuzzleError> {
        key(deck, numbers, target.as_ref()).map(|key| Arc::make_mut(&mut self.keys).push(key))
    }

    /// Starts on a user's file or list, which is kept within the limit on memory and checked as a whole.
    pub fn list<'a>(&'a mut self, deck: &'a Deck, limits: &Limits) -> ExclusionList<'a> {
        // The other half is for reading the file, and then for the deal.
        let most_keys = Budget::new(limits).bytes_left() / 2 / size_of::<Key>();
        let excluded = Excluded { rows: 0, taken: 0 };
        ExclusionList { keys: Arc::make_mut(&mut self.keys), deck, most_keys, excluded }
    }

    /// Gets ready for [`contains`](Self::contains).
    pub(super) fn sort(&mut self) {
        if !self.keys.is_sorted() {
            compact(Arc::make_mut(&mut self.keys));
        }
    }

    #[inline]
    pub(super) fn contains(&self, key: Key) -> bool {
        self.keys.binary_search(&key).is_ok()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.keys[..])
    }
}

impl ExclusionList<'_> {
    /// Leaves out one more. It can do without a target if the deck has only one.
    pub fn add(&mut self, numbers: &[Number], target: Option<&Number>) -> Result<(), DealError> {
        let key = key(self.deck, numbers, target).map_err(DealError::Exclusion)?;
        if self.keys.len() >= self.most_keys {
            // Repeats make room, if there are enough of them to spare another sort soon after.
            compact(self.keys);
            if self.keys.len() >= self.most_keys / 8 * 7 {
                return Err(Stop::Memory.into());
            }
        }
        self.keys.push(key);
        self.excluded.rows += 1;
        self.excluded.taken += u64::from(self.deck.sizes.contains(&numbers.len()));
        Ok(())
    }

    /// Refuses a list that would leave nothing out. It was surely misread, and its puzzles would leak.
    pub fn finish(self) -> Result<Excluded, DealError> {
        compact(self.keys);
        match self.excluded {
            Excluded { rows, taken: 0 } => Err(DealError::NothingExcluded { rows, sizes: self.deck.sizes() }),
            excluded => Ok(excluded),
        }
    }
}

fn key<T: Word>(deck: &Deck, numbers: &[T], target: Option<&T>) -> Result<Key, PuzzleError> {
    let set = SetKey::new(numbers, Order::Any);
    match target {
        _ if numbers.is_empty() => Err(PuzzleError::NoNumbers),
        Some(target) => Ok(set.with_target(target)),
        None if deck.targets.count() == 1 => Ok(set.with_target(&deck.targets.first())),
        None => Err(PuzzleError::NoTarget),
    }
}

fn compact(keys: &mut Vec<Key>) {
    keys.sort_unstable();
    keys.dedup();
}

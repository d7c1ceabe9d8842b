//! Tables of small subsets, remembered from one puzzle to the next. Games draw from small pools, so a
//! batch meets the same subsets again and again.
//!
//! A remembered table is lent to a puzzle, which builds whatever it still lacks. Tables only say where
//! to look, so no answer depends on what is remembered.

use std::ops::BitOr;

use hashbrown::HashMap;

use super::domain::Domain;
use super::subsets::{SubsetId, Subsets};
use super::table::{Built, Slot, Table};
use crate::limits::Budget;
use crate::math::Ops;

/// The most different numbers in a pool whose subsets are remembered. They have some 10,000 of up to four.
const POOL: u32 = 20;
/// A subset is remembered once it has been met this often. Until then, reusing warm memory is the cheaper.
const MEETINGS: u32 = 4;
/// Nothing is remembered where this many bytes would be missed. It is several times what a full memo takes.
const ROOM: usize = 32 << 20;

/// All that a table depends on besides its numbers: the domain, the operations, and the largest sketch
/// if it is for a walk.
pub(super) type Setting<D> = (D, Ops, Option<usize>);

/// A subset's numbers, largest first, a byte for each.
type Key = u32;

#[derive(Default)]
pub(super) struct Memo<D: Domain> {
    setting: Option<Setting<D>>,
    /// A bit for each number met so far, or all of them once one is out of range.
    pool: u128,
    /// The largest size of subset that the present puzzle borrows.
    largest: usize,
    /// How often each subset has been met, or [`MEETINGS`] more than its place in `tables`.
    places: HashMap<Key, u32>,
    tables: Vec<Slot<D>>,
    /// The present puzzle's, by subset.
    keys: Vec<Key>,
    loans: Vec<(SubsetId, u32)>,
}

impl<D: Domain> Memo<D> {
    /// Takes back the last puzzle's loans, and starts on one of `count` numbers, of which `kinds` differ.
    #[inline]
    pub fn start(
        &mut self,
        setting: Setting<D>,
        (count, kinds): (usize, &[D::Value]),
        tables: &mut [Slot<D>],
        budget: &Budget,
    ) {
        for (subset, place) in self.loans.drain(..) {
            std::mem::swap(&mut tables[subset as usize], &mut self.tables[place as usize]);
        }
        self.largest = 0;
        if self.setting.replace(setting) != Some(setting) {
            budget.refund(self.tables.drain(..).map(|table| table.bytes()).sum());
            self.places.clear();
            self.pool = 0;
            return;
        }
        let bit = |kind| if let Some(kind @ 0..128) = D::to_whole(kind) { 1 << kind } else { u128::MAX };
        self.pool = kinds.iter().map(bit).fold(self.pool, u128::bitor);
        self.largest = match self.pool.count_ones() {
            _ if budget.must_spare(ROOM) => 0,
            // A subset that is nearly the whole set is asked too little to repay its memory.
            ..=POOL => count.clamp(4, 6) - 2,
            // Among thousands of pairs, one of whole numbers is sooner built than fetched.
            ..128 if setting.0.has_fractions() => 2,
            _ => 0,
        };
        if self.largest > 0 {
            self.keys.clear();
            self.keys.push(0);
            self.keys.extend(kinds.iter().filter_map(D::to_whole).map(|kind| kind as Key + 1));
        }
    }

    /// Puts a table in place for each subset of one size: a remembered one, or one with nothing built.
    #[inline]
    pub fn lend(&mut self, size: usize, subsets: &Subsets, tables: &mut [Slot<D>], budget: &Budget) {
        for subset in subsets.level(size) {
            let table = &mut tables[subset as usize];
            if size <= self.largest {
                let [rest, last] = subsets.split_off_last(subset).map(|part| self.keys[part as usize]);
                let key = rest << 8 | last;
                self.keys.push(key);
                if let Some(place) = self.meet(key, budget) {
                    std::mem::swap(table, &mut self.tables[place as usize]);
                    self.loans.push((subset, place));
                    continue;
                }
            }
            table.built = Built::Nothing;
        }
    }

    /// The place of a subset's table, if it has earned one.
    #[inline(always)]
    fn meet(&mut self, key: Key, budget: &Budget) -> Option<u32> {
        let place = self.places.entry(key).or_default();
        if *place + 1 == MEETINGS {
            // A level must be lent whole. If this overdraws the budget, the search stops at its next poll.
            _ = budget.charge(size_of::<Table<D>>());
            self.tables.push(Box::new(Table { is_remembered: true, ..Table::empty() }));
            *place += self.tables.len() as u32;
        } else if *place < MEETINGS {
            *place += 1;
        }
        place.checked_sub(MEETINGS)
    }
}

//! Tables of small subsets, remembered from one puzzle to the next. Games draw from small pools, so a
//! batch meets the same subsets again and again.
//!
//! A remembered table is lent to a puzzle, which builds whatever it still lacks. Tables only say where
//! to look, so no answer depends on what is remembered.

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

/// The numbers that can be remembered are those from 0 up to this.
const NUMBERS: u32 = 128;

/// A subset in a trie, where a number goes by its rank: how many others were met before it.
#[derive(Clone, Copy, Default)]
struct Node {
    /// How often it has been met, or [`MEETINGS`] more than its place among the tables.
    place: u32,
    /// Adding the number of rank `r` gives the node `children + r`. It is 0 until one is added.
    children: u32,
}

#[derive(Default)]
pub(super) struct Memo<D: Domain> {
    setting: Option<Setting<D>>,
    /// Each number's rank plus 1, or 0 if it has not been met.
    ranks: Vec<u8>,
    /// How many different numbers have been met, or [`NUMBERS`] once one is out of range.
    pool: u32,
    /// The largest size of subset that the present puzzle borrows.
    largest: usize,
    /// The single numbers come first, by rank.
    nodes: Vec<Node>,
    tables: Vec<Slot<D>>,
    /// The present puzzle's nodes, by subset.
    node_of_subset: Vec<u32>,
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
            self.nodes.clear();
            self.ranks.clear();
            self.pool = 0;
            return;
        }
        if self.pool == NUMBERS {
            return;
        }
        self.ranks.resize(NUMBERS as usize, 0);
        self.node_of_subset.clear();
        self.node_of_subset.push(0);
        for kind in kinds {
            let rank = D::to_whole(kind).and_then(|kind| self.ranks.get_mut(usize::try_from(kind).ok()?));
            let Some(rank) = rank else { return self.pool = NUMBERS };
            if *rank == 0 {
                self.pool += 1;
                *rank = self.pool as u8;
            }
            self.node_of_subset.push(u32::from(*rank) - 1);
        }
        self.largest = match self.pool {
            _ if budget.must_spare(ROOM) => 0,
            // A subset that is nearly the whole set is asked too little to repay its memory.
            ..=POOL => count.clamp(4, 6) - 2,
            // Among thousands of pairs, one of whole numbers is sooner built than fetched.
            ..NUMBERS if setting.0.has_fractions() => 2,
            _ => 0,
        };
        if self.largest > 0 && self.nodes.is_empty() {
            self.nodes.resize(NUMBERS as usize, Node::default());
        }
    }

    /// Puts a table in place for each subset of one size: a remembered one, or one with nothing built.
    #[inline]
    pub fn lend(&mut self, size: usize, subsets: &Subsets, tables: &mut [Slot<D>], budget: &Budget) {
        for subset in subsets.level(size) {
            let table = &mut tables[subset as usize];
            if size <= self.largest {
                let [rest, last] =
                    subsets.split_off_last(subset).map(|part| self.node_of_subset[part as usize]);
                let node = self.children(rest) + last;
                self.node_of_subset.push(node);
                if let Some(place) = self.meet(node, budget) {
                    std::mem::swap(table, &mut self.tables[place as usize]);
                    self.loans.push((subset, place));
                    continue;
                }
            }
            table.built = Built::Nothing;
        }
    }

    /// The first child of a node. Only pairs are remembered from a pool larger than [`POOL`].
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn children(&mut self, node: u32) -> u32 {
        if self.nodes[node as usize].children == 0 {
            let (start, width) = (self.nodes.len(), if node < NUMBERS { NUMBERS } else { POOL });
            self.nodes[node as usize].children = start as u32;
            self.nodes.resize(start + width as usize, Node::default());
        }
        self.nodes[node as usize].children
    }

    /// The place of a subset's table, if it has earned one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn meet(&mut self, node: u32, budget: &Budget) -> Option<u32> {
        let place = &mut self.nodes[node as usize].place;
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

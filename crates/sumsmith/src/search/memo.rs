//! Tables of two numbers, remembered from one puzzle to the next. Games draw from small pools, so a
//! batch meets the same few pairs again and again.

use super::domain::Domain;
use super::table::Table;
use crate::limits::{Budget, Stop};
use crate::op::Ops;

/// Pairs of numbers below this are remembered.
const RANGE: usize = 128;

/// All that a pair's table depends on besides its numbers: the domain, the operations, and whether it has a sketch.
type Setting<D> = (D, Ops, bool);

pub(super) struct PairMemo<D: Domain> {
    setting: Option<Setting<D>>,
    /// For each pair, 1 more than its place in `tables`.
    places: Vec<u16>,
    tables: Vec<Table<D>>,
}

impl<D: Domain> Default for PairMemo<D> {
    fn default() -> Self {
        Self { setting: None, places: Vec::new(), tables: Vec::new() }
    }
}

impl<D: Domain> PairMemo<D> {
    /// Forgets everything if the setting has changed. Nothing is kept of a lone puzzle.
    #[inline]
    pub fn for_rules(&mut self, setting: Setting<D>) -> &mut Self {
        if self.setting.replace(setting) != Some(setting) {
            self.places.clear();
            self.tables.clear();
        } else if self.places.is_empty() {
            self.places = vec![0; RANGE * RANGE];
        }
        self
    }

    /// Makes `table` that of `numbers`, from memory or by `build`.
    #[inline(always)]
    pub fn fill(
        &mut self,
        table: &mut Table<D>,
        numbers: [i64; 2],
        budget: &Budget,
        build: impl FnOnce(&mut Table<D>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let [a, b] = numbers.map(|number| number as u64 as usize);
        let in_range = numbers.iter().all(|&number| (0..RANGE as i64).contains(&number));
        let Some(place) = in_range
            .then(|| self.places.get_mut(a * RANGE + b))
            .flatten()
            .filter(|_| self.setting.is_some_and(|(.., sketched)| sketched))
        else {
            return build(table);
        };
        if *place == 0 {
            let mut built = Table::empty();
            build(&mut built)?;
            budget.reserve(&mut self.tables, 1)?;
            self.tables.push(built);
            *place = self.tables.len() as u16;
        }
        table.copy_pair(&self.tables[usize::from(*place) - 1], budget)
    }
}

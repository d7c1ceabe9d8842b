//! A census in given order: the backward search for all rows of numbers at once.
//!
//! Where one puzzle asks whether a part makes a value, this asks which rows of that length make it. A million
//! tickets then take some thousands of questions.

use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;

use super::backward::{Chain, Seeker};
use super::cost::ANY;
use super::parts::{Part, Stock, Tile, Tiles};
use super::steps::{Kind, Pattern, Wanted};
use super::{numerals, rough};
use crate::limits::{Budget, Meter, Stop};
use crate::math::{Number, Rank};
use crate::rules::{Extra, Order, Rules};
use crate::search::tuned::ones;

/// A bit for each of this many rows takes 16 MiB.
const MOST_ROWS: u32 = 1 << 27;

/// Rows of one length, each read as a number whose digits are places among the tiles.
type RowList = Rc<[u32]>;

/// Every row of one length that some values can be laid in, with repeats.
pub(crate) struct Rows {
    stock: Stock,
    tiles: Vec<Tile>,
    size: usize,
    /// Whether each row makes the negative of all that it makes. Only sizes are then kept.
    is_symmetric: bool,
    /// For each length up to half the size, all that any row makes, with the rows that make it.
    listed: Vec<Rc<HashMap<Number, RowList>>>,
    /// For each length, the row that allows the most roots and minus signs.
    freest: Vec<Arc<Part>>,
    /// What longer rows have been asked for, and the memory that takes.
    asked: HashMap<(usize, Number), RowList>,
    asked_kinds: HashMap<(usize, Kind), RowList>,
    asked_bytes: usize,
    none: RowList,
}

impl Rows {
    /// For different `values`. It is `None` unless the rules use a whole row in order, and the rows are few enough.
    pub fn new(values: &[i64], size: usize, rules: Rules) -> Option<Self> {
        let count = u32::try_from(values.len()).ok()?.checked_pow(size.try_into().ok()?)?;
        let uses_all = rules.sizes(size) == (size..=size) && rules.must.is_empty();
        (rules.order == Order::Given && uses_all && size > 1 && (1..=MOST_ROWS).contains(&count)).then(|| {
            let stock = Stock::new(rules);
            let tiles: Vec<_> =
                values.iter().map(|&value| Tile::new(value.into(), false, &stock.steps)).collect();
            let is_symmetric =
                stock.steps.has(Extra::Negate) && tiles.iter().all(|tile| stock.steps.admits(&tile.number));
            let (listed, freest, asked, asked_kinds) = Default::default();
            Self {
                stock,
                tiles,
                size,
                is_symmetric,
                listed,
                freest,
                asked,
                asked_kinds,
                asked_bytes: 0,
                none: Rc::new([]),
            }
        })
    }

    /// A bit for each row, set if it makes the target. The first place of a row is its highest digit.
    pub fn making(&mut self, target: i64, budget: &Budget) -> Result<Vec<u64>, Stop> {
        let meter = &mut Meter::new(budget);
        while self.listed.len() < self.size / 2 {
            let listed = self.list(self.listed.len() + 1, meter)?;
            self.listed.push(Rc::new(listed));
        }
        while self.freest.len() < self.size {
            let length = self.freest.len() + 1;
            let rows = self.tiles.iter().map(|tile| self.stock.part(&vec![tile.clone(); length], budget));
            let rows = rows.collect::<Result<Vec<_>, _>>()?;
            self.freest.extend(rows.into_iter().max_by_key(|part| (part.negates_runs, part.most_roots)));
        }
        if self.asked_bytes > budget.bytes_left() / 4 {
            self.asked = HashMap::new();
            budget.refund(std::mem::take(&mut self.asked_bytes));
        }
        self.marks(self.size, &target.into(), meter)
    }

    fn count(&self, length: usize) -> u32 {
        (self.tiles.len() as u32).pow(length as u32)
    }

    fn row(&self, length: usize, row: u32) -> Tiles {
        let tile = |after| self.tiles[(row / self.count(after)) as usize % self.tiles.len()].clone();
        (0..length).rev().map(tile).collect()
    }

    fn list(&self, length: usize, meter: &mut Meter) -> Result<HashMap<Number, RowList>, Stop> {
        let mut makers = HashMap::<Number, Vec<u32>>::new();
        for row in 0..self.count(length) {
            let part = self.stock.part(&self.row(length, row), meter.budget)?;
            let values = self.stock.table(&part, ANY, meter)?.entries.iter().flat_map(|entry| entry.values());
            let (known, mut count) = (makers.len(), 0);
            for (value, _) in values.filter(|(value, _)| !(self.is_symmetric && value.is_negative())) {
                makers.entry(value).or_default().push(row);
                count += 1;
            }
            meter.tick(32 * count)?;
            meter.budget.charge(12 * count + 256 * (makers.len() - known))?;
        }
        Ok(makers.into_iter().map(|(value, rows)| (value, rows.into())).collect())
    }

    /// The rows of one length that make a value.
    fn makers(&mut self, length: usize, value: Number, meter: &mut Meter) -> Result<RowList, Stop> {
        let value = if self.is_symmetric { value.abs() } else { value };
        if let Some(listed) = self.listed.get(length - 1) {
            return Ok(listed.get(&value).unwrap_or(&self.none).clone());
        }
        let key = (length, value);
        if let Some(rows) = self.asked.get(&key) {
            return Ok(rows.clone());
        }
        let marks = self.marks(length, &key.1, meter)?;
        let bytes = 160 + 4 * marks.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        meter.budget.charge(bytes)?;
        self.asked_bytes += bytes;
        let rows = marks
            .iter()
            .zip(0..)
            .flat_map(|(&word, place)| ones(word).map(move |bit| 64 * place + bit as u32));
        Ok(self.asked.entry(key).or_insert(rows.collect()).clone())
    }

    fn makers_of_kind(&mut self, length: usize, kind: Kind, meter: &mut Meter) -> Result<RowList, Stop> {
        if let Some(rows) = self.asked_kinds.get(&(length, kind)) {
            return Ok(rows.clone());
        }
        let (mut rows, budget) = (Vec::new(), meter.budget);
        for row in 0..self.count(length) {
            meter.tick(4096)?;
            // Asking the samples first spares keeping a part for nearly every row.
            let tiles = self.row(length, row);
            if rough::samples(&tiles, &self.stock.steps).iter().any(|sample| kind.holds(sample))
                || Seeker::new(&self.stock, budget)
                    .cheapest_of_kind(&*self.stock.part(&tiles, budget)?, kind, ANY)?
                    .is_some()
            {
                budget.reserve(&mut rows, 1)?;
                rows.push(row);
            }
        }
        Ok(self.asked_kinds.entry((length, kind)).or_insert(rows.into()).clone())
    }

    /// A bit for each row of a length that is not listed, set if it makes the value.
    fn marks(&mut self, length: usize, value: &Number, meter: &mut Meter) -> Result<Vec<u64>, Stop> {
        let words = self.count(length).div_ceil(64) as usize;
        meter.budget.charge(8 * words)?;
        let mut marks = vec![0; words];
        self.mark(length, value, Chain::default(), &mut marks, meter)?;
        meter.budget.refund(8 * words);
        Ok(marks)
    }

    fn mark(
        &mut self,
        length: usize,
        value: &Number,
        chain: Chain,
        marks: &mut [u64],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (steps, part) = (&self.stock.steps, self.freest[length - 1].clone());
        if !steps.admits(value) {
            return Ok(());
        }
        let digits = self.tiles.iter().filter_map(|tile| tile.digit).collect();
        numerals::for_each_of_any(digits, length, value.to_f64(), steps, meter, &mut |numeral, made| {
            let place = |digit| self.tiles.iter().take_while(|tile| tile.digit != Some(digit)).count();
            let row = numeral.digits().fold(0, |row, digit| row * self.tiles.len() + place(digit));
            marks[row / 64] |= u64::from(made == *value) << (row % 64);
            Ok(())
        })?;
        let patterns = steps.patterns(value, chain.takes_runs(&part), steps.has(Extra::Power));
        for left in 1..length {
            if chain.takes_runs(&part) {
                self.mark_runs([left, length - left], value, marks, meter)?;
            }
            for Pattern { link, known, other, .. } in &patterns {
                let (home, away) = link.order(left, length - left);
                let knowns = self.makers(home, known.clone(), meter)?;
                let others = match other {
                    _ if knowns.is_empty() => continue,
                    Wanted::Value(other) => self.makers(away, other.clone(), meter)?,
                    &Wanted::Kind(kind) => self.makers_of_kind(away, kind, meter)?,
                };
                mark_pairs(link.order(&knowns, &others), self.count(length - left), marks, meter)?;
            }
        }
        for op in self.stock.steps.unary.clone() {
            if let Some((chain, operand)) = chain.with(op, &part).zip(self.stock.steps.undo_unary(op, value))
            {
                self.mark(length, &operand, chain, marks, meter)?;
            }
        }
        Ok(())
    }

    /// Marks the rows whose two sides, of these lengths, make the value by one of the four operations.
    fn mark_runs(
        &mut self,
        [left, right]: [usize; 2],
        value: &Number,
        marks: &mut [u64],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (near_is_left, stride) = (left < right, self.count(right));
        let (near, far) = (self.listed[left.min(right) - 1].clone(), left.max(right));
        let mut links: Vec<_> =
            self.stock.steps.links(near_is_left).iter().map(|&link| (link, false)).collect();
        if self.is_symmetric
            && let Some(place) = links.iter().position(|(link, _)| link.op.rank() == Rank::Sum)
        {
            // Between sizes, either of `+` and `-` does the work of both, once the known one takes each sign.
            let (sum, _) = links[place];
            links.retain(|(link, _)| link.op.rank() != Rank::Sum);
            links.extend([(sum, false), (sum, true)]);
        }
        meter.tick(128 * near.len())?;
        for (known, knowns) in near.iter() {
            for &(link, negates) in &links {
                let known = if negates { -known.clone() } else { known.clone() };
                if let Some(other) = self.stock.steps.undo(value, link, &known) {
                    let others = self.makers(far, other, meter)?;
                    mark_pairs(link.order(knowns, &others), stride, marks, meter)?;
                }
            }
        }
        Ok(())
    }
}

/// Marks each row made of one of the first list and then one of the second, of which there can be `stride`.
#[inline]
fn mark_pairs(
    (lefts, rights): (&RowList, &RowList),
    stride: u32,
    marks: &mut [u64],
    meter: &mut Meter,
) -> Result<(), Stop> {
    if rights.is_empty() {
        return Ok(());
    }
    for left in lefts.iter() {
        for row in rights.iter().map(|right| left * stride + right) {
            marks[row as usize / 64] |= 1 << (row % 64);
        }
    }
    meter.tick(lefts.len().saturating_mul(rights.len()))
}

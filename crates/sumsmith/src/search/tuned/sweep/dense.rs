//! Joining where values are whole numbers from 0 up and every operation is allowed, as on TV.
//!
//! A value can then be its own place in an array, and adding a number to a whole set is a shift of bits.

use super::bits::{STRIDE, add_shifted, ones, set};
use super::marks::{Divisor, MOST_MARKED, Marks, exact_quotient};
use super::{Joiner, Plan};
use crate::limits::{Budget, Meter, Stop};
use crate::math::Ops;
use crate::rules::{Span, Use};
use crate::search::tuned::naturals::Naturals;
use crate::search::tuned::sketch::with_simd;
use crate::search::tuned::subsets::{Partition, SubsetId};
use crate::search::tuned::tables::Tables;

pub(in crate::search::tuned) struct Dense<'a> {
    tables: &'a Tables<Naturals>,
    may_leave_out: bool,
    /// The first subset of more than three numbers.
    first_quad: SubsetId,
    first: u64,
    last: u64,
    /// Operands up to this are added by a shift: the given numbers, and all up to the last target if the
    /// range starts near 0.
    most_shifted: u64,
    /// For each listed subset in turn, a row of bits, if more than the given numbers are shifted.
    rows: Vec<u64>,
    /// A row has blank words for the values below 0 that a shift reads, and then those from 0 up.
    blank_words: usize,
    row_words: usize,
}

#[derive(Default)]
pub(in crate::search::tuned) struct Scratch {
    marks: Marks,
    /// The row for the held values.
    row: Vec<u64>,
    /// A bound on them.
    most_held: u64,
}

impl<'a> Dense<'a> {
    /// `None` if the rules, or the size of the numbers or the targets, do not suit it.
    pub fn new(tables: &'a Tables<Naturals>, plan: Plan, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (first, last, count) =
            (plan.targets.first() as u64, plan.targets.last() as u64, plan.targets.count());
        let listed = &tables.all()[1..tables.first_unlisted() as usize];
        let is_plain = tables.ops == Ops::ALL
            && tables.kinds().last() > Some(&0)
            && listed.iter().all(|table| table.bounds.high as u64 <= Divisor::LARGEST);
        let room = (budget.bytes_left() / 4 / budget.threads()) as u64;
        if !is_plain || highest_held(tables, last) > MOST_MARKED.min(512 * count + (1 << 16)).min(room) {
            return Ok(None);
        }
        let has_rows = last <= 2 * count;
        let most_shifted = (tables.kinds()[0] as u64).max(if has_rows { last } else { 0 });
        let blank_words = most_shifted.saturating_sub(first).div_ceil(64) as usize;
        let row_words = blank_words + (last + most_shifted) as usize / 64 + 1;
        let mut rows = Vec::new();
        if has_rows {
            // A shift may read past a row, for bits that stand for no target.
            budget.extend_to(&mut rows, row_words * (listed.len() + 1) + STRIDE + 1, 0)?;
            for (row, table) in rows.chunks_mut(row_words).skip(1).zip(listed) {
                for part in table.parts() {
                    let values = up_to(&table.values[part], last + most_shifted);
                    values.for_each(|&value| set(&mut row[blank_words..], value as usize));
                }
            }
        }
        let (may_leave_out, first_quad) =
            (plan.usage == Use::Any, tables.subsets().level(plan.size.min(3)).end);
        Ok(Some(Self {
            tables,
            may_leave_out,
            first_quad,
            first,
            last,
            most_shifted,
            rows,
            blank_words,
            row_words,
        }))
    }

    /// Adds to `made` the targets that are `y + x` or `y - x`, for a `y` in the row.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn shift(&self, made: &mut [u64], row: &[u64], x: u64) {
        let first = 64 * self.blank_words as u64 + self.first;
        add_shifted(made, row, first - x);
        add_shifted(made, row, first + x);
    }

    /// Marks what a partition makes from `least` to `most`. `shift` may take over `y + x` and `y - x`.
    ///
    /// It leaves out steps that another partition does too: adding a sum or multiplying by a product, as the
    /// walk does, and likewise `x - (a + b)` and `x / (a * b)`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn join(
        &self,
        marks: &mut Marks,
        partition: Partition,
        [least, most]: [u64; 2],
        mut shift: impl FnMut(u64) -> bool,
    ) {
        let [small, large] =
            [partition.small, partition.large].map(|side| &*self.tables.all()[side as usize]);
        let (x_sums, x_products) = small.values.split_at(small.first_product);
        let (y_sums, y_products) = large.values.split_at(large.first_product);
        let (highest, is_single) = (large.bounds.high as u64, self.tables.given(partition.small).is_some());

        for x in up_to(if is_single { x_sums } else { x_products }, most + highest).map(|&x| x as u64) {
            if !shift(x) {
                marks.add(&large.values, |y| y + x);
                marks.add(&large.values, |y| y.abs_diff(x));
            } else if x >= least {
                marks.add(up_to(y_products, x - least), |y| x - y);
            }
        }
        for x in down_to(x_sums, least).map(|&x| x as u64).take_while(|_| !is_single) {
            marks.add(up_to(y_products, x - least), |y| x - y);
        }

        // Multiplying or dividing by 1 gives what the other side makes alone.
        let factors =
            |most| up_to(x_sums, most).map(|&x| x as u64).filter(|&x| x != 1 || !self.may_leave_out);
        for x in factors(if least == 0 { u64::MAX } else { most }) {
            if !is_single && partition.large < self.first_quad {
                // A product of so few numbers has a single one that can come last.
                marks.add(y_sums, |y| y * x);
            } else {
                for ys in [y_sums, y_products] {
                    marks.add(up_to(ys, most.checked_div(x).unwrap_or(u64::MAX)), |y| y * x);
                }
            }
        }
        let least = least.max(1);
        for x in factors(highest / least).filter(|&x| x > 0) {
            let divisor = Divisor::new(x);
            for ys in [y_sums, y_products] {
                marks.add(down_to(ys, x * least), |y| divisor.divide(y));
            }
        }
        let least_dividend = least * y_sums.first().map_or(0, |&y| y as u64);
        for xs in [x_sums, x_products] {
            for x in down_to(xs, least_dividend).map(|&x| x as u64) {
                marks.add(up_to(y_sums, x / least), |y| exact_quotient(x, y));
            }
        }
    }
}

impl Joiner for Dense<'_> {
    type Scratch = Scratch;

    fn scratch_bytes(&self) -> usize {
        2 * highest_held(self.tables, self.last) as usize
    }

    fn hold(
        &self,
        scratch: &mut Scratch,
        subset: SubsetId,
        partitions: &[Partition],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (Scratch { marks, row, most_held }, highest) = (scratch, highest_held(self.tables, self.last));
        *most_held = self.tables.given(subset).unwrap_or_else(|| self.tables.reach(partitions).high) as u64;
        marks.reset(highest);
        marks.add(&self.tables.given(subset), |number| number);
        row.clear();
        row.resize(self.row_words + STRIDE + 1, 0);
        with_simd!(self.tables.arch, |_simd| {
            for &partition in partitions {
                self.join(marks, partition, [0, highest], |_| false);
            }
            if self.tables.domain.floor > 0 {
                marks.remove(0);
            }
            let words = (self.last + self.tables.kinds()[0] as u64) as usize / 64 + 1;
            marks.copy_to(&mut row[self.blank_words..][..words], 0);
        });
        meter.tick(self.tables.most_values(partitions))
    }

    fn take_held(&self, scratch: &mut Scratch, made: &mut [u64]) {
        add_shifted(made, &scratch.row[self.blank_words..], self.first);
    }

    fn join_held(&self, Scratch { marks, row, most_held }: &mut Scratch, single: SubsetId, made: &mut [u64]) {
        let x = self.tables.all()[single as usize].values[0] as u64;
        with_simd!(self.tables.arch, |_simd| {
            self.shift(made, row, x);
            for target in self.first..self.last.min(x) + 1 {
                if marks.has(x - target) || marks.has(exact_quotient(x, target)) {
                    set(made, (target - self.first) as usize);
                }
            }
            if x == 1 && self.may_leave_out {
                return;
            }
            let (least, most) = (self.first.div_ceil(x), self.last / x);
            for word in least / 64..most / 64 + 1 {
                let within =
                    !0 << least.saturating_sub(64 * word) & !0 >> (64 * word + 63).saturating_sub(most);
                for y in ones(row[self.blank_words + word as usize] & within) {
                    set(made, ((64 * word + y as u64) * x - self.first) as usize);
                }
            }
            // By now few targets are left, so it is quicker to ask for each than to divide every value.
            for (made, start) in made.iter_mut().zip((self.first..=*most_held / x).step_by(64)) {
                let is_quotient = |bit: usize| u64::from(marks.has((start + bit as u64) * x));
                *made = ones(!*made).fold(*made, |made, bit| made | is_quotient(bit) << bit);
            }
        });
    }

    fn join_partitions(
        &self,
        Scratch { marks, .. }: &mut Scratch,
        partitions: &[Partition],
        lacking: Span,
        made: &mut [u64],
    ) {
        marks.reset(self.last);
        with_simd!(self.tables.arch, |_simd| {
            for &partition in partitions {
                let row = self.rows.get(partition.large as usize * self.row_words..);
                self.join(
                    marks,
                    partition,
                    [lacking.first() as u64, lacking.last() as u64],
                    #[cfg_attr(not(target_family = "wasm"), inline(always))]
                    |x| match row {
                        Some(row) if x <= self.most_shifted => {
                            self.shift(made, row, x);
                            true
                        }
                        _ => false,
                    },
                );
            }
            marks.copy_to(made, self.first);
        });
    }
}

/// A bound on the values that one more given number can bring down to the `last` target.
fn highest_held(tables: &Tables<Naturals>, last: u64) -> u64 {
    (last + 1).saturating_mul(tables.kinds()[0] as u64 + 1)
}

/// The start of a sorted list, as far as `most`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn up_to(values: &[i64], most: u64) -> impl Iterator<Item = &i64> {
    values.iter().take_while(move |&&value| value as u64 <= most)
}

/// The end of a sorted list, back as far as `least`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn down_to(values: &[i64], least: u64) -> impl Iterator<Item = &i64> {
    values.iter().rev().take_while(move |&&value| value as u64 >= least)
}

//! What every second number makes, by how many of them are taken.

use super::choice::{Choice, Signs};
use crate::limits::{Meter, Stop};
use crate::math::{Number, Op};
use crate::rules::{Arithmetic, Rules};

/// The choices of one size by their [`Signs`], sorted, with one choice for each value.
type Level = [Vec<Choice>; Signs::COUNT];

pub(super) struct Half<'a> {
    /// All the numbers, of which this half has the places with one parity.
    numbers: &'a [Number],
    parity: usize,
    family: [Op; 2],
    has_inverse: bool,
    /// If not, the other numbers must be able to cancel the bottom of a choice.
    has_fractions: bool,
    /// How many numbers an answer may leave out.
    most_skipped: usize,
    levels: Vec<Level>,
    /// The bytes charged to the budget.
    bytes: usize,
}

impl<'a> Half<'a> {
    pub fn new(numbers: &'a [Number], parity: usize, family: [Op; 2], rules: &Rules) -> Self {
        let mut empty = Level::default();
        empty[0].push(Choice::empty(family));
        let (has_inverse, most_skipped) =
            (rules.ops.contains(family[1]), numbers.len() - rules.sizes(numbers.len()).start());
        let has_fractions = rules.arithmetic == Arithmetic::Rational;
        Self {
            numbers,
            parity,
            family,
            has_inverse,
            has_fractions,
            most_skipped,
            levels: vec![empty],
            bytes: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The lists of one size that have a choice in them.
    pub fn level(&self, size: usize) -> impl Iterator<Item = (Signs, &[Choice])> {
        let lists = self.levels[size].iter().enumerate().filter(|(_, list)| !list.is_empty());
        lists.map(|(signs, list)| (Signs(signs), &list[..]))
    }

    /// Lists the choices of up to `size` numbers, but for some that cannot end in `window`.
    pub fn grow(
        &mut self,
        size: usize,
        window: Option<&(Number, Number)>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        while self.levels.len() <= size {
            let before = meter.budget.bytes_used();
            let level = self.next_level(window, meter);
            self.bytes += meter.budget.bytes_used() - before;
            self.levels.push(level?);
        }
        Ok(())
    }

    /// Adds a later number to each choice of the last level. Of the choices with one value, the one that is
    /// kept ends first, so it can go on in every way that the others can.
    fn next_level(&self, window: Option<&(Number, Number)>, meter: &mut Meter) -> Result<Level, Stop> {
        let (size, budget) = (self.levels.len() - 1, meter.budget);
        let ops = &self.family[..1 + usize::from(self.has_inverse)];
        let mut level = Level::default();
        for place in (self.parity..self.numbers.len()).step_by(2).skip(size).take(self.most_skipped + 1) {
            let open = self.open(place).value;
            let useful = window.and_then(|window| self.useful(&open, window));
            let may_cancel = |value: &Number| {
                value.is_whole() || value.apply(Op::Mul, &open).is_some_and(|most| most.is_whole())
            };
            for choice in self.levels[size].iter().flatten().filter(|choice| choice.end() <= place) {
                meter.tick(64)?;
                for next in ops.iter().filter_map(|&op| choice.with(place, op, &self.numbers[place])) {
                    if useful.as_ref().is_none_or(|(low, high)| (low..=high).contains(&&next.value))
                        && (self.has_fractions || may_cancel(&next.value))
                    {
                        let list = &mut level[next.signs().0];
                        budget.reserve(list, 1)?;
                        if next.value.heap_bytes() > 0 {
                            budget.charge(next.value.heap_bytes())?;
                        }
                        list.push(next);
                    }
                }
            }
        }
        for list in &mut level {
            budget.poll()?;
            list.sort_unstable();
            list.dedup_by(|later, earlier| later.value == earlier.value);
            budget.refund((list.capacity() - list.len()) * size_of::<Choice>());
            list.shrink_to_fit();
        }
        Ok(level)
    }

    /// The run of every number that a choice which ends at `place` may yet be joined with.
    fn open(&self, place: usize) -> Choice {
        let open =
            self.numbers.iter().enumerate().filter(|&(other, _)| other > place || other % 2 != self.parity);
        open.fold(Choice::empty(self.family), |all, (other, number)| {
            all.with(other, self.family[0], number).unwrap_or(all)
        })
    }

    /// The values from which the `open` numbers can reach the window. It is `None` unless every direct term
    /// raises a value.
    fn useful(&self, open: &Number, (low, high): &(Number, Number)) -> Option<(Number, Number)> {
        let [direct, inverse] = self.family;
        self.numbers.last().filter(|&least| *least >= Choice::empty(self.family).value)?;
        Some((
            low.apply(inverse, open)?,
            if self.has_inverse { high.apply(direct, open)? } else { high.clone() },
        ))
    }
}

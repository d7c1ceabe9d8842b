//! What every second number makes, by how many of them are taken.

use super::choice::{Choice, Signs};
use crate::limits::{Meter, Stop};
use crate::math::{Number, Op};
use crate::rules::Rules;

/// The choices of one size by their [`Signs`], sorted, with one choice for each value.
type Level = [Vec<Choice>; Signs::COUNT];

pub(super) struct Half<'a> {
    /// All the numbers, of which this half has the places with one parity.
    numbers: &'a [Number],
    parity: usize,
    family: [Op; 2],
    has_inverse: bool,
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
        Self { numbers, parity, family, has_inverse, most_skipped, levels: vec![empty], bytes: 0 }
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
            let useful = window.and_then(|window| self.useful(place, window));
            for choice in self.levels[size].iter().flatten().filter(|choice| choice.end() <= place) {
                meter.tick(64)?;
                for next in ops.iter().filter_map(|&op| choice.with(place, op, &self.numbers[place])) {
                    if useful.as_ref().is_none_or(|(low, high)| (low..=high).contains(&&next.value)) {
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

    /// The values of a choice that ends at `place` from which the numbers still open can reach the window.
    /// It is `None` unless every direct term raises a value.
    fn useful(&self, place: usize, (low, high): &(Number, Number)) -> Option<(Number, Number)> {
        let ([direct, inverse], neutral) = (self.family, Choice::empty(self.family).value);
        self.numbers.last().filter(|&least| *least >= neutral)?;
        let mut open =
            self.numbers.iter().enumerate().filter(|&(other, _)| other > place || other % 2 != self.parity);
        let all = open.try_fold(neutral, |all, (_, number)| all.apply(direct, number))?;
        Some((
            low.apply(inverse, &all)?,
            if self.has_inverse { high.apply(direct, &all)? } else { high.clone() },
        ))
    }
}

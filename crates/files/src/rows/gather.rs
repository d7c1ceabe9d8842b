//! Gathers a row from its cells, which may come in any order.

use std::sync::Arc;

use sumsmith::{Givens, MAX_NUMBERS, Number, PuzzleError, Variant};

use super::cells::{Cell, add_items, number, numbers_in, numbers_text};
use super::chat::{read_answer, read_samples};
use super::columns::{Column, Columns, Holds};
use super::request::{Answers, Request};
use super::row::Row;
use crate::error::{Role, RowError, excerpt};
use crate::value::{Shape, Value};

/// The puzzle that some of a row's columns give: its own, or those of its ground truth.
#[derive(Default)]
struct Part {
    numbers: Givens,
    /// The numbers as text, which cannot be read until the row's game is known.
    text: String,
    /// The column of each number, where they have one each, and the first such column that is empty.
    places: Vec<u32>,
    first_gap: Option<u32>,
    target: Option<Number>,
    rules: Option<Variant>,
    error: Option<RowError>,
}

impl Part {
    #[inline]
    fn clear(&mut self) {
        self.numbers.clear();
        self.text.clear();
        self.places.clear();
        (self.first_gap, self.target, self.rules, self.error) = (None, None, None, None);
    }

    fn add_numbered(&mut self, place: u32, shape: Shape) -> Result<(), RowError> {
        match number(shape, Role::Numbers)? {
            None => self.first_gap = Some(self.first_gap.map_or(place, |gap| gap.min(place))),
            Some(_) if self.numbers.len() == MAX_NUMBERS => return Err(PuzzleError::TooManyNumbers.into()),
            Some(number) => {
                let at = self.places.partition_point(|&other| other < place);
                self.places.insert(at, place);
                self.numbers.insert(at.min(self.numbers.len()), number);
            }
        }
        Ok(())
    }

    /// Puts all its numbers in `numbers`.
    #[inline]
    fn finish(&mut self, variant: &Variant) -> Result<(), RowError> {
        if self.error.is_some() {
            return self.error.take().map_or(Ok(()), Err);
        }
        if !self.text.is_empty() {
            self.numbers = numbers_in(&self.text, variant.game)?;
        }
        // Only the last columns may be empty, as in a file of mixed sizes.
        let Some(&last) = self.places.last() else { return Ok(()) };
        let missing = (self.places[0].min(1)..).zip(&self.places).find(|(due, place)| due < place);
        let gap = self.first_gap.filter(|&gap| gap < last).or(missing.map(|(due, _)| due));
        gap.map_or(Ok(()), |gap| Err(RowError::Gap(gap, last)))
    }
}

/// The cells of one row, so far.
pub(super) struct Gatherer {
    pub columns: Arc<Columns>,
    pub row: Row,
    own: Part,
    truth: Part,
    has_truth: bool,
    /// A column that may be the target, with its value.
    maybe_target: Option<(String, Number)>,
    /// The last rules that were read, which the next row is likely to have too.
    last_rules: Option<(String, Variant)>,
}

impl Gatherer {
    pub fn new(columns: Arc<Columns>) -> Self {
        let Request { extra, variant, .. } = &columns.request;
        let row = Row { extra: vec![Cell::Null; extra.len()], variant: *variant, ..Row::default() };
        let (own, truth) = Default::default();

        Self { columns, row, own, truth, has_truth: false, maybe_target: None, last_rules: None }
    }

    /// Starts on another row.
    #[inline]
    pub fn begin(&mut self, line: u64) {
        let Self { row, own, truth, has_truth, maybe_target, .. } = self;
        (row.line, row.id, row.error, *maybe_target) = (line, Cell::Null, None, None);
        row.extra.fill(Cell::Null);
        row.answer_text.clear();
        row.answer_ends.clear();
        own.clear();
        if std::mem::take(has_truth) {
            truth.clear();
        }
    }

    /// Replaces the row's own numbers and target.
    #[inline]
    pub fn set(&mut self, numbers: Givens, target: Option<Number>) {
        self.own.clear();
        (self.own.numbers, self.own.target) = (numbers, target);
    }

    #[inline]
    pub fn fail(&mut self, error: RowError) {
        self.row.error.get_or_insert(error);
    }

    #[inline]
    pub fn add(&mut self, column: &Column, value: &(impl Value + ?Sized)) {
        for &place in &column.extras {
            self.row.extra[place] = Cell::of(value);
        }
        self.has_truth |= column.is_truth;
        let part = if column.is_truth { &mut self.truth } else { &mut self.own };
        let outcome = match column.holds {
            Some(Holds::Whole(Role::Numbers)) => match value.shape() {
                Shape::List => add_items(value, &mut part.numbers),
                shape => numbers_text(shape).map(|text| part.text.push_str(&text)),
            },
            Some(Holds::Whole(Role::Target)) => {
                number(value.shape(), Role::Target).map(|it| part.target = it)
            }
            Some(Holds::Number(place)) => part.add_numbered(place, value.shape()),
            Some(holds) => {
                return self.add_other(column, holds, value).unwrap_or_else(|error| self.fail(error));
            }
            None => return,
        };
        if let Err(error) = outcome {
            // In a table by columns, the target is a list too, and says less about what is wrong.
            part.error = part.error.take().filter(|_| error != RowError::WholeTable).or(Some(error));
        }
    }

    fn add_other(
        &mut self,
        column: &Column,
        holds: Holds,
        value: &(impl Value + ?Sized),
    ) -> Result<(), RowError> {
        let extract = self.columns.request.answers == Answers::Completions;
        let Row { answer_text: text, answer_ends: ends, id, .. } = &mut self.row;
        match holds {
            Holds::Whole(Role::Answer) => {
                read_answer(value, extract, text).map(|()| ends.push(text.len()))?
            }
            Holds::Whole(Role::Completions) => read_samples(value, extract, text, &mut |end| ends.push(end))?,
            Holds::Whole(Role::Id) => {
                *id = Some(Cell::of(value)).filter(|id| !id.text().trim().is_empty()).unwrap_or_default()
            }
            Holds::Whole(Role::Rules) => {
                let rules = self.rules(value)?;
                (if column.is_truth { &mut self.truth } else { &mut self.own }).rules = rules;
            }
            _ => {
                let target = number(value.shape(), Role::Target).ok().flatten();
                self.maybe_target =
                    target.map(|target| (column.name.clone(), target)).or(self.maybe_target.take());
            }
        }
        Ok(())
    }

    /// A row's own rules, with the options that win over them.
    fn rules(&mut self, value: &(impl Value + ?Sized)) -> Result<Option<Variant>, RowError> {
        let text = match value.shape() {
            Shape::Text(text) => text,
            // A spreadsheet takes the game `24` for a number.
            Shape::Digits(digits) => digits.trim_end_matches(".0").to_owned().into(),
            _ => Cell::of(value).text().trim_end_matches(".0").to_owned().into(),
        };
        match &self.last_rules {
            _ if text.trim().is_empty() => Ok(None),
            Some((last, variant)) if *last == text => Ok(Some(*variant)),
            _ => {
                let overrides = self.columns.request.overrides.iter().map(|(name, value)| (*name, &**value));
                let variant =
                    text.parse().and_then(|own: Variant| own.with(overrides)).map_err(RowError::Rules)?;
                self.last_rules = Some((text.into(), variant));
                Ok(Some(variant))
            }
        }
    }

    /// Whether the row's own numbers, so far, are more than one.
    pub fn has_several_numbers(&self) -> bool {
        let in_text =
            || numbers_in(&self.own.text, self.row.variant.game).is_ok_and(|numbers| numbers.len() > 1);
        self.own.numbers.len() > 1 || in_text()
    }

    #[inline]
    pub fn settle(&mut self) -> Result<(), RowError> {
        let Self { own, truth, row, .. } = self;
        let request = &self.columns.request;
        let rules =
            if self.has_truth { truth.rules.as_ref().or(own.rules.as_ref()) } else { own.rules.as_ref() };
        (row.has_rules, row.variant) = (rules.is_some(), *rules.unwrap_or(&request.variant));
        let outcome = own.finish(&row.variant);
        if self.has_truth {
            truth.finish(&row.variant)?;
            merge(own, outcome, truth)?;
        } else {
            outcome?;
        }
        if own.numbers.is_empty() {
            return Err(PuzzleError::NoNumbers.into());
        }
        std::mem::swap(&mut row.numbers, &mut own.numbers);
        (row.has_target, row.target) = (own.target.is_some(), own.target.take());
        if !row.has_target {
            row.target = request.target.clone().or(row.variant.game.target().map(Number::from));
            if let Some((name, _)) =
                self.maybe_target.take().filter(|(_, it)| Some(it) != row.target.as_ref())
            {
                return Err(RowError::MaybeTarget(excerpt(name.as_bytes())));
            }
        }
        Ok(())
    }
}

/// Moves the ground truth into `own`, whose columns count only where they can be read.
fn merge(own: &mut Part, outcome: Result<(), RowError>, truth: &mut Part) -> Result<(), RowError> {
    let sorted = |part: &Part| {
        let mut numbers = part.numbers.clone();
        numbers.sort_unstable();
        numbers
    };
    if truth.numbers.is_empty() {
        outcome?;
    } else if outcome.is_err() {
        own.clear();
    }
    let numbers_differ = !own.numbers.is_empty() && !truth.numbers.is_empty() && sorted(own) != sorted(truth);
    if numbers_differ || own.target.as_ref().zip(truth.target.as_ref()).is_some_and(|(a, b)| a != b) {
        return Err(RowError::TwoPuzzles);
    }
    if !truth.numbers.is_empty() {
        std::mem::swap(&mut own.numbers, &mut truth.numbers);
    }
    own.target = truth.target.take().or(own.target.take());
    Ok(())
}

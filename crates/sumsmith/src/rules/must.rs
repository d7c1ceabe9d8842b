//! The numbers that an answer must use.

use std::fmt;

use super::choices::write_items;
use super::error::RulesError;
use crate::base::excerpt;
use crate::math::Number;

/// The most numbers that [`Must`] can name. They are held in place, so that rules can be copied freely.
pub const MAX_MUST: usize = 8;

/// Given numbers that an answer must use, written `9,25` or `none`. A number named twice is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Must {
    /// Tops and bottoms, in rising order of value, and then `(0, 0)`s.
    numbers: [(i64, i64); MAX_MUST],
}

impl Must {
    /// No number is needed.
    pub const NONE: Self = Self { numbers: [(0, 0); MAX_MUST] };

    /// These numbers, in any order.
    pub fn new(numbers: impl IntoIterator<Item = Number>) -> Result<Self, RulesError> {
        let (mut must, mut numbers) = (Self::NONE, Vec::from_iter(numbers));
        numbers.sort();
        for (place, number) in numbers.iter().enumerate() {
            let parts = number.small().ok_or_else(|| RulesError::Must(excerpt(&number.to_string())))?;
            *must.numbers.get_mut(place).ok_or(RulesError::TooManyMusts)? = parts;
        }
        Ok(must)
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.numbers[0].1 == 0
    }

    /// The numbers, rising.
    pub fn iter(&self) -> impl Iterator<Item = Number> {
        self.numbers.iter().map_while(|&(top, bottom)| Number::from_lowest_terms(top, bottom))
    }

    /// The first of them that `numbers` has too few of.
    pub fn missing_from(&self, numbers: impl Iterator<Item = Number> + Clone) -> Option<Number> {
        self.iter().find(|wanted| {
            let is_it = |number: &Number| number == wanted;
            numbers.clone().filter(is_it).count() < self.iter().filter(is_it).count()
        })
    }
}

impl fmt::Display for Must {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_items(self.iter(), f)
    }
}

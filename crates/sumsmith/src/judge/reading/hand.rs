//! The tiles to hand while working is read. Each number takes the first tile that fits, which settles how the
//! text is read; `assign` may later find it another.

use smallvec::SmallVec;

use crate::judge::working::{Choice, Held, Leaf, Takes};
use crate::math::{Number, Numeral};
use crate::rules::MAX_NUMBERS;

/// How a result was written.
#[derive(Clone, PartialEq)]
pub(super) enum Form {
    Plain,
    Decimal,
    /// As a fraction with a top of this size, which may not be in lowest terms.
    Fraction(Number),
}

#[derive(Clone)]
struct Slot {
    tile: usize,
    value: Number,
    is_given: bool,
    form: Form,
}

/// Searched from the end, where the results are: a given number can do all that an equal result can, and more.
#[derive(Clone)]
pub(super) struct Hand(SmallVec<[Slot; 8]>);

impl Hand {
    #[inline]
    pub fn new(tiles: &[Held]) -> Self {
        let hold = |(tile, Held { value, is_given }): (usize, &Held)| Slot {
            tile,
            value: value.clone(),
            is_given: *is_given,
            form: Form::Plain,
        };
        let mut slots: SmallVec<[Slot; 8]> = tiles.iter().enumerate().rev().map(hold).collect();
        if slots.iter().any(|slot| !slot.is_given) {
            slots.sort_by_key(|slot| !slot.is_given);
        }
        Self(slots)
    }

    pub fn add(&mut self, tile: usize, value: Number, form: Form) {
        // Only steps with wrong numbers can fill a hand so, and a long answer must not pile them up.
        if self.0.len() > 2 * MAX_NUMBERS {
            self.0.remove(0);
        }
        self.0.push(Slot { tile, value, is_given: false, form });
    }

    pub fn has(&self, value: &Number) -> bool {
        self.0.iter().any(|slot| slot.value == *value)
    }

    /// Whether a fraction with this top spells a tile: `6/3` is a division, unless a result was written just so.
    pub fn has_fraction(&self, value: &Number, top: &Number) -> bool {
        let is_lowest = || !value.is_whole() && value.numerator().abs() == *top;
        let is_written = |slot: &Slot| matches!(&slot.form, Form::Fraction(written) if written == top);
        self.0.iter().any(|slot| slot.value == *value && (is_lowest() || is_written(slot)))
    }

    /// Uses up this very tile, and gives its value.
    pub fn take_tile(&mut self, tile: usize) -> Option<Number> {
        self.0.iter().position(|slot| slot.tile == tile).map(|at| self.0.remove(at).value)
    }

    /// Uses up what `leaf` stands for. A tile comes before digits, which can do more later on; but a decimal is
    /// most likely a numeral, unless a result was written as one.
    #[inline]
    pub fn take(&mut self, leaf: &Leaf) -> Choice {
        let is_decimal = leaf.numerals.iter().flatten().any(|numeral| numeral.decimals() > 0);
        let first =
            self.take_if(|slot| slot.value == leaf.value && (!is_decimal || slot.form == Form::Decimal));
        first.or_else(|| self.take_otherwise(leaf, is_decimal)).unwrap_or_default()
    }

    fn take_otherwise(&mut self, leaf: &Leaf, is_decimal: bool) -> Option<Choice> {
        let negated = |hand: &mut Self| {
            let size = leaf.may_negate.then(|| -leaf.value.clone())?;
            hand.take_if(|slot| slot.value == size).map(|choice| Choice { is_negated: true, ..choice })
        };
        let joined = |hand: &mut Self| {
            let mut numerals = leaf.numerals.into_iter().flatten();
            let (numeral, takes) =
                numerals.find_map(|numeral| Some((numeral, hand.take_digits(numeral)?)))?;
            Some(Choice { takes, numeral: Some(numeral), is_negated: leaf.may_negate })
        };
        match is_decimal {
            true => joined(self)
                .or_else(|| self.take_if(|slot| slot.value == leaf.value))
                .or_else(|| negated(self)),
            false => negated(self).or_else(|| joined(self)),
        }
    }

    #[inline]
    fn take_if(&mut self, fits: impl Fn(&Slot) -> bool) -> Option<Choice> {
        let tile = self.0.remove(self.0.iter().rposition(fits)?).tile;
        Some(Choice { takes: Takes::from_slice(&[tile]), numeral: None, is_negated: false })
    }

    fn take_digits(&mut self, numeral: Numeral) -> Option<Takes> {
        let mut takes = Takes::new();
        for digit in numeral.digits() {
            let digit = Number::from(i64::from(digit));
            let fits = |slot: &&Slot| slot.is_given && slot.value == digit && !takes.contains(&slot.tile);
            let tile = self.0.iter().rfind(fits)?.tile;
            takes.push(tile);
        }
        self.0.retain(|slot| !takes.contains(&slot.tile));
        Some(takes)
    }
}

//! The numerals that a part's digits can be written as.

use arrayvec::ArrayVec;

use super::parts::Part;
use super::steps::Steps;
use crate::limits::{Meter, Stop};
use crate::math::{Number, Numeral};
use crate::rules::{Extra, MAX_NUMBERS};

/// Far more than the rounding of 32 digits adds up to.
const SLACK: f64 = 1e-13;

type Digits = ArrayVec<u8, MAX_NUMBERS>;
type Visit<'a> = dyn FnMut(Numeral, Number) -> Result<(), Stop> + 'a;

/// Visits every legal numeral of all the part's tiles whose value is from `low` to `high`, and perhaps others.
pub(super) fn for_each(
    part: &Part,
    (low, high): (f64, f64),
    steps: &Steps,
    meter: &mut Meter,
    visit: &mut Visit,
) -> Result<(), Stop> {
    if !part.has_numerals {
        return Ok(());
    }
    let digits = part.tiles.iter().filter_map(|tile| tile.digit).collect();
    Writer { digits, choices: None, decimals: 0, low, high, steps, meter, visit }.write()
}

/// The same for numerals near one value, with any of `choices` in each of `length` places.
pub(super) fn for_each_of_any(
    choices: Digits,
    length: usize,
    value: f64,
    steps: &Steps,
    meter: &mut Meter,
    visit: &mut Visit,
) -> Result<(), Stop> {
    let digits = std::iter::repeat_n(0, length).collect();
    Writer { digits, choices: Some(&choices), decimals: 0, low: value, high: value, steps, meter, visit }
        .write()
}

struct Writer<'a, 'b, 'v> {
    /// Those before the place being filled are written, and the rest are still to be placed.
    digits: Digits,
    /// The digits that each place can have, if they are not those of a part.
    choices: Option<&'a [u8]>,
    decimals: usize,
    low: f64,
    high: f64,
    steps: &'a Steps,
    meter: &'a mut Meter<'b>,
    visit: &'a mut Visit<'v>,
}

impl Writer<'_, '_, '_> {
    fn write(mut self) -> Result<(), Stop> {
        (self.low, self.high) = (self.low * (1.0 - SLACK), self.high * (1.0 + SLACK));
        let count = self.digits.len();
        let mut unit = (1..count).fold(1.0, |unit, _| unit * 10.0);
        for decimals in 0..=if self.steps.has(Extra::Decimal) { count } else { 0 } {
            self.decimals = decimals;
            self.fill(0, 0.0, unit)?;
            unit /= 10.0;
        }
        Ok(())
    }

    /// Tries each digit at `place`, which is worth `unit`, after digits that are worth `so_far`.
    fn fill(&mut self, place: usize, so_far: f64, unit: f64) -> Result<(), Stop> {
        if place == self.digits.len() {
            self.meter.tick(256)?;
            for repeating in 0..=if self.steps.has(Extra::Repeating) { self.decimals } else { 0 } {
                if let Some(numeral) = Numeral::new(&self.digits, self.decimals, repeating)
                    && let Ok(value) = self.steps.rules.numeral(numeral)
                {
                    (self.visit)(numeral, value)?;
                }
            }
            return Ok(());
        }
        // The digits to come add one unit at most, even if they repeat.
        let (low, high) = (self.low, self.high);
        let worth = |digit: u8| {
            Some(so_far + f64::from(digit) * unit).filter(|&least| least <= high && least + unit >= low)
        };
        if let Some(choices) = self.choices {
            for (digit, least) in choices.iter().filter_map(|&digit| Some((digit, worth(digit)?))) {
                self.digits[place] = digit;
                self.fill(place + 1, least, unit / 10.0)?;
            }
            return Ok(());
        }
        let mut tried = 0u16;
        for from in place..if self.steps.is_ordered { place + 1 } else { self.digits.len() } {
            let digit = self.digits[from];
            if let Some(least) = worth(digit).filter(|_| tried >> digit & 1 == 0) {
                self.digits.swap(place, from);
                self.fill(place + 1, least, unit / 10.0)?;
                self.digits.swap(place, from);
            }
            tried |= 1 << digit;
        }
        Ok(())
    }
}

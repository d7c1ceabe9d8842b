//! The numerals that a part's digits can be written as.

use arrayvec::ArrayVec;

use super::parts::Part;
use super::steps::Steps;
use crate::limits::{Meter, Stop};
use crate::math::{Number, Numeral};
use crate::rules::{Extra, MAX_NUMBERS};

/// Far more than the rounding of 32 digits adds up to.
const SLACK: f64 = 1e-13;

/// Visits every legal numeral of all the part's tiles whose value is from `low` to `high`, and perhaps others.
pub(super) fn for_each(
    part: &Part,
    (low, high): (f64, f64),
    steps: &Steps,
    meter: &mut Meter,
    visit: &mut dyn FnMut(Numeral, Number) -> Result<(), Stop>,
) -> Result<(), Stop> {
    if !part.has_numerals {
        return Ok(());
    }
    let (low, high) = (low * (1.0 - SLACK), high * (1.0 + SLACK));
    let digits = part.tiles.iter().filter_map(|tile| tile.digit).collect();
    let mut writer = Writer { digits, decimals: 0, low, high, steps, meter, visit };
    let mut unit = (1..part.len()).fold(1.0, |unit, _| unit * 10.0);
    for decimals in 0..=if steps.has(Extra::Decimal) { part.len() } else { 0 } {
        writer.decimals = decimals;
        writer.fill(0, 0.0, unit)?;
        unit /= 10.0;
    }
    Ok(())
}

struct Writer<'a, 'b> {
    digits: ArrayVec<u8, MAX_NUMBERS>,
    decimals: usize,
    low: f64,
    high: f64,
    steps: &'a Steps,
    meter: &'a mut Meter<'b>,
    visit: &'a mut dyn FnMut(Numeral, Number) -> Result<(), Stop>,
}

impl Writer<'_, '_> {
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
        let mut tried = 0u16;
        for from in place..if self.steps.is_ordered { place + 1 } else { self.digits.len() } {
            let digit = self.digits[from];
            let least = so_far + f64::from(digit) * unit;
            // The digits to come add one unit at most, even if they repeat.
            if tried >> digit & 1 == 0 && least <= self.high && least + unit >= self.low {
                self.digits.swap(place, from);
                self.fill(place + 1, least, unit / 10.0)?;
                self.digits.swap(place, from);
            }
            tried |= 1 << digit;
        }
        Ok(())
    }
}

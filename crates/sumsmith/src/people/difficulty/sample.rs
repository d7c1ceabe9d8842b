//! An estimate of the chance of all ways to a target, where there are too many to add up.
//!
//! Each trial takes first steps at random, as likely as a person is to, until so few tiles are left that their
//! ways can be added up. Weighted by all that it could have done instead, that stands for the whole sum.

use super::Weights;
use super::costs::Operand;
use super::tally::{Pricer, Tally, Tile};
use crate::base::{Random, SortShort};
use crate::limits::{Budget, Stop};
use crate::rules::Puzzle;

const TRIALS: u64 = 128;
/// A trial adds up the ways of this many tiles. One more would take fifteen times as long.
const LEFT: usize = 5;

/// The estimate for ways of `size` numbers, as a cost. It is infinite if no trial made the target.
pub(super) fn cost(puzzle: &Puzzle, size: usize, weights: &Weights, budget: &Budget) -> Result<f64, Stop> {
    let pricer = Pricer::new(puzzle, weights);
    let mut logarithms = Vec::new();
    for trial in 0..TRIALS {
        budget.poll()?;
        let mut random = Random::new(0, trial);
        let (mut tiles, mut logarithm) = choose(puzzle, size, &mut random);
        while tiles.len() > LEFT && logarithm.is_finite() {
            // A way can begin with any step between two tiles, and so would be met by several trials. A random
            // tree with n leaves has n (n - 1) / (4n - 6) such steps.
            let count = tiles.len() as f64;
            let beginnings = count * (count - 1.0) / (4.0 * count - 6.0);
            logarithm += libm::log(take_step(&mut tiles, &pricer, &mut random) / beginnings);
        }
        if logarithm.is_finite() {
            logarithms.push(logarithm + libm::log(Tally::new(pricer, tiles, budget).chance_of_all()?));
        }
    }
    // The chances themselves may be past the range of a float, so they are added as shares of the largest.
    let Some(largest) = logarithms.iter().copied().reduce(f64::max).filter(|largest| largest.is_finite())
    else {
        return Ok(f64::INFINITY);
    };
    let shares: f64 = logarithms.iter().map(|logarithm| libm::exp(logarithm - largest)).sum();
    Ok(-largest - libm::log(shares / TRIALS as f64))
}

/// `size` of the numbers, with all that must be used, and the logarithm of how many such choices there are.
fn choose(puzzle: &Puzzle, size: usize, random: &mut Random) -> (Vec<Tile>, f64) {
    let (mut free, mut chosen) = (puzzle.numbers().to_vec(), Vec::from_iter(puzzle.rules().must.iter()));
    free.sort_short();
    for number in &chosen {
        free.remove(free.binary_search(number).expect("a puzzle has the numbers that it must use"));
    }
    let mut logarithm = 0.0;
    for taken in 0..size - chosen.len() {
        logarithm += libm::log(free.len() as f64 / (taken + 1) as f64);
        chosen.push(free.remove(random.index(free.len())));
    }
    (chosen.into_iter().map(|value| Tile { value, is_made: false }).collect(), logarithm)
}

/// Joins two of the tiles by a step drawn by its chance, and gives the chance of all the steps.
fn take_step(tiles: &mut Vec<Tile>, pricer: &Pricer, random: &mut Random) -> f64 {
    tiles.sort_short();
    let (mut steps, mut total) = (Vec::new(), 0.0);
    let operand = |place: usize| Operand { value: &tiles[place].value, is_made: tiles[place].is_made };
    // Equal tiles give the same steps, so only the first that is free is taken.
    let is_first = |place: usize, free: usize| place == free || tiles[place] != tiles[place - 1];
    for a in (0..tiles.len()).filter(|&a| is_first(a, 0)) {
        for b in (a + 1..tiles.len()).filter(|&b| is_first(b, a + 1)) {
            for (result, chance) in pricer.steps(operand(a), operand(b)) {
                total += chance;
                steps.push((total, a, b, result));
            }
        }
    }
    let drawn = total * random.below(1 << 32) as f64 / (1u64 << 32) as f64;
    if let Some((_, a, b, value)) = steps.into_iter().find(|step| step.0 > drawn) {
        tiles[a] = Tile { value, is_made: true };
        tiles.remove(b);
    }
    total
}

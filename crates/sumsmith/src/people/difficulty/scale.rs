//! From a difficulty to a level, and to a place among a game's puzzles.

use hashbrown::hash_map::Entry;

use super::chance::opening;
use super::fitted::THRESHOLDS;
use super::places::PLACES;
use super::tally::Tally;
use super::weights;
use crate::base::{Random, word_enum};
use crate::limits::{Budget, Stop};
use crate::rules::{Game, Must, Puzzle, Rules, Use};
use crate::search::Workspace;

word_enum! {
    /// Which third of a game's solvable deals a puzzle is in.
    Level as "level" {
        /// The easiest third.
        Easy = "easy",
        /// The middle third.
        Medium = "medium",
        /// The hardest third.
        Hard = "hard",
    }
}

/// A rating for people to read: "hard, harder than 82% of this game's puzzles".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The level.
    pub level: Level,
    /// See [`Rating::harder_than`](crate::Rating::harder_than).
    pub harder_than: Option<u8>,
}

/// The difficulties at which medium and hard begin.
pub(super) struct Scale([f64; 2]);

/// How many solvable puzzles set the thresholds under a low ceiling, and how many are drawn at most to find them.
const SAMPLE: [usize; 2] = [150, 1500];

impl Workspace {
    /// The scale for a puzzle of `game`.
    pub(super) fn scale(&mut self, game: Game, puzzle: &Puzzle, budget: &Budget) -> Result<Scale, Stop> {
        let (mut rules, count) = (puzzle.rules(), puzzle.numbers().len().min(6));
        // A game whose usual deals have no rating borrows from the game that its weights come from.
        let lender = if rules.usage == Use::All { Game::TwentyFour } else { Game::Countdown };
        let usual = [game, lender].into_iter().find_map(|game| entry(THRESHOLDS, game));
        let usual = *usual.expect("the games that were measured have thresholds");
        let Some(ceiling) = rules.ceiling.filter(|&ceiling| ceiling < game.range().last()) else {
            return Ok(Scale(usual));
        };
        // Beside the game's own deals all of these would be easy, so they are measured against their like.
        rules.must = Must::NONE;
        if let Entry::Vacant(place) = self.thresholds.entry((rules, count)) {
            place.insert(thirds(rules, count, ceiling, budget)?.unwrap_or_default());
        }
        Ok(Scale(Some(self.thresholds[&(rules, count)]).filter(|own| own[0] < own[1]).unwrap_or(usual)))
    }
}

/// The difficulties that cut a sample of puzzles with `count` small numbers into thirds, if enough can be solved.
fn thirds(rules: Rules, count: usize, ceiling: i64, budget: &Budget) -> Result<Option<[f64; 2]>, Stop> {
    let (mut random, mut sample) = (Random::new(0, 0), Vec::new());
    let mut draw = |most: i64| 1 + random.below(most as u64) as i64;
    for _ in 0..SAMPLE[1] {
        let numbers = Vec::from_iter((0..count).map(|_| draw(ceiling.min(10))));
        let Ok(puzzle) = Puzzle::new(&numbers, draw(ceiling), rules) else { return Ok(None) };
        let chance = Tally::of_puzzle(&puzzle, weights(&rules), budget).chance(rules.sizes(count))?;
        if chance > 0.0 && !puzzle.numbers().contains(puzzle.target()) {
            sample.push(-libm::log(chance * opening::<0>(&puzzle, weights(&rules)).total));
        }
        if sample.len() == SAMPLE[0] {
            sample.sort_by(f64::total_cmp);
            return Ok(Some([1, 2].map(|third| sample[third * SAMPLE[0] / 3])));
        }
    }
    Ok(None)
}

impl Scale {
    pub fn level(&self, difficulty: f64) -> Level {
        Level::ALL[self.0.iter().filter(|&&threshold| difficulty >= threshold).count()]
    }

    /// The least difficulty of a level.
    pub fn start(&self, level: Level) -> f64 {
        [f64::NEG_INFINITY, self.0[0], self.0[1]][level as usize]
    }
}

fn entry<T>(table: &[(Game, T)], game: Game) -> Option<&T> {
    table.iter().find(|(other, _)| *other == game).map(|(_, entry)| entry)
}

/// The percentage of the game's solvable deals that are easier.
pub(super) fn place(game: Game, difficulty: f64, level: Level) -> Option<u8> {
    // A level by other thresholds says nothing of the game's own deals.
    let marks = entry(PLACES, game)
        .filter(|_| entry(THRESHOLDS, game).is_some_and(|&own| Scale(own).level(difficulty) == level))?;
    let above = marks.partition_point(|&mark| mark < difficulty).clamp(1, marks.len() - 1);
    let part = (difficulty - marks[above - 1]) / (marks[above] - marks[above - 1]);
    let percent = 100.0 * ((above - 1) as f64 + part) / (marks.len() - 1) as f64;
    // The thresholds come from another sample, and the two must not contradict each other.
    let third = 33 * level as u8;
    Some((percent as u8).clamp(third, third + 33))
}

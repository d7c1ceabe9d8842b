//! From a difficulty to a level, and to a place among a game's puzzles.

use super::fitted::THRESHOLDS;
use super::places::PLACES;
use crate::base::word_enum;
use crate::rules::{Game, Rules, Use};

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

impl Scale {
    /// The game's own. A game whose usual deals have no rating borrows that of the game which its weights come from.
    pub fn of(game: Game, rules: &Rules) -> Self {
        let lender = if rules.usage == Use::All { Game::TwentyFour } else { Game::Countdown };
        let thresholds = [game, lender].into_iter().find_map(|game| entry(THRESHOLDS, game));
        Self(*thresholds.expect("the games that were measured have thresholds"))
    }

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
    let marks = entry(PLACES, game)?;
    let above = marks.partition_point(|&mark| mark < difficulty).clamp(1, marks.len() - 1);
    let part = (difficulty - marks[above - 1]) / (marks[above] - marks[above - 1]);
    let percent = 100.0 * ((above - 1) as f64 + part) / (marks.len() - 1) as f64;
    // The thresholds come from another sample, and the two must not contradict each other.
    let third = 33 * level as u8;
    Some((percent as u8).clamp(third, third + 33))
}

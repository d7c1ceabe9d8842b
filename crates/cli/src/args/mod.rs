//! The options that commands share.

mod choice;
mod deck;
mod puzzle;
mod rules;
mod run;

pub use choice::choice;
pub use deck::{DeckArgs, DrawArgs, RangeArgs};
pub use puzzle::PuzzleArgs;
pub use rules::RuleArgs;
pub use run::{RunArgs, seconds};

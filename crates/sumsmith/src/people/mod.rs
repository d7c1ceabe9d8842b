//! What is known of people: how hard they find a puzzle, and which solution they find.

mod difficulty;

pub use difficulty::{COSTS, Level, Rating, Weights};

//! What is known of people: how hard they find a puzzle, and which solution they find.

mod difficulty;
mod misses;
mod prefer;

pub use difficulty::{COSTS, Level, Rating, Weights};
pub use misses::Miss;
pub use prefer::{Prefer, Shown};

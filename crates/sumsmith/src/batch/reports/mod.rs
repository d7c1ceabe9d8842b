//! Reports on files of puzzles and of answers.

mod audit;
mod fields;
mod summary;

pub use audit::{Audit, Auditor, Example, Flagged};
pub use summary::{Summaries, Summary};

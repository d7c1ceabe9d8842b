//! Finding answers. [`engine`] chooses between the [`tuned`] search for four operations and the [`general`]
//! one for every other rule. A puzzle of many numbers that can only be one [`run`] has a search of its own.

mod answer;
mod engine;
pub(crate) mod general;
pub(crate) mod plain;
mod run;
mod solver;
pub(crate) mod tuned;

pub use answer::{Answer, Solutions, Status};
pub(crate) use engine::{CensusEngine, RangeEngine, Workspace};
pub use solver::Solver;
pub(crate) use solver::Team;

//! Bounds on a search: time, memory, threads, and a caller who can watch and cancel.

mod budget;
mod settings;

pub(crate) use budget::{Budget, Meter, on_own_thread, on_threads};
pub use settings::{Limits, Monitor, Progress, Stage, Stop};

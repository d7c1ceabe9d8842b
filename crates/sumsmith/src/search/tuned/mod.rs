//! The search for four operations, which works from both ends: [`tables`] forward from the numbers, and
//! [`walk`] backward from the target. `docs/search.md` explains it.

mod basic;
mod builder;
pub(crate) mod distinct;
mod domain;
mod exact;
mod few;
mod filter;
mod folding;
mod levels;
mod link;
mod memo;
mod naturals;
mod nearest;
mod quartet;
mod rationals;
mod repeats;
mod residues;
mod search;
mod short;
mod sketch;
mod strategy;
mod subsets;
mod sweep;
mod table;
mod tables;
mod task;
mod walk;
mod ways;
mod window;

pub(crate) use basic::{Basic, Family};
pub(crate) use search::Search;
pub(crate) use strategy::Tuned;
pub(crate) use sweep::{Chart, ones};
pub(crate) use task::Task;
pub(crate) use ways::{Join, VertexId, Visitor, Way, Ways};

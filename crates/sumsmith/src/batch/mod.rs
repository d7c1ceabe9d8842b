//! Many puzzles at once: deals, target maps, the census, and reports on files of them.

mod census;
mod deal;
mod reports;
mod targets;

pub use census::{Census, CensusError, MAX_SETS};
pub use deal::{DealError, DealOptions, Dealer, Dealt, Exclusions, Shard, Solvable, Split};
pub use reports::*;
pub use targets::{Need, Targets};

//! Many puzzles at once: deals, target maps, the census, and reports on files of them.

mod census;
mod deal;
mod job;
mod key;
mod reports;
mod sets;
mod targets;

pub use census::{Census, CensusError, MAX_SETS};
pub use deal::{
    DealError, DealOptions, Dealer, Dealt, Excluded, ExclusionList, Exclusions, Filter, Needs, Shard,
    Solvable, Split, SplitBy,
};
pub use reports::*;
pub use targets::{Need, Targets};

//! A puzzle under way. A [`Position`] is the tiles to hand, and everything else here stands on it: a [`Match`]
//! for people, and labels, episodes and traces for training.

mod action;
mod entry;
mod episode;
mod hint;
mod labels;
mod matches;
mod placings;
mod position;
mod round;
mod tile;
mod trace;
mod turn;

pub use action::{Action, Line, Refusal};
pub use episode::{Episode, Feedback};
pub use hint::Hint;
pub use labels::{Label, Labels};
pub use matches::{Match, Score};
pub use position::Position;
pub use round::{Declaration, Ending, Round};
pub use tile::Tile;
pub use trace::{Event, Heuristic, MAX_EVENTS, Strategy, Trace, TraceOptions};
pub use turn::Turn;

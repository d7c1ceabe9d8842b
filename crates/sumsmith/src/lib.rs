//! A fast, exact engine for arithmetic target puzzles: combine given numbers with `+ - * /` to make a
//! target, as in Countdown's numbers round and the 24 game.
//!
//! ```
//! use sumsmith::{Game, Puzzle, Solver};
//!
//! let puzzle = Puzzle::new(&[8, 3, 8, 3], 24, Game::TwentyFour.rules())?;
//! let answer = Solver::default().solve(&puzzle);
//! let expression = answer.expression().expect("this hand has a solution");
//! assert_eq!(expression.to_string(), "8 / (3 - 8 / 3)");
//! assert_eq!(expression.steps()[1].to_string(), "3 - 8/3 = 1/3");
//! # Ok::<(), sumsmith::PuzzleError>(())
//! ```
//!
//! The library does no I/O and has no global state. Time, memory, threads, progress and cancellation
//! come from the caller, as [`Limits`].

#![warn(missing_docs)]

// Each group imports only from itself and from the groups above it.

mod limits;
mod number;
mod op;
mod random;
mod words;

mod deck;
mod expression;
mod game;
mod puzzle;
mod record;
mod rules;

mod judge;
mod search;

mod answer;
mod distinct;
mod folding;
mod solver;
mod strategy;

mod census;
mod deal;
mod difficulty;
mod hint;
mod targets;

pub use answer::{Answer, Solutions, Status};
pub use census::{Census, CensusError, MAX_SETS};
pub use deal::{DealError, DealOptions, Dealer, Dealt, Exclusions, Shard, Solvable, Split};
pub use deck::{Deck, DeckError, MAX_POOL, MAX_TARGETS, Pool, Span};
pub use difficulty::{COSTS, Level, Rating, Weights};
pub use expression::{Expression, Step};
pub use game::Game;
pub use judge::{Judge, Judgement, MAX_ANSWER, MAX_DEPTH, MAX_TEXT, Verdict};
pub use limits::{Limits, Monitor, Progress, Stage, Stop};
pub use number::{Number, write_integer};
pub use op::{Op, Ops};
pub use puzzle::{MAX_MAGNITUDE, MAX_NUMBERS, Numbers, Puzzle, PuzzleError, parse_number, parse_numbers};
pub use record::{Field, Record};
pub use rules::{Arithmetic, Fault, Rules, Use};
pub use solver::Solver;
pub use targets::{Need, Targets};
pub use words::{ChoiceError, excerpt};

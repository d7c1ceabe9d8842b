//! A fast, exact engine for arithmetic target puzzles: combine given numbers to make a target, as in
//! Countdown's numbers round, the 24 game and four fours.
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

// The layers, in order: each imports only from those above it, and its `mod.rs` says what it makes public.

mod base;

mod math;

mod rules;

mod limits;

mod judge;

mod search;

mod people;

mod play;

mod batch;

mod text;

pub use base::*;
pub use batch::*;
pub use judge::*;
pub use limits::*;
pub use math::*;
pub use people::*;
pub use play::*;

pub use rules::*;
pub use search::*;
pub use text::*;

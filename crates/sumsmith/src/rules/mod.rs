//! What a puzzle is: rules and their options, games as data, puzzles and decks. Each is checked once, when
//! it is made, and trusted from then on.

mod choices;
mod deck;
mod error;
mod game;
mod given;
mod legal;
mod must;
mod options;
mod puzzle;

pub use choices::{Arithmetic, Extra, Extras, MAX_NUMBERS, Order, Use};
pub use deck::{Deck, DeckError, MAX_POOL, MAX_TARGETS, Pool, Span};
pub use error::{PuzzleError, RulesError};
pub use game::{Game, Pieces};
pub use given::*;
pub use legal::{Fault, Rules};
pub use must::{MAX_MUST, Must};
pub use options::{RuleOption, Variant};
pub use puzzle::{Givens, Numbers, Puzzle};

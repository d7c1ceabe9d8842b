//! What every layer uses, and none of it about puzzles.

mod random;
mod words;

pub(crate) use random::Random;
pub use words::ChoiceError;
pub(crate) use words::{excerpt, word_enum};

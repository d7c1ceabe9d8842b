//! What every layer uses, and none of it about puzzles.

mod compatible;
mod random;
mod short;
mod words;

pub(crate) use compatible::{is_nfkc, nfkc};
pub(crate) use random::Random;
pub(crate) use short::SortShort;
pub use words::ChoiceError;
pub(crate) use words::{excerpt, word_enum};

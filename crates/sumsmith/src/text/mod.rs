//! Every sentence for people. The layers above give typed causes, and a [`Voice`] puts them into words.

#[macro_use]
mod voice;

mod batch;
mod judge;
mod languages;
mod limits;
mod people;
mod play;
mod prompt;
mod pupil;
mod rules;

pub use languages::Language;
pub use prompt::Prompt;
pub use pupil::Instruction;
pub use voice::{Count, FrontEnd, Setting, Voice, Words};

//! The library, tested through its public face against plain reference code and published counts.

mod census;
mod deal;
mod difficulty;
mod distinct;
mod easiest;
mod general;
mod generate;
mod given;
mod judge;
mod limits;
mod play;
mod reference;
mod reports;
mod rules;
mod solve;

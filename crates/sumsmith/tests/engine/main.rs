//! The library, tested through its public face against plain reference code and published counts.

mod census;
mod deal;
mod difficulty;
mod distinct;
mod generate;
mod judge;
mod limits;
mod reference;
mod solve;

//! The library, tested through its public face against plain reference code and published counts.

mod census;
mod distinct;
mod generate;
mod judge;
mod limits;
mod reference;
mod solve;

//! Numbers, operations and expressions, with no rule of any game.

/// Implements `Display` and `Debug` through a type's `write`, which hot loops call to spare the formatter.
macro_rules! display_as_written {
    ($($name:ty),+) => {$(
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut text = String::new();
                self.write(&mut text);
                f.pad(&text)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    )+};
}

mod expression;
mod notation;
mod number;
mod number_powers;
mod numeral;
mod op;
pub(crate) mod powers;
mod record;
mod step;

pub use expression::{Expression, Node, Term};
pub(crate) use number::write_integer;
pub use number::{MAX_MAGNITUDE, Number, NumberError};
pub use numeral::Numeral;
pub(crate) use op::Rank;
pub use op::{Op, Ops, Unary};
pub use record::{Field, Record};
pub use step::{Move, Operand, Step};

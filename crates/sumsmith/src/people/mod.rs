//! What is known of people: how hard they find a puzzle, and which solution they find.

/// Declares an enum of the things that a model has weights for, and a list of what each means.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident, $visibility:vis $list:ident: $($variant:ident: $meaning:literal,)+) => {
        #[derive(Clone, Copy)]
        pub(super) enum $name { $($variant,)+ }

        $(#[$doc])*
        $visibility const $list: [&str; [$($meaning),+].len()] = [$($meaning),+];
    };
}

mod choice;
mod difficulty;
mod likely;
mod misses;
mod order;
mod prefer;

pub use choice::Choice;
pub use difficulty::{COSTS, Level, Rating, Standing, Weights};
pub use misses::Miss;
pub use prefer::{Prefer, Shown};

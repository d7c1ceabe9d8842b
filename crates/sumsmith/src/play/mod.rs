//! A puzzle under way: positions, matches, hints and traces.

mod hint;

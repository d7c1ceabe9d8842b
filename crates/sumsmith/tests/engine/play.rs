//! Positions, matches, hints and traces.

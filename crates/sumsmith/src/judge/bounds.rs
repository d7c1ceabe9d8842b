//! How much the judge reads.

/// The longest answer, in bytes.
pub const MAX_ANSWER: usize = 64 << 10;
/// The longest text to look for an answer in, in bytes.
pub const MAX_TEXT: usize = 4 << 20;
/// How deep brackets, powers and roots can go.
pub const MAX_DEPTH: usize = 200;

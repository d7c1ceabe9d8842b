//! The libraries that decode Parquet and xlsx panic on some damaged files.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread is decoding Parquet or xlsx. A program that aborts on a panic can ask this in its panic
/// hook, and report a damaged file. In any other program such a panic becomes an error by itself.
pub fn is_decoding() -> bool {
    IS_DECODING.get()
}

/// Runs `decode`, and gives `None` if it panics.
pub fn decoding<T>(decode: impl FnOnce() -> T) -> Option<T> {
    IS_DECODING.set(true);
    let outcome = catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(false);
    outcome.ok()
}

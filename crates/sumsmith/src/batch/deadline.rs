//! A time limit that spans many searches.

use std::time::Instant;

use crate::limits::Limits;

/// When [`Limits::timeout`] runs out. Without a timeout the clock is never read, since a browser has none.
#[derive(Clone, Copy)]
pub(super) struct Deadline(Option<Instant>);

impl Deadline {
    pub fn start(limits: &Limits) -> Self {
        Self(limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    #[inline]
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }
}

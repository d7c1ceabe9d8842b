//! Limits for a job of many searches.

use std::sync::Arc;
use std::time::Instant;

use crate::limits::{Limits, Monitor, Progress, Stage};

/// One time limit for many searches, and one count of progress in place of theirs.
#[derive(Clone)]
pub(super) struct Job {
    /// For the searches. Their monitor can only cancel.
    pub limits: Limits,
    monitor: Option<Arc<dyn Monitor>>,
    /// Without a timeout the clock is never read, since a browser has none.
    deadline: Option<Instant>,
}

struct OnlyCancels(Arc<dyn Monitor>);

impl Monitor for OnlyCancels {
    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}

impl Job {
    pub fn start(limits: &Limits) -> Self {
        let monitor = limits.monitor.clone();
        let quiet = monitor.clone().map(|monitor| Arc::new(OnlyCancels(monitor)) as _);
        let mut job = Self { limits: Limits { monitor: quiet, ..limits.clone() }, monitor, deadline: None };
        job.restart();
        job
    }

    /// Gives it the whole timeout again.
    pub fn restart(&mut self) {
        self.deadline = self.limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    }

    #[inline]
    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The limits for a search that starts now.
    pub fn left(&self) -> Limits {
        let timeout = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        Limits { timeout, ..self.limits.clone() }
    }

    /// Runs the caller's own work, such as writing to a slow pipe, with the clock stopped.
    pub fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let started = self.deadline.map(|_| Instant::now());
        let result = work();
        self.deadline = self
            .deadline
            .zip(started)
            .and_then(|(deadline, started)| deadline.checked_add(started.elapsed()));
        result
    }

    pub fn report(&self, stage: Stage, done: u64, total: u64) {
        if let Some(monitor) = &self.monitor {
            monitor.progress(Progress { stage, done, total });
        }
    }
}

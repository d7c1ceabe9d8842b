//! Limits for a job of many searches.

use std::sync::Arc;
use std::time::Instant;

use crate::limits::{Limits, Monitor, Progress, Stage, Stop};
use crate::search::Solver;

/// One time limit for many searches, and one count of progress in place of theirs.
#[derive(Clone)]
pub(super) struct Job {
    /// For the searches. Their monitor can only cancel.
    pub limits: Limits,
    monitor: Option<Arc<dyn Monitor>>,
    /// Without a timeout the clock is never read, since a browser has none.
    deadline: Option<Instant>,
}

/// Cancels when the caller's monitor does or a deadline passes, and tells nobody of progress.
struct Canceller(Option<Arc<dyn Monitor>>, Option<Instant>);

impl Monitor for Canceller {
    fn cancelled(&self) -> bool {
        self.0.as_ref().is_some_and(|monitor| monitor.cancelled()) || has_passed(self.1)
    }
}

#[inline]
fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

impl Job {
    pub fn start(limits: &Limits) -> Self {
        let monitor = limits.monitor.clone();
        let quiet = Some(Arc::new(Canceller(monitor.clone(), None)) as _);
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
        has_passed(self.deadline)
    }

    /// The limits for a search that starts now.
    pub fn left(&self) -> Limits {
        let timeout = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        Limits { timeout, ..self.limits.clone() }
    }

    /// Makes a solver's searches end with the job, even one that has waited for its turn at the memory. They then
    /// say that they were cancelled, which [`cause`](Self::cause) puts right.
    pub fn govern(&self, solver: &mut Solver) {
        let monitor = Arc::new(Canceller(self.monitor.clone(), self.deadline));
        solver.set_limits(Limits { timeout: None, monitor: Some(monitor), ..self.limits.clone() });
    }

    /// What really stopped a governed search.
    pub fn cause(&self, stop: Stop) -> Stop {
        if stop == Stop::Cancelled && !self.limits.is_cancelled() { Stop::Timeout } else { stop }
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

//! What a caller chooses, and what it hears back.

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, thread};

/// What one search may use.
#[derive(Clone)]
pub struct Limits {
    /// The time for one puzzle. The clock is read only if this is set, and only once a search runs long.
    pub timeout: Option<Duration>,
    /// Bytes, for all threads together.
    pub memory: usize,
    /// How many threads may work at once. Results do not depend on it.
    pub threads: usize,
    /// Hears of progress, and can cancel.
    pub monitor: Option<Arc<dyn Monitor>>,
}

impl Limits {
    /// The default `timeout`, in seconds.
    pub const DEFAULT_SECONDS: u64 = 60;
    /// The default `memory`, in MiB.
    pub const DEFAULT_MIB: usize = 2048;

    /// No bound on time or memory, on one thread.
    pub const NONE: Self = Self { timeout: None, memory: usize::MAX, threads: 1, monitor: None };

    /// Whether the monitor has cancelled the job.
    pub fn is_cancelled(&self) -> bool {
        self.monitor.as_ref().is_some_and(|monitor| monitor.cancelled())
    }

    /// The number of cores that this process may use.
    pub fn cores() -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }
}

/// A minute, 2 GiB and one thread.
impl Default for Limits {
    fn default() -> Self {
        let timeout = Some(Duration::from_secs(Self::DEFAULT_SECONDS));
        Self { timeout, memory: Self::DEFAULT_MIB << 20, threads: 1, monitor: None }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { timeout, memory, threads, .. } = self;
        write!(f, "Limits {{ timeout: {timeout:?}, memory: {memory}, threads: {threads}, .. }}")
    }
}

/// The caller's window on a long job. Its methods are called often and from any thread.
pub trait Monitor: Send + Sync {
    /// Whether to stop now, with the best found so far.
    fn cancelled(&self) -> bool;

    /// Says how far the job has come.
    fn progress(&self, _progress: Progress) {}
}

/// How far a job has come in its present stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// The parts finished.
    pub done: u64,
    /// The parts in all.
    pub total: u64,
}

/// A stretch of work with its own progress. It prints as a short label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Working out what each subset of this many numbers can make.
    Tables(usize),
    /// Trying the expressions that use this many numbers.
    Search(usize),
    /// Going through a game's sets one by one.
    Sets,
    /// Dealing puzzles.
    Deal,
    /// Answering the targets of a range.
    Targets,
}

/// Why a job ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// [`Limits::timeout`] passed.
    Timeout,
    /// Going on would have taken more than [`Limits::memory`].
    Memory,
    /// The [`Monitor`] cancelled it.
    Cancelled,
}

//! Keeping one job within its limits, on one thread or several.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{OnceLock, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use super::settings::{Limits, Progress, Stage, Stop};

/// The account of one job against its [`Limits`], shared by the job's threads.
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    started: OnceLock<Instant>,
    stopped: OnceLock<Stop>,
    bytes: AtomicUsize,
    max_bytes: usize,
    threads: usize,
    /// Whether running out of memory only means waiting for more.
    is_trial: bool,
}

impl<'a> Budget<'a> {
    #[inline]
    pub fn new(limits: &'a Limits) -> Self {
        // The rest is left for the program itself, and for what the allocator wastes.
        let max_bytes = (limits.memory / 8 * 7).saturating_sub(6 << 20).max(1 << 20);
        let (started, stopped) = Default::default();
        Self {
            limits,
            started,
            stopped,
            bytes: 0.into(),
            max_bytes,
            threads: limits.threads,
            is_trial: false,
        }
    }

    /// For one thread of a team. All of them together get a quarter of the memory at most.
    #[inline]
    pub fn for_team_member(limits: &'a Limits) -> Self {
        let whole = Self::new(limits);
        Self {
            max_bytes: (whole.max_bytes / 4 / limits.threads).min(48 << 20),
            threads: 1,
            is_trial: true,
            ..whole
        }
    }

    /// For the one member of a team whose turn it is to work on something large.
    pub fn for_team_turn(limits: &'a Limits) -> Self {
        let whole = Self::new(limits);
        let others = Self::for_team_member(limits).max_bytes * (limits.threads - 1);
        Self { max_bytes: whole.max_bytes - others, ..whole }
    }

    /// Accounts for memory kept from an earlier job.
    #[inline]
    pub fn hold(&mut self, bytes: usize) {
        *self.bytes.get_mut() = bytes;
    }

    /// Checks the clock and the monitor. Once stopped, a budget stays stopped.
    pub fn poll(&self) -> Result<(), Stop> {
        if let Some(&stop) = self.stopped.get() {
            Err(stop)
        } else if self.limits.is_cancelled() {
            Err(self.stop(Stop::Cancelled))
        } else if self
            .limits
            .timeout
            .is_some_and(|time| self.started.get_or_init(Instant::now).elapsed() >= time)
        {
            Err(self.stop(Stop::Timeout))
        } else {
            Ok(())
        }
    }

    fn stop(&self, reason: Stop) -> Stop {
        *self.stopped.get_or_init(|| reason)
    }

    /// What stopped the job, if anything has.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped.get().copied()
    }

    /// Accounts for memory about to be allocated.
    pub fn charge(&self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.max_bytes
            || self.bytes.fetch_add(bytes, Relaxed).saturating_add(bytes) > self.max_bytes
        {
            return Err(self.stop(Stop::Memory));
        }
        Ok(())
    }

    pub fn refund(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes, Relaxed);
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn bytes_used(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    pub fn bytes_left(&self) -> usize {
        self.max_bytes.saturating_sub(self.bytes_used())
    }

    /// Whether to go without `bytes` of something that only saves time.
    pub fn must_spare(&self, bytes: usize) -> bool {
        !self.is_trial && bytes > self.bytes_left() / 2
    }

    /// Makes room in `vec` for `more` items, if the memory allows.
    #[inline]
    pub fn reserve<T>(&self, vec: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if vec.capacity() - vec.len() >= more { Ok(()) } else { self.grow(vec, more) }
    }

    /// Makes `vec` at least `length` long, if the memory allows.
    #[inline(always)]
    pub fn extend_to<T: Clone>(&self, vec: &mut Vec<T>, length: usize, filler: T) -> Result<(), Stop> {
        if vec.len() < length {
            self.reserve(vec, length - vec.len())?;
            vec.resize(length, filler);
        }
        Ok(())
    }

    #[cold]
    fn grow<T>(&self, vec: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let capacity = vec.len().saturating_add(more).max(vec.len() + vec.len() / 2).max(8);
        self.charge((capacity - vec.capacity()).saturating_mul(size_of::<T>()))?;
        vec.try_reserve_exact(capacity - vec.len()).map_err(|_| self.stop(Stop::Memory))
    }

    /// Runs `work` on each of `tasks`, starting them in order, on all threads if `parallel`.
    /// Each thread has its own `S` for scratch space.
    pub fn run<T: Send, S: Default>(
        &self,
        stage: Stage,
        parallel: bool,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(&mut S, T) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let total = tasks.len() as u64;
        let threads = if parallel { self.threads.min(tasks.len()) } else { 1 };
        let queue = std::sync::Mutex::new(tasks.zip(0..));
        let worker = || {
            let mut scratch = S::default();
            while let Some((task, done)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                if let Some(monitor) = &self.limits.monitor {
                    monitor.progress(Progress { stage, done, total });
                }
                if let Err(stop) = self.poll().and_then(|()| work(&mut scratch, task)) {
                    self.stop(stop);
                    return;
                }
            }
        };
        on_threads(threads, worker, || _ = self.poll());
        self.stopped().map_or(Ok(()), Err)
    }
}

/// Runs `worker` on each of `threads` threads. The caller's thread only calls `watch` now and then,
/// since a host such as Python can notice Ctrl-C on that thread alone.
///
/// The threads last for one call, so there is no pool to be left broken in a forked process.
pub(crate) fn on_threads(threads: usize, worker: impl Fn() + Sync, watch: impl Fn()) {
    if threads <= 1 || cfg!(target_family = "wasm") {
        return worker();
    }
    let (alive, all_ended) = std::sync::mpsc::channel::<()>();
    // The threads end together, so that none hands its heap to a job that would do better with another's.
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let (worker, gate, shut) = (&worker, &gate, gate.write());
        let spawn = |alive| {
            thread::Builder::new().spawn_scoped(scope, move || (worker(), drop(alive), drop(gate.read())))
        };
        let started: Vec<_> = (0..threads).map_while(|_| spawn(alive.clone()).ok()).collect();
        drop(alive);
        if started.is_empty() {
            worker();
        }
        while all_ended.recv_timeout(Duration::from_millis(20))
            == Err(std::sync::mpsc::RecvTimeoutError::Timeout)
        {
            watch();
        }
        drop(shut);
        // A scope waits only for the work. Joining waits for the heaps to be handed back too.
        for thread in started {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// Runs `job` on a thread that lasts for this call, or on the caller's if none can be started.
///
/// An allocator keeps what a thread frees for that thread, and passes it on when the thread ends. So large
/// jobs that take turns this way share one heap, where each caller would otherwise keep one of its own.
pub(crate) fn on_own_thread<T: Send>(mut job: impl FnMut() -> T + Send) -> T {
    let joined =
        thread::scope(|scope| Some(thread::Builder::new().spawn_scoped(scope, &mut job).ok()?.join()));
    joined.map_or_else(job, |result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

/// Counts small units of work, a nanosecond or so each, and polls a [`Budget`] every so many.
pub(crate) struct Meter<'a> {
    pub budget: &'a Budget<'a>,
    work: usize,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self::resume(budget, 0)
    }

    /// Goes on from another meter's [`work`](Self::work).
    pub fn resume(budget: &'a Budget<'a>, work: usize) -> Self {
        Self { budget, work }
    }

    pub fn work(&self) -> usize {
        self.work
    }

    /// Whether enough has been done since the last time to be worth a poll.
    #[inline]
    pub fn due(&mut self, work: usize) -> bool {
        self.work = self.work.saturating_add(work);
        self.work > 1 << 16 && std::mem::take(&mut self.work) > 0
    }

    #[inline]
    pub fn tick(&mut self, work: usize) -> Result<(), Stop> {
        if self.due(work) { self.budget.poll() } else { Ok(()) }
    }
}

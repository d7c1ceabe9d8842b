//! Runs the library without the GIL, and lets Ctrl-C stop it.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use sumsmith::{Limits, Monitor, Solver};

/// Taking the GIL more often than this would slow other threads.
const INTERVAL: Duration = Duration::from_millis(30);

thread_local! {
    /// Kept from one call to the next, for its allocations.
    static SOLVER: Cell<Option<Solver>> = const { Cell::new(None) };
    /// Set on threads that Python called from, which alone can see its signals.
    static IS_CALLER: Cell<bool> = const { Cell::new(false) };
    static LAST_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Holds whatever a signal handler raised, such as `KeyboardInterrupt`.
#[derive(Default)]
pub struct Signals {
    is_raised: AtomicBool,
    error: Mutex<Option<PyErr>>,
}

impl Monitor for Signals {
    fn cancelled(&self) -> bool {
        if IS_CALLER.get() && LAST_LOOK.get().is_none_or(|last| last.elapsed() > INTERVAL) {
            LAST_LOOK.set(Some(Instant::now()));
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                *self.error.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                self.is_raised.store(true, Relaxed);
            }
        }
        self.is_raised.load(Relaxed)
    }
}

impl Signals {
    /// The same limits, with these signals as their monitor.
    #[inline]
    pub fn watching(self: &Arc<Self>, limits: Limits) -> Limits {
        Limits { monitor: Some(self.clone()), ..limits }
    }

    /// Runs work whose limits have `self` as their monitor.
    #[inline]
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        IS_CALLER.set(true);
        let result = py.detach(work);
        let raised = self
            .is_raised
            .swap(false, Relaxed)
            .then(|| self.error.lock().unwrap_or_else(PoisonError::into_inner).take());
        raised.flatten().map_or(Ok(result), Err)
    }
}

#[inline]
pub fn interruptibly<T: Send>(
    py: Python,
    limits: Limits,
    work: impl FnOnce(Limits) -> T + Send,
) -> PyResult<T> {
    let signals = Arc::new(Signals::default());
    signals.run(py, || work(signals.watching(limits)))
}

#[inline]
pub fn with_solver<T: Send>(
    py: Python,
    limits: Limits,
    work: impl FnOnce(&mut Solver) -> T + Send,
) -> PyResult<T> {
    interruptibly(py, limits, |limits| {
        let mut solver = SOLVER.take().unwrap_or_default();
        solver.set_limits(limits);
        let result = work(&mut solver);
        SOLVER.set(Some(solver));
        result
    })
}

//! Ctrl-C, and the progress bar that appears on a terminal once a job runs long.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use sumsmith::{Monitor, Progress};

use crate::exit::Exit;

/// How long a job runs before it gets a bar.
const PATIENCE: Duration = Duration::from_millis(600);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static ABANDONED: AtomicBool = AtomicBool::new(false);
static AWAITING_INPUT: AtomicBool = AtomicBool::new(false);
/// `None` unless standard error is a terminal.
static DISPLAY: LazyLock<Option<Mutex<Display>>> = LazyLock::new(|| {
    std::io::stderr()
        .is_terminal()
        .then(|| Mutex::new(Display { quiet_since: Instant::now(), bar: None, counts_rows: false }))
});

struct Display {
    quiet_since: Instant,
    bar: Option<ProgressBar>,
    /// A batch shows its rows, and not the stages of each row's search.
    counts_rows: bool,
}

struct Watcher;

/// Starts listening for Ctrl-C, and gives the monitor through which a search hears of it.
pub fn monitor() -> Arc<dyn Monitor> {
    static LISTEN: Once = Once::new();
    // Without a handler Ctrl-C still ends the process, only less gracefully.
    LISTEN.call_once(|| _ = ctrlc::set_handler(on_interrupt));
    LazyLock::force(&DISPLAY);
    Arc::new(Watcher)
}

fn on_interrupt() {
    INTERRUPTED.store(true, SeqCst);
    // A read from a silent pipe cannot be woken, so the run is ended from here, between two writes.
    loop {
        std::thread::sleep(Duration::from_millis(250));
        if AWAITING_INPUT.load(SeqCst) {
            clear();
            let mut output = std::io::stdout().lock();
            _ = output.flush();
            std::process::exit(Exit::Interrupted.status().into());
        }
    }
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// Cancels every search, because no one can see the results.
pub fn abandon() {
    ABANDONED.store(true, SeqCst);
}

/// Runs a read that may block for ever.
pub fn await_input<T>(read: impl FnOnce() -> T) -> T {
    AWAITING_INPUT.store(true, SeqCst);
    let result = read();
    AWAITING_INPUT.store(false, SeqCst);
    result
}

impl Monitor for Watcher {
    fn cancelled(&self) -> bool {
        is_interrupted() || ABANDONED.load(SeqCst)
    }

    fn progress(&self, Progress { stage, done, total }: Progress) {
        if let Some(mut display) = display().filter(|display| !display.counts_rows) {
            display.show(|| stage.to_string(), done, Some(total));
        }
    }
}

fn display() -> Option<MutexGuard<'static, Display>> {
    DISPLAY.as_ref().map(|display| display.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Shows how many rows are finished, and how far along that is if the end is known.
pub fn rows(rows: u64, done: u64, total: Option<u64>) {
    if let Some(mut display) = display() {
        display.counts_rows = true;
        display.show(|| format!("{} rows", crate::output::grouped(rows)), done, total);
    }
}

/// Takes the bar off the terminal, to make way for other text.
pub fn clear() {
    if let Some(mut display) = display() {
        display.quiet_since = Instant::now();
        display.bar.take().inspect(|bar| bar.finish_and_clear());
    }
}

impl Display {
    fn show(&mut self, label: impl FnOnce() -> String, done: u64, total: Option<u64>) {
        if self.quiet_since.elapsed() < PATIENCE {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let template = if total.is_some() {
                "{msg:24} {bar:30.cyan} {percent:>3}%  {elapsed}"
            } else {
                "{spinner} {msg}  {elapsed}"
            };
            let bar = ProgressBar::no_length()
                .with_style(ProgressStyle::with_template(template).expect("the template is valid"));
            bar.enable_steady_tick(Duration::from_millis(200));
            bar
        });
        bar.set_message(label());
        bar.update(|state| {
            state.set_len(total.unwrap_or(u64::MAX));
            state.set_pos(done);
        });
    }
}

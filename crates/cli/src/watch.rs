//! Ctrl-C, and the progress bar that appears on a terminal once a job runs long.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;
use signal_hook::flag;
use sumsmith::{Monitor, Progress};

use crate::exit::Exit;

/// How long a job runs before it gets a bar.
const PATIENCE: Duration = Duration::from_millis(600);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static ABANDONED: AtomicBool = AtomicBool::new(false);
/// A read from a silent pipe cannot be woken, so while this is set Ctrl-C ends the process at once.
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static ACTIVITY: Mutex<Activity> = Mutex::new(Activity { is_reading: false, is_writing: false });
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

struct Activity {
    is_reading: bool,
    is_writing: bool,
}

struct Watcher(Arc<AtomicBool>);

/// Starts listening for Ctrl-C, and gives the monitor through which a search hears of it.
pub fn monitor() -> Arc<dyn Monitor> {
    static LISTEN: Once = Once::new();
    // Without a handler Ctrl-C still ends the process, only less gracefully.
    LISTEN.call_once(|| {
        _ = flag::register_conditional_shutdown(SIGINT, Exit::Interrupted.status().into(), IS_IDLE.clone());
        _ = flag::register(SIGINT, INTERRUPTED.clone());
    });
    LazyLock::force(&DISPLAY);
    Arc::new(Watcher(INTERRUPTED.clone()))
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// Cancels every search, because no one can see the results.
pub fn abandon() {
    ABANDONED.store(true, SeqCst);
}

/// Runs a read that may block for ever.
pub fn reading<T>(read: impl FnOnce() -> T) -> T {
    during(|activity| &mut activity.is_reading, read)
}

/// Runs a write that Ctrl-C must not cut short.
pub fn writing<T>(write: impl FnOnce() -> T) -> T {
    during(|activity| &mut activity.is_writing, write)
}

fn during<T>(flag: fn(&mut Activity) -> &mut bool, work: impl FnOnce() -> T) -> T {
    let set = |value| {
        let mut activity = ACTIVITY.lock().unwrap_or_else(PoisonError::into_inner);
        *flag(&mut activity) = value;
        IS_IDLE.store(activity.is_reading && !activity.is_writing, SeqCst);
        if IS_IDLE.load(SeqCst) && is_interrupted() {
            clear();
            std::process::exit(Exit::Interrupted.status().into());
        }
    };
    set(true);
    let result = work();
    set(false);
    result
}

impl Monitor for Watcher {
    fn cancelled(&self) -> bool {
        self.0.load(SeqCst) || ABANDONED.load(SeqCst)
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
        display.show(|| format!("{} rows", indicatif::HumanCount(rows)), done, total);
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

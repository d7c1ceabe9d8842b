//! How results are written, and the limits of a run.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use sumsmith::Limits;

use crate::output::Format;
use crate::watch;

#[derive(Args)]
#[command(next_help_heading = "Output and limits")]
pub struct RunArgs {
    /// How to write results
    #[arg(short, long, value_enum, default_value_t)]
    pub format: Format,
    /// Results are the same at any count [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop a puzzle's search after this long, and give the best so far [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Stop a search that would take more memory than this, all threads together [default: 2048]
    #[arg(long, value_name = "MIB")]
    memory: Option<NonZeroUsize>,
}

impl RunArgs {
    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            timeout: self.timeout.or(usual.timeout),
            memory: self.memory.map_or(usual.memory, |mib| mib.get().saturating_mul(1 << 20)),
            threads: self.threads.map_or_else(Limits::cores, usize::from),
            monitor: Some(watch::monitor()),
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|&seconds| seconds > 0.0)
        .ok_or("give a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

//! The `sumsmith` command: arguments, files, text and progress. All the arithmetic is in the library.

mod args;
mod batch;
mod commands;
mod exit;
mod input;
mod output;
mod report;
mod watch;

use std::ffi::OsString;

use exit::{Exit, Failure};
use report::report;

/// Runs the command with these arguments, the first of them its name, and gives its exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let exit = commands::parse(args).map_err(Failure::from).and_then(commands::run).unwrap_or_else(report);
    if watch::is_interrupted() { Exit::Interrupted } else { exit }.status()
}

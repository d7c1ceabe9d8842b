//! The `sumsmith` command: arguments, files, text and progress. All the arithmetic is in the library.

mod args;
mod batch;
mod commands;
mod exit;
mod input;
mod output;
mod watch;

use std::ffi::OsString;

use exit::{Exit, Failure};
pub use input::read_exclusions;

/// Runs the command with these arguments, the first of them its name, and gives its exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let exit =
        commands::parse(args).map_err(Failure::from).and_then(commands::run).unwrap_or_else(Failure::report);
    if watch::is_interrupted() { Exit::Interrupted } else { exit }.status()
}

/// Reads `bytes` as `--input` would, and gives the number of rows. It is the fuzzer's way in.
#[cfg(fuzzing)]
pub fn count_rows(bytes: Vec<u8>, with_answers: bool) -> Option<usize> {
    let roles: &[_] = if with_answers { &input::Role::ALL } else { &input::Role::OF_PUZZLE };
    let (layout, mut source) =
        input::Reader::new(String::new(), std::io::Cursor::new(bytes), None).start(&[], roles).ok()?;
    let (mut chunk, mut rows) = (input::Chunk::default(), 0);
    while source.fill(&mut chunk, 3) {
        layout.for_each_row(&chunk, |_| {
            rows += 1;
            true
        });
    }
    Some(rows)
}

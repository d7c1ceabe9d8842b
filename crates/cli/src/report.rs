//! The last words of a run that failed.

use std::io;

use crate::exit::{Exit, Failure};
use crate::output::note;
use crate::output::style::ERROR;

/// Says what went wrong.
pub fn report(failure: Failure) -> Exit {
    match failure {
        Failure::Arguments(error) => {
            // Help and the version come this way too.
            if error.print().is_ok() && !error.use_stderr() {
                return Exit::Success;
            }
        }
        Failure::Message(message) => note(format_args!("{ERROR}error:{ERROR:#} {message}")),
        Failure::Stopped(stop) => {
            note(format_args!("Stopped before the end: {stop}."));
            return Exit::Limit;
        }
        // The reader has seen enough, as `head` does, and needs no message.
        Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Failure::Output(error) => {
            note(format_args!("{ERROR}error:{ERROR:#} the output could not be written: {error}"))
        }
    }
    Exit::BadInput
}

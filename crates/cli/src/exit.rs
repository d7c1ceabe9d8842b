//! How a run ends.

use std::io;

use crate::output::note;
use crate::output::style::ERROR;

/// Where two apply, the later wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success,
    /// No exact solution, or a wrong answer.
    Miss,
    /// A limit left something unknown.
    Limit,
    BadInput,
    Interrupted,
}

impl Exit {
    pub const fn status(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Miss => 1,
            Self::BadInput => 2,
            Self::Limit => 3,
            Self::Interrupted => 130,
        }
    }
}

/// What ends a command early.
#[derive(Debug)]
pub enum Failure {
    Arguments(clap::Error),
    /// Bad input, in words.
    Message(String),
    Output(io::Error),
    /// A limit ended a job that has no partial result.
    Stopped(sumsmith::Stop),
}

impl Failure {
    pub fn message(message: impl ToString) -> Self {
        Self::Message(message.to_string())
    }

    pub fn report(self) -> Exit {
        match self {
            Self::Arguments(error) => {
                // Help and the version come this way too.
                if error.print().is_ok() && !error.use_stderr() {
                    return Exit::Success;
                }
            }
            Self::Message(message) => note(format_args!("{ERROR}error:{ERROR:#} {message}")),
            Self::Stopped(stop) => {
                note(format_args!("Stopped before the end: {}.", stop));
                return Exit::Limit;
            }
            // The reader has seen enough, as `head` does, and needs no message.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Self::Output(error) => {
                note(format_args!("{ERROR}error:{ERROR:#} the output could not be written: {error}"))
            }
        }
        Exit::BadInput
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Arguments(error)
    }
}

impl From<sumsmith::PuzzleError> for Failure {
    fn from(error: sumsmith::PuzzleError) -> Self {
        Self::message(error)
    }
}

impl From<sumsmith::Stop> for Failure {
    fn from(stop: sumsmith::Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<sumsmith::DealError> for Failure {
    fn from(error: sumsmith::DealError) -> Self {
        match error {
            sumsmith::DealError::Stopped(stop) => Self::Stopped(stop),
            error => Self::message(error),
        }
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

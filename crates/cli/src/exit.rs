//! How a run ends.

use std::io;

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

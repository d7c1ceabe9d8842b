//! The library's causes as Python's exceptions.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sumsmith::{FrontEnd, Language, Voice, Words};
use sumsmith_files::{FileError, FileFault};

pyo3::import_exception!(sumsmith._errors, LimitError);
pyo3::import_exception!(sumsmith._errors, OptionError);

/// Errors are for the programmer, so they are in English and name keywords.
pub const VOICE: Voice = Voice::new(Language::English, FrontEnd::Python);

/// Bad input.
pub fn invalid(cause: impl Words) -> PyErr {
    PyValueError::new_err(cause.words(VOICE))
}

/// A limit that left no partial result.
pub fn stopped(cause: impl Words) -> PyErr {
    LimitError::new_err(cause.words(VOICE))
}

pub fn file_failure(error: FileError) -> PyErr {
    if let FileFault::Stopped(_) = error.fault { stopped(error) } else { invalid(error) }
}

/// A value of the wrong kind. `reprlib` keeps a long one short.
pub fn expected(what: &str, value: &Bound<PyAny>) -> PyErr {
    let shown = value.py().import("reprlib").and_then(|reprlib| reprlib.call_method1("repr", (value,)));
    shown.map_or_else(|error| error, |shown| invalid(format!("expected {what}, not {shown}")))
}

pub fn unknown_option(name: &str) -> PyErr {
    OptionError::new_err(format!("unexpected keyword argument {name:?}"))
}

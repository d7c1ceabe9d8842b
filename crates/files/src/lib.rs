//! Rows of puzzles from files and from values in memory, for the command and for Python. `docs/files.md`
//! lists the forms.
//!
//! ```
//! use std::ops::ControlFlow;
//! use sumsmith_files::{Reader, Request};
//!
//! let reader = Reader::new("homework", &b"numbers,goal\n3 6 25,81\n"[..]);
//! reader.for_each_row(&Request::default(), |row| {
//!     assert_eq!((row.line, row.puzzle().unwrap().target()), (2, &81.into()));
//!     ControlFlow::Continue(())
//! })?;
//! # Ok::<(), sumsmith_files::FileError>(())
//! ```
//!
//! A [`Reader`] tells a file's form from its start. Its [`Source`] then cuts the file into records, which is
//! quick and done by one thread at a time, and each [`Chunk`] of them is read on any thread. Whatever the form,
//! the cells go through one [`RowReader`].

#![warn(missing_docs)]

// In order: each imports only from those above it.

mod error;

mod words;

mod value;

mod json;

mod rows;

mod stream;

mod forms;

mod source;

mod reader;

mod jobs;

pub use error::{FileError, FileFault, Role, RowError};
pub use forms::{is_decoding, needs_guard};
pub use jobs::{audit, read_exclusions};
pub use reader::Reader;
pub use rows::{
    Answers, Cell, ColumnChoice, Request, Row, RowReader, read_answer, read_number, read_numbers,
};
pub use source::{Chunk, Source};
pub use value::{Shape, Value};

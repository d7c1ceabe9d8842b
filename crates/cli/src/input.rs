//! The command's side of reading files. The readers themselves are in `sumsmith_files`.

use std::io::{self, Read};
use std::path::Path;

use sumsmith::{Deck, Exclusions, Limits, Voice, Words};
pub use sumsmith_files::{ColumnChoice, Reader};
use sumsmith_files::{FileError, FileFault, Request, is_decoding, read_exclusions};

use crate::exit::Failure;
use crate::output::{note, printable};
use crate::report::report;
use crate::watch;

struct Watched<R>(R);

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        watch::reading(|| self.0.read(bytes))
    }
}

/// Lets Ctrl-C end a read from a silent pipe, and keeps a damaged file from ending in a crash.
pub fn watched(reader: Reader) -> Reader {
    if cfg!(panic = "abort") {
        let (usual, name) = (std::panic::take_hook(), printable(reader.name()).into_owned());
        std::panic::set_hook(Box::new(move |panic| {
            if !is_decoding() {
                return usual(panic);
            }
            // No other thread may be left halfway through a row.
            let _output = io::stdout().lock();
            let exit = report(Failure::message(format!("{name}: it is damaged, and cannot be read")));
            std::process::exit(exit.status().into());
        }));
    }
    reader.wrap(Watched)
}

/// Adds the puzzles of a file to `exclusions`, and says how many they were.
pub fn exclude(
    path: &Path,
    request: &Request,
    deck: &Deck,
    limits: &Limits,
    exclusions: &mut Exclusions,
) -> Result<(), Failure> {
    let reader = watched(Reader::open(path)?);
    let name = printable(reader.name()).into_owned();
    let excluded = read_exclusions(reader, request, deck, limits, exclusions)?;
    note(format_args!("{name}: {}", excluded.words(Voice::default())));
    Ok(())
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        match error.fault {
            FileFault::Stopped(stop) => Self::Stopped(stop),
            _ => Self::message(printable(&error.to_string())),
        }
    }
}

//! Files, read as the front ends read them.

mod answers;
mod binary;
mod exclusions;
mod text;

use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;

use sumsmith::Game;
use sumsmith_files::{FileError, Reader, Request, Row};

fn request(game: Game) -> Request {
    Request { variant: game.into(), ..Request::default() }
}

/// Gives a few bytes at a time, as a pipe may.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = bytes.len().min(self.1);
        self.0.read(&mut bytes[..length])
    }
}

fn rows_by(step: usize, file: &[u8], request: &Request) -> Result<Vec<Row>, FileError> {
    let mut rows = Vec::new();
    Reader::new("file", Trickle(Cursor::new(file.to_vec()), step)).for_each_row(request, |row| {
        rows.push(row.clone());
        ControlFlow::Continue(())
    })?;
    Ok(rows)
}

fn rows(file: impl AsRef<[u8]>, request: &Request) -> Result<Vec<Row>, FileError> {
    rows_by(usize::MAX, file.as_ref(), request)
}

/// Each row as `3 6 25 -> 81` or as `bad`, parted by bars.
fn shown(rows: &[Row]) -> String {
    let show = |row: &Row| match row.puzzle() {
        Ok(puzzle) => {
            puzzle.numbers().iter().map(|number| format!("{number} ")).collect::<String>()
                + &format!("-> {}", puzzle.target())
        }
        Err(_) => "bad".to_owned(),
    };
    rows.iter().map(show).collect::<Vec<_>>().join(" | ")
}

/// The file's puzzles in the 24 game, which has a target for a row that has lost its own.
fn puzzles(file: impl AsRef<[u8]>) -> String {
    rows(file, &request(Game::TwentyFour)).map_or_else(|error| error.to_string(), |rows| shown(&rows))
}

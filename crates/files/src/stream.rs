//! A window on a stream of bytes, which counts lines and stays small however long the stream is.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use memchr::memchr2;

use crate::error::MOST_BYTES;

/// How much is read at a time, and about the most that a chunk holds.
pub const BLOCK: usize = 1 << 15;
/// How long a pipe may be silent before its writer is taken to be waiting for a reply.
const PATIENCE: Duration = Duration::from_millis(500);

pub type Input = Box<dyn Read + Send>;

/// What a stream's text comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    File,
    /// A read may wait for ever.
    Pipe,
    /// A row of the sheet counts as one line, whatever its cells hold.
    Sheet,
    Parquet,
}

/// Where the next bytes come from.
enum Supply {
    Ready(Input),
    /// A thread is reading, and will hand the input back with what it read.
    Lent(Receiver<(Input, io::Result<Vec<u8>>)>),
    Drained,
}

pub struct Stream {
    supply: Supply,
    pub origin: Origin,
    /// The bytes read but not yet used are `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Whether the last byte used was a carriage return, which a line feed may yet follow.
    after_return: bool,
    pub error: Option<io::Error>,
    pub line: u64,
    /// How many bytes have been used.
    pub position: u64,
}

impl Stream {
    pub fn new(input: Input, origin: Origin) -> Self {
        let (supply, buffer) = (Supply::Ready(input), Vec::new());
        Self {
            supply,
            origin,
            buffer,
            start: 0,
            end: 0,
            after_return: false,
            error: None,
            line: 1,
            position: 0,
        }
    }

    #[inline]
    pub fn pending(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether nothing follows the pending bytes.
    #[inline]
    pub fn is_drained(&self) -> bool {
        matches!(self.supply, Supply::Drained)
    }

    /// Reads more, and says whether there was any.
    pub fn read(&mut self) -> bool {
        match std::mem::replace(&mut self.supply, Supply::Drained) {
            Supply::Ready(mut input) => {
                self.make_room();
                let count = read_some(&mut input, &mut self.buffer[self.end..]);
                self.take(input, count)
            }
            Supply::Lent(reply) => reply.recv().is_ok_and(|reply| self.take_back(reply)),
            Supply::Drained => false,
        }
    }

    /// The same, but it gives up if the writer seems to be waiting.
    pub fn read_soon(&mut self) -> bool {
        if self.origin != Origin::Pipe {
            return self.read();
        }
        let reply = match std::mem::replace(&mut self.supply, Supply::Drained) {
            Supply::Ready(mut input) => {
                let (sender, reply) = mpsc::channel();
                std::thread::spawn(move || {
                    let mut bytes = vec![0; BLOCK];
                    let bytes = read_some(&mut input, &mut bytes).map(|count| bytes[..count].to_vec());
                    _ = sender.send((input, bytes));
                });
                reply
            }
            Supply::Lent(reply) => reply,
            Supply::Drained => return false,
        };
        let outcome = reply.recv_timeout(PATIENCE);
        if let Err(RecvTimeoutError::Timeout) = outcome {
            self.supply = Supply::Lent(reply);
        }
        outcome.is_ok_and(|reply| self.take_back(reply))
    }

    /// Whether the last read gave up.
    pub fn is_silent(&self) -> bool {
        matches!(self.supply, Supply::Lent(_))
    }

    fn make_room(&mut self) {
        if self.buffer.len() - self.end < BLOCK {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            self.buffer.resize(self.buffer.len().max(self.end + self.end.max(BLOCK)), 0);
        }
    }

    fn take_back(&mut self, (input, bytes): (Input, io::Result<Vec<u8>>)) -> bool {
        self.make_room();
        let copied = bytes.and_then(|bytes| bytes.as_slice().read(&mut self.buffer[self.end..]));
        self.take(input, copied)
    }

    fn take(&mut self, input: Input, count: io::Result<usize>) -> bool {
        match count {
            Ok(0) => {}
            Ok(count) => (self.supply, self.end) = (Supply::Ready(input), self.end + count),
            // The last line may be only the start of a row.
            Err(error) => {
                let last_end = memchr::memrchr(b'\n', self.pending()).map_or(0, |at| at + 1);
                (self.error, self.end) = (Some(error), self.start + last_end);
            }
        }
        !self.is_drained()
    }

    /// Uses up some bytes, and counts the line ends among them.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        for &byte in &self.buffer[self.start..self.start + count] {
            self.line += u64::from(byte == b'\r' || byte == b'\n' && !self.after_return);
            self.after_return = byte == b'\r';
        }
        self.start += count;
        self.position += count as u64;
    }

    /// Uses up a record, which may have line ends in it.
    #[inline]
    pub fn advance_over_record(&mut self, length: usize) {
        if self.origin == Origin::Sheet { self.pass(length) } else { self.advance(length) }
    }

    /// Uses up some bytes that are all on one line.
    #[inline]
    pub fn pass(&mut self, count: usize) {
        self.after_return &= count == 0;
        self.start += count;
        self.position += count as u64;
    }

    /// Where the next line that is not blank lies, from `from` on in the pending bytes. With `is_hasty`, there
    /// is none if the writer seems to be waiting.
    pub fn peek_line(&mut self, from: usize, is_hasty: bool) -> Option<Range<usize>> {
        loop {
            let pending = self.pending();
            let (rest, is_all) = (pending.get(from..)?, self.is_drained() || pending.len() > MOST_BYTES);
            let blank = &rest[..rest.len() - rest.trim_ascii_start().len()];
            let start = from + memchr::memrchr2(b'\n', b'\r', blank).map_or(0, |at| at + 1);
            match memchr2(b'\n', b'\r', &pending[start..]) {
                Some(length) => return Some(start..start + length),
                None if is_all => return (blank.len() < rest.len()).then_some(start..pending.len()),
                None if is_hasty && blank.len() == rest.len() => {
                    if self.is_silent() || !self.read_soon() && self.is_silent() {
                        return None;
                    }
                }
                None => _ = self.read(),
            }
        }
    }
}

pub fn read_some(input: &mut impl Read, bytes: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}

/// A stream whose bytes are made a batch at a time. An empty batch ends it.
pub struct Batches<F> {
    make: F,
    batch: io::Cursor<Vec<u8>>,
}

impl<F: FnMut(&mut Vec<u8>) -> io::Result<()>> Batches<F> {
    pub fn new(make: F) -> Self {
        Self { make, batch: io::Cursor::default() }
    }
}

impl<F: FnMut(&mut Vec<u8>) -> io::Result<()>> Read for Batches<F> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.batch.position() == self.batch.get_ref().len() as u64 {
            self.batch.set_position(0);
            self.batch.get_mut().clear();
            (self.make)(self.batch.get_mut())?;
        }
        self.batch.read(bytes)
    }
}

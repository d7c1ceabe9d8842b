//! Cuts a stream of bytes into records, in flat memory.

use std::io::{self, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memchr2;

use super::{json, table};
use crate::watch;

/// The longest row, in bytes.
const MOST_BYTES: usize = 4 << 20;
const TOO_LONG: &str = "the row is longer than the limit of 4 MiB";
/// How much is read at a time, and about the most that a chunk holds.
const BLOCK: usize = 1 << 15;

/// Where one record ends and the next begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    Lines,
    /// At line ends outside quoted cells, which this byte parts.
    Table(u8),
    /// After each object, wherever the line ends fall.
    Json {
        in_array: bool,
    },
}

/// Some records, in the file's order.
#[derive(Default)]
pub struct Chunk {
    /// Its place among the file's chunks.
    pub number: u64,
    /// How many bytes of the file come before its end.
    pub position: u64,
    bytes: Vec<u8>,
    records: Vec<(u64, Result<Range<usize>, &'static str>)>,
}

impl Chunk {
    /// Each record with its line, or why it could not be cut out.
    pub(super) fn records(&self) -> impl Iterator<Item = (u64, Result<&[u8], &'static str>)> {
        self.records.iter().map(|(line, range)| (*line, range.clone().map(|range| &self.bytes[range])))
    }
}

pub struct Source {
    name: String,
    size: Option<u64>,
    stream: Box<dyn Read + Send>,
    /// The bytes read but not yet used are `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    is_drained: bool,
    error: Option<io::Error>,
    cut: Cut,
    line: u64,
    position: u64,
    /// Whether the last byte used was a carriage return, which a line feed may yet follow.
    after_return: bool,
    chunks: u64,
}

impl Source {
    pub(super) fn new(name: String, bytes: Box<dyn Read + Send>, size: Option<u64>) -> Self {
        // UTF-8 passes as it is, so that a bad byte spoils only the cell that it is in.
        let stream =
            Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes));
        Self {
            name,
            size,
            stream,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            is_drained: false,
            error: None,
            cut: Cut::Lines,
            line: 1,
            position: 0,
            after_return: false,
            chunks: 0,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's size in bytes, if it is known.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Fails if reading did.
    pub fn finish(&mut self) -> Result<(), String> {
        self.error.take().map_or(Ok(()), |error| Err(format!("{} cannot be read: {error}", self.name)))
    }

    #[inline]
    fn pending(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Reads more, and says whether there was any.
    fn read(&mut self) -> bool {
        if self.buffer.len() - self.end < BLOCK / 2 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            self.buffer.resize(self.buffer.len().max(self.end + self.end.max(BLOCK)), 0);
        }
        while !self.is_drained {
            match watch::reading(|| self.stream.read(&mut self.buffer[self.end..])) {
                Ok(0) => self.is_drained = true,
                Ok(count) => {
                    self.end += count;
                    return true;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.error, self.is_drained, self.end) = (Some(error), true, self.start),
            }
        }
        false
    }

    /// Uses up some bytes, and counts the line ends among them.
    #[inline]
    fn advance(&mut self, count: usize) {
        for &byte in &self.buffer[self.start..self.start + count] {
            self.line += u64::from(byte == b'\r' || byte == b'\n' && !self.after_return);
            self.after_return = byte == b'\r';
        }
        self.pass(count);
    }

    #[inline]
    fn pass(&mut self, count: usize) {
        self.start += count;
        self.position += count as u64;
    }

    /// The first few bytes.
    pub(super) fn peek_start(&mut self) -> &[u8] {
        while self.pending().len() < 4 && self.read() {}
        self.pending()
    }

    /// Where in the pending bytes the line at `index` lies, counting only lines that are not blank.
    fn find_line(&mut self, index: usize) -> Option<Range<usize>> {
        let mut line = 0..0;
        for _ in 0..=index {
            line = loop {
                let (pending, is_all) =
                    (self.pending(), self.is_drained || self.pending().len() > MOST_BYTES);
                let start = pending.len() - pending[line.end..].trim_ascii_start().len();
                let start = pending[line.end..start]
                    .iter()
                    .rposition(|byte| b"\r\n".contains(byte))
                    .map_or(line.end, |at| line.end + at + 1);
                match memchr2(b'\n', b'\r', &pending[start..]) {
                    Some(length) => break start..start + length,
                    None if is_all && pending[start..].trim_ascii().is_empty() => return None,
                    None if is_all => break start..pending.len(),
                    None => _ = self.read(),
                }
            };
        }
        Some(line)
    }

    /// A line that is not blank, without using it up.
    pub(super) fn peek_line(&mut self, index: usize) -> Option<Vec<u8>> {
        self.find_line(index).map(|line| self.pending()[line].to_vec())
    }

    /// Skips that many lines that are not blank, and starts on the records.
    pub(super) fn begin(&mut self, skipped: usize, cut: Cut) {
        let end = skipped.checked_sub(1).and_then(|last| self.find_line(last)).map_or(0, |line| line.end);
        self.advance(end);
        self.cut = cut;
    }

    /// Puts up to `most` more records in `chunk`, and says whether there were any. It waits for the
    /// first only, so a program can send a row through a pipe and get its result before sending the next.
    pub fn fill(&mut self, chunk: &mut Chunk, most: usize) -> bool {
        chunk.bytes.clear();
        chunk.records.clear();
        while chunk.records.len() < most && chunk.bytes.len() < BLOCK {
            self.skip_gap();
            let (line, pending) = (self.line, self.pending());
            let length = match self.cut {
                _ if pending.is_empty() => None,
                Cut::Lines => memchr2(b'\n', b'\r', pending).or(self.is_drained.then_some(pending.len())),
                Cut::Table(delimiter) => table::record_length(pending, delimiter, self.is_drained),
                Cut::Json { .. } => json::Scan::default().feed(pending),
            };
            match length {
                Some(length) if length <= MOST_BYTES => {
                    let start = chunk.bytes.len();
                    chunk.bytes.extend_from_slice(&pending[..length]);
                    chunk.records.push((line, Ok(start..chunk.bytes.len())));
                    if self.cut == Cut::Lines {
                        self.pass(length)
                    } else {
                        self.advance(length)
                    }
                    self.after_return = false;
                }
                Some(length) => {
                    chunk.records.push((line, Err(TOO_LONG)));
                    self.advance(length);
                }
                None if self.is_drained && pending.is_empty() => {
                    if std::mem::replace(&mut self.cut, Cut::Lines) == (Cut::Json { in_array: true })
                        && self.error.is_none()
                    {
                        chunk
                            .records
                            .push((line, Err("the file ends before its array does; is it cut short?")));
                    }
                    break;
                }
                None if self.is_drained || pending.len() > MOST_BYTES => {
                    chunk.records.push((line, Err(self.skip_broken())))
                }
                None if chunk.records.is_empty() => _ = self.read(),
                None => break,
            }
        }
        (chunk.number, chunk.position) = (self.chunks, self.position);
        self.chunks += u64::from(!chunk.records.is_empty());
        !chunk.records.is_empty()
    }

    /// Passes over what lies between records.
    #[inline]
    fn skip_gap(&mut self) {
        while let Some(&byte) = self.pending().first() {
            match (byte, &mut self.cut) {
                (b'\r' | b'\n', _)
                | (b' ' | b'\t', Cut::Lines | Cut::Json { .. })
                | (b',', Cut::Json { .. }) => {}
                (b'[', Cut::Json { in_array: in_array @ false }) => *in_array = true,
                (b']', Cut::Json { in_array: in_array @ true }) => *in_array = false,
                _ => break,
            }
            self.advance(1);
        }
    }

    /// Gives up on a record that has no end within the limit, moves to where the next may start, and says why.
    fn skip_broken(&mut self) -> &'static str {
        let is_too_long = self.pending().len() > MOST_BYTES;
        if let Cut::Json { .. } = self.cut {
            let mut scan = json::Scan::default();
            loop {
                let end = scan.feed(self.pending());
                self.advance(end.unwrap_or(self.pending().len()));
                if end.is_some() {
                    return TOO_LONG;
                } else if !self.read() {
                    self.cut = Cut::Lines;
                    return "a bracket or a quote that opens here is never closed, so the rest of the file cannot be read";
                }
            }
        }
        if let Some(length) =
            memchr2(b'\n', b'\r', self.pending()).or((!is_too_long).then_some(self.pending().len()))
        {
            self.advance(length);
            return if is_too_long {
                "a quote is not closed within the limit of 4 MiB for a row"
            } else {
                "a quote is never closed"
            };
        }
        loop {
            let end = memchr2(b'\n', b'\r', self.pending());
            self.pass(end.unwrap_or(self.pending().len()));
            if end.is_some() || !self.read() {
                self.after_return = false;
                return TOO_LONG;
            }
        }
    }
}

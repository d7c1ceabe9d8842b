//! Opens a file, and tells text from Parquet and xlsx by its first bytes.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{FileError, FileFault};
use crate::forms::{parquet, xlsx};
use crate::rows::{Columns, Request, Row};
use crate::source::Source;
use crate::stream::{Input, Origin, Stream, read_some};

/// A file that is open, but not yet looked at.
pub struct Reader {
    name: String,
    input: Input,
    /// The same file again, with its size, if it is on a disk and so can be read in any order.
    on_disk: Option<(File, u64)>,
}

impl Reader {
    /// Opens a file. `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        if path == "-" {
            return Ok(Self::new("standard input", io::stdin()));
        }
        let name = path.display().to_string();
        let open = || {
            let file = File::open(path)?;
            let size = Some(file.metadata()?).filter(|data| data.is_file()).map(|data| data.len());
            let on_disk = size.map(|size| file.try_clone().map(|file| (file, size))).transpose()?;
            Ok(Self { on_disk, ..Self::new(&name, file) })
        };
        open().map_err(|error| FileError { name: name.clone(), fault: FileFault::Open(error) })
    }

    /// Reads from any stream. Messages call it `name`.
    pub fn new(name: &str, input: impl Read + Send + 'static) -> Self {
        Self { name: name.to_owned(), input: Box::new(input), on_disk: None }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Puts something around the stream, as to let Ctrl-C end a read that would never return.
    pub fn wrap<R: Read + Send + 'static>(self, wrap: impl FnOnce(Box<dyn Read + Send>) -> R) -> Self {
        Self { input: Box::new(wrap(self.input)), ..self }
    }

    /// Tells the file's form, and reads as far as its first row.
    pub fn start(self, request: &Request) -> Result<Source, FileError> {
        let (name, size) = (self.name.clone(), self.on_disk.as_ref().map(|&(_, size)| size));
        let opened = Columns::new(request).and_then(|columns| Ok((self.into_text(&columns)?, columns)));
        match opened {
            Ok(((origin, input), columns)) => Source::new(
                name,
                size.filter(|_| origin == Origin::File),
                Stream::new(input, origin),
                columns,
            ),
            Err(fault) => Err(FileError { name, fault }),
        }
    }

    /// Visits each row, bad ones too, for as long as `visit` says to go on.
    pub fn for_each_row(
        self,
        request: &Request,
        visit: impl FnMut(&Row) -> ControlFlow<()>,
    ) -> Result<(), FileError> {
        self.start(request)?.try_rows(visit).map(drop)
    }

    fn into_text(mut self, columns: &Columns) -> Result<(Origin, Input), FileFault> {
        let mut start = self.first_bytes().map_err(FileFault::Read)?;
        let text = if self.on_disk.is_some() { Origin::File } else { Origin::Pipe };
        let origin = match start[..] {
            [b'P', b'A', b'R', b'1', ..] => Origin::Parquet,
            [b'P', b'K', 3, 4, ..] => Origin::Sheet,
            [0xD0, 0xCF, 0x11, 0xE0, ..] => return Err(FileFault::Xls),
            [0x1F, 0x8B, ..] => return Err(FileFault::Compressed("gunzip")),
            [0x28, 0xB5, 0x2F, 0xFD, ..] => return Err(FileFault::Compressed("unzstd")),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => text,
            _ if start.iter().take(64).any(|&byte| byte == 0) => return Err(FileFault::Binary),
            _ => text,
        };
        let input = match (origin, self.on_disk) {
            // The decoder would wait for three bytes, which a row may not have.
            (Origin::File | Origin::Pipe, _) if start.len() < 3 && start.is_ascii() => {
                Box::new(Cursor::new(start).chain(self.input))
            }
            (Origin::File | Origin::Pipe, _) => {
                // UTF-8 passes as it is, so that a bad byte spoils only the cell that it is in.
                let bytes = Cursor::new(start).chain(self.input);
                Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
                    as Input
            }
            (Origin::Parquet, Some((file, _))) => parquet::open(file, columns)?,
            (Origin::Sheet, Some((file, _))) => xlsx::open(Box::new(BufReader::new(file))),
            // Both have their index at the end.
            (_, None) => {
                self.input.read_to_end(&mut start).map_err(FileFault::Read)?;
                match origin {
                    Origin::Parquet => parquet::open(bytes::Bytes::from(start), columns)?,
                    _ => xlsx::open(Box::new(Cursor::new(start))),
                }
            }
        };
        Ok((origin, input))
    }

    /// At least four bytes, or the first line if that is shorter.
    fn first_bytes(&mut self) -> io::Result<Vec<u8>> {
        let (mut bytes, mut length) = (vec![0; 4096], 0);
        while length < 4 && !bytes[..length].contains(&b'\n') {
            match read_some(&mut self.input, &mut bytes[length..])? {
                0 => break,
                count => length += count,
            }
        }
        bytes.truncate(length);
        Ok(bytes)
    }
}

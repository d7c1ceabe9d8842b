//! Cuts a stream into chunks of records, in flat memory, and reads each chunk's rows.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use crate::error::{FileError, FileFault, MOST_BYTES, Role, RowError};
use crate::forms::{
    Cells, Cut, Form, Objects, line_length, read_objects, read_plain, record_length, tell_form,
};
use crate::rows::{Columns, Row, RowReader};
use crate::stream::{BLOCK, Origin, Stream};

/// Some records, in the file's order. One chunk is filled again and again.
#[derive(Default)]
pub struct Chunk {
    /// Its place among the file's chunks.
    pub number: u64,
    /// How many bytes of the file come before its end.
    pub position: u64,
    bytes: Vec<u8>,
    /// Each record with its line, or why it could not be cut out.
    records: Vec<(u64, Result<Range<usize>, &'static RowError>)>,
    tools: Option<Tools>,
}

/// What reads the records of one form.
struct Tools {
    form: Arc<Form>,
    reader: RowReader,
    cells: Option<Cells>,
}

impl Chunk {
    /// Visits each row, for as long as `visit` says to go on.
    #[inline]
    pub fn for_each_row<B>(&mut self, mut visit: impl FnMut(&Row) -> ControlFlow<B>) -> ControlFlow<B> {
        let Some(tools) = &mut self.tools else { return ControlFlow::Continue(()) };
        for (line, record) in &self.records {
            let mut next = Some(record.clone().map(|range| &self.bytes[range]));
            while let Some(record) = next.take() {
                if let Some(row) = tools.read(*line, record, &mut next) {
                    visit(row)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

type Record<'a> = Result<&'a [u8], &'static RowError>;

impl Tools {
    /// The record's row, if it has one. A second row that shares the record is left in `next`.
    fn read<'a>(&mut self, line: u64, record: Record<'a>, next: &mut Option<Record<'a>>) -> Option<&Row> {
        let reader = &mut self.reader;
        reader.begin(line);
        match (record, &*self.form) {
            (Err(error), _) => reader.refuse(error.clone()),
            (Ok(bytes), Form::Table(table)) => {
                let cells = self.cells.get_or_insert_with(|| Cells::new(table.delimiter));
                table.read(bytes, cells, reader).then_some(())?;
            }
            // A file of JSON is taken for plain lines if its first row is damaged into one.
            (Ok(bytes), &Form::Plain { is_report }) if !bytes.starts_with(b"{\"") => {
                read_plain(bytes, is_report, reader).then_some(())?;
            }
            (Ok(bytes), _) => *next = read_objects(bytes, reader).map(Ok),
        }
        let row = reader.finish();
        // In a table a good row may start with `#`, so only a bad one is taken for a comment or a Markdown fence.
        let is_comment = || record.is_ok_and(|bytes| bytes.starts_with(b"# ") || bytes.starts_with(b"```"));
        (row.error.is_none() || !is_comment()).then_some(row)
    }
}

/// A file whose form is known.
pub struct Source {
    name: String,
    size: Option<u64>,
    stream: Stream,
    columns: Arc<Columns>,
    form: Arc<Form>,
    /// If not, the lines so far are bad rows, and a header may yet follow them.
    is_told: bool,
    objects: Objects,
    /// Whether the rest of a line that is too long is being passed over.
    is_skipping: bool,
    chunks: u64,
    fault: Option<FileFault>,
}

impl Source {
    pub(crate) fn new(
        name: String,
        size: Option<u64>,
        stream: Stream,
        columns: Columns,
    ) -> Result<Self, FileError> {
        let (columns, form, objects) = (Arc::new(columns), Arc::new(Form::Json), Objects::default());
        let (is_told, is_skipping) = (stream.origin == Origin::Parquet, false);
        let mut source =
            Self { name, size, stream, columns, form, is_told, objects, is_skipping, chunks: 0, fault: None };
        if !is_told {
            source.tell();
        }
        if source.fault.is_some() || source.stream.pending().is_empty() {
            source.finish()?;
        }
        Ok(source)
    }

    fn tell(&mut self) {
        match tell_form(&mut self.stream, &self.columns) {
            Ok(form) => {
                self.is_told = form.is_some();
                self.form = Arc::new(form.unwrap_or(Form::Plain { is_report: false }));
            }
            Err(fault) => self.fault = Some(fault),
        }
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What [`Chunk::position`] comes to in the end, if that is known.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Whether some row may have an id.
    pub fn may_have_id(&self) -> bool {
        match &*self.form {
            Form::Json => true,
            Form::Table(table) => table.columns.iter().any(|column| column.role() == Some(Role::Id)),
            Form::Plain { .. } => !self.is_told,
        }
    }

    /// Whether nothing in the file says which of its numbers are the given ones.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(*self.form, Form::Plain { is_report: false })
    }

    pub(crate) fn error(&self, fault: FileFault) -> FileError {
        FileError { name: self.name.clone(), fault }
    }

    /// Fails if the file could not be read to its end.
    pub fn finish(&mut self) -> Result<(), FileError> {
        let unread = self.stream.error.take().map(|error| error.downcast().unwrap_or_else(FileFault::Read));
        unread.or(self.fault.take()).map_or(Ok(()), |fault| Err(self.error(fault)))
    }

    /// Visits each row that is left, until `visit` breaks with a value.
    pub(crate) fn try_rows<B>(
        &mut self,
        mut visit: impl FnMut(&Row) -> ControlFlow<B>,
    ) -> Result<Option<B>, FileError> {
        let mut chunk = Chunk::default();
        while self.fill(&mut chunk, usize::MAX) {
            if let ControlFlow::Break(value) = chunk.for_each_row(&mut visit) {
                return Ok(Some(value));
            }
        }
        self.finish().map(|()| None)
    }

    /// Puts up to `most` more records in `chunk`, and says whether there were any. It waits for the
    /// first only, so a program can send a row through a pipe and get its result before sending the next.
    pub fn fill(&mut self, chunk: &mut Chunk, most: usize) -> bool {
        // One long row must not leave every thread with a buffer of its size.
        chunk.bytes.clear();
        chunk.bytes.shrink_to(2 * BLOCK);
        chunk.records.clear();
        while chunk.records.len() < most && chunk.bytes.len() < BLOCK && self.fault.is_none() {
            let line = self.stream.line;
            match self.cut() {
                Cut::Line(length) => self.take(chunk, length, false),
                Cut::Record(length) => self.take(chunk, length, true),
                Cut::Gap(length) => self.stream.advance(length),
                _ if !chunk.records.is_empty() => break,
                Cut::Doubtful(length) => {
                    if !self.stream.read_soon() && self.stream.is_silent() {
                        self.take(chunk, length, false);
                    }
                }
                Cut::Short if self.stream.is_drained() && self.stream.pending().is_empty() => {
                    if std::mem::take(&mut self.objects.in_array) && self.stream.error.is_none() {
                        chunk.records.push((line, Err(&RowError::OpenArray)));
                    }
                    break;
                }
                Cut::Short if self.stream.is_drained() || self.stream.pending().len() > MOST_BYTES => {
                    chunk.records.push((line, Err(self.give_up())));
                }
                Cut::Short => {
                    if self.stream.read() && !self.is_told {
                        self.tell();
                    }
                }
            }
        }
        if chunk.tools.as_ref().is_none_or(|tools| !Arc::ptr_eq(&tools.form, &self.form)) {
            let reader = RowReader::of(self.columns.clone());
            chunk.tools = Some(Tools { form: self.form.clone(), reader, cells: None });
        }
        (chunk.number, chunk.position) = (self.chunks, self.stream.position);
        self.chunks += u64::from(!chunk.records.is_empty());
        !chunk.records.is_empty()
    }

    #[inline]
    fn cut(&mut self) -> Cut {
        let (pending, is_last) = (self.stream.pending(), self.stream.is_drained());
        match (pending.first(), &*self.form) {
            (None, _) => Cut::Short,
            _ if self.is_skipping => {
                let length = line_length(pending, false);
                self.is_skipping = length.is_none();
                Cut::Gap(length.unwrap_or(pending.len()))
            }
            (Some(b'\n' | b'\r'), Form::Table(_) | Form::Plain { .. }) => Cut::Gap(1),
            (_, Form::Json) => self.objects.cut(pending, is_last),
            (_, Form::Table(table)) => {
                record_length(pending, table.delimiter, is_last).map_or(Cut::Short, Cut::Record)
            }
            (_, Form::Plain { .. }) => line_length(pending, is_last).map_or(Cut::Short, Cut::Line),
        }
    }

    #[inline]
    fn take(&mut self, chunk: &mut Chunk, length: usize, may_span_lines: bool) {
        let start = chunk.bytes.len();
        if length <= MOST_BYTES {
            chunk.bytes.extend_from_slice(&self.stream.pending()[..length]);
        }
        let record = if length <= MOST_BYTES { Ok(start..start + length) } else { Err(&RowError::TooLong) };
        chunk.records.push((self.stream.line, record));
        if may_span_lines { self.stream.advance_over_record(length) } else { self.stream.pass(length) }
    }

    /// Gives up on a record that has no end within the limit, and says why.
    fn give_up(&mut self) -> &'static RowError {
        let pending = self.stream.pending();
        let is_open_quote =
            matches!(*self.form, Form::Table(_)) && line_length(pending, self.stream.is_drained()).is_some();
        self.is_skipping = !(matches!(*self.form, Form::Json) && self.objects.skip_row(pending));
        if is_open_quote { &RowError::OpenQuote } else { &RowError::TooLong }
    }
}

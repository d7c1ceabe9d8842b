//! Files of puzzles, in every form that `docs/files.md` lists.
//!
//! [`Reader`] looks at the start of a file and tells its form. [`Source`] then cuts it into records,
//! which is quick and done by one thread at a time, and [`Layout`] reads them, on any thread.

mod columns;
mod exclusions;
mod json;
mod plain;
mod source;
mod table;

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use columns::Columns;
pub use columns::{ColumnChoice, Role};
pub use exclusions::read_exclusions;
use source::Cut;
pub use source::{Chunk, Source};
use sumsmith::{Field, Numbers};
use table::Table;

/// One row of a file.
pub struct Row<'a> {
    pub line: u64,
    pub id: Option<Id<'a>>,
    /// Or what is wrong with it.
    pub fields: Result<Fields<'a>, String>,
}

pub struct Fields<'a> {
    pub numbers: Numbers,
    pub target: Option<i64>,
    /// Empty unless it was asked for.
    pub answer: Cow<'a, str>,
}

/// A row's own name for itself.
pub struct Id<'a> {
    text: Cow<'a, str>,
    is_number: bool,
}

impl Id<'_> {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn field(&self) -> Field<'_> {
        if self.is_number { Field::Digits(&self.text) } else { Field::Text(&self.text) }
    }
}

/// A file that is open, but not yet looked at.
pub struct Reader(Source);

impl Reader {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, String> {
        if path == "-" {
            return Ok(Self::new("standard input".into(), std::io::stdin(), None));
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| format!("{name} cannot be opened: {error}"))?;
        let size = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
        Ok(Self::new(name, file, size))
    }

    pub fn new(name: String, bytes: impl Read + Send + 'static, size: Option<u64>) -> Self {
        Self(Source::new(name, Box::new(bytes), size))
    }

    /// Tells the file's form, and reads as far as its first row. Only the columns for `roles` count.
    pub fn start(self, choices: &[ColumnChoice], roles: &'static [Role]) -> Result<(Layout, Source), String> {
        let mut source = self.0;
        let columns = Columns::new(choices, roles)?;
        let form = tell_form(&mut source, &columns).map_err(|cause| format!("{}: {cause}", source.name()))?;
        source.finish()?;
        Ok((Layout { form, columns }, source))
    }
}

enum Form {
    Json,
    Table(Table),
    Plain,
}

/// How many lines of titles and notes may stand above a header.
const MOST_TITLE_LINES: usize = 30;

fn tell_form(source: &mut Source, columns: &Columns) -> Result<Form, String> {
    refuse_binary(source.peek_start())?;
    let mut titles = Vec::new();
    while let Some(line) = source.peek_line(titles.len()).filter(|_| titles.len() < MOST_TITLE_LINES) {
        if let Some(cut) = json::cut_for(&line) {
            // Only in JSON Lines can what came before be rows of their own, bad ones.
            source.begin(if cut == Cut::Lines { 0 } else { titles.len() }, cut);
            return Ok(Form::Json);
        }
        // A sheet's title may well be "Puzzles", so a lone name gives way to a header below it.
        if table::is_header(&line, columns)
            && !(table::is_lone_name(&line) && has_header_below(source, titles.len(), columns))
        {
            let table = Table::from_header(&line, columns)?;
            source.begin(titles.len() + 1, Cut::Table(table.delimiter));
            return Ok(Form::Table(table));
        }
        if plain::is_puzzle(&line) {
            break;
        }
        titles.push(line);
    }
    if let Some(header) = titles.iter().find_map(|line| table::unknown_header(line, columns)) {
        return Err(header);
    }
    if columns.wants(Role::Answer) && source.peek_line(0).is_some() {
        return Err("there is no answer column; answers need JSON, or CSV with a header such as numbers,target,answer".into());
    }
    columns.require_no_choices()?;
    source.begin(0, Cut::Lines);
    Ok(Form::Plain)
}

fn has_header_below(source: &mut Source, index: usize, columns: &Columns) -> bool {
    let lines = (index + 1..MOST_TITLE_LINES).map_while(|index| source.peek_line(index));
    lines.take_while(|line| !plain::is_puzzle(line)).any(|line| table::is_header(&line, columns))
}

fn refuse_binary(start: &[u8]) -> Result<(), String> {
    let (kind, way_out) = match start {
        [b'P', b'A', b'R', b'1', ..] => (
            "a Parquet file",
            "convert it first, as with pandas: read_parquet(...).to_json(..., orient='records', lines=True)",
        ),
        [b'P', b'K', 3, 4, ..] => ("an xlsx workbook or another zip file", "save the sheet as CSV"),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => ("an xls workbook", "save the sheet as CSV"),
        [0x1F, 0x8B, ..] => ("compressed with gzip", "pipe it through `gunzip -c` to --input -"),
        _ if start.iter().take(64).any(|&byte| byte == 0) => {
            ("not text, or is UTF-16 without a byte order mark", "save it as UTF-8")
        }
        _ => return Ok(()),
    };
    Err(format!("this is {kind}; {way_out}"))
}

/// How to read the records of one file.
pub struct Layout {
    form: Form,
    columns: Columns,
}

impl Layout {
    pub fn may_have_id(&self) -> bool {
        match &self.form {
            Form::Json => true,
            Form::Table(table) => table.has_id(),
            Form::Plain => false,
        }
    }

    /// Visits each row of the chunk that is not empty, for as long as `visit` says to go on.
    #[inline]
    pub fn for_each_row(&self, chunk: &Chunk, mut visit: impl FnMut(Row) -> bool) {
        let mut cells = None;
        for (line, record) in chunk.records() {
            let read = match (record, &self.form) {
                (Err(cause), _) => Some((None, Err(cause.to_owned()))),
                (Ok(bytes), Form::Json) => Some(json::read(bytes, &self.columns)),
                (Ok(bytes), Form::Table(table)) => {
                    table.read(bytes, cells.get_or_insert_with(|| table::Cells::new(table.delimiter)))
                }
                (Ok(bytes), Form::Plain) => plain::read(bytes).map(|fields| (None, fields)),
            };
            if read.is_some_and(|(id, fields)| !visit(Row { line, id, fields })) {
                return;
            }
        }
    }
}

/// The start of a cell, short enough to quote in a message.
fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

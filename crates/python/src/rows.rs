//! Many puzzles: a file, or rows in memory. Both go through the readers that the command uses.

use std::ops::ControlFlow;
use std::path::PathBuf;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use sumsmith::{Extract, Game, Words};
use sumsmith_files::{Answers, Chunk, Reader, Request, Row, RowReader};

use crate::convert::{self, Any, Keywords};
use crate::errors::{VOICE, expected, invalid};
use crate::options::Options;
use crate::results::{fields_of, rules_text};
use crate::value;

/// How many records are cut from a file for each release of the GIL.
const RECORDS: usize = 1024;

/// What to read from each row.
pub struct Reading {
    pub options: Options,
    pub request: Request,
}

impl Reading {
    /// Takes `target` and `columns` from among the keywords, besides the options and those that `own` knows.
    pub fn new<'py>(
        keywords: Option<&Keywords<'py>>,
        mut own: impl FnMut(&str, Option<Any<'py>>) -> PyResult<bool>,
    ) -> PyResult<Self> {
        let (mut target, mut column) = (None, None);
        let options = Options::read_with(Game::default(), keywords, |name, value| {
            match name {
                "target" => target = value.as_ref().map(convert::number).transpose()?,
                "columns" | "column" => column = value,
                _ => return own(name, value),
            }
            Ok(true)
        })?;
        let mut reading = Self::with_columns(options, column.as_ref())?;
        reading.request.target = target;
        Ok(reading)
    }

    /// `column` is `{"answer": "response"}`, or as the command has it: `"answer=response"`.
    pub fn with_columns(options: Options, column: Option<&Any>) -> PyResult<Self> {
        let choices = match column.map(|column| (column, column.cast::<PyDict>())) {
            Some((_, Ok(names))) => names.iter().map(|(role, name)| format!("{role}={name}")).collect(),
            Some((column, _)) => convert::words(column)?,
            None => Vec::new(),
        };
        let choices =
            choices.iter().map(|choice| choice.parse().map_err(invalid)).collect::<PyResult<_>>()?;
        let request = Request {
            choices,
            variant: options.variant,
            overrides: options.overrides.clone(),
            ..Request::default()
        };
        Ok(Self { options, request })
    }

    /// Reads the rows' answers too.
    pub fn want_answers(&mut self, extract: Extract) {
        self.request.answers = if extract == Extract::None { Answers::Working } else { Answers::Completions };
    }

    /// Visits each row, bad ones too.
    pub fn for_each(&self, rows: &Rows, mut visit: impl FnMut(&Row) -> PyResult<()>) -> PyResult<()> {
        let py = rows.given.py();
        let mut visit = |row: &Row| py.check_signals().and_then(|()| visit(row));
        let Some(path) = &rows.path else { return self.for_each_in_memory(&rows.given, visit) };
        let mut source = py.detach(|| Reader::open(path)?.start(&self.request)).map_err(invalid)?;
        let (mut chunk, mut visited) = (Chunk::default(), Ok(()));
        while visited.is_ok() && py.detach(|| source.fill(&mut chunk, RECORDS)) {
            _ = chunk.for_each_row(|row| {
                visited = visit(row);
                if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        visited.and_then(|()| source.finish().map_err(invalid))
    }

    fn for_each_in_memory(&self, rows: &Any, mut visit: impl FnMut(&Row) -> PyResult<()>) -> PyResult<()> {
        let mut reader = RowReader::new(&self.request).map_err(invalid)?;
        let tables = rows.py().import("sumsmith._tables")?;
        let each = tables.call_method1("rows_of", (rows,))?.try_iter();
        each.map_err(|_| expected("a file or a list of puzzles", rows))?.try_for_each(|row| {
            let row = self.with_named_columns(row?)?;
            visit(value::read(&row, |row| reader.read(row))?)
        })
    }

    /// Names the parts of the rows that only Python has: results, and the arguments of `check` as a tuple.
    fn with_named_columns<'py>(&self, row: Any<'py>) -> PyResult<Any<'py>> {
        let py = row.py();
        if let Some(result) = fields_of(&row) {
            let dict = PyDict::new(py);
            for name in ["numbers", "target", "id"] {
                dict.set_item(name, result.get(py, name)?)?;
            }
            // A result can be tried again in another game.
            let rules = result.variant().filter(|_| !self.options.has_game).map(rules_text);
            return dict.set_item(intern!(py, "rules"), rules).map(|()| dict.into_any());
        }
        match row.cast::<PyTuple>() {
            Ok(parts) if self.request.answers != Answers::None && parts.len() <= 3 => {
                Ok(["answer", "numbers", "target"].into_iter().zip(parts).into_py_dict(py)?.into_any())
            }
            _ => Ok(row),
        }
    }
}

/// Where rows come from.
pub struct Rows<'py> {
    given: Any<'py>,
    pub path: Option<PathBuf>,
}

impl<'py> Rows<'py> {
    pub fn new(given: &Any<'py>) -> Self {
        Self { given: given.clone(), path: given.extract().ok() }
    }

    /// Each of a list of files or tables, or else the one that is given.
    pub fn several(given: &Any<'py>) -> PyResult<Vec<Self>> {
        let each = given.py().import("sumsmith._tables")?.call_method1("data_sets_of", (given,))?;
        each.try_iter()?.map(|rows| Ok(Self::new(&rows?))).collect()
    }

    /// What is wrong with a row, and where it is.
    pub fn fault(&self, row: &Row, cause: &dyn Words) -> String {
        match &self.path {
            Some(path) => format!("{}, line {}: {}", path.display(), row.line, cause.words(VOICE)),
            None => format!("puzzle {}: {}", row.line - 1, cause.words(VOICE)),
        }
    }
}

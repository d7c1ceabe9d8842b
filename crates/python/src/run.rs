//! Runs a job on one puzzle, or on every row.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sumsmith::{Game, Puzzle, Solver};
use sumsmith_files::{Cell, Row};

use crate::convert::{self, Any, Keywords};
use crate::errors::{expected, invalid, stopped};
use crate::fields::Converter;
use crate::interrupt::{interruptibly, with_solver};
use crate::jobs::{Job, Task};
use crate::options::Options;
use crate::results::{Class, Fields, Source};
use crate::rows::{Reading, Rows};

/// The job and the options that the keywords ask for.
#[inline]
pub fn configure<J: Job>(keywords: Option<&Keywords>) -> PyResult<(J, Options)> {
    let mut job = J::default();
    Options::read_with(Game::default(), keywords, |name, value| job.set(name, value.as_ref()))
        .map(|options| (job, options))
}

#[inline]
pub fn one<'py, J: Job>(
    numbers: &Any<'py>,
    target: Option<&Any>,
    keywords: Option<&Keywords>,
) -> PyResult<Bound<'py, J::Class>> {
    let (py, (job, options)) = (numbers.py(), configure::<J>(keywords)?);
    let (puzzle, game) = (options.puzzle(numbers, target)?, options.variant.game);
    let task = Task { puzzle: &puzzle, game, answer: "", voice: options.voice };
    let source = with_solver(py, options.limits, |solver| job.run(solver, task))?;
    J::Class::new(py, Fields::new(source.map_err(stopped)?, game))
}

/// One result to come.
struct Entry {
    /// `None` for a bad row.
    puzzle: Option<Puzzle>,
    game: Game,
    answer: String,
    carried: Option<Py<PyDict>>,
}

/// A result for each row, or for each of a row's completions, in order.
pub fn many<'py, J: Job>(
    rows: &Any<'py>,
    keywords: Option<&Keywords<'py>>,
) -> PyResult<Vec<Bound<'py, J::Class>>> {
    let (py, rows, mut job) = (rows.py(), Rows::new(rows), J::default());
    let (mut keep, mut keeps_bad_rows) = (Vec::new(), false);
    let mut reading = Reading::new(keywords, |name, value| {
        match (name, value) {
            ("keep" | "bad_rows", None) => {}
            ("keep", Some(names)) => keep = convert::words(&names)?,
            ("bad_rows", Some(policy)) => keeps_bad_rows = is_keep(&policy)?,
            (_, value) => return job.set(name, value.as_ref()),
        }
        Ok(true)
    })?;
    reading.request.extra = keep;
    job.extract().inspect(|&extract| reading.want_answers(extract));

    let mut entries = Vec::new();
    reading.for_each(&rows, |row| {
        let (puzzle, error) = match row.puzzle() {
            Ok(puzzle) => (Some(puzzle), None),
            Err(cause) if keeps_bad_rows => (None, Some(rows.fault(row, &cause))),
            Err(cause) => return Err(invalid(rows.fault(row, &cause))),
        };
        let mut add = |answer: &str| {
            let carried = carried(py, row, &reading.request.extra, error.as_deref())?;
            entries.push(Entry {
                puzzle: puzzle.clone(),
                game: row.variant.game,
                answer: answer.to_owned(),
                carried,
            });
            Ok(())
        };
        if job.extract().is_some() && error.is_none() { row.answers().try_for_each(add) } else { add("") }
    })?;

    let voice = reading.options.voice;
    let sources = interruptibly(py, reading.options.limits, |limits| {
        Solver::map(&limits, &entries, |solver, Entry { puzzle, game, answer, .. }| {
            puzzle.as_ref().map_or(Ok(Source::Nothing), |puzzle| {
                job.run(solver, Task { puzzle, game: *game, answer, voice })
            })
        })
    })?;
    let result = |(source, entry): (Result<_, _>, Entry)| {
        J::Class::new(py, Fields::new(source.map_err(stopped)?, entry.game).carrying(entry.carried))
    };
    sources.map_err(stopped)?.into_iter().zip(entries).map(result).collect()
}

fn is_keep(policy: &Any) -> PyResult<bool> {
    match policy.extract() {
        Ok(word @ ("keep" | "raise")) => Ok(word == "keep"),
        _ => Err(expected("\"raise\" or \"keep\" for bad_rows", policy)),
    }
}

/// The fields that a result takes from its row: its id, the columns that are kept, and what is wrong with it.
fn carried(py: Python, row: &Row, kept: &[String], error: Option<&str>) -> PyResult<Option<Py<PyDict>>> {
    if row.id == Cell::Null && kept.is_empty() && error.is_none() {
        return Ok(None);
    }
    let (dict, mut converter) = (PyDict::new(py), Converter::new(py));
    let id = Some(("id", &row.id)).filter(|_| row.id != Cell::Null);
    for (name, cell) in id.into_iter().chain(kept.iter().map(String::as_str).zip(&row.extra)) {
        dict.set_item(name, converter.convert(cell.field())?)?;
    }
    if let Some(error) = error {
        dict.set_item("status", "error")?;
        dict.set_item("error", error)?;
    }
    Ok(Some(dict.unbind()))
}

//! Reports on whole data sets. Rows are read with the GIL and worked on without it, a batch at a time.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sumsmith::{Auditor, Field, Judge, Record, Solver, Stop, Summaries};
use sumsmith_files::{Cell, Reader, Row, RowError};

use crate::convert::{self, Any, Keywords};
use crate::errors::{VOICE, file_failure, invalid, stopped};
use crate::interrupt::{Signals, interruptibly};
use crate::results::{Audit, Class, Fields, Summary};
use crate::rows::{Reading, Rows};

/// Enough rows to share among threads, and few enough that long completions take little memory.
const BATCH: usize = 2048;

/// Gives `work` what `take` makes of each row.
fn in_batches<T>(
    reading: &Reading,
    rows: &Rows,
    mut take: impl FnMut(&Row, &mut Vec<T>) -> PyResult<()>,
    mut work: impl FnMut(Vec<T>) -> PyResult<()>,
) -> PyResult<()> {
    let mut batch = Vec::new();
    reading.for_each(rows, |row| {
        take(row, &mut batch)?;
        if batch.len() < BATCH { Ok(()) } else { work(std::mem::take(&mut batch)) }
    })?;
    work(batch)
}

/// A report on each data set: its duplicates, unsolvable rows, sizes, levels, and overlap with those before it.
///
/// Each is a file, or rows as for `solve_many`. A bad row is counted, and raises nothing.
#[pyfunction]
#[pyo3(signature = (*data_sets, **options))]
pub fn audit<'py>(
    data_sets: &Bound<'py, PyTuple>,
    options: Option<&Keywords<'py>>,
) -> PyResult<Vec<Bound<'py, Audit>>> {
    let (py, reading, signals) =
        (data_sets.py(), Reading::new(options, |_, _| Ok(false))?, Arc::<Signals>::default());
    let (mut auditor, mut audits) =
        (Auditor::new(signals.watching(reading.options.limits.clone())), Vec::new());
    if data_sets.is_empty() {
        return Err(invalid("there is nothing to audit; give a file, or some puzzles"));
    }
    for given in data_sets {
        for rows in Rows::several(&given)? {
            let audit = match &rows.path {
                Some(path) => {
                    let audit =
                        || sumsmith_files::audit(Reader::open(path)?, &reading.request, VOICE, &mut auditor);
                    signals.run(py, audit)?.map_err(file_failure)?
                }
                None => {
                    add_rows(py, &reading, &rows, &signals, &mut auditor)?;
                    let name = format!("data set {}", audits.len() + 1);
                    signals.run(py, || auditor.finish_file(&name))?.map_err(stopped)?
                }
            };
            let first_bad_row = Text("first_bad_row", audit.first_bad_row.as_deref());
            audits.push(Audit::new(py, Fields::of(py, (&audit, first_bad_row))?)?);
        }
    }
    Ok(audits)
}

/// Gives the auditor rows that are in memory.
fn add_rows(
    py: Python,
    reading: &Reading,
    rows: &Rows,
    signals: &Signals,
    auditor: &mut Auditor,
) -> PyResult<()> {
    let take = |row: &Row, batch: &mut Vec<_>| {
        batch.push((row.line, row.puzzle().map_err(|cause| rows.fault(row, &cause)), row.variant.game));
        Ok(())
    };
    in_batches(reading, rows, take, |batch| {
        let add = |(line, puzzle, game)| match puzzle {
            Ok(puzzle) => auditor.add(line, puzzle, game),
            Err(fault) => {
                auditor.add_bad_row(|| fault);
                Ok(())
            }
        };
        signals.run(py, || batch.into_iter().try_for_each(add))?.map_err(stopped)
    })
}

/// One more field of a report, if it has a value.
struct Text<'a>(&'static str, Option<&'a str>);

impl Record for Text<'_> {
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        self.1.inspect(|text| sink(self.0, Field::Text(text)));
    }
}

/// Accuracy and pass@k over answers, which come as for `check_many`.
///
/// With `by`, which is a column, `"size"` or `"level"`, it gives a list with a summary for each `group`.
#[pyfunction]
#[pyo3(signature = (rows, *, by=None, extract=None, **options))]
pub fn summary<'py>(
    rows: &Any<'py>,
    by: Option<&str>,
    extract: Option<&Any>,
    options: Option<&Keywords<'py>>,
) -> PyResult<Any<'py>> {
    let (py, rows, extract) = (rows.py(), Rows::new(rows), convert::extract(extract)?);
    let mut reading = Reading::new(options, |_, _| Ok(false))?;
    reading.want_answers(extract);
    reading.request.extra.extend(by.map(str::to_owned));
    let (mut summaries, mut has_column) =
        (Summaries::default(), by.is_none_or(|by| Summaries::WORKED_OUT.contains(&by)));
    let take = |row: &Row, batch: &mut Vec<_>| {
        let puzzle = row.puzzle().map_err(|cause| invalid(rows.fault(row, &cause)))?;
        let cell = row.extra.first().cloned().unwrap_or_default();
        has_column |= cell != Cell::Null;
        batch.push((puzzle, row.variant.game, cell, Vec::from_iter(row.answers().map(str::to_owned))));
        Ok(())
    };
    in_batches(&reading, &rows, take, |batch| {
        let tally = |limits| {
            let judged = Solver::map(&limits, &batch, |solver, (puzzle, game, cell, answers)| {
                let group = by
                    .map(|by| Summaries::group_of(by, Some(cell.text()), puzzle, *game, solver).into_owned());
                (
                    group.unwrap_or_default(),
                    Vec::from_iter(
                        answers.iter().map(|answer| Judge::grade(extract, puzzle, answer).verdict),
                    ),
                )
            })?;
            for ((group, verdicts), (puzzle, ..)) in judged.into_iter().zip(&batch) {
                verdicts.into_iter().for_each(|verdict| summaries.add(&group, puzzle, verdict));
            }
            Ok::<_, Stop>(())
        };
        interruptibly(py, reading.options.limits.clone(), tally)?.map_err(stopped)
    })?;
    let (groups, empty) = (summaries.into_groups(), Default::default());
    let result = |group, summary: &sumsmith::Summary| {
        Summary::new(py, Fields::of(py, (Text("group", group), summary))?)
    };
    match by {
        None => Ok(result(None, groups.first().map_or(&empty, |(_, all)| all))?.into_any()),
        Some(by) if !has_column && !groups.is_empty() => Err(invalid(RowError::NoSuchColumn(by.to_owned()))),
        Some(_) => groups
            .iter()
            .map(|(group, summary)| result(Some(group), summary))
            .collect::<PyResult<Vec<_>>>()?
            .into_pyobject(py),
    }
}

//! Scores for model completions, without the cost of a result object.

use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sumsmith::{Extract, Game, Judge, Puzzle, PuzzleError, Solver};
use sumsmith_files::{Role, RowError, RowReader};

use crate::convert::{self, Any, Keywords};
use crate::errors::{expected, invalid, stopped};
use crate::interrupt::{interruptibly, with_solver};
use crate::options::Options;
use crate::rows::Reading;
use crate::scoring::{Mark, Scoring};
use crate::value;

/// A smaller batch is scored sooner than threads can be started.
const PARALLEL: usize = 512;

/// Gives each completion its score.
#[pyclass(frozen, module = "sumsmith._native")]
pub struct Scorer {
    scoring: Scoring,
    reading: Reading,
    /// It remembers the last row's keys. It is taken out for use, as reading a row can let another thread run.
    reader: Mutex<Option<RowReader>>,
}

/// Whatever is not text or chat messages has no answer in it.
#[inline]
fn text<'a>(completion: &'a Any) -> Cow<'a, str> {
    convert::answer(completion, Extract::Fair).unwrap_or_default()
}

impl Scorer {
    #[inline]
    fn puzzle(&self, row: &Any) -> PyResult<Result<Puzzle, RowError>> {
        let slot = || self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = slot().take();
        let mut reader = kept.map_or_else(|| RowReader::new(&self.reading.request).map_err(invalid), Ok)?;
        let puzzle = value::read(row, |row| reader.read(row).puzzle());
        *slot() = Some(reader);
        puzzle
    }

    fn ground_truth(&self, truth: &Any) -> PyResult<Puzzle> {
        self.puzzle(truth)?.map_err(|cause| match cause {
            RowError::NotARow | RowError::NoColumn(_) => {
                expected("ground_truth to have numbers and a target", truth)
            }
            cause => invalid(cause),
        })
    }

    /// The puzzle of each row of TRL's columns, or why it has none.
    fn puzzles(&self, rows: usize, columns: &Keywords) -> PyResult<Vec<Result<Puzzle, RowError>>> {
        let (py, has) = (columns.py(), |name| columns.contains(name));
        // Beside these, a column such as `input` is the data set's own, and not a second puzzle.
        let usual = [if has("nums")? { "nums" } else { "numbers" }, "target", "rules"];
        let is_usual = has(usual[0])? && (has("target")? || has("input")?);
        let mut wanted = Vec::new();
        for (name, column) in columns {
            if !is_usual || usual.contains(&name.extract()?) {
                wanted.push((name, column.try_iter()?));
            }
        }
        let row = PyDict::new(py);
        let puzzle = |_| {
            wanted
                .iter_mut()
                .try_for_each(|(name, cells)| row.set_item(&*name, cells.next().transpose()?))?;
            // Another task's row may have anything for a target.
            if is_usual && row.get_item(usual[0])?.is_some_and(|numbers| numbers.is_none()) {
                return Ok(Err(PuzzleError::NoNumbers.into()));
            }
            self.puzzle(&row)
        };
        (0..rows).map(puzzle).collect()
    }

    #[inline]
    fn mark(&self, py: Python, puzzle: &Puzzle, text: &str) -> PyResult<Mark> {
        let limits = || self.reading.options.limits.clone();
        let claim = || with_solver(py, limits(), |solver| self.scoring.mark_claim(solver, puzzle));
        self.scoring.mark(puzzle, text).map_or_else(claim, Ok)
    }
}

/// `None` for a row that has no numbers.
fn unless_missing(puzzle: Result<Puzzle, RowError>) -> PyResult<Option<Puzzle>> {
    match puzzle {
        // A whole run would train on nothing.
        Err(cause @ RowError::NoColumn(Role::Numbers)) => Err(invalid(cause)),
        Err(cause) if cause.is_missing_numbers() => Ok(None),
        puzzle => puzzle.map(Some).map_err(invalid),
    }
}

#[pymethods]
impl Scorer {
    #[new]
    #[pyo3(signature = (*, extract, correct, readable, off_target, near, unreadable, **options))]
    fn new(
        extract: &Any,
        correct: f64,
        readable: f64,
        off_target: Option<f64>,
        near: Option<f64>,
        unreadable: f64,
        options: Option<&Keywords>,
    ) -> PyResult<Self> {
        let off_target = off_target.unwrap_or(readable);
        if near.is_some_and(|near| !(off_target..=correct).contains(&near)) {
            return Err(invalid(format!("near is a score, and must be from {off_target} to {correct}")));
        }
        let (extract, near) = (convert::extract(Some(extract))?, near.unwrap_or(off_target));
        let reading =
            Reading::with_columns(Options::read_with(Game::TinyZero, options, |_, _| Ok(false))?, None)?;
        let scoring = Scoring { extract, correct, off_target, near, readable, unreadable };
        Ok(Self { scoring, reading, reader: Mutex::default() })
    }

    fn score(&self, completion: &Any, truth: &Any) -> PyResult<f64> {
        Ok(self.mark(truth.py(), &self.ground_truth(truth)?, &text(completion))?.score)
    }

    fn report<'py>(&self, completion: &Any, truth: &Any<'py>) -> PyResult<Keywords<'py>> {
        let (py, puzzle, text) = (truth.py(), self.ground_truth(truth)?, text(completion));
        let (Mark { score, is_correct }, report) = (self.mark(py, &puzzle, &text)?, PyDict::new(py));
        report.set_item(intern!(py, "score"), score)?;
        report.set_item(intern!(py, "acc"), f64::from(is_correct))?;
        report.set_item(intern!(py, "format"), f64::from(Judge::has_strict_format(puzzle.rules(), &text)))?;
        Ok(report)
    }

    fn score_many(&self, completions: Vec<Any>, columns: &Keywords) -> PyResult<Vec<Option<f64>>> {
        let puzzles = self.puzzles(completions.len(), columns)?.into_iter().map(unless_missing);
        let rows = puzzles.zip(&completions).map(|(puzzle, completion)| Ok((puzzle?, text(completion))));
        let rows = rows.collect::<PyResult<Vec<_>>>()?;
        let score = |solver: &mut Solver, (puzzle, text): &(Option<Puzzle>, Cow<str>)| {
            let puzzle = puzzle.as_ref()?;
            Some(
                self.scoring
                    .mark(puzzle, text)
                    .unwrap_or_else(|| self.scoring.mark_claim(solver, puzzle))
                    .score,
            )
        };
        let (py, limits) = (columns.py(), self.reading.options.limits.clone());
        match rows.len() {
            ..PARALLEL => {
                with_solver(py, limits, |solver| rows.iter().map(|row| score(solver, row)).collect())
            }
            _ => interruptibly(py, limits, |limits| Solver::map(&limits, &rows, score))?.map_err(stopped),
        }
    }

    /// Needs no columns, but a row's rules say which signs an expression may have.
    fn format_many(&self, completions: Vec<Any>, columns: &Keywords) -> PyResult<Vec<Option<f64>>> {
        let score = |(puzzle, completion)| {
            let rules = match puzzle {
                Err(RowError::NoColumn(Role::Numbers)) => Some(self.reading.options.variant.rules),
                puzzle => unless_missing(puzzle)?.map(|puzzle| puzzle.rules()),
            };
            Ok(rules.map(|rules| f64::from(Judge::has_strict_format(rules, &text(completion)))))
        };
        self.puzzles(completions.len(), columns)?.into_iter().zip(&completions).map(score).collect()
    }
}

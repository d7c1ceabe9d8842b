//! Scores for model completions, without the cost of a result object.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use sumsmith::{Judge, Puzzle, Solver};

use crate::convert::{Any, invalid, stopped};
use crate::interrupt::interruptibly;
use crate::options::Options;

/// A smaller batch is scored sooner than threads can be started.
const PARALLEL: usize = 512;

/// Gives each completion the score for its verdict.
#[pyclass(frozen, module = "sumsmith._native")]
pub struct Scorer {
    options: Options,
    /// In the order of the verdicts.
    scores: [f64; 5],
}

/// The text of a string, of the last of some chat messages, or of the last of a message's parts.
/// Anything else has none.
fn text<'py>(completion: &Any<'py>) -> Option<Bound<'py, PyString>> {
    let mut value = completion.clone();
    for key in ["content", "text"] {
        if !value.is_instance_of::<PyString>() {
            let last = if value.is_instance_of::<PyDict>() { value } else { value.get_item(-1).ok()? };
            // What the user or a tool said is not the model's answer.
            if last.get_item("role").is_ok_and(|role| !role.eq("assistant").unwrap_or(false)) {
                return None;
            }
            value = last.get_item(key).ok()?;
        }
    }
    value.cast_into().ok()
}

fn utf8<'a>(text: &'a Option<Bound<PyString>>) -> Cow<'a, str> {
    text.as_ref().map_or("".into(), |text| text.to_string_lossy())
}

impl Scorer {
    fn judge(&self, puzzle: &Puzzle, text: &str) -> f64 {
        self.scores[Judge { game: self.options.game, extract: true }.check(puzzle, text).verdict as usize]
    }
}

#[pymethods]
impl Scorer {
    #[new]
    #[pyo3(signature = (scores, **options))]
    fn new(scores: [f64; 5], options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        Ok(Self { options: Options::read(options)?, scores })
    }

    fn score(&self, completion: &Any, numbers: &Any, target: Option<&Any>) -> PyResult<f64> {
        Ok(self.judge(&self.options.puzzle(numbers, target)?, &utf8(&text(completion))))
    }

    fn score_many(
        &self,
        py: Python,
        completions: Vec<Any>,
        numbers: Vec<Any>,
        targets: Vec<Any>,
    ) -> PyResult<Vec<f64>> {
        if numbers.len() != completions.len() || targets.len() != completions.len() {
            return Err(invalid("completions, nums and target must be equally long"));
        }
        let texts: Vec<_> = completions.iter().map(text).collect();
        let row = |((numbers, target), text)| Ok((self.options.puzzle(numbers, Some(target))?, utf8(text)));
        let rows = numbers.iter().zip(&targets).zip(&texts).map(row).collect::<PyResult<Vec<_>>>()?;
        interruptibly(py, self.options.limits.clone(), |limits| match rows.len() {
            ..PARALLEL => Ok(rows.iter().map(|(puzzle, text)| self.judge(puzzle, text)).collect()),
            _ => Solver::map(&limits, &rows, |_, (puzzle, text)| self.judge(puzzle, text)),
        })?
        .map_err(stopped)
    }
}

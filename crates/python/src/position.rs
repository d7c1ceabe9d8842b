//! A puzzle under way, for tree search.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyList, PyTuple, PyType};
use sumsmith::{Game, Label, Limits, Line, Move, Op, Solver, Step, Stop, Tile, Variant, Voice, Words};

use crate::convert::{self, Any, Keywords};
use crate::errors::{invalid, stopped};
use crate::fields::{exact, exact_list};
use crate::interrupt::with_solver;
use crate::options::Options;
use crate::results::rules_text;

/// The numbers to hand in a puzzle under way. A move gives a new position, and leaves this one as it is.
#[pyclass(frozen, module = "sumsmith")]
pub struct Position {
    pub position: sumsmith::Position,
    pub game: Game,
    pub limits: Limits,
    pub voice: Voice,
    /// What was played to get here, which is how a position is pickled.
    pub played: Vec<String>,
}

impl Position {
    fn ask<T: Send>(
        &self,
        py: Python,
        ask: impl FnOnce(&mut Solver, &sumsmith::Position) -> T + Send,
    ) -> PyResult<T> {
        with_solver(py, self.limits.clone(), |solver| ask(solver, &self.position))
    }

    fn can_finish(&self, py: Python) -> PyResult<Result<bool, Stop>> {
        self.ask(py, Solver::can_finish)
    }
}

/// What is to hand.
pub fn left<'py>(py: Python<'py>, position: &sumsmith::Position) -> PyResult<Bound<'py, PyList>> {
    exact_list(py, position.tiles().iter().map(Tile::value))
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (numbers, target=None, **options))]
    fn new(numbers: &Any, target: Option<&Any>, options: Option<&Keywords>) -> PyResult<Self> {
        let options = Options::read(options)?;
        let position = sumsmith::Position::new(options.puzzle(numbers, target)?);
        Ok(Self {
            position,
            game: options.variant.game,
            limits: options.limits,
            voice: options.voice,
            played: Vec::new(),
        })
    }

    /// The legal steps, less those that only swap equal numbers or the sides of `+` or `*`.
    fn moves(&self) -> Vec<String> {
        let (moves, mut seen) = (self.position.moves(), HashSet::new());
        // In a given order, two pairs of numbers can be written alike.
        moves.iter().map(|(_, line)| line.to_move()).filter(|text| seen.insert(text.clone())).collect()
    }

    /// The position after a step, or after several. Raises `ValueError` if one is illegal.
    fn play(&self, step: &Any) -> PyResult<Self> {
        let step = convert::answer(step, sumsmith::Extract::None)?;
        let (position, _) =
            self.position.play_text(&step).map_err(|refusal| invalid(refusal.words(self.voice)))?;
        let played = self.played.iter().cloned().chain([step.into_owned()]).collect();
        Ok(Self { position, played, limits: self.limits.clone(), ..*self })
    }

    /// The next step of the easiest way on, or `None` if there is no way or the target is made.
    fn hint(&self, py: Python) -> PyResult<Option<String>> {
        let way = self.ask(py, Solver::way_on)?.map_err(stopped)?;
        Ok(way.into_iter().flatten().next().map(|line| {
            // `moves` has only one order of the sides of `+` and `*`.
            let swapped = match &line {
                Line::Step(Step { action: Move::Binary(left, op @ (Op::Add | Op::Mul), right), .. }) => {
                    Some(Move::Binary(right.clone(), *op, left.clone()).to_string())
                }
                _ => None,
            };
            let moves = self.moves();
            swapped
                .filter(|swapped| moves.contains(swapped) && !moves.contains(&line.to_move()))
                .unwrap_or(line.to_move())
        }))
    }

    /// The numbers that were given.
    #[getter]
    fn numbers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        exact_list(py, self.position.puzzle().numbers().iter())
    }

    #[getter]
    fn target<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        exact(py, self.position.puzzle().target())
    }

    /// The game and any changes to its rules.
    #[getter]
    fn rules(&self) -> String {
        rules_text(Variant { game: self.game, rules: self.position.puzzle().rules() })
    }

    /// The numbers to hand.
    #[getter]
    fn left<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        left(py, &self.position)
    }

    /// Whether the target is made.
    #[getter]
    fn solved(&self) -> bool {
        self.position.is_solved()
    }

    /// Whether the target can still be made. `False` is proved, so a limit raises `LimitError`.
    #[getter]
    fn solvable(&self, py: Python) -> PyResult<bool> {
        self.can_finish(py)?.map_err(stopped)
    }

    /// The same as the label of a step that leads here: `"good"`, `"dead_end"` or `"unknown"`.
    #[getter]
    fn label(&self, py: Python) -> PyResult<&'static str> {
        self.can_finish(py).map(|can_finish| Label::from(can_finish).name())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.position == other.position
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.position.hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!(
            "Position(left={:?}, target={:?}, rules='{}')",
            self.left(py)?,
            self.target(py)?,
            self.rules()
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let options = [("game", &*self.rules()), ("lang", self.voice.language.name())].into_py_dict(py)?;
        options.set_item(
            "timeout",
            self.limits.timeout.map_or(f64::INFINITY, |timeout| timeout.as_secs_f64()),
        )?;
        options.set_item("memory", self.limits.memory >> 20)?;
        options.set_item("threads", self.limits.threads)?;
        let replay = py.get_type::<Self>().getattr("_replay")?;
        (replay, (self.numbers(py)?, self.target(py)?, options, &self.played)).into_pyobject(py)
    }

    #[classmethod]
    fn _replay(
        _class: &Bound<PyType>,
        numbers: &Any,
        target: &Any,
        options: &Keywords,
        played: Vec<String>,
    ) -> PyResult<Self> {
        let start = Self::new(numbers, Some(target), Some(options))?;
        let end = played.iter().try_fold(start.position.clone(), |position, step| {
            // In an `Env`, a whole answer can start afresh.
            position.play_text(step).or_else(|_| start.position.play_text(step)).map(|(next, _)| next)
        });
        Ok(Self { position: end.map_err(invalid)?, played, ..start })
    }
}

//! Results as Python objects. A field becomes a Python value only when it is asked for.

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use sumsmith::{Field, Game, Labels, Puzzle, Rating, Record, Solutions, Variant, Voice, Words};

use crate::convert::{Any, parse};
use crate::fields::Converter;

/// What a result's fields come from.
pub enum Source {
    Answer(sumsmith::Answer, Option<Solutions>, Option<Rating>),
    Judgement(Puzzle, sumsmith::Judgement, Option<Labels>, Voice),
    /// It is boxed, or every result would be as large, and as slow to move.
    Trace(Box<sumsmith::Trace>, Voice),
    /// Nothing: the result has only its own fields.
    Nothing,
}

impl Source {
    /// Gives `sink` every field. One that is not `wanted` may be left out, or empty.
    #[inline]
    fn fields(&self, wanted: Option<&str>, sink: &mut impl FnMut(&'static str, Field)) {
        match self {
            // These are read far more often than the reason, and need not wait for it to be worded.
            Self::Judgement(_, judgement, ..) if matches!(wanted, Some("verdict" | "points")) => {
                sink("verdict", Field::Word(judgement.verdict.name()));
                sink("points", Field::Integer(judgement.points.into()));
            }
            Self::Answer(answer, solutions, rating) => (answer, (solutions, rating)).fields(sink),
            Self::Judgement(puzzle, judgement, labels, voice) => {
                (puzzle, (judgement.in_voice(*voice), labels)).fields(sink)
            }
            Self::Trace(trace, voice) => {
                let text = wanted.is_none_or(|name| name == "text").then(|| trace.words(*voice));
                trace.with_text(&text.unwrap_or_default()).fields(sink);
            }
            Self::Nothing => {}
        }
    }

    fn puzzle(&self) -> Option<&Puzzle> {
        match self {
            Self::Answer(answer, ..) => Some(answer.puzzle()),
            Self::Judgement(puzzle, ..) => Some(puzzle),
            Self::Trace(trace, _) => Some(trace.puzzle()),
            Self::Nothing => None,
        }
    }
}

/// What every class of result holds.
pub struct Fields {
    source: Source,
    game: Game,
    /// Fields that are Python's values already: what a row carried along, or all of a report or a pickle.
    own: Option<Py<PyDict>>,
    /// The rules of a result that has no puzzle to tell them.
    variant: Option<Box<Variant>>,
}

impl Fields {
    #[inline]
    pub fn new(source: Source, game: Game) -> Self {
        Self { source, game, own: None, variant: None }
    }

    /// With these fields too.
    pub fn carrying(self, own: Option<Py<PyDict>>) -> Self {
        Self { own, ..self }
    }

    /// The fields of a record that is converted at once.
    pub fn of(py: Python, record: impl Record) -> PyResult<Self> {
        let dict = PyDict::new(py);
        fill(&dict, |mut sink| record.fields(&mut sink))?;
        Ok(Self::new(Source::Nothing, Game::default()).carrying(Some(dict.unbind())))
    }

    pub fn variant(&self) -> Option<Variant> {
        let of_puzzle = self.source.puzzle().map(|puzzle| Variant { game: self.game, rules: puzzle.rules() });
        of_puzzle.or(self.variant.as_deref().copied())
    }

    #[inline]
    pub fn get<'py>(&self, py: Python<'py>, wanted: &str) -> PyResult<Option<Any<'py>>> {
        let mut found = None;
        self.source.fields(Some(wanted), &mut |name, field| {
            if name == wanted {
                found = Some(Converter::new(py).convert(field));
            }
        });
        match (found, &self.own) {
            (None, Some(own)) => own.bind(py).get_item(wanted),
            (found, _) => found.transpose(),
        }
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = self.own.as_ref().map_or_else(|| Ok(PyDict::new(py)), |own| own.bind(py).copy())?;
        fill(&dict, |mut sink| self.source.fields(None, &mut sink)).map(|()| dict)
    }
}

/// Sets each field that `fields` gives.
fn fill(dict: &Bound<PyDict>, fields: impl FnOnce(&mut dyn FnMut(&'static str, Field))) -> PyResult<()> {
    let (mut converter, mut filled) = (Converter::new(dict.py()), Ok(()));
    fields(&mut |name, field| {
        if filled.is_ok() {
            filled = converter.convert(field).and_then(|value| dict.set_item(name, value));
        }
    });
    filled
}

/// A class of result.
pub trait Class: pyo3::PyClass + Into<PyClassInitializer<Self>> + From<Fields> {
    #[inline]
    fn new(py: Python, fields: Fields) -> PyResult<Bound<Self>> {
        Bound::new(py, Self::from(fields))
    }
}

/// Declares a class with these fields as attributes. `repr` shows those before the semicolon.
macro_rules! result_class {
    ($doc:literal $name:ident: $($shown:ident),+; $($other:ident),* $(; $rules:ident)?) => {
        #[doc = $doc]
        #[pyclass(frozen, module = "sumsmith")]
        pub struct $name(Fields);

        impl Class for $name {}

        impl From<Fields> for $name {
            #[inline]
            fn from(fields: Fields) -> Self {
                Self(fields)
            }
        }

        #[pymethods]
        impl $name {
            #[new]
            #[pyo3(signature = (fields, rules=None))]
            fn unpickle(fields: Py<PyDict>, rules: Option<&Any>) -> PyResult<Self> {
                let variant = rules.map(parse).transpose()?.map(Box::new);
                Ok(Self(Fields { variant, ..Fields::new(Source::Nothing, Game::default()).carrying(Some(fields)) }))
            }

            $(#[getter]
            fn $shown<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
                self.0.get(py, stringify!($shown))
            })+

            $(#[getter]
            fn $other<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
                self.0.get(py, stringify!($other))
            })*

            $(/// The game and any changes to its rules, as in `"24 with=power"`.
            #[getter]
            fn $rules(&self) -> Option<String> {
                self.0.variant().map(rules_text)
            })?

            /// The fields of the JSON record. `dict(result)` gives the same.
            fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
                self.0.to_dict(py)
            }

            fn keys<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
                Ok(self.0.to_dict(py)?.keys().into_any())
            }

            fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
                self.0.get(py, name)?.ok_or_else(|| PyKeyError::new_err(name.to_owned()))
            }

            fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
                self.0.to_dict(py)?.eq(other.0.to_dict(py)?)
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
                (py.get_type::<Self>(), (self.0.to_dict(py)?, self.0.variant().map(rules_text))).into_pyobject(py)
            }

            fn __repr__(&self, py: Python) -> PyResult<String> {
                let mut parts = Vec::new();
                for name in [$(stringify!($shown)),+] {
                    parts.extend(self.0.get(py, name)?.map(|value| format!("{name}={value:?}")));
                }
                Ok(format!("{}({})", stringify!($name), parts.join(", ")))
            }
        }
    };
}

/// Most results have a game's own rules, and an export asks each for them.
pub fn rules_text(variant: Variant) -> String {
    if variant == variant.game.into() { variant.game.name().to_owned() } else { variant.to_string() }
}

result_class!("A puzzle with the value nearest its target." Answer: numbers, target, status, value, expression, count, level, error; distance, used, proved, steps, solutions, difficulty, id; rules);
result_class!("What the judge says of an answer." Judgement: verdict, points, reason, labels, error; numbers, target, value, distance, extracted, left, id; rules);
result_class!("A search with its wrong turns." Trace: numbers, target, solved, expression, error; text, events, id; rules);
result_class!("Counts over a whole game." Census: sets, puzzles, solvable, perfect_sets; by_target);
result_class!("What one data set holds, and shares with those before it." Audit: file, rows, bad_rows, duplicates, unsolvable, overlap, same_numbers; unknown, by_size, by_level, first_bad_row);
result_class!("How some answers did." Summary: group, answers, puzzles, correct, accuracy, pass_at; by_verdict);

/// The fields of `value`, if it is a result that has a puzzle.
pub fn fields_of<'a>(value: &'a Any) -> Option<&'a Fields> {
    let answer = value.cast_exact::<Answer>().ok().map(|result| &result.get().0);
    answer
        .or_else(|| value.cast_exact::<Trace>().ok().map(|result| &result.get().0))
        .or_else(|| value.cast_exact::<Judgement>().ok().map(|result| &result.get().0))
}

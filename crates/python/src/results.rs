//! Results as Python objects. A field becomes a Python value only when it is asked for.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyTuple, PyType};
use sumsmith::{Field, Number, Puzzle, Rating, Record, Solutions, Solver};

use crate::convert::Any;

/// What a result's fields come from.
pub enum Source {
    Answer(sumsmith::Answer, Option<Solutions>, Option<Rating>),
    Judgement(Puzzle, sumsmith::Judgement),
    Census(sumsmith::Census),
    /// The fields of a result that was pickled.
    Unpickled(Py<PyDict>),
}

impl Source {
    pub fn solve(solver: &mut Solver, puzzle: &Puzzle, all: bool, limit: usize) -> Self {
        if !all {
            return Self::Answer(solver.solve(puzzle), None, None);
        }
        let (answer, mut solutions) = solver.solve_all(puzzle);
        solutions.limit(limit);
        Self::Answer(answer, Some(solutions), None)
    }

    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        match self {
            Self::Answer(answer, solutions, rating) => (answer, (solutions, rating)).fields(sink),
            Self::Judgement(puzzle, judgement) => (puzzle, judgement).fields(sink),
            Self::Census(census) => census.fields(sink),
            Self::Unpickled(_) => {}
        }
    }

    fn get<'py>(&self, py: Python<'py>, wanted: &str) -> PyResult<Option<Any<'py>>> {
        if let Self::Unpickled(fields) = self {
            return fields.bind(py).get_item(wanted);
        }
        let mut found = None;
        self.fields(&mut |name, field| {
            if name == wanted {
                found = Some(to_python(py, field));
            }
        });
        found.transpose()
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        if let Self::Unpickled(fields) = self {
            return fields.bind(py).copy();
        }
        let (dict, mut filled) = (PyDict::new(py), Ok(()));
        self.fields(&mut |name, field| {
            if filled.is_ok() {
                filled = to_python(py, field).and_then(|value| dict.set_item(name, value));
            }
        });
        filled.map(|()| dict)
    }
}

fn to_python<'py>(py: Python<'py>, field: Field) -> PyResult<Any<'py>> {
    match field {
        Field::Null => Ok(py.None().into_bound(py)),
        Field::Bool(value) => value.into_bound_py_any(py),
        Field::Integer(value) => value.into_bound_py_any(py),
        Field::Float(value) => value.into_bound_py_any(py),
        Field::Word(text) => text.into_bound_py_any(py),
        Field::Text(text) | Field::Digits(text) => text.into_bound_py_any(py),
        Field::Exact(number) => exact(py, number),
        Field::Integers(numbers) => numbers.into_bound_py_any(py),
        Field::Counts { first, counts } => Ok((first..).zip(counts).into_py_dict(py)?.into_any()),
        Field::Expression(expression) => expression.to_string().into_bound_py_any(py),
        Field::Steps(expression) => {
            Vec::from_iter(expression.steps().iter().map(ToString::to_string)).into_bound_py_any(py)
        }
        Field::Expressions(all) => Vec::from_iter(all.iter().map(ToString::to_string)).into_bound_py_any(py),
    }
}

/// An `int` or a `Fraction`.
fn exact<'py>(py: Python<'py>, number: &Number) -> PyResult<Any<'py>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if let Some(whole) = number.to_i64() {
        return whole.into_bound_py_any(py);
    }
    let fraction = FRACTION.import(py, "fractions", "Fraction")?.call1((number.to_string(),))?;
    if number.is_whole() { fraction.getattr("numerator") } else { Ok(fraction) }
}

/// Declares a class with these fields as attributes. `repr` shows those before the semicolon.
macro_rules! result_class {
    ($doc:literal $name:ident: $($shown:ident),+; $($other:ident),+) => {
        #[doc = $doc]
        #[pyclass(frozen, module = "sumsmith")]
        pub struct $name(Source);

        impl $name {
            #[inline]
            pub fn new(py: Python, source: Source) -> PyResult<Bound<Self>> {
                Bound::new(py, Self(source))
            }
        }

        #[pymethods]
        impl $name {
            #[new]
            fn unpickle(fields: Py<PyDict>) -> Self {
                Self(Source::Unpickled(fields))
            }

            $(#[getter]
            fn $shown<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
                self.0.get(py, stringify!($shown))
            })+

            $(#[getter]
            fn $other<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
                self.0.get(py, stringify!($other))
            })+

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
                (py.get_type::<Self>(), (self.0.to_dict(py)?,)).into_pyobject(py)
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

result_class!("A puzzle with the value nearest its target." Answer: numbers, target, status, value, expression, count, level; distance, used, proved, steps, solutions, difficulty);
result_class!("What the judge says of an answer." Judgement: verdict, points, reason; numbers, target, value, distance);
result_class!("Counts over a whole game." Census: sets, puzzles, solvable, perfect_sets; by_target);

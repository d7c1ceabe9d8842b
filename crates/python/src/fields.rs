//! The fields of a record as Python's values.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString, PyType};
use sumsmith::{Field, Number};

use crate::convert::Any;

/// How many fractions are looked through for one that can be used again.
const RECENT: usize = 16;

/// Converts fields, and shares what it can between them: a trace has the same three keys in every event.
pub struct Converter<'py> {
    py: Python<'py>,
    names: Vec<(String, Any<'py>)>,
    /// The fractions made last. Making one costs as much as the rest of an event, and the next events repeat it.
    fractions: Vec<(Number, Any<'py>)>,
    /// The items of the lists under way, so that each list is made at its full length.
    items: Vec<Any<'py>>,
    text: String,
}

impl<'py> Converter<'py> {
    #[inline]
    pub fn new(py: Python<'py>) -> Self {
        Self { py, names: Vec::new(), fractions: Vec::new(), items: Vec::new(), text: String::new() }
    }

    pub fn convert(&mut self, field: Field) -> PyResult<Any<'py>> {
        let (py, mut filled) = (self.py, Ok(()));
        match field {
            Field::Null => Ok(py.None().into_bound(py)),
            Field::Bool(value) => value.into_bound_py_any(py),
            Field::Integer(value) => value.into_bound_py_any(py),
            Field::Float(value) => value.into_bound_py_any(py),
            Field::Word(text) => text.into_bound_py_any(py),
            Field::Text(text) => text.into_bound_py_any(py),
            Field::Digits(digits) => match digits.parse::<Number>().ok().filter(|_| !digits.contains('.')) {
                Some(whole) => exact(py, &whole),
                None => digits
                    .parse::<f64>()
                    .map_or_else(|_| digits.into_bound_py_any(py), |float| float.into_bound_py_any(py)),
            },
            Field::Exact(number) | Field::Given(number) if number.is_whole() => exact(py, number),
            Field::Exact(number) | Field::Given(number) => self.fraction(number),
            Field::Map(entries) => {
                let dict = PyDict::new(py);
                entries(&mut |key, value| {
                    if filled.is_ok() {
                        filled = self.convert(value).and_then(|value| dict.set_item(self.key(key)?, value));
                    }
                });
                filled.map(|()| dict.into_any())
            }
            items if items.is_list() => {
                let first = self.items.len();
                items.for_each_item(|item| match self.convert(item) {
                    Ok(item) => self.items.push(item),
                    Err(error) => filled = Err(error),
                });
                filled.and(PyList::new(py, self.items.drain(first..))).map(Bound::into_any)
            }
            written => {
                self.text.clear();
                written.write(&mut self.text);
                self.text.as_str().into_bound_py_any(py)
            }
        }
    }

    fn fraction(&mut self, number: &Number) -> PyResult<Any<'py>> {
        if let Some((_, made)) = self.fractions.iter().rev().take(RECENT).find(|(known, _)| known == number) {
            return Ok(made.clone());
        }
        exact(self.py, number).inspect(|made| self.fractions.push((number.clone(), made.clone())))
    }

    /// JSON has only text for keys, but a target, a size or a k is an `int` here.
    fn key(&mut self, key: &str) -> PyResult<Any<'py>> {
        if let Some((_, known)) = self.names.iter().find(|(name, _)| name == key) {
            return Ok(known.clone());
        } else if let Ok(whole) = key.parse::<i64>() {
            return whole.into_bound_py_any(self.py);
        }
        let name = PyString::intern(self.py, key).into_any();
        self.names.push((key.to_owned(), name.clone()));
        Ok(name)
    }
}

/// An `int` or a `Fraction`.
#[inline]
pub fn exact<'py>(py: Python<'py>, number: &Number) -> PyResult<Any<'py>> {
    number.to_i64().map_or_else(|| large_or_fraction(py, number), |whole| whole.into_bound_py_any(py))
}

fn large_or_fraction<'py>(py: Python<'py>, number: &Number) -> PyResult<Any<'py>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let (class, text) = (FRACTION.import(py, "fractions", "Fraction")?, number.to_string());
    // `Fraction` reads text with a regular expression, which takes several times as long as two integers.
    let parts = text
        .split_once('/')
        .and_then(|(top, bottom)| top.parse::<i64>().ok().zip(bottom.parse::<i64>().ok()));
    let fraction = parts.map_or_else(|| class.call1((&text,)), |parts| class.call1(parts))?;
    if number.is_whole() { fraction.getattr("numerator") } else { Ok(fraction) }
}

/// A list of those.
pub fn exact_list<'a, 'py>(
    py: Python<'py>,
    numbers: impl Iterator<Item = &'a Number>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    numbers.into_iter().try_for_each(|number| list.append(exact(py, number)?)).map(|()| list)
}

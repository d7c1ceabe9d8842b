//! Python's values as the library's, in the shapes in which rows really arrive.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyList, PyRange, PyRangeMethods, PyString, PyTuple};
use sumsmith::{MAX_NUMBERS, MAX_POOL, Numbers, Pool, Span, Stop, excerpt, parse_number, parse_numbers};

use crate::LimitError;

pub type Any<'py> = Bound<'py, PyAny>;

pub fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn stopped(stop: Stop) -> PyErr {
    LimitError::new_err(format!(
        "{stop}; raise it with the {} option",
        if stop == Stop::Memory { "memory" } else { "timeout" }
    ))
}

fn expected(what: &str, value: &Any) -> PyErr {
    invalid(format!("expected {what}, not {}", excerpt(&format!("{value:?}"))))
}

/// Reads an option as the command line would. `game=24` is as good as `game="24"`.
pub fn parse<T: FromStr<Err: Display>>(value: &Any) -> PyResult<T> {
    value.str()?.to_string_lossy().parse().map_err(invalid)
}

/// An `int`, a NumPy integer, a float such as `75.0`, or text.
#[inline]
pub fn number(value: &Any) -> PyResult<i64> {
    let whole = value.extract().ok().filter(|_| !value.is_instance_of::<PyBool>());
    whole.map_or_else(|| parse_number(&value.str()?.to_string_lossy()).map_err(invalid), Ok)
}

/// A whole number from 0 up that fits in `T`.
pub fn count<T: TryFrom<u64>>(name: &str, value: &Any) -> PyResult<T> {
    value
        .extract::<u64>()
        .ok()
        .and_then(|count| count.try_into().ok())
        .ok_or_else(|| expected(&format!("a whole number from 0 up for {name}"), value))
}

pub fn limit(value: Option<&Any>) -> PyResult<usize> {
    value.map_or(Ok(usize::MAX), |value| count("limit", value))
}

/// Takes one more than `most`, so that the library can refuse even an endless iterator.
fn list<T: FromIterator<i64>>(value: &Any, most: usize) -> PyResult<T> {
    let items = value
        .try_iter()
        .ok()
        .filter(|_| !value.is_instance_of::<PyBytes>() && !value.is_instance_of::<PyDict>());
    items
        .ok_or_else(|| expected("a list of numbers", value))?
        .take(most + 1)
        .map(|item| number(&item?))
        .collect()
}

#[inline]
pub fn numbers(value: &Any) -> PyResult<Numbers> {
    if let Ok(items) = value.cast::<PyList>() {
        return items.iter().take(MAX_NUMBERS + 1).map(|item| number(&item)).collect();
    }
    value.cast::<PyString>().map_or_else(
        |_| list(value, MAX_NUMBERS),
        |text| parse_numbers(&text.to_string_lossy()).map_err(invalid),
    )
}

/// `"1..10x2,25"`, or the numbers themselves.
pub fn pool(value: &Any) -> PyResult<Pool> {
    if value.is_instance_of::<PyString>() {
        parse(value)
    } else {
        Pool::new(list(value, MAX_POOL)?).map_err(invalid)
    }
}

/// `"100..999"`, `(100, 999)`, `range(100, 1000)` or `24`.
pub fn span(value: &Any) -> PyResult<Span> {
    let (first, last) = match (value.cast::<PyRange>(), value.extract::<[Any; 2]>()) {
        (Ok(range), _) if range.step()? == 1 => (range.start()? as i64, range.stop()? as i64 - 1),
        (Ok(_), _) => return Err(expected("a range with a step of 1", value)),
        (_, Ok([first, last])) if !value.is_instance_of::<PyString>() => (number(&first)?, number(&last)?),
        _ => return parse(value),
    };
    Span::new(first, last).map_err(invalid)
}

/// Text, or a list of steps.
#[inline]
pub fn answer<'a>(value: &'a Any) -> PyResult<Cow<'a, str>> {
    match value.cast::<PyString>() {
        Ok(text) => Ok(text.to_string_lossy()),
        Err(_) => value
            .extract::<Vec<String>>()
            .map(|steps| steps.join("\n").into())
            .map_err(|_| expected("text or a list of steps", value)),
    }
}

/// Gives `read` the numbers and any target of each row: a pair, a mapping, a result, or just the numbers.
pub fn each_row<'py, T>(
    rows: &Any<'py>,
    mut read: impl FnMut(&Any<'py>, Option<&Any<'py>>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    // A pandas DataFrame iterates over its column names.
    let rows =
        if rows.hasattr("itertuples")? { rows.call_method1("to_dict", ("records",))? } else { rows.clone() };
    let mut read_row = |row: Any<'py>| {
        let is_sequence = row.is_instance_of::<PyTuple>() || row.is_instance_of::<PyList>();
        if !is_sequence && row.hasattr("keys")? {
            let numbers = match (row.get_item("nums"), row.get_item("numbers")) {
                (Ok(numbers), Err(_)) | (Err(_), Ok(numbers)) => numbers,
                _ => return Err(invalid("a row needs either nums or numbers")),
            };
            return read(&numbers, row.get_item("target").ok().filter(|target| !target.is_none()).as_ref());
        }
        match row.extract::<[Any; 2]>() {
            Ok([numbers, target])
                if is_sequence
                    && numbers.len().is_ok()
                    && (!numbers.is_instance_of::<PyString>() || number(&numbers).is_err()) =>
            {
                read(&numbers, Some(&target).filter(|target| !target.is_none()))
            }
            _ => read(&row, None),
        }
    };
    let in_row = |error: PyErr, place: usize| match error.is_instance_of::<PyValueError>(rows.py()) {
        true => invalid(format!("puzzle {place}: {}", error.value(rows.py()))),
        false => error,
    };
    let each = rows.try_iter().map_err(|_| expected("a list of puzzles", &rows))?.enumerate();
    each.map(|(place, row)| {
        rows.py().check_signals().and_then(|()| read_row(row?)).map_err(|error| in_row(error, place))
    })
    .collect()
}

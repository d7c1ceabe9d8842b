//! Python's arguments as the library's values.

use std::borrow::Cow;
use std::str::FromStr;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PyRange, PyRangeMethods, PyString};
use sumsmith::{Extract, Game, Givens, MAX_NUMBERS, MAX_POOL, Number, Words};
use sumsmith_files::{read_answer, read_number, read_numbers};

use crate::errors::{expected, invalid};
use crate::value;

pub type Any<'py> = Bound<'py, PyAny>;
pub type Keywords<'py> = Bound<'py, PyDict>;

/// Reads an option as the command line would. `game=24` is as good as `game="24"`.
#[inline]
pub fn parse<T: FromStr<Err: Words>>(value: &Any) -> PyResult<T> {
    value.str()?.to_string_lossy().parse().map_err(invalid)
}

/// The same, for an argument that can be left out.
#[inline]
pub fn parse_or_default<T: FromStr<Err: Words> + Default>(value: Option<&Any>) -> PyResult<T> {
    value.map_or_else(|| Ok(T::default()), parse)
}

/// `True`, `False` or `"strict"`.
#[inline]
pub fn extract(value: Option<&Any>) -> PyResult<Extract> {
    match value.map(|value| (value, value.is_instance_of::<PyString>())) {
        Some((word, true)) => parse(word),
        Some((flag, false)) => flag.is_truthy().map(Extract::from),
        None => Ok(Extract::None),
    }
}

/// The text of each item, or of `value` itself if it is not a collection.
pub fn words(value: &Any) -> PyResult<Vec<String>> {
    let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    match value.try_iter().ok().filter(|_| !is_text) {
        // One more than the longest list, so that the library can refuse even an endless iterator.
        Some(items) => items.take(MAX_POOL + 1).map(|item| Ok(item?.str()?.to_string())).collect(),
        None => Ok(vec![value.str()?.to_string()]),
    }
}

/// An option that is a list, as the command line has it: `["join", "power"]` is `join,power`.
pub fn list_text(value: &Any) -> PyResult<String> {
    words(value).map(|words| words.join(","))
}

/// An option that is a range, as the command line has it: `(3, 5)` and `range(3, 6)` are `3..5`, and
/// `(3, None)` is `3..`.
pub fn range_text(value: &Any) -> PyResult<String> {
    match (value.cast::<PyRange>(), value.extract::<[Any; 2]>()) {
        (Ok(range), _) if range.step()? == 1 => {
            Ok(format!("{}..{}", range.start()?, range.stop()? as i128 - 1))
        }
        (Ok(_), _) => Err(expected("a range with a step of 1", value)),
        (_, Ok([first, last])) if !value.is_instance_of::<PyString>() => {
            Ok(if last.is_none() { format!("{first}..") } else { format!("{first}..{last}") })
        }
        _ => Ok(value.str()?.to_string()),
    }
}

/// Reads an option that is a range.
pub fn range<T: FromStr<Err: Words>>(value: &Any) -> PyResult<T> {
    range_text(value)?.parse().map_err(invalid)
}

/// A whole number from `least` up that fits in `T`.
pub fn count<T: TryFrom<u64>>(name: &str, least: u64, value: &Any) -> PyResult<T> {
    let count = value.extract::<u64>().ok().filter(|&count| count >= least);
    count
        .and_then(|count| count.try_into().ok())
        .ok_or_else(|| expected(&format!("a whole number from {least} up for {name}"), value))
}

#[inline]
pub fn limit(value: Option<&Any>) -> PyResult<Option<usize>> {
    value.map(|value| count("limit", 0, value)).transpose()
}

#[inline]
fn plain_int(value: &Any) -> Option<Number> {
    value.cast_exact::<PyInt>().ok()?.extract::<i64>().ok().map(Number::from)
}

/// An `int`, a `Fraction`, a NumPy number, a float such as `75.0`, or text.
#[inline]
pub fn number(value: &Any) -> PyResult<Number> {
    plain_int(value).map_or_else(|| value::read(value, |value| read_number(value))?.map_err(invalid), Ok)
}

/// Any collection of those, or text.
#[inline]
pub fn numbers(value: &Any, game: Game) -> PyResult<Givens> {
    let list = value.cast::<PyList>().ok();
    let plain =
        list.and_then(|list| list.iter().take(MAX_NUMBERS + 1).map(|item| plain_int(&item)).collect());
    plain.map_or_else(|| other_numbers(value, game), Ok)
}

fn other_numbers(value: &Any, game: Game) -> PyResult<Givens> {
    let numbers = value::read(value, |value| read_numbers(value, game))?.map_err(invalid)?;
    // `2027` can be the digits of a year, but `solve(3, 6)` is a slip.
    let is_lone = numbers.len() == 1 && value.try_iter().is_err();
    if is_lone { Err(expected("a list of numbers", value)) } else { Ok(numbers) }
}

/// Text, a list of steps, or chat messages.
#[inline]
pub fn answer<'a>(value: &'a Any, extract: Extract) -> PyResult<Cow<'a, str>> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(text.to_string_lossy());
    }
    let mut text = String::new();
    value::read(value, |value| read_answer(value, extract != Extract::None, &mut text))?.map_err(invalid)?;
    Ok(text.into())
}

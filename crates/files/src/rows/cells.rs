//! Single cells: as numbers, or kept as they are.

use std::borrow::Cow;

use sumsmith::{Field, Game, Givens, MAX_NUMBERS, Number, Pieces, PuzzleError, parse_given, parse_givens};

use crate::error::{MOST_BYTES, Role, RowError, excerpt};
use crate::json::MOST_DEPTH;
use crate::value::{Shape, Value};

/// A cell that is only copied: an id, or an extra column.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cell {
    /// It is empty or missing.
    #[default]
    Null,
    /// Yes or no.
    Bool(bool),
    /// A number, in the digits that its source gave it.
    Number(String),
    /// Text.
    Text(String),
    /// A list or a map, written as JSON.
    Json(String),
}

impl Cell {
    /// The cell as text.
    pub fn text(&self) -> &str {
        match self {
            Self::Null => "",
            Self::Bool(yes) => ["false", "true"][usize::from(*yes)],
            Self::Number(text) | Self::Text(text) | Self::Json(text) => text,
        }
    }

    /// The cell as the field of a record.
    pub fn field(&self) -> Field<'_> {
        match self {
            Self::Null => Field::Null,
            Self::Bool(yes) => Field::Bool(*yes),
            Self::Number(digits) => Field::Digits(digits),
            Self::Text(text) | Self::Json(text) => Field::Text(text),
        }
    }

    pub(super) fn of(value: &(impl Value + ?Sized)) -> Self {
        Self::within(value, MOST_DEPTH)
    }

    fn within(value: &(impl Value + ?Sized), depth: usize) -> Self {
        let (mut json, mut comma) = (String::new(), "");
        let mut add = |key: Option<&[u8]>, value| {
            let quoted = |text: &str| serde_json::Value::from(text).to_string();
            json.push_str(std::mem::replace(&mut comma, ","));
            json.extend(key.map(|key| quoted(&String::from_utf8_lossy(key)) + ":"));
            json.push_str(&match value {
                Self::Null => Cow::from("null"),
                Self::Text(ref text) => quoted(text).into(),
                ref cell => cell.text().into(),
            });
        };
        match value.shape() {
            Shape::Bool(yes) => Self::Bool(yes),
            Shape::Integer(number) => Self::Number(number.to_string()),
            Shape::Float(number) if number.is_finite() => Self::Number(format!("{number:?}")),
            Shape::Digits(digits) => Self::Number(digits.into()),
            Shape::Text(text) => Self::Text(text.into()),
            Shape::List if depth > 0 => {
                value.for_each_item(|item| add(None, Self::within(item, depth - 1)));
                Self::Json(format!("[{json}]"))
            }
            Shape::Map if depth > 0 => {
                value.for_each_entry(|key, item| add(Some(key), Self::within(item, depth - 1)));
                Self::Json(format!("{{{json}}}"))
            }
            _ => Self::Null,
        }
    }
}

/// Reads a target.
pub fn read_number(value: &(impl Value + ?Sized)) -> Result<Number, RowError> {
    number(value.shape(), Role::Target)?.ok_or(PuzzleError::NoTarget.into())
}

/// Reads given numbers for `game`, from a list or from text.
pub fn read_numbers(value: &(impl Value + ?Sized), game: Game) -> Result<Givens, RowError> {
    let mut numbers = Givens::new();
    match value.shape() {
        Shape::List => add_items(value, &mut numbers).map(|()| numbers),
        shape => numbers_in(&numbers_text(shape)?, game),
    }
}

/// One number, or `None` for an empty cell.
#[inline(always)]
pub(super) fn number(shape: Shape, role: Role) -> Result<Option<Number>, RowError> {
    if let Shape::Integer(number) = shape { Ok(Some(number.into())) } else { rare_number(shape, role) }
}

fn rare_number(shape: Shape, role: Role) -> Result<Option<Number>, RowError> {
    let text = match shape {
        Shape::List | Shape::Map => return Err(RowError::Nested(role)),
        shape => scalar_text(shape),
    };
    let is_empty = text.trim_start().is_empty();
    (!is_empty).then(|| parse_given(&text).map_err(|error| RowError::Number(role, error))).transpose()
}

/// The text that `parse_given` reads as this value.
fn scalar_text(shape: Shape<'_>) -> Cow<'_, str> {
    match shape {
        Shape::Digits(digits) if digits.contains(['.', 'e', 'E']) => {
            digits.parse().map_or(digits, |number| scalar_text(Shape::Float(number)))
        }
        Shape::Digits(text) | Shape::Text(text) => text,
        Shape::Integer(number) => number.to_string().into(),
        Shape::Float(number) if !number.is_nan() => float_text(number).into(),
        Shape::Bool(yes) => yes.to_string().into(),
        _ => "".into(),
    }
}

/// The text that `parse_given` reads as this float, or refuses if the float may have lost digits.
pub(crate) fn float_text(number: f64) -> String {
    let text = if number.abs() >= 1e15 { format!("{number:e}") } else { number.to_string() };
    // With a fourth place, the point cannot be taken for a mark of thousands.
    if number.abs() < 1e3 && text.split_once('.').is_some_and(|(_, places)| places.len() == 3) {
        text + "0"
    } else {
        text
    }
}

/// The text of a cell that holds all the numbers, and is not a list.
pub(super) fn numbers_text(shape: Shape<'_>) -> Result<Cow<'_, str>, RowError> {
    match shape {
        Shape::Map => Err(RowError::WholeTable),
        Shape::Text(text) if text.len() > MOST_BYTES => Err(RowError::TooLong),
        shape => Ok(scalar_text(shape)),
    }
}

/// Reads the text of a row's numbers.
#[inline]
pub(super) fn numbers_in(text: &str, game: Game) -> Result<Givens, RowError> {
    let numbers =
        parse_givens(text, game).and_then(|numbers| check_zeros(text, &numbers, game).map(|()| numbers));
    numbers.map_err(|error| RowError::Number(Role::Numbers, error))
}

/// A spreadsheet saves the digits `0019` as 19, which must not be taken for one number.
#[inline]
pub(super) fn check_zeros(text: &str, numbers: &[Number], game: Game) -> Result<(), PuzzleError> {
    let is_short = || (2..game.size().first() as usize).contains(&numbers[0].to_string().len());
    match numbers.len() == 1 && game.pieces() == Pieces::Digits && !text.contains('[') && is_short() {
        true => Err(PuzzleError::Digits(excerpt(text.trim().as_bytes()))),
        false => Ok(()),
    }
}

/// Adds the items of a list to `numbers`.
#[inline]
pub(super) fn add_items(list: &(impl Value + ?Sized), numbers: &mut Givens) -> Result<(), RowError> {
    let mut outcome = Ok(());
    list.for_each_item(|item| match item.shape() {
        Shape::Integer(number) if numbers.len() < MAX_NUMBERS => numbers.push(number.into()),
        _ if outcome.is_err() => {}
        shape => outcome = add_rare_item(shape, numbers),
    });
    outcome
}

fn add_rare_item(shape: Shape, numbers: &mut Givens) -> Result<(), RowError> {
    let missing = || RowError::Number(Role::Numbers, PuzzleError::NotANumber("null".into()));
    match shape {
        _ if numbers.len() == MAX_NUMBERS => Err(PuzzleError::TooManyNumbers.into()),
        Shape::List | Shape::Map if numbers.is_empty() => Err(RowError::WholeTable),
        shape => rare_number(shape, Role::Numbers)?.map(|number| numbers.push(number)).ok_or_else(missing),
    }
}

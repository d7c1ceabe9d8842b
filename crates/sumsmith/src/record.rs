//! Results as named fields, so that every front end gives the same record.

use crate::expression::Expression;
use crate::number::Number;

/// The value of one field.
#[derive(Clone, Copy, Debug)]
pub enum Field<'a> {
    /// No value.
    Null,
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// A number of any size or precision, in the digits that its source gave it.
    Digits(&'a str),
    /// A finite float.
    Float(f64),
    /// One of a fixed set of plain words.
    Word(&'static str),
    /// Any text, perhaps a user's.
    Text(&'a str),
    /// An exact number. Formats that cannot hold one write it as text.
    Exact(&'a Number),
    /// A list of whole numbers.
    Integers(&'a [i64]),
    /// A count for each whole number of a range, as a map.
    Counts {
        /// The lowest number.
        first: i64,
        /// Its count, and those of the numbers after it.
        counts: &'a [u64],
    },
    /// An expression, as text.
    Expression(&'a Expression),
    /// An expression's steps, as a list of texts.
    Steps(&'a Expression),
    /// A list of expressions.
    Expressions(&'a [Expression]),
}

/// A result that can be written field by field. `docs/records.md` lists the fields.
pub trait Record {
    /// Gives `sink` each field with its name, in order.
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field));
}

impl<A: Record, B: Record> Record for (A, B) {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        self.0.fields(sink);
        self.1.fields(sink);
    }
}

impl<R: Record> Record for &R {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        (*self).fields(sink);
    }
}

/// An absent record has no fields.
impl<R: Record> Record for Option<R> {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        if let Some(record) = self {
            record.fields(sink);
        }
    }
}

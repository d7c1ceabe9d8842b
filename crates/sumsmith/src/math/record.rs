//! Results as named fields, so that every front end gives the same record.

use super::expression::Expression;
use super::number::{Number, write_integer};
use super::step::Step;

/// The value of one field.
///
/// A front end matches the kinds that its format has a type for, and leaves the rest to
/// [`for_each_item`](Self::for_each_item) and [`write`](Self::write).
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Field<'a> {
    /// No value.
    Null,
    /// Yes or no.
    Bool(bool),
    /// A count.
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
    /// A given number or a target. Formats that cannot hold a fraction write only a fraction as text.
    Given(&'a Number),
    /// An expression, as text.
    Expression(&'a Expression),
    /// A step, as text.
    Step(&'a Step),
    /// A list of [`Given`](Self::Given) numbers.
    Givens(&'a [Number]),
    /// A list of an expression's steps.
    Steps(&'a Expression),
    /// A list of expressions.
    Expressions(&'a [Expression]),
    /// Any other list, which gives its items to the function that it is called with.
    List(&'a Items<'a>),
    /// A map or an inner record, which gives each key and value to the function that it is called with.
    Map(&'a Entries<'a>),
}

type Items<'a> = dyn Fn(&mut dyn FnMut(Field)) + 'a;
type Entries<'a> = dyn Fn(&mut dyn FnMut(&str, Field)) + 'a;

impl Field<'_> {
    /// Whether this is a list of any kind.
    #[inline(always)]
    pub fn is_list(self) -> bool {
        matches!(self, Self::Givens(_) | Self::Steps(_) | Self::Expressions(_) | Self::List(_))
    }

    /// Visits the items of a list.
    #[inline(always)]
    pub fn for_each_item(self, mut visit: impl FnMut(Field)) {
        match self {
            Self::Givens(numbers) => numbers.iter().for_each(|number| visit(Field::Given(number))),
            Self::Steps(expression) => _ = expression.for_each_step(|step| visit(Field::Step(step))),
            Self::Expressions(all) => all.iter().for_each(|one| visit(Field::Expression(one))),
            Self::List(items) => items(&mut visit),
            _ => {}
        }
    }

    /// Appends the value as plain text. Given numbers are parted by spaces, and other items by `; `.
    #[inline(always)]
    pub fn write(self, text: &mut String) {
        match self {
            Self::Null => {}
            Self::Bool(yes) => text.push_str(if yes { "true" } else { "false" }),
            Self::Integer(number) => write_integer(number, text),
            Self::Float(number) => text.push_str(&number.to_string()),
            Self::Word(words) => text.push_str(words),
            Self::Text(words) | Self::Digits(words) => text.push_str(words),
            Self::Exact(number) | Self::Given(number) => number.write(text),
            Self::Expression(expression) => expression.write(text),
            Self::Step(step) => step.write(text),
            _ => self.write_parts(text),
        }
    }

    fn write_parts(self, text: &mut String) {
        let (mut separator, between) = ("", if let Self::Givens(_) = self { " " } else { "; " });
        let mut write = |key: Option<&str>, item: Field| {
            text.push_str(std::mem::replace(&mut separator, between));
            text.extend(key.into_iter().flat_map(|key| [key, ": "]));
            item.write(text);
        };
        match self {
            Self::Map(entries) => entries(&mut |key, value| write(Some(key), value)),
            list => list.for_each_item(|item| write(None, item)),
        }
    }
}

display_as_written!(Field<'_>);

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

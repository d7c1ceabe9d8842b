//! What a row is made of, whether it comes from a file or from a front end's own objects.

use std::borrow::Cow;

/// What kind a [`Value`] is, with its content unless it holds other values.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape<'a> {
    /// Nothing.
    Null,
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// A float. NaN counts as nothing, which is how pandas uses it.
    Float(f64),
    /// Any other number, as JSON would write it.
    Digits(Cow<'a, str>),
    /// Text. A fraction is given as `1/2`.
    Text(Cow<'a, str>),
    /// See [`Value::for_each_item`].
    List,
    /// See [`Value::for_each_entry`].
    Map,
}

/// A cell, or a whole row.
pub trait Value {
    /// What it is.
    fn shape(&self) -> Shape<'_>;

    /// Visits the items of a list, in order.
    fn for_each_item(&self, visit: impl FnMut(&Self));

    /// Visits the keys and values of a map.
    fn for_each_entry(&self, visit: impl FnMut(&[u8], &Self));
}

/// The cell of a table.
impl Value for str {
    #[inline]
    fn shape(&self) -> Shape<'_> {
        Shape::Text(self.into())
    }

    fn for_each_item(&self, _: impl FnMut(&Self)) {}

    fn for_each_entry(&self, _: impl FnMut(&[u8], &Self)) {}
}

//! Walks a row's value, and finds the column of each key.

use std::sync::Arc;

use sumsmith::Givens;

use super::cells::number;
use super::columns::{Column, Columns, Holds};
use super::gather::Gatherer;
use super::line::{read_line, without_comment};
use super::request::Request;
use super::row::Row;
use crate::error::{FileError, Role, RowError};
use crate::json::Json;
use crate::value::{Shape, Value};

/// Reads rows, one after another, from values of any kind.
pub struct RowReader {
    cells: Gatherer,
    /// The last row's keys, each with its parent's place, and their columns. Most rows repeat them.
    keys: Vec<(Option<usize>, Box<[u8]>)>,
    known: Vec<Column>,
    /// How many keys this row has had.
    count: usize,
    /// What is wrong with the known columns, once they are checked.
    verdict: Option<Result<(), RowError>>,
}

impl RowReader {
    /// A reader that does what `request` asks.
    pub fn new(request: &Request) -> Result<Self, FileError> {
        let columns = Columns::new(request).map_err(|fault| FileError { name: String::new(), fault })?;
        Ok(Self::of(Arc::new(columns)))
    }

    pub(crate) fn of(columns: Arc<Columns>) -> Self {
        let cells = Gatherer::new(columns);
        Self { cells, keys: Vec::new(), known: Vec::new(), count: 0, verdict: None }
    }

    /// Reads a map of columns, a list of numbers, such a list and a target, or a line of text. The row's `line`
    /// counts the calls.
    pub fn read(&mut self, value: &(impl Value + ?Sized)) -> &Row {
        self.begin(self.cells.row.line + 1);
        self.add_row(value);
        self.finish()
    }

    #[inline]
    pub(crate) fn begin(&mut self, line: u64) {
        self.cells.begin(line);
        self.count = 0;
    }

    #[inline]
    pub(crate) fn finish(&mut self) -> &Row {
        if let Err(error) = self.cells.settle() {
            self.cells.fail(error);
        }
        &self.cells.row
    }

    /// Gives up on the row. This cause replaces any other, which may only follow from it.
    pub(crate) fn refuse(&mut self, error: RowError) {
        self.cells.row.error = Some(error);
    }

    pub(crate) fn add_row(&mut self, value: &(impl Value + ?Sized)) {
        match value.shape() {
            Shape::Map => {
                value.for_each_entry(|key, value| self.add_entry(None, key, value));
                self.check_keys();
            }
            Shape::Text(text) => match Json::nested_in(&text) {
                Some(json) => self.add_row(&json),
                None => self.add_line(without_comment(&text)),
            },
            Shape::List => self.add_list(value),
            _ => self.refuse(RowError::NotARow),
        }
    }

    /// Adds the cell of a table, whose columns are known from its header.
    #[inline]
    pub(crate) fn add_cell(&mut self, column: &Column, cell: &str) {
        self.cells.add(column, cell);
        if column.is_parent {
            let place = self.place_of(None, column.name.as_bytes());
            self.add_children(place, cell);
        }
    }

    pub(crate) fn has_several_numbers(&self) -> bool {
        self.cells.has_several_numbers()
    }

    /// Adds the cell under `key`, within the column at the place `parent`.
    #[inline]
    pub(crate) fn add_entry(&mut self, parent: Option<usize>, key: &[u8], value: &(impl Value + ?Sized)) {
        let place = self.place_of(parent, key);
        self.cells.add(&self.known[place], value);
        if self.known[place].is_parent {
            self.add_children(place, value);
        }
    }

    /// Where the column of the row's next key is.
    #[inline]
    fn place_of(&mut self, parent: Option<usize>, key: &[u8]) -> usize {
        let place = self.count;
        self.count += 1;
        if self.keys.get(place).is_none_or(|known| (known.0, &*known.1) != (parent, key)) {
            self.learn(place, parent, key);
        }
        place
    }

    #[cold]
    fn learn(&mut self, place: usize, parent: Option<usize>, key: &[u8]) {
        self.forget_from(place);
        self.known.push(self.cells.columns.classify(parent.map(|parent| &self.known[parent]), key));
        self.keys.push((parent, key.into()));
    }

    fn forget_from(&mut self, place: usize) {
        self.keys.truncate(place);
        self.known.truncate(place);
        self.verdict = None;
    }

    #[inline(never)]
    fn add_children(&mut self, parent: usize, value: &(impl Value + ?Sized)) {
        match value.shape() {
            Shape::Text(text) => {
                Json::nested_in(&text).iter().for_each(|json| self.add_children(parent, json))
            }
            Shape::Map => value.for_each_entry(|key, value| self.add_entry(Some(parent), key, value)),
            _ => {}
        }
    }

    /// Checks the row's keys, after the last of them.
    #[inline]
    pub(crate) fn check_keys(&mut self) {
        if self.count != self.known.len() {
            self.forget_from(self.count);
        }
        if let Err(error) = self.verdict.get_or_insert_with(|| verdict(&self.cells.columns, &self.known)) {
            self.cells.row.error = Some(error.clone());
        }
    }

    /// Adds the numbers, or the numbers and then the target.
    fn add_list(&mut self, list: &(impl Value + ?Sized)) {
        let column = |role| Column { holds: Some(Holds::Whole(role)), ..Column::default() };
        let (mut count, mut is_pair) = (0, false);
        list.for_each_item(|item| {
            count += 1;
            match (count, item.shape()) {
                (1, Shape::List) => is_pair = true,
                (1, Shape::Text(text)) => is_pair = number(Shape::Text(text), Role::Numbers).is_err(),
                _ => {}
            }
            if is_pair && count <= 2 {
                self.cells.add(&column(if count == 1 { Role::Numbers } else { Role::Target }), item);
            }
        });
        if !is_pair || count > 2 {
            self.cells.set(Givens::new(), None);
            self.cells.add(&column(Role::Numbers), list);
        }
        self.check_unnamed();
    }

    /// Adds a plain line that has no comment.
    #[inline]
    pub(crate) fn add_line(&mut self, line: &str) {
        match read_line(line, self.cells.columns.request.variant.game) {
            Ok((numbers, target)) => self.cells.set(numbers, target),
            Err(error) => self.cells.fail(error),
        }
        self.check_unnamed();
    }

    /// A row without named columns has no answer.
    #[inline]
    fn check_unnamed(&mut self) {
        if self.cells.columns.wants(Role::Answer) {
            self.cells.fail(RowError::NoColumn(Role::Answer));
        }
    }
}

fn verdict(columns: &Columns, known: &[Column]) -> Result<(), RowError> {
    // These are the keys of pandas' other layouts, and of a list of rows with something around it.
    let is_table_key = |column: &Column| matches!(&*column.name, "0" | "data" | "rows" | "records");
    columns.check(known).map_err(|error| match error {
        RowError::NoColumn(Role::Numbers) if known.iter().any(is_table_key) => RowError::WholeTable,
        error => error,
    })
}

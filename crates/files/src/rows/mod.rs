//! From cells to a row: which column is which, and what each holds. JSON's keys count as columns too.

mod cells;
mod chat;
mod columns;
mod gather;
mod line;
mod reader;
mod request;
mod row;

pub(crate) use cells::float_text;
pub use cells::{Cell, read_number, read_numbers};
pub use chat::read_answer;
pub(crate) use columns::{Column, Columns, Holds};
pub(crate) use line::{is_report_heading, read_line, without_comment};
pub use reader::RowReader;
pub use request::{Answers, ColumnChoice, Request};
pub use row::Row;

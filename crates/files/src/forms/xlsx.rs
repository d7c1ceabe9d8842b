//! The first sheet of a workbook, as a table parted by tabs.

use std::io::{self, Read, Seek};
use std::sync::mpsc::{self, SyncSender};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::guard::decoding;
use crate::error::FileFault;
use crate::stream::{BLOCK, Batches, Input};

/// The most rows and columns that a sheet can have.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;

/// The library is large, so it is compiled for one kind of file only.
pub trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// Each row of the sheet is one record, and a row that is empty is an empty line.
pub fn open(file: Box<dyn Seekable>) -> Input {
    // The library's reader borrows its workbook, so a thread holds the two.
    let (sender, batches) = mpsc::sync_channel(1);
    let writer = std::thread::spawn(move || {
        decoding(|| write_sheet(file, &sender).map_err(|error| error.to_string()))
    });
    let mut writer = Some(writer);
    Box::new(Batches::new(move |batch: &mut Vec<u8>| {
        if let Ok(text) = batches.recv() {
            *batch = String::into_bytes(text);
            return Ok(());
        }
        let outcome = writer.take().map_or(Some(Ok(())), |writer| writer.join().ok().flatten());
        let outcome = outcome.unwrap_or_else(|| Err("it is damaged".to_owned()));
        outcome.map_err(|cause| io::Error::other(FileFault::Workbook(cause)))
    }))
}

fn write_sheet(file: Box<dyn Seekable>, sender: &SyncSender<String>) -> Result<(), XlsxError> {
    let mut workbook = Xlsx::new(file)?;
    let mut sheets = workbook.sheets_metadata().iter();
    let first =
        sheets.find(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let name = first.ok_or(XlsxError::Unexpected("it has no sheet"))?.name.clone();
    let mut cells = workbook.worksheet_cells_reader(&name)?;
    let (mut text, mut last, mut width) = (String::new(), None, 0);
    loop {
        let cell = cells.next_cell()?;
        if cell.as_ref().is_some_and(|cell| *cell.get_value() == DataRef::Empty) {
            continue;
        }
        let (row, column) = last.unwrap_or((0, 0));
        let next = cell.as_ref().map(|cell| cell.get_position());
        if next.is_some_and(|(row, column)| next <= last || row >= MOST_ROWS || column >= MOST_COLUMNS) {
            return Err(XlsxError::Unexpected("its cells are out of place"));
        }
        let (next_row, next_column) = next.unwrap_or((row + 1, 0));
        // A sheet does not store the empty cells at the end of a row, which a table needs.
        let (padding, tabs) =
            if next_row > row { (width - column, next_column) } else { (0, next_column - column) };
        for (mark, count) in [('\t', padding), ('\n', next_row - row), ('\t', tabs)] {
            text.extend(std::iter::repeat_n(mark, count as usize));
        }
        (last, width) = (next, width.max(next_column));
        cell.inspect(|cell| write_cell(cell.get_value(), &mut text));
        if (text.len() > BLOCK || next.is_none()) && sender.send(std::mem::take(&mut text)).is_err()
            || next.is_none()
        {
            return Ok(());
        }
    }
}

fn write_cell(cell: &DataRef, text: &mut String) {
    let words = match cell {
        DataRef::String(words) | DataRef::DateTimeIso(words) | DataRef::DurationIso(words) => words,
        DataRef::SharedString(words) => *words,
        DataRef::Int(number) => &number.to_string(),
        DataRef::Float(number) => &crate::rows::float_text(*number),
        DataRef::Bool(yes) => &yes.to_string(),
        // A sheet turns `1/2` into a date, whose count of days must not be taken for a number.
        DataRef::DateTime(time) => &{
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        },
        DataRef::Error(error) => &format!("error {error}"),
        DataRef::Empty => "",
    };
    if words.contains(['\t', '\n', '\r', '"']) {
        text.extend(["\"", &words.replace('"', "\"\""), "\""]);
    } else {
        text.push_str(words);
    }
}

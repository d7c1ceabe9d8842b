//! What the command and Python both do with a whole file.

use std::ops::ControlFlow::{Break, Continue};

use sumsmith::{Audit, Auditor, DealError, Deck, Excluded, Exclusions, Limits, Number, Voice, Words};

use crate::error::{FileError, FileFault};
use crate::reader::Reader;
use crate::rows::Request;

/// Reports on a file, beside those that `auditor` has already seen. `voice` words the first bad row.
pub fn audit(
    reader: Reader,
    request: &Request,
    voice: Voice,
    auditor: &mut Auditor,
) -> Result<Audit, FileError> {
    let mut source = reader.start(request)?;
    let stop = source.try_rows(|row| match row.puzzle() {
        Ok(puzzle) => auditor.add(row.line, puzzle, row.variant.game).map_or_else(Break, Continue),
        Err(error) => {
            auditor.add_bad_row(|| format!("line {}: {}", row.line, error.words(voice)));
            Continue(())
        }
    })?;
    let audit = stop.map_or_else(|| auditor.finish_file(source.name()), Err);
    audit.map_err(|stop| source.error(FileFault::Stopped(stop)))
}

/// Adds a file's puzzles to `exclusions`. A row that cannot be read could be a leak, so it is an error.
pub fn read_exclusions(
    reader: Reader,
    request: &Request,
    deck: &Deck,
    limits: &Limits,
    exclusions: &mut Exclusions,
) -> Result<Excluded, FileError> {
    let (mut source, mut list, mut index) =
        (reader.start(request)?, exclusions.list(deck, limits), Index::default());
    let fault = source.try_rows(|row| {
        // Without a target of its own, the row has the deck's, which may not be the game's.
        let target = row.target.as_ref().filter(|_| row.has_target || row.has_rules);
        index.add(&row.numbers, *deck.sizes().end());
        match row.error.clone().map_or_else(|| Ok(list.add(&row.numbers, target)), Err) {
            Ok(Ok(())) => Continue(()),
            Ok(Err(DealError::Exclusion(error))) => Break(FileFault::Exclusion(row.line, error.into())),
            Ok(Err(error)) => Break(deal_fault(error)),
            Err(error) => Break(FileFault::Exclusion(row.line, error)),
        }
    })?;
    let fault = fault.or((source.is_plain() && index.is_likely()).then_some(FileFault::IndexColumn));
    fault.map_or_else(|| list.finish().map_err(deal_fault), Err).map_err(|fault| source.error(fault))
}

fn deal_fault(error: DealError) -> FileFault {
    if let DealError::Stopped(stop) = error { FileFault::Stopped(stop) } else { FileFault::Deal(error) }
}

/// Watches for first numbers that count the rows. Where a deck has two sizes, a short puzzle with its index
/// would pass for a long one.
#[derive(Default)]
struct Index {
    rows: u64,
    last: Option<i64>,
    is_broken: bool,
    has_long_row: bool,
}

impl Index {
    fn add(&mut self, numbers: &[Number], most: usize) {
        let first = numbers.first().and_then(Number::to_i64);
        self.is_broken |= self.rows > 0
            && self.last.zip(first).is_none_or(|(last, first)| last.checked_add(1) != Some(first));
        self.has_long_row |= numbers.len() > most;
        (self.rows, self.last) = (self.rows + 1, first);
    }

    /// `1 1 1 1` to `13 13 13 13` are hands, so without a row that is too long it takes more than that.
    fn is_likely(&self) -> bool {
        !self.is_broken && self.rows > if self.has_long_row { 1 } else { 13 }
    }
}

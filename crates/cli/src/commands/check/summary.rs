//! `sumsmith check --summary`

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sumsmith::{Extract, Field, Judge, Record, Solver, Summaries, Summary};

use super::table::table;
use crate::args::{PuzzleArgs, RunArgs};
use crate::batch::{self, Entry, Job, Outcome, RowOut};
use crate::exit::{Exit, Failure};
use crate::input::Reader;
use crate::output::{self, Format, Page, printable};

struct Tally<'a> {
    extract: Extract,
    by: &'a Option<String>,
    /// Whether any row had something in that column.
    has_groups: AtomicBool,
    summaries: Mutex<Summaries>,
}

impl Job for Tally<'_> {
    const READS_ANSWER: bool = true;

    fn columns(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn extracts(&self) -> bool {
        self.extract != Extract::None
    }

    fn extra_columns(&self) -> &[String] {
        self.by.as_slice()
    }

    fn writes_rows(&self) -> bool {
        false
    }

    fn run(
        &self,
        solver: &mut Solver,
        Entry { puzzle, game, answer, extra, .. }: Entry,
        _: RowOut,
    ) -> Outcome {
        let (verdict, cell) =
            (Judge::grade(self.extract, &puzzle, answer).verdict, extra.first().map(|cell| cell.text()));
        let group = self.by.as_ref().map(|by| Summaries::group_of(by, cell, &puzzle, game, solver));
        self.has_groups.fetch_or(cell.is_some_and(|cell| !cell.is_empty()), Relaxed);
        self.summaries.lock().expect("no thread panics").add(&group.unwrap_or_default(), &puzzle, verdict);
        Outcome { word: verdict.name(), stop: None }
    }
}

struct Group<'a>(&'a str);

impl Record for Group<'_> {
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        sink("group", Field::Text(self.0));
    }
}

/// Judges every row of a file, and prints only the totals.
pub fn run(
    path: &Path,
    extract: Extract,
    by: &Option<String>,
    puzzle: &PuzzleArgs,
    run: &RunArgs,
) -> Result<Exit, Failure> {
    let (tally, limits) =
        (Tally { extract, by, has_groups: false.into(), summaries: Mutex::default() }, run.limits());
    let exit = batch::run(&tally, Reader::open(path)?, puzzle, run.format, &limits)?;
    if limits.is_cancelled() {
        return Ok(Exit::Interrupted);
    }
    let mut groups = tally.summaries.into_inner().expect("no thread panics").into_groups();
    match by {
        Some(by)
            if !groups.is_empty()
                && !tally.has_groups.into_inner()
                && !Summaries::WORKED_OUT.contains(&&**by) =>
        {
            return Err(Failure::message(format!("no row has a column {:?} for --by", printable(by))));
        }
        None if groups.is_empty() => groups.push(Default::default()),
        _ => {}
    }
    if run.format == Format::Text {
        return output::print_styled(&table(by.as_deref().unwrap_or_default(), &groups)).map(|()| exit);
    }
    let columns = [if by.is_some() { &["group"][..] } else { &[] }, Summary::FIELDS].concat();
    let mut page = Page::new(run.format, &columns, String::new());
    groups.iter().for_each(|(name, summary)| page.row((by.as_ref().map(|_| Group(name)), summary), |_| {}));
    output::print(&(Page::header(run.format, &columns) + &page.text)).map(|()| exit)
}

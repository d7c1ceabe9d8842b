//! Streams a file through all threads, and writes one result a row, in order.
//!
//! Each thread takes a chunk of rows, works through it, and hands in the text. A chunk that is ready
//! before its turn waits in a short queue, so memory stays flat however long the file is.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use sumsmith::{Field, Game, Limits, Puzzle, Record, Solver, Stop};
use sumsmith_files::{Answers, Cell, Chunk, Reader, Request, Row};

use crate::args::PuzzleArgs;
use crate::exit::{Exit, Failure};
use crate::output::{self, Format, Page, grouped, note};
use crate::{input, watch};

/// Chunks grow or shrink to take about this long, so that hard rows are shared out one at a time.
const CHUNK_TIME: Duration = Duration::from_millis(4);
/// Larger chunks would save calls to write, but cost as much again in fresh pages of memory.
const MOST_ROWS: usize = 128;
/// How much finished text may wait for an earlier chunk.
const MOST_WAITING: usize = 1 << 20;

/// What a command does with each row.
pub trait Job: Sync {
    /// Whether rows have an answer.
    const READS_ANSWER: bool = false;
    /// The field that says `error` on a bad row.
    const OUTCOME_FIELD: &str = "status";

    /// The fields of a result, for the header of a CSV file.
    fn columns(&self) -> Vec<&'static str>;

    /// Whether an answer is a longer text, with the arithmetic somewhere in it.
    fn extracts(&self) -> bool {
        false
    }

    /// More columns of the file, which come in [`Entry::extra`].
    fn extra_columns(&self) -> &[String] {
        &[]
    }

    /// Columns of the file to copy to each result.
    fn kept_columns(&self) -> &[String] {
        &[]
    }

    /// If not, there is no header either, and bad rows are only counted.
    fn writes_rows(&self) -> bool {
        true
    }

    /// Works on one row, or on one of its completions, and gives the result to `out`.
    fn run(&self, solver: &mut Solver, entry: Entry, out: RowOut) -> Outcome;
}

/// A row that was read whole.
pub struct Entry<'a> {
    pub puzzle: Puzzle,
    /// The row's own game, or else the one on the command line.
    pub game: Game,
    pub answer: &'a str,
    /// A cell for each of the job's extra columns.
    pub extra: &'a [Cell],
}

/// How one row came out.
#[derive(Clone, Copy)]
pub struct Outcome {
    /// Its status or verdict.
    pub word: &'static str,
    /// The limit that left it unknown or unfinished.
    pub stop: Option<Stop>,
}

/// Where one row's result goes.
pub struct RowOut<'a, 'b> {
    page: &'a mut Page<'b>,
    id: &'a Cell,
    kept: (&'a [String], &'a [Cell]),
}

impl RowOut<'_, '_> {
    /// Writes the result as a record, or as `text` writes it.
    #[inline]
    pub fn write(self, record: impl Record, text: impl FnOnce(&mut String)) {
        let id = (!matches!(self.id, Cell::Null)).then_some(Id(self.id));
        self.page.row((id, record), |line| {
            if id.is_some() {
                line.push_str(&output::printable(self.id.text()));
                line.push_str(": ");
            }
            text(line);
        });
        self.kept.0.iter().zip(self.kept.1).for_each(|(name, cell)| self.page.keep(name, cell));
    }
}

#[derive(Clone, Copy)]
struct Id<'a>(&'a Cell);

impl Record for Id<'_> {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        sink("id", self.0.field());
    }
}

struct BadRow<'a> {
    outcome_field: &'static str,
    message: &'a str,
}

impl Record for BadRow<'_> {
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        sink(self.outcome_field, Field::Word("error"));
        sink("error", Field::Text(self.message));
    }
}

#[derive(Default)]
struct Tally {
    counts: Vec<(&'static str, u64)>,
    first_error: Option<String>,
    stop: Option<Stop>,
}

impl Tally {
    fn count(&mut self, word: &'static str, rows: u64) {
        match self.counts.iter_mut().find(|(counted, _)| *counted == word) {
            Some((_, count)) => *count += rows,
            None => self.counts.push((word, rows)),
        }
    }

    fn absorb(&mut self, other: Self) {
        other.counts.into_iter().for_each(|(word, rows)| self.count(word, rows));
        self.first_error = self.first_error.take().or(other.first_error);
        self.stop = self.stop.or(other.stop);
    }

    fn rows(&self) -> u64 {
        self.counts.iter().map(|(_, rows)| rows).sum()
    }
}

/// A chunk's results.
struct Done {
    text: String,
    tally: Tally,
    /// How far into the file the chunk ended.
    position: u64,
    /// Whether Ctrl-C cut it short, so that nothing may follow it.
    is_cut: bool,
}

/// The writing end, which takes chunks in order.
#[derive(Default)]
struct Desk {
    next: u64,
    waiting: BTreeMap<u64, Done>,
    tally: Tally,
    is_closed: bool,
    failure: Option<Failure>,
}

impl Desk {
    /// Writes the chunk if its turn has come, with any that were waiting for it. Gives back a spare buffer.
    fn hand_in(&mut self, number: u64, done: Done, file_size: Option<u64>) -> String {
        let mut spare = String::new();
        self.waiting.insert(number, done);
        while let Some(done) = self.waiting.remove(&self.next).filter(|_| !self.is_closed) {
            self.next += 1;
            self.tally.absorb(done.tally);
            self.is_closed = done.is_cut;
            if let Err(failure) = output::print(&done.text) {
                (self.failure, self.is_closed) = (Some(failure), true);
                watch::abandon();
            }
            watch::rows(self.tally.rows(), done.position, file_size);
            spare = done.text;
        }
        spare
    }

    fn is_crowded(&self) -> bool {
        !self.is_closed
            && self.waiting.values().map(|done| done.text.capacity()).sum::<usize>() > MOST_WAITING
    }
}

/// Works through the rows of one chunk.
struct Clerk<'a, J> {
    job: &'a J,
    limits: &'a Limits,
    kept: &'a [String],
    page: Page<'a>,
    tally: Tally,
}

impl<J: Job> Clerk<'_, J> {
    /// Breaks on Ctrl-C.
    #[inline]
    fn handle(&mut self, solver: &mut Solver, row: &Row) -> ControlFlow<()> {
        let mut answers = row.answers();
        let mut next = Some(answers.next().unwrap_or_default());
        while let Some(answer) = next {
            let length = self.page.text.len();
            let (extra, kept) = row.extra.split_at(row.extra.len() - self.kept.len());
            let out = RowOut { page: &mut self.page, id: &row.id, kept: (self.kept, kept) };
            let outcome = match row.puzzle() {
                Ok(puzzle) => {
                    self.job.run(solver, Entry { puzzle, game: row.variant.game, answer, extra }, out)
                }
                Err(cause) => {
                    let message = format!("line {}: {cause}", row.line);
                    if self.job.writes_rows() {
                        let record = BadRow { outcome_field: J::OUTCOME_FIELD, message: &message };
                        out.write(record, |line| line.extend(["error: ", &output::printable(&message)]));
                    }
                    self.tally.first_error.get_or_insert(message);
                    Outcome { word: "error", stop: None }
                }
            };
            // A row that Ctrl-C may have cut short is not a whole row.
            if self.limits.is_cancelled() {
                self.page.text.truncate(length);
                return ControlFlow::Break(());
            }
            self.tally.count(outcome.word, 1);
            self.tally.stop = self.tally.stop.or(outcome.stop);
            next = answers.next();
        }
        ControlFlow::Continue(())
    }
}

/// The job's kept columns, without those that every result has anyway.
fn kept_columns(job: &impl Job) -> Result<Vec<String>, Failure> {
    let mut kept = Vec::new();
    for name in job.kept_columns() {
        if name == "id" || Puzzle::FIELDS.contains(&name.as_str()) || kept.contains(name) {
            continue;
        } else if name == "error" || job.columns().contains(&name.as_str()) {
            return Err(Failure::message(format!("--keep {name} would clash with the result's own {name}")));
        }
        kept.push(name.clone());
    }
    Ok(kept)
}

/// Runs `job` on every row of the file that `args` name.
pub fn run<J: Job>(
    job: &J,
    reader: Reader,
    args: &PuzzleArgs,
    format: Format,
    limits: &Limits,
) -> Result<Exit, Failure> {
    let started = Instant::now();
    let kept = kept_columns(job)?;
    let answers = match (J::READS_ANSWER, job.extracts()) {
        (false, _) => Answers::None,
        (true, false) => Answers::Working,
        (true, true) => Answers::Completions,
    };
    let request = Request { answers, extra: [job.extra_columns(), &kept].concat(), ..args.request() };
    let mut source = input::watched(reader).start(&request)?;
    let file_size = source.size();
    let columns: Vec<_> =
        source.may_have_id().then_some("id").into_iter().chain(job.columns()).chain(["error"]).collect();
    if job.writes_rows() {
        let names: Vec<_> = columns.iter().copied().chain(kept.iter().map(String::as_str)).collect();
        output::print(&Page::header(format, &names))?;
    }
    watch::rows(0, 0, file_size);

    let work = |solver: &mut Solver, chunk: &mut Chunk, text: String| {
        let page = Page::new(format, &columns, text);
        let mut clerk = Clerk { job, limits, kept: &kept, page, tally: Tally::default() };
        let is_cut = chunk.for_each_row(|row| clerk.handle(solver, row)).is_break();
        Done { text: clerk.page.text, tally: clerk.tally, position: chunk.position, is_cut }
    };

    let (feed, desk, has_room) = (Mutex::new(&mut source), Mutex::new(Desk::default()), Condvar::new());
    Solver::team(limits, |solver| {
        let (mut chunk, mut text, mut rows) = (Chunk::default(), String::with_capacity(1 << 16), 1);
        while !limits.is_cancelled() && feed.lock().is_ok_and(|mut source| source.fill(&mut chunk, rows)) {
            let began = Instant::now();
            let done = work(solver, &mut chunk, text);
            let fitting = rows as f64 * CHUNK_TIME.div_duration_f64(began.elapsed());
            rows = (fitting as usize).clamp(1, MOST_ROWS.min(16 * rows));
            let Ok(mut desk) = desk.lock() else { return };
            text = desk.hand_in(chunk.number, done, file_size);
            // One long result must not leave every thread with a buffer of its size.
            text.clear();
            text.shrink_to(MOST_WAITING / 4);
            if limits.threads > 1 {
                has_room.notify_all();
                drop(has_room.wait_while(desk, |desk| desk.is_crowded()));
            }
        }
    });

    let Desk { tally, failure, .. } = desk.into_inner().expect("no thread panics");
    failure.map_or(Ok(()), Err)?;
    source.finish()?;
    Ok(summarise(tally, started.elapsed()))
}

fn summarise(mut tally: Tally, time: Duration) -> Exit {
    tally.counts.sort_by_key(|&(word, rows)| (std::cmp::Reverse(rows), word));
    let counts: Vec<_> =
        tally.counts.iter().map(|&(word, rows)| format!("{} {word}", grouped(rows))).collect();
    let colon = if counts.is_empty() { "" } else { ": " };
    note(format_args!(
        "{} in {}{colon}{}",
        output::plural(tally.rows(), "row"),
        output::duration(time),
        counts.join(", ")
    ));
    if let Some(stop) = tally.stop {
        note(format_args!("Some rows are unfinished: {stop}."));
    }
    if let Some(error) = &tally.first_error {
        note(format_args!("The first bad row is on {}", output::printable(error)));
    }
    match tally {
        Tally { first_error: Some(_), .. } => Exit::BadInput,
        Tally { stop: Some(_), .. } => Exit::Limit,
        _ => Exit::Success,
    }
}

//! Streams a file through all threads, and writes one result a row, in order.
//!
//! Each thread takes a chunk of rows, works through it, and hands in the text. A chunk that is ready
//! before its turn waits in a short queue, so memory stays flat however long the file is.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use sumsmith::{Field, Game, Limits, Puzzle, Record, Solver, Stop};

use crate::args::PuzzleArgs;
use crate::exit::{Exit, Failure};
use crate::input::{Chunk, Id, Reader, Role, Row};
use crate::output::{self, Format, Page, grouped, note};
use crate::watch;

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

    /// Works on one row, and gives the result to `out`.
    fn run(&self, solver: &mut Solver, entry: Entry, out: RowOut) -> Outcome;
}

/// A row that was read whole.
pub struct Entry<'a> {
    pub puzzle: Puzzle,
    /// The row's own game, or else the one on the command line.
    pub game: Game,
    pub answer: &'a str,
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
    id: Option<&'a Id<'a>>,
}

impl RowOut<'_, '_> {
    /// Writes the result as a record, or as `text` writes it.
    #[inline]
    pub fn write(self, record: impl Record, text: impl FnOnce(&mut String)) {
        self.page.row((self.id, record), |line| {
            if let Some(id) = self.id {
                line.push_str(&output::printable(id.text()));
                line.push_str(": ");
            }
            text(line);
        });
    }
}

impl Record for Id<'_> {
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        sink("id", self.field());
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

/// Runs `job` on every row of the file that `args` name.
pub fn run<J: Job>(
    job: &J,
    reader: Reader,
    args: &PuzzleArgs,
    format: Format,
    limits: &Limits,
) -> Result<Exit, Failure> {
    let started = Instant::now();
    let (layout, mut source) =
        reader.start(&args.columns, if J::READS_ANSWER { &Role::ALL } else { &Role::OF_PUZZLE })?;
    let file_size = source.size();
    let columns: Vec<_> =
        layout.may_have_id().then_some("id").into_iter().chain(job.columns()).chain(["error"]).collect();
    output::print(&Page::header(format, &columns))?;
    watch::rows(0, 0, file_size);

    let (rules, usual_target) = (args.rules.rules(), args.target());
    let handle = |solver: &mut Solver, row: &Row, out: RowOut| {
        let fields = row.fields.as_ref().map_err(String::clone)?;
        let target = fields
            .target
            .map(Into::into)
            .or_else(|| usual_target.clone())
            .ok_or("there is no target; add one to the row, or give --target or --game 24")?;
        let puzzle = Puzzle::from_numbers(fields.numbers.iter().map(|&number| number.into()), target, rules)
            .map_err(|error| error.to_string())?;
        Ok::<_, String>(job.run(solver, Entry { puzzle, game: args.rules.game, answer: &fields.answer }, out))
    };
    let work = |solver: &mut Solver, chunk: &Chunk, text: String| {
        let (mut page, mut tally, mut is_cut) = (Page::new(format, &columns, text), Tally::default(), false);
        layout.for_each_row(chunk, |row| {
            let length = page.text.len();
            let outcome = handle(solver, &row, RowOut { page: &mut page, id: row.id.as_ref() })
                .unwrap_or_else(|cause| {
                    let message = format!("line {}: {cause}", row.line);
                    let record = BadRow { outcome_field: J::OUTCOME_FIELD, message: &message };
                    RowOut { page: &mut page, id: row.id.as_ref() }
                        .write(record, |line| *line += &format!("error: {}", output::printable(&message)));
                    tally.first_error.get_or_insert(message);
                    Outcome { word: "error", stop: None }
                });
            // A row that Ctrl-C may have cut short is not a whole row.
            is_cut = limits.is_cancelled();
            if is_cut {
                page.text.truncate(length);
            } else {
                tally.count(outcome.word, 1);
                tally.stop = tally.stop.or(outcome.stop);
            }
            !is_cut
        });
        Done { text: page.text, tally, position: chunk.position, is_cut }
    };

    let (feed, desk, has_room) = (Mutex::new(&mut source), Mutex::new(Desk::default()), Condvar::new());
    Solver::team(limits, |solver| {
        let (mut chunk, mut text, mut rows) = (Chunk::default(), String::with_capacity(1 << 16), 1);
        while !limits.is_cancelled() && feed.lock().is_ok_and(|mut source| source.fill(&mut chunk, rows)) {
            let began = Instant::now();
            let done = work(solver, &chunk, text);
            let fitting = rows as f64 * CHUNK_TIME.div_duration_f64(began.elapsed());
            rows = (fitting as usize).clamp(1, MOST_ROWS.min(16 * rows));
            let Ok(mut desk) = desk.lock() else { return };
            text = desk.hand_in(chunk.number, done, file_size);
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
        note(format_args!("Some rows are unfinished: {}.", stop));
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

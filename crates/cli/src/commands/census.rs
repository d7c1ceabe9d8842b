//! `sumsmith census`

use std::collections::BinaryHeap;
use std::fmt::Write;
use std::time::Instant;

use sumsmith::{CensusError, Field, Record};

use crate::args::{DeckArgs, RunArgs};
use crate::exit::{Exit, Failure};
use crate::output::style::{FAINT, STRONG};
use crate::output::{self, Format, Page, describe, grouped, note, plural, spaced};

const EXAMPLES: &str = "\
Here --timeout is for the whole census.

Examples:
  sumsmith census --game countdown
  sumsmith census --game 24 --pool 1..10x4
  sumsmith census --game ticket
  sumsmith census --range 101..999 --format csv      a row for each target";

/// The most bars in the chart, and the length of a full one.
const BARS: usize = 18;
const BAR_LENGTH: usize = 40;
/// How many of the hardest targets are named.
const HARDEST: usize = 5;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Census {
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Census {
    pub fn run(&self) -> Result<Exit, Failure> {
        let (deck, started) = (self.deck.deck()?, Instant::now());
        let census = sumsmith::Census::take(&deck, &self.run.limits()).map_err(|error| match error {
            CensusError::Stopped(stop) => stop.into(),
            error => Failure::message(error),
        })?;
        let time = started.elapsed();
        match self.run.format {
            Format::Text => {
                let mut text = String::new();
                describe::rules(deck.game(), deck.rules(), &mut text);
                report(&census, &mut text);
                output::print_styled(&(text + "\n"))?;
                note(format_args!("\n{FAINT}Counted in {}{FAINT:#}", output::duration(time)));
            }
            Format::Json => {
                // The record of a wide range is megabytes long, so it is printed without a copy.
                let mut page = Page::new(Format::Json, &[], String::new());
                page.row(&census, |_| {});
                output::print(&page.text)?;
            }
            Format::Csv => print_rows(&census)?,
        }
        Ok(Exit::Success)
    }
}

fn print_rows(census: &sumsmith::Census) -> Result<(), Failure> {
    output::print(&Page::header(Format::Csv, &COLUMNS))?;
    let mut page = Page::new(Format::Csv, &COLUMNS, String::new());
    for (target, solvable) in census.by_target() {
        page.row(Row([target, census.sets() as i64, solvable as i64]), |_| {});
        if page.text.len() > 1 << 15 {
            output::print(&std::mem::take(&mut page.text))?;
        }
    }
    output::print(&page.text)
}

const COLUMNS: [&str; 3] = ["target", "sets", "solvable"];

struct Row([i64; 3]);

impl Record for Row {
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        COLUMNS.into_iter().zip(self.0).for_each(|(name, value)| sink(name, Field::Integer(value)));
    }
}

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole as f64
}

fn report(census: &sumsmith::Census, text: &mut String) {
    let total = |count| format!("{STRONG}{:>14}{STRONG:#}", grouped(count));
    _ = writeln!(text, "\n{} sets\n{} puzzles", total(census.sets()), total(census.puzzles()));
    _ = write!(
        text,
        "{} solvable ({:.2}%)",
        total(census.solvable()),
        percent(census.solvable(), census.puzzles())
    );
    let count = (census.puzzles() / census.sets()) as usize;
    if count == 1 {
        return;
    }
    _ = write!(
        text,
        "\n{} sets make every target\n\n{STRONG}Solvable, by target{STRONG:#}",
        total(census.perfect_sets())
    );
    let width = 2 + 2 * census.by_target().map(|(target, _)| target.to_string().len()).max().unwrap_or(0);
    let mut targets = census.by_target();
    while let Some((first, sets)) = targets.next() {
        let rest = targets.by_ref().take(count.div_ceil(BARS) - 1);
        let (last, solvable) = rest.fold((first, sets), |(_, sum), (target, sets)| (target, sum + sets));
        let share = percent(solvable, census.sets() * (last.abs_diff(first) + 1));
        let label = if first < last { format!("{first}..{last}") } else { first.to_string() };
        let bar = "█".repeat((share / 100.0 * BAR_LENGTH as f64).round() as usize);
        _ = write!(text, "\n  {label:>width$}  {bar:·<BAR_LENGTH$} {share:5.1}%");
    }

    _ = write!(text, "\n\n{STRONG}Hardest targets{STRONG:#}");
    let mut hardest = BinaryHeap::new();
    for (target, sets) in census.by_target() {
        hardest.push((sets, target));
        if hardest.len() > HARDEST {
            hardest.pop();
        }
    }
    for (sets, target) in hardest.into_sorted_vec() {
        _ = write!(
            text,
            "\n  {target:>width$}  made by {} ({:.1}%)",
            plural(sets, "set"),
            percent(sets, census.sets())
        );
    }
    _ = write!(text, "\n\n{STRONG}Best sets{STRONG:#}");
    for (set, made) in census.best_sets() {
        _ = write!(text, "\n  {:24}  makes {}", spaced(set), plural(made, "target"));
    }
}

//! `sumsmith census`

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
  sumsmith census --range 101..999 --format csv      a row for each target";

/// The most bars in the chart, and the length of a full one.
const BARS: usize = 18;
const BAR_LENGTH: usize = 40;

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
        if self.run.format == Format::Csv {
            let columns = ["target", "sets", "solvable"];
            let mut page = Page::new(Format::Csv, &columns, String::new());
            census.by_target().for_each(|(target, solvable)| {
                page.row(Row([target, census.sets() as i64, solvable as i64]), |_| {})
            });
            output::print(&(Page::header(Format::Csv, &columns) + &page.text))?;
        } else {
            output::print_one(self.run.format, &census, |text| {
                describe::rules(self.deck.rules.game, deck.rules(), text);
                report(&census, text);
            })?;
        }
        if self.run.format == Format::Text {
            note(format_args!("\n{FAINT}Counted in {}{FAINT:#}", output::duration(time)));
        }
        Ok(Exit::Success)
    }
}

struct Row([i64; 3]);

impl Record for Row {
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        ["target", "sets", "solvable"]
            .into_iter()
            .zip(self.0)
            .for_each(|(name, value)| sink(name, Field::Integer(value)));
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
    let mut targets: Vec<_> = census.by_target().collect();
    if targets.len() == 1 {
        return;
    }
    _ = write!(
        text,
        "\n{} sets make every target\n\n{STRONG}Solvable, by target{STRONG:#}",
        total(census.perfect_sets())
    );
    let width = 2 + 2 * [targets[0].0, targets[targets.len() - 1].0]
        .map(|target| target.to_string().len())
        .into_iter()
        .max()
        .unwrap_or(0);
    for group in targets.chunks(targets.len().div_ceil(BARS)) {
        let share = percent(group.iter().map(|(_, sets)| sets).sum(), census.sets() * group.len() as u64);
        let label = match group {
            [(first, _), .., (last, _)] => format!("{first}..{last}"),
            _ => group[0].0.to_string(),
        };
        let bar = "█".repeat((share / 100.0 * BAR_LENGTH as f64).round() as usize);
        _ = write!(text, "\n  {label:>width$}  {bar:·<BAR_LENGTH$} {share:5.1}%");
    }

    _ = write!(text, "\n\n{STRONG}Hardest targets{STRONG:#}");
    targets.sort_by_key(|&(_, sets)| sets);
    for &(target, sets) in targets.iter().take(5) {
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

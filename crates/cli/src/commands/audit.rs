//! `sumsmith audit`

use std::fmt::Write;
use std::path::PathBuf;

use sumsmith::{Auditor, Flagged, Number, parse_given};
use sumsmith_files::ColumnChoice;

use crate::args::{RuleArgs, RunArgs};
use crate::exit::{Exit, Failure};
use crate::input::{Reader, watched};
use crate::output::style::{ERROR, FAINT, GOOD, STRONG, WARNING};
use crate::output::{self, Format, Page, describe, grouped, note, plural, printable};

const EXAMPLES: &str = "\
Examples:
  sumsmith audit train.parquet test.parquet --game tinyzero
  sumsmith audit hands.csv --game 24 --format json

The status is 1 if any file has duplicates, unsolvable rows or overlap.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Audit {
    /// Files of puzzles. Each is compared with those before it, so the training set goes first
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The target of rows that have none
    #[arg(short, long, allow_negative_numbers = true, value_parser = parse_given)]
    target: Option<Number>,
    /// Take the numbers or the target from another column, as in numbers=hand
    #[arg(long = "column", value_name = "ROLE=NAME")]
    columns: Vec<ColumnChoice>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Audit {
    pub fn run(&self) -> Result<Exit, Failure> {
        let (format, columns) = (self.run.format, sumsmith::Audit::FIELDS);
        let request = self.rules.request(&self.columns, self.target.clone());
        let (mut auditor, mut exit) = (Auditor::new(self.run.limits()), Exit::Success);
        for (path, place) in self.files.iter().zip(0..) {
            let audit = sumsmith_files::audit(
                watched(Reader::open(path)?),
                &request,
                Default::default(),
                &mut auditor,
            )?;
            if format == Format::Text {
                output::print_styled(&report(&audit, place > 0))?;
            } else {
                let mut page = Page::new(format, columns, String::new());
                page.row(&audit, |_| {});
                output::print(
                    &(if place == 0 { Page::header(format, columns) } else { String::new() } + &page.text),
                )?;
            }
            exit = exit.max(if audit.has_flaws() { Exit::Miss } else { Exit::Success });
            if let Some(stop) = audit.stop {
                note(format_args!("Some rows are unsettled: {stop}."));
                exit = exit.max(Exit::Limit);
            }
            if let Some(cause) = &audit.first_bad_row {
                note(format_args!(
                    "The first bad row of {} is on {}",
                    printable(&audit.file),
                    printable(cause)
                ));
                exit = Exit::BadInput;
            }
        }
        Ok(exit)
    }
}

fn report(audit: &sumsmith::Audit, has_earlier: bool) -> String {
    let gap = if has_earlier { "\n" } else { "" };
    let mut text =
        format!("{gap}{STRONG}{}{STRONG:#}: {}\n", printable(&audit.file), plural(audit.rows, "row"));
    let share = |rows: u64| format!("{:.1}%", 100.0 * rows as f64 / audit.rows.max(1) as f64);
    if audit.bad_rows > 0 {
        _ = writeln!(
            text,
            "  {:14}{ERROR}{} ({}){ERROR:#}",
            "bad rows",
            grouped(audit.bad_rows),
            share(audit.bad_rows)
        );
    }
    let kinds = [
        ("duplicates", &audit.duplicates, true),
        ("unsolvable", &audit.unsolvable, true),
        ("unknown", &audit.unknown, audit.unknown.count > 0),
        ("overlap", &audit.overlap, has_earlier),
        ("same numbers", &audit.same_numbers, has_earlier),
    ];
    for (name, Flagged { count, examples, .. }, _) in kinds.into_iter().filter(|&(.., is_shown)| is_shown) {
        _ = match count {
            0 => writeln!(text, "  {name:14}{GOOD}none{GOOD:#}"),
            _ => writeln!(text, "  {name:14}{WARNING}{} ({}){WARNING:#}", grouped(*count), share(*count)),
        };
        for example in examples {
            _ = write!(text, "  {:14}{FAINT}line {}: ", "", example.line);
            describe::puzzle(&example.puzzle, &mut text);
            _ = writeln!(text, "{FAINT:#}");
        }
    }
    let sizes = audit
        .by_size
        .iter()
        .map(|(&size, &rows)| format!("{} {}", plural(size as u64, "number"), share(rows)));
    let levels = audit.by_level.iter().map(|(level, &rows)| format!("{level} {}", share(rows)));
    for (name, parts) in [("sizes", Vec::from_iter(sizes)), ("levels", Vec::from_iter(levels))] {
        if !parts.is_empty() {
            _ = writeln!(text, "  {name:14}{}", parts.join(", "));
        }
    }
    text
}

//! A range of targets as a table of expressions, to print and pin up.

use std::fmt::Write;

use sumsmith::{Answer, Limits, Need, Targets};

use crate::exit::Failure;
use crate::output;
use crate::output::style::{STRONG, WARNING};

/// The width of a printed sheet, in characters.
const WIDTH: usize = 100;
/// The targets that are set in columns together. The usual ranges, 0 or 1 to 100 or so, fit in one block.
const BLOCK: usize = 200;
const GUTTER: usize = 3;

/// Prints the table, and gives what each target needs.
pub fn print(targets: &Targets, limits: &Limits) -> Result<Vec<Need>, Failure> {
    let (mut needs, mut block) = (Vec::new(), Vec::new());
    targets.for_each_answer(limits, |answers| {
        for answer in answers {
            if block.len() == BLOCK {
                output::print_styled(&(columns(&std::mem::take(&mut block)) + "\n"))?;
            }
            needs.push(Need::of(&answer));
            block.push(Entry::of(&answer));
        }
        Ok::<_, Failure>(())
    })?;
    output::print_styled(&columns(&block)).map(|()| needs)
}

struct Entry {
    target: String,
    text: String,
    is_made: bool,
}

impl Entry {
    fn of(answer: &Answer) -> Self {
        let text = match answer.expression().filter(|_| answer.is_exact()) {
            Some(expression) => format!("= {expression}"),
            None if answer.is_proved() => "  impossible".to_owned(),
            None => "  not settled".to_owned(),
        };
        Self { target: answer.puzzle().target().to_string(), text, is_made: answer.is_exact() }
    }
}

/// The entries in as many columns as fit, to be read downward.
fn columns(entries: &[Entry]) -> String {
    let widest = |length: fn(&Entry) -> usize| entries.iter().map(length).max().unwrap_or(0);
    let (target_width, text_width) = (widest(|entry| entry.target.len()), widest(|entry| entry.text.len()));
    let count = ((WIDTH + GUTTER) / (target_width + 1 + text_width + GUTTER)).max(1);
    let rows = entries.len().div_ceil(count).max(entries.len().min(10));
    let mut table = String::new();
    for row in 0..rows {
        let mut padding = 0;
        for Entry { target, text, is_made } in entries[row..].iter().step_by(rows) {
            let style = if *is_made { anstyle::Style::new() } else { WARNING };
            _ = write!(
                table,
                "{:padding$}{STRONG}{target:>target_width$}{STRONG:#} {style}{text}{style:#}",
                ""
            );
            padding = text_width - text.len() + GUTTER;
        }
        table.push('\n');
    }
    table
}

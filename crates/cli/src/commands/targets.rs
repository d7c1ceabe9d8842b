//! `sumsmith targets`

use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor, Style};
use sumsmith::{Answer, Limits, Need, Span, Stop, parse_numbers};

use super::solve;
use crate::args::{RangeArgs, RuleArgs, RunArgs};
use crate::exit::{Exit, Failure};
use crate::output::style::{FAINT, STRONG};
use crate::output::{self, Format, Page, describe, grouped, plural, spaced};
use crate::watch;

const EXAMPLES: &str = "\
Examples:
  sumsmith targets 3 7 9 25 50 100
  sumsmith targets 4 4 4 4 --game 24 --range 0..99
  sumsmith targets 3 7 9 25 50 100 --format csv      a solve record for each target";

/// Targets in a row of the map.
const ROW: i64 = 50;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Targets {
    /// Whole numbers, or cards: A J Q K
    #[arg(allow_negative_numbers = true, required = true)]
    numbers: Vec<String>,
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Targets {
    pub fn run(&self) -> Result<Exit, Failure> {
        let (numbers, range) =
            (parse_numbers(&self.numbers.join(" "))?, self.range.range.unwrap_or(self.rules.game.range()));
        let targets =
            sumsmith::Targets::new(&numbers, range, self.rules.rules()).map_err(Failure::message)?;
        let limits = self.run.limits();
        let stop = if self.run.format == Format::Text {
            let needs = targets.map(&limits);
            let mut text = String::new();
            describe::rules(self.rules.game, self.rules.rules(), &mut text);
            _ = writeln!(
                text,
                "Targets {} to {} from {STRONG}{}{STRONG:#}\n",
                range.first(),
                range.last(),
                spaced(&numbers)
            );
            draw(range, &needs, &mut text);
            summarise(range, &needs, &mut text);
            output::print_styled(&text)?;
            needs.iter().find_map(|need| if let Need::Unknown(stop) = need { Some(*stop) } else { None })
        } else {
            print_records(&targets, range, self.run.format, &limits)?
        };
        stop.map_or(Ok(Exit::Success), |stop| Err(stop.into()))
    }
}

/// Gives the limit that left some target unknown, if any did.
fn print_records(
    targets: &sumsmith::Targets,
    range: Span,
    format: Format,
    limits: &Limits,
) -> Result<Option<Stop>, Failure> {
    output::print(&Page::header(format, Answer::FIELDS))?;
    let (mut done, mut stop) = (0, None);
    targets.for_each_answer(limits, |answers| {
        let mut page = Page::new(format, Answer::FIELDS, String::new());
        for answer in &answers {
            page.row(answer, |_| {});
            stop = stop.or(solve::outcome(answer, None).stop);
        }
        done += answers.len() as u64;
        watch::rows(done, done, Some(range.count()));
        output::print(&page.text)
    })?;
    Ok(stop)
}

/// Each target is the count of numbers that it needs, so the shading adds to the map but is never needed.
fn draw(range: Span, needs: &[Need], text: &mut String) {
    let width = range.first().to_string().len().max(range.last().to_string().len());
    let tens: String = (0..ROW).step_by(10).map(|offset| format!(" +{offset:<9}")).collect();
    _ = writeln!(text, "{FAINT}{:width$} {}{FAINT:#}", "", tens.trim_end());
    for start in (range.first() - range.first().rem_euclid(ROW)..=range.last()).step_by(ROW as usize) {
        _ = write!(text, "{FAINT}{start:>width$}{FAINT:#} ");
        for target in start..=range.last().min(start + ROW - 1) {
            text.push_str(if (target - start) % 10 == 0 { " " } else { "" });
            match usize::try_from(target - range.first()) {
                Ok(place) => cell(needs[place], text),
                Err(_) => text.push(' '),
            }
        }
        text.push('\n');
    }
}

fn cell(need: Need, text: &mut String) {
    const SHADES: [u8; 7] = [231, 195, 159, 117, 75, 33, 27];
    let (symbol, shade) = match need {
        Need::Numbers(count) => (
            char::from_digit(count.into(), 36).unwrap_or('+'),
            SHADES[usize::from(count - 1).min(SHADES.len() - 1)],
        ),
        Need::Impossible => ('·', 203),
        Need::Unknown(_) => ('?', 221),
    };
    let style =
        Style::new().fg_color(Some(AnsiColor::Black.into())).bg_color(Some(Ansi256Color(shade).into()));
    _ = write!(text, "{style}{symbol}{style:#}");
}

fn summarise(range: Span, needs: &[Need], text: &mut String) {
    let count = |wanted: Need| needs.iter().filter(|&&need| need == wanted).count() as u64;
    let unknown = needs.iter().find(|need| matches!(need, Need::Unknown(_))).copied();
    text.push('\n');
    for need in (1..=sumsmith::MAX_NUMBERS as u8)
        .map(Need::Numbers)
        .chain([Need::Impossible])
        .chain(unknown)
        .filter(|&need| count(need) > 0)
    {
        cell(need, text);
        let meaning = match need {
            Need::Numbers(used) => format!("with {}", plural(used.into(), "number")),
            Need::Impossible => "impossible".to_owned(),
            Need::Unknown(_) => "not settled".to_owned(),
        };
        _ = writeln!(text, " {:>7} {meaning}", grouped(count(need)));
    }

    let mut runs = Vec::new();
    let mut first = range.first();
    for run in needs.chunk_by(Need::eq) {
        let last = first + run.len() as i64 - 1;
        match run {
            [Need::Impossible, _, _, ..] => runs.push(format!("{first}..{last}")),
            [Need::Impossible, ..] => runs.extend((first..=last).map(|target| target.to_string())),
            _ => {}
        }
        first = last + 1;
    }
    if runs.is_empty() && unknown.is_none() {
        text.push_str("\nEvery target can be made.\n");
    } else if !runs.is_empty() {
        _ = writeln!(text, "\n{STRONG}Impossible:{STRONG:#}");
        runs.chunks(12).for_each(|line| _ = writeln!(text, "  {}", line.join(" ")));
    }
}

//! A range of targets as a map of how many numbers each needs.

use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor, Style};
use sumsmith::{MAX_NUMBERS, Need, Span};

use crate::exit::Failure;
use crate::output::style::{FAINT, STRONG};
use crate::output::{self, grouped, plural};

/// Targets in a row of the map.
const ROW: i64 = 50;
/// Entries in a line of the list of impossible targets.
const LINE: usize = 12;

/// Each target is the count of numbers that it needs, so the shading adds to the map but is never needed.
pub fn print(range: Span, needs: &[Need]) -> Result<(), Failure> {
    let width = range.first().to_string().len().max(range.last().to_string().len());
    let tens: String = (0..ROW).step_by(10).map(|offset| format!(" +{offset:<9}")).collect();
    let mut text = format!("{FAINT}{:width$} {}{FAINT:#}\n", "", tens.trim_end());
    for start in (range.first() - range.first().rem_euclid(ROW)..=range.last()).step_by(ROW as usize) {
        _ = write!(text, "{FAINT}{start:>width$}{FAINT:#} ");
        for ten in (start..=range.last().min(start + ROW - 1)).step_by(10) {
            let [from, to] =
                [ten, ten + 10].map(|end| ((end - range.first()).max(0) as usize).min(needs.len()));
            text.extend(std::iter::repeat_n(' ', 1 + (range.first() - ten).clamp(0, 10) as usize));
            needs[from..to].chunk_by(Need::eq).for_each(|run| cells(run[0], run.len(), &mut text));
        }
        text.push('\n');
        print_if_long(&mut text)?;
    }
    text.push('\n');
    legend(needs, &mut text);
    output::print_styled(&text)
}

fn cells(need: Need, count: usize, text: &mut String) {
    const SHADES: [u8; 7] = [231, 195, 159, 117, 75, 33, 27];
    let (symbol, shade) = match need {
        Need::Numbers(used) => (
            char::from_digit(used.into(), 36).unwrap_or('+'),
            SHADES[usize::from(used - 1).min(SHADES.len() - 1)],
        ),
        Need::Impossible => ('·', 203),
        Need::Unknown(_) => ('?', 221),
    };
    let style =
        Style::new().fg_color(Some(AnsiColor::Black.into())).bg_color(Some(Ansi256Color(shade).into()));
    _ = write!(text, "{style}");
    text.extend(std::iter::repeat_n(symbol, count));
    _ = write!(text, "{style:#}");
}

fn legend(needs: &[Need], text: &mut String) {
    let mut counts = [None; MAX_NUMBERS + 3];
    for &need in needs {
        let line = match need {
            Need::Numbers(used) => used.into(),
            Need::Impossible => MAX_NUMBERS + 1,
            Need::Unknown(_) => MAX_NUMBERS + 2,
        };
        counts[line].get_or_insert((need, 0)).1 += 1;
    }
    for (need, count) in counts.into_iter().flatten() {
        cells(need, 1, text);
        let meaning = match need {
            Need::Numbers(used) => format!("with {}", plural(used.into(), "number")),
            Need::Impossible => "impossible".to_owned(),
            Need::Unknown(_) => "not settled".to_owned(),
        };
        _ = writeln!(text, " {:>7} {meaning}", grouped(count));
    }
}

/// Lists the targets that are proved impossible, or says that there are none.
pub fn print_impossible(range: Span, needs: &[Need]) -> Result<(), Failure> {
    if !needs.contains(&Need::Impossible) {
        let is_settled = needs.iter().all(|need| matches!(need, Need::Numbers(_)));
        return output::print(if is_settled { "\nEvery target can be made.\n" } else { "" });
    }
    let (mut text, mut first, mut entries) = (format!("\n{STRONG}Impossible:{STRONG:#}"), range.first(), 0);
    let mut add = |entry: std::fmt::Arguments| {
        _ = write!(text, "{}{entry}", if entries % LINE == 0 { "\n  " } else { " " });
        entries += 1;
        print_if_long(&mut text)
    };
    for run in needs.chunk_by(Need::eq) {
        let last = first + run.len() as i64 - 1;
        match run {
            [Need::Impossible, _, _, ..] => add(format_args!("{first}..{last}"))?,
            [Need::Impossible, ..] => (first..=last).try_for_each(|target| add(format_args!("{target}")))?,
            _ => {}
        }
        first = last + 1;
    }
    output::print_styled(&(text + "\n"))
}

/// Keeps the text of a wide range from filling the memory.
fn print_if_long(text: &mut String) -> Result<(), Failure> {
    if text.len() > 1 << 15 { output::print_styled(&std::mem::take(text)) } else { Ok(()) }
}

//! Summaries as a table with bars.

use std::fmt::Write;

use sumsmith::{Summary, Verdict};
use unicode_width::UnicodeWidthStr;

use crate::output::style::{FAINT, GOOD, STRONG};
use crate::output::{grouped, printable};

const BAR_LENGTH: usize = 20;

/// A row for each group, and then what the wrong answers were. `heading` names the groups.
pub fn table(heading: &str, groups: &[(String, Summary)]) -> String {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let passes: Vec<_> = groups.iter().map(|(_, summary)| summary.pass_at()).collect();
    let width = groups
        .iter()
        .map(|(name, _)| &**name)
        .chain([heading])
        .map(|name| printable(name).width())
        .max()
        .unwrap_or(0);
    let label = |name: &str| format!("{}{}", printable(name), " ".repeat(width - printable(name).width()));

    let mut text = format!(
        "{STRONG}{}{:>11}{:>11}{:>10}  {:BAR_LENGTH$}",
        label(heading),
        "answers",
        "puzzles",
        "accuracy",
        ""
    );
    for (k, _) in passes.iter().max_by_key(|passes| passes.len()).into_iter().flatten() {
        _ = write!(text, "{:>10}", format!("pass@{k}"));
    }
    _ = writeln!(text, "{STRONG:#}");
    for ((name, summary), passes) in groups.iter().zip(&passes) {
        let (answers, puzzles, accuracy) =
            (grouped(summary.answers()), grouped(summary.puzzles()), summary.accuracy());
        let bar = "█".repeat((accuracy.unwrap_or(0.0) * BAR_LENGTH as f64).round() as usize);
        let accuracy = accuracy.map(percent).unwrap_or_default();
        _ = write!(
            text,
            "{}{answers:>11}{puzzles:>11}{accuracy:>10}  {GOOD}{bar:·<BAR_LENGTH$}{GOOD:#}",
            label(name)
        );
        passes.iter().for_each(|&(_, pass)| _ = write!(text, "{:>10}", percent(pass)));
        text.push('\n');
    }
    let count = |verdict| groups.iter().map(|(_, summary)| summary.count(verdict)).sum();
    let verdicts: Vec<_> =
        Verdict::ALL.iter().rev().map(|&verdict| format!("{} {verdict}", grouped(count(verdict)))).collect();
    text + &format!("\n{FAINT}{}{FAINT:#}\n", verdicts.join(", "))
}

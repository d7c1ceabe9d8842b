//! Puzzles and answers in words.

use std::fmt::Write;

use sumsmith::{Answer, Game, Judgement, Puzzle, Rating, Rules, Status, Verdict};
use unicode_width::UnicodeWidthStr;

use super::style::{ERROR, FAINT, GOOD, STRONG, WARNING};
use super::{advice, plural, printable, spaced};

/// The rules in force, as a line.
pub fn rules(game: Game, rules: Rules, text: &mut String) {
    let changed = if rules == game.rules() { "" } else { " with other rules" };
    _ = writeln!(text, "{FAINT}{}{changed}: {rules}{FAINT:#}", game.title());
}

/// The rules and the puzzle, with a blank line after.
pub fn heading(game: Game, puzzle: &Puzzle, text: &mut String) {
    rules(game, puzzle.rules(), text);
    _ = writeln!(
        text,
        "Make {STRONG}{}{STRONG:#} from {STRONG}{}{STRONG:#}\n",
        puzzle.target(),
        spaced(puzzle.numbers())
    );
}

/// `3 6 25 -> 75`, which is also how a plain file writes a puzzle.
pub fn puzzle(puzzle: &Puzzle, text: &mut String) {
    _ = write!(text, "{} -> {}", spaced(puzzle.numbers()), puzzle.target());
}

/// An answer in full: how it came out, the expression and the steps. It does not end its last line.
pub fn answer(answer: &Answer, text: &mut String) {
    let target = answer.puzzle().target();
    let (Some(expression), Some(value), Some(distance)) =
        (answer.expression(), answer.value(), answer.distance())
    else {
        _ = match answer.stop() {
            Some(stop) => write!(text, "{WARNING}Nothing was found{WARNING:#} before {}.", advice(stop)),
            None => {
                write!(text, "{WARNING}These rules allow no expression at all{WARNING:#} with these numbers.")
            }
        };
        return;
    };
    let used = plural(expression.used() as u64, "number");
    _ = match (answer.status(), answer.stop()) {
        (Status::Exact, None) => write!(text, "{GOOD}Solved{GOOD:#} with {used}:"),
        (Status::Exact, Some(stop)) => {
            write!(text, "{GOOD}Solved{GOOD:#} with {used}. Fewer may do, but {}:", advice(stop))
        }
        (_, None) => write!(
            text,
            "{WARNING}{target} cannot be made.{WARNING:#} The nearest is {value}, {distance} away, with {used}:"
        ),
        (_, Some(stop)) => write!(
            text,
            "{WARNING}Not proved:{WARNING:#} {}.\nThe best so far is {value}, {distance} away:",
            advice(stop)
        ),
    };
    _ = write!(text, "\n\n  {STRONG}{expression}{STRONG:#} = {value}");
    if expression.used() > 2 {
        text.push('\n');
        expression.for_each_step(|step| _ = write!(text, "\n  {step}"));
    }
}

/// An answer within one line, without colour.
pub fn outcome(answer: &Answer, text: &mut String) {
    let (Some(expression), Some(value), Some(distance)) =
        (answer.expression(), answer.value(), answer.distance())
    else {
        return text.push_str(if answer.is_proved() {
            "no expression is allowed"
        } else {
            "stopped with nothing found"
        });
    };
    _ = match answer.status() {
        Status::Exact => write!(text, "{expression}"),
        Status::Closest => write!(text, "impossible; nearest {expression} = {value} ({distance} away)"),
        _ => write!(text, "not proved; best so far {expression} = {value} ({distance} away)"),
    };
}

/// The puzzle and its [`outcome`], within one line.
pub fn line(answer: &Answer, text: &mut String) {
    puzzle(answer.puzzle(), text);
    text.push_str(":  ");
    outcome(answer, text);
}

/// A verdict with its reason, pointing at the place in `answer` that the reason is about.
pub fn judgement(judgement: &Judgement, answer: &str, text: &mut String) {
    /// How much of a long line is shown on each side of the place.
    const CONTEXT: usize = 36;
    if let Some(place) = judgement.place.clone() {
        let is_line_end = |c| c == '\n' || c == '\r';
        let line_before = answer[..place.start].rsplit(is_line_end).next().unwrap_or_default();
        let start = line_before.char_indices().nth_back(CONTEXT).map_or(0, |(start, _)| start);
        let after: String =
            answer[place.end..].chars().take_while(|&c| !is_line_end(c)).take(CONTEXT).collect();
        let marked: String = answer[place].chars().take(2 * CONTEXT).collect();
        let [before, marked, after] = [&line_before[start..], &marked, &after].map(printable);
        _ = writeln!(text, "  {before}{ERROR}{marked}{ERROR:#}{after}");
        _ = writeln!(
            text,
            "  {}{ERROR}{}{ERROR:#}",
            " ".repeat(before.width()),
            "^".repeat(marked.width().max(1))
        );
    }
    let (style, words) = match judgement.verdict {
        Verdict::Correct => (GOOD, "Correct"),
        Verdict::OffTarget => (WARNING, "Off target"),
        Verdict::IllegalStep => (ERROR, "Illegal step"),
        Verdict::WrongNumbers => (ERROR, "Wrong numbers"),
        Verdict::Unreadable => (ERROR, "Unreadable"),
    };
    let points = plural(judgement.points.into(), "point");
    _ = write!(text, "{style}{words}.{style:#} {} {FAINT}({points}){FAINT:#}", printable(&judgement.reason));
}

/// `hard (difficulty 7.31)`, or nothing where there is no rating.
pub fn rating(rating: Option<Rating>) -> Option<String> {
    let Rating::Rated { difficulty, level } = rating? else { return None };
    Some(format!("{level} (difficulty {difficulty:.2})"))
}

//! Puzzles and answers in words.

use std::fmt::Write;

use sumsmith::{Answer, Game, Puzzle, Rules, Status};

use super::style::{FAINT, GOOD, STRONG, WARNING};
use super::{advice, plural, spaced};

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

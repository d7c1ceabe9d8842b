//! Answers and ratings as text.

use std::fmt::Write;

use sumsmith::{Answer, Rating, Status};

use super::describe::puzzle;
use super::plural;
use super::style::{GOOD, STRONG, WARNING};

/// An answer in full: how it came out, the expression and the steps. It does not end its last line.
pub fn write(answer: &Answer, text: &mut String) {
    let target = answer.puzzle().target();
    let (Some(expression), Some(value), Some(distance)) =
        (answer.expression(), answer.value(), answer.distance())
    else {
        _ = match answer.stop() {
            Some(stop) => write!(text, "{WARNING}Nothing was found{WARNING:#} before {}.", stop),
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
            write!(text, "{GOOD}Solved{GOOD:#} with {used}. Fewer may do, but {}:", stop)
        }
        (_, None) => write!(
            text,
            "{WARNING}{target} cannot be made.{WARNING:#} The nearest is {value}, {distance} away, with {used}:"
        ),
        (_, Some(stop)) => write!(
            text,
            "{WARNING}Not proved:{WARNING:#} {}.\nThe best so far is {value}, {distance} away:",
            stop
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

/// `hard (difficulty 7.31)`, or nothing where there is no rating.
pub fn rating(rating: Option<Rating>) -> Option<String> {
    let Rating::Rated { difficulty, level } = rating? else { return None };
    Some(format!("{level} (difficulty {difficulty:.2})"))
}

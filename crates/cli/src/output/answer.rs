//! Answers and ratings as text.

use std::fmt::Write;

use sumsmith::{Answer, Expression, Game, Number, Rating, Shown, Status};

use super::describe::puzzle;
use super::plural;
use super::style::{GOOD, STRONG, WARNING};

/// An answer in full: how it came out, the expression, the steps and any `shorter` solution. It does not end its
/// last line.
pub fn write(answer: &Answer, shorter: Option<&Expression>, text: &mut String) {
    let target = answer.puzzle().target();
    let (Some(expression), Some(value), Some(distance)) =
        (answer.expression(), answer.value(), answer.distance())
    else {
        _ = match answer.stop() {
            Some(stop) => write!(text, "{WARNING}Nothing was found{WARNING:#} before {stop}."),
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
            write!(text, "{GOOD}Solved{GOOD:#} with {used}. Fewer may do, but {stop}:")
        }
        (_, None) => write!(
            text,
            "{WARNING}{target} cannot be made.{WARNING:#} The nearest is {value}, {distance} away, with {used}:"
        ),
        (_, Some(stop)) => write!(
            text,
            "{WARNING}Not proved:{WARNING:#} {stop}.\nThe best so far is {value}, {distance} away:"
        ),
    };
    equation(expression, &value, text);
    if let steps @ [_, _, ..] = &expression.steps()[..] {
        text.push('\n');
        steps.iter().for_each(|step| _ = write!(text, "\n  {step}"));
    }
    if let Some(shorter) = shorter {
        _ = write!(text, "\n\nThe shortest way takes {}:", plural(shorter.used() as u64, "number"));
        equation(shorter, &value, text);
    }
}

/// `4! = 24` as a paragraph, or a lone `44`.
fn equation(expression: &Expression, value: &Number, text: &mut String) {
    _ = write!(text, "\n\n  {STRONG}{expression}{STRONG:#}");
    if expression.to_string().trim_matches(['(', ')']) != value.to_string() {
        _ = write!(text, " = {value}");
    }
}

/// A line of an answer key: the easiest solution, and the shortest where that is shorter.
pub fn key(shown: &Shown, text: &mut String) {
    outcome(&shown.answer, text);
    text.extend(shown.shorter.iter().map(|shorter| format!("    (shortest: {shorter})")));
}

/// An answer within one line, without colour.
fn outcome(answer: &Answer, text: &mut String) {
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

/// `hard (harder than 82%)`, or nothing where there is no rating.
pub fn standing(rating: Option<Rating>, game: Game) -> Option<String> {
    let standing = rating?.standing(game)?;
    let place = standing.harder_than.map(|percent| format!(" (harder than {percent}%)"));
    Some(format!("{}{}", standing.level, place.unwrap_or_default()))
}

//! `sumsmith targets`

mod map;
mod table;

use std::fmt::Write;

use sumsmith::{Answer, Givens, Limits, Need, PuzzleError, Stop, parse_givens};

use crate::args::{RangeArgs, RuleArgs, RunArgs};
use crate::exit::{Exit, Failure};
use crate::output::style::STRONG;
use crate::output::{self, Format, Page, describe, spaced};

const EXAMPLES: &str = "\
Here --timeout is for the whole range. As text, the result is a map of how many numbers each target needs or,
where the rules have extras, a table with an expression for each.

Examples:
  sumsmith targets 3 7 9 25 50 100
  sumsmith targets 4 4 4 4 --game 24 --range 0..99
  sumsmith targets --game fours
  sumsmith targets 2027 --game year
  sumsmith targets 3 7 9 25 50 100 --format csv      a solve record for each target";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Targets {
    /// Numbers, or cards: A J Q K. A game with only one set needs none
    #[arg(allow_negative_numbers = true)]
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
        let (game, rules, numbers) = (self.rules.game, self.rules.rules(), self.numbers()?);
        let (range, limits) = (self.range.range.unwrap_or(game.range()), self.run.limits());
        let targets =
            sumsmith::Targets::from_numbers(numbers.clone(), range, rules).map_err(Failure::message)?;
        let stop = if self.run.format == Format::Text {
            let (mut heading, first, last) = (String::new(), range.first(), range.last());
            describe::rules(game, rules, &mut heading);
            _ = writeln!(heading, "Targets {first} to {last} from {STRONG}{}{STRONG:#}\n", spaced(&numbers));
            output::print_styled(&heading)?;
            let needs = if rules.extras.is_empty() {
                let needs = targets.map(&limits);
                map::print(range, &needs).map(|()| needs)
            } else {
                table::print(&targets, &limits)
            }?;
            map::print_impossible(range, &needs)?;
            needs.iter().find_map(|need| if let Need::Unknown(stop) = need { Some(*stop) } else { None })
        } else {
            print_records(&targets, self.run.format, &limits)?
        };
        stop.map_or(Ok(Exit::Success), |stop| Err(stop.into()))
    }

    fn numbers(&self) -> Result<Givens, PuzzleError> {
        match self.rules.game.only_set() {
            Some(set) if self.numbers.is_empty() => Ok(set.into_iter().map(Into::into).collect()),
            _ => parse_givens(&self.numbers.join(" "), self.rules.game),
        }
    }
}

/// Gives the limit that left some target unknown, if any did.
fn print_records(
    targets: &sumsmith::Targets,
    format: Format,
    limits: &Limits,
) -> Result<Option<Stop>, Failure> {
    output::print(&Page::header(format, Answer::FIELDS))?;
    let (mut page, mut stop) = (Page::new(format, Answer::FIELDS, String::new()), None);
    targets.for_each_answer(limits, |answers| {
        page.text.clear();
        for answer in &answers {
            page.row(answer, |_| {});
            stop = stop.or(answer.stop().filter(|_| !answer.is_exact()));
        }
        output::print(&page.text)
    })?;
    Ok(stop)
}

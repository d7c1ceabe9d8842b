//! One puzzle on the command line, or a file of them.

use std::path::PathBuf;

use clap::Args;
use sumsmith::{Number, Puzzle, PuzzleError, parse_given, parse_givens};

use super::rules::RuleArgs;
use crate::exit::Failure;
use crate::input::ColumnChoice;

#[derive(Args)]
pub struct PuzzleArgs {
    /// Whole numbers, or cards: A J Q K
    #[arg(allow_negative_numbers = true)]
    numbers: Vec<String>,
    /// The value to make. In a file, a row's own target wins
    #[arg(short, long, allow_negative_numbers = true, value_parser = parse_given)]
    target: Option<Number>,
    /// Read puzzles from JSON Lines, JSON, CSV, TSV or plain lines; - is standard input
    #[arg(short, long, value_name = "FILE", conflicts_with = "numbers")]
    pub input: Option<PathBuf>,
    /// Take the numbers, target or answer from another column, as in answer=response
    #[arg(long = "column", value_name = "ROLE=NAME", requires = "input")]
    pub columns: Vec<ColumnChoice>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl PuzzleArgs {
    /// The target for a puzzle that names none.
    pub fn target(&self) -> Option<Number> {
        self.target.clone().or(self.rules.game.target().map(Number::from))
    }

    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        let numbers = parse_givens(&self.numbers.join(" "), self.rules.game)?;
        if numbers.is_empty() {
            return Err(Failure::message(
                "there are no numbers; give some, as in `sumsmith 3 6 25 --target 75`, or use --input",
            ));
        }
        Ok(Puzzle::from_numbers(numbers, self.target().ok_or(PuzzleError::NoTarget)?, self.rules.rules())?)
    }
}

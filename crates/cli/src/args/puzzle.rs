//! One puzzle on the command line, or a file of them.

use std::path::PathBuf;

use clap::Args;
use sumsmith::{Number, Puzzle, PuzzleError, parse_given, parse_puzzle};
use sumsmith_files::{ColumnChoice, Request};

use super::rules::RuleArgs;
use crate::exit::Failure;

#[derive(Args)]
pub struct PuzzleArgs {
    /// Numbers, or cards: A J Q K. A target may follow, as in 3 6 25 = 81
    #[arg(allow_negative_numbers = true)]
    numbers: Vec<String>,
    /// The value to make. In a file, a row's own target wins
    #[arg(short, long, allow_hyphen_values = true, value_parser = parse_given)]
    target: Option<Number>,
    /// Read puzzles from JSON, CSV, TSV, plain lines, Parquet or xlsx; - is standard input
    #[arg(short, long, value_name = "FILE", conflicts_with = "numbers")]
    pub input: Option<PathBuf>,
    /// Take the numbers, target, answer, completions, id or rules from another column, as in answer=response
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

    /// What to read from a file's rows.
    pub fn request(&self) -> Request {
        self.rules.request(&self.columns, self.target.clone())
    }

    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        let (numbers, own_target) = parse_puzzle(&self.numbers.join(" "), self.rules.game)?;
        if numbers.is_empty() {
            return Err(Failure::message(
                "there are no numbers; give some, as in `sumsmith 3 6 25 --target 75`, or use --input",
            ));
        }
        if let Some((own, given)) =
            own_target.as_ref().zip(self.target.as_ref()).filter(|(own, given)| own != given)
        {
            return Err(Failure::message(format!("there are two targets, {own} and {given}; give one")));
        }
        let target = own_target.or_else(|| self.target()).ok_or(PuzzleError::NoTarget)?;
        Ok(Puzzle::from_numbers(numbers, target, self.rules.rules())?)
    }
}

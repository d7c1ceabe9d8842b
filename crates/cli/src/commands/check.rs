//! `sumsmith check`

use std::fmt::Write;

use sumsmith::{Judge, Judgement, Puzzle, Solver, Verdict};

use crate::args::{PuzzleArgs, RunArgs};
use crate::batch::{self, Entry, Job, Outcome, RowOut};
use crate::exit::{Exit, Failure};
use crate::input::Reader;
use crate::output::{self, describe, printable};

const EXAMPLES: &str = "\
Examples:
  sumsmith check 8 3 8 3 --game 24 --answer '8/(3-8/3)'
  sumsmith check 3 6 25 50 75 100 --target 700 --answer '3 + 6 = 9, 75 x 9 = 675, 675 + 25 = 700'
  sumsmith check --input completions.jsonl --game tinyzero --extract --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// An expression, or steps parted by commas, semicolons or line ends
    #[arg(
        short,
        long,
        allow_hyphen_values = true,
        required_unless_present = "input",
        conflicts_with = "input"
    )]
    answer: Option<String>,
    /// Find the answer in a longer text: the last <answer> tags, \boxed{} or "Answer:"
    #[arg(short = 'x', long)]
    extract: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Check {
    pub fn run(&self) -> Result<Exit, Failure> {
        if let Some(path) = &self.puzzle.input {
            return batch::run(self, Reader::open(path)?, &self.puzzle, self.run.format, &self.run.limits());
        }
        let (puzzle, answer) = (self.puzzle.puzzle()?, self.answer.as_deref().unwrap_or_default());
        let judgement = self.judge().check(&puzzle, answer);
        output::print_one(self.run.format, (&puzzle, &judgement), |text| {
            describe::heading(self.puzzle.rules.game, &puzzle, text);
            output::judgement::write(&judgement, answer, text);
        })?;
        Ok(if judgement.verdict == Verdict::Correct { Exit::Success } else { Exit::Miss })
    }

    fn judge(&self) -> Judge {
        Judge { game: self.puzzle.rules.game, extract: self.extract }
    }
}

impl Job for Check {
    const READS_ANSWER: bool = true;
    const OUTCOME_FIELD: &str = "verdict";

    fn columns(&self) -> Vec<&'static str> {
        [Puzzle::FIELDS, Judgement::FIELDS].concat()
    }

    fn run(&self, _: &mut Solver, Entry { puzzle, answer, .. }: Entry, out: RowOut) -> Outcome {
        let judgement = self.judge().check(&puzzle, answer);
        out.write((&puzzle, &judgement), |text| {
            describe::puzzle(&puzzle, text);
            _ = write!(text, ":  {}. {}", judgement.verdict, printable(&judgement.reason.to_string()));
        });
        Outcome { word: judgement.verdict.name(), stop: None }
    }
}

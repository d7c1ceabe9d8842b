//! `sumsmith rate`

use std::fmt::Write;

use sumsmith::{Answer, Prefer, Rating, Solver};

use super::solve::{self, PreferArg};
use crate::args::{PuzzleArgs, RunArgs};
use crate::batch::{self, Entry, Job, Outcome, RowOut};
use crate::exit::{Exit, Failure};
use crate::input::Reader;
use crate::output::style::STRONG;
use crate::output::{self, describe};

const EXAMPLES: &str = "\
Examples:
  sumsmith rate 1 3 4 6 --game 24
  sumsmith rate --input puzzles.csv --format csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Rate {
    #[command(flatten)]
    prefer: PreferArg,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Rate {
    pub fn run(&self) -> Result<Exit, Failure> {
        let (format, limits, game) = (self.run.format, self.run.limits(), self.puzzle.rules.game);
        if let Some(path) = &self.puzzle.input {
            return batch::run(self, Reader::open(path)?, &self.puzzle, format, &limits);
        }
        let (puzzle, mut solver) = (self.puzzle.puzzle()?, Solver::new(limits));
        let (shortest, rating) = solver.rate(&puzzle, game);
        let (answer, shorter) = self.prefer.show(&mut solver, shortest, format);
        output::print_one(format, (&answer, rating), |text| {
            describe::heading(game, &puzzle, text);
            if let Some(standing) = rating.standing(game) {
                _ = writeln!(text, "Level: {STRONG}{standing}{STRONG:#}\n");
            } else if rating == Rating::Unmeasured {
                text.push_str(
                    "No level: difficulty has not been measured with extras or in a given order.\n\n",
                );
            }
            output::answer::write(&answer, shorter.as_ref(), text);
        })?;
        if let Rating::Unknown(stop) = rating { Err(stop.into()) } else { Ok(solve::exit(&answer)) }
    }
}

impl Job for Rate {
    fn columns(&self) -> Vec<&'static str> {
        [Answer::FIELDS, Rating::FIELDS].concat()
    }

    fn run(&self, solver: &mut Solver, Entry { puzzle, game, .. }: Entry, out: RowOut) -> Outcome {
        let (mut answer, rating) = solver.rate(&puzzle, game);
        if self.prefer.of_rows() == Prefer::Easiest {
            answer = solver.show_answer(&answer).answer;
        }
        out.write((&answer, rating), |text| {
            output::answer::line(&answer, text);
            text.extend(output::answer::standing(Some(rating), game).map(|rating| format!("  {rating}")));
        });
        match rating {
            Rating::Rated { level, .. } => Outcome { word: level.name(), stop: None },
            Rating::Impossible => Outcome { word: "impossible", stop: None },
            Rating::Unmeasured => Outcome { word: "unrated", stop: None },
            Rating::Unknown(stop) => Outcome { word: "unknown", stop: Some(stop) },
        }
    }
}

//! `sumsmith rate`

use std::fmt::Write;

use sumsmith::{Answer, Rating, Solver};

use super::solve;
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
        let puzzle = self.puzzle.puzzle()?;
        let (answer, rating) = Solver::new(limits).rate(&puzzle, game);
        output::print_one(format, (&answer, rating), |text| {
            describe::heading(game, &puzzle, text);
            if let Some(rating) = output::answer::rating(Some(rating)) {
                _ = writeln!(text, "Level: {STRONG}{rating}{STRONG:#}\n");
            }
            output::answer::write(&answer, text);
        })?;
        if let Rating::Unknown(stop) = rating { Err(stop.into()) } else { Ok(solve::exit(&answer)) }
    }
}

impl Job for Rate {
    fn columns(&self) -> Vec<&'static str> {
        [Answer::FIELDS, Rating::FIELDS].concat()
    }

    fn run(&self, solver: &mut Solver, Entry { puzzle, game, .. }: Entry, out: RowOut) -> Outcome {
        let (answer, rating) = solver.rate(&puzzle, game);
        out.write((&answer, rating), |text| {
            output::answer::line(&answer, text);
            text.extend(output::answer::rating(Some(rating)).map(|rating| format!("  {rating}")));
        });
        match rating {
            Rating::Rated { level, .. } => Outcome { word: level.name(), stop: None },
            Rating::Impossible => Outcome { word: "impossible", stop: None },
            Rating::Unmeasured => Outcome { word: "unrated", stop: None },
            Rating::Unknown(stop) => Outcome { word: "unknown", stop: Some(stop) },
        }
    }
}

//! `sumsmith solve`

use std::fmt::Write;
use std::time::Instant;

use sumsmith::{Answer, Puzzle, Solutions, Solver, Status};

use crate::args::{PuzzleArgs, RunArgs};
use crate::batch::{self, Entry, Job, Outcome, RowOut};
use crate::exit::{Exit, Failure};
use crate::input::Reader;
use crate::output::style::{FAINT, STRONG};
use crate::output::{self, Format, describe, note, plural};

const EXAMPLES: &str = "\
Examples:
  sumsmith solve 3 6 25 50 75 100 --target 952
  sumsmith solve A 5 J K --game 24 --all
  sumsmith solve -3 8 1 --target -25 --arithmetic integer
  sumsmith solve --input puzzles.csv --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// List every distinct solution; in text, the easiest first
    #[arg(short, long)]
    all: bool,
    /// List no more than this many; the count stays whole
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<usize>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Solve {
    pub fn run(&self) -> Result<Exit, Failure> {
        let (format, limits) = (self.run.format, self.run.limits());
        if let Some(path) = &self.puzzle.input {
            return batch::run(self, Reader::open(path)?, &self.puzzle, format, &limits);
        }
        let puzzle = self.puzzle.puzzle()?;
        let started = Instant::now();
        let (answer, solutions) = self.solve(&mut Solver::new(limits), &puzzle);
        let time = started.elapsed();
        output::print_one(format, (&answer, &solutions), |text| {
            describe::heading(self.puzzle.rules.game, &puzzle, text);
            output::answer::write(&answer, text);
            if let Some(solutions) = solutions.as_ref().filter(|_| answer.is_exact()) {
                _ = write!(text, "\n\n{STRONG}{}{STRONG:#}:\n", count(solutions));
                list(solutions, text);
            }
        })?;
        let stop = outcome(&answer, solutions.as_ref()).stop;
        if format == Format::Text {
            note(format_args!("\n{FAINT}Searched in {}{FAINT:#}", output::duration(time)));
        } else if let Some(stop) = stop {
            note(format_args!("The search is unfinished: {}.", stop));
        }
        Ok(if stop.is_some() { Exit::Limit } else { exit(&answer) })
    }

    #[inline]
    fn solve(&self, solver: &mut Solver, puzzle: &Puzzle) -> (Answer, Option<Solutions>) {
        if !self.all {
            return (solver.solve(puzzle), None);
        }
        let (answer, mut solutions) = solver.solve_all(puzzle);
        if self.run.format == Format::Text {
            solutions.sort_easiest_first(puzzle);
        }
        solutions.limit(self.limit.unwrap_or(usize::MAX));
        (answer, Some(solutions))
    }
}

impl Job for Solve {
    fn columns(&self) -> Vec<&'static str> {
        [Answer::FIELDS, if self.all { Solutions::FIELDS } else { &[] }].concat()
    }

    fn run(&self, solver: &mut Solver, Entry { puzzle, .. }: Entry, out: RowOut) -> Outcome {
        let (answer, solutions) = self.solve(solver, &puzzle);
        out.write((&answer, &solutions), |text| {
            output::answer::line(&answer, text);
            if let Some(solutions) = solutions.as_ref().filter(|_| answer.is_exact()) {
                _ = write!(text, "  ({})", count(solutions));
                list(solutions, text);
            }
        });
        outcome(&answer, solutions.as_ref())
    }
}

/// The exit status for one puzzle.
pub fn exit(answer: &Answer) -> Exit {
    match answer.status() {
        Status::Exact => Exit::Success,
        Status::Closest | Status::None => Exit::Miss,
        Status::Unknown => Exit::Limit,
    }
}

pub fn outcome(answer: &Answer, solutions: Option<&Solutions>) -> Outcome {
    let unknown = answer.stop().filter(|_| !answer.is_exact());
    Outcome { word: answer.status().name(), stop: unknown.or(solutions.and_then(Solutions::stop)) }
}

fn count(solutions: &Solutions) -> String {
    let shown = solutions.list().len();
    match (solutions.count(), solutions.stop()) {
        (_, Some(stop)) => format!("Some of the solutions, as {}", stop),
        (Some(count), _) if count > shown => {
            format!("{shown} of {}", plural(count as u64, "distinct solution"))
        }
        _ => plural(shown as u64, "distinct solution"),
    }
}

fn list(solutions: &Solutions, text: &mut String) {
    for solution in solutions.list() {
        text.push_str("\n  ");
        solution.write(text);
    }
}

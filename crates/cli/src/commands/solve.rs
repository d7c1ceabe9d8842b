//! `sumsmith solve`

use std::fmt::Write;
use std::time::Instant;

use sumsmith::{Answer, Expression, Miss, Prefer, Puzzle, Solutions, Solver, Status, Stop};

use crate::args::{PuzzleArgs, RunArgs, choice};
use crate::batch::{self, Entry, Job, Outcome, RowOut};
use crate::exit::{Exit, Failure};
use crate::input::Reader;
use crate::output::style::{FAINT, STRONG};
use crate::output::{self, Format, describe, note, plural};

const EXAMPLES: &str = "\
Examples:
  sumsmith solve 3 6 25 50 75 100 --target 952
  sumsmith solve A 5 J K --game 24 --all
  sumsmith solve 2 4 5 6 9 75 --target 120 --prefer easiest --format json
  sumsmith solve -3 8 1 --target -25 --arithmetic integer
  sumsmith solve --input puzzles.csv --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// List every distinct solution, the easiest first; in text, the nearest misses if there is none
    #[arg(short, long)]
    all: bool,
    /// List no more than this many; the count stays whole
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<usize>,
    #[command(flatten)]
    prefer: PreferArg,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(clap::Args)]
pub struct PreferArg {
    /// The solution with the fewest numbers, or the one a person is likeliest to find [default: fewest; one
    /// puzzle as text shows both]
    #[arg(long, value_parser = choice::<Prefer>(Prefer::NAMES))]
    prefer: Option<Prefer>,
}

impl PreferArg {
    /// What a row of a file prefers.
    pub fn of_rows(&self) -> Prefer {
        self.prefer.unwrap_or_default()
    }

    /// The answer to show for one puzzle, and the shortest solution if that is shorter.
    pub fn show(
        &self,
        solver: &mut Solver,
        shortest: Answer,
        format: Format,
    ) -> (Answer, Option<Expression>) {
        if self.prefer.map_or(format != Format::Text, |prefer| prefer == Prefer::Fewest) {
            return (shortest, None);
        }
        let shown = solver.show_answer(&shortest);
        (shown.answer, shown.shorter)
    }
}

/// What `--all` adds to an answer.
struct Listing {
    solutions: Solutions,
    /// Only text has these.
    misses: Result<Vec<Miss>, Stop>,
}

impl Solve {
    pub fn run(&self) -> Result<Exit, Failure> {
        let (format, limits) = (self.run.format, self.run.limits());
        if let Some(path) = &self.puzzle.input {
            return batch::run(self, Reader::open(path)?, &self.puzzle, format, &limits);
        }
        let (puzzle, mut solver) = (self.puzzle.puzzle()?, Solver::new(limits));
        let started = Instant::now();
        let (shortest, listing) = self.solve(&mut solver, &puzzle, Prefer::Fewest);
        let (answer, shorter) = self.prefer.show(&mut solver, shortest, format);
        let time = started.elapsed();
        output::print_one(format, (&answer, listing.as_ref().map(|listing| &listing.solutions)), |text| {
            describe::heading(self.puzzle.rules.game, &puzzle, text);
            output::answer::write(&answer, shorter.as_ref(), text);
            for (heading, solutions) in listing.iter().flat_map(|listing| listing.sections(&answer)) {
                _ = write!(
                    text,
                    "\n\n{STRONG}{heading}{STRONG:#}{}",
                    if solutions.is_empty() { "" } else { ":\n" }
                );
                list(solutions, text);
            }
        })?;
        let stop = outcome(&answer, listing.as_ref()).stop;
        if format == Format::Text {
            note(format_args!("\n{FAINT}Searched in {}{FAINT:#}", output::duration(time)));
        } else if let Some(stop) = stop {
            note(format_args!("The search is unfinished: {stop}."));
        }
        Ok(if stop.is_some() { Exit::Limit } else { exit(&answer) })
    }

    #[inline]
    fn solve(&self, solver: &mut Solver, puzzle: &Puzzle, prefer: Prefer) -> (Answer, Option<Listing>) {
        if !self.all {
            return (solver.solve_preferring(puzzle, prefer), None);
        }
        let (answer, solutions) = solver.list(puzzle, prefer, self.limit);
        let misses =
            if self.run.format == Format::Text { solver.misses(&answer, self.limit) } else { Ok(Vec::new()) };
        (answer, Some(Listing { solutions, misses }))
    }
}

impl Job for Solve {
    fn columns(&self) -> Vec<&'static str> {
        [Answer::FIELDS, if self.all { Solutions::FIELDS } else { &[] }].concat()
    }

    fn run(&self, solver: &mut Solver, Entry { puzzle, .. }: Entry, out: RowOut) -> Outcome {
        let (answer, listing) = self.solve(solver, &puzzle, self.prefer.of_rows());
        out.write((&answer, listing.as_ref().map(|listing| &listing.solutions)), |text| {
            output::answer::line(&answer, text);
            for (heading, solutions) in listing.iter().flat_map(|listing| listing.sections(&answer)) {
                _ = write!(
                    text,
                    "{}",
                    if answer.is_exact() { format!("  ({heading})") } else { format!("\n {heading}") }
                );
                list(solutions, text);
            }
        });
        outcome(&answer, listing.as_ref())
    }
}

impl Listing {
    /// Each list of solutions to print, with its heading.
    fn sections(&self, answer: &Answer) -> Vec<(String, &[Expression])> {
        let heading = |miss: &Miss| {
            let side = if miss.value < *answer.puzzle().target() { "below" } else { "above" };
            format!("{} ({} {side}), {}", miss.value, miss.distance, count(&miss.solutions))
        };
        match &self.misses {
            _ if answer.is_exact() => vec![(count(&self.solutions), self.solutions.list())],
            Ok(misses) => misses.iter().map(|miss| (heading(miss), miss.solutions.list())).collect(),
            Err(stop) => vec![(format!("The nearest misses are not listed, as {stop}"), &[])],
        }
    }

    fn stop(&self) -> Option<Stop> {
        self.solutions.stop().or(match &self.misses {
            Ok(misses) => misses.iter().find_map(|miss| miss.solutions.stop()),
            Err(stop) => Some(*stop),
        })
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

fn outcome(answer: &Answer, listing: Option<&Listing>) -> Outcome {
    let unknown = answer.stop().filter(|_| !answer.is_exact());
    Outcome { word: answer.status().name(), stop: unknown.or(listing.and_then(Listing::stop)) }
}

fn count(solutions: &Solutions) -> String {
    let shown = solutions.list().len();
    match (solutions.count(), solutions.stop()) {
        (_, Some(stop)) => format!("{} so far, as {stop}", plural(shown as u64, "solution")),
        (Some(count), _) if count > shown => {
            format!("{shown} of {}", plural(count as u64, "distinct solution"))
        }
        _ => plural(shown as u64, "distinct solution"),
    }
}

fn list(solutions: &[Expression], text: &mut String) {
    for solution in solutions {
        text.push_str("\n  ");
        solution.write(text);
    }
}

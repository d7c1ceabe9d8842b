//! `sumsmith trace`

use std::num::NonZeroUsize;

use sumsmith::{Heuristic, MAX_EVENTS, Puzzle, Solver, Stop, Strategy, TraceOptions, Voice, Words};

use crate::args::{PuzzleArgs, RunArgs, choice};
use crate::batch::{self, Entry, Job, Outcome, RowOut};
use crate::exit::{Exit, Failure};
use crate::input::Reader;
use crate::output::{self, describe};

const EXAMPLES: &str = "\
Examples:
  sumsmith trace 4 5 6 10 --game 24 --seed 1
  sumsmith trace --input train.parquet --game tinyzero --strategy breadth --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Trace {
    /// Follow each move to its end, or try a whole layer of moves first
    #[arg(long, default_value_t, value_parser = choice::<Strategy>(Strategy::NAMES))]
    strategy: Strategy,
    /// Try first the moves that leave a sum near the target, or nearly a factor of it, or any
    #[arg(long, default_value_t, value_parser = choice::<Heuristic>(Heuristic::NAMES))]
    heuristic: Heuristic,
    /// How many moves are tried from each position, and how many positions a layer keeps
    #[arg(long, value_name = "N", default_value_t = TraceOptions::default().width)]
    width: NonZeroUsize,
    /// Give up after this many events
    #[arg(long, value_name = "N", default_value_t = TraceOptions::default().max_events as u32, value_parser = clap::value_parser!(u32).range(1..=MAX_EVENTS as i64))]
    max_events: u32,
    /// If the search gives up on a solvable puzzle, go back and add the easiest solution
    #[arg(long)]
    finish: bool,
    /// The same seed and options give the same trace everywhere
    #[arg(short, long, default_value_t)]
    seed: u64,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Trace {
    pub fn run(&self) -> Result<Exit, Failure> {
        if let Some(path) = &self.puzzle.input {
            return batch::run(self, Reader::open(path)?, &self.puzzle, self.run.format, &self.run.limits());
        }
        let (trace, stop) = self.trace(&mut Solver::new(self.run.limits()), self.puzzle.puzzle()?);
        let words = trace.words(Voice::default());
        output::print_one(self.run.format, trace.with_text(&words), |text| {
            describe::heading(self.puzzle.rules.game, trace.puzzle(), text);
            text.push_str(&words);
        })?;
        stop.map_or(Ok(()), Err)?;
        Ok(if trace.solution().is_some() { Exit::Success } else { Exit::Miss })
    }

    fn trace(&self, solver: &mut Solver, puzzle: Puzzle) -> (sumsmith::Trace, Option<Stop>) {
        let mut options = TraceOptions::default();
        (options.strategy, options.heuristic, options.seed) = (self.strategy, self.heuristic, self.seed);
        (options.width, options.max_events) = (self.width, self.max_events as usize);
        let mut trace = sumsmith::Trace::new(puzzle, options);
        let stop = if self.finish { trace.finish(solver).err() } else { None };
        (trace, stop)
    }
}

impl Job for Trace {
    fn columns(&self) -> Vec<&'static str> {
        sumsmith::Trace::FIELDS.to_vec()
    }

    fn run(&self, solver: &mut Solver, entry: Entry, out: RowOut) -> Outcome {
        let (trace, stop) = self.trace(solver, entry.puzzle);
        let words = trace.words(Voice::default());
        out.write(trace.with_text(&words), |text| {
            describe::puzzle(trace.puzzle(), text);
            text.push('\n');
            text.push_str(&words);
            text.push('\n');
        });
        Outcome { word: if trace.solution().is_some() { "solved" } else { "unsolved" }, stop }
    }
}

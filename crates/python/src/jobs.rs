//! What can be done to a puzzle. Each job serves both the function for one puzzle and that for many.

use pyo3::prelude::*;
use sumsmith::{Extract, Game, Judge, MAX_EVENTS, Prefer, Puzzle, Rating, Solver, Stop, TraceOptions, Voice};

use crate::convert::{self, Any, parse, parse_or_default};
use crate::errors::expected;
use crate::results::{Answer, Class, Judgement, Source, Trace};

/// A puzzle, with all that a job may need to know of it.
pub struct Task<'a> {
    pub puzzle: &'a Puzzle,
    pub game: Game,
    /// Empty unless the job reads answers.
    pub answer: &'a str,
    pub voice: Voice,
}

pub trait Job: Default + Sync {
    type Class: Class;

    /// Takes one of the job's own keywords, and says whether it is one.
    fn set(&mut self, name: &str, value: Option<&Any>) -> PyResult<bool>;

    /// How answers are found, if the job reads them.
    fn extract(&self) -> Option<Extract> {
        None
    }

    fn run(&self, solver: &mut Solver, task: Task) -> Result<Source, Stop>;
}

fn flag(value: Option<&Any>) -> PyResult<bool> {
    value.map_or(Ok(false), Any::is_truthy)
}

#[derive(Default)]
pub struct Solve {
    all: bool,
    limit: Option<usize>,
    prefer: Prefer,
}

impl Job for Solve {
    type Class = Answer;

    fn set(&mut self, name: &str, value: Option<&Any>) -> PyResult<bool> {
        match name {
            "all" => self.all = flag(value)?,
            "limit" => self.limit = convert::limit(value)?,
            "prefer" => self.prefer = parse_or_default(value)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    #[inline]
    fn run(&self, solver: &mut Solver, Task { puzzle, .. }: Task) -> Result<Source, Stop> {
        if !self.all {
            return Ok(Source::Answer(solver.solve_preferring(puzzle, self.prefer), None, None));
        }
        let (answer, solutions) = solver.list(puzzle, self.prefer, self.limit);
        Ok(Source::Answer(answer, Some(solutions), None))
    }
}

#[derive(Default)]
pub struct Rate {
    prefer: Prefer,
}

impl Job for Rate {
    type Class = Answer;

    fn set(&mut self, name: &str, value: Option<&Any>) -> PyResult<bool> {
        if name == "prefer" {
            self.prefer = parse_or_default(value)?;
        }
        Ok(name == "prefer")
    }

    fn run(&self, solver: &mut Solver, Task { puzzle, game, .. }: Task) -> Result<Source, Stop> {
        let (answer, rating) = match solver.rate(puzzle, game) {
            // A rating of `None` would say that the target cannot be made.
            (_, Rating::Unknown(stop)) => return Err(stop),
            (shortest, rating) if self.prefer == Prefer::Easiest => {
                (solver.show_answer(&shortest).answer, rating)
            }
            rated => rated,
        };
        Ok(Source::Answer(answer, None, Some(rating)))
    }
}

#[derive(Default)]
pub struct Check {
    pub extract: Extract,
    pub steps: bool,
}

impl Check {
    /// The verdict alone needs no solver.
    #[inline]
    pub fn judge(&self, solver: Option<&mut Solver>, Task { puzzle, game, answer, voice }: Task) -> Source {
        let judgement = Judge { game, extract: false }.check_with(self.extract, puzzle, answer);
        let labels = solver.map(|solver| solver.label_judged(puzzle, answer, &judgement));
        Source::Judgement(puzzle.clone(), judgement, labels, voice)
    }
}

impl Job for Check {
    type Class = Judgement;

    fn set(&mut self, name: &str, value: Option<&Any>) -> PyResult<bool> {
        match name {
            "extract" => self.extract = convert::extract(value)?,
            "steps" => self.steps = flag(value)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn extract(&self) -> Option<Extract> {
        Some(self.extract)
    }

    fn run(&self, solver: &mut Solver, task: Task) -> Result<Source, Stop> {
        Ok(self.judge(self.steps.then_some(solver), task))
    }
}

#[derive(Default)]
pub struct Search {
    options: TraceOptions,
    finish: bool,
}

impl Job for Search {
    type Class = Trace;

    fn set(&mut self, name: &str, value: Option<&Any>) -> PyResult<bool> {
        match (name, value) {
            ("strategy" | "heuristic" | "width" | "max_events" | "seed", None) => {}
            ("strategy", Some(value)) => self.options.strategy = parse(value)?,
            ("heuristic", Some(value)) => self.options.heuristic = parse(value)?,
            ("width", Some(value)) => {
                self.options.width = convert::count::<usize>(name, 1, value)?.try_into()?
            }
            ("seed", Some(value)) => self.options.seed = convert::count(name, 0, value)?,
            ("max_events", Some(value)) => match convert::count(name, 1, value)? {
                most @ ..=MAX_EVENTS => self.options.max_events = most,
                _ => return Err(expected(&format!("at most {MAX_EVENTS} for {name}"), value)),
            },
            ("finish", _) => self.finish = flag(value)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn run(&self, solver: &mut Solver, Task { puzzle, voice, .. }: Task) -> Result<Source, Stop> {
        let mut trace = sumsmith::Trace::new(puzzle.clone(), self.options);
        if self.finish {
            trace.finish(solver)?;
        }
        Ok(Source::Trace(Box::new(trace), voice))
    }
}

//! Puzzles played a step at a time, through Gymnasium's calls.

use pyo3::exceptions::PyRuntimeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sumsmith::{DealError, Episode, Extract, Judge, Label, Puzzle, Words};

use crate::convert::{self, Any, Keywords};
use crate::deal::{Plan, Stream, failure};
use crate::errors::{expected, invalid};
use crate::fields::{exact, exact_list};
use crate::interrupt::with_solver;
use crate::position::{Position, left};
use crate::results::rules_text;

/// Without a `count`, no puzzle comes twice within this many, unless there are fewer. Remembering them takes 8 MiB.
const ROUND: u64 = 1 << 18;
/// From one round's seed to the next. It is large and odd, so that workers with seeds 1, 2, 3 never meet.
const SEED_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

/// What an action earns.
struct Rewards {
    solved: f64,
    by_label: [f64; Label::ALL.len()],
}

impl Rewards {
    fn read(given: Option<Any>) -> PyResult<Self> {
        let mut rewards = Self { solved: 1.0, by_label: Default::default() };
        let Some(given) = given else { return Ok(rewards) };
        for (name, reward) in given.cast::<PyDict>().map_err(|_| expected("a dict for rewards", &given))? {
            let place = match name.eq("solved")? {
                true => &mut rewards.solved,
                false => &mut rewards.by_label[convert::parse::<Label>(&name)? as usize],
            };
            *place = reward.extract().map_err(|_| expected("a number for each reward", &reward))?;
        }
        Ok(rewards)
    }
}

/// An environment with Gymnasium's calls. An action is a step or a whole answer, as text.
///
/// It takes the options of `deal`, and never runs out: with `count` it goes round those puzzles. `max_turns` is
/// three for each number unless given. `extract` finds the action in a longer text, and `rewards` gives the reward
/// for `"solved"` (1) and for each label (0).
#[pyclass(module = "sumsmith")]
pub struct Env {
    plan: Plan,
    has_count: bool,
    stream: Stream,
    max_turns: Option<u64>,
    extract: Extract,
    rewards: Rewards,
    episode: Option<Episode>,
    played: Vec<String>,
}

/// Starts a round of the plan. Where no count was asked for, a small deck gives what it has.
fn start(plan: &mut Plan, has_count: bool) -> PyResult<Stream> {
    match Stream::new(plan) {
        Err(DealError::TooMany { most: most @ 1.., .. }) if !has_count => {
            plan.deal.count = most;
            Stream::new(plan).map_err(failure)
        }
        stream => stream.map_err(failure),
    }
}

impl Env {
    fn next_puzzle(&mut self, py: Python) -> PyResult<Puzzle> {
        loop {
            match self.stream.next(py)? {
                Some(Ok(dealt)) => return Ok(dealt.answer.puzzle().clone()),
                None => self.next_round()?,
                Some(Err(DealError::RanOut { found: 1.., .. })) if !self.has_count => self.next_round()?,
                Some(Err(error)) => return Err(failure(error)),
            }
        }
    }

    fn next_round(&mut self) -> PyResult<()> {
        if !self.has_count {
            self.plan.deal.seed = self.plan.deal.seed.wrapping_add(SEED_STEP);
        }
        start(&mut self.plan, self.has_count).map(|stream| self.stream = stream)
    }

    fn episode(&self) -> PyResult<&Episode> {
        self.episode.as_ref().ok_or_else(|| PyRuntimeError::new_err("call reset() first"))
    }
}

/// What every `info` has.
fn info<'py>(py: Python<'py>, position: &sumsmith::Position) -> PyResult<Keywords<'py>> {
    let (info, puzzle) = (PyDict::new(py), position.puzzle());
    info.set_item(intern!(py, "numbers"), exact_list(py, puzzle.numbers().iter())?)?;
    info.set_item(intern!(py, "target"), exact(py, puzzle.target())?)?;
    info.set_item(intern!(py, "left"), left(py, position)?).map(|()| info)
}

#[pymethods]
impl Env {
    #[new]
    #[pyo3(signature = (count=None, *, max_turns=None, extract=None, rewards=None, **options))]
    fn new<'py>(
        py: Python<'py>,
        count: Option<&Any>,
        max_turns: Option<&Any>,
        extract: Option<&Any>,
        rewards: Option<Any>,
        options: Option<&Keywords<'py>>,
    ) -> PyResult<Self> {
        let (mut plan, has_count) = (Plan::read(py, options)?, count.is_some());
        let round = ROUND.min(plan.options.limits.memory as u64 >> 8);
        plan.deal.count = count.map_or(Ok(round), |count| convert::count("count", 1, count))?;
        Ok(Self {
            stream: start(&mut plan, has_count)?,
            plan,
            has_count,
            max_turns: max_turns.map(|turns| convert::count("max_turns", 1, turns)).transpose()?,
            extract: convert::extract(extract)?,
            rewards: Rewards::read(rewards)?,
            episode: None,
            played: Vec::new(),
        })
    }

    /// Starts on the next puzzle, and gives its text and `info`.
    ///
    /// `seed` starts the deal again from that seed. `options` can have the `numbers` and `target` of your own puzzle.
    #[pyo3(signature = (*, seed=None, options=None))]
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<&Any>,
        options: Option<&Keywords>,
    ) -> PyResult<(String, Keywords<'py>)> {
        if let Some(seed) = seed {
            self.plan.deal.seed = convert::count("seed", 0, seed)?;
            self.stream = start(&mut self.plan, self.has_count)?;
        }
        let puzzle = match options.filter(|options| !options.is_empty()) {
            Some(own) => {
                let numbers = own.get_item("numbers")?.ok_or_else(|| invalid("options must have numbers"))?;
                self.plan.options.puzzle(&numbers, own.get_item("target")?.as_ref())?
            }
            None => self.next_puzzle(py)?,
        };
        self.played.clear();
        let episode = self.episode.insert(Episode::new(puzzle, self.max_turns));
        let info = info(py, episode.position())?;
        info.set_item(intern!(py, "rules"), rules_text(self.plan.options.variant))?;
        Ok((episode.words(self.plan.options.voice), info))
    }

    /// Takes an action, and gives the text, the reward, `terminated`, `truncated` and `info`, which has its `label`.
    fn step<'py>(&mut self, action: &Any<'py>) -> PyResult<(String, f64, bool, bool, Keywords<'py>)> {
        let (py, puzzle) = (action.py(), self.episode()?.position().puzzle());
        let mut action = convert::answer(action, self.extract)?.into_owned();
        if self.extract != Extract::None {
            action = Judge::default().check_with(self.extract, puzzle, &action).extracted.unwrap_or_default();
        }
        let (episode, options) = (self.episode.as_mut().expect("it was there above"), &self.plan.options);
        let feedback = with_solver(py, options.limits.clone(), |solver| episode.step(solver, &action))?;
        if feedback.played.as_ref().is_ok_and(|lines| !lines.is_empty()) {
            self.played.push(action);
        }
        let info = info(py, &feedback.position)?;
        info.set_item(intern!(py, "label"), feedback.label.name())?;
        let reward = if feedback.is_won {
            self.rewards.solved
        } else {
            self.rewards.by_label[feedback.label as usize]
        };
        Ok((feedback.words(options.voice), reward, feedback.is_terminated, feedback.is_truncated, info))
    }

    /// The `Position` now, for its moves or a hint.
    #[getter]
    fn position(&self) -> PyResult<Position> {
        let (position, options) = (self.episode()?.position().clone(), &self.plan.options);
        let (game, limits, voice) = (options.variant.game, options.limits.clone(), options.voice);
        Ok(Position { position, game, limits, voice, played: self.played.clone() })
    }

    /// The numbers to hand, as text.
    fn render(&self) -> PyResult<String> {
        Ok(self.episode()?.position().words(self.plan.options.voice))
    }

    /// Ends the episode. There is nothing else to release.
    fn close(&mut self) {
        self.episode = None;
    }
}

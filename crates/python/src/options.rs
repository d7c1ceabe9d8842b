//! The keyword arguments that every function shares.

use std::sync::LazyLock;
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use sumsmith::{Deck, Game, Limits, Puzzle, Rules};

use crate::convert::{self, Any, invalid, parse};

static CORES: LazyLock<usize> = LazyLock::new(Limits::cores);

#[derive(Clone)]
pub struct Options {
    pub game: Game,
    pub rules: Rules,
    pub limits: Limits,
}

impl Options {
    /// An option that is `None` is as good as left out.
    #[inline]
    pub fn read(keywords: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let (mut game, mut usage, mut arithmetic, mut ops) = (Game::default(), None, None, None);
        let mut limits = Limits { threads: *CORES, ..Limits::default() };
        for (name, value) in keywords.into_iter().flatten() {
            let at_least_one = |name| {
                convert::count(name, &value).and_then(|count: usize| {
                    if count > 0 { Ok(count) } else { Err(invalid(format!("{name} must be above 0"))) }
                })
            };
            match name.cast::<PyString>()?.to_str()? {
                "game" | "use" | "arithmetic" | "ops" | "timeout" | "memory" | "threads"
                    if value.is_none() => {}
                "game" => game = parse(&value)?,
                "use" => usage = Some(parse(&value)?),
                "arithmetic" => arithmetic = Some(parse(&value)?),
                "ops" => ops = Some(parse(&value)?),
                "timeout" => {
                    let seconds = value.extract::<f64>().ok().filter(|&seconds| seconds > 0.0);
                    limits.timeout = Duration::try_from_secs_f64(
                        seconds.ok_or_else(|| invalid("timeout must be a number of seconds above 0"))?,
                    )
                    .ok();
                }
                "memory" => limits.memory = at_least_one("memory")?.saturating_mul(1 << 20),
                "threads" => limits.threads = at_least_one("threads")?.min(1024),
                other => return Err(PyTypeError::new_err(format!("unexpected keyword argument {other:?}"))),
            }
        }
        Ok(Self { game, rules: game.rules_with(usage, arithmetic, ops), limits })
    }

    #[inline]
    pub fn puzzle(&self, numbers: &Any, target: Option<&Any>) -> PyResult<Puzzle> {
        let target = target
            .filter(|target| !target.is_none())
            .map(convert::number)
            .transpose()?
            .or(self.game.target());
        let target = target
            .ok_or_else(|| invalid("there is no target; give one, or game=\"24\" for the card game"))?;
        Puzzle::new(&convert::numbers(numbers)?, target, self.rules).map_err(invalid)
    }

    pub fn deck(&self, pool: Option<&Any>, size: Option<&Any>, range: Option<&Any>) -> PyResult<Deck> {
        let [size, range] = [size, range].map(|span| span.map(convert::span).transpose());
        Deck::new(self.game, self.rules, pool.map(convert::pool).transpose()?, size?, range?).map_err(invalid)
    }
}

//! The keyword arguments that every function shares.

use std::sync::LazyLock;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyString;
use sumsmith::{Deck, FrontEnd, Game, Language, Limits, Puzzle, PuzzleError, RuleOption, Variant, Voice};

use crate::convert::{self, Any, Keywords, parse};
use crate::errors::{expected, invalid, unknown_option};

static CORES: LazyLock<usize> = LazyLock::new(Limits::cores);

/// `with` is a word of Python's own, so that option has these keywords too.
const FOR_WITH: [&str; 2] = ["extras", "with_"];

/// Every keyword that changes a rule.
pub fn rule_keywords() -> Vec<&'static str> {
    RuleOption::ALL.iter().map(|option| option.name).chain(FOR_WITH).collect()
}

#[derive(Clone)]
pub struct Options {
    pub variant: Variant,
    /// Whether the game was chosen, and is not just the default.
    pub has_game: bool,
    /// The rules that were given one by one. They win over a row's own.
    pub overrides: Vec<(&'static str, String)>,
    pub limits: Limits,
    /// For the sentences in results.
    pub voice: Voice,
}

impl Options {
    #[inline]
    pub fn read(keywords: Option<&Keywords>) -> PyResult<Self> {
        Self::read_with(Game::default(), keywords, |_, _| Ok(false))
    }

    /// Gives any other keyword to `own`, which says whether it knows it. A value of `None` is as good as none.
    #[inline]
    pub fn read_with<'py>(
        mut game: Game,
        keywords: Option<&Keywords<'py>>,
        mut own: impl FnMut(&str, Option<Any<'py>>) -> PyResult<bool>,
    ) -> PyResult<Self> {
        let (mut has_game, mut overrides, mut language) = (false, Vec::new(), Language::English);
        let mut limits = Limits { threads: *CORES, ..Limits::default() };
        for (name, value) in keywords.into_iter().flatten() {
            match name.cast::<PyString>()?.to_str()? {
                "game" | "lang" | "timeout" | "memory" | "threads" if value.is_none() => {}
                "game" => {
                    has_game = true;
                    game = match value.str()?.to_string_lossy().parse() {
                        Ok(game) => game,
                        // The `rules` of a row or a result can stand for a game.
                        Err(_) => {
                            let variant: Variant = parse(&value)?;
                            overrides.splice(..0, variant.changes());
                            variant.game
                        }
                    };
                }
                "lang" => language = parse(&value)?,
                "timeout" => limits.timeout = timeout(&value)?,
                "memory" => {
                    limits.memory = convert::count::<usize>("memory", 1, &value)?.saturating_mul(1 << 20)
                }
                "threads" => limits.threads = convert::count::<usize>("threads", 1, &value)?.min(1024),
                name => match RuleOption::named(if FOR_WITH.contains(&name) { "with" } else { name }) {
                    Some(_) if value.is_none() => {}
                    Some(option) => overrides.push((option.name, rule_text(option, &value)?)),
                    None if own(name, Some(value).filter(|value| !value.is_none()))? => {}
                    None => return Err(unknown_option(name)),
                },
            }
        }
        let variant = match overrides.is_empty() {
            true => game.into(),
            false => {
                Variant::new(game, overrides.iter().map(|(name, text)| (*name, &**text))).map_err(invalid)?
            }
        };
        Ok(Self { variant, has_game, overrides, limits, voice: Voice::new(language, FrontEnd::Python) })
    }

    #[inline]
    pub fn puzzle(&self, numbers: &Any, target: Option<&Any>) -> PyResult<Puzzle> {
        let Variant { game, rules } = self.variant;
        let numbers = convert::numbers(numbers, game)?;
        let target = match target {
            Some(target) => convert::number(target)?,
            None => game.target().ok_or_else(|| invalid(PuzzleError::NoTarget))?.into(),
        };
        Puzzle::from_numbers(numbers, target, rules).map_err(invalid)
    }

    pub fn deck(&self, pool: Option<&Any>, size: Option<&Any>, range: Option<&Any>) -> PyResult<Deck> {
        let pool = pool.map(|pool| convert::list_text(pool)?.parse().map_err(invalid)).transpose()?;
        let [size, range] = [size, range].map(|span| span.map(convert::range).transpose());
        Deck::new(self.variant.game, self.variant.rules, pool, size?, range?).map_err(invalid)
    }
}

/// Infinity is no limit.
fn timeout(value: &Any) -> PyResult<Option<Duration>> {
    let seconds = value.extract::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or_else(|| expected("a number of seconds above 0 for timeout", value))?;
    Ok(Duration::try_from_secs_f64(seconds).ok())
}

/// A rule as the command line has it. `(3, 5)` is a range for an option that takes one, and otherwise a list.
fn rule_text(option: &RuleOption, value: &Any) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        return Ok(value.to_string());
    }
    let takes_a_range = option.set(&mut Game::default().rules(), "1..2").is_ok();
    if takes_a_range { convert::range_text(value) } else { convert::list_text(value) }
}

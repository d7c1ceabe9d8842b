//! WebAssembly bindings for the page in `web/`. They only translate, and take everything as the text that was typed.

mod values;

use std::sync::Arc;

use js_sys::{Array, Date};
use sumsmith::{
    DealOptions, Dealer, Deck, Game, Judge, Limits, Monitor, Need, Op, Progress, Puzzle, PuzzleError, Rules,
    Solver, Span, Step, Targets, parse_number, parse_numbers,
};
use values::{fault, object, record, texts};
use wasm_bindgen::prelude::*;

/// Phones give a page little more than this.
const MEMORY: usize = 512 << 20;
/// The most solutions that are listed.
const LISTED: usize = 200;

type Reply = Result<JsValue, JsValue>;

#[wasm_bindgen]
extern "C" {
    /// The worker defines this.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(stage: &str, share: f64);
}

/// WebAssembly has no clock of its own, so the time limit is kept here.
struct Deadline(f64);

impl Monitor for Deadline {
    fn cancelled(&self) -> bool {
        Date::now() > self.0
    }

    fn progress(&self, Progress { stage, done, total }: Progress) {
        report_progress(&stage.to_string(), done as f64 / total as f64);
    }
}

fn limits() -> Limits {
    let deadline = Deadline(Date::now() + 1000.0 * Limits::DEFAULT_SECONDS as f64);
    Limits { memory: MEMORY, monitor: Some(Arc::new(deadline)), ..Limits::NONE }
}

/// Each game with its rules and its different numbers.
#[wasm_bindgen]
pub fn games() -> Array {
    let describe = |game: &Game| {
        let (rules, mut tiles) = (game.rules(), game.pool().tiles().to_vec());
        tiles.dedup();
        object([
            ("name", game.name().into()),
            ("title", game.title().into()),
            ("use", rules.usage.name().into()),
            ("arithmetic", rules.arithmetic.name().into()),
            ("target", game.target().map(|target| target.to_string()).into()),
            ("tiles", texts(tiles.iter().rev())),
        ])
    };
    Game::ALL.iter().map(describe).collect()
}

/// A game and its rules. An empty rule is the game's own.
#[wasm_bindgen]
pub struct Table {
    game: Game,
    rules: Rules,
}

fn choice<T: std::str::FromStr<Err: ToString>>(field: &str, text: &str) -> Result<Option<T>, JsValue> {
    (!text.is_empty()).then(|| text.parse().map_err(|error| fault(field, error))).transpose()
}

#[wasm_bindgen]
impl Table {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str, usage: &str, arithmetic: &str, ops: &str) -> Result<Self, JsValue> {
        let game: Game = choice("game", game)?.unwrap_or_default();
        let ops = ops.parse().map_err(|_| fault("ops", "choose at least one operation"))?;
        Ok(Self {
            game,
            rules: game.rules_with(choice("use", usage)?, choice("arithmetic", arithmetic)?, Some(ops)),
        })
    }

    /// The rules in words.
    pub fn describe(&self) -> String {
        self.rules.to_string()
    }

    fn puzzle(&self, numbers: &str, target: &str) -> Result<Puzzle, JsValue> {
        let fault = |field, error| match error {
            PuzzleError::Forbidden { number, .. } => {
                fault(field, format!("the rules do not allow {number}; change what a step may give"))
            }
            error => fault(field, error),
        };
        let numbers = parse_numbers(numbers)
            .and_then(|numbers| Puzzle::new(&numbers, 1, self.rules))
            .map_err(|error| fault("numbers", error))?;
        let target = if target.trim().is_empty() {
            self.game.target().ok_or(PuzzleError::NoTarget)
        } else {
            parse_number(target)
        };
        target
            .and_then(|target| Puzzle::new(numbers.numbers(), target, self.rules))
            .map_err(|error| fault("target", error))
    }

    pub fn solve(&self, numbers: &str, target: &str) -> Reply {
        Ok(record(Solver::new(limits()).solve(&self.puzzle(numbers, target)?)))
    }

    pub fn rate(&self, numbers: &str, target: &str) -> Reply {
        Ok(record(Solver::new(limits()).rate(&self.puzzle(numbers, target)?, self.game).1))
    }

    /// The distinct solutions, the easiest first.
    pub fn solutions(&self, numbers: &str, target: &str) -> Reply {
        let puzzle = self.puzzle(numbers, target)?;
        let (_, mut solutions) = Solver::new(limits()).solve_all(&puzzle);
        solutions.sort_easiest_first(&puzzle);
        solutions.limit(LISTED);
        Ok(record(solutions))
    }

    /// How many numbers each target needs: 0 if it cannot be made, and null if that is not settled.
    pub fn map(&self, numbers: &str) -> Reply {
        let range = if self.game.target().is_some() {
            Span::new(1, 100).map_err(|error| fault("game", error))?
        } else {
            self.game.range()
        };
        let targets = Targets::new(self.puzzle(numbers, "1")?.numbers(), range, self.rules)
            .map_err(|error| fault("numbers", error))?;
        let cell = |need| match need {
            Need::Numbers(count) => count.into(),
            Need::Impossible => 0.into(),
            Need::Unknown(_) => JsValue::NULL,
        };
        Ok(object([
            ("first", (range.first() as f64).into()),
            ("needs", targets.map(&limits()).into_iter().map(cell).collect::<Array>().into()),
        ]))
    }

    pub fn deal(&self, seed: &str, level: &str, count: u32) -> Result<Array, JsValue> {
        let seed =
            seed.trim().parse().map_err(|_| fault("seed", "the seed must be a whole number from 0 up"))?;
        let options = DealOptions {
            seed,
            count: count.into(),
            level: choice("level", level)?,
            ..DealOptions::default()
        };
        let deck =
            Deck::new(self.game, self.rules, None, None, None).map_err(|error| fault("game", error))?;
        let dealer = Dealer::new(deck, options, limits()).map_err(|error| fault("count", error))?;
        dealer.map(|dealt| dealt.map(record).map_err(|error| fault("count", error))).collect()
    }

    fn judge(&self) -> Judge {
        Judge { game: self.game, extract: false }
    }

    pub fn check(&self, numbers: &str, target: &str, answer: &str) -> Reply {
        Ok(record(self.judge().check(&self.puzzle(numbers, target)?, answer)))
    }

    fn tiles_after(&self, puzzle: &Puzzle, working: &str) -> Result<Vec<sumsmith::Number>, JsValue> {
        self.judge().tiles_after(puzzle, working).map_err(|refusal| fault("step", refusal.reason))
    }

    /// The numbers to hand after some working. An illegal step is a fault, with the judge's reason.
    pub fn tiles(&self, numbers: &str, working: &str) -> Reply {
        self.tiles_after(&self.puzzle(numbers, "1")?, working).map(texts)
    }

    /// The step that joins two of the [`tiles`](Self::tiles), as a line of working. It may be illegal.
    pub fn step(&self, numbers: &str, working: &str, left: usize, op: char, right: usize) -> Reply {
        let tiles = self.tiles_after(&self.puzzle(numbers, "1")?, working)?;
        let (Some(left), Some(op), Some(right)) =
            (tiles.get(left).cloned(), Op::from_symbol(op), tiles.get(right).cloned())
        else {
            return Err(fault("step", "pick a number, an operation and another number"));
        };
        // A division by 0 is written down like any other step, for the judge to explain.
        let result = left.apply(op, &right).unwrap_or(sumsmith::Number::ZERO);
        Ok(Step { left, op, right, result }.to_string().into())
    }

    pub fn hint(&self, numbers: &str, target: &str, working: &str) -> Result<Option<String>, JsValue> {
        let puzzle = self.puzzle(numbers, target)?;
        Ok(Solver::new(limits())
            .hint(&puzzle, &self.tiles_after(&puzzle, working)?)
            .map(|step| step.to_string()))
    }
}

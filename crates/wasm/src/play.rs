//! A round, restored from its turns on each call, so that the page holds nothing but what it stores.

use std::time::Duration;

use js_sys::Array;
use sumsmith::{Declaration, Extra, Hint, Match, Op, Round, Rules, Score, Solver, Tile, Turn, Unary};
use wasm_bindgen::prelude::*;

use crate::query::{Query, field};
use crate::values::{Reply, list, nullable, text, texts};

/// The moves that write digits together: the extra that allows each, its word in a [`Turn`], and its key.
const NUMERAL_MOVES: [(Extra, &str, &str); 3] =
    [(Extra::Join, "join", "ab"), (Extra::Decimal, "point", ".a"), (Extra::Repeating, "repeat", ".(a)")];

fn time(query: &Query, name: &str) -> Option<Duration> {
    query.get(name).as_f64().map(|milliseconds| Duration::from_millis(milliseconds as u64))
}

/// The match after the stored turns, with no clock yet. A turn that no longer applies is passed over.
fn restored(query: &Query) -> Reply<Match> {
    let (game, puzzle) = query.puzzle()?;
    let count = |name| field(&query.get("score"), name).as_f64().unwrap_or_default() as u64;
    let mut contest = Match::resume(
        game,
        Score { rounds: count("rounds"), points: count("points"), possible: count("possible") },
    );
    contest.start(puzzle, Duration::ZERO);
    for turn in Array::from(&query.get("turns")).iter().filter_map(|turn| turn.as_string()?.parse().ok()) {
        _ = contest.take(turn, Duration::ZERO);
    }
    Ok(contest)
}

fn operations(query: &Query, rules: Rules) -> JsValue {
    let operation = |word: &str, sign: &str, extra: Option<Extra>, is_binary: bool| {
        let label = nullable(extra.map(|extra| query.words(&extra)));
        object! { word: word, sign: sign, label: label, isBinary: is_binary }
    };
    let binary = rules.binary_ops().map(|op| match op {
        Op::Pow => operation("^", "a^b", Some(Extra::Power), true),
        _ => operation(&op.to_string(), &op.school_symbol().to_string(), None, true),
    });
    let unary = rules.unary_ops().map(|op| {
        let sign = match op {
            Unary::Root => "√a".to_owned(),
            Unary::Negate => "−a".to_owned(),
            _ => format!("a{}", op.symbol()),
        };
        operation(op.symbol(), &sign, Some(op.into()), false)
    });
    let numerals = NUMERAL_MOVES.into_iter().filter(|&(extra, ..)| rules.extras.contains(extra));
    let numerals =
        numerals.map(|(extra, word, sign)| operation(word, sign, Some(extra), extra == Extra::Join));
    list(binary.chain(unary).chain(numerals))
}

fn declaration(declaration: &Declaration) -> JsValue {
    object! { value: text(&declaration.value), points: declaration.points }
}

fn tile(round: &Round, tile: &Tile) -> JsValue {
    object! {
        face: text(tile.operand()),
        isGiven: tile.is_given(),
        declaration: nullable(round.declaration(tile).as_ref().map(declaration)),
    }
}

/// The round as it stands at `now`, after one more `turn` if there is one.
#[wasm_bindgen]
pub fn round(fields: JsValue) -> Reply {
    let query = Query::new(fields);
    let mut contest = restored(&query)?;
    let now = time(&query, "now").unwrap_or_default();
    if let Some(start) = time(&query, "clockStart") {
        contest.set_clock(Some(Match::CLOCK), start);
    }
    contest.tick(now);
    let refusal = query.parse::<Turn>("turn")?.and_then(|turn| contest.take(turn, now).err());
    let round = contest.round().expect("a round was started");
    let position = round.position();
    let slots = (0..position.puzzle().numbers().len()).map(|slot| position.tile(slot));
    let result = |points| object! { points: points, most: round.most_points(), sentence: query.words(round) };
    let Score { rounds, points, possible } = contest.score();
    Ok(object! {
        refusal: nullable(refusal.map(|refusal| query.words(&refusal))),
        slots: list(slots.map(|held| nullable(held.map(|held| tile(round, held))))),
        newest: nullable(position.newest().map(Tile::slot)),
        operations: operations(&query, position.puzzle().rules()),
        working: texts(round.working()),
        best: nullable(round.best().map(declaration)),
        secondsLeft: nullable(contest.time_left(now).map(|left| left.as_secs_f64().ceil())),
        result: nullable(round.points().map(result)),
        score: object! { rounds: rounds as f64, points: points as f64, possible: possible as f64 },
    })
}

/// The last of `hints` hints in a row.
#[wasm_bindgen]
pub fn hint(fields: JsValue) -> Reply {
    let query = Query::new(fields);
    let (mut contest, mut solver) = (restored(&query)?, Solver::new(query.limits()));
    let mut next =
        || contest.hint(&mut solver, Duration::ZERO).map_err(|refusal| query.fault("turn", &refusal));
    let mut hint = next()?;
    for _ in 1..query.get("hints").as_f64().unwrap_or_default() as usize {
        let earlier = std::mem::replace(&mut hint, next()?);
        if hint == earlier {
            break;
        }
    }
    let stop = if let Hint::Unknown(stop) = hint { Some(stop) } else { None };
    Ok(query.outcome(object! { sentence: query.words(&hint) }, stop))
}

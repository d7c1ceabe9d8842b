//! The calls that search: answers, lists, targets and deals.

use std::ops::RangeInclusive;

use sumsmith::{
    Answer, DealError, DealOptions, Dealer, Deck, Expression, MAX_NUMBERS, Need, Number, Prefer, Rating,
    Shown, Solutions, Solver, Span, Status, Stop, Targets,
};
use wasm_bindgen::prelude::*;

use crate::query::Query;
use crate::setup::mapped_range;
use crate::values::{Reply, list, nullable, text, texts};
use crate::watch::report_share;

/// The most that the page shows of each. A browser grows slow with many more.
const MOST_SOLUTIONS: usize = 200;
const MOST_TARGETS: u64 = 2000;
const MOST_PUZZLES: u64 = 500;
const SEEDS: RangeInclusive<u64> = 0..=u64::MAX;

fn way(expression: &Expression) -> JsValue {
    object! {
        expression: text(expression),
        value: text(expression.value()),
        used: expression.used(),
        steps: texts(expression.steps()),
    }
}

/// The answer as a person reads it, with its difficulty.
#[wasm_bindgen]
pub fn solve(fields: JsValue) -> Reply {
    let query = Query::new(fields);
    let (game, puzzle) = query.puzzle()?;
    let limits = query.limits();
    let mut solver = Solver::new(limits.clone());
    let (shortest, rating) = solver.rate(&puzzle, game);
    let Shown { answer, shorter, .. } = solver.show_answer(&shortest);
    let result = object! {
        status: answer.status().name(),
        target: text(puzzle.target()),
        distance: nullable(answer.distance().map(text)),
        way: nullable(answer.expression().map(way)),
        shorter: nullable(shorter.as_ref().map(way)),
        level: nullable(rating.level().map(text)),
        standing: nullable(rating.standing(game).map(|standing| query.words(&standing))),
    };
    // Time may also have run out on the rating or on the easiest solution.
    Ok(query.outcome(result, answer.stop().or(limits.is_cancelled().then_some(Stop::Timeout))))
}

/// Every distinct way to the target or, if it cannot be made, to the nearest value on each side.
#[wasm_bindgen]
pub fn solutions(fields: JsValue) -> Reply {
    let query = Query::new(fields);
    let (_, puzzle) = query.puzzle()?;
    let mut solver = Solver::new(query.limits());
    let (answer, solutions) = solver.list(&puzzle, Prefer::Easiest, Some(MOST_SOLUTIONS));
    let groups = match answer.status() {
        Status::Closest => solver
            .misses(&answer, Some(MOST_SOLUTIONS))
            .map(|misses| misses.into_iter().map(|miss| (miss.value, miss.solutions)).collect()),
        _ => Ok(vec![(puzzle.target().clone(), solutions)]),
    };
    let stop = groups
        .as_ref()
        .map_or_else(|&stop| Some(stop), |groups| groups.iter().find_map(|(_, ways)| ways.stop()));
    let group = |(value, ways): &(Number, Solutions)| {
        object! { value: text(value), count: nullable(ways.count()), expressions: texts(ways.list()) }
    };
    let found = groups.iter().flatten().filter(|(_, ways)| !ways.list().is_empty());
    Ok(query.outcome(object! { groups: list(found.map(group)) }, stop))
}

/// How many numbers each target needs and, if they are asked for, an expression for each.
#[wasm_bindgen]
pub fn targets(fields: JsValue) -> Reply {
    let query = Query::new(fields);
    let variant = query.variant()?;
    let numbers = query.numbers(variant)?;
    let range: Span = query.parse("range")?.unwrap_or(mapped_range(variant.game));
    if range.count() > MOST_TARGETS {
        return Err(query.beyond("range", 1..=MOST_TARGETS));
    }
    let targets = Targets::from_numbers(numbers.iter().cloned(), range, variant.rules)
        .map_err(|error| query.fault("range", &error))?;
    let with_expressions = query.get("withExpressions").is_truthy();
    let mut solver = Solver::new(query.quiet_limits());
    let mut easiest = |answer: &Answer| {
        let answer = Some(answer).filter(|answer| with_expressions && answer.is_exact())?;
        let shown = Rating::is_measured(&variant.rules).then(|| solver.show_answer(answer).answer);
        shown.as_ref().unwrap_or(answer).expression().cloned()
    };
    // `Targets::map` would do for a map, but it brings a search of its own into the download.
    let mut cells = Vec::new();
    let ended = targets.for_each_answer(&query.limits(), |answers| {
        cells.extend(answers.iter().map(|answer| (Need::of(answer), easiest(answer))));
        Ok::<_, Stop>(())
    });
    cells.resize(range.count() as usize, (Need::Unknown(ended.err().unwrap_or(Stop::Timeout)), None));
    let stop =
        cells.iter().find_map(|(need, _)| if let Need::Unknown(stop) = need { Some(*stop) } else { None });
    let cell = |(value, (need, expression)): (i64, (Need, Option<Expression>))| {
        let needs = match need {
            Need::Numbers(count) => Some(count),
            Need::Impossible => Some(0),
            Need::Unknown(_) => None,
        };
        object! { value: text(value), needs: nullable(needs), expression: nullable(expression.map(text)) }
    };
    Ok(query
        .outcome(object! { numbers: texts(numbers), targets: list(range.iter().zip(cells).map(cell)) }, stop))
}

fn dealer(query: &Query, count: u64) -> Reply<Dealer> {
    let variant = query.variant()?;
    let mut range = query.parse("range")?;
    let mut options = DealOptions {
        count,
        seed: query.count("seed", SEEDS)?.ok_or_else(|| query.beyond("seed", SEEDS))?,
        level: query.parse("level")?,
        large: query.count("large", 0..=MAX_NUMBERS as u64)?.map(|large| large as usize),
        prefer: if query.get("withKey").is_truthy() { Prefer::Easiest } else { Prefer::Fewest },
        ..DealOptions::default()
    };
    if query.get("isFirstVersion").is_truthy() {
        // The first version drew every game's target evenly, and kept puzzles that need just one number.
        range = range.or(Some(variant.game.range()));
    } else {
        options = options.for_play();
    }
    let deck = Deck::new(variant.game, variant.rules, query.parse("pool")?, query.parse("size")?, range)
        .map_err(|error| query.fault("deck", &error))?;
    Dealer::new(deck, options, query.quiet_limits()).map_err(|error| query.fault("deck", &error))
}

/// All the puzzles asked for, or none if time runs out.
#[wasm_bindgen]
pub fn deal(fields: JsValue) -> Reply {
    let query = Query::new(fields);
    let count = query.count("count", 1..=MOST_PUZZLES)?.unwrap_or(1);
    let mut puzzles = Vec::new();
    for dealt in dealer(&query, count)? {
        let answer = match dealt {
            Ok(dealt) => dealt.answer,
            Err(DealError::Stopped(stop)) if stop != Stop::Memory => {
                return Ok(query.outcome(object! { puzzles: list([]) }, Some(stop)));
            }
            Err(error) => return Err(query.fault("deck", &error)),
        };
        puzzles.push(object! {
            numbers: texts(answer.puzzle().numbers()),
            target: text(answer.puzzle().target()),
            expression: nullable(answer.expression().map(text)),
        });
        report_share(puzzles.len(), count as usize);
    }
    Ok(query.outcome(object! { puzzles: list(puzzles) }, None))
}

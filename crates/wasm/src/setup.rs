//! A game and its rules, described so that the page can draw their controls without knowing any of them.

use sumsmith::{
    Arithmetic, Game, Instruction, Level, Op, Rating, RuleOption, Rules, Setting, Span, Variant, Words,
};
use wasm_bindgen::prelude::*;

use crate::query::Query;
use crate::values::{list, nullable, object, text, texts};

/// The options besides the rules that have a control on the page.
const LABELLED: &[&str] = &["game", "target", "size", "pool", "range", "large", "level", "count"];

/// The targets of a map or a table. A game with one target has a map all the same.
pub fn mapped_range(game: Game) -> Span {
    game.target().and_then(|_| Span::new(1, 100).ok()).unwrap_or(game.range())
}

fn ends(span: Span) -> JsValue {
    texts([span.first(), span.last()])
}

fn choice(query: &Query, value: &str, label: &dyn Words) -> JsValue {
    object! { value: value, label: query.words(label) }
}

/// What kind of control an option needs is found by trying what it accepts.
fn control(query: &Query, option: &RuleOption, rules: Rules) -> JsValue {
    let accepts = |text: &str| option.set(&mut { rules }, text).is_ok();
    let value = option.get(&rules);
    let choice = |&word: &&str| {
        let sign = word.parse().ok().and_then(Op::from_symbol);
        let label = Setting::named(option.name).to(word).value_label(query.voice.language);
        object! {
            value: word,
            label: sign.map_or(label.into(), |sign| query.words(&sign)),
            // Signs are written together, and words with commas.
            isOn: if sign.is_some() { value.contains(word) } else { value.split(',').any(|item| item == word) },
        }
    };
    let typed = query.text(option.name).filter(|text| !accepts(text));
    object! {
        name: option.name,
        label: query.label(option.name),
        value: typed.as_ref().unwrap_or(&value),
        choices: list(option.choices.iter().map(choice)),
        isList: option.choices.len() > 1 && accepts(&option.choices.join(",")),
        takesNumbers: accepts("2"),
    }
}

/// Describes the game and the rules of the fields, even where they have a fault.
#[wasm_bindgen]
pub fn setup(fields: JsValue) -> JsValue {
    let query = &Query::new(fields);
    let (variant @ Variant { game, rules }, fault) = query.rough_variant();
    let mut pool = game.pool().tiles().to_vec();
    pool.dedup();
    let labels: Vec<_> = LABELLED.iter().map(|&name| (name, query.label(name).into())).collect();
    let changes: Vec<_> = variant.changes().map(|(name, value)| (name, value.into())).collect();
    let only_set = game.only_set().map(|set| set.iter().map(i64::to_string).collect::<Vec<_>>().join(" "));
    object! {
        fault: nullable(fault),
        games: list(Game::ALL.iter().map(|game| choice(query, game.name(), game))),
        levels: list(Level::ALL.iter().filter(|_| Rating::is_measured(&rules)).map(|level| choice(query, level.name(), level))),
        labels: object(&labels),
        game: game.name(),
        title: query.words(&game),
        pieces: game.pieces().name(),
        target: nullable(game.target().map(text)),
        numbers: nullable(only_set),
        pool: texts(pool.iter().rev()),
        size: ends(game.size()),
        range: ends(game.range()),
        mapped: ends(mapped_range(game)),
        // The large numbers are those that stand apart from the run of small ones.
        large: pool.windows(2).rposition(|pair| pair[0] - pair[1] > 1).map_or(0, |last| last + 1),
        rules: list(RuleOption::ALL.iter().map(|option| control(query, option, rules))),
        changes: object(&changes),
        line: query.words(&variant),
        instruction: query.words(&Instruction(rules)),
        hasExtras: !rules.extras.is_empty(),
        hasSigns: rules.arithmetic > Arithmetic::Whole,
    }
}

//! Reading the page's fields.

use std::ops::RangeInclusive;
use std::str::FromStr;

use js_sys::Reflect;
use sumsmith::{
    FrontEnd, Game, Givens, Puzzle, PuzzleError, RuleOption, Setting, Variant, Voice, Words, parse_given,
    parse_givens,
};
use wasm_bindgen::JsValue;

use crate::values::Reply;

/// The fields of one call, with the voice to answer in.
pub struct Query {
    fields: JsValue,
    pub voice: Voice,
}

pub fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

impl Query {
    pub fn new(fields: JsValue) -> Self {
        let language = field(&fields, "lang").as_string().and_then(|code| code.parse().ok());
        Self { fields, voice: Voice::new(language.unwrap_or_default(), FrontEnd::Page) }
    }

    pub fn get(&self, name: &str) -> JsValue {
        field(&self.fields, name)
    }

    /// A field's text, unless it is blank.
    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name).as_string().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    pub fn words(&self, words: &dyn Words) -> JsValue {
        words.words(self.voice).into()
    }

    pub fn label(&self, name: &str) -> String {
        Setting::named(name).label(self.voice.language)
    }

    /// Bad input, with the field that it came from.
    pub fn fault(&self, field: &str, cause: &dyn Words) -> JsValue {
        object! { field: field, message: self.words(cause) }
    }

    /// A field beyond one of the page's own limits, which the page puts into words.
    pub fn beyond(&self, field: &str, limits: RangeInclusive<u64>) -> JsValue {
        let (least, most) = limits.into_inner();
        object! { field: field, label: self.label(field), least: least.to_string(), most: most.to_string() }
    }

    pub fn parse<T: FromStr<Err: Words>>(&self, name: &str) -> Reply<Option<T>> {
        self.text(name).map(|text| text.parse().map_err(|error| self.fault(name, &error))).transpose()
    }

    pub fn count(&self, name: &str, limits: RangeInclusive<u64>) -> Reply<Option<u64>> {
        let read = |text: String| text.parse().ok().filter(|count| limits.contains(count));
        self.text(name).map(|text| read(text).ok_or_else(|| self.beyond(name, limits.clone()))).transpose()
    }

    /// As much of the game and its rules as can be read, and the first fault among them.
    pub fn rough_variant(&self) -> (Variant, Option<JsValue>) {
        let game = self.parse::<Game>("game");
        let mut variant = Variant::from(game.clone().ok().flatten().unwrap_or_default());
        let mut fault = game.err();
        for option in RuleOption::ALL {
            if let Some(Err(error)) = self.text(option.name).map(|text| option.set(&mut variant.rules, &text))
            {
                fault.get_or_insert_with(|| self.fault(option.name, &error));
            }
        }
        (variant, fault.or_else(|| variant.rules.check().err().map(|error| self.fault("rules", &error))))
    }

    pub fn variant(&self) -> Reply<Variant> {
        let (variant, fault) = self.rough_variant();
        fault.map_or(Ok(variant), Err)
    }

    /// The numbers, checked against the rules.
    pub fn numbers(&self, Variant { game, rules }: Variant) -> Reply<Givens> {
        let fault = |error: PuzzleError| self.fault("numbers", &error);
        let numbers = parse_givens(&self.text("numbers").unwrap_or_default(), game).map_err(fault)?;
        // Any rules allow a target of 1, so what is refused here is the numbers.
        Puzzle::from_numbers(numbers.iter().cloned(), 1.into(), rules).map(|_| numbers).map_err(fault)
    }

    pub fn puzzle(&self) -> Reply<(Game, Puzzle)> {
        let variant = self.variant()?;
        let numbers = self.numbers(variant)?;
        let target = self.text("target").ok_or(PuzzleError::NoTarget).and_then(|target| parse_given(&target));
        let puzzle = target.and_then(|target| Puzzle::from_numbers(numbers, target, variant.rules));
        Ok((variant.game, puzzle.map_err(|error| self.fault("target", &error))?))
    }
}

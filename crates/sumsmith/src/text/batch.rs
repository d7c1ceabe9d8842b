//! What can be wrong with a deck, a deal or a census, in words.

use super::voice::{Count, Quoted, Voice, Words};
use crate::rules::{DeckError, MAX_NUMBERS, MAX_POOL, MAX_TARGETS};

phrases! {
    Backward { en: "the range {0}..{1} is empty; write its lower end first", fr: "l’intervalle {0}..{1} est vide ; écrivez d’abord le plus petit nombre", zh: "范围 {0}..{1} 为空；请先写较小的一端" }
    Copies { en: "in {0}, the count after the x must be a whole number above 0", fr: "dans {0}, le x doit être suivi d’un entier supérieur à 0", zh: "在 {0} 中，x 后面必须是正整数" }
    PoolTooLarge { en: "the pool is too large: the limit is {0} numbers, copies included", fr: "il y a trop de nombres à tirer : la limite est {0}, doubles compris", zh: "取数范围太大：上限是 {0} 个（含重复）" }
    BadSize { en: "the size must be from 1 to {0}", fr: "il faut de 1 à {0} nombres", zh: "数的个数必须在 1 到 {0} 之间" }
    PoolTooSmall { en: "a pool of {0} is too small to draw {1} numbers from", fr: "on ne peut pas tirer {1} nombres parmi {0}", zh: "无法从 {0} 个数中取出 {1} 个" }
    TooManyTargets { en: "the range is too wide: the limit is {0} targets", fr: "l’intervalle est trop large : la limite est de {0} cibles", zh: "范围太大：上限是 {0} 个目标" }
}

impl Words for DeckError {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let (phrase, arguments): (_, &[&dyn Words]) = match self {
            Self::Number(error) => return error.write_words(voice, text),
            Self::Backward(first, last) => (Phrase::Backward, &[first, last]),
            Self::Copies(part) => (Phrase::Copies, &[&Quoted(part)]),
            Self::PoolTooLarge => (Phrase::PoolTooLarge, &[&Count(MAX_POOL as u64)]),
            Self::Size => (Phrase::BadSize, &[&MAX_NUMBERS]),
            Self::PoolTooSmall { pool, size } => (Phrase::PoolTooSmall, &[pool, size]),
            Self::TooManyTargets => (Phrase::TooManyTargets, &[&Count(MAX_TARGETS as u64)]),
        };
        voice.say(text, phrase, arguments);
    }
}

display_in_words!(errors: DeckError);

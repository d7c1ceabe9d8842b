//! What can be wrong with a deck, a deal or a census, in words.

use std::ops::RangeInclusive;

use super::languages::Phrase;
use super::voice::{Count, Quoted, Setting, Voice, Words};
use crate::batch::{CensusError, DealError, Excluded, MAX_SETS};
use crate::rules::{DeckError, MAX_NUMBERS, MAX_POOL, MAX_TARGETS};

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
            Self::MustNotInPool(number) => {
                (Phrase::MustNotInPool, &[&Setting::named("must"), number, &Setting::named("pool")])
            }
            Self::SizeTooSmall { size, least } => {
                (Phrase::SizeTooSmall, &[least, &Setting::named("size"), size])
            }
        };
        voice.say(text, phrase, arguments);
    }
}

impl Words for DealError {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let [pool, size, range, needs] = ["pool", "size", "range", "needs"].map(Setting::named);
        let widen = || voice.phrase(Phrase::WidenDeck, &[&pool, &size, &range]);
        let (phrase, arguments): (_, &[&dyn Words]) = match self {
            Self::Shard => (Phrase::BadShard, &[]),
            Self::TestShare => (Phrase::BadTestShare, &[]),
            Self::EmptySplit(split) => (
                Phrase::EmptySplit,
                &[
                    &Setting::named("split-by").to("target"),
                    &split.name(),
                    &range,
                    &Setting::named("test-share"),
                ],
            ),
            Self::Large(fewest, most) => (Phrase::BadLarge, &[fewest, most]),
            Self::NoTargetLeft(count) => (Phrase::NoTargetLeft, &[count, &pool, &range]),
            Self::LevelOfImpossible => (Phrase::LevelOfImpossible, &[]),
            Self::LevelOfUnrated => (Phrase::LevelOfUnrated, &[&Setting::named("level")]),
            Self::Needs => (Phrase::BadNeeds, &[&needs, &MAX_NUMBERS]),
            Self::NeedsOfImpossible => (Phrase::NeedsOfImpossible, &[&needs]),
            Self::NeedsOutOfReach(counts) => (Phrase::NeedsOutOfReach, &[&needs, &from_to(counts, voice)]),
            Self::Exclusion(error) => return error.write_words(voice, text),
            Self::NothingExcluded { rows: 0, .. } => (Phrase::NoExclusions, &[]),
            Self::NothingExcluded { rows, sizes } => {
                (Phrase::NothingExcluded, &[&Count(*rows), &from_to(sizes, voice)])
            }
            Self::TooMany { asked, most } => (Phrase::TooManyAsked, &[asked, most, &widen()]),
            Self::RanOut { asked, found, are_all, loosen } => {
                let options = loosen.iter().map(|filter| Setting::named(filter.name()).words(voice));
                let options = options.reduce(|first, next| voice.phrase(Phrase::LoosenOr, &[&first, &next]));
                let advice = options.map_or_else(widen, |options| voice.phrase(Phrase::Loosen, &[&options]));
                let phrase = if *are_all { Phrase::RanOutOfAll } else { Phrase::RanOutOfPatience };
                return voice.say(text, phrase, &[found, asked, &advice]);
            }
            Self::Stopped(stop) => (Phrase::DealStopped, &[stop]),
        };
        voice.say(text, phrase, arguments);
    }
}

fn from_to(counts: &RangeInclusive<usize>, voice: Voice) -> String {
    let (least, most) = (counts.start(), counts.end());
    if least == most { least.words(voice) } else { voice.phrase(Phrase::FromTo, &[least, most]) }
}

impl Words for Excluded {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let phrase = if self.taken == self.rows { Phrase::ExcludedAll } else { Phrase::ExcludedSome };
        voice.say(text, phrase, &[&Count(self.taken), &Count(self.rows)]);
    }
}

impl Words for CensusError {
    fn write_words(&self, voice: Voice, text: &mut String) {
        match self {
            Self::Deck(error) => error.write_words(voice, text),
            Self::TooManySets => voice.say(text, Phrase::TooManySets, &[&Count(MAX_SETS)]),
            Self::Stopped(stop) => voice.say(text, Phrase::CensusStopped, &[stop]),
        }
    }
}

display_in_words!(Excluded);
display_in_words!(errors: DeckError, DealError, CensusError);

//! Progress and limits in words.

use super::languages::Phrase;
use super::voice::{FrontEnd, Setting, Voice, Words};
use crate::limits::{Stage, Stop};

impl Words for Stage {
    fn write_words(&self, voice: Voice, text: &mut String) {
        match self {
            Self::Tables(size) => voice.say(text, Phrase::StageTables, &[size]),
            Self::Search(size) => voice.say(text, Phrase::StageSearch, &[size]),
            Self::Sets => voice.say(text, Phrase::StageSets, &[]),
            Self::Deal => voice.say(text, Phrase::StageDeal, &[]),
            Self::Targets => voice.say(text, Phrase::StageTargets, &[]),
        }
    }
}

/// What stopped a search and, where the front end has one, the way out.
impl Words for Stop {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let (phrase, option) = match self {
            Self::Timeout => (Phrase::StopTimeout, Some("timeout")),
            Self::Memory => (Phrase::StopMemory, Some("memory")),
            Self::Cancelled => (Phrase::StopCancelled, None),
        };
        match option.filter(|_| voice.front_end != FrontEnd::Page) {
            Some(option) => voice.say(text, Phrase::RaiseLimit, &[&phrase, &Setting::named(option)]),
            None => voice.say(text, phrase, &[]),
        }
    }
}

display_in_words!(Stage);
display_in_words!(errors: Stop);

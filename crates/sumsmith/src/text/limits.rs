//! Progress and limits in words.

use super::voice::{FrontEnd, Setting, Voice, Words};
use crate::limits::{Stage, Stop};

phrases! {
    StageTables { en: "Tabulating sets of {0}", fr: "Calcul des groupes de {0}", zh: "正在计算 {0} 个数的组合" }
    StageSearch { en: "Trying {0} numbers", fr: "Essai avec {0} nombres", zh: "正在尝试 {0} 个数" }
    StageSets { en: "Counting sets", fr: "Comptage des tirages", zh: "正在统计牌组" }
    StageDeal { en: "Dealing", fr: "Tirage", zh: "正在出题" }
    StageTargets { en: "Solving targets", fr: "Calcul des cibles", zh: "正在求解目标" }
    StopTimeout { en: "the time limit was reached", fr: "le temps imparti est écoulé", zh: "已达到时间上限" }
    StopMemory { en: "the memory limit was reached", fr: "la limite de mémoire est atteinte", zh: "已达到内存上限" }
    StopCancelled { en: "it was interrupted", fr: "la recherche a été interrompue", zh: "搜索已中断" }
    RaiseLimit { en: "{0} (raise it with {1})", fr: "{0} (augmentez {1})", zh: "{0}（可用 {1} 提高）" }
}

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

//! What can be wrong with a deck, a deal or a census, in words.

use std::ops::RangeInclusive;

use super::voice::{Count, Quoted, Setting, Voice, Words};
use crate::batch::{CensusError, DealError, Excluded, MAX_SETS};
use crate::rules::{DeckError, MAX_NUMBERS, MAX_POOL, MAX_TARGETS};

phrases! {
    Backward { en: "the range {0}..{1} is empty; write its lower end first", fr: "l’intervalle {0}..{1} est vide ; écrivez d’abord le plus petit nombre", zh: "范围 {0}..{1} 为空；请先写较小的一端" }
    Copies { en: "in {0}, the count after the x must be a whole number above 0", fr: "dans {0}, le x doit être suivi d’un entier supérieur à 0", zh: "在 {0} 中，x 后面必须是正整数" }
    PoolTooLarge { en: "the pool is too large: the limit is {0} numbers, copies included", fr: "il y a trop de nombres à tirer : la limite est {0}, doubles compris", zh: "取数范围太大：上限是 {0} 个（含重复）" }
    BadSize { en: "the size must be from 1 to {0}", fr: "il faut de 1 à {0} nombres", zh: "数的个数必须在 1 到 {0} 之间" }
    PoolTooSmall { en: "a pool of {0} is too small to draw {1} numbers from", fr: "on ne peut pas tirer {1} nombres parmi {0}", zh: "无法从 {0} 个数中取出 {1} 个" }
    TooManyTargets { en: "the range is too wide: the limit is {0} targets", fr: "l’intervalle est trop large : la limite est de {0} cibles", zh: "范围太大：上限是 {0} 个目标" }
    MustNotInPool { en: "{0} names {1}, which {2} does not have, or not often enough", fr: "{0} cite {1}, qui manque dans {2} ou n’y est pas assez souvent", zh: "{0} 中的 {1} 不在 {2} 中，或个数不够" }
    SizeTooSmall { en: "the rules ask for {0} numbers, but {1} gives sets of {2}", fr: "les règles demandent {0} nombres, mais {1} n’en donne que {2}", zh: "规则要求用 {0} 个数，但 {1} 只给出 {2} 个" }

    BadShard { en: "write a shard as K/N, from 0/N up to N-1/N", fr: "une part s’écrit K/N, de 0/N à N-1/N", zh: "分片应写成 K/N，从 0/N 到 N-1/N" }
    BadTestShare { en: "the test share must be above 0 and below 1", fr: "la part de test doit être strictement entre 0 et 1", zh: "测试集比例必须大于 0 且小于 1" }
    EmptySplit { en: "with {0}, no target of the range is in the {1} split; widen {2} or change {3}", fr: "avec {0}, aucune cible n’est dans la partie {1} ; élargissez {2} ou changez {3}", zh: "按 {0} 划分时，{1} 部分没有任何目标；请扩大 {2} 或修改 {3}" }
    BadLarge { en: "with this pool and size, the count of large numbers (above 10) must be from {0} to {1}", fr: "avec ce tirage, il faut de {0} à {1} grands nombres (supérieurs à 10)", zh: "按此取数范围和个数，大数（大于 10）必须有 {0} 到 {1} 个" }
    NoTargetLeft { en: "a pool of {0} has no number left to be the target; widen {1} or give {2}", fr: "parmi {0} nombres, il n’en reste aucun pour la cible ; élargissez {1} ou indiquez {2}", zh: "{0} 个数取完后没有数可作目标；请扩大 {1} 或给出 {2}" }
    LevelOfImpossible { en: "only solvable puzzles have a level", fr: "seuls les problèmes qui ont une solution ont un niveau", zh: "只有有解的题目才有难度" }
    LevelOfUnrated { en: "puzzles have no level under these rules, since difficulty was not measured for them; leave out {0}", fr: "avec ces règles, la difficulté n’a pas été mesurée et il n’y a pas de niveau ; retirez {0}", zh: "这些规则下的难度未经测定，因此没有难度等级；请去掉 {0}" }
    BadNeeds { en: "write {0} as A..B, A.. or A, with counts from 1 to {1}, the lower first", fr: "{0} s’écrit A..B, A.. ou A, avec des nombres de 1 à {1}, le plus petit d’abord", zh: "{0} 应写成 A..B、A.. 或 A，取值 1 到 {1}，小的在前" }
    NeedsOfImpossible { en: "{0} is only for solvable puzzles", fr: "{0} ne vaut que pour les problèmes qui ont une solution", zh: "{0} 只适用于有解的题目" }
    NeedsOutOfReach { en: "no puzzle can meet {0}: with this size and these rules a solution takes {1} {1|number|numbers}", fr: "aucun problème ne convient à {0} : avec ce tirage et ces règles, une solution prend {1} {1|nombre|nombres}", zh: "没有题目能满足 {0}：按此个数和规则，一个解要用 {1} 个数" }
    NoExclusions { en: "there is no puzzle in it to leave out", fr: "il n’y a là aucun problème à écarter", zh: "其中没有可排除的题目" }
    NothingExcluded { en: "none of its {0} {0|row|rows} is a puzzle of {1} {1|number|numbers}, so nothing would be left out; a target or an index may have been read as a number", fr: "sur {0} {0|ligne|lignes}, aucune n’est un problème de {1} {1|nombre|nombres}, et rien ne serait écarté ; une cible ou un indice a peut-être été lu comme un nombre", zh: "这 {0} 行中没有 {1} 个数的题目，因此不会排除任何题目；目标或序号可能被当成了给定的数" }
    ExcludedAll { en: "leaving out {0} {0|puzzle|puzzles}", fr: "{0} {0|problème écarté|problèmes écartés}", zh: "已排除 {0} 道题" }
    ExcludedSome { en: "leaving out {0} of {1} puzzles; the rest are of sizes that are not dealt", fr: "{0} {0|problème écarté|problèmes écartés} sur {1} ; les autres sont d’une taille qui n’est pas tirée", zh: "已排除 {1} 道题中的 {0} 道；其余题目的个数不在出题范围内" }
    TooManyAsked { en: "0 puzzles were found: {0} were asked for, but no more than {1} exist with these options; {2}", fr: "aucun problème n’est tiré : {0} sont demandés, mais il en existe au plus {1} avec ces options ; {2}", zh: "未出题：要求 {0} 道，但这些选项下最多只有 {1} 道；{2}" }
    RanOutOfAll { en: "only {0} of {1} puzzles were found: there are no more with these options; {2}", fr: "seulement {0} {0|problème|problèmes} sur {1} : il n’y en a pas d’autre avec ces options ; {2}", zh: "要求 {1} 道题，只找到 {0} 道：这些选项下没有更多题目；{2}" }
    RanOutOfPatience { en: "only {0} of {1} puzzles were found: a long search turned up no more; {2}", fr: "seulement {0} {0|problème|problèmes} sur {1} : une longue recherche n’en a pas trouvé d’autre ; {2}", zh: "要求 {1} 道题，只找到 {0} 道：长时间搜索后仍未找到更多；{2}" }
    WidenDeck { en: "widen {0}, {1} or {2}", fr: "élargissez {0}, {1} ou {2}", zh: "请扩大 {0}、{1} 或 {2}" }
    Loosen { en: "loosen {0}", fr: "assouplissez {0}", zh: "请放宽 {0}" }
    LoosenOr { en: "{0} or {1}", fr: "{0} ou {1}", zh: "{0} 或 {1}" }
    FromTo { en: "{0} to {1}", fr: "{0} à {1}", zh: "{0} 到 {1}" }
    DealStopped { en: "the deal is unfinished: {0}", fr: "le tirage est inachevé : {0}", zh: "出题未完成：{0}" }

    TooManySets { en: "the pool and the size give too many sets: the limit is {0}", fr: "il y a trop de tirages possibles : la limite est {0}", zh: "可能的牌组太多：上限是 {0} 组" }
    CensusStopped { en: "the census is unfinished: {0}", fr: "le décompte est inachevé : {0}", zh: "统计未完成：{0}" }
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

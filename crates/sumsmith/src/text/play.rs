//! Positions, rounds, episodes and traces in words.

use super::prompt::Prompt;
use super::rules::listed;
use super::voice::{Count, Voice, Words};
use crate::judge::Reason;
use crate::math::{Field, Number, Record};
use crate::play::{
    Declaration, Ending, Event, Feedback, Hint, Labels, Line, Position, Refusal, Round, Score, Trace,
};
use crate::rules::Puzzle;

phrases! {
    MakeFrom { en: "Make {0} from {1}", fr: "Trouvez {0} avec {1}", zh: "用 {1} 算出 {0}" }
    ToHand { en: "You now have {0}", fr: "Il vous reste {0}", zh: "现在有 {0}" }
    PickTiles { en: "Pick a number, an operation and another number.", fr: "Choisissez un nombre, une opération et un autre nombre.", zh: "请依次选一个数、一种运算和另一个数。" }
    NoNumeral { en: "Those cannot be written as one number: only given digits can, with one point at most and no 0 in front.", fr: "Cela ne s’écrit pas en un seul nombre : il faut des chiffres donnés, une virgule au plus et pas de 0 en tête.", zh: "不能这样写成一个数：只能用给定的数字，最多一个小数点，且不能以 0 开头。" }
    KeepOrder { en: "The numbers must keep their order: join neighbours, the left one first.", fr: "Les nombres gardent leur ordre : combinez des voisins, celui de gauche d’abord.", zh: "必须保持给定顺序：请从左到右合并相邻的数。" }
    NoMove { en: "That is only a number. Give a step, as in 3 + 6 = 9.", fr: "Ce n’est qu’un nombre. Donnez une étape, comme 3 + 6 = 9.", zh: "这只是一个数。请写出一步计算，如 3 + 6 = 9。" }
    Incomplete { en: "{0} does not use the numbers that an answer must.", fr: "{0} n’utilise pas les nombres exigés.", zh: "{0} 没有用到规则要求的数。" }
    NothingToDeclare { en: "You have made nothing that can be declared yet.", fr: "Vous n’avez encore rien à annoncer.", zh: "还没有可以提交的结果。" }
    NothingToUndo { en: "There is nothing to take back.", fr: "Il n’y a rien à annuler.", zh: "没有可撤销的步骤。" }
    RoundOver { en: "The round is over.", fr: "La manche est terminée.", zh: "本轮已结束。" }
    HintTry { en: "Try {0}", fr: "Essayez {0}", zh: "试试 {0}" }
    HintThen { en: ", then ", fr: ", puis ", zh: "，然后 " }
    HintDeclare { en: "Look at the numbers that you have.", fr: "Regardez les nombres que vous avez.", zh: "看看你手里的数。" }
    HintUndo { en: "The target cannot be made from here. Undo {0} {0|move|moves}.", fr: "La cible est hors d’atteinte d’ici. Annulez {0} {0|coup|coups}.", zh: "从这里算不出目标。请撤销 {0} 步。" }
    HintImpossible { en: "The target cannot be made with these numbers.", fr: "La cible est hors d’atteinte avec ces nombres.", zh: "用这些数算不出目标。" }
    HintUnknown { en: "No way was found before {0}.", fr: "Aucune solution trouvée : {0}.", zh: "没有找到解法：{0}。" }
    EndSolved { en: "Correct.", fr: "Le compte est bon.", zh: "正确。" }
    EndDeclared { en: "Declared.", fr: "Résultat annoncé.", zh: "已提交。" }
    EndTimeUp { en: "Time is up.", fr: "Le temps est écoulé.", zh: "时间到。" }
    EndGaveUp { en: "You gave up.", fr: "Vous avez abandonné.", zh: "已放弃。" }
    DeclareExact { en: "{0} is the target: {1} {1|point|points}", fr: "{0} est la cible : {1} {1|point|points}", zh: "{0} 正是目标：{1} 分" }
    DeclareNear { en: "{0} is {1} away: {2} {2|point|points}", fr: "{0} est à {1} de la cible : {2} {2|point|points}", zh: "{0} 与目标相差 {1}：{2} 分" }
    RoundResult { en: "{0} {1}.", fr: "{0} {1}.", zh: "{0}{1}。" }
    ScoreOf { en: "{0} of {1} in {2} {2|round|rounds}", fr: "{0} sur {1} en {2} {2|manche|manches}", zh: "{2} 轮共得 {0} 分（满分 {1}）" }
    EpisodeStart { en: "{0}. {1} Give one step at a time, as in 3 + 6 = 9, or a whole answer.", fr: "{0}. {1} Donnez une étape à la fois, comme 3 + 6 = 9, ou une réponse entière.", zh: "{0}。{1}每次写一步（如 3 + 6 = 9），或写出完整答案。" }
    EpisodeWon { en: "That makes {0}. Solved.", fr: "Cela fait {0}. C’est gagné.", zh: "算出了 {0}。完成。" }
    EpisodeStuck { en: "{0}, and no move is left.", fr: "{0}, et aucun coup n’est possible.", zh: "{0}，已无步可走。" }
    EpisodeGoOn { en: "{0}. Make {1}.", fr: "{0}. Trouvez {1}.", zh: "{0}。请算出 {1}。" }
    StepLabels { en: "Steps: {0}. Left: {1}", fr: "Étapes : {0}. Reste : {1}", zh: "步骤：{0}。剩余：{1}" }
    TraceFrom { en: "From {0}:", fr: "Depuis {0} :", zh: "从 {0} 开始：" }
    TraceEvent { en: "{0} (left: {1})", fr: "{0} (reste : {1})", zh: "{0}（剩余：{1}）" }
    TraceSolved { en: "So {0} = {1}.", fr: "Donc {0} = {1}.", zh: "所以 {0} = {1}。" }
    TraceUnsolved { en: "No solution was found.", fr: "Aucune solution n’a été trouvée.", zh: "没有找到解。" }
}

/// `3 6 25`
impl Words for &[Number] {
    fn write_words(&self, _: Voice, text: &mut String) {
        for (number, place) in self.iter().zip(0..) {
            text.extend((place > 0).then_some(' '));
            number.write(text);
        }
    }
}

impl Words for Line {
    fn write_words(&self, _: Voice, text: &mut String) {
        self.write(text);
    }
}

/// `Make 81 from 3 6 25`
impl Words for Puzzle {
    fn write_words(&self, voice: Voice, text: &mut String) {
        voice.say(text, Phrase::MakeFrom, &[self.target(), &self.numbers()]);
    }
}

/// `You now have 9 25`
impl Words for Position {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let values: crate::rules::Givens = self.tiles().iter().map(|tile| tile.value().clone()).collect();
        voice.say(text, Phrase::ToHand, &[&&values[..]]);
    }
}

impl Words for Refusal {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let phrase = match self {
            Self::Illegal(action, fault) => {
                return Reason::Refused(action.clone(), *fault).write_words(voice, text);
            }
            Self::IllegalNumeral(numeral, fault) => {
                return Reason::RefusedNumeral(*numeral, *fault).write_words(voice, text);
            }
            Self::Working(judgement) => return judgement.reason.write_words(voice, text),
            Self::Incomplete(value) => return voice.say(text, Phrase::Incomplete, &[value]),
            Self::NoTile => Phrase::PickTiles,
            Self::NoNumeral => Phrase::NoNumeral,
            Self::OutOfOrder => Phrase::KeepOrder,
            Self::NoMove => Phrase::NoMove,
            Self::NothingToDeclare => Phrase::NothingToDeclare,
            Self::NothingToUndo => Phrase::NothingToUndo,
            Self::RoundOver => Phrase::RoundOver,
        };
        phrase.write_words(voice, text);
    }
}

impl Words for Hint {
    fn write_words(&self, voice: Voice, text: &mut String) {
        match self {
            Self::Try(lines) => {
                let lines: Vec<_> = lines.iter().map(Line::to_string).collect();
                voice.say(text, Phrase::HintTry, &[&lines.join(&Phrase::HintThen.words(voice))]);
            }
            Self::Declare => voice.say(text, Phrase::HintDeclare, &[]),
            Self::Undo(turns) => voice.say(text, Phrase::HintUndo, &[turns]),
            Self::Impossible => voice.say(text, Phrase::HintImpossible, &[]),
            Self::Unknown(stop) => voice.say(text, Phrase::HintUnknown, &[stop]),
        }
    }
}

impl Words for Ending {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let phrase = match self {
            Self::Solved => Phrase::EndSolved,
            Self::Declared => Phrase::EndDeclared,
            Self::TimeUp => Phrase::EndTimeUp,
            Self::GaveUp => Phrase::EndGaveUp,
        };
        phrase.write_words(voice, text);
    }
}

/// `960 is 3 away: 7 points`
impl Words for Declaration {
    fn write_words(&self, voice: Voice, text: &mut String) {
        if self.distance.is_zero() {
            voice.say(text, Phrase::DeclareExact, &[&self.value, &self.points]);
        } else {
            voice.say(text, Phrase::DeclareNear, &[&self.value, &self.distance, &self.points]);
        }
    }
}

/// How the round ended and what it scored or, while it is under way, the tiles to hand.
impl Words for Round {
    fn write_words(&self, voice: Voice, text: &mut String) {
        match (self.ending(), self.best()) {
            (Some(ending), Some(declared)) => voice.say(text, Phrase::RoundResult, &[&ending, declared]),
            (Some(ending), None) => ending.write_words(voice, text),
            (None, _) => self.position().write_words(voice, text),
        }
    }
}

/// `17 of 20 in 2 rounds`
impl Words for Score {
    fn write_words(&self, voice: Voice, text: &mut String) {
        voice.say(text, Phrase::ScoreOf, &[&Count(self.points), &Count(self.possible), &Count(self.rounds)]);
    }
}

/// `Steps: good, dead_end. Left: 6 11`
impl Words for Labels {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let labels = listed(self.labels.iter().map(|label| label.name()), voice);
        voice.say(text, Phrase::StepLabels, &[&labels, &&self.left[..]]);
    }
}

/// The puzzle, its rules and how to reply: a learner's first observation.
impl Words for crate::play::Episode {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let puzzle = self.position().puzzle();
        voice.say(text, Phrase::EpisodeStart, &[puzzle, &Prompt::rules(puzzle.rules(), voice)]);
    }
}

/// A learner's next observation. It never gives the label away.
impl Words for Feedback {
    fn write_words(&self, voice: Voice, text: &mut String) {
        match &self.played {
            Ok(lines) => lines.iter().for_each(|line| {
                line.write(text);
                text.push('\n');
            }),
            Err(refusal) => {
                refusal.write_words(voice, text);
                text.push('\n');
            }
        }
        let (position, target) = (&self.position, self.position.puzzle().target());
        match self {
            Self { is_won: true, .. } => voice.say(text, Phrase::EpisodeWon, &[target]),
            Self { is_terminated: true, .. } => voice.say(text, Phrase::EpisodeStuck, &[position]),
            _ => voice.say(text, Phrase::EpisodeGoOn, &[position, target]),
        }
    }
}

/// The search, a line for each event, and how it ended.
impl Words for Trace {
    fn write_words(&self, voice: Voice, text: &mut String) {
        text.reserve(48 * (self.events().len() + 1));
        for (Event { from, line, left, is_jump }, place) in self.events().zip(0..) {
            if is_jump || place == 0 {
                voice.say(text, Phrase::TraceFrom, &[&from]);
                text.push('\n');
            }
            voice.say(text, Phrase::TraceEvent, &[line, &left]);
            text.push('\n');
        }
        match self.solution() {
            Some(solution) => voice.say(text, Phrase::TraceSolved, &[solution, self.puzzle().target()]),
            None => voice.say(text, Phrase::TraceUnsolved, &[]),
        }
    }
}

impl Trace {
    /// The names of its fields as a [`Record`].
    pub const FIELDS: &[&str] = &["numbers", "target", "solved", "expression", "text", "events"];

    /// Its record, with `text` as its [words](Words) in some voice.
    pub fn with_text<'a>(&'a self, text: &'a str) -> impl Record {
        Narrated(self, text)
    }
}

struct Narrated<'a>(&'a Trace, &'a str);

impl Record for Narrated<'_> {
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        let Self(trace, text) = self;
        trace.puzzle().fields(sink);
        sink("solved", Field::Bool(trace.solution().is_some()));
        sink("expression", trace.solution().map_or(Field::Null, Field::Expression));
        sink("text", Field::Text(text));
        sink(
            "events",
            Field::List(&|item| {
                for Event { from, line, left, .. } in trace.events() {
                    item(Field::Map(&|entry| {
                        entry(
                            "from",
                            Field::List(&|item| from.iter().for_each(|number| item(Field::Exact(number)))),
                        );
                        match line {
                            Line::Step(step) => entry("step", Field::Step(step)),
                            numeral => entry("step", Field::Text(&numeral.to_string())),
                        }
                        entry(
                            "left",
                            Field::List(&|item| left.iter().for_each(|number| item(Field::Exact(number)))),
                        );
                    }));
                }
            }),
        );
    }
}

display_in_words!(errors: Refusal);

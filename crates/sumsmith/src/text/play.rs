//! Positions, rounds, episodes and traces in words.

use super::languages::Phrase;
use super::prompt::Prompt;
use super::rules::listed;
use super::voice::{Count, Voice, Words};
use crate::judge::Reason;
use crate::math::{Field, Number, Record};
use crate::play::{
    Declaration, Ending, Event, Feedback, Hint, Labels, Line, Position, Refusal, Round, Score, Trace,
};
use crate::rules::Puzzle;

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

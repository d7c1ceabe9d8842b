//! The judge's verdicts and reasons in words, and a judgement as a record.

use super::languages::Phrase;
use super::voice::{Quoted, Voice, Words};
use crate::base::excerpt;
use crate::judge::{Judgement, MAX_DEPTH, Reason, Verdict};
use crate::math::{Field, MAX_MAGNITUDE, Move, Number, Op, Operand, Record};
use crate::rules::{Arithmetic, Extra, Fault};

/// A number, cut short if it is very long: a false result can be of any size.
struct Short<'a>(&'a Number);

impl Words for Short<'_> {
    #[inline]
    fn write_words(&self, _: Voice, text: &mut String) {
        let start = text.len();
        self.0.write(text);
        if text.len() - start > 40 {
            let digits = text.split_off(start);
            text.push_str(&excerpt(&digits));
        }
    }
}

/// A move with the signs that school books print.
fn as_in_school(action: &Move) -> String {
    let written = action.to_string();
    let Move::Binary(_, op, _) = action else { return written };
    written.replacen(&format!(" {op} "), &format!(" {} ", op.school_symbol()), 1)
}

/// Why the rules refuse `what`, whose operation has `sign`.
fn write_fault(what: &dyn Words, sign: Op, fault: Fault, voice: Voice, text: &mut String) {
    let phrase = match fault {
        Fault::Operation => return voice.say(text, Phrase::JudgeOperation, &[what, &sign]),
        Fault::Extra(extra) => return write_extra_off(extra, voice, text),
        Fault::Ceiling(MAX_MAGNITUDE) => return voice.say(text, Phrase::JudgeCeiling, &[what, &"10^18"]),
        Fault::Ceiling(ceiling) => return voice.say(text, Phrase::JudgeCeiling, &[what, &ceiling]),
        Fault::DivisionByZero => Phrase::JudgeByZero,
        Fault::Needs(Arithmetic::Rational) => Phrase::JudgeNotWhole,
        Fault::Needs(Arithmetic::Integer) => Phrase::JudgeBelowZero,
        Fault::Needs(_) => Phrase::JudgeIsZero,
        Fault::NotRational => Phrase::JudgeNotRational,
        Fault::NoFactorial => Phrase::JudgeNoFactorial,
    };
    voice.say(text, phrase, &[what]);
}

fn write_extra_off(extra: Extra, voice: Voice, text: &mut String) {
    voice.say(text, Phrase::JudgeExtraOff, &[&extra]);
}

/// The verdict as a heading: "Off target".
impl Words for Verdict {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let phrase = match self {
            Self::Correct => Phrase::VerdictCorrect,
            Self::OffTarget => Phrase::VerdictOffTarget,
            Self::IllegalStep => Phrase::VerdictIllegalStep,
            Self::WrongNumbers => Phrase::VerdictWrongNumbers,
            Self::Unreadable => Phrase::VerdictUnreadable,
        };
        phrase.write_words(voice, text);
    }
}

impl Words for Reason {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let (phrase, arguments): (_, &[&dyn Words]) = match self {
            Self::Empty => (Phrase::JudgeEmpty, &[]),
            Self::AnswerTooLong => (Phrase::JudgeAnswerTooLong, &[]),
            Self::TextTooLong => (Phrase::JudgeTextTooLong, &[]),
            Self::TooDeep => (Phrase::JudgeTooDeep, &[&MAX_DEPTH]),
            Self::TooAmbiguous => (Phrase::JudgeTooAmbiguous, &[]),
            Self::StillThinking => (Phrase::JudgeStillThinking, &[]),
            Self::NotStrict => (Phrase::JudgeNotStrict, &[]),
            Self::ClaimsNoSolution => (Phrase::JudgeNoSolution, &[]),
            Self::Foreign(word) => (Phrase::JudgeForeign, &[&Quoted(word)]),
            Self::Misplaced(sign) => (Phrase::JudgeMisplaced, &[&Quoted(sign)]),
            Self::ExtraOff(extra) => return write_extra_off(*extra, voice, text),
            Self::RoundingDivision => (Phrase::JudgeRounding, &[]),
            Self::MissingSign => (Phrase::JudgeMissingSign, &[]),
            Self::MissingNumber => (Phrase::JudgeMissingNumber, &[]),
            Self::UnclosedBracket => (Phrase::JudgeUnclosed, &[]),
            Self::UnopenedBracket => (Phrase::JudgeUnopened, &[]),
            Self::NeedsResult => (Phrase::JudgeNeedsResult, &[]),
            Self::LoneNumber => (Phrase::JudgeLoneNumber, &[]),
            Self::NotToHand { number, count: 0 } => (Phrase::JudgeNotYours, &[&Short(number)]),
            Self::NotToHand { number, count: 1 } => (Phrase::JudgeOnlyOne, &[&Short(number)]),
            Self::NotToHand { number, count } => (Phrase::JudgeOnlySome, &[&Short(number), count]),
            Self::LeftOut { number, is_result: false } => (Phrase::JudgeLeftOut, &[number]),
            Self::LeftOut { number, is_result: true } => (Phrase::JudgeResultLeftOut, &[&Short(number)]),
            Self::MustUse(number) => (Phrase::JudgeMustUse, &[number]),
            Self::TooFew { used, least } => (Phrase::JudgeTooFew, &[used, least]),
            Self::TooMany { used, most } => (Phrase::JudgeTooMany, &[used, most]),
            Self::OutOfOrder => (Phrase::JudgeOutOfOrder, &[]),
            Self::Refused(action, fault) => {
                let sign = if let Move::Binary(_, op, _) = action { *op } else { Op::Sub };
                return write_fault(&as_in_school(action), sign, *fault, voice, text);
            }
            Self::RefusedNumeral(numeral, fault) => {
                return write_fault(&Operand::Numeral(*numeral), Op::Sub, *fault, voice, text);
            }
            Self::FalseResult { made, written } => (Phrase::JudgeFalse, &[&Short(made), &Short(written)]),
            Self::NoValue => (Phrase::JudgeNoValue, &[]),
            Self::Negative => (Phrase::JudgeNegative, &[]),
            Self::LooseMinus => (Phrase::JudgeLooseMinus, &[]),
            Self::Misses { value, target } => {
                (Phrase::JudgeMisses, &[&Short(value), &Short(&value.distance(target)), target])
            }
            Self::Makes(value) => (Phrase::JudgeMakes, &[value]),
            Self::LacksBrackets { cause, mended } => (Phrase::JudgeLacksBrackets, &[&**cause, mended]),
        };
        voice.say(text, phrase, arguments);
    }
}

display_in_words!(Reason);

/// Compares the reason's English sentence.
impl PartialEq<&str> for Reason {
    fn eq(&self, sentence: &&str) -> bool {
        self.words(Voice::default()) == *sentence
    }
}

/// The reason's English sentence.
impl From<Reason> for String {
    fn from(reason: Reason) -> Self {
        reason.words(Voice::default())
    }
}

impl Judgement {
    /// The names of its fields as a [`Record`]. Where extraction is on, `extracted` follows them.
    pub const FIELDS: &[&str] = &["verdict", "value", "distance", "points", "reason"];

    /// Its record, with the reason in this voice. The judgement's own record is in English.
    pub fn in_voice(&self, voice: Voice) -> impl Record + Copy {
        Voiced(self, voice)
    }

    /// The verdict as a sentence, to stand before the reason: "Off target."
    pub fn heading(&self, voice: Voice) -> String {
        voice.phrase(Phrase::JudgeHeading, &[&self.verdict])
    }

    /// The points in words: "7 points".
    pub fn points_in_words(&self, voice: Voice) -> String {
        voice.phrase(Phrase::JudgePoints, &[&self.points])
    }
}

#[derive(Clone, Copy)]
struct Voiced<'a>(&'a Judgement, Voice);

impl Record for Voiced<'_> {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        let (Self(judgement, voice), mut reason) = (*self, String::with_capacity(80));
        judgement.reason.write_words(voice, &mut reason);
        sink("verdict", Field::Word(judgement.verdict.name()));
        sink("value", judgement.value.as_ref().map_or(Field::Null, Field::Exact));
        sink("distance", judgement.distance.as_ref().map_or(Field::Null, Field::Exact));
        sink("points", Field::Integer(judgement.points.into()));
        sink("reason", Field::Text(&reason));
        if let Some(extracted) = &judgement.extracted {
            sink("extracted", Field::Text(extracted));
        }
    }
}

impl Record for Judgement {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        Voiced(self, Voice::default()).fields(sink);
    }
}

//! What the judge finds, and why, as data.

use std::ops::Range;

use crate::base::word_enum;
use crate::math::{Move, Number, Numeral};
use crate::rules::{Extra, Fault};

word_enum! {
    /// What the judge finds. The first of these that applies is given.
    Verdict as "verdict" {
        /// It is not arithmetic that the rules have signs for, or it is past a limit.
        Unreadable = "unreadable",
        /// It uses a number not given, too often or out of order, or leaves out one that must be used.
        WrongNumbers = "wrong_numbers",
        /// It has a step that the rules forbid, a division by 0, or an equation that is false.
        IllegalStep = "illegal_step",
        /// It is legal, but makes another value.
        OffTarget = "off_target",
        /// It is legal, and makes the target.
        Correct = "correct",
    }
}

/// The cause of a verdict. [`Words`](crate::Words) makes it a sentence, and `Display` an English one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// There is nothing to read.
    Empty,
    /// The answer is longer than [`MAX_ANSWER`](crate::MAX_ANSWER).
    AnswerTooLong,
    /// The text is longer than [`MAX_TEXT`](crate::MAX_TEXT).
    TextTooLong,
    /// Brackets, powers or roots go deeper than [`MAX_DEPTH`](crate::MAX_DEPTH).
    TooDeep,
    /// There are too many ways in which the written numbers could stand for the given ones.
    TooAmbiguous,
    /// The thinking never ends, and no answer ends the text.
    StillThinking,
    /// The text is not in the format of [`Extract::Strict`](crate::Extract::Strict).
    NotStrict,
    /// The text says that there is no solution, which only a search can check.
    ClaimsNoSolution,
    /// This is no part of arithmetic.
    Foreign(String),
    /// This sign cannot come where it does.
    Misplaced(String),
    /// It has the sign of an extra that is off.
    ExtraOff(Extra),
    /// It has `//`.
    RoundingDivision,
    /// Two numbers have no sign between them.
    MissingSign,
    /// It ends with a sign.
    MissingNumber,
    /// A bracket is never closed.
    UnclosedBracket,
    /// A closing bracket has no partner.
    UnopenedBracket,
    /// A step other than the last has no result.
    NeedsResult,
    /// A step is just a number.
    LoneNumber,

    /// A number is not to hand.
    NotToHand {
        /// The number.
        number: Number,
        /// How many of it there were, all now used.
        count: usize,
    },
    /// Every number must be used, and this one is not.
    LeftOut {
        /// The number.
        number: Number,
        /// Whether it is a step's result.
        is_result: bool,
    },
    /// The rules name this number, and the answer does without it.
    MustUse(Number),
    /// The answer uses too few of the numbers.
    TooFew {
        /// How many it uses.
        used: usize,
        /// How many it must.
        least: usize,
    },
    /// The answer uses too many of the numbers.
    TooMany {
        /// How many it uses.
        used: usize,
        /// How many it may.
        most: usize,
    },
    /// The numbers are not in their given order.
    OutOfOrder,

    /// The rules refuse this move.
    Refused(Move, Fault),
    /// The rules refuse these digits written together.
    RefusedNumeral(Numeral, Fault),
    /// An equation is false.
    FalseResult {
        /// What the working makes.
        made: Number,
        /// What it is said to make.
        written: Number,
    },
    /// What follows an `=` has no value, as with a division by 0.
    NoValue,
    /// There is a minus sign in front of something, and no number may be negative.
    Negative,
    /// There is a minus sign in front of something, and the same sum could not be written without it.
    LooseMinus,

    /// The answer is legal, and misses the target.
    Misses {
        /// What it makes.
        value: Number,
        /// The target.
        target: Number,
    },
    /// The answer is legal, and makes this, which is the target.
    Makes(Number),
    /// The answer is not correct, but would be if it were worked from left to right.
    LacksBrackets {
        /// What is wrong with it as it stands.
        cause: Box<Reason>,
        /// The answer with the brackets that it lacks.
        mended: String,
    },
}

impl Reason {
    /// The verdict that it leads to.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Makes(_) => Verdict::Correct,
            Self::Misses { .. } => Verdict::OffTarget,
            Self::LacksBrackets { cause, .. } => cause.verdict(),
            Self::Refused(..)
            | Self::RefusedNumeral(..)
            | Self::FalseResult { .. }
            | Self::NoValue
            | Self::Negative
            | Self::LooseMinus => Verdict::IllegalStep,
            Self::NotToHand { .. }
            | Self::LeftOut { .. }
            | Self::MustUse(_)
            | Self::TooFew { .. }
            | Self::TooMany { .. }
            | Self::OutOfOrder => Verdict::WrongNumbers,
            Self::Empty
            | Self::AnswerTooLong
            | Self::TextTooLong
            | Self::TooDeep
            | Self::TooAmbiguous
            | Self::StillThinking
            | Self::NotStrict
            | Self::ClaimsNoSolution
            | Self::Foreign(_)
            | Self::Misplaced(_)
            | Self::ExtraOff(_)
            | Self::RoundingDivision
            | Self::MissingSign
            | Self::MissingNumber
            | Self::UnclosedBracket
            | Self::UnopenedBracket
            | Self::NeedsResult
            | Self::LoneNumber => Verdict::Unreadable,
        }
    }

    /// This reason, about some bytes of the text.
    #[cold]
    pub(super) fn at(self, place: Range<usize>) -> Box<Finding> {
        Box::new(Finding { reason: self, place: Some(place) })
    }
}

/// Something wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub reason: Reason,
    /// The bytes of the text that the reason is about, if it is about a part.
    pub place: Option<Range<usize>>,
}

impl From<Reason> for Box<Finding> {
    #[cold]
    fn from(reason: Reason) -> Self {
        Box::new(Finding { reason, place: None })
    }
}

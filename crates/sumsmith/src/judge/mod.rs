//! Judges an answer exactly. It shares the rules with the search and nothing else, so each can test the other.

mod extract;
#[allow(dead_code)]
mod follow;
mod grammar;
mod reason;
mod spelling;
mod working;

use std::ops::Range;

#[allow(unused_imports)]
pub(crate) use follow::{Followed, Operation, Takes, Tile, WrittenStep, follow};
use grammar::Step;
pub(crate) use reason::Refusal;
pub use reason::{Reason, Verdict};

use crate::base::word_enum;
use crate::math::Number;
use crate::rules::{Game, Puzzle, Rules};

/// The longest answer, in bytes.
pub const MAX_ANSWER: usize = 64 << 10;
/// The longest text to look for an answer in, in bytes.
pub const MAX_TEXT: usize = 4 << 20;
/// How deep brackets can go.
pub const MAX_DEPTH: usize = 200;

word_enum! {
    /// Where in a text the answer is.
    #[derive(Default)]
    Extract as "extract" {
        /// The text is the answer.
        #[default]
        None = "none" | "false",
        /// Wherever a fair grader would find it: the last marked answer after the thinking.
        Fair = "fair" | "true",
        /// In the one `<answer>…</answer>` that ends the text.
        Strict = "strict",
    }
}

impl From<bool> for Extract {
    fn from(extract: bool) -> Self {
        if extract { Self::Fair } else { Self::None }
    }
}

/// How to read and score answers.
///
/// ```
/// use sumsmith::{Game, Judge, Puzzle, Verdict};
///
/// let game = Game::Countdown;
/// let puzzle = Puzzle::new(&[3, 6, 25, 50, 75, 100], 150, game.rules())?;
/// let judge = Judge { game, extract: false };
/// assert_eq!(judge.check(&puzzle, "75 × 100 ÷ 50").verdict, Verdict::Correct);
/// assert_eq!(judge.check(&puzzle, "75 / 50 * 100").reason, "75 ÷ 50 is not a whole number.");
/// # Ok::<(), sumsmith::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Judge {
    /// Whose points to give. The rules are the puzzle's own.
    pub game: Game,
    /// Whether to find the answer in a longer text, such as a model's.
    pub extract: bool,
}

/// What the judge says of one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// What a legal answer makes.
    pub value: Option<Number>,
    /// How far that is from the target.
    pub distance: Option<Number>,
    /// 10, 7, 5 or 0 in Countdown, and 1 or 0 in the other games.
    pub points: u8,
    /// The cause of the verdict, naming the number or the step.
    pub reason: Reason,
    /// The bytes of the text that the reason is about, if it is about a part.
    pub place: Option<Range<usize>>,
    /// Where extraction is on, the part of the text that was judged. It is empty if no answer was found.
    pub extracted: Option<String>,
}

/// What a reward needs to know of a text, with nothing put into words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Verdict,
    /// How far a legal answer is from the target.
    pub distance: Option<Number>,
    /// Whether the answer is readable and has an operation in it.
    pub has_operation: bool,
    /// Whether the answer is that there is no solution. That is unreadable to the judge, and a solver can check it.
    pub claims_no_solution: bool,
}

impl From<Refusal> for Judgement {
    fn from(Refusal { reason, place }: Refusal) -> Self {
        let verdict = reason.verdict();
        Self { verdict, value: None, distance: None, points: 0, reason, place, extracted: None }
    }
}

type Finding = Box<Refusal>;

impl Judge {
    /// Judges an expression, or working in steps. It takes any text, in time linear in its length.
    pub fn check(self, puzzle: &Puzzle, text: &str) -> Judgement {
        self.check_with(self.extract.into(), puzzle, text)
    }

    /// The same, finding the answer as `extract` says, whatever the judge's own setting.
    pub fn check_with(self, extract: Extract, puzzle: &Puzzle, text: &str) -> Judgement {
        let mut judgement = Self::read(extract, text, |steps| working::value(puzzle, steps))
            .map_or_else(|refusal| *refusal, |value| self.score(value, puzzle.target()));
        judgement.extracted = (extract != Extract::None).then(|| text[extract::locate(text)].to_owned());
        judgement
    }

    /// Judges a text for a reward.
    pub fn grade(extract: Extract, puzzle: &Puzzle, text: &str) -> Grade {
        let Judgement { verdict, distance, .. } = Self::default().check_with(extract, puzzle, text);
        Grade { verdict, distance, has_operation: verdict != Verdict::Unreadable, claims_no_solution: false }
    }

    /// Whether a text is in the format of [`Extract::Strict`], whatever its numbers. The rules say which signs there are.
    pub fn has_strict_format(_: Rules, text: &str) -> bool {
        text.trim_end().ends_with("</answer>") && Self::read(Extract::Strict, text, |_| Ok(())).is_ok()
    }

    /// The numbers still to hand after some working, with the newest last, or what is wrong with it.
    /// The working need not be finished, or even begun.
    pub fn tiles_after(self, puzzle: &Puzzle, text: &str) -> Result<Vec<Number>, Box<Judgement>> {
        if text.trim().is_empty() {
            return Ok(puzzle.numbers().to_vec());
        }
        Self::read(self.extract.into(), text, |steps| working::tiles(puzzle, steps))
    }

    fn read<T>(
        extract: Extract,
        text: &str,
        follow: impl FnOnce(&[Step]) -> Result<T, Finding>,
    ) -> Result<T, Box<Judgement>> {
        let extract = extract != Extract::None;
        let found = if extract && text.len() <= MAX_TEXT { extract::locate(text) } else { 0..text.len() };
        let steps = match found.len() {
            ..=MAX_ANSWER => grammar::read(&text[found.clone()]),
            length if extract && length > MAX_TEXT => Err(Reason::TextTooLong.into()),
            _ => Err(Reason::AnswerTooLong.into()),
        };
        steps.and_then(|steps| follow(&steps)).map_err(|mut refusal| {
            refusal.place = refusal.place.map(|place| found.start + place.start..found.start + place.end);
            Box::new((*refusal).into())
        })
    }

    /// The judgement on a legal answer that makes `value`.
    pub(crate) fn score(self, value: Number, target: &Number) -> Judgement {
        let distance = value.distance(target);
        let reason = match distance.is_zero() {
            true => Reason::Makes(value.clone()),
            false => Reason::Misses { value: value.clone(), target: target.clone() },
        };
        Judgement {
            verdict: reason.verdict(),
            points: self.game.points(&distance),
            value: Some(value),
            distance: Some(distance),
            reason,
            place: None,
            extracted: None,
        }
    }
}

//! Judges an answer exactly. It shares the rules with the search and nothing else, so each can test the other.

mod extract;
mod grammar;
mod spelling;
mod working;

use std::ops::Range;

use grammar::Step;
use working::short;

use crate::base::word_enum;
use crate::math::{Field, Number, Record};
use crate::rules::{Game, Puzzle};

/// The longest answer, in bytes.
pub const MAX_ANSWER: usize = 64 << 10;
/// The longest text to look for an answer in, in bytes.
pub const MAX_TEXT: usize = 4 << 20;
/// How deep brackets can go.
pub const MAX_DEPTH: usize = 200;

word_enum! {
    /// What the judge finds. The first of these that applies is given.
    Verdict as "verdict" {
        /// It is not arithmetic with whole numbers and `+ - * /`, or it is past a limit.
        Unreadable = "unreadable",
        /// It uses a number not given or too often, or leaves out one that must be used.
        WrongNumbers = "wrong_numbers",
        /// It has a step that the rules forbid, a division by 0, or an equation that is false.
        IllegalStep = "illegal_step",
        /// It is legal, but makes another value.
        OffTarget = "off_target",
        /// It is legal, and makes the target.
        Correct = "correct",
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
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// What a legal answer makes.
    pub value: Option<Number>,
    /// How far that is from the target.
    pub distance: Option<Number>,
    /// 10, 7, 5 or 0 in Countdown, and 1 or 0 in the other games.
    pub points: u8,
    /// The verdict in plain words, naming the number or the step.
    pub reason: String,
    /// The bytes of the text that the reason is about, if it is about a part.
    pub place: Option<Range<usize>>,
}

/// Something wrong with an answer.
struct Finding {
    reason: String,
    place: Option<Range<usize>>,
}

impl Finding {
    fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), place: None }
    }

    fn at(place: Range<usize>, reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), place: Some(place) }
    }
}

impl Judge {
    /// Judges an expression, or working in steps. It takes any text, in time linear in its length.
    pub fn check(self, puzzle: &Puzzle, text: &str) -> Judgement {
        self.read(text, |steps| working::value(puzzle, steps))
            .map_or_else(|refusal| *refusal, |value| self.score(value, puzzle.target().clone()))
    }

    /// The numbers still to hand after some working, with the newest last, or what is wrong with it.
    /// The working need not be finished, or even begun.
    pub fn tiles_after(self, puzzle: &Puzzle, text: &str) -> Result<Vec<Number>, Box<Judgement>> {
        if text.trim().is_empty() {
            return Ok(puzzle.numbers().to_vec());
        }
        self.read(text, |steps| working::tiles(puzzle, steps))
    }

    #[inline]
    fn read<T>(
        self,
        text: &str,
        follow: impl FnOnce(&[Step]) -> Result<T, (Verdict, Finding)>,
    ) -> Result<T, Box<Judgement>> {
        let found =
            if self.extract && text.len() <= MAX_TEXT { extract::locate(text) } else { 0..text.len() };
        let steps = match found.len() {
            ..=MAX_ANSWER => grammar::read(&text[found.clone()]),
            length if self.extract && length > MAX_TEXT => {
                Err(Finding::new("The text is too long: the limit is 4 MiB."))
            }
            _ => Err(Finding::new("The answer is too long: the limit is 64 KiB.")),
        };
        let followed =
            steps.map_err(|finding| (Verdict::Unreadable, finding)).and_then(|steps| follow(&steps));
        followed.map_err(|(verdict, Finding { reason, place })| {
            let place = place.map(|place| found.start + place.start..found.start + place.end);
            Box::new(Judgement { verdict, value: None, distance: None, points: 0, reason, place })
        })
    }

    fn score(self, value: Number, target: Number) -> Judgement {
        let distance = value.distance(&target);
        let (verdict, reason) = match distance.is_zero() {
            true => (Verdict::Correct, ["That makes ", &short(&value), "."].concat()),
            false => (
                Verdict::OffTarget,
                [
                    "That makes ",
                    &short(&value),
                    ", which is ",
                    &short(&distance),
                    " away from ",
                    &short(&target),
                    ".",
                ]
                .concat(),
            ),
        };
        Judgement {
            verdict,
            points: self.game.points(&distance),
            value: Some(value),
            distance: Some(distance),
            reason,
            place: None,
        }
    }
}

impl Judgement {
    /// The names of its fields as a [`Record`].
    pub const FIELDS: &[&str] = &["verdict", "value", "distance", "points", "reason"];
}

impl Record for Judgement {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        sink("verdict", Field::Word(self.verdict.name()));
        sink("value", self.value.as_ref().map_or(Field::Null, Field::Exact));
        sink("distance", self.distance.as_ref().map_or(Field::Null, Field::Exact));
        sink("points", Field::Integer(self.points.into()));
        sink("reason", Field::Text(&self.reason));
    }
}

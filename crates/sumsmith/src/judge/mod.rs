//! Judges an answer exactly. It shares the rules with the search and nothing else, so each can test the other.
//!
//! An answer passes through `extract` (where it is in the text), `reading` (what it says), `assign` (which tile each
//! number stands for) and `steps` (whether each step is legal). These give the verdicts in their order. None of them
//! sees the target, so no reading can be picked because it scores.

mod assign;
mod bounds;
mod extract;
mod follow;
mod minus;
mod reading;
mod reason;
mod steps;
mod working;

use std::ops::Range;

pub use bounds::{MAX_ANSWER, MAX_DEPTH, MAX_TEXT};
use follow::Followed;
pub(crate) use follow::{Operation, WrittenStep, follow};
pub(crate) use reason::Finding;
pub use reason::{Reason, Verdict};
use smallvec::SmallVec;
pub(crate) use working::{Held, Takes};
use working::{Place, Start, Working};

use crate::base::word_enum;
use crate::math::Number;
use crate::rules::{Game, Puzzle, Rules};

/// The longest answer, in bytes, that a reason repeats with the brackets that it lacks.
const LONGEST_MENDED: usize = 1 << 10;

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

impl From<Finding> for Judgement {
    fn from(Finding { reason, place }: Finding) -> Self {
        let verdict = reason.verdict();
        Self { verdict, value: None, distance: None, points: 0, reason, place, extracted: None }
    }
}

impl Judge {
    /// Judges an expression, or working in steps. It takes any text, in time linear in its length.
    #[inline]
    pub fn check(self, puzzle: &Puzzle, text: &str) -> Judgement {
        self.check_with(self.extract.into(), puzzle, text)
    }

    /// The same, finding the answer as `extract` says, whatever the judge's own setting.
    ///
    /// ```
    /// use sumsmith::{Extract, Game, Judge, Puzzle, Verdict};
    ///
    /// let puzzle = Puzzle::new(&[4, 6], 24, Game::TinyZero.rules())?;
    /// let verdict = |extract| Judge::default().check_with(extract, &puzzle, "**Answer:** 4 × 6").verdict;
    /// assert_eq!([Extract::Fair, Extract::Strict].map(verdict), [Verdict::Correct, Verdict::Unreadable]);
    /// # Ok::<(), sumsmith::PuzzleError>(())
    /// ```
    pub fn check_with(self, extract: Extract, puzzle: &Puzzle, text: &str) -> Judgement {
        let (rules, tiles) = (puzzle.rules(), tiles(puzzle));
        let start = Start { rules: &rules, tiles: &tiles, last: None, is_finished: true };
        let (found, working) = find(extract, text, &start);
        let answer = &text[found.clone()];
        let mut judgement = match value(&working, &start) {
            Ok(value) => self.score(value, puzzle.target()),
            Err(refusal) => placed(*refusal, &found),
        };
        if !working.lacks.is_empty() && !matches!(judgement.verdict, Verdict::Correct | Verdict::Unreadable) {
            let makes_target = |mended: &String| {
                value(&reading::read(mended, &start), &start).is_ok_and(|made| made == *puzzle.target())
            };
            if let Some(mended) = with_brackets(answer, &working.lacks).filter(makes_target) {
                judgement.reason = Reason::LacksBrackets { cause: Box::new(judgement.reason), mended };
            }
        }
        judgement.extracted = (extract != Extract::None)
            .then(|| if answer.len() > MAX_ANSWER { "" } else { answer }.to_owned());
        judgement
    }

    /// Judges a text for a reward.
    pub fn grade(extract: Extract, puzzle: &Puzzle, text: &str) -> Grade {
        let (rules, tiles) = (puzzle.rules(), tiles(puzzle));
        let start = Start { rules: &rules, tiles: &tiles, last: None, is_finished: true };
        let (_, working) = find(extract, text, &start);
        let (verdict, distance) = match value(&working, &start).map(|value| value.distance(puzzle.target())) {
            Ok(distance) if distance.is_zero() => (Verdict::Correct, Some(distance)),
            Ok(distance) => (Verdict::OffTarget, Some(distance)),
            Err(refusal) => (refusal.reason.verdict(), None),
        };
        Grade {
            verdict,
            distance,
            has_operation: verdict != Verdict::Unreadable && working.has_operation(),
            claims_no_solution: working.flaw.is_some_and(|flaw| flaw.reason == Reason::ClaimsNoSolution),
        }
    }

    /// Whether a text is in the format of [`Extract::Strict`], whatever its numbers. The rules say which signs
    /// there are. To say that there is no solution is in the format too.
    pub fn has_strict_format(rules: Rules, text: &str) -> bool {
        let start = Start { rules: &rules, tiles: &[], last: None, is_finished: true };
        find(Extract::Strict, text, &start).1.flaw.is_none_or(|flaw| flaw.reason == Reason::ClaimsNoSolution)
    }

    /// The numbers still to hand after some working, with the newest last, or what is wrong with it.
    /// The working need not be finished, or even begun.
    pub fn tiles_after(self, puzzle: &Puzzle, text: &str) -> Result<Vec<Number>, Box<Judgement>> {
        if text.trim().is_empty() {
            return Ok(puzzle.numbers().to_vec());
        }
        let (rules, tiles) = (puzzle.rules(), tiles(puzzle));
        let start = Start { rules: &rules, tiles: &tiles, last: None, is_finished: false };
        let found = locate(self.extract.into(), text, &start)
            .map_err(|reason| Judgement::from(Finding { reason, place: None }))?;
        let Followed { steps, refusal } = follow(&rules, &tiles, None, &text[found.clone()]);
        if let Some(refusal) = refusal {
            return Err(Box::new(placed(*refusal, &found)));
        }
        let operations = || steps.iter().flat_map(|step| &step.operations);
        let newest = steps.last().map(|step| &step.outcome);
        let mut left: Vec<_> =
            puzzle.numbers().iter().chain(operations().map(|done| &done.step.result)).map(Some).collect();
        for &tile in operations().flat_map(|done| &done.takes).chain(newest.map(|(_, takes)| takes)).flatten()
        {
            left[tile] = None;
        }
        Ok(left.into_iter().flatten().cloned().chain(newest.map(|(operand, _)| operand.value())).collect())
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

#[inline]
fn tiles(puzzle: &Puzzle) -> SmallVec<[Held; 8]> {
    puzzle.numbers().iter().map(|number| Held { value: number.clone(), is_given: true }).collect()
}

/// Where the answer is.
#[inline]
fn locate(extract: Extract, text: &str, start: &Start) -> Result<Place, Reason> {
    match extract {
        Extract::None => Ok(0..text.len()),
        _ if text.len() > MAX_TEXT => Err(Reason::TextTooLong),
        Extract::Fair => {
            extract::fair(text, start.rules.extras, |all| reading::read(&text[all], start).flaw.is_none())
        }
        Extract::Strict => extract::strict(text),
    }
}

/// Where the answer is, and what it says.
#[inline]
fn find(extract: Extract, text: &str, start: &Start) -> (Place, Working) {
    let found = match locate(extract, text, start) {
        Ok(found) => found,
        Err(reason) => return (0..0, Working { flaw: Some(reason.into()), ..Working::default() }),
    };
    let mut working = reading::read(&text[found.clone()], start);
    if working.flaw.is_some() && extract::claims_no_solution(&text[found.clone()]) {
        working.flaw = Some(Reason::ClaimsNoSolution.into());
    } else if working.flaw.is_none() && extract == Extract::Strict && working.is_elaborate {
        working.flaw = Some(Reason::NotStrict.into());
    }
    (found, working)
}

/// What finished working makes, or the first verdict that applies to it.
#[inline]
fn value(working: &Working, start: &Start) -> Result<Number, Box<Finding>> {
    working.flaw.clone().map_or(Ok(()), Err)?;
    let choices = assign::assign(working, working.lines.len(), start)?;
    working
        .lines
        .iter()
        .try_fold(Number::ZERO, |_, line| steps::work_out(working, &choices, line, start.rules))
}

/// The judgement on a refusal of the answer at `found`, with its place in the whole text.
fn placed(Finding { reason, place }: Finding, found: &Place) -> Judgement {
    Finding { reason, place: place.map(|place| found.start + place.start..found.start + place.end) }.into()
}

/// The answer with brackets around each of `places`.
fn with_brackets(answer: &str, places: &[Place]) -> Option<String> {
    let mut mended = Some(answer).filter(|answer| answer.len() <= LONGEST_MENDED)?.to_owned();
    let mut brackets: Vec<_> =
        places.iter().flat_map(|place| [(place.start, '('), (place.end, ')')]).collect();
    brackets.sort_unstable_by_key(|&(at, bracket)| std::cmp::Reverse((at, bracket == '(')));
    brackets.into_iter().for_each(|(at, bracket)| mended.insert(at, bracket));
    Some(mended)
}

//! Accuracy and pass@k over many answers.

use std::borrow::Cow;
use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::fields::{counted, keys};
use crate::batch::key::Key;
use crate::judge::Verdict;
use crate::math::{Field, Record};
use crate::people::{Level, Rating};
use crate::rules::{Game, Puzzle};
use crate::search::Solver;

/// How some answers did. Answers to the same puzzle, in any order of its numbers, are samples of it.
///
/// ```
/// use sumsmith::{Game, Puzzle, Summary, Verdict};
///
/// let (puzzle, mut summary) = (Puzzle::new(&[2, 3], 6, Game::TinyZero.rules())?, Summary::default());
/// summary.add(&puzzle, Verdict::Correct);
/// summary.add(&puzzle, Verdict::OffTarget);
/// assert_eq!(summary.pass_at(), [(1, 0.5), (2, 1.0)]);
/// # Ok::<(), sumsmith::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Summary {
    by_verdict: [u64; Verdict::ALL.len()],
    /// For each puzzle, how many samples it has and how many of them are correct.
    samples: HashMap<Key, (u32, u32)>,
}

impl Summary {
    /// The names of its fields as a [`Record`].
    pub const FIELDS: &[&str] = &["answers", "puzzles", "correct", "accuracy", "by_verdict", "pass_at"];

    /// Counts one answer.
    pub fn add(&mut self, puzzle: &Puzzle, verdict: Verdict) {
        self.by_verdict[verdict as usize] += 1;
        let (samples, correct) = self.samples.entry(keys(puzzle).1).or_default();
        *samples += 1;
        *correct += u32::from(verdict == Verdict::Correct);
    }

    /// How many answers there are.
    pub fn answers(&self) -> u64 {
        self.by_verdict.iter().sum()
    }

    /// How many different puzzles they answer.
    pub fn puzzles(&self) -> u64 {
        self.samples.len() as u64
    }

    /// How many got this verdict.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.by_verdict[verdict as usize]
    }

    /// The share of answers that are correct, if there are any.
    pub fn accuracy(&self) -> Option<f64> {
        (self.answers() > 0).then(|| self.count(Verdict::Correct) as f64 / self.answers() as f64)
    }

    /// For k = 1, 2, 4, … up to the fewest samples that a puzzle has: the chance that k of a puzzle's samples,
    /// drawn without putting back, hold a correct one. It is the unbiased estimate of pass@k.
    pub fn pass_at(&self) -> Vec<(u32, f64)> {
        // A sum of floats depends on its order, so alike puzzles are counted and then taken in a fixed one.
        let mut alike = BTreeMap::<(u32, u32), u64>::new();
        self.samples.values().for_each(|&counts| *alike.entry(counts).or_default() += 1);
        let fewest = alike.keys().next().map_or(0, |&(samples, _)| samples);
        let pass = |k: u32, (samples, correct): (u32, u32)| {
            let misses =
                |drawn| f64::from((samples - correct).saturating_sub(drawn)) / f64::from(samples - drawn);
            1.0 - (0..k).map(misses).product::<f64>()
        };
        let mean = |k| {
            alike.iter().map(|(&counts, &puzzles)| puzzles as f64 * pass(k, counts)).sum::<f64>()
                / self.puzzles() as f64
        };
        (0..u32::BITS).map(|bit| 1 << bit).take_while(|&k| k <= fewest).map(|k| (k, mean(k))).collect()
    }
}

impl Record for Summary {
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        sink("answers", counted(self.answers()));
        sink("puzzles", counted(self.puzzles()));
        sink("correct", counted(self.count(Verdict::Correct)));
        sink("accuracy", self.accuracy().map_or(Field::Null, Field::Float));
        sink(
            "by_verdict",
            Field::Map(&|entry| {
                Verdict::ALL.iter().for_each(|&verdict| entry(verdict.name(), counted(self.count(verdict))))
            }),
        );
        sink(
            "pass_at",
            Field::Map(&|entry| {
                self.pass_at().into_iter().for_each(|(k, pass)| entry(&k.to_string(), Field::Float(pass)))
            }),
        );
    }
}

/// A [`Summary`] for each group of answers.
#[derive(Clone, Debug, Default)]
pub struct Summaries(HashMap<String, Summary>);

impl Summaries {
    /// What can be grouped by without a column of that name.
    pub const WORKED_OUT: &[&str] = &["size", "level"];

    /// The name of a row's group when grouping `by` a column, in which it has `cell`. A size or a level that the
    /// row lacks is worked out, and a row with nothing is in the group `none`.
    pub fn group_of<'a>(
        by: &str,
        cell: Option<&'a str>,
        puzzle: &Puzzle,
        game: Game,
        solver: &mut Solver,
    ) -> Cow<'a, str> {
        match (cell.filter(|cell| !cell.is_empty()), by) {
            (Some(cell), _) => cell.into(),
            (None, "size") => puzzle.numbers().len().to_string().into(),
            (None, "level") => match solver.rate(puzzle, game).1 {
                Rating::Unknown(_) => "unknown",
                rating => rating.level().map_or("none", Level::name),
            }
            .into(),
            (None, _) => "none".into(),
        }
    }

    /// Counts one answer in its group.
    pub fn add(&mut self, group: &str, puzzle: &Puzzle, verdict: Verdict) {
        self.0.entry_ref(group).or_default().add(puzzle, verdict);
    }

    /// The groups: numbers rising, then levels from easy to hard, then other names in alphabetical order.
    pub fn into_groups(self) -> Vec<(String, Summary)> {
        let rank = |name: &str| {
            (
                name.parse().unwrap_or(f64::INFINITY),
                name.parse::<Level>().map_or(usize::MAX, |level| level as usize),
            )
        };
        let mut groups = Vec::from_iter(self.0);
        groups.sort_by(|(a, _), (b, _)| {
            let ((a_number, a_level), (b_number, b_level)) = (rank(a), rank(b));
            a_number.total_cmp(&b_number).then((a_level, a).cmp(&(b_level, b)))
        });
        groups
    }
}

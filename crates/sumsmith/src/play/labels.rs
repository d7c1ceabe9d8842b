//! Each step of some working, labelled by whether the target can still be made after it.

use super::position::Position;
use crate::base::word_enum;
use crate::judge::Judgement;
use crate::limits::Stop;
use crate::math::{Field, Number, Record};
use crate::rules::Puzzle;
use crate::search::Solver;

word_enum! {
    /// What one step is worth.
    #[non_exhaustive]
    Label as "label" {
        /// It is legal, and the target can still be made.
        Good = "good",
        /// It is legal, and it is proved that the target can no longer be made.
        DeadEnd = "dead_end",
        /// The judge refuses it.
        Illegal = "illegal",
        /// It is legal, and a limit stopped the search.
        Unknown = "unknown",
    }
}

impl From<Result<bool, Stop>> for Label {
    fn from(can_finish: Result<bool, Stop>) -> Self {
        can_finish.map_or(Self::Unknown, |can| if can { Self::Good } else { Self::DeadEnd })
    }
}

/// The labels of some working, which may be unfinished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labels {
    /// One for each written step, up to the first that is illegal.
    pub labels: Vec<Label>,
    /// What is to hand after the last legal step.
    pub left: Vec<Number>,
    /// The limit that left a label unknown.
    pub stop: Option<Stop>,
}

impl Labels {
    /// The names of its fields as a [`Record`].
    pub const FIELDS: &[&str] = &["labels", "left"];
}

impl Record for Labels {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        sink(
            "labels",
            Field::List(&|item| self.labels.iter().for_each(|label| item(Field::Word(label.name())))),
        );
        sink("left", Field::List(&|item| self.left.iter().for_each(|number| item(Field::Exact(number)))));
    }
}

impl Solver {
    /// Labels the steps of the answer that `judgement` is about, which is `text` or was found in it.
    pub fn label_judged(&mut self, puzzle: &Puzzle, text: &str, judgement: &Judgement) -> Labels {
        self.label(&Position::new(puzzle.clone()), judgement.extracted.as_deref().unwrap_or(text))
    }

    /// Labels each step of `working`, which goes on from `start`.
    ///
    /// ```
    /// use sumsmith::{Game, Label, Position, Puzzle, Solver};
    ///
    /// let start = Position::new(Puzzle::new(&[4, 5, 6, 10], 24, Game::TwentyFour.rules())?);
    /// let labels = Solver::default().label(&start, "10 - 4 = 6, 5 + 6 = 11").labels;
    /// assert_eq!(labels, [Label::Good, Label::DeadEnd]);
    /// # Ok::<(), sumsmith::PuzzleError>(())
    /// ```
    pub fn label(&mut self, start: &Position, working: &str) -> Labels {
        let entry = start.follow(working);
        let after = |step: usize| entry.after(entry.step_ends[step], start);
        let (mut labels, mut stop) = (vec![Label::Good; entry.step_ends.len()], None);
        // The later a position, the smaller its search, and every step before a good one is good.
        for (step, label) in labels.iter_mut().enumerate().rev() {
            let can_finish = self.can_finish(after(step));
            (*label, stop) = (can_finish.into(), stop.or(can_finish.err()));
            if *label == Label::Good {
                break;
            }
        }
        let last = entry.after(entry.moves.len(), start);
        labels.extend(entry.refusal.is_some().then_some(Label::Illegal));
        Labels { labels, left: last.tiles().iter().map(|tile| tile.value().clone()).collect(), stop }
    }
}

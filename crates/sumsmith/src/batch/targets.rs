//! A whole range of targets for one set of numbers.

use crate::limits::{Limits, Stop};
use crate::math::Number;
use crate::rules::{Arithmetic, DeckError, Puzzle, Rules, Span};
use crate::search::tuned::{Task, ones};
use crate::search::{Answer, Solver};

/// Targets are solved in runs of this many, which share their tables. The length is fixed so that the
/// expressions do not depend on the number of threads.
const RUN: usize = 32;

/// What it takes to make one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// This many numbers, and no fewer.
    Numbers(u8),
    /// It cannot be made.
    Impossible,
    /// A limit stopped the search.
    Unknown(Stop),
}

/// One set of numbers with a range of targets.
///
/// ```
/// use sumsmith::{Game, Limits, Need, Targets};
///
/// let game = Game::Countdown;
/// let targets = Targets::new(&[3, 7, 9, 25, 50, 100], game.range(), game.rules())?;
/// let map = targets.map(&Limits::default());
/// assert_eq!((map[0], map[3]), (Need::Numbers(1), Need::Numbers(2)));
/// # Ok::<(), sumsmith::DeckError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Targets {
    /// With the first target.
    puzzle: Puzzle,
    range: Span,
}

impl Targets {
    /// Checks the numbers and the range against the limits and the rules.
    pub fn new(numbers: &[i64], range: Span, rules: Rules) -> Result<Self, DeckError> {
        Self::from_numbers(numbers.iter().map(|&number| number.into()), range, rules)
    }

    /// The same for numbers that may be fractions.
    pub fn from_numbers(
        numbers: impl IntoIterator<Item = Number>,
        range: Span,
        rules: Rules,
    ) -> Result<Self, DeckError> {
        let puzzle = Puzzle::from_numbers(numbers, range.first().into(), rules)?;
        range.checked_count(rules).map(|_| Self { puzzle, range })
    }

    /// The fewest numbers for each target, in order, without the expressions.
    pub fn map(&self, limits: &Limits) -> Vec<Need> {
        let (numbers, rules) = (self.puzzle.numbers(), self.puzzle.rules());
        // Beyond this, making everything costs more than asking for each target.
        let sweepable = if rules.arithmetic == Arithmetic::Rational { 5 } else { 7 };
        let reach = Task::of(&self.puzzle).filter(|_| numbers.len() <= sweepable).map(|task| {
            Solver::new(limits.clone()).within_limits(|workspace, budget| {
                workspace.tuned.search.sweep(task.numbers(), numbers.len(), self.range, rules, budget)
            })
        });
        let Some(Ok(reach)) = reach else {
            let mut needs = Vec::new();
            _ = self.for_each_answer(limits, |answers| -> Result<(), Stop> {
                needs.extend(answers.iter().map(need));
                Ok(())
            });
            needs.resize(self.range.count() as usize, Need::Unknown(Stop::Cancelled));
            return needs;
        };
        let mut needs = vec![Need::Impossible; self.range.count() as usize];
        let mut known = vec![0; needs.len().div_ceil(64)];
        for size in rules.sizes(numbers.len()) {
            for made in reach.level(size) {
                for ((made, known), needs) in made.zip(&mut known).zip(needs.chunks_mut(64)) {
                    ones(made & !*known).for_each(|bit| needs[bit] = Need::Numbers(size as u8));
                    *known |= made;
                }
            }
        }
        needs
    }

    /// Solves every target, and gives `receive` the answers in order, some at a time.
    pub fn for_each_answer<E: From<Stop>>(
        &self,
        limits: &Limits,
        mut receive: impl FnMut(Vec<Answer>) -> Result<(), E>,
    ) -> Result<(), E> {
        let starts: Vec<i64> = self.range.iter().step_by(RUN).collect();
        let runs_at_once = limits.threads * if self.puzzle.numbers().len() > 7 { 1 } else { 64 };
        for starts in starts.chunks(runs_at_once) {
            let runs = Solver::map(limits, starts, |solver, &start| {
                let targets = (start..=self.range.last()).take(RUN).take_while(|_| !limits.is_cancelled());
                let solve = |target| {
                    solver.within_limits(|workspace, budget| {
                        workspace.solve_next(&self.puzzle.with_target(target), target == start, budget)
                    })
                };
                targets.map(solve).collect::<Vec<_>>()
            })?;
            runs.into_iter().try_for_each(&mut receive)?;
        }
        Ok(())
    }
}

fn need(answer: &Answer) -> Need {
    match (answer.stop(), answer.expression()) {
        (Some(stop), _) => Need::Unknown(stop),
        (None, Some(expression)) if answer.is_exact() => Need::Numbers(expression.used() as u8),
        (None, _) => Need::Impossible,
    }
}

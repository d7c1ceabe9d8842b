//! A whole range of targets for one set of numbers.

use super::job::Job;
use crate::limits::{Budget, Limits, Stage, Stop};
use crate::math::Number;
use crate::rules::{DeckError, Puzzle, Rules, Span};
use crate::search::general::General;
use crate::search::tuned::{Chart, Task, ones};
use crate::search::{Answer, RangeEngine, Solver, Team, Workspace};

/// The most answers that are held at a time.
const HELD: usize = 1024;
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

/// One set of numbers with a range of targets. [`Limits::timeout`] is for the whole range, and the targets that
/// it leaves unsettled are unknown.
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
        let (mut job, count) = (Job::start(limits), self.range.count());
        let mut engine = RangeEngine::for_needs(&self.puzzle, count);
        if let RangeEngine::Sweep(task) = &engine {
            match self.sweep(task, limits) {
                Ok(needs) => return needs,
                Err(Stop::Memory) => engine = RangeEngine::for_answers(&self.puzzle, count),
                Err(stop) => return vec![Need::Unknown(stop); count as usize],
            }
        }
        let mut needs = Vec::with_capacity(count as usize);
        let ended = if let RangeEngine::OneByOne = engine {
            self.one_by_one(
                &mut job,
                |_| Need::Unknown(Stop::Timeout),
                need,
                |some| {
                    needs.extend(some);
                    Ok(())
                },
            )
        } else {
            self.for_each_answer(&job.left(), |answers| {
                needs.extend(answers.iter().map(Need::of));
                job.report(Stage::Targets, needs.len() as u64, count);
                Ok(())
            })
        };
        if let Err(stop) = ended {
            needs.resize(count as usize, Need::Unknown(stop));
        }
        needs
    }

    fn sweep(&self, task: &Task, limits: &Limits) -> Result<Vec<Need>, Stop> {
        let (numbers, rules) = (task.numbers(), task.rules());
        let reach = Solver::new(limits.clone()).within_limits(|workspace, budget| {
            workspace.tuned.search.sweep(numbers, numbers.len(), self.range, rules, budget)
        })?;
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
        Ok(needs)
    }

    /// Solves every target, and gives `receive` the answers in order, some at a time. It fails only if
    /// `receive` does, or the monitor cancels.
    pub fn for_each_answer<E: From<Stop>>(
        &self,
        limits: &Limits,
        receive: impl FnMut(Vec<Answer>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut job = Job::start(limits);
        match RangeEngine::for_answers(&self.puzzle, self.range.count()) {
            RangeEngine::General => return self.by_general_search(&job, receive),
            RangeEngine::Chart => {
                let budget = Budget::new(limits);
                // Where its lists do not fit, searches settle what they can.
                if let Ok(chart) = Chart::new(&self.puzzle, &budget) {
                    return self.in_pieces(&chart, Chart::most_targets(&budget), &mut job, receive);
                }
            }
            _ => {}
        }
        self.one_by_one(&mut job, |puzzle| unknown(puzzle, Stop::Timeout), answer, receive)
    }

    fn by_general_search<E: From<Stop>>(
        &self,
        job: &Job,
        mut receive: impl FnMut(Vec<Answer>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut done, mut failure) = (0, None);
        let ended = General::for_each_answer(&self.puzzle, self.range, &job.limits, |answers| {
            done += answers.len() as u64;
            job.report(Stage::Targets, done, self.range.count());
            failure = receive(answers).err();
            if failure.is_some() { Err(Stop::Cancelled) } else { Ok(()) }
        });
        match ended {
            Ok(()) => Ok(()),
            Err(Stop::Cancelled) => Err(failure.unwrap_or_else(|| Stop::Cancelled.into())),
            Err(stop) => {
                let rest = self.range.iter().skip(done as usize);
                hand_over(rest.map(|target| unknown(self.puzzle.with_target(target), stop)), receive)
            }
        }
    }

    /// Reads the answers off a chart, with a pass for each `length` of the range.
    fn in_pieces<E: From<Stop>>(
        &self,
        chart: &Chart,
        length: u64,
        job: &mut Job,
        mut receive: impl FnMut(Vec<Answer>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut done = 0;
        for piece in self.range.pieces(length) {
            let outcomes = chart.answer(piece, &Budget::new(&job.left())).zip(piece.iter());
            let answers =
                outcomes.map(|(outcome, target)| outcome.into_answer(&self.puzzle.with_target(target)));
            hand_over(answers, |some| {
                if job.limits.is_cancelled() {
                    return Err(Stop::Cancelled.into());
                }
                done += some.len() as u64;
                job.report(Stage::Targets, done, self.range.count());
                job.off_the_clock(|| receive(some))
            })?;
        }
        Ok(())
    }

    /// Runs `search` on each target while there is time, and `late` on the rest.
    fn one_by_one<R: Send, E: From<Stop>>(
        &self,
        job: &mut Job,
        late: impl Fn(Puzzle) -> R + Sync,
        search: impl Fn(&Job, &mut Workspace, &Puzzle, bool, &Budget) -> R + Sync,
        mut receive: impl FnMut(Vec<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        let team = Team::default();
        let at_once = (job.limits.threads * RUN).max(if self.puzzle.numbers().len() > 7 { 0 } else { HELD });
        for piece in self.range.pieces(at_once as u64) {
            job.report(Stage::Targets, piece.first().abs_diff(self.range.first()), self.range.count());
            let runs = team.map(&job.limits, &Vec::from_iter(piece.pieces(RUN as u64)), |solver, run| {
                job.govern(solver);
                let settle = |target| {
                    let puzzle = self.puzzle.with_target(target);
                    if job.is_late() {
                        return late(puzzle);
                    }
                    solver.within_limits(|workspace, budget| {
                        search(job, workspace, &puzzle, target == run.first(), budget)
                    })
                };
                run.iter().take_while(|_| !job.limits.is_cancelled()).map(settle).collect::<Vec<_>>()
            })?;
            job.off_the_clock(|| runs.into_iter().try_for_each(&mut receive))?;
        }
        Ok(())
    }
}

impl Need {
    /// What an answer shows about its target.
    pub fn of(answer: &Answer) -> Self {
        match (answer.stop(), answer.expression()) {
            (Some(stop), _) => Self::Unknown(stop),
            (None, Some(expression)) if answer.is_exact() => Self::Numbers(expression.used() as u8),
            (None, _) => Self::Impossible,
        }
    }
}

fn answer(job: &Job, workspace: &mut Workspace, puzzle: &Puzzle, is_first: bool, budget: &Budget) -> Answer {
    let mut answer = workspace.solve_next(puzzle, is_first, budget);
    answer.stop = answer.stop.map(|stop| job.cause(stop));
    answer
}

fn need(job: &Job, workspace: &mut Workspace, puzzle: &Puzzle, is_first: bool, budget: &Budget) -> Need {
    let fewest = workspace.fewest(puzzle, is_first, budget).map_err(|stop| job.cause(stop));
    fewest.map_or_else(Need::Unknown, |used| used.map_or(Need::Impossible, |used| Need::Numbers(used as u8)))
}

fn unknown(puzzle: Puzzle, stop: Stop) -> Answer {
    Answer { puzzle, best: None, stop: Some(stop) }
}

/// Gives `receive` all the answers, some at a time.
fn hand_over<E>(
    mut answers: impl Iterator<Item = Answer>,
    mut receive: impl FnMut(Vec<Answer>) -> Result<(), E>,
) -> Result<(), E> {
    while let some = Vec::from_iter(answers.by_ref().take(HELD))
        && !some.is_empty()
    {
        receive(some)?;
    }
    Ok(())
}

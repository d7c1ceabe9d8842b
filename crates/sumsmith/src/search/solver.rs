//! The front door: solving within limits, alone or as one of a team of threads.

use std::sync::{Arc, Mutex, PoisonError};

use super::answer::{Answer, Solutions};
use super::engine::Workspace;
use crate::limits::{Budget, Limits, Stop, on_own_thread, on_threads};
use crate::rules::Puzzle;

/// A solver keeps no more memory than this between puzzles.
const KEPT_BYTES: usize = 16 << 20;

/// Solves puzzles within some [`Limits`]. Keep one for many puzzles: it reuses its memory.
///
/// ```
/// use sumsmith::{Game, Puzzle, Solver, Status};
///
/// let mut solver = Solver::default();
/// let puzzle = Puzzle::new(&[1, 1, 2, 2, 3, 3], 999, Game::Countdown.rules())?;
/// let answer = solver.solve(&puzzle);
/// assert_eq!((answer.status(), answer.value()), (Status::Closest, Some(81.into())));
/// # Ok::<(), sumsmith::PuzzleError>(())
/// ```
#[derive(Default)]
pub struct Solver {
    limits: Limits,
    workspace: Box<Workspace>,
    /// The bytes that the workspace holds.
    held: usize,
    /// Shared by a team. Its holder may use most of the memory and all the threads.
    turn: Option<Arc<Mutex<()>>>,
}

impl Solver {
    /// A solver that keeps to `limits`, and uses all their threads for one hard puzzle.
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// Changes the limits for the puzzles to come.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Runs `worker` on each of the threads that `limits` allow, with a solver of its own.
    ///
    /// The solvers keep to the limits together. A puzzle that outgrows one solver's share of the
    /// memory waits its turn, and then has most of the memory and all the threads.
    pub fn team(limits: &Limits, worker: impl Fn(&mut Self) + Sync) {
        Team::default().run(limits, worker);
    }

    /// Applies `work` to every item with a [team](Self::team), and gives the results in order.
    ///
    /// ```
    /// use sumsmith::{Game, Limits, Puzzle, Solver};
    ///
    /// let puzzles: Vec<_> = (1..=2).map(|n| Puzzle::new(&[n, 2, 3, 4], 24, Game::TwentyFour.rules()).unwrap()).collect();
    /// let answers = Solver::map(&Limits { threads: 2, ..Limits::default() }, &puzzles, Solver::solve).unwrap();
    /// assert!(answers.iter().all(|answer| answer.is_exact()));
    /// ```
    pub fn map<T: Sync, R: Send>(
        limits: &Limits,
        items: &[T],
        work: impl Fn(&mut Self, &T) -> R + Sync,
    ) -> Result<Vec<R>, Stop> {
        Team::default().map(limits, items, work)
    }

    /// The value nearest the target, by an expression with the fewest numbers.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Answer {
        self.within_limits(|workspace, budget| workspace.solve(puzzle, budget))
    }

    /// The answer, and every distinct way to make the target.
    ///
    /// ```
    /// use sumsmith::{Game, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new(&[1, 1, 2, 12], 24, Game::TwentyFour.rules())?;
    /// let (_, solutions) = Solver::default().solve_all(&puzzle);
    /// assert_eq!(solutions.count(), Some(2));
    /// # Ok::<(), sumsmith::PuzzleError>(())
    /// ```
    pub fn solve_all(&mut self, puzzle: &Puzzle) -> (Answer, Solutions) {
        self.within_limits(|workspace, budget| workspace.solve_all(puzzle, budget))
    }

    /// Runs one job on a fresh budget.
    #[inline]
    pub(crate) fn within_limits<T: Send>(
        &mut self,
        mut job: impl FnMut(&mut Workspace, &Budget) -> T + Send,
    ) -> T {
        let mut budget = if self.turn.is_some() {
            Budget::for_team_member(&self.limits)
        } else {
            Budget::new(&self.limits)
        };
        budget.hold(self.held);
        let result = job(&mut self.workspace, &budget);
        self.held = budget.bytes_used();
        if self.held <= KEPT_BYTES.min(budget.bytes_left()) && budget.stopped().is_none() {
            return result;
        }
        (*self.workspace, self.held) = (Workspace::default(), 0);
        let Some(turn) = self.turn.as_ref().filter(|_| budget.stopped() == Some(Stop::Memory)) else {
            return result;
        };
        drop(result);
        let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
        on_own_thread(|| job(&mut Workspace::default(), &Budget::for_team_turn(&self.limits)))
    }
}

/// Solvers that work side by side, and keep their memory from one job to the next.
#[derive(Default)]
pub(crate) struct Team {
    idle: Mutex<Vec<Solver>>,
}

impl Team {
    /// See [`Solver::team`].
    fn run(&self, limits: &Limits, worker: impl Fn(&mut Solver) + Sync) {
        let turn = (limits.threads > 1).then(Arc::default);
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let member = || {
            let kept = idle().pop().unwrap_or_default();
            let mut solver = Solver { limits: limits.clone(), turn: turn.clone(), ..kept };
            worker(&mut solver);
            idle().push(solver);
        };
        on_threads(limits.threads, member, || _ = limits.is_cancelled());
    }

    /// See [`Solver::map`].
    pub fn map<T: Sync, R: Send>(
        &self,
        limits: &Limits,
        items: &[T],
        work: impl Fn(&mut Solver, &T) -> R + Sync,
    ) -> Result<Vec<R>, Stop> {
        let limits = Limits { threads: limits.threads.clamp(1, items.len().max(1)), ..limits.clone() };
        let chunk = (items.len() / (64 * limits.threads)).clamp(1, 256);
        let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
        let queue = Mutex::new(items.chunks(chunk).zip(results.chunks_mut(chunk)));
        self.run(&limits, |solver| {
            while let Some((items, results)) = queue.lock().ok().and_then(|mut queue| queue.next())
                && !limits.is_cancelled()
            {
                items.iter().zip(results).for_each(|(item, result)| *result = Some(work(solver, item)));
            }
        });
        results.into_iter().collect::<Option<_>>().filter(|_| !limits.is_cancelled()).ok_or(Stop::Cancelled)
    }
}

//! Rounds in a row, with the clock and the score.

use std::time::Duration;

use super::action::Refusal;
use super::hint::Hint;
use super::round::{Ending, Round};
use super::turn::Turn;
use crate::rules::{Game, Puzzle};
use crate::search::Solver;

/// The points of the rounds that are over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// How many rounds.
    pub rounds: u64,
    /// The points won.
    pub points: u64,
    /// The points that could have been.
    pub possible: u64,
}

/// Every rule of play, for any front end. It never reads a clock: `now` is the time since any fixed moment.
///
/// As on TV, a round scores the best value that the player has made, or the one that they pick.
///
/// ```
/// use std::time::Duration;
/// use sumsmith::{Game, Match, Puzzle, Turn};
///
/// let game = Game::Countdown;
/// let mut contest = Match::new(game);
/// contest.set_clock(Some(Match::CLOCK), Duration::ZERO);
/// contest.start(Puzzle::new(&[50, 2, 4, 5, 6, 1], 963, game.rules())?, Duration::ZERO);
/// contest.take(Turn::Enter("50 - 2 = 48, 48 * 4 = 192, 192 * 5 = 960, 6 + 1 = 7".into()), Duration::ZERO)?;
/// contest.tick(Duration::from_secs(31));
/// assert_eq!(contest.score().points, 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    game: Game,
    /// The time allowed for a round, and when the present round's began.
    clock: Option<Duration>,
    started: Duration,
    round: Option<Round>,
    /// Of the rounds before the present one.
    earlier: Score,
}

impl Match {
    /// The time for a round on TV.
    pub const CLOCK: Duration = Duration::from_secs(30);

    /// A match with no round yet, and no clock. `game` gives the points.
    pub fn new(game: Game) -> Self {
        Self::resume(game, Score::default())
    }

    /// A match that goes on from this [score](Self::earlier_score).
    pub fn resume(game: Game, earlier: Score) -> Self {
        Self { game, clock: None, started: Duration::ZERO, round: None, earlier }
    }

    /// Sets the time allowed for each round. One that is under way goes on, and has all of it from `now`.
    pub fn set_clock(&mut self, clock: Option<Duration>, now: Duration) {
        self.tick(now);
        (self.clock, self.started) = (clock, now);
    }

    /// Begins the next round. One that is still under way does not count.
    pub fn start(&mut self, puzzle: Puzzle, now: Duration) {
        self.tick(now);
        (self.earlier, self.started) = (self.score(), now);
        self.round = Some(Round::new(self.game, puzzle));
    }

    /// The round under way, or the one that has just ended.
    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    fn under_way(&mut self) -> Result<&mut Round, Refusal> {
        self.round.as_mut().filter(|round| round.ending().is_none()).ok_or(Refusal::RoundOver)
    }

    /// What is left on the clock, if it is running.
    pub fn time_left(&self, now: Duration) -> Option<Duration> {
        let clock = self.clock.filter(|_| self.round().is_some_and(|round| round.ending().is_none()))?;
        Some(clock.saturating_sub(now.saturating_sub(self.started)))
    }

    /// Ends the round if its time is up.
    pub fn tick(&mut self, now: Duration) {
        if self.time_left(now) == Some(Duration::ZERO)
            && let Ok(round) = self.under_way()
        {
            round.end(Ending::TimeUp);
        }
    }

    /// Takes one turn. One that comes too late ends the round, and is refused.
    pub fn take(&mut self, turn: Turn, now: Duration) -> Result<(), Refusal> {
        self.tick(now);
        self.under_way()?.take(turn)
    }

    /// What to try next. Each hint in a row gives one more line.
    pub fn hint(&mut self, solver: &mut Solver, now: Duration) -> Result<Hint, Refusal> {
        self.tick(now);
        Ok(self.under_way()?.hint(solver))
    }

    /// The score, with the present round if it is over.
    pub fn score(&self) -> Score {
        let Some((round, won)) = self.round().and_then(|round| Some((round, round.points()?))) else {
            return self.earlier;
        };
        let Score { rounds, points, possible } = self.earlier;
        Score {
            rounds: rounds + 1,
            points: points + u64::from(won),
            possible: possible + u64::from(round.most_points()),
        }
    }

    /// The score before the present round. With that round's puzzle and turns, it is all that need be stored.
    pub fn earlier_score(&self) -> Score {
        self.earlier
    }
}

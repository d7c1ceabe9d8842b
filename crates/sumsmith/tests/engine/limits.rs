use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use sumsmith::{Game, Limits, Monitor, Progress, Puzzle, Solver, Status, Stop};

use crate::solve::verified;

fn hopeless(game: Game) -> Puzzle {
    let numbers: Vec<_> = (1..=14).map(|place| 100_000_007 * place + place * place * place).collect();
    Puzzle::new(&numbers, 999_999_999_999_999_989, game.rules()).unwrap()
}

/// Cancels once it has heard of progress a few times.
#[derive(Default)]
pub struct Impatient(AtomicUsize);

impl Monitor for Impatient {
    fn cancelled(&self) -> bool {
        self.0.load(SeqCst) > 3
    }

    fn progress(&self, progress: Progress) {
        assert!(progress.done <= progress.total);
        self.0.fetch_add(1, SeqCst);
    }
}

#[test]
fn each_limit_stops_a_search_with_its_best_so_far() {
    let limits = [
        (Stop::Timeout, Limits { timeout: Some(Duration::from_nanos(1)), ..Limits::NONE }),
        (Stop::Memory, Limits { memory: 1 << 20, ..Limits::NONE }),
        (
            Stop::Cancelled,
            Limits { monitor: Some(Arc::new(Impatient::default())), threads: 2, ..Limits::NONE },
        ),
    ];
    for (stop, limits) in limits {
        let answer = Solver::new(limits).solve(&hopeless(Game::Countdown));
        assert_eq!(
            (answer.status(), answer.stop(), answer.is_proved()),
            (Status::Unknown, Some(stop), false)
        );
        assert!(verified(&answer).is_some());
    }
}

#[test]
fn a_search_that_must_use_all_has_a_best_so_far_too() {
    let answer = Solver::new(Limits { timeout: Some(Duration::from_nanos(1)), ..Limits::NONE })
        .solve(&hopeless(Game::TwentyFour));
    assert_eq!((answer.status(), verified(&answer).unwrap().1), (Status::Unknown, 14));
}

#[test]
fn a_stopped_listing_has_solutions_but_no_count() {
    let puzzle = Puzzle::new(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10], 100, Game::Countdown.rules()).unwrap();
    let (answer, solutions) = Solver::new(Limits { memory: 1 << 20, ..Limits::NONE }).solve_all(&puzzle);
    assert!(answer.is_exact() && !solutions.list().is_empty());
    assert_eq!((solutions.count(), solutions.stop()), (None, Some(Stop::Memory)));
}

#[test]
fn a_team_member_gets_more_than_its_share_when_it_needs_it() {
    let puzzle = Puzzle::new(&[2, 3, 5, 7, 8, 9, 25, 50, 75], 9_876_541, Game::Countdown.rules()).unwrap();
    let limits = Limits { memory: 24 << 20, threads: 4, ..Limits::NONE };
    let answers = Solver::map(&limits, &vec![puzzle.clone(); 4], Solver::solve).unwrap();
    let alone = Solver::default().solve(&puzzle);
    assert!(answers.iter().all(|answer| answer.is_proved() && answer.expression() == alone.expression()));
}

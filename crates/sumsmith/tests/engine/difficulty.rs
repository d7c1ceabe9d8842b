use crate::generate::Whole;
use proptest::prelude::*;
use sumsmith::{
    COSTS, DealOptions, Dealer, Deck, Game, Judge, Level, Limits, Puzzle, Rating, Solver, Verdict,
};

use crate::generate::{config, puzzles, rules, small};

fn rate(game: Game, numbers: &[i64], target: i64) -> Rating {
    Solver::default().rate(&Puzzle::new(numbers, target, game.rules()).unwrap(), game).1
}

#[test]
fn well_known_puzzles_get_their_levels() {
    assert_eq!(rate(Game::TwentyFour, &[6, 6, 6, 6], 24).level(), Some(Level::Easy));
    assert_eq!(rate(Game::TwentyFour, &[3, 3, 8, 8], 24).level(), Some(Level::Hard));
    assert_eq!(rate(Game::TwentyFour, &[1, 1, 1, 1], 24), Rating::Impossible);
    assert_eq!(rate(Game::Countdown, &[100, 3, 4, 7, 8, 2], 304).level(), Some(Level::Easy));
    assert_eq!(rate(Game::Countdown, &[3, 6, 25, 50, 75, 100], 952).level(), Some(Level::Hard));
}

#[test]
fn levels_cut_each_game_into_thirds() {
    for &game in Game::ALL {
        let options =
            |seed| DealOptions { seed, rate: true, count: game.size().count(), ..DealOptions::default() };
        let dealt = (50_000..50_150)
            .flat_map(|seed| Dealer::new(Deck::of(game), options(seed), Limits::NONE).unwrap());
        let levels: Vec<_> = dealt.map(|dealt| dealt.unwrap().rating.unwrap().level().unwrap()).collect();
        for level in Level::ALL {
            let percent = 100 * levels.iter().filter(|other| *other == level).count() / levels.len();
            assert!((22..45).contains(&percent), "{game} has {percent}% {level}");
        }
    }
}

#[test]
fn the_slopes_for_fitting_are_right() {
    let (puzzle, mut solver) =
        (Puzzle::new(&[2, 4, 8, 10], 24, Game::TwentyFour.rules()).unwrap(), Solver::default());
    let (base, slopes) = solver.difficulty_under(&puzzle, &[0.1; COSTS.len()]).unwrap();
    for (changed, slope) in slopes.into_iter().enumerate() {
        let nudged = solver
            .difficulty_under(&puzzle, &std::array::from_fn(|i| if i == changed { 0.100_001 } else { 0.1 }))
            .unwrap()
            .0;
        assert!(((nudged - base) / 1e-6 - slope).abs() < 1e-3);
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_rating_ignores_the_order_of_the_numbers(puzzle in puzzles(rules(), small(), 1..=6)) {
        let reversed: Vec<_> = puzzle.wholes().iter().rev().copied().collect();
        let mut solver = Solver::default();
        let (answer, rating) = solver.rate(&puzzle, Game::Countdown);
        prop_assert_eq!(rating.difficulty().is_some_and(f64::is_finite), answer.is_exact());
        prop_assert_eq!(rating, solver.rate(&Puzzle::new(&reversed, puzzle.whole_target(), puzzle.rules()).unwrap(), Game::Countdown).1);
    }

    #[test]
    fn following_the_hints_solves_the_puzzle(puzzle in puzzles(rules(), small(), 2..=5)) {
        if Solver::default().solve(&puzzle).is_exact() && !puzzle.wholes().contains(&puzzle.whole_target()) {
            follow_hints(&puzzle);
        }
    }
}

fn follow_hints(puzzle: &Puzzle) {
    let (mut solver, judge, mut working) = (Solver::default(), Judge::default(), String::new());
    while judge.check(puzzle, &working).verdict != Verdict::Correct {
        let hint = solver.hint(puzzle, &judge.tiles_after(puzzle, &working).unwrap());
        working += &format!("{}\n", hint.unwrap_or_else(|| panic!("no hint after {working}")));
    }
}

#[test]
fn hints_go_on_through_fractions() {
    follow_hints(&Puzzle::new(&[4, 61, 2, 11, 12], 117, Game::TinyZero.rules()).unwrap());
}

#[test]
fn a_plain_sum_is_listed_first() {
    let puzzle = Puzzle::new(&[2, 4, 8, 10], 24, Game::TwentyFour.rules()).unwrap();
    let (_, mut solutions) = Solver::default().solve_all(&puzzle);
    solutions.sort_easiest_first(&puzzle);
    assert_eq!(solutions.list()[0].to_string(), "2 + 4 + 8 + 10");
}

use proptest::prelude::*;
use sumsmith::{
    Arithmetic, COSTS, DealOptions, Dealer, Deck, Game, Judge, Level, Limits, Ops, Puzzle, Rating, Rules,
    Solver, Use, Verdict,
};

use crate::generate::{Whole, config, puzzles, rules, small};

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
    for &game in Game::ALL.iter().filter(|game| Rating::is_measured(&game.rules())) {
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

fn difficulty(rules: Rules, numbers: &[i64], target: i64) -> Option<f64> {
    Solver::default().rate(&Puzzle::new(numbers, target, rules).unwrap(), Game::Countdown).1.difficulty()
}

/// Seeds rest on these. The first three are halfway between two roundings, and the last has millions of ways.
#[test]
fn released_ratings_stay_to_the_last_digit() {
    let (cards, tv) = (Game::TwentyFour.rules(), Game::Countdown.rules());
    assert_eq!(difficulty(cards, &[2, 6, 1], 14), Some(0.8887));
    assert_eq!(difficulty(tv, &[19, 13, 3, 19, 18], 115), Some(8.4488));
    assert_eq!(difficulty(tv, &[23, 23, 16, 11, 5], 104), Some(2.3137));
    assert_eq!(difficulty(tv, &[11, 17, 11, 7, 2, 13], 56), Some(-4.0407));
    assert_eq!(difficulty(cards, &[0, 12, 37, 41, 59, 67, 73], 0), Some(-35.2888));
}

#[test]
fn many_numbers_are_easy_for_a_small_target_in_any_order() {
    let rating = rate(Game::TwentyFour, &[1, 2, 3, 4, 5, 6, 7, 8], 24);
    assert_eq!(rating.level(), Some(Level::Easy));
    assert_eq!(rating, rate(Game::TwentyFour, &[8, 3, 1, 2, 7, 5, 6, 4], 24));
    assert_eq!(rate(Game::TwentyFour, &[2, 3, 5, 7, 11, 13, 17, 19], 9_699_690).level(), Some(Level::Hard));
}

#[test]
fn a_rule_that_takes_ways_away_makes_a_puzzle_harder() {
    let (usual, numbers) = (Game::Countdown.rules(), [2, 3, 4, 6, 9]);
    let [mut ceiling, mut must, mut few] = [usual; 3];
    (ceiling.ceiling, must.must, few.usage) = (Some(20), "9".parse().unwrap(), Use::Between(3, 4));
    for rules in [ceiling, must, few] {
        assert!(difficulty(rules, &numbers, 18) > difficulty(usual, &numbers, 18), "{rules:?}");
    }
}

#[test]
fn sums_within_twenty_come_in_every_level() {
    let mut rules = Game::Countdown.rules();
    (rules.ops, rules.ceiling) = ("+-".parse().unwrap(), Some(20));
    let mut solver = Solver::default();
    let puzzles = (1..=20)
        .flat_map(|target| [[2, 3, 9], [4, 7, 8], [1, 5, 10], [6, 6, 9]].map(|numbers| (numbers, target)));
    let levels: Vec<_> = puzzles
        .map(|(numbers, target)| {
            solver.rate(&Puzzle::new(&numbers, target, rules).unwrap(), Game::Countdown).1.level()
        })
        .collect();
    assert!(Level::ALL.iter().all(|&level| levels.contains(&Some(level))), "{levels:?}");
}

#[test]
fn fractions_have_a_difficulty_and_extras_have_none() {
    let numbers = ["1/2", "48"].map(|number| number.parse().unwrap());
    let puzzle = Puzzle::from_numbers(numbers, 24.into(), Game::TwentyFour.rules()).unwrap();
    assert!(Solver::default().rate(&puzzle, Game::Fours).1.level().is_some());
    assert_eq!(rate(Game::Fours, &[4, 4, 4, 4], 17), Rating::Unmeasured);
}

#[test]
fn a_place_rises_with_difficulty_and_agrees_with_the_level() {
    let place = |numbers| rate(Game::TwentyFour, numbers, 24).harder_than(Game::TwentyFour);
    assert!(place(&[6, 6, 6, 6]).is_some_and(|percent| percent <= 33));
    assert_eq!((place(&[1, 3, 4, 6]), place(&[1, 1, 1, 1])), (Some(99), None));
}

#[test]
fn a_deal_by_level_skips_just_the_other_levels() {
    let deal = |level, count| {
        let options = DealOptions { seed: 3, rate: true, level, count, ..DealOptions::default() };
        let dealer = Dealer::new(Deck::of(Game::Countdown), options, Limits::NONE).unwrap();
        dealer.map(|dealt| dealt.unwrap().rating.unwrap()).collect::<Vec<_>>()
    };
    let all = deal(None, 120);
    for &level in Level::ALL {
        let wanted: Vec<_> = all.iter().copied().filter(|rating| rating.level() == Some(level)).collect();
        assert_eq!(deal(Some(level), wanted.len() as _), wanted);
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

    /// A ceiling that no step reaches has the ways added up by other means.
    #[test]
    fn a_slack_ceiling_changes_no_rating(puzzle in puzzles(rules(), (0..14i64).boxed(), 1..=5)) {
        let (mut rules, target) = (puzzle.rules(), puzzle.whole_target());
        let usual = difficulty(rules, &puzzle.wholes(), target);
        rules.ceiling = Some(1 << 40);
        let slack = difficulty(rules, &puzzle.wholes(), target);
        prop_assert_eq!(usual.is_some(), slack.is_some());
        // With negatives, the order of a sum's operands counts a little.
        if target >= 0 && (rules.arithmetic < Arithmetic::Integer || rules.ops == Ops::ALL) {
            prop_assert!(usual.zip(slack).is_none_or(|(a, b)| (a - b).abs() < 2e-4), "{usual:?} {slack:?}");
        }
    }

    #[test]
    fn six_tiles_rate_the_same_by_a_range_of_use(tiles in prop::collection::vec(1..12i64, 6), target in 1..400i64) {
        let mut rules = Game::Countdown.rules();
        let usual = difficulty(rules, &tiles, target);
        rules.usage = Use::Between(1, 6);
        prop_assert!(usual.zip(difficulty(rules, &tiles, target)).is_none_or(|(a, b)| (a - b).abs() < 2e-4));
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

use std::collections::BTreeSet;
use std::time::Duration;

use crate::generate::Whole;
use proptest::prelude::*;
use proptest::sample::select;
use sumsmith::{
    Answer, Arithmetic, Census, CensusError, Deck, Game, Limits, Need, Pool, Rules, Solver, Span, Stop,
    Targets, Use, Variant,
};

use crate::deal::deck;
use crate::generate::{awkward, config, puzzles, rules, small};
use crate::reference;
use crate::solve::verified;

fn census(
    game: Game,
    pool: Option<&str>,
    range: Option<&str>,
    limits: &Limits,
) -> Result<Census, CensusError> {
    let (pool, range) = (pool.map(|pool| pool.parse().unwrap()), range.map(|range| range.parse().unwrap()));
    Census::take(&Deck::new(game, game.rules(), pool, None, range)?, limits)
}

#[test]
fn countdown_has_its_published_counts() {
    let all = census(Game::Countdown, None, None, &Limits { threads: 2, ..Limits::NONE }).unwrap();
    assert_eq!(
        (all.sets(), all.puzzles(), all.solvable(), all.perfect_sets()),
        (13_243, 11_918_700, 10_871_986, 1226)
    );
    assert_eq!(all.by_target().min_by_key(|&(_, sets)| sets), Some((947, 9017)));
}

#[test]
fn card_games_have_their_published_counts() {
    let count =
        |game, pool| census(game, pool, None, &Limits::NONE).map(|all| (all.sets(), all.solvable())).unwrap();
    assert_eq!(count(Game::TwentyFour, Some("1..10x4")), (715, 566));
    assert_eq!(count(Game::Make10, None), (715, 552));
}

#[test]
fn a_census_too_large_is_refused_or_stopped() {
    assert_eq!(census(Game::Countdown, Some("1..1000"), None, &Limits::NONE), Err(CensusError::TooManySets));
    let little = Limits { memory: 4 << 20, ..Limits::NONE };
    assert_eq!(
        census(Game::Countdown, None, Some("1..1000000"), &little),
        Err(CensusError::Stopped(Stop::Memory))
    );
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn a_map_and_its_answers_match_the_reference(
        puzzle in prop_oneof![3 => puzzles(rules(), small(), 1..=4), 1 => puzzles(rules(), awkward(), 1..=4)],
        length in 0..70i64,
    ) {
        let range = Span::new(puzzle.whole_target(), (puzzle.whole_target() + length).min(sumsmith::MAX_MAGNITUDE)).unwrap();
        let targets = Targets::new(&puzzle.wholes(), range, puzzle.rules()).unwrap();
        let answers = answers(&targets, &Limits::NONE);
        let values = reference::values(&puzzle.wholes(), puzzle.rules());
        prop_assert_eq!(answers.len() as u64, range.count());
        for ((target, need), answer) in range.iter().zip(targets.map(&Limits::NONE)).zip(&answers) {
            let nearest = reference::nearest(&values, target);
            prop_assert_eq!(&verified(answer), &nearest);
            let fewest = nearest.filter(|(distance, _)| *distance == reference::whole(0)).map(|(_, used)| Need::Numbers(used as u8));
            prop_assert_eq!(need, fewest.unwrap_or(Need::Impossible));
        }
    }

    #[test]
    fn a_census_counts_what_the_solver_solves(puzzle in puzzles(rules(), small(), 6..=7), size in 1..=5i64, length in 0..90i64) {
        let (rules, range) = (puzzle.rules(), Span::new(puzzle.whole_target().min(60), puzzle.whole_target().min(60) + length).unwrap());
        let pool = Pool::new(puzzle.wholes().to_vec()).unwrap();
        let choose = |mask: u32| pool.tiles().iter().zip(0..).filter(|(_, i)| mask >> i & 1 == 1).map(|(&tile, _)| tile).collect::<Vec<_>>();
        let sets: BTreeSet<_> = (0..1 << pool.tiles().len()).map(choose).filter(|set| set.len() as i64 == size).collect();
        let mut solver = sumsmith::Solver::default();
        let mut makers = |target| sets.iter().filter(|set| solver.solve(&sumsmith::Puzzle::new(set, target, rules).unwrap()).is_exact()).count() as u64;
        let deck = Deck::new(Game::Countdown, rules, Some(pool.clone()), Span::new(size, size).ok(), Some(range)).unwrap();
        let census = Census::take(&deck, &Limits::NONE).unwrap();
        prop_assert_eq!(census.sets(), sets.len() as u64);
        prop_assert_eq!(census.by_target().collect::<Vec<_>>(), range.iter().map(|target| (target, makers(target))).collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(config(150))]

    /// Larger sets, where a map leaves out the most steps as done elsewhere.
    #[test]
    fn a_map_of_whole_numbers_matches_the_solver(
        numbers in prop::collection::vec(prop_oneof![3 => 1..=4i64, 3 => 1..=12i64, 2 => 1..=120i64], 5..=7),
        usage in select(&[Use::Any, Use::All][..]),
        arithmetic in select(&[Arithmetic::Positive, Arithmetic::Whole][..]),
        first in prop_oneof![0..3i64, 0..300i64, 0..9000i64],
        length in 0..400i64,
    ) {
        let (rules, first) = (Rules::new(usage, arithmetic), first + i64::from(arithmetic == Arithmetic::Positive));
        let targets = Targets::new(&numbers, Span::new(first, first + length).unwrap(), rules).unwrap();
        let needs: Vec<_> = answers(&targets, &Limits::NONE).iter().map(Need::of).collect();
        prop_assert_eq!(targets.map(&Limits::NONE), needs);
    }
}

#[test]
fn a_census_divides_by_negative_values() {
    let pool = "4,0,4,-3,-5,81".parse().ok();
    let deck =
        Deck::new(Game::TinyZero, Game::TinyZero.rules(), pool, "5".parse().ok(), "0..43".parse().ok());
    assert_eq!(Census::take(&deck.unwrap(), &Limits::NONE).unwrap().by_target().last(), Some((43, 3)));
}

fn answers(targets: &Targets, limits: &Limits) -> Vec<Answer> {
    let mut answers = Vec::new();
    let received = targets.for_each_answer(limits, |some| {
        answers.extend(some);
        Ok::<_, Stop>(())
    });
    received.map(|()| answers).unwrap()
}

fn has_awkward_step(answer: &Answer) -> bool {
    let steps = answer.expression().unwrap().steps();
    steps.iter().any(|step| !step.result.is_whole() || step.result.is_negative())
}

#[test]
fn a_wide_range_is_answered_as_each_target_is_alone() {
    let cases = [
        (&[3, 7, 9, 25, 50, 100][..], "countdown", "1..30000"),
        (&[2, 2, 6, 6, 9], "24", "-400..400"),
        (&[-3, 0, 8, 8, 13], "24 use=any ops=-*/", "-300..1200"),
        (
            &[7, 11, 999_999_999_999_999_989, 1_000_000_000_000_000_000],
            "24",
            "999999999999999900..1000000000000000000",
        ),
    ];
    for (numbers, variant, range) in cases {
        let rules = variant.parse::<Variant>().unwrap().rules;
        let targets = Targets::new(numbers, range.parse().unwrap(), rules).unwrap();
        let all = answers(&targets, &Limits::NONE);
        for answer in all.iter().step_by(all.len() / 300 + 1) {
            let alone = Solver::default().solve(answer.puzzle());
            assert_eq!(verified(answer), verified(&alone), "{answer:?}");
            assert!(has_awkward_step(&alone) || !has_awkward_step(answer), "{answer:?}");
        }
        // With little memory the range is taken in pieces.
        let cramped = answers(&targets, &Limits { memory: 1 << 20, threads: 3, ..Limits::NONE });
        assert!(all.iter().map(Answer::expression).eq(cramped.iter().map(Answer::expression)));
        assert!(all.iter().map(Need::of).eq(targets.map(&Limits::NONE)));
    }
}

#[test]
fn targets_that_there_was_no_time_for_are_unknown() {
    let no_time = Limits { timeout: Some(Duration::ZERO), ..Limits::NONE };
    for (count, variant) in [(6, "24"), (12, "countdown"), (6, "fours")] {
        let (numbers, rules) = (Vec::from_iter(4..4 + count), variant.parse::<Variant>().unwrap().rules);
        let targets = Targets::new(&numbers, "100001..101000".parse().unwrap(), rules).unwrap();
        let all = answers(&targets, &no_time);
        assert!(all.iter().map(|answer| answer.puzzle().whole_target()).eq(100_001..=101_000));
        assert!(all.iter().all(|answer| answer.stop() == Some(Stop::Timeout)));
        assert_eq!(targets.map(&no_time), [Need::Unknown(Stop::Timeout); 1000]);
    }
}

#[test]
fn a_census_that_cannot_share_its_tables_still_counts() {
    let deck = deck("countdown", ["1..8x2,25", "4", "1..20000"]);
    let little = Limits { memory: 1 << 20, threads: 2, ..Limits::NONE };
    assert_eq!(Census::take(&deck, &little).unwrap(), Census::take(&deck, &Limits::NONE).unwrap());
}

#[test]
fn a_census_follows_every_rule() {
    let count = |variant, options| {
        Census::take(&deck(variant, options), &Limits::NONE).map(|all| (all.sets(), all.solvable())).unwrap()
    };
    assert_eq!(count("make10 order=given", [""; 3]), (10_000, 5878));
    assert_eq!(count("24 with=join", ["0..9x4", "", ""]), (715, 536));
    assert_eq!(count("fours", [""; 3]), (1, 101));
    // 1 2, 2 1 and 2 2, but not 1 1. They make 3, 3 and 4, and only 2 - 1 makes 1.
    assert_eq!(count("countdown use=all order=given ops=+-", ["1,2x2", "2", "1..4"]), (3, 4));
    // 1 5, 2 5 and 3 5. Each makes 5, a sum and a difference.
    assert_eq!(count("countdown must=5 ops=+-", ["1..3,5", "2", "1..9"]), (3, 9));
    assert_eq!(count("countdown must=5 ops=+- ceiling=6", ["1..3,5", "2", "1..9"]), (3, 7));
}

#[test]
fn a_range_takes_fractions_as_numbers() {
    let numbers = ["1/2", "6"].map(|number| number.parse().unwrap());
    let targets = Targets::from_numbers(numbers, "3..12".parse().unwrap(), Game::TwentyFour.rules()).unwrap();
    let made = targets.map(&Limits::NONE).into_iter().zip(3..).filter(|&(need, _)| need == Need::Numbers(2));
    assert_eq!(made.map(|(_, target)| target).collect::<Vec<_>>(), [3, 12]);
}

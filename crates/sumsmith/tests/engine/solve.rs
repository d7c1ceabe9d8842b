use std::cell::RefCell;

use crate::generate::Whole;
use num_traits::Signed;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sumsmith::{Answer, Arithmetic, Game, Limits, Puzzle, Rules, Solver, Status};

use crate::generate::{awkward, config, hands, puzzles, rules, small};
use crate::reference;

thread_local! {
    /// Shared between cases, so that anything left over from one puzzle would show in the next.
    static SOLVER: RefCell<Solver> = RefCell::default();
}

/// The answer's distance and numbers used, once its expression is seen to bear them out.
pub fn verified(answer: &Answer) -> Option<(reference::Value, usize)> {
    let (puzzle, expression) = (answer.puzzle(), answer.expression()?);
    let value = reference::evaluate(expression, puzzle);
    assert_eq!(answer.value().unwrap().to_string(), value.to_string());
    let distance = (value - reference::whole(puzzle.whole_target())).abs();
    assert_eq!(answer.distance().unwrap().to_string(), distance.to_string());
    Some((distance, expression.used()))
}

fn matches_reference(puzzle: &Puzzle) {
    let answer = SOLVER.with_borrow_mut(|solver| solver.solve(puzzle));
    let expected =
        reference::nearest(&reference::values(&puzzle.wholes(), puzzle.rules()), puzzle.whole_target());
    assert_eq!(verified(&answer), expected);
    assert!(answer.is_proved());
    assert_eq!(
        answer.expression(),
        Solver::default().solve(puzzle).expression(),
        "the last puzzle made a difference"
    );
}

fn without_negatives() -> impl Strategy<Value = Rules> {
    rules().prop_map(|rules| {
        let mut rules = rules;
        rules.arithmetic = rules.arithmetic.min(Arithmetic::Whole);
        rules
    })
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn up_to_four_small_numbers(puzzle in puzzles(rules(), small(), 1..=4)) {
        matches_reference(&puzzle);
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn numbers_of_awkward_sizes(puzzle in puzzles(rules(), awkward(), 1..=4)) {
        matches_reference(&puzzle);
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn five_numbers(puzzle in puzzles(rules(), small(), 5..=5)) {
        matches_reference(&puzzle);
    }

    #[test]
    fn five_awkward_numbers(puzzle in puzzles(without_negatives(), awkward(), 5..=5)) {
        matches_reference(&puzzle);
    }

    #[test]
    fn six_or_seven_numbers(puzzle in puzzles(without_negatives(), small(), 6..=7)) {
        matches_reference(&puzzle);
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn remembered_tables_change_no_answer(
        batch in rules().prop_flat_map(|rules| {
            let pool = select(&[0, 1, 2, 3, 5, 6, 25, 127][..]).boxed();
            let most = if rules.arithmetic == Arithmetic::Rational { 5 } else { 7usize };
            (4..=most).prop_flat_map(move |count| vec(puzzles(Just(rules), pool.clone(), count..=count), 150))
        })
    ) {
        let mut solver = Solver::default();
        for puzzle in &batch {
            let (answer, alone) = (solver.solve(puzzle), Solver::default().solve(puzzle));
            prop_assert_eq!(answer.expression(), alone.expression());
        }
    }
}

fn solve(numbers: &[i64], target: i64, rules: Rules) -> Answer {
    Solver::default().solve(&Puzzle::new(numbers, target, rules).unwrap())
}

#[test]
fn the_24_game_has_1362_solvable_hands_of_1820() {
    let mut solver = Solver::default();
    assert_eq!(hands().count(), 1820);
    assert_eq!(hands().filter(|hand| solver.solve(hand).is_exact()).count(), 1362);
}

#[test]
fn a_target_among_the_numbers_needs_no_step() {
    let answer = solve(&[3, 100, 7], 100, Game::Countdown.rules());
    assert_eq!(answer.expression().unwrap().to_string(), "100");
    assert_eq!(answer.expression().unwrap().steps(), []);
}

#[test]
fn rules_can_allow_no_expression() {
    let rules = Game::Countdown.rules_with("all".parse().ok(), None, "-".parse().ok());
    assert_eq!(solve(&[3, 3], 5, rules).status(), Status::None);
}

#[test]
fn a_miss_too_small_for_a_float_is_still_a_miss() {
    let big = 1_000_000_000_000_000_000;
    let answer = solve(&[big, big - 1], 1, Game::TwentyFour.rules_with(None, None, "/".parse().ok()));
    assert_eq!(
        (answer.status(), answer.distance().unwrap().to_string()),
        (Status::Closest, format!("1/{big}"))
    );
}

#[test]
fn ten_numbers_are_proved_and_threads_change_nothing() {
    let puzzle =
        Puzzle::new(&[2, 3, 5, 7, 8, 9, 25, 50, 75, 100], 98_765_431, Game::Countdown.rules()).unwrap();
    let [alone, together] =
        [1, 4].map(|threads| Solver::new(Limits { threads, ..Limits::NONE }).solve(&puzzle));
    assert_eq!((alone.status(), verified(&alone).unwrap().0), (Status::Closest, reference::whole(1)));
    assert_eq!(alone.expression(), together.expression());
}

#[test]
fn up_to_32_numbers_reach_an_ordinary_target() {
    for count in 8..=32 {
        let numbers: Vec<_> = (1..=count).map(|place| place * 37 % 101).collect();
        for game in [Game::Countdown, Game::TwentyFour, Game::Krypto] {
            let answer = solve(&numbers, 100 + 27 * count, game.rules());
            assert_eq!(verified(&answer).unwrap().0, reference::whole(0));
            assert!(answer.is_proved());
        }
    }
}

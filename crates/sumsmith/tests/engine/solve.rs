use std::cell::RefCell;

use num_traits::Signed;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sumsmith::{Answer, Arithmetic, Expression, Game, Limits, Node, Op, Puzzle, Rules, Solver, Status, Term};

use crate::generate::{awkward, config, hands, puzzles, rules, small, with_fractions, with_use_between};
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
    let distance = (value - reference::exact(puzzle.target())).abs();
    assert_eq!(answer.distance().unwrap().to_string(), distance.to_string());
    Some((distance, expression.used()))
}

/// The least distance and the fewest numbers, by steps whose results are `wanted`.
fn best_with(
    puzzle: &Puzzle,
    wanted: impl Fn(&reference::Value) -> bool,
) -> Option<(reference::Value, usize)> {
    let step = |a: &_, op, b: &_| reference::step(puzzle.rules(), a, op, b).filter(&wanted);
    let values =
        reference::closure(puzzle.numbers(), puzzle.rules(), |number| reference::exact(&number), step);
    reference::nearest_to(&values, reference::exact(puzzle.target()))
}

pub fn assert_no_sum_in_a_sum(expression: &Expression, rules: Rules) {
    fn has_one(term: Term) -> bool {
        let is_sum = |term: Term| matches!(term.node(), Node::Binary(_, Op::Add | Op::Sub, _));
        matches!(term.node(), Node::Binary(left, _, right) if is_sum(term) && is_sum(right) || has_one(left) || has_one(right))
    }
    assert!(!rules.ops.contains(Op::Add) || !has_one(expression.root()), "{expression}");
}

fn matches_reference(puzzle: &Puzzle) {
    let answer = SOLVER.with_borrow_mut(|solver| solver.solve(puzzle));
    let expected = best_with(puzzle, |_| true);
    assert_eq!(verified(&answer), expected);
    if let Some(expression) = answer.expression() {
        assert_no_sum_in_a_sum(expression, puzzle.rules());
        let is_plain = |value: &reference::Value| value.is_integer() && !value.is_negative();
        // With other numbers, the only plain steps may need brackets inside a run.
        if puzzle.numbers().iter().all(|number| is_plain(&reference::exact(number)))
            && !expression.steps().iter().all(|step| is_plain(&reference::exact(&step.result)))
        {
            assert_ne!(best_with(puzzle, is_plain), expected, "{expression} is not plain");
        }
    }
    assert!(answer.is_proved());
    assert_eq!(
        answer.expression(),
        Solver::default().solve(puzzle).expression(),
        "the last puzzle made a difference"
    );
}

fn one_family() -> impl Strategy<Value = Rules> {
    (rules(), select(&["+", "-", "+-", "*", "/", "*/"][..])).prop_map(|(mut rules, ops)| {
        rules.ops = ops.parse().unwrap();
        rules
    })
}

/// So few different numbers that the reference can take nine.
fn tiny() -> BoxedStrategy<i64> {
    select(&[-2, 0, 1, 2, 2, 3, 4, 4, 6][..]).boxed()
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

    #[test]
    fn fractions_among_the_numbers(puzzle in with_fractions(puzzles(rules(), prop_oneof![4 => small(), 1 => awkward()].boxed(), 1..=4))) {
        matches_reference(&puzzle);
    }

    #[test]
    fn a_least_and_a_most_to_use(puzzle in with_use_between(puzzles(rules(), small(), 1..=4))) {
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
    #![proptest_config(config(12))]

    #[test]
    fn five_with_fractions(puzzle in with_fractions(puzzles(rules(), small(), 5..=5))) {
        matches_reference(&puzzle);
    }

    #[test]
    fn nine_numbers_in_one_run(puzzle in prop_oneof![puzzles(one_family(), tiny(), 9..=9), with_use_between(puzzles(one_family(), tiny(), 9..=9))]) {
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

fn written(numbers: &[i64], target: i64, rules: Rules) -> String {
    solve(numbers, target, rules).expression().unwrap().to_string()
}

#[test]
fn only_the_16_hands_that_need_a_fraction_get_one() {
    let mut solver = Solver::default();
    let answers = hands().map(|hand| solver.solve(&hand)).filter(Answer::is_exact);
    let has_fraction =
        |answer: &Answer| answer.expression().unwrap().steps().iter().any(|step| !step.result.is_whole());
    assert_eq!(answers.filter(has_fraction).count(), 16);
}

#[test]
fn runs_are_written_in_a_natural_order() {
    let with = |ops: &str| Game::Krypto.rules_with(None, None, ops.parse().ok());
    assert_eq!(written(&[7, 6, 1, 8], 10, with("+-")), "8 + 7 + 1 - 6");
    assert_eq!(written(&[103, 75, 50, 6], 927, with("*/")), "6 * 75 / 50 * 103");
}

#[test]
fn the_plainer_of_two_equally_near_values_wins() {
    let with = |ops: &str| Game::TwentyFour.rules_with(None, None, ops.parse().ok());
    assert_eq!(written(&[2, 5], 0, with("-")), "5 - 2");
    assert_eq!(written(&[-2, -5], 0, with("-")), "-2 - (-5)");
}

#[test]
fn a_negative_number_need_not_make_a_negative_step() {
    for (numbers, target) in [(&[-3, 8, -1, 2][..], 24), (&[-5, -9, 8], 4), (&[-2, -3, 4, 7, -1], 30)] {
        let answer = solve(numbers, target, Game::TwentyFour.rules());
        let expression = answer.expression().unwrap();
        assert!(
            answer.is_exact() && expression.steps().iter().all(|step| !step.result.is_negative()),
            "{expression}"
        );
    }
}

#[test]
fn six_numbers_with_fractions_make_what_nearly_cancels() {
    // Each is a product or a quotient with a difference close to 0, such as 97 / 98 - 96 / 97.
    let cases = [
        ([97, 98, 96, 97, 3, 5], 28_523),
        ([99, 98, 100, 99, 7, 2], 67_912),
        ([1, 4000, 4001, 4002, 4001, 3], 16_011_999),
    ];
    for (numbers, target) in cases {
        let answer = solve(&numbers, target, Game::TwentyFour.rules());
        assert_eq!(verified(&answer), Some((reference::whole(0), 6)), "{numbers:?}");
    }
}

#[test]
fn a_fraction_can_be_one_of_many_numbers() {
    for count in [6, 12, 31] {
        let wholes = [3, 4, 5, 9, 11, 13].into_iter().cycle().take(count).map(Into::into);
        let numbers = wholes.chain(["2/7".parse().unwrap()]);
        let puzzle = Puzzle::from_numbers(numbers, 24.into(), Game::TwentyFour.rules()).unwrap();
        assert_eq!(verified(&Solver::default().solve(&puzzle)), Some((reference::whole(0), count + 1)));
    }
}

#[test]
fn one_run_of_many_numbers_is_proved() {
    let upto = |last: i64, step: usize| (step as i64..=last).step_by(step).collect::<Vec<_>>();
    let cases = [
        (upto(18, 1), 100, "+", "all", 71, 18),
        (upto(28, 2), 101, "+-", "any", 1, 4),
        (upto(32, 1), 101, "+-", "all", 1, 32),
        (upto(32, 1), 527, "+-", "any", 0, 31),
        (upto(32, 1), 9, "-", "all", 1, 32),
        (upto(32, 1), 37, "*", "any", 1, 2),
        (upto(32, 1), 37, "*/", "any", 1, 2),
        ((0..32).map(|power| 1 << power).collect(), 0x5555_5555, "+", "any", 0, 16),
    ];
    for (numbers, target, ops, usage, distance, used) in cases {
        let answer =
            solve(&numbers, target, Game::Countdown.rules_with(usage.parse().ok(), None, ops.parse().ok()));
        assert_eq!(verified(&answer), Some((reference::whole(distance), used)), "{ops} to {target}");
        assert!(answer.is_proved());
    }
}

#[test]
fn a_ceiling_that_one_run_stays_under_costs_nothing() {
    let (numbers, mut rules) =
        (Vec::from_iter(1..=18), Game::TwentyFour.rules_with(None, None, "+".parse().ok()));
    rules.ceiling = Some(1000);
    let answer = solve(&numbers, 100, rules);
    assert_eq!((answer.value(), answer.is_proved()), (Some(171.into()), true));
    // Without the ceiling, all nine would make 45.
    (rules.usage, rules.ceiling) = (sumsmith::Use::Any, Some(40));
    assert_eq!(solve(&numbers[..9], 45, rules).value(), Some(40.into()));
}

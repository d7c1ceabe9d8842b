//! More operations, and rules on which numbers are used.

use proptest::prelude::*;
use proptest::sample::select;
use sumsmith::Verdict::{Correct, IllegalStep, OffTarget, Unreadable, WrongNumbers};
use sumsmith::{Arithmetic, Extra, Extras, Game, Judge, Must, Number, Order, Puzzle, Solver, Use};

use super::{all_are, puzzle};
use crate::generate::config;

#[test]
fn every_extra_is_read_in_every_spelling() {
    let fours = |target| puzzle("fours", "4 4 4 4", target);
    all_are(
        Correct,
        &fours("9"),
        &["4/.(4) + 4 - 4", "4/.4\u{307} + 4 - 4", r"4/0.\overline{4} + 4 - 4", r"4/.\dot{4}*4/4"],
    );
    all_are(
        Correct,
        &fours("32"),
        &["4^4 / sqrt(4) / 4", r"4**4 / \sqrt{4} / 4", "4⁴ / √4 / 4", "**4**4 / sqrt 4 / 4**"],
    );
    all_are(Correct, &fours("11"), &["44 / √4 / √4"]);
    all_are(Correct, &fours("134"), &["44 / .4 = 110; 4! = 24; 110 + 24 = 134", "44/.4=110+4!"]);
    let year = |target| puzzle("year", "2 0 2 7", target);
    all_are(Correct, &year("100"), &["7!! - 2 - 2 - 0!", "7!! = 105, -2 = 103, -2 - 0!"]);
    all_are(Correct, &year("66"), &["-2 ^ 2 + 70", "-2² + 70"]);
    all_are(Correct, &year("14"), &["2 ^ 2 ^ 0 * 7"]);
    all_are(Correct, &year("37"), &["7 / 0.2 + 2", "7 / 0.2 + 2 + 0"]);
    all_are(Correct, &puzzle("24 with=factorial", "3 1", "720"), &["3!! * 1"]);
}

#[test]
fn an_extra_that_is_off_is_not_read() {
    let hand = |extras| puzzle(&format!("24 with={extras}"), "4 4 2", "1");
    all_are(Unreadable, &hand("join,negate"), &["4^2+4", "4²+4", "4!+4+2", "√4+4+2", ".4+4+2"]);
    all_are(Unreadable, &hand("decimal,double-factorial"), &[".(4)+4+2", "4!+4+2", "4!!!+4+2"]);
    all_are(WrongNumbers, &hand("decimal"), &["44+2", "4.4+2"]);
    all_are(WrongNumbers, &puzzle("24 with=join", "0 4 1 3", "1"), &["04+1+3", "1+3=4; 44+0", "K+4+0"]);
}

#[test]
fn what_is_too_large_or_not_rational_is_an_illegal_step() {
    let nines = puzzle("fours", "9 9 9 9", "1");
    all_are(IllegalStep, &nines, &["9^9^9^9", "((99!)!)!+9+9", "√(9+9)*√(9+9)", "(9/.9/.9)!+9", "(9-99)^.9"]);
    all_are(Unreadable, &nines, &[&"9^".repeat(20_000), &"√".repeat(20_000)]);
    all_are(IllegalStep, &puzzle("24 with=join ceiling=20", "4 4 2", "22"), &["44/2"]);
    all_are(Correct, &puzzle("countdown with=join ceiling=22", "4 4 44 2", "22"), &["44/2"]);
}

#[test]
fn the_given_order_holds_across_steps() {
    let row = puzzle("24 order=given", "4 4 4 2", "-2");
    all_are(Correct, &row, &["(4 - (4 + 4)) / 2", "4 + 4 = 8; 4 - 8 = -4; -4 / 2 = -2"]);
    all_are(
        WrongNumbers,
        &row,
        &["2 - 4 + 4 - 4", "4 + 4 = 8; 8 / 2 = 4; 4 - 4 = 0; 0 + 0", "4 - 4 = 0; 2 - 4 = -2; 0 + -2"],
    );
    all_are(
        Correct,
        &puzzle("countdown order=given", "1 5 1 3", "8"),
        &["5 + 3", "5 * 1 + 3", "1 + 1 = 2; 5 + 3 = 8"],
    );
    // Without `negate`, taking this minus sign away would swap the numbers.
    all_are(IllegalStep, &puzzle("24 order=given", "3 27", "24"), &["-3 + 27"]);
    all_are(Correct, &puzzle("24 order=given with=negate", "3 -3", "9"), &["-3 * (-3)"]);
}

#[test]
fn only_the_numbers_that_lead_to_the_answer_are_counted() {
    let must = puzzle("countdown must=9", "9 3 6 2", "18");
    all_are(Correct, &must, &["9 * 2", "3 + 6 = 9; 9 * 2 = 18"]);
    all_are(WrongNumbers, &must, &["3 * 6", "9 + 2 = 11; 3 * 6 = 18"]);
    let three = puzzle("countdown use=3 with=join", "44 4 4 2 1", "88");
    all_are(Correct, &three, &["44 * 2", "44 * 2 * 1"]);
    all_are(WrongNumbers, &three, &["4 * 2", "4 + 4 = 8; 2 * 1 = 2", "(4 + 4) * (2 + 1)"]);
    assert_eq!(
        Judge::default().check(&three, "2 + 1").reason,
        "That uses 2 of the numbers, and you must use at least 3."
    );
}

#[test]
fn a_fraction_can_be_a_given_number() {
    let halves = puzzle("24", "1/2 48", "24");
    all_are(Correct, &halves, &["(1/2) * 48", "48 * 1/2", "0.5 * 48", "½ × 48", r"\frac{1}{2} \cdot 48"]);
    all_are(WrongNumbers, &halves, &["1 / 2 * 48", "2/4 * 48"]);
    all_are(Correct, &puzzle("24 with=decimal", "1/2 5", "11/2"), &[".5 + 5"]);
}

#[test]
fn many_equal_numbers_are_told_apart_or_refused() {
    let ones = |last: &str| puzzle("24 order=given", &format!("{}{last}", "1 ".repeat(31)), "2");
    let steps = |last: &str| format!("{}{last}", "1 * 1 = 1; ".repeat(30));
    all_are(Correct, &ones("1"), &[&steps("1 + 1 = 2")]);
    let verdict = Judge::default()
        .check(&ones("2"), &format!("2 * 1 = 2; {}", steps("").replacen("1 * 1 = 1; ", "", 1) + "2 * 1"))
        .verdict;
    assert!(matches!(verdict, WrongNumbers | Unreadable), "{verdict}");
}

/// Few and often equal numbers under any rules, so that a written number can stand for many things.
pub fn puzzles_with_extras() -> impl Strategy<Value = Puzzle> {
    let extras = prop::collection::vec(select(Extra::ALL), 0..5);
    let usage = select(&[Use::Any, Use::All, Use::All, Use::Between(2, 2), Use::Between(3, 4)][..]);
    let arithmetic =
        select(&[Arithmetic::Whole, Arithmetic::Integer, Arithmetic::Rational, Arithmetic::Rational][..]);
    let numbers = prop::collection::vec(
        select(&["0", "1", "1", "2", "2", "2", "3", "5", "12", "22", "-2", "1/2"][..]),
        2..=4,
    );
    let rules =
        (extras, usage, arithmetic, select(Order::ALL), select(&[None, Some(20), Some(500), Some(500)][..]));
    (rules, numbers, prop::option::weighted(0.3, 0..4usize), -6..60i64).prop_filter_map(
        "the rules must suit the numbers",
        |((extras, usage, arithmetic, order, ceiling), numbers, must, target)| {
            let mut rules = Game::TwentyFour.rules();
            let numbers: Vec<Number> = numbers.iter().map(|number| number.parse().unwrap()).collect();
            (rules.extras, rules.usage, rules.arithmetic) = (Extras::of(&extras), usage, arithmetic);
            (rules.order, rules.ceiling) = (order, ceiling);
            rules.must = Must::new(must.and_then(|place| numbers.get(place).cloned())).unwrap();
            Puzzle::from_numbers(numbers, target.into(), rules).ok()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, ..config(500) })]

    #[test]
    fn whatever_solve_prints_under_any_rules_is_judged_the_same(puzzle in puzzles_with_extras()) {
        let (answer, solutions) = Solver::default().solve_all(&puzzle);
        for expression in answer.expression().into_iter().chain(solutions.list().iter().take(30)) {
            let steps: Vec<_> = expression.steps().iter().map(ToString::to_string).collect();
            for text in [expression.to_string(), steps.join("\n"), steps.join(", ")].iter().filter(|text| !text.is_empty()) {
                let judgement = Judge::default().check(&puzzle, text);
                prop_assert_eq!(judgement.verdict, if answer.is_exact() { Correct } else { OffTarget }, "{}: {}", text, judgement.reason);
                prop_assert_eq!(judgement.value, answer.value());
                let tiles = Judge::default().tiles_after(&puzzle, text).ok();
                prop_assert_eq!(tiles.and_then(|mut tiles| tiles.pop()), answer.value(), "{}", text);
            }
        }
    }
}

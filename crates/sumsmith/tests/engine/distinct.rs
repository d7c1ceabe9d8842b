use std::collections::BTreeSet;

use crate::generate::Whole;
use num_traits::{One, Signed, Zero};
use proptest::prelude::*;
use sumsmith::{Arithmetic, Game, Op, Puzzle, Solver};

use crate::generate::{config, hands, puzzles, rules, small, with_fractions, with_use_between};
use crate::reference::{self, Value};

/// An expression up to order, grouping and flipped signs. Terms are `(is_inverse, form)`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Given(i64),
    Run { is_sum: bool, terms: Vec<(bool, Form)> },
}

fn total(is_sum: bool, terms: &[(bool, Form)]) -> Value {
    let start = if is_sum { Value::zero() } else { Value::one() };
    terms.iter().fold(start, |total, (is_inverse, form)| match (is_sum, is_inverse) {
        (true, false) => total + size(form),
        (true, true) => total - size(form),
        (false, false) => total * size(form),
        (false, true) => total / size(form),
    })
}

fn size(form: &Form) -> Value {
    match form {
        Form::Given(number) => reference::whole(*number),
        Form::Run { is_sum, terms } => total(*is_sum, terms),
    }
}

fn run(is_sum: bool, parts: Vec<(bool, Form)>) -> Form {
    let mut terms = Vec::new();
    for (is_inverse, form) in parts {
        match form {
            Form::Run { is_sum: inner, terms: inside } if inner == is_sum => {
                terms.extend(inside.into_iter().map(|(flag, form)| (flag != is_inverse, form)))
            }
            form => terms.push((is_inverse, form)),
        }
    }
    if is_sum && total(true, &terms).is_negative() {
        terms.iter_mut().for_each(|term| term.0 ^= true);
    }
    terms.sort();
    if terms.len() == 1 { terms.remove(0).1 } else { Form::Run { is_sum, terms } }
}

/// Every form that one strike, anywhere, leaves.
fn strikes(form: &Form) -> Vec<Form> {
    let Form::Run { is_sum, terms } = form else { return Vec::new() };
    let subsets = (1..(1 << terms.len()) - 1).map(|kept| {
        terms
            .iter()
            .zip(0..)
            .filter(|(_, i)| kept >> i & 1 == 1)
            .map(|(term, _)| term.clone())
            .collect::<Vec<_>>()
    });
    let mut left: Vec<_> = subsets
        .filter(|kept| kept.iter().any(|term| !term.0) && total(*is_sum, kept) == size(form))
        .map(|kept| run(*is_sum, kept))
        .collect();
    for (place, (_, term)) in terms.iter().enumerate() {
        for struck in strikes(term) {
            let mut terms = terms.clone();
            terms[place].1 = struck;
            left.push(run(*is_sum, terms));
        }
    }
    left
}

fn cores(form: Form) -> BTreeSet<Form> {
    let left = strikes(&form);
    if left.is_empty() { [form].into() } else { left.into_iter().flat_map(cores).collect() }
}

/// Builds every expression, and strikes at each in every order.
fn count_cores(puzzle: &Puzzle) -> usize {
    let given = |number| (reference::whole(number), Form::Given(number));
    let all = reference::closure(&puzzle.wholes(), puzzle.rules(), given, |(a, left), op, (b, right)| {
        let (value, is_sum) = (reference::step(puzzle.rules(), a, op, b)?, matches!(op, Op::Add | Op::Sub));
        let is_inverse = matches!(op, Op::Sub | Op::Div) != (is_sum && b.is_negative());
        Some((
            value,
            run(is_sum, vec![(is_sum && a.is_negative(), left.clone()), (is_inverse, right.clone())]),
        ))
    });
    let solutions = all
        .into_iter()
        .flat_map(|(_, all)| all)
        .filter(|(value, _)| *value == reference::whole(puzzle.whole_target()));
    solutions.flat_map(|(_, form)| cores(form)).collect::<BTreeSet<_>>().len()
}

fn listed(puzzle: &Puzzle) -> Vec<String> {
    let (answer, solutions) = Solver::default().solve_all(puzzle);
    assert_eq!(crate::solve::verified(&answer), crate::solve::verified(&Solver::default().solve(puzzle)));
    for solution in solutions.list() {
        assert_eq!(reference::evaluate(solution, puzzle), reference::exact(puzzle.target()));
        crate::solve::assert_no_sum_in_a_sum(solution, puzzle.rules());
    }
    let texts: Vec<_> = solutions.list().iter().map(ToString::to_string).collect();
    assert_eq!(solutions.count(), Some(texts.iter().collect::<BTreeSet<_>>().len()));
    texts
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn one_solution_is_listed_for_each_core(puzzle in puzzles(rules(), (1..=8i64).boxed(), 2..=4).prop_filter("has a size", |puzzle| puzzle.whole_target() > 0)) {
        prop_assert_eq!(listed(&puzzle).len(), count_cores(&puzzle));
    }

    #[test]
    fn a_core_with_too_few_numbers_is_listed_padded(puzzle in with_use_between(puzzles(rules(), (1..=8i64).boxed(), 2..=4))) {
        prop_assume!(puzzle.whole_target() > 0);
        prop_assert_eq!(listed(&puzzle).len(), count_cores(&puzzle));
    }

    #[test]
    fn zeros_are_padding_like_any_other(puzzle in puzzles(rules(), (0..=4i64).boxed(), 2..=4)) {
        prop_assume!(puzzle.whole_target() > 0);
        prop_assert_eq!(listed(&puzzle).len(), count_cores(&puzzle));
    }

    #[test]
    fn solutions_with_fractions_are_legal(puzzle in with_fractions(puzzles(rules(), small(), 1..=5))) {
        prop_assert_eq!(listed(&puzzle).is_empty(), !Solver::default().solve(&puzzle).is_exact());
    }

    #[test]
    fn every_listed_solution_is_legal(puzzle in puzzles(rules(), small(), 1..=6)) {
        prop_assert_eq!(listed(&puzzle).is_empty(), !Solver::default().solve(&puzzle).is_exact());
    }
}

proptest! {
    #![proptest_config(config(10))]

    #[test]
    fn five_numbers_have_one_solution_for_each_core(puzzle in puzzles(rules(), (1..=6i64).boxed(), 5..=5).prop_filter("has a size", |puzzle| puzzle.whole_target() > 0)) {
        let (count, cores, ops) = (listed(&puzzle).len(), count_cores(&puzzle), puzzle.rules().ops);
        let may_lack_an_order = !ops.contains(Op::Add) && puzzle.rules().arithmetic == Arithmetic::Positive;
        prop_assert!(count == cores || may_lack_an_order && (1..cores).contains(&count), "{count} of {cores}");
    }
}

#[test]
fn the_24_game_has_3017_solutions() {
    assert_eq!(hands().map(|hand| listed(&hand).len()).sum::<usize>(), 3017);
}

#[test]
fn padding_is_left_out_where_the_rules_allow() {
    assert_eq!(
        listed(
            &Puzzle::new(&[1, 5, 5, 4, 6], 24, Game::Countdown.rules_with(None, None, "*/".parse().ok()))
                .unwrap()
        ),
        ["4 * 6"]
    );
}

#[test]
fn one_padded_form_can_stand_for_two_cores() {
    let rules = Game::Countdown.rules_with("all".parse().ok(), None, "/".parse().ok());
    assert_eq!(listed(&Puzzle::new(&[4, 6, 4, 6], 1, rules).unwrap()).len(), 2);
    let rules = Game::TwentyFour.rules_with(None, None, "-".parse().ok());
    assert_eq!(listed(&Puzzle::new(&[4, 3, 1, 2, 3], 1, rules).unwrap()).len(), 4);
    let rules = Game::Krypto.rules_with(None, None, "-".parse().ok());
    assert_eq!(listed(&Puzzle::new(&[5, 3, 2, 2, 2], 4, rules).unwrap()).len(), 2);
    assert_eq!(listed(&Puzzle::new(&[22, 1, 1, 23, 7], 1, Game::Krypto.rules()).unwrap()).len(), 2);
}

#[test]
fn a_sum_of_zero_is_struck_with_either_sign() {
    // `4 - (4 - 1 - 3) * 6` has the cores `4` and `1 + 3`.
    let rules = Game::Krypto.rules_with(None, None, "-*".parse().ok());
    assert_eq!(listed(&Puzzle::new(&[4, 1, 6, 3, 4], 4, rules).unwrap()).len(), 9);
    // Without `+`, the core `1 + 3` is only in `4 - (2 - (3 - (2 - 1)))`.
    let rules = Game::Krypto.rules_with(None, None, "-*/".parse().ok());
    assert_eq!(listed(&Puzzle::new(&[4, 3, 2, 2, 1], 4, rules).unwrap()).len(), 17);
}

#[test]
fn a_zero_can_be_multiplied() {
    let rules = Game::Krypto.rules_with(None, None, "-*".parse().ok());
    assert!(!listed(&Puzzle::new(&[7, 7, 100, 31, 13], 0, rules).unwrap()).is_empty());
    assert!(!listed(&Puzzle::new(&[1, 1, 4, 1, 1, 1], 0, Game::Krypto.rules()).unwrap()).is_empty());
}

#[test]
fn zeros_and_negatives_have_their_distinct_solutions() {
    let cases: [(&[i64], i64, &str, &[&str]); 8] = [
        (&[0, 4, 6], 24, "any", &["4 * 6"]),
        (&[0, 5], 0, "any", &["0"]),
        (&[3, 3], 0, "all", &["3 - 3"]),
        (&[-3, -8], 24, "all", &["-8 * (-3)"]),
        (&[-2, 2], -4, "all", &["-2 * 2", "-2 - 2"]),
        // A given -1 changes the sign, so it is no padding, but two of them are.
        (&[-1, 5], -5, "any", &["-1 * 5", "5 / (-1)"]),
        (&[-1, -1, 5], 5, "any", &["5"]),
        (&[-3, 3, 7], 7, "any", &["7"]),
    ];
    for (numbers, target, usage, expected) in cases {
        let rules = Game::TwentyFour.rules_with(usage.parse().ok(), None, None);
        let mut solutions = listed(&Puzzle::new(numbers, target, rules).unwrap());
        solutions.sort();
        assert_eq!(solutions, expected);
    }
}

#[test]
fn the_plainest_writing_of_a_solution_is_listed() {
    let rules = Game::TwentyFour.rules_with(None, None, "-*".parse().ok());
    assert!(listed(&Puzzle::new(&[2, 5, 3, 11], 24, rules).unwrap()).contains(&"(5 - 2) * (11 - 3)".into()));
    assert_eq!(listed(&Puzzle::new(&[9, 8, 3], 24, Game::TwentyFour.rules()).unwrap()), ["9 / 3 * 8"]);
}

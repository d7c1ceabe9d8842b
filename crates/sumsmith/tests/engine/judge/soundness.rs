//! More forms never mean a wrong answer accepted.

use num_rational::Rational64;
use num_traits::{CheckedDiv, Zero};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sumsmith::{Extract, Game, Judge, Puzzle, Solver};

use super::extras::puzzles_with_extras;
use crate::generate::config;

/// `left op right = result`, true or not.
#[derive(Clone, Debug)]
struct Sum([Rational64; 3], char);

fn apply(left: Rational64, op: char, right: Rational64) -> Option<Rational64> {
    match op {
        '+' => Some(left + right),
        '-' => Some(left - right),
        '*' => Some(left * right),
        _ => left.checked_div(&right),
    }
}

/// True steps that use every number.
fn sums(numbers: &[i64], choices: &[(Index, char)]) -> Vec<Sum> {
    let mut tiles: Vec<Rational64> = numbers.iter().map(|&number| number.into()).collect();
    let step = |(pick, op): &(Index, char)| {
        let (left, right) = (tiles.pop().unwrap(), tiles.remove(pick.index(tiles.len())));
        let op = if right.is_zero() { '+' } else { *op };
        let result = apply(left, op, right).unwrap();
        tiles.insert(if pick.index(3) == 0 { 0 } else { tiles.len() }, result);
        Sum([left, right, result], op)
    };
    choices[1..numbers.len()].iter().map(step).collect()
}

/// What the steps make under the rules of the 24 game, worked out with nothing from the judge.
fn made(numbers: &[i64], sums: &[Sum]) -> Option<Rational64> {
    let mut tiles: Vec<Rational64> = numbers.iter().map(|&number| number.into()).collect();
    for &Sum([left, right, result], op) in sums {
        for operand in [left, right] {
            tiles.remove(tiles.iter().position(|&tile| tile == operand)?);
        }
        tiles.push(apply(left, op, right).filter(|&made| made == result)?);
    }
    (tiles.len() == 1).then(|| tiles[0])
}

/// How each step starts, what its `=` is, and how it ends.
const LAYOUTS: &[[&str; 3]] = &[
    ["", "=", ","],
    ["", " = ", " "],
    ["", "=", ". "],
    ["", " -> ", "、"],
    ["1) ", " → ", "\n"],
    ["• ", " = ", " (left: 1 2 3)\n"],
    ["**", "＝", "**;"],
];

/// `link` says how a step that starts with the last result is written: in full, going on, or in a chain.
fn written(sums: &[Sum], [start, equals, end]: [&str; 3], link: usize) -> String {
    let operand = |value: Rational64| {
        if value.is_integer() && value >= 0.into() { format!("{value}") } else { format!("({value})") }
    };
    let mut text = String::new();
    for (index, &Sum([left, right, result], op)) in sums.iter().enumerate() {
        let goes_on = link > 0 && end != " " && index > 0 && sums[index - 1].0[2] == left;
        match (goes_on, link) {
            (true, 2) => text.truncate(text.len() - end.len()),
            (true, _) => text += start,
            (false, _) => text += &format!("{start}{}", operand(left)),
        }
        text += &format!(" {op} {}{equals}{result}{end}", operand(right));
    }
    text
}

/// Pieces of every form, to be thrown into an answer.
const PIECES: &[&str] = &[
    "0",
    "1",
    "2",
    "22",
    "+",
    "-",
    "*",
    "/",
    "(",
    ")",
    "=",
    " ",
    ",",
    ".",
    "\n",
    "!",
    "^",
    "√",
    "²",
    "**",
    "=2",
    ",-",
    "(2)",
    "-(",
    "(left: 2)",
    "<answer>",
    "Answer:",
    "\\boxed{",
    "}",
    "</think>",
];

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, ..config(2000) })]

    #[test]
    fn every_form_of_some_steps_is_judged_as_the_steps_are(
        numbers in prop::collection::vec(prop_oneof![1..=6i64, 1..=13i64, Just(100)], 2..=5),
        choices in prop::collection::vec((any::<Index>(), select(&['+', '-', '*', '/'][..])), 5),
        slip in prop::option::of((any::<Index>(), 0..3usize, select(&[-1, 1, 2][..]))),
        (layout, link) in (select(LAYOUTS), 0..3usize),
    ) {
        let mut sums = sums(&numbers, &choices);
        if let Some((step, part, change)) = slip {
            step.get_mut(&mut sums).0[part] += change;
        }
        let (text, puzzle) = (written(&sums, layout, link), Puzzle::new(&numbers, 24, Game::TwentyFour.rules()).unwrap());
        let judgement = Judge::default().check(&puzzle, &text);
        let value = judgement.value.map(|value| value.to_string());
        prop_assert_eq!(value, made(&numbers, &sums).map(|made| made.to_string()), "{}: {}", text, judgement.reason);
    }

    #[test]
    fn a_garbled_answer_never_makes_what_the_solver_cannot(
        puzzle in puzzles_with_extras(),
        garbles in prop::collection::vec(prop::collection::vec((any::<Index>(), select(PIECES), any::<bool>()), 1..3), 40),
    ) {
        let (mut solver, rules) = (Solver::default(), puzzle.rules());
        let Some(expression) = solver.solve(&puzzle).expression().cloned() else { return Ok(()) };
        let steps: Vec<_> = expression.steps().iter().map(ToString::to_string).collect();
        let answers = [expression.to_string(), steps.join(", ")];
        for (garble, answer) in garbles.iter().zip(answers.iter().cycle()) {
            let mut pieces: Vec<_> = answer.split_inclusive(|_| true).chain([""]).collect();
            for &(place, piece, replaces) in garble {
                let place = place.index(pieces.len());
                pieces.splice(place..place + usize::from(replaces), [piece]);
            }
            let text = pieces.concat();
            let judgement = Judge::default().check_with(Extract::from(text.contains(char::is_alphabetic)), &puzzle, &text);
            let made = judgement.value.filter(|value| *value != expression.value());
            if let Some(Ok(made)) = made.map(|value| Puzzle::from_numbers(puzzle.numbers().to_vec(), value, rules)) {
                prop_assert!(solver.solve(&made).is_exact(), "{}", text);
            }
        }
    }
}

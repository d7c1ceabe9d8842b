mod completions;
mod extras;
mod forms;
mod soundness;

use proptest::prelude::*;
use proptest::sample::select;
use sumsmith::Verdict::{Correct, IllegalStep, OffTarget, Unreadable, WrongNumbers};
use sumsmith::{Game, Judge, Judgement, Puzzle, Solver, Variant, Verdict};

use crate::generate::{Whole, awkward, config, puzzles, rules, small};

fn judge(game: Game, numbers: &[i64], target: i64, answer: &str) -> Judgement {
    Judge { game, extract: false }.check(&Puzzle::new(numbers, target, game.rules()).unwrap(), answer)
}

#[track_caller]
fn expect(verdict: Verdict, game: Game, numbers: &[i64], target: i64, answers: &[&str]) {
    for answer in answers {
        let judgement = judge(game, numbers, target, answer);
        assert_eq!(judgement.verdict, verdict, "{answer:?}: {}", judgement.reason);
    }
}

/// A puzzle under rules such as `24 with=power`.
fn puzzle(rules: &str, numbers: &str, target: &str) -> Puzzle {
    let numbers = numbers.split(' ').map(|number| number.parse().unwrap());
    Puzzle::from_numbers(numbers, target.parse().unwrap(), rules.parse::<Variant>().unwrap().rules).unwrap()
}

#[track_caller]
fn all_are(verdict: Verdict, puzzle: &Puzzle, answers: &[&str]) {
    for answer in answers {
        let judgement = Judge::default().check(puzzle, answer);
        assert_eq!(judgement.verdict, verdict, "{answer:?}: {}", judgement.reason);
    }
}

#[test]
fn every_spelling_is_read() {
    let answers = [
        "(5 - 1) * (4 + 2)",
        "(5−1)×(4+2) = 24",
        "24 = (5–1)·(4+2)",
        "[5-A]X[4+2]",
        "(5-1)(4+2)",
        "（５－１）（４＋２）＝２４",
        "4(5+2-1)",
        "(5+2-1)4",
        "(5\u{a0}-\u{2009}1)\t*\n(4+2).",
        r"$$\left(5-1\right)\cdot\bigl(4+2\bigr)$$",
        r"\[ \boxed{(5-1)\times(4+2)} \]",
        "5-1=4; 4+2=6; 4*6=24",
        "5 - 1 = 4\r\n\r\n6 = 4 + 2\r\n4 x 6 = 24\r\n",
        "5-1=4,4+2=6,4*6",
        r"\begin{align*} 5-1 &= 4 \\ 4(4+2) &= 24 \end{align*}",
    ];
    expect(Correct, Game::TwentyFour, &[1, 2, 4, 5], 24, &answers);
}

#[test]
fn what_is_not_arithmetic_is_unreadable() {
    let answers = [
        "",
        " \n",
        "5**2-1",
        "5^2-1",
        "4!",
        "49//2",
        "1.5*16",
        "2e1+4",
        "4 6",
        "(4*6]",
        "4*6)",
        "4*",
        "it is 4*6",
        "4*6 == 24",
        "2{4}",
        r"2\frac{1}{2}",
        "4*6, 1+1",
        "4*6=24; 24",
        "\0",
    ];
    expect(Unreadable, Game::TwentyFour, &[1, 2, 4, 6], 24, &answers);
}

#[test]
fn numbers_are_counted_and_each_result_is_used_once() {
    expect(
        WrongNumbers,
        Game::TwentyFour,
        &[2, 2, 6, 1],
        24,
        &["2*2*6", "2*2*6*1*1", "12*2*1", "2*1=2; 2*6=12", "2*6=12; 12+12=24", "2/0*9"],
    );
    assert_eq!(judge(Game::Countdown, &[8, 3], 64, "8*8").reason, "You have only one 8.");
    expect(Correct, Game::Countdown, &[2, 3, 4, 6], 24, &["2+3=5; 4*6=24"]);
}

#[test]
fn a_false_result_can_be_used_but_is_illegal() {
    let huge = "9".repeat(20_000);
    expect(
        IllegalStep,
        Game::Countdown,
        &[2, 3, 4],
        24,
        &["2+3=6; 6*4=24", "2+3+4=24", &format!("2+3={huge}; {huge}*4=24"), "2*3*4=1/0"],
    );
}

#[test]
fn a_fraction_without_spaces_is_an_earlier_result_if_there_is_one() {
    let answers = ["3/4=3/4; 1-3/4=1/4; 6 / 1/4=24", r"3/4=6/8; 1-6/8=\frac{1}{4}; 6\div\frac{1}{4}=24"];
    expect(Correct, Game::TwentyFour, &[1, 3, 4, 6], 24, &answers);
    expect(Correct, Game::TinyZero, &[1, 3, 4, 6], -24, &["3/4 - 1 = -1/4; 6 / -1/4 = -24"]);
    expect(OffTarget, Game::TinyZero, &[6, 1, 4], 24, &["6 / 1/4"]);
    expect(Correct, Game::TinyZero, &[1, 1, 6, 3], 4, &["1+1=2; 6/3=2; 2*2=4"]);
}

#[test]
fn a_minus_sign_must_be_absorbed() {
    expect(Correct, Game::TinyZero, &[3, 27], 24, &["-3 + 27", "-(3 - 27)", "--27 - 3"]);
    expect(
        IllegalStep,
        Game::TinyZero,
        &[3, 8],
        -24,
        &["-3 * 8", "-3 - 8", "-(3 * 8)", "-3 = -3; -3 * 8 = -24"],
    );
    expect(IllegalStep, Game::Countdown, &[3, 27], 24, &["-3 + 27"]);
    expect(Correct, Game::TinyZero, &[-3, 8], -24, &["-3 * 8", "8 * (-3)"]);
}

#[test]
fn points_follow_the_game_and_the_place_is_marked() {
    let points =
        [900, 905, 906, 910, 911].map(|target| judge(Game::Countdown, &[9, 100], target, "9*100").points);
    assert_eq!(points, [10, 7, 5, 5, 0]);
    assert_eq!([24, 25].map(|target| judge(Game::TwentyFour, &[4, 6], target, "4*6").points), [1, 0]);
    assert_eq!(judge(Game::Countdown, &[75, 50, 2], 3, "2 + 75 / 50").place, Some(4..11));
}

#[test]
fn limits_are_kept_to_the_byte() {
    let nested = |depth| format!("{}4*6{}", "(".repeat(depth), ")".repeat(depth));
    let padded = |length: usize| format!("4*6{}", " ".repeat(length - 3));
    expect(
        Correct,
        Game::TwentyFour,
        &[4, 6],
        24,
        &[
            &nested(200),
            &padded(65_536),
            &format!("{}4*6", "-".repeat(60_000)),
            &("4=4;".repeat(16_000) + "4*6"),
        ],
    );
    expect(
        Unreadable,
        Game::TwentyFour,
        &[4, 6],
        24,
        &[&nested(201), &padded(65_537), &r"\frac".repeat(13_000)],
    );
}

/// Working that uses each number once, with signs and brackets thrown in.
fn attempt(numbers: &[i64], choices: &[(&str, &str, usize)]) -> String {
    let mut parts: Vec<_> = numbers.iter().map(ToString::to_string).collect();
    for &(op, wrap, place) in &choices[1..numbers.len()] {
        let right = parts.remove(place % parts.len());
        let left = place / 7 % parts.len();
        parts[left] = wrap.replace('L', &parts[left]).replace('R', &right).replace('o', op);
    }
    parts.concat()
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn whatever_solve_prints_is_judged_the_same(puzzle in prop_oneof![puzzles(rules(), small(), 1..=5), puzzles(rules(), awkward(), 1..=4)]) {
        let (answer, solutions) = Solver::default().solve_all(&puzzle);
        for expression in answer.expression().into_iter().chain(solutions.list()) {
            let steps: Vec<_> = expression.steps().iter().map(ToString::to_string).collect();
            for text in [expression.to_string(), steps.join("\n")].iter().filter(|text| !text.is_empty()) {
                let judgement = Judge::default().check(&puzzle, text);
                prop_assert_eq!(judgement.verdict, if answer.is_exact() { Correct } else { OffTarget }, "{}: {}", text, judgement.reason);
                prop_assert_eq!(judgement.value, answer.value());
            }
        }
    }

    #[test]
    fn the_judge_accepts_nothing_that_the_solver_proves_impossible(
        puzzle in puzzles(rules(), small(), 1..=4),
        choices in prop::collection::vec((select(&["+", "-", "*", "/"][..]), select(&["LoR", "(L o R)", "(L o R)", "-(L o R)", "(-L o R)", "L o -R"][..]), 0..100usize), 4),
    ) {
        let text = attempt(&puzzle.wholes(), &choices);
        if let Some(value) = Judge::default().check(&puzzle, &text).value {
            // A fraction cannot be a target, but the solver must come at least as near to the whole number below it.
            let target = value.to_f64().floor() as i64;
            let answer = Solver::default().solve(&Puzzle::new(&puzzle.wholes(), target, puzzle.rules()).unwrap());
            prop_assert!(answer.distance().is_some_and(|nearest| *nearest <= value.distance(&target.into())), "{}", text);
        }
    }
}

//! No text crashes the judge, or comes nearer to the target than the solver proves possible.

#![no_main]

use std::sync::LazyLock;

use sumsmith::{Extract, Judge, Number, Position, Puzzle, Solver, Variant};

/// Rules, numbers and a target. Most have no solution.
const PUZZLES: &[(&str, &str, i64)] = &[
    ("24", "8 3 8 3", 24),
    ("24", "1 1 1 1", 24),
    ("tinyzero", "3 8", -24),
    ("tinyzero", "-3 3 0", 7),
    ("countdown", "2 3", 4),
    ("countdown", "100 25 1", 2400),
    ("krypto", "1 2 0", 12),
    ("24", "1/2 5", 3),
    ("fours", "4 4", 7),
    ("year", "2 0 1", 67),
    ("ticket", "1 2 1", 10),
    ("24 order=given", "1 3", 2),
    ("countdown must=2 use=2..3 with=join", "2 2 1 22", 1),
    ("24 with=power,root,join ceiling=20", "2 5 1", 24),
];

/// Each puzzle, with how near the solver comes.
static SOLVED: LazyLock<Vec<(Puzzle, Number)>> = LazyLock::new(|| {
    let solved = |&(rules, numbers, target): &(&str, &str, i64)| {
        let numbers = numbers.split(' ').map(|number| number.parse().unwrap());
        let puzzle =
            Puzzle::from_numbers(numbers, target.into(), rules.parse::<Variant>().unwrap().rules).unwrap();
        let nearest = Solver::default().solve(&puzzle).distance().unwrap().clone();
        (puzzle, nearest)
    };
    PUZZLES.iter().map(solved).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_first() else { return };
    let (choice, text) = (usize::from(choice), String::from_utf8_lossy(text));
    let ((puzzle, nearest), extract) = (&SOLVED[choice / 3 % SOLVED.len()], Extract::ALL[choice % 3]);
    let judgement = Judge::default().check_with(extract, puzzle, &text);
    assert!(judgement.place.is_none_or(|place| text.get(place).is_some()));
    assert!(!judgement.reason.to_string().is_empty());
    assert!(judgement.distance.is_none_or(|distance| distance >= *nearest));
    assert_eq!(Judge::grade(extract, puzzle, &text).verdict, judgement.verdict);
    if let Ok((position, _)) = Position::new(puzzle.clone()).play_text(&text) {
        assert!(!position.is_solved() || nearest.is_zero());
    }
});

//! No text crashes the judge, or is accepted for a puzzle that has no solution.

#![no_main]

use sumsmith::{Game, Judge, Puzzle, Solver, Verdict};

const PUZZLES: [(&[i64], i64, Game); 6] = [
    (&[8, 3, 8, 3], 24, Game::TwentyFour),
    (&[1, 1, 1, 1], 24, Game::TwentyFour),
    (&[3, 8], -24, Game::TinyZero),
    (&[-3, 3, 0], 7, Game::TinyZero),
    (&[2, 3], 4, Game::Countdown),
    (&[1, 2, 0], 12, Game::Krypto),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_first() else { return };
    let (numbers, target, game) = PUZZLES[usize::from(choice / 2) % PUZZLES.len()];
    let (puzzle, text) = (Puzzle::new(numbers, target, game.rules()).unwrap(), String::from_utf8_lossy(text));
    let judgement = Judge { game, extract: choice % 2 == 1 }.check(&puzzle, &text);
    assert!(judgement.place.is_none_or(|place| text.get(place).is_some()));
    if matches!(judgement.verdict, Verdict::Correct | Verdict::OffTarget) {
        assert!(judgement.distance.as_ref() >= Solver::default().solve(&puzzle).distance());
    }
});

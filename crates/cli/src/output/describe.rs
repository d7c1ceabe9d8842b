//! Rules and puzzles as text.

use std::fmt::Write;

use sumsmith::{Game, Puzzle, Rules, Variant, Voice, Words};

use super::spaced;
use super::style::{FAINT, STRONG};

/// The rules in force, as a line.
pub fn rules(game: Game, rules: Rules, text: &mut String) {
    _ = writeln!(text, "{FAINT}{}{FAINT:#}", Variant { game, rules }.words(Voice::default()));
}

/// The rules and the puzzle, with a blank line after.
pub fn heading(game: Game, puzzle: &Puzzle, text: &mut String) {
    heading_in(Voice::default(), game, puzzle, text);
}

/// The same, in this voice.
pub fn heading_in(voice: Voice, game: Game, puzzle: &Puzzle, text: &mut String) {
    let rules = Variant { game, rules: puzzle.rules() }.words(voice);
    _ = writeln!(text, "{FAINT}{rules}{FAINT:#}\n{STRONG}{}{STRONG:#}\n", puzzle.words(voice));
}

/// `3 6 25 -> 75`, which is also how a plain file writes a puzzle.
pub fn puzzle(puzzle: &Puzzle, text: &mut String) {
    _ = write!(text, "{} -> {}", spaced(puzzle.numbers()), puzzle.target());
}

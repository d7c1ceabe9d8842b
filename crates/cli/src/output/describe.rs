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
    rules(game, puzzle.rules(), text);
    _ = writeln!(
        text,
        "Make {STRONG}{}{STRONG:#} from {STRONG}{}{STRONG:#}\n",
        puzzle.target(),
        spaced(puzzle.numbers())
    );
}

/// `3 6 25 -> 75`, which is also how a plain file writes a puzzle.
pub fn puzzle(puzzle: &Puzzle, text: &mut String) {
    _ = write!(text, "{} -> {}", spaced(puzzle.numbers()), puzzle.target());
}

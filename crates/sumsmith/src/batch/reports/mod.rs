//! Reports on files of puzzles and of answers.

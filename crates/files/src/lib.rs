//! Rows of puzzles from files, for the command and for Python.

//! The command line's grammar.

use std::ffi::OsString;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  sumsmith 3 6 25 50 75 100 --target 952      solve is the default command
  sumsmith 8 3 8 3 --game 24 --all
  sumsmith solve --input puzzles.csv --format json
  sumsmith targets 3 7 9 25 50 100
  sumsmith census --game countdown
  sumsmith check 8 3 8 3 --game 24 --answer '8/(3-8/3)'
  sumsmith rate 1 3 4 6 --game 24
  sumsmith deal --game tinyzero --count 100000 --seed 1 --split train --format json
  sumsmith play --game 24
  sumsmith targets 2027 --game year
  sumsmith audit train.parquet test.parquet --game tinyzero

Exit status:
  0 made or correct, 1 not, 2 bad input, 3 stopped by a limit, 130 Ctrl-C";

/// Solves Countdown, the 24 game and other arithmetic target puzzles, exactly.
#[derive(Parser)]
#[command(name = "sumsmith", bin_name = "sumsmith", version, after_help = EXAMPLES, arg_required_else_help = true, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Make the target, or come as near as can be, with the fewest numbers
    Solve(super::solve::Solve),
    /// Answer every target of a range for one set of numbers
    Targets(super::targets::Targets),
    /// Count the solvable puzzles of a whole game
    Census(super::census::Census),
    /// Judge an answer: an expression, or working in steps
    Check(super::check::Check),
    /// Say how hard a puzzle is for people
    Rate(super::rate::Rate),
    /// Deal puzzles, for a quiz night or a training set
    Deal(super::deal::Deal),
    /// Play rounds in the terminal
    Play(super::play::Play),
    /// Find duplicates, unsolvable rows and overlap in data sets
    Audit(super::audit::Audit),
    /// Write a search with its wrong turns, as training text
    Trace(super::trace::Trace),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Parses the arguments, taking `solve` as the command where none is named.
pub fn parse(args: impl IntoIterator<Item = OsString>) -> Result<Command, clap::Error> {
    let mut args: Vec<OsString> = args.into_iter().collect();
    let is_command =
        |word: &OsString| word.to_str().is_some_and(|word| word == "help" || Command::has_subcommand(word));
    match args.get(1).map(|first| first.to_string_lossy().into_owned()) {
        None => {}
        Some(first) if matches!(&*first, "-h" | "--help" | "-V" | "--version") || is_command(&args[1]) => {}
        // A misspelled command is left for clap, which suggests the right one.
        Some(first) if first.len() > 2 && first.chars().all(char::is_alphabetic) => {}
        Some(_) => args.insert(1, "solve".into()),
    }
    Cli::try_parse_from(args).map(|cli| cli.command)
}

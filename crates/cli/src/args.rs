//! The command line's grammar, and the options that commands share.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, Parser, Subcommand};
use sumsmith::{
    Arithmetic, ChoiceError, DealOptions, Deck, Game, Level, Limits, Ops, Pool, Puzzle, Rules, Span, Use,
    parse_number, parse_numbers,
};

use crate::commands;
use crate::exit::Failure;
use crate::input::ColumnChoice;
use crate::output::Format;
use crate::watch;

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
    Solve(commands::solve::Solve),
    /// Answer every target of a range for one set of numbers
    Targets(commands::targets::Targets),
    /// Count the solvable puzzles of a whole game
    Census(commands::census::Census),
    /// Judge an answer: an expression, or working in steps
    Check(commands::check::Check),
    /// Say how hard a puzzle is for people
    Rate(commands::rate::Rate),
    /// Deal puzzles, for a quiz night or a training set
    Deal(commands::deal::Deal),
    /// Play rounds in the terminal
    Play(commands::play::Play),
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

/// Reads one of the library's words, and lists them for help and completions.
pub fn choice<T: FromStr<Err = ChoiceError> + Clone + Send + Sync + 'static>(
    names: &'static [&str],
) -> impl TypedValueParser<Value = T> {
    #[derive(Clone)]
    struct Choice<T>(&'static [&'static str], std::marker::PhantomData<T>);

    impl<T: FromStr<Err = ChoiceError> + Clone + Send + Sync + 'static> TypedValueParser for Choice<T> {
        type Value = T;

        fn parse_ref(
            &self,
            command: &clap::Command,
            _: Option<&clap::Arg>,
            value: &std::ffi::OsStr,
        ) -> Result<T, clap::Error> {
            value
                .to_string_lossy()
                .parse()
                .map_err(|error| command.clone().error(ErrorKind::InvalidValue, error))
        }

        fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
            Some(Box::new(self.0.iter().map(PossibleValue::new)))
        }
    }
    Choice(names, std::marker::PhantomData)
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Sets the rules and the deal; any option given beside it wins
    #[arg(short, long, default_value = "countdown", value_parser = choice::<Game>(Game::NAMES))]
    pub game: Game,
    /// Use each number at most once, or exactly once
    #[arg(long = "use", value_name = "USE", value_parser = choice::<Use>(Use::NAMES))]
    usage: Option<Use>,
    /// What a step may give: a whole number above 0, or 0 too, or a negative one too, or a fraction too
    #[arg(long, value_parser = choice::<Arithmetic>(Arithmetic::NAMES))]
    arithmetic: Option<Arithmetic>,
    /// The operations allowed, such as '+-' [default: '+-*/']
    #[arg(long, allow_hyphen_values = true)]
    ops: Option<Ops>,
}

impl RuleArgs {
    pub fn rules(&self) -> Rules {
        self.game.rules_with(self.usage, self.arithmetic, self.ops)
    }
}

#[derive(Args)]
#[command(next_help_heading = "The deal")]
pub struct DeckArgs {
    /// How many numbers a puzzle has, as in 6 or 3..4 [default: the game's]
    #[arg(long)]
    size: Option<Span>,
    /// The numbers to draw from, as in 1..10x2,25,50, where x2 is two of each [default: the game's]
    #[arg(long, allow_hyphen_values = true)]
    pool: Option<Pool>,
    #[command(flatten)]
    pub range: RangeArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl DeckArgs {
    pub fn deck(&self) -> Result<Deck, Failure> {
        Deck::new(self.rules.game, self.rules.rules(), self.pool.clone(), self.size, self.range.range)
            .map_err(Failure::message)
    }
}

#[derive(Args)]
pub struct RangeArgs {
    /// The targets, both ends included, as in 100..999 or 24 [default: the game's]
    #[arg(short, long, visible_alias = "target", short_alias = 't', allow_hyphen_values = true)]
    pub range: Option<Span>,
}

// The options that `deal` and `play` share. Doc comments on these groups would show in the help.
#[derive(Args)]
pub struct DrawArgs {
    /// The same seed and options give the same puzzles everywhere [default: a new one each time]
    #[arg(short, long)]
    seed: Option<u64>,
    /// Only puzzles of this level
    #[arg(short, long, value_parser = choice::<Level>(Level::NAMES))]
    level: Option<Level>,
    /// How many of the numbers are large tiles, above 10
    #[arg(long, value_name = "K")]
    large: Option<usize>,
}

impl DrawArgs {
    pub fn options(&self) -> DealOptions {
        let new_seed = || RandomState::new().hash_one(()) % 1_000_000_000_000;
        DealOptions {
            seed: self.seed.unwrap_or_else(new_seed),
            level: self.level,
            large: self.large,
            ..DealOptions::default()
        }
    }
}

// One puzzle on the command line, or a file of them.
#[derive(Args)]
pub struct PuzzleArgs {
    /// Whole numbers, or cards: A J Q K
    #[arg(allow_negative_numbers = true)]
    numbers: Vec<String>,
    /// The value to make. In a file, a row's own target wins
    #[arg(short, long, allow_negative_numbers = true, value_parser = parse_number)]
    target: Option<i64>,
    /// Read puzzles from JSON Lines, JSON, CSV, TSV or plain lines; - is standard input
    #[arg(short, long, value_name = "FILE", conflicts_with = "numbers")]
    pub input: Option<PathBuf>,
    /// Take the numbers, target or answer from another column, as in answer=response
    #[arg(long = "column", value_name = "ROLE=NAME", requires = "input")]
    pub columns: Vec<ColumnChoice>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl PuzzleArgs {
    /// The target for a puzzle that names none.
    pub fn target(&self) -> Option<i64> {
        self.target.or(self.rules.game.target())
    }

    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        let numbers = parse_numbers(&self.numbers.join(" "))?;
        if numbers.is_empty() {
            return Err(Failure::message(
                "there are no numbers; give some, as in `sumsmith 3 6 25 --target 75`, or use --input",
            ));
        }
        let no_target = || {
            Failure::message("there is no target; give one with --target, or use --game 24 for the card game")
        };
        Ok(Puzzle::new(&numbers, self.target().ok_or_else(no_target)?, self.rules.rules())?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output and limits")]
pub struct RunArgs {
    /// How to write results
    #[arg(short, long, value_enum, default_value_t)]
    pub format: Format,
    /// Results are the same at any count [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop a puzzle's search after this long, and give the best so far [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Stop a search that would take more memory than this, all threads together [default: 2048]
    #[arg(long, value_name = "MIB")]
    memory: Option<NonZeroUsize>,
}

impl RunArgs {
    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            timeout: self.timeout.or(usual.timeout),
            memory: self.memory.map_or(usual.memory, |mib| mib.get().saturating_mul(1 << 20)),
            threads: self.threads.map_or_else(Limits::cores, usize::from),
            monitor: Some(watch::monitor()),
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|&seconds| seconds > 0.0)
        .ok_or("give a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

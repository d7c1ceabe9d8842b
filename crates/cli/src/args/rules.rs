//! The game and the rule options, which come from the library's own table.

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use sumsmith::{Game, Number, RuleOption, Rules, Variant, Voice, Words};
use sumsmith_files::{ColumnChoice, Request};

use super::choice::choice;

pub struct RuleArgs {
    pub game: Game,
    /// The options that were given, each with its value.
    pub given: Vec<(&'static str, String)>,
    rules: Rules,
}

impl RuleArgs {
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What to read from a file's rows. A row's own rules replace the game, and the options given still win.
    pub fn request(&self, columns: &[ColumnChoice], target: Option<Number>) -> Request {
        Request {
            choices: columns.to_vec(),
            variant: self.variant(),
            overrides: self.given.clone(),
            target,
            ..Request::default()
        }
    }

    pub fn variant(&self) -> Variant {
        Variant { game: self.game, rules: self.rules }
    }
}

impl Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        let game = Arg::new("game")
            .short('g')
            .long("game")
            .value_name("GAME")
            .default_value(Game::default().name())
            .value_parser(choice::<Game>(Game::NAMES))
            .help("Sets the rules and the deal; any option given beside it wins");
        let flag = |option: &RuleOption| {
            let flag = Arg::new(option.name).long(option.name).value_name(option.value_name);
            flag.allow_hyphen_values(true).help(option.words(Voice::default()))
        };
        command.next_help_heading("Rules").arg(game).args(RuleOption::ALL.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let game = matches.get_one("game").copied().unwrap_or_default();
        let value =
            |option: &RuleOption| Some((option.name, matches.get_one::<String>(option.name)?.clone()));
        let given: Vec<_> = RuleOption::ALL.iter().filter_map(value).collect();
        let variant = Variant::new(game, given.iter().map(|(name, value)| (*name, value.as_str())))
            .map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, error))?;
        Ok(Self { game, given, rules: variant.rules })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|args| *self = args)
    }
}

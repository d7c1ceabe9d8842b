//! Rules as named options. The command's flags, Python's keywords, the page's address and the rules that a
//! row carries are all made from the one table here.

use std::fmt;
use std::str::FromStr;

use super::choices::{Arithmetic, Extra, Order, items};
use super::error::RulesError;
use super::game::Game;
use super::given::{parse_given, parse_number};
use super::legal::Rules;
use super::must::Must;
use crate::base::{ChoiceError, excerpt};

/// One rule, as an option whose value is text.
#[derive(Debug)]
#[non_exhaustive]
pub struct RuleOption {
    /// Its name in every front end.
    pub name: &'static str,
    /// What its value is called in a usage line.
    pub value_name: &'static str,
    /// The words that a value is one of, or a list of. Some options take numbers too, or nothing else.
    pub choices: &'static [&'static str],
    set: fn(&mut Rules, &str) -> Result<(), RulesError>,
    get: fn(&Rules) -> String,
}

/// The option for a field of [`Rules`] that can be parsed and displayed.
macro_rules! option {
    ($name:literal, $value_name:literal, $field:ident, $choices:expr) => {
        RuleOption {
            name: $name,
            value_name: $value_name,
            choices: $choices,
            set: |rules, text| text.parse().map(|value| rules.$field = value).map_err(RulesError::from),
            get: |rules| rules.$field.to_string(),
        }
    };
}

impl RuleOption {
    /// Every option but the game.
    pub const ALL: &[Self] = &[
        option!("use", "USE", usage, &["any", "all"]),
        option!("arithmetic", "KIND", arithmetic, Arithmetic::NAMES),
        option!("ops", "SIGNS", ops, &["+", "-", "*", "/"]),
        option!("with", "EXTRAS", extras, Extra::NAMES),
        option!("order", "ORDER", order, Order::NAMES),
        option!("must", "NUMBERS", must, &[]),
        Self {
            name: "ceiling",
            value_name: "N",
            choices: &[],
            set: |rules, text| {
                let ceiling = (!text.eq_ignore_ascii_case("none")).then(|| parse_number(text)).transpose();
                ceiling.map(|ceiling| rules.ceiling = ceiling).map_err(|_| RulesError::Ceiling(excerpt(text)))
            },
            get: |rules| rules.ceiling.map_or("none".into(), |ceiling| ceiling.to_string()),
        },
    ];

    /// The option of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|option| option.name == name)
    }

    /// Changes this rule. Whether the rules still make sense together is for [`Rules::check`].
    pub fn set(&self, rules: &mut Rules, text: &str) -> Result<(), RulesError> {
        (self.set)(rules, text.trim())
    }

    /// This rule, as [`set`](Self::set) reads it.
    pub fn get(&self, rules: &Rules) -> String {
        (self.get)(rules)
    }
}

impl FromStr for Must {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let read = |word| parse_given(word).map_err(|_| RulesError::Must(excerpt(word)));
        Self::new(items(text).map(read).collect::<Result<Vec<_>, _>>()?)
    }
}

/// A game, with any of its rules changed. It is written as the game's name and then the changes.
///
/// ```
/// use sumsmith::{Game, Variant};
///
/// let variant = Variant::new(Game::TwentyFour, [("with", "power"), ("use", "all")])?;
/// assert_eq!(variant.to_string(), "24 with=power");
/// assert_eq!("24 with=power".parse(), Ok(variant));
/// # Ok::<(), sumsmith::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The game, which gives the deal and the points.
    pub game: Game,
    /// The rules in force.
    pub rules: Rules,
}

impl Variant {
    /// The game with these options, each a [name](RuleOption::name) and a value.
    pub fn new<'a>(
        game: Game,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, RulesError> {
        Self::from(game).with(options)
    }

    /// The same with some more options.
    pub fn with<'a>(
        mut self,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, RulesError> {
        const NAMES: [&str; RuleOption::ALL.len()] = {
            let (mut names, mut place) = ([""; RuleOption::ALL.len()], 0);
            while place < names.len() {
                names[place] = RuleOption::ALL[place].name;
                place += 1;
            }
            names
        };
        for (name, text) in options {
            let unknown = || ChoiceError { option: "rules", given: excerpt(name), choices: &NAMES };
            RuleOption::named(name).ok_or_else(unknown)?.set(&mut self.rules, text)?;
        }
        self.rules.check().map(|()| self)
    }

    /// The options that differ from the game's own, each with its value.
    pub fn changes(&self) -> impl Iterator<Item = (&'static str, String)> {
        let usual = self.game.rules();
        RuleOption::ALL.iter().filter_map(move |option| {
            Some((option.name, option.get(&self.rules))).filter(|(_, value)| *value != option.get(&usual))
        })
    }
}

impl From<Game> for Variant {
    #[inline]
    fn from(game: Game) -> Self {
        Self { game, rules: game.rules() }
    }
}

impl Default for Variant {
    fn default() -> Self {
        Game::default().into()
    }
}

impl FromStr for Variant {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let mut words = text.split_whitespace();
        let game = words.next().unwrap_or_default().parse()?;
        Self::new(game, words.map(|word| word.split_once('=').unwrap_or((word, ""))))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.game.name())?;
        self.changes().try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}

//! What to deal from, and how to draw.

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use sumsmith::{DealOptions, Deck, Level, Needs, Pool, Span};

use super::choice::choice;
use super::rules::RuleArgs;
use crate::exit::Failure;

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
    pub seed: Option<u64>,
    /// Only puzzles of this level
    #[arg(short, long, value_parser = choice::<Level>(Level::NAMES))]
    level: Option<Level>,
    /// How many of the numbers are large tiles, above 10
    #[arg(long, value_name = "K")]
    large: Option<usize>,
    /// Only puzzles whose shortest solution takes this many numbers, as in 3..5 or 2..
    #[arg(long, value_name = "A..B")]
    needs: Option<Needs>,
}

impl DrawArgs {
    pub fn options(&self) -> DealOptions {
        let new_seed = || RandomState::new().hash_one(()) % 1_000_000_000_000;
        DealOptions {
            seed: self.seed.unwrap_or_else(new_seed),
            level: self.level,
            large: self.large,
            needs: self.needs,
            ..DealOptions::default()
        }
    }
}

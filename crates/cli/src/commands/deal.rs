//! `sumsmith deal`

use std::fmt::Write;
use std::path::PathBuf;

use sumsmith::{
    Answer, DealOptions, Dealer, Dealt, Exclusions, Limits, Prefer, Rating, Shard, Solvable, Solver, Split,
    SplitBy,
};

use crate::args::{DeckArgs, DrawArgs, RunArgs, choice};
use crate::exit::{Exit, Failure};
use crate::input::{self, ColumnChoice};
use crate::output::style::STRONG;
use crate::output::{self, Format, Page, describe, note, spaced};

const EXAMPLES: &str = "\
Here --timeout is the time for finding each puzzle.

Examples:
  sumsmith deal
  sumsmith deal --count 10 --large 2 --level hard
  sumsmith deal --count 20 --ops=+- --pool 1..10x2 --size 3 --range 5..20 --ceiling 20 --needs 2..
  sumsmith deal --game tinyzero --count 100000 --seed 1 --split train --format json
  sumsmith deal --game 24 --count 100 --exclude benchmark.csv --format csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Deal {
    /// How many puzzles. None repeats, in any order of its numbers
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    draw: DrawArgs,
    /// Add each puzzle's difficulty and level
    #[arg(long)]
    rate: bool,
    /// Which solution a record has. An answer key in text always shows the easiest
    #[arg(long, default_value = "fewest", value_parser = choice::<Prefer>(Prefer::NAMES))]
    prefer: Prefer,
    /// Only solvable puzzles, only impossible ones, or whatever is drawn
    #[arg(long, default_value = "yes", value_parser = choice::<Solvable>(Solvable::NAMES))]
    solvable: Solvable,
    /// The two splits never share a puzzle, whatever their seeds
    #[arg(long, value_parser = choice::<Split>(Split::NAMES))]
    split: Option<Split>,
    /// What train and test may not share
    #[arg(long, value_name = "WHAT", default_value = "puzzle", value_parser = choice::<SplitBy>(SplitBy::NAMES))]
    split_by: SplitBy,
    /// The share of all puzzles, sets or targets that is in the test split
    #[arg(long, value_name = "SHARE", default_value_t = DealOptions::default().test_share, allow_negative_numbers = true)]
    test_share: f64,
    /// Shards 0/N to N-1/N never share a puzzle; --count is for this shard
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Leave out the puzzles of a file, in any order of their numbers. It can be given more than once
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Take the numbers or the target of --exclude from another column
    #[arg(long = "column", value_name = "ROLE=NAME", requires = "exclude")]
    columns: Vec<ColumnChoice>,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Deal {
    pub fn run(&self) -> Result<Exit, Failure> {
        let &Self { count, rate, solvable, split, split_by, test_share, .. } = self;
        let (deck, limits, mut exclude) = (self.deck.deck()?, self.run.limits(), Exclusions::default());
        let (choices, variant) = (self.columns.clone(), self.deck.rules.variant());
        let request = sumsmith_files::Request { choices, variant, ..Default::default() };
        self.exclude
            .iter()
            .try_for_each(|path| input::exclude(path, &request, &deck, &limits, &mut exclude))?;
        let options = DealOptions {
            count,
            rate,
            solvable,
            prefer: if self.run.format == Format::Text { Prefer::Fewest } else { self.prefer },
            split,
            split_by,
            test_share,
            shard: self.shard.unwrap_or_default(),
            exclude,
            ..self.draw.options()
        };
        let (seed, columns) =
            (options.seed, [Answer::FIELDS, if options.is_rated() { Rating::FIELDS } else { &[] }].concat());
        let dealer = |options| Dealer::new(deck.clone(), options, limits.clone());

        if self.run.format != Format::Text {
            let dealer = dealer(options)?;
            if self.draw.seed.is_none() {
                note(format_args!("Dealing with --seed {seed}"));
            }
            output::print(&Page::header(self.run.format, &columns))?;
            return self.stream(dealer, &columns, |_, _| {}).map(|()| Exit::Success);
        }
        // The answers go below all the puzzles. Dealing twice from the seed spares keeping them until then.
        let puzzles = dealer(options.clone())?;
        let mut heading = String::new();
        describe::rules(self.deck.rules.game, deck.rules(), &mut heading);
        output::print_styled(&format!("{heading}\n{STRONG}Puzzles{STRONG:#} (seed {seed})\n"))?;
        let mut shown = 0;
        let dealt = self.stream(puzzles, &columns, |dealt, text| {
            shown += 1;
            let puzzle = dealt.answer.puzzle();
            _ = write!(text, "Make {} from {}", puzzle.target(), spaced(puzzle.numbers()));
            text.extend(
                output::answer::standing(dealt.rating, deck.game()).map(|rating| format!("    {rating}")),
            );
        });
        if shown > 0 && !matches!(dealt, Err(Failure::Output(_))) && !limits.is_cancelled() {
            let cut = "- ".repeat(30);
            output::print_styled(&format!(
                "\n{}\n\n{STRONG}Answers{STRONG:#} (seed {seed})\n",
                cut.trim_end()
            ))?;
            // These puzzles have been found once, so they need no time limit.
            let again = Dealer::new(
                deck,
                DealOptions { count: shown, ..options },
                Limits { timeout: None, ..limits.clone() },
            )?;
            let mut solver = Solver::new(limits);
            self.stream(again, &columns, |dealt, text| {
                output::answer::key(&solver.show_answer(&dealt.answer), text)
            })?;
        }
        dealt.map(|()| Exit::Success)
    }

    /// Prints every puzzle that the dealer gives, and then fails if the dealer did.
    fn stream(
        &self,
        dealer: Dealer,
        columns: &[&'static str],
        mut write: impl FnMut(&Dealt, &mut String),
    ) -> Result<(), Failure> {
        let (mut page, width) =
            (Page::new(self.run.format, columns, String::new()), self.count.to_string().len() + 2);
        let mut ending = Ok(());
        for (dealt, number) in dealer.zip(1..) {
            match dealt {
                Ok(dealt) => page.row(&dealt, |text| {
                    _ = write!(text, "{number:width$}.  ");
                    write(&dealt, text);
                }),
                Err(error) => ending = Err(error.into()),
            }
            if page.text.len() > 1 << 15 {
                output::print(&page.text)?;
                page.text.clear();
            }
        }
        output::print(&page.text).and(ending)
    }
}

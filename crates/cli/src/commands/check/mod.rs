//! `sumsmith check`

mod summary;
mod table;

use std::fmt::Write;

use sumsmith::{
    Extract, FrontEnd, Game, Judge, Judgement, Labels, Language, Puzzle, Solver, Verdict, Voice, Words,
};

use crate::args::{PuzzleArgs, RunArgs, choice};
use crate::batch::{self, Entry, Job, Outcome, RowOut};
use crate::exit::{Exit, Failure};
use crate::input::Reader;
use crate::output::{self, describe, printable};

const EXAMPLES: &str = "\
Examples:
  sumsmith check 8 3 8 3 --game 24 --answer '8/(3-8/3)'
  sumsmith check 3 6 25 50 75 100 --target 700 --answer '3 + 6 = 9, 75 x 9 = 675, 675 + 25 = 700'
  sumsmith check 4 5 6 10 --game 24 --steps --answer '10 - 4 = 6, 5 + 6 = 11'
  sumsmith check --input completions.jsonl --game tinyzero --extract --summary --by model";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// An expression, or steps parted by commas, semicolons or line ends
    #[arg(
        short,
        long,
        allow_hyphen_values = true,
        required_unless_present = "input",
        conflicts_with = "input"
    )]
    answer: Option<String>,
    /// Find the answer in a longer text: the last <answer> tags, \boxed{} or "Answer:" after any thinking.
    /// With =strict, the text must end with exactly one <answer>...</answer>
    #[arg(short = 'x', long, value_name = "HOW", num_args = 0..=1, require_equals = true, default_missing_value = "fair", value_parser = choice::<Extract>(Extract::NAMES))]
    extract: Option<Extract>,
    /// Label each step good, dead_end or illegal. The working may be unfinished
    #[arg(long)]
    steps: bool,
    /// In place of the rows, give accuracy and pass@k
    #[arg(long, requires = "input", conflicts_with_all = ["answer", "steps", "keep"])]
    summary: bool,
    /// A summary for each value of this column, or for each size or level
    #[arg(long, value_name = "COLUMN", requires = "summary")]
    by: Option<String>,
    /// Copy this column of the file to each result. It can be given more than once
    #[arg(long, value_name = "COLUMN", requires = "input", conflicts_with = "answer")]
    keep: Vec<String>,
    /// The language of the reasons
    #[arg(long, default_value_t, value_parser = choice::<Language>(Language::NAMES))]
    lang: Language,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Check {
    pub fn run(&self) -> Result<Exit, Failure> {
        let (format, limits) = (self.run.format, self.run.limits());
        if let Some(path) = &self.puzzle.input {
            if self.summary {
                return summary::run(path, self.extract(), &self.by, &self.puzzle, &self.run);
            }
            return batch::run(self, Reader::open(path)?, &self.puzzle, format, &limits);
        }
        let (puzzle, answer, game) =
            (self.puzzle.puzzle()?, self.answer.as_deref().unwrap_or_default(), self.puzzle.rules.game);
        let (judgement, labels) = self.judge(&mut Solver::new(limits), game, &puzzle, answer);
        output::print_one(format, (&puzzle, (judgement.in_voice(self.voice()), &labels)), |text| {
            describe::heading_in(self.voice(), game, &puzzle, text);
            output::judgement::write_in(self.voice(), &judgement, answer, text);
            text.extend(labels.as_ref().map(|labels| format!("\n{}", labels.words(self.voice()))));
        })?;
        match labels.and_then(|labels| labels.stop) {
            Some(stop) => Err(stop.into()),
            None => Ok(if judgement.verdict == Verdict::Correct { Exit::Success } else { Exit::Miss }),
        }
    }

    fn extract(&self) -> Extract {
        self.extract.unwrap_or_default()
    }

    fn voice(&self) -> Voice {
        Voice::new(self.lang, FrontEnd::Command)
    }

    #[inline]
    fn judge(
        &self,
        solver: &mut Solver,
        game: Game,
        puzzle: &Puzzle,
        answer: &str,
    ) -> (Judgement, Option<Labels>) {
        let judgement = Judge { game, extract: false }.check_with(self.extract(), puzzle, answer);
        let labels = self.steps.then(|| solver.label_judged(puzzle, answer, &judgement));
        (judgement, labels)
    }
}

impl Job for Check {
    const READS_ANSWER: bool = true;
    const OUTCOME_FIELD: &str = "verdict";

    fn extracts(&self) -> bool {
        self.extract() != Extract::None
    }

    fn kept_columns(&self) -> &[String] {
        &self.keep
    }

    fn columns(&self) -> Vec<&'static str> {
        let extracted: &[_] = if self.extracts() { &["extracted"] } else { &[] };
        [Puzzle::FIELDS, Judgement::FIELDS, extracted, if self.steps { Labels::FIELDS } else { &[] }].concat()
    }

    fn run(&self, solver: &mut Solver, Entry { puzzle, answer, game, .. }: Entry, out: RowOut) -> Outcome {
        let (judgement, labels) = self.judge(solver, game, &puzzle, answer);
        out.write((&puzzle, (judgement.in_voice(self.voice()), &labels)), |text| {
            describe::puzzle(&puzzle, text);
            _ = write!(
                text,
                ":  {}. {}",
                judgement.verdict,
                printable(&judgement.reason.words(self.voice()))
            );
            text.extend(labels.as_ref().map(|labels| format!("  {}", labels.words(self.voice()))));
        });
        Outcome { word: judgement.verdict.name(), stop: labels.and_then(|labels| labels.stop) }
    }
}

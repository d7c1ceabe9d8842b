//! `sumsmith play`

use std::fmt::Write;
use std::time::{Duration, Instant};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use sumsmith::{
    Answer, DealError, DealOptions, Dealer, Game, Judge, Limits, Number, Puzzle, Solver, Verdict,
};

use crate::args::{DeckArgs, DrawArgs, seconds};
use crate::exit::{Exit, Failure};
use crate::output::style::{FAINT, STRONG, WARNING};
use crate::output::{self, describe, plural, spaced};

const EXAMPLES: &str = "\
Examples:
  sumsmith play --game 24 --level easy
  sumsmith play --large 1 --clock --rounds 10";

const HELP: &str = "\
Type an expression, or steps such as 3 + 6 = 9, one or several to a line.
Also: hint, undo, done (declare what you have), give up, help, and quit or Ctrl-D.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// Stop after this many rounds
    #[arg(short = 'n', long, visible_alias = "count")]
    rounds: Option<u64>,
    /// Give no points for an answer that comes later than this
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, default_missing_value = "30", value_parser = seconds)]
    clock: Option<Duration>,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    deck: DeckArgs,
}

/// How a round ends.
enum Ending {
    Points(u8),
    Leave(Exit),
}

impl Play {
    pub fn run(&self) -> Result<Exit, Failure> {
        let (deck, game) = (self.deck.deck()?, self.deck.rules.game);
        let mut heading = String::new();
        describe::rules(game, deck.rules(), &mut heading);
        let dealer = Dealer::new(
            deck,
            DealOptions { count: self.rounds.unwrap_or(10_000), ..self.draw.options() },
            Limits::default(),
        )?;
        let mut editor = DefaultEditor::new().map_err(Failure::message)?;
        say(&(heading + HELP))?;

        let (mut rounds, mut score, mut exit) = (0, 0, Exit::Success);
        let best = u64::from(game.points(&Number::ZERO));
        for dealt in dealer {
            let answer = match dealt {
                Err(DealError::RanOut { .. }) if rounds > 0 => {
                    say("\nThat was every puzzle there is.")?;
                    break;
                }
                dealt => dealt?.answer,
            };
            let puzzle = answer.puzzle();
            say(&format!(
                "\nRound {}. Make {STRONG}{}{STRONG:#} from {STRONG}{}{STRONG:#}",
                rounds + 1,
                puzzle.target(),
                spaced(puzzle.numbers())
            ))?;
            let round = Round {
                game,
                puzzle,
                answer: &answer,
                working: Vec::new(),
                hints: Vec::new(),
                clock: self.clock,
                started: Instant::now(),
            };
            match round.play(&mut editor)? {
                Ending::Points(points) => (rounds, score) = (rounds + 1, score + u64::from(points)),
                Ending::Leave(how) => {
                    exit = how;
                    break;
                }
            }
            say(&format!("{FAINT}Score: {score} of {}{FAINT:#}", rounds * best))?;
        }
        say(&format!(
            "\n{STRONG}Final score: {score} of {}{STRONG:#} in {}.",
            rounds * best,
            plural(rounds, "round")
        ))?;
        Ok(exit)
    }
}

fn say(text: &str) -> Result<(), Failure> {
    output::print_styled(&format!("{text}\n"))
}

struct Round<'a> {
    game: Game,
    puzzle: &'a Puzzle,
    answer: &'a Answer,
    /// The legal lines so far.
    working: Vec<String>,
    /// The hints given since the last of them.
    hints: Vec<String>,
    clock: Option<Duration>,
    started: Instant,
}

impl Round<'_> {
    fn play(mut self, editor: &mut DefaultEditor) -> Result<Ending, Failure> {
        loop {
            let left = self.clock.map(|clock| clock.saturating_sub(self.started.elapsed()));
            let line = match editor
                .readline(&left.map_or("> ".into(), |left| format!("{:.0} s > ", left.as_secs_f64())))
            {
                Ok(line) => line,
                Err(ReadlineError::Eof) => return Ok(Ending::Leave(Exit::Success)),
                Err(ReadlineError::Interrupted) => return Ok(Ending::Leave(Exit::Interrupted)),
                Err(error) => return Err(Failure::message(format!("the input cannot be read: {error}"))),
            };
            _ = editor.add_history_entry(&line);
            let points = match &*line.trim().to_lowercase() {
                "quit" | "exit" => return Ok(Ending::Leave(Exit::Success)),
                _ if self.clock.is_some_and(|clock| self.started.elapsed() > clock) => {
                    say(&format!("{WARNING}Time is up.{WARNING:#}")).map(|()| Some(0))?
                }
                "" => None,
                "help" | "?" => say(HELP).map(|()| None)?,
                "hint" => self.hint().map(|()| None)?,
                "undo" => self.undo().map(|()| None)?,
                "give up" | "skip" | "pass" => Some(0),
                "done" => self.declare(&self.working.join("\n"))?,
                _ => self.attempt(line.trim())?,
            };
            if let Some(points) = points {
                if let Some(solution) =
                    self.answer.expression().filter(|_| points < self.game.points(&Number::ZERO))
                {
                    say(&format!("One way: {solution} = {}", self.puzzle.target()))?;
                }
                return Ok(Ending::Points(points));
            }
        }
    }

    fn judge(&self) -> Judge {
        Judge { game: self.game, extract: false }
    }

    /// A step adds to the working, and an expression is an answer. Gives the points if the round is over.
    fn attempt(&mut self, line: &str) -> Result<Option<u8>, Failure> {
        let continued = [&self.working[..], &[line.to_owned()]].concat().join("\n");
        let is_legal = |text| self.judge().tiles_after(self.puzzle, text).is_ok();
        // A line that only makes sense from the first numbers starts afresh.
        let text = if !is_legal(&continued) && is_legal(line) { line } else { &continued };
        if !line.contains('=')
            || !is_legal(text)
            || self.judge().check(self.puzzle, text).verdict == Verdict::Correct
        {
            return self.declare(text);
        }
        self.working = text.lines().map(str::to_owned).collect();
        self.show_tiles().map(|()| None)
    }

    /// Gives the judge's verdict. An answer that scores ends the round; after any other, play goes on.
    fn declare(&self, text: &str) -> Result<Option<u8>, Failure> {
        let (judgement, mut report) = (self.judge().check(self.puzzle, text), String::new());
        output::judgement::write(&judgement, text, &mut report);
        say(&report)?;
        Ok((judgement.points > 0).then_some(judgement.points))
    }

    fn tiles(&self, steps: &[String]) -> Vec<Number> {
        self.judge().tiles_after(self.puzzle, &steps.join("\n")).unwrap_or_default()
    }

    fn show_tiles(&mut self) -> Result<(), Failure> {
        self.hints.clear();
        let mut text = "You now have".to_owned();
        self.tiles(&self.working).iter().for_each(|tile| _ = write!(text, " {STRONG}{tile}{STRONG:#}"));
        say(&text)
    }

    fn undo(&mut self) -> Result<(), Failure> {
        self.working.pop();
        self.show_tiles()
    }

    /// Each hint in a row gives one more step.
    fn hint(&mut self) -> Result<(), Failure> {
        let tiles = self.tiles(&[&self.working[..], &self.hints].concat());
        self.hints.extend(Solver::default().hint(self.puzzle, &tiles).map(|step| step.to_string()));
        match self.hints.is_empty() {
            true if tiles.contains(&self.puzzle.target().clone()) => {
                say("Look at the numbers that you have.")
            }
            true => say("No solution was found from here. Try undo."),
            false => say(&format!("Try {}", self.hints.join(", then "))),
        }
    }
}

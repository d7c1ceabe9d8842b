//! `sumsmith play`

use std::time::{Duration, Instant};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use sumsmith::{
    DealError, DealOptions, Dealer, Ending, Limits, Match, Refusal, Round, Solver, Turn, Voice, Words,
};

use crate::args::{DeckArgs, DrawArgs, seconds};
use crate::exit::{Exit, Failure};
use crate::output::style::{ERROR, FAINT, GOOD, STRONG, WARNING};
use crate::output::{self, describe};

const EXAMPLES: &str = "\
Examples:
  sumsmith play --game 24 --level easy
  sumsmith play --large 1 --clock --rounds 10";

const HELP: &str = "\
Type an expression, or steps such as 3 + 6 = 9, one or several to a line.
Also: hint, undo, done (declare your best), a number to hand (declare it), give up, help, and quit or Ctrl-D.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// Stop after this many rounds
    #[arg(short = 'n', long, visible_alias = "count")]
    rounds: Option<u64>,
    /// End each round after this long, and score the best value made by then [default: 30]
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, value_parser = seconds)]
    clock: Option<Option<Duration>>,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    deck: DeckArgs,
}

impl Play {
    pub fn run(&self) -> Result<Exit, Failure> {
        let (deck, game) = (self.deck.deck()?, self.deck.rules.game);
        let mut heading = String::new();
        describe::rules(game, deck.rules(), &mut heading);
        let options = DealOptions { count: self.rounds.unwrap_or(10_000), ..self.draw.options() };
        let dealer = Dealer::new(deck, options.for_play(), Limits::default())?;
        let editor = DefaultEditor::new().map_err(Failure::message)?;
        let mut terminal =
            Terminal { contest: Match::new(game), editor, solver: Solver::default(), opened: Instant::now() };
        terminal.contest.set_clock(self.clock.map(|clock| clock.unwrap_or(Match::CLOCK)), Duration::ZERO);
        say(&(heading + HELP))?;

        let mut exit = None;
        for (dealt, number) in dealer.zip(1..) {
            if number > 1 && matches!(dealt, Err(DealError::RanOut { .. })) {
                say("\nThat was every puzzle there is.")?;
                break;
            }
            let puzzle = dealt?.answer.puzzle().clone();
            say(&format!("\nRound {number}. {STRONG}{}{STRONG:#}", words(&puzzle)))?;
            terminal.contest.start(puzzle, terminal.opened.elapsed());
            exit = terminal.play_round()?;
            if exit.is_some() {
                break;
            }
            say(&format!("{FAINT}Score: {}{FAINT:#}", words(&terminal.contest.score())))?;
        }
        say(&format!("\n{STRONG}Final score: {}{STRONG:#}.", words(&terminal.contest.score())))?;
        Ok(exit.unwrap_or_default())
    }
}

fn say(text: &str) -> Result<(), Failure> {
    output::print_styled(&format!("{text}\n"))
}

fn words(subject: &impl Words) -> String {
    output::printable(&subject.words(Voice::default())).into_owned()
}

struct Terminal {
    contest: Match,
    editor: DefaultEditor,
    solver: Solver,
    opened: Instant,
}

impl Terminal {
    /// Reads lines until the round is over. It gives an exit if the player leaves first.
    fn play_round(&mut self) -> Result<Option<Exit>, Failure> {
        loop {
            let left = self.contest.time_left(self.opened.elapsed());
            let line = match self
                .editor
                .readline(&left.map_or("> ".into(), |left| format!("{:.0} s > ", left.as_secs_f64())))
            {
                Ok(line) => line,
                Err(ReadlineError::Eof) => "quit".to_owned(),
                Err(ReadlineError::Interrupted) => return Ok(Some(Exit::Interrupted)),
                Err(error) => return Err(Failure::message(format!("the input cannot be read: {error}"))),
            };
            _ = self.editor.add_history_entry(&line);
            let (line, now) = (line.trim(), self.opened.elapsed());
            self.contest.tick(now);
            let mut take = |turn| self.contest.take(turn, now).map(|()| self.contest.round().map(progress));
            let reply = match &*line.to_lowercase() {
                "quit" | "exit" => return Ok(Some(Exit::Success)),
                "" => Ok(None),
                "help" | "?" => Ok(Some(HELP.to_owned())),
                "undo" => take(Turn::Undo),
                "done" => take(Turn::Declare(None)),
                "give up" | "skip" | "pass" => take(Turn::GiveUp),
                "hint" => self.contest.hint(&mut self.solver, now).map(|hint| Some(words(&hint))),
                _ => take(Turn::Enter(line.to_owned())),
            };
            if let Some(round) = self.contest.round().filter(|round| round.ending().is_some()) {
                return say(&result(round, &mut self.solver)).map(|()| None);
            }
            reply
                .unwrap_or_else(|refusal| Some(refused(&refusal, line)))
                .map_or(Ok(()), |reply| say(&reply))?;
        }
    }
}

/// The tiles to hand, and what `done` would score.
fn progress(round: &Round) -> String {
    let best = round.best().filter(|best| best.points > 0);
    let offer = best.map(|best| format!("\n{FAINT}{}. Type done to declare it.{FAINT:#}", words(best)));
    words(round.position()) + &offer.unwrap_or_default()
}

fn refused(refusal: &Refusal, line: &str) -> String {
    let mut text = String::new();
    match refusal {
        Refusal::Working(judgement) => output::judgement::write(judgement, line, &mut text),
        refusal => text = format!("{ERROR}{}{ERROR:#}", words(refusal)),
    }
    text
}

/// How a round ended and, unless it was solved, the way that a person would find.
fn result(round: &Round, solver: &mut Solver) -> String {
    if round.ending() == Some(Ending::Solved) {
        return format!("{GOOD}{}{GOOD:#}", words(round));
    }
    let mut text = format!("{WARNING}{}{WARNING:#}", words(round));
    let shown = solver.show(round.position().puzzle());
    if let Some((way, value)) = shown.answer.expression().zip(shown.answer.value()) {
        text += &format!("\nOne way: {way} = {value}");
        text.extend(shown.shorter.map(|shorter| format!("\nShorter: {shorter} = {value}")));
    }
    text
}

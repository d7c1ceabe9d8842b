//! Fits what is known of people, and prints one file of `src/people`. The cross-validation goes to standard error.
//!
//! `docs/difficulty.md` has the commands, and describes the data.

mod adam;
mod difficulty;
mod likely;
mod places;

use std::collections::HashMap;

use sumsmith::{Game, Limits, Puzzle, Solver, parse_numbers};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Example `n` is left out of the fit numbered `n % FOLDS`. The fit numbered `FOLDS` has them all.
const FOLDS: usize = 5;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["difficulty", hands, rounds] => difficulty::print(hands, rounds),
        ["places"] => {
            places::print();
            Ok(())
        }
        ["likely", workings] => likely::print(workings),
        _ => Err("usage: fit difficulty HANDS.csv ROUNDS.csv | fit places | fit likely WORKINGS.csv".into()),
    }
}

/// Reads the numbers and the outcome from the two columns named, and the target from its own column if there is one.
fn read(path: &str, game: Game, names: [&str; 2]) -> Result<Vec<(Puzzle, String)>> {
    let mut rows = Vec::new();
    for row in csv::Reader::from_path(path)?.deserialize() {
        let row: HashMap<String, String> = row?;
        let cell = |name| row.get(name).ok_or(format!("{path} has no column {name}"));
        let target = game.target().map_or_else(|| Result::Ok(cell("target")?.parse()?), Ok)?;
        let puzzle = Puzzle::new(&parse_numbers(cell(names[0])?)?, target, game.rules())?;
        rows.push((puzzle, cell(names[1])?.clone()));
    }
    Ok(rows)
}

fn on_all_cores<T: Sync, R: Send>(items: &[T], work: impl Fn(&mut Solver, &T) -> R + Sync) -> Vec<R> {
    Solver::map(&Limits { threads: Limits::cores(), ..Limits::NONE }, items, work)
        .expect("nothing cancels it")
}

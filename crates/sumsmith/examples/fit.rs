//! Fits the difficulty model, and prints `src/difficulty/fitted.rs`. The cross-validation goes to standard error.
//!
//! ```sh
//! cargo run --release --example fit -- 24-human-times.csv tv-rounds.csv > fitted.rs
//! ```
//!
//! `docs/difficulty.md` describes the two files.

use std::error::Error;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sumsmith::{COSTS, DealOptions, Dealer, Deck, Game, Limits, Puzzle, Solver, Use, Weights, parse_numbers};

const FOLDS: usize = 5;
const BATCH: usize = 32;

/// A puzzle with how people did: the standardised rank of their time, or 1 for a miss and 0 for a success.
type Example = (Puzzle, f64);

struct Task {
    examples: Vec<Example>,
    /// What a difficulty predicts, after a gain and an offset. Its error is also the slope of the loss.
    predict: fn(f64) -> f64,
    epochs: usize,
    /// How hard each weight is pulled toward its starting value.
    shrinkage: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, hands, rounds] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: fit HANDS.csv ROUNDS.csv".into());
    };
    let mut hands = read(hands, Game::TwentyFour, ["Puzzles", "AMT (s)"])?;
    let times = ranks(&hands.iter().map(|hand| hand.1).collect::<Vec<_>>());
    hands.iter_mut().zip(&times).for_each(|(hand, rank)| hand.1 = 6.0 * (rank / times.len() as f64 - 0.5));
    let all =
        Task { examples: hands, predict: |score| 3.2 * (score / 3.2).tanh(), epochs: 150, shrinkage: 1e-3 };
    let rounds = read(rounds, Game::Countdown, ["numbers", "solved"])?;
    let any =
        Task { examples: rounds, predict: |score| 1.0 / (1.0 + (-score).exp()), epochs: 30, shrinkage: 1e-4 };

    let (use_all, unseen) = all.fit_and_validate();
    eprintln!(
        "24 game: rank correlation {:.3} on hands left out of the fit",
        correlation(&ranks(&unseen), &times)
    );
    let (use_any, unseen) = any.fit_and_validate();
    let missed: Vec<_> = ranks(&unseen)
        .into_iter()
        .zip(&any.examples)
        .filter(|(_, round)| round.1 > 0.5)
        .map(|(rank, _)| rank)
        .collect();
    let auc = (mean(&missed) - (missed.len() - 1) as f64 / 2.0) / (unseen.len() - missed.len()) as f64;
    eprintln!("TV rounds: AUC {auc:.3} on rounds left out of the fit");

    println!("//! Written by `examples/fit.rs`.\n\nuse super::Weights;");
    for (name, source, weights) in [
        ("USE_ANY", "whether TV contestants made the target", use_any),
        ("USE_ALL", "players' times in the 24 game", use_all),
    ] {
        println!("\n/// Fitted on {source}.\n#[rustfmt::skip]\npub(super) const {name}: Weights = [");
        weights.iter().zip(COSTS).for_each(|(weight, meaning)| println!("    {weight:6.2}, // {meaning}"));
        println!("];");
    }
    println!(
        "\n/// For each game, where medium and hard begin.\n#[rustfmt::skip]\npub(super) const THRESHOLDS: [[f64; 2]; {}] = [",
        Game::ALL.len()
    );
    for &game in Game::ALL {
        let [medium, hard] = thirds(game, if game.rules().usage == Use::Any { &use_any } else { &use_all });
        println!("    [{medium:.3}, {hard:.3}], // {game}");
    }
    println!("];");
    Ok(())
}

/// Reads the numbers and the outcome from the two columns named, and the target from its own column if there is one.
fn read(path: &str, game: Game, names: [&str; 2]) -> Result<Vec<Example>, Box<dyn Error>> {
    let mut examples = Vec::new();
    for row in csv::Reader::from_path(path)?.deserialize() {
        let row: std::collections::HashMap<String, String> = row?;
        let cell = |name| row.get(name).ok_or(format!("{path} has no column {name}"));
        let target = game.target().map_or_else(|| Ok::<_, Box<dyn Error>>(cell("target")?.parse()?), Ok)?;
        let outcome = match &**cell(names[1])? {
            "yes" => 0.0,
            "no" => 1.0,
            time => time.parse()?,
        };
        examples.push((Puzzle::new(&parse_numbers(cell(names[0])?)?, target, game.rules())?, outcome));
    }
    Ok(examples)
}

fn on_all_cores<T: Sync, R: Send>(items: &[T], work: impl Fn(&mut Solver, &T) -> R + Sync) -> Vec<R> {
    Solver::map(&Limits { threads: Limits::cores(), ..Limits::NONE }, items, work)
        .expect("nothing cancels it")
}

fn difficulty(solver: &mut Solver, puzzle: &Puzzle, weights: &Weights) -> (f64, Weights) {
    solver.difficulty_under(puzzle, weights).expect("every example has a solution")
}

impl Task {
    /// The weights fitted on every example, and each example's difficulty under weights fitted without its fold.
    fn fit_and_validate(&self) -> (Weights, Vec<f64>) {
        let fits = on_all_cores(&Vec::from_iter(0..=FOLDS), |solver, &left_out| self.fit(solver, left_out));
        let mut solver = Solver::default();
        let unseen = self.examples.iter().zip(fits[..FOLDS].iter().cycle()).map(
            |((puzzle, _), (weights, offset, gain))| {
                gain * difficulty(&mut solver, puzzle, weights).0 + offset
            },
        );
        (fits[FOLDS].0, unseen.collect())
    }

    /// Gradient descent by Adam, with a step that falls to nothing. Gives the weights, the offset and the gain.
    fn fit(&self, solver: &mut Solver, left_out: usize) -> (Weights, f64, f64) {
        let mut examples: Vec<_> = self
            .examples
            .iter()
            .enumerate()
            .filter(|(place, _)| place % FOLDS != left_out)
            .map(|(_, example)| example)
            .collect();
        // To begin with, only the operations and fractions cost anything. The TV game has no fractions, so
        // there they keep that price. The offset and the gain come last.
        let start: [f64; COSTS.len() + 2] = std::array::from_fn(|i| match COSTS.get(i) {
            Some(meaning) if meaning.contains("fraction") => 3.0,
            _ => f64::from(i < 4 || i == COSTS.len() + 1),
        });
        let (mut values, mut momentum, mut scale) = (start, start.map(|_| 0.0), start.map(|_| 0.1));
        let split = |values: &[f64]| {
            (std::array::from_fn(|i| values[i]), values[COSTS.len()], values[COSTS.len() + 1])
        };
        let (mut random, mut done) = (ChaCha8Rng::seed_from_u64(0), 0);
        for _ in 0..self.epochs {
            examples.sort_by_cached_key(|_| random.next_u64());
            for batch in examples.chunks(BATCH) {
                let (weights, offset, gain) = split(&values);
                let mut slopes: [f64; COSTS.len() + 2] = std::array::from_fn(|i| {
                    if i < COSTS.len() { self.shrinkage * (values[i] - start[i]) } else { 0.0 }
                });
                for (puzzle, outcome) in batch {
                    let (difficulty, amounts) = difficulty(solver, puzzle, &weights);
                    let error = ((self.predict)(gain * difficulty + offset) - outcome) / BATCH as f64;
                    slopes
                        .iter_mut()
                        .zip(amounts.map(|amount| gain * amount).into_iter().chain([1.0, difficulty]))
                        .for_each(|(slope, amount)| *slope += error * amount);
                }
                done += batch.len();
                let step = 0.06 * (1.0 - done as f64 / (self.epochs * examples.len()) as f64);
                for (i, slope) in slopes.into_iter().enumerate() {
                    momentum[i] += 0.1 * (slope - momentum[i]);
                    scale[i] += 0.02 * (slope * slope - scale[i]);
                    values[i] -= step * momentum[i] / (scale[i].sqrt() + 1e-6);
                }
            }
        }
        split(&values.map(|value| (value * 100.0).round() / 100.0))
    }
}

/// The difficulties that cut a game's solvable deals, as they are drawn, into thirds.
fn thirds(game: Game, weights: &Weights) -> [f64; 2] {
    let deck = Deck::of(game);
    // Each seed deals afresh, so puzzles repeat as often as they would at the table.
    let deals = on_all_cores(&Vec::from_iter(0..20_000), |solver, &seed| {
        let dealer = Dealer::new(
            deck.clone(),
            DealOptions { seed, count: game.size().count(), ..DealOptions::default() },
            Limits::NONE,
        );
        dealer
            .into_iter()
            .flatten()
            .flatten()
            .map(|dealt| difficulty(solver, dealt.answer.puzzle(), weights).0)
            .collect::<Vec<_>>()
    });
    let mut all = deals.concat();
    all.sort_by(f64::total_cmp);
    [all[all.len() / 3], all[2 * all.len() / 3]]
}

/// Counted from 0. Equal values share the mean of their places.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        (sorted.partition_point(|other| other < value) + sorted.partition_point(|other| other <= value) - 1)
            as f64
            / 2.0
    };
    values.iter().map(rank).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let covariance = |a: &[f64], b: &[f64]| {
        mean(&a.iter().zip(b).map(|(a, b)| a * b).collect::<Vec<_>>()) - mean(a) * mean(b)
    };
    covariance(a, b) / (covariance(a, a) * covariance(b, b)).sqrt()
}

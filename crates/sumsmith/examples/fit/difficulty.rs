//! The weights of the costs of difficulty, and the thresholds of the levels.

use sumsmith::{COSTS, Game, Puzzle, Solver, Use, Weights};

use crate::adam::{Adam, BATCH};
use crate::places::{rated_games, spread};
use crate::{FOLDS, Result, on_all_cores, read};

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

/// Prints `difficulty/fitted.rs`.
pub fn print(hands: &str, rounds: &str) -> Result<()> {
    let mut hands = examples(hands, Game::TwentyFour, ["Puzzles", "AMT (s)"])?;
    let times = ranks(&hands.iter().map(|hand| hand.1).collect::<Vec<_>>());
    hands.iter_mut().zip(&times).for_each(|(hand, rank)| hand.1 = 6.0 * (rank / times.len() as f64 - 0.5));
    let all =
        Task { examples: hands, predict: |score| 3.2 * (score / 3.2).tanh(), epochs: 150, shrinkage: 1e-3 };
    let rounds = examples(rounds, Game::Countdown, ["numbers", "solved"])?;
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

    println!("//! Written by `examples/fit`.\n\nuse super::Weights;\nuse crate::rules::Game;");
    for (name, source, weights) in [
        ("USE_ANY", "whether TV contestants made the target", use_any),
        ("USE_ALL", "players' times in the 24 game", use_all),
    ] {
        println!("\n/// Fitted on {source}.\n#[rustfmt::skip]\npub(super) const {name}: Weights = [");
        weights.iter().zip(COSTS).for_each(|(weight, meaning)| println!("    {weight:6.2}, // {meaning}"));
        println!("];");
    }
    println!("\n/// For each game, where medium and hard begin.\n#[rustfmt::skip]");
    println!("pub(super) const THRESHOLDS: &[(Game, [f64; 2])] = &[");
    for game in rated_games() {
        let weights = if game.rules().usage == Use::Any { &use_any } else { &use_all };
        let all = spread(game, |solver, puzzle| difficulty(solver, puzzle, weights).0);
        println!("    (Game::{game:?}, [{:.3}, {:.3}]),", all[all.len() / 3], all[2 * all.len() / 3]);
    }
    println!("];");
    Ok(())
}

fn examples(path: &str, game: Game, names: [&str; 2]) -> Result<Vec<Example>> {
    let example = |(puzzle, outcome): (Puzzle, String)| match &*outcome {
        "yes" => Ok((puzzle, 0.0)),
        "no" => Ok((puzzle, 1.0)),
        time => Ok((puzzle, time.parse()?)),
    };
    read(path, game, names)?.into_iter().map(example).collect()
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

    /// The weights, the offset and the gain.
    fn fit(&self, solver: &mut Solver, left_out: usize) -> (Weights, f64, f64) {
        // To begin with, only the operations and fractions cost anything. The TV game has no fractions, so
        // there they keep that price. The offset and the gain come last.
        let start: [f64; COSTS.len() + 2] = std::array::from_fn(|i| match COSTS.get(i) {
            Some(meaning) if meaning.contains("fraction") => 3.0,
            _ => f64::from(i < 4 || i == COSTS.len() + 1),
        });
        let split = |values: &[f64]| {
            (std::array::from_fn(|i| values[i]), values[COSTS.len()], values[COSTS.len() + 1])
        };
        let adam = Adam { epochs: self.epochs, first_step: 0.06, first_scale: 0.1 };
        split(&adam.fit(start.to_vec(), &self.examples, left_out, |values, batch| {
            let (weights, offset, gain) = split(values);
            let pull = |i| if i < COSTS.len() { self.shrinkage * (values[i] - start[i]) } else { 0.0 };
            let mut slopes: Vec<_> = (0..values.len()).map(pull).collect();
            for (puzzle, outcome) in batch {
                let (difficulty, amounts) = difficulty(solver, puzzle, &weights);
                let error = ((self.predict)(gain * difficulty + offset) - outcome) / BATCH as f64;
                slopes
                    .iter_mut()
                    .zip(amounts.map(|amount| gain * amount).into_iter().chain([1.0, difficulty]))
                    .for_each(|(slope, amount)| *slope += error * amount);
            }
            slopes
        }))
    }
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

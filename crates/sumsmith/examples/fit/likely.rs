//! The network that says which solution a TV contestant gives.

use std::iter::Peekable;
use std::str::Chars;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sumsmith::{Choice, Game, Judge, Op, Verdict};

use crate::adam::{Adam, BATCH};
use crate::{FOLDS, Result, on_all_cores, read};

/// How many hidden units a fit starts with. Twice as many did no better, and most of these shrink to nothing.
const UNITS: usize = 16;
/// How hard each weight is pulled toward 0.
const SHRINKAGE: f64 = 4e-4;

/// The solutions of a round, and which of them the contestant gave, if any.
struct TvRound {
    choices: Vec<Choice>,
    given: Option<usize>,
}

/// A row of weights for each cue, and then one more for the units themselves.
#[derive(Clone, Copy)]
struct Network<'a>(&'a [[f64; UNITS]]);

/// Prints `likely/fitted.rs`.
pub fn print(path: &str) -> Result<()> {
    let mut rows = read(path, Game::Countdown, ["numbers", "answer"])?;
    rows.retain(|(puzzle, working)| {
        Judge::default().check(puzzle, working).verdict == Verdict::Correct && Form::read(working).is_some()
    });
    let rounds = on_all_cores(&rows, |solver, (puzzle, working)| {
        let (choices, form) = (Choice::all(solver, puzzle), Form::read(working));
        TvRound {
            given: choices.iter().position(|choice| Form::read(&choice.solution.to_string()) == form),
            choices,
        }
    });
    let meanings = Choice::meanings();
    let fits =
        on_all_cores(&Vec::from_iter(0..=FOLDS), |_, &left_out| fit(&rounds, meanings.len(), left_out));
    let unseen = rounds.iter().zip(fits[..FOLDS].iter().cycle());
    let agreed = unseen.filter(|(round, weights)| Network(weights.as_chunks().0).agrees(round)).count();
    let percent = 100.0 * agreed as f64 / rounds.len() as f64;
    eprintln!(
        "The contestant's own solution in {percent:.1}% of {} rounds left out of the fit",
        rounds.len()
    );

    let network = Network(fits[FOLDS].as_chunks().0);
    let in_use: Vec<_> = (0..UNITS).filter(|&unit| network.of_unit()[unit] != 0.0).collect();
    let row = |row: &[f64; UNITS]| {
        Vec::from_iter(in_use.iter().map(|&unit| format!("{:5.2}", row[unit]))).join(", ")
    };
    println!("//! Written by `examples/fit`, from the workings of TV contestants.\n");
    println!("#![allow(clippy::approx_constant, reason = \"they are measurements\")]\n");
    println!("pub(super) const UNITS: usize = {};\n", in_use.len());
    println!("/// What each unit adds to a score, where it is above 0.\n#[rustfmt::skip]");
    println!("pub(super) const OF_UNIT: [f32; UNITS] = [{}];\n", row(network.of_unit()));
    println!("/// What each cue adds to each unit.\n#[rustfmt::skip]");
    println!("pub(super) static OF_CUE: [[f32; UNITS]; {}] = [", meanings.len());
    meanings
        .iter()
        .zip(network.0)
        .for_each(|(meaning, weights)| println!("    [{}], // {meaning}", row(weights)));
    println!("];");
    Ok(())
}

/// Makes the contestants' solutions as likely as can be, where the scores of a round are log-odds.
fn fit(rounds: &[TvRound], cues: usize, left_out: usize) -> Vec<f64> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut draw = |width: f64| width * (f64::from(random.next_u32()) / f64::from(u32::MAX) - 0.5);
    let start =
        (0..(cues + 1) * UNITS).map(|place| draw(if place < cues * UNITS { 0.3 } else { 1.0 })).collect();
    Adam { epochs: 20, first_step: 0.015, first_scale: 1e-3 }.fit(
        start,
        rounds,
        left_out,
        |weights, batch| {
            let mut slopes: Vec<_> = weights.iter().map(|weight| SHRINKAGE * weight).collect();
            batch
                .iter()
                .for_each(|round| Network(weights.as_chunks().0).learn(round, slopes.as_chunks_mut().0));
            slopes
        },
    )
}

impl Network<'_> {
    fn of_unit(&self) -> &[f64; UNITS] {
        &self.0[self.0.len() - 1]
    }

    fn units(self, run: &[(usize, f32)]) -> [f64; UNITS] {
        let mut units = [0.0; UNITS];
        for &(cue, amount) in run {
            units.iter_mut().zip(&self.0[cue]).for_each(|(unit, weight)| *unit += f64::from(amount) * weight);
        }
        units.map(|unit| unit.max(0.0))
    }

    fn scores(self, round: &TvRound) -> Vec<f64> {
        let of_run =
            |run: &Vec<_>| self.units(run).iter().zip(self.of_unit()).map(|(a, b)| a * b).sum::<f64>();
        round.choices.iter().map(|choice| choice.runs.iter().map(of_run).sum()).collect()
    }

    fn agrees(self, round: &TvRound) -> bool {
        let scores = self.scores(round);
        round.given.is_some()
            && round.given == (0..scores.len()).rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
    }

    /// Adds to `slopes` a round's share of the slope of the loss.
    fn learn(self, round: &TvRound, slopes: &mut [[f64; UNITS]]) {
        let Some(given) = round.given else { return };
        let odds: Vec<_> = self.scores(round).into_iter().map(f64::exp).collect();
        let total: f64 = odds.iter().sum();
        for (place, choice) in round.choices.iter().enumerate() {
            let error = (odds[place] / total - f64::from(place == given)) / BATCH as f64;
            for run in &choice.runs {
                let units = self.units(run);
                let errors: [_; UNITS] =
                    std::array::from_fn(|i| f64::from(units[i] > 0.0) * error * self.of_unit()[i]);
                let mut add = |row: usize, amount: f64, parts: [f64; UNITS]| {
                    slopes[row].iter_mut().zip(parts).for_each(|(slope, part)| *slope += amount * part)
                };
                add(self.0.len() - 1, error, units);
                run.iter().for_each(|&(cue, amount)| add(cue, amount.into(), errors));
            }
        }
    }
}

/// An expression without the order and grouping of its runs.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Number(u32),
    /// The direct operation, and the terms, each with whether it is subtracted or divided by.
    Run(Op, Vec<(bool, Form)>),
}

impl Form {
    fn read(text: &str) -> Option<Self> {
        let text = text.replace(char::is_whitespace, "");
        let mut rest = text.chars().peekable();
        Self::run([Op::Add, Op::Sub], &mut rest).filter(|_| rest.peek().is_none())
    }

    fn run([direct, inverse]: [Op; 2], rest: &mut Peekable<Chars>) -> Option<Self> {
        let (mut terms, mut is_inverse) = (Vec::new(), false);
        loop {
            match if direct == Op::Add { Self::run([Op::Mul, Op::Div], rest)? } else { Self::atom(rest)? } {
                Self::Run(op, inner) if op == direct => {
                    terms.extend(inner.into_iter().map(|(flips, term)| (flips != is_inverse, term)))
                }
                term => terms.push((is_inverse, term)),
            }
            let goes_on =
                |sign: &char| Op::from_symbol(*sign).is_some_and(|op| op == direct || op == inverse);
            let Some(sign) = rest.next_if(goes_on) else { break };
            is_inverse = Op::from_symbol(sign) == Some(inverse);
        }
        terms.sort();
        Some(if terms.len() == 1 { terms.pop()?.1 } else { Self::Run(direct, terms) })
    }

    fn atom(rest: &mut Peekable<Chars>) -> Option<Self> {
        if rest.next_if(|&sign| "([".contains(sign)).is_some() {
            return Self::run([Op::Add, Op::Sub], rest).filter(|_| matches!(rest.next(), Some(')' | ']')));
        }
        let digits: String = std::iter::from_fn(|| rest.next_if(char::is_ascii_digit)).collect();
        digits.parse().ok().map(Self::Number)
    }
}

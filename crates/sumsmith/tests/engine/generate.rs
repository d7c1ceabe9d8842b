//! Random puzzles over all rules.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sumsmith::{Arithmetic, MAX_MAGNITUDE, Number, Op, Ops, Puzzle, Rules, Use};

/// The numbers of a puzzle that has no fractions.
pub trait Whole {
    fn wholes(&self) -> Vec<i64>;
    fn whole_target(&self) -> i64;
}

impl Whole for Puzzle {
    fn wholes(&self) -> Vec<i64> {
        self.numbers().iter().map(|number| number.to_i64().unwrap()).collect()
    }

    fn whole_target(&self) -> i64 {
        self.target().to_i64().unwrap()
    }
}

/// Seeded, so every run is the same. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override it for a longer search.
pub fn config(cases: u32) -> ProptestConfig {
    proptest::test_runner::contextualize_config(ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })
}

pub fn rules() -> impl Strategy<Value = Rules> {
    let some_ops =
        (1..16u8).prop_map(|bits| Ops::ALL.iter().filter(|&op| bits >> op as u8 & 1 == 1).collect());
    (
        select(&[Use::Any, Use::All][..]),
        select(Arithmetic::ALL),
        prop_oneof![3 => Just(Ops::ALL), 2 => some_ops],
    )
        .prop_map(|(usage, arithmetic, ops)| {
            sumsmith::Game::Countdown.rules_with(Some(usage), Some(arithmetic), Some(ops))
        })
}

/// Mostly small and often repeated.
pub fn small() -> BoxedStrategy<i64> {
    prop_oneof![4 => 0..=6i64, 4 => 1..=13i64, 2 => 1..=100i64, 1 => -12..0i64].boxed()
}

/// Around each size at which the engine changes how it holds a number.
pub fn awkward() -> BoxedStrategy<i64> {
    let edges = select(
        &[128, 255, 4096, 1 << 16, 1 << 24, 1 << 31, 1 << 32, 1_000_000_007, 1 << 53, MAX_MAGNITUDE - 3][..],
    );
    let near_edge = (edges, -3..=3i64, prop::bool::weighted(0.15))
        .prop_map(|(edge, offset, flip)| (edge + offset) * if flip { -1 } else { 1 });
    prop_oneof![3 => near_edge, 2 => small(), 1 => 1..=MAX_MAGNITUDE].boxed()
}

/// Half of the targets are made from the numbers, give or take a little, since a large one never would be by chance.
pub fn puzzles(
    rules: impl Strategy<Value = Rules>,
    number: BoxedStrategy<i64>,
    count: RangeInclusive<usize>,
) -> impl Strategy<Value = Puzzle> {
    let loose_target = prop_oneof![number.clone(), -30..=1000i64];
    let recipe =
        prop::option::of((prop::collection::vec(select(&Op::ALL[..4]), 8), select(&[0, 0, 0, 1, -2][..])));
    (rules, prop::collection::vec(number, count), loose_target, recipe).prop_map(
        |(rules, numbers, loose_target, recipe)| {
            let allowed = |number: i64| match rules.arithmetic {
                Arithmetic::Positive => number.abs().max(1),
                Arithmetic::Whole => number.abs(),
                _ => number,
            };
            let numbers: Vec<_> = numbers.into_iter().map(allowed).collect();
            let made = recipe.and_then(|(ops, offset)| {
                let value = numbers[1..].iter().zip(ops).try_fold(
                    i128::from(numbers[0]),
                    |value, (&number, op)| match op {
                        Op::Add => value.checked_add(number.into()),
                        Op::Sub => value.checked_sub(number.into()),
                        Op::Mul => value.checked_mul(number.into()),
                        _ => value.checked_div(number.into()),
                    },
                )?;
                (value.abs() < i128::from(MAX_MAGNITUDE - 2)).then(|| value as i64 + offset)
            });
            Puzzle::new(&numbers, allowed(made.unwrap_or(loose_target)), rules).unwrap()
        },
    )
}

/// Any of `puzzles`, with a least and a most to use.
pub fn with_use_between(puzzles: impl Strategy<Value = Puzzle>) -> impl Strategy<Value = Puzzle> {
    (puzzles, 0..32u8, 0..3u8).prop_map(|(puzzle, least, more)| {
        let (mut rules, least) = (puzzle.rules(), 1 + least % puzzle.numbers().len() as u8);
        rules.usage = Use::Between(least, least + more);
        Puzzle::from_numbers(puzzle.numbers().to_vec(), puzzle.target().clone(), rules).unwrap()
    })
}

/// Any of `puzzles` under rational arithmetic, with some of its numbers divided, and perhaps its target.
pub fn with_fractions(puzzles: impl Strategy<Value = Puzzle>) -> impl Strategy<Value = Puzzle> {
    let bottoms = prop::collection::vec(select(&[1, 1, 1, 1, 2, 2, 3, 7, 1 << 25][..]), 33);
    (puzzles, bottoms).prop_map(|(puzzle, bottoms)| {
        let mut rules = puzzle.rules();
        rules.arithmetic = Arithmetic::Rational;
        let divide = |(top, bottom): (&Number, i64)| top.apply(Op::Div, &bottom.into()).unwrap();
        let mut numbers = [puzzle.target()].into_iter().chain(puzzle.numbers()).zip(bottoms).map(divide);
        let target = numbers.next().unwrap();
        Puzzle::from_numbers(numbers, target, rules).unwrap()
    })
}

/// The 1,820 hands of the 24 game.
pub fn hands() -> impl Iterator<Item = Puzzle> {
    let hands = (0..13i64.pow(4)).map(|code| [0, 1, 2, 3].map(|place| code / 13i64.pow(place) % 13 + 1));
    hands
        .filter(|hand| hand.is_sorted())
        .map(|hand| Puzzle::new(&hand, 24, sumsmith::Game::TwentyFour.rules()).unwrap())
}

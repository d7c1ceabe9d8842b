//! The search for every rule, against the textbook, the tuned search and published results.

mod textbook;

use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use sumsmith::{
    Answer, Arithmetic, Census, Deck, Extra, Extras, Game, Limits, MAX_MAGNITUDE, Must, Number, Op, Order,
    Puzzle, Rules, Solver, Span, Status, Stop, Targets, Use,
};

use crate::generate::{self, config};
use crate::limits::Impatient;
use textbook::Merit;

const ONE_TO_NINE: [i64; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/// Every number is used, and fractions are allowed.
fn with(extras: &str, order: Order) -> Rules {
    let mut rules = Game::TwentyFour.rules();
    (rules.extras, rules.order) = (extras.parse().unwrap(), order);
    rules
}

fn merit(answer: &Answer) -> Option<Merit> {
    let merit = textbook::merit(answer.expression()?.root(), answer.puzzle());
    assert_eq!(merit.0, textbook::value(answer.distance().unwrap()));
    Some(merit)
}

fn written(answer: &Answer) -> Option<String> {
    answer.expression().map(ToString::to_string)
}

fn answers(numbers: &[i64], range: &str, rules: Rules, threads: usize) -> Vec<Answer> {
    let (targets, mut answers) = (Targets::new(numbers, range.parse().unwrap(), rules).unwrap(), Vec::new());
    let keep = |some| {
        answers.extend(some);
        Ok::<_, Stop>(())
    };
    targets.for_each_answer(&Limits { threads, ..Limits::NONE }, keep).unwrap();
    answers
}

fn missing(numbers: &[i64], range: &str, rules: Rules) -> Vec<i64> {
    let answers = answers(numbers, range, rules, 1);
    assert!(answers.iter().all(|answer| answer.is_proved() && merit(answer).is_some()));
    answers
        .iter()
        .filter(|answer| !answer.is_exact())
        .map(|answer| answer.puzzle().target().to_i64().unwrap())
        .collect()
}

/// Rules of every kind, with no more than `most` extras.
fn rules(most: usize) -> impl Strategy<Value = Rules> {
    let ceiling = prop::option::weighted(0.4, select(&[5, 12, 30, 100, 5000, 1 << 40][..]));
    (generate::rules(), subsequence(Extra::ALL, 0..=most), select(Order::ALL), ceiling).prop_map(
        |(mut rules, mut extras, order, ceiling)| {
            extras.extend(extras.contains(&Extra::Repeating).then_some(Extra::Decimal));
            for (extra, needs) in
                [(Extra::Negate, Arithmetic::Integer), (Extra::Decimal, Arithmetic::Rational)]
            {
                rules.arithmetic =
                    if extras.contains(&extra) { rules.arithmetic.max(needs) } else { rules.arithmetic };
            }
            (rules.extras, rules.order, rules.ceiling) = (Extras::of(&extras), order, ceiling);
            rules
        },
    )
}

fn puzzles(
    rules: impl Strategy<Value = Rules>,
    number: BoxedStrategy<i64>,
    count: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = Puzzle> {
    let fraction = (number, prop_oneof![9 => Just(1i64), 1 => 2..5i64]);
    let choices = (prop::option::weighted(0.25, 0..4usize), prop::option::weighted(0.2, (1..3u8, 0..2u8)));
    (rules, prop::collection::vec(fraction, count), choices).prop_filter_map(
        "rules that allow the numbers",
        |(mut rules, numbers, (must, sizes))| {
            let number = |(top, bottom): (i64, i64)| match rules.arithmetic {
                Arithmetic::Rational => Number::from(top).apply(Op::Div, &bottom.into()).unwrap(),
                Arithmetic::Integer => top.into(),
                Arithmetic::Whole => top.abs().into(),
                Arithmetic::Positive => top.abs().max(1).into(),
            };
            let numbers: Vec<_> = numbers.into_iter().map(number).collect();
            rules.must = Must::new(must.and_then(|place| numbers.get(place).cloned())).unwrap();
            rules.usage = sizes.map_or(rules.usage, |(least, more)| Use::Between(least, least + more));
            Puzzle::from_numbers(numbers, Number::ONE, rules).ok()
        },
    )
}

fn digits() -> BoxedStrategy<i64> {
    prop_oneof![5 => 0..=9i64, 1 => generate::small()].boxed()
}

/// Solves the puzzle for small targets and for some that it makes, with a new solver and with a used one.
fn check_against_the_textbook(puzzle: &Puzzle, seed: usize) {
    let (selections, mut used) = (textbook::selections(puzzle), Solver::new(Limits::NONE));
    let made: Vec<_> = selections.iter().flat_map(|(_, made)| made.keys()).collect();
    let made = (1..8).filter_map(|turn| made.get(seed * turn % made.len().max(1))?.to_string().parse().ok());
    let small = [0, 1, -1, 2, 17 + seed as i64 % 100, seed as i64, MAX_MAGNITUDE].map(Number::from);
    for target in
        made.flat_map(|made: Number| [made.apply(Op::Add, &Number::ONE).unwrap(), made]).chain(small)
    {
        let Ok(puzzle) = Puzzle::from_numbers(puzzle.numbers().to_vec(), target, puzzle.rules()) else {
            continue;
        };
        let answer = Solver::new(Limits::NONE).solve(&puzzle);
        let best = textbook::best(&selections, &textbook::value(puzzle.target()));
        assert_eq!((merit(&answer), answer.is_proved()), (best, true), "{answer:?}");
        assert_eq!(written(&used.solve(&puzzle)), written(&answer), "{puzzle:?}");
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn few_numbers_with_many_extras_match_the_textbook(puzzle in puzzles(rules(6), digits(), 1..=3), seed in 0..100_000usize) {
        check_against_the_textbook(&puzzle, seed);
    }

    #[test]
    fn more_numbers_with_few_extras_match_the_textbook(puzzle in puzzles(rules(1), digits(), 4..=4), seed in 0..100_000usize) {
        check_against_the_textbook(&puzzle, seed);
    }

    #[test]
    fn values_beyond_a_word_match_the_textbook(puzzle in puzzles(rules(2), generate::awkward(), 2..=3), seed in 0..100_000usize) {
        check_against_the_textbook(&puzzle, seed);
    }

    #[test]
    fn a_harmless_ceiling_changes_no_answer_and_no_count(puzzle in generate::puzzles(generate::rules(), generate::small(), 2..=5)) {
        let mut rules = puzzle.rules();
        rules.ceiling = Some(MAX_MAGNITUDE);
        let capped = Puzzle::from_numbers(puzzle.numbers().to_vec(), puzzle.target().clone(), rules).unwrap();
        let [tuned, general] = [&puzzle, &capped].map(|puzzle| Solver::new(Limits::NONE).solve_all(puzzle));
        prop_assert_eq!(merit(&tuned.0), merit(&general.0));
        prop_assert_eq!(tuned.1.count(), general.1.count(), "{:?} against {:?}", tuned.1, general.1);
    }

    #[test]
    fn every_listed_way_is_legal_and_new(puzzle in puzzles(rules(3), digits(), 1..=3), target in 0..12i64) {
        let Ok(puzzle) = Puzzle::from_numbers(puzzle.numbers().to_vec(), target.into(), puzzle.rules()) else { return Ok(()) };
        let (answer, solutions) = Solver::new(Limits::NONE).solve_all(&puzzle);
        let texts: std::collections::BTreeSet<_> = solutions.list().iter().map(ToString::to_string).collect();
        prop_assert_eq!((Some(texts.len()), !texts.is_empty()), (solutions.count(), answer.is_exact()));
        for solution in solutions.list() {
            prop_assert_eq!(textbook::merit(solution.root(), &puzzle).0, textbook::value(&Number::ZERO));
        }
    }

    #[test]
    fn a_census_in_order_counts_what_each_row_makes(mut rules in rules(3), values in subsequence(&[0, 1, 2, 4, 9, 16][..], 2..=3), size in 2..=4u32) {
        (rules.order, rules.usage, rules.arithmetic) = (Order::Given, Use::All, rules.arithmetic.max(Arithmetic::Whole));
        let pool = sumsmith::Pool::new(values.repeat(4)).unwrap();
        let deck = Deck::new(Game::Countdown, rules, Some(pool), Span::new(size.into(), size.into()).ok(), "0..4".parse().ok());
        let mut solver = Solver::new(Limits::NONE);
        for (target, count) in Census::take(&deck.unwrap(), &Limits::NONE).unwrap().by_target() {
            let base = values.len();
            let row = |row: usize| Vec::from_iter((0..size).map(|place| values[row / base.pow(place) % base]));
            let makes = |&index: &usize| solver.solve(&Puzzle::new(&row(index), target, rules).unwrap()).is_exact();
            prop_assert_eq!((0..base.pow(size)).filter(makes).count() as u64, count, "for {}", target);
        }
    }
}

#[test]
fn four_fours_miss_what_they_are_known_to() {
    assert_eq!(missing(&[4; 4], "0..160", Game::Fours.rules()), [113, 157]);
    let without_repeating = with("join,decimal,power,factorial,root", Order::Any);
    assert_eq!(missing(&[4; 4], "0..100", without_repeating), [73, 77, 87, 93, 99]);
    assert_eq!(missing(&[2, 0, 2, 7], "1..100", Game::Year.rules()), [0; 0]);
}

#[test]
fn one_to_nine_has_its_published_sums() {
    let sums = |extras| {
        let mut rules = with(extras, Order::Given);
        rules.ops = "+-".parse().unwrap();
        rules
    };
    for (extras, target, count) in [("join", 100, 11), ("join,negate", 100, 12), ("join,negate", 9, 46)] {
        let (_, solutions) =
            Solver::default().solve_all(&Puzzle::new(&ONE_TO_NINE, target, sums(extras)).unwrap());
        assert_eq!(solutions.count(), Some(count));
        assert!(solutions.list().iter().all(|solution| !solution.to_string().contains('(')), "{solutions:?}");
    }
    assert_eq!(missing(&ONE_TO_NINE, "0..211", sums("join,negate")), [211]);
}

#[test]
fn one_to_nine_in_order_cannot_make_10958() {
    assert_eq!(missing(&ONE_TO_NINE, "10950..10965", with("join,power,negate", Order::Given)), [10958]);
}

#[test]
fn censuses_have_their_known_counts() {
    let count = |game: Game, rules, pool: &str| {
        let deck = Deck::new(game, rules, pool.parse().ok(), None, None).unwrap();
        Census::take(&deck, &Limits::NONE).map(|census| (census.solvable(), census.sets())).unwrap()
    };
    assert_eq!(count(Game::TwentyFour, with("join", Order::Any), "0..9x4"), (536, 715));
    assert_eq!(count(Game::Make10, with("none", Order::Given), "0..9x4"), (5878, 10_000));
    assert_eq!(count(Game::Ticket, Game::Ticket.rules(), "0..9x6"), (924_587, 1_000_000));
}

#[test]
fn answers_are_plain() {
    let cases: [(&[i64], i64, Rules, &str); 5] = [
        (&[4; 4], 17, Game::Fours.rules(), "4 * 4 + 4 / 4"),
        (&[2, 3], 6, Game::Year.rules(), "2 * 3"),
        (&[2, 5], 32, Game::Year.rules(), "2 ^ 5"),
        (&[3, 8], -11, with("negate", Order::Given), "-3 - 8"),
        (&[9, 6, 1], 4, with("none", Order::Given), "9 - 6 + 1"),
    ];
    for (numbers, target, rules, expected) in cases {
        let answer = Solver::default().solve(&Puzzle::new(numbers, target, rules).unwrap());
        assert_eq!(written(&answer).unwrap(), expected);
    }
}

#[test]
fn an_answer_depends_on_neither_threads_nor_other_targets() {
    let rules = with("join,power,negate", Order::Given);
    for answer in answers(&ONE_TO_NINE[..7], "2000..2400", rules, 3).iter().step_by(9) {
        assert_eq!(written(answer), written(&Solver::default().solve(answer.puzzle())));
    }
    let many = Puzzle::new(&Vec::from_iter(1..=16), 100_003, with("root", Order::Any)).unwrap();
    let [one, three] = [1, 3].map(|threads| Solver::new(Limits { threads, ..Limits::NONE }).solve(&many));
    assert_eq!(
        (merit(&one), written(&one)),
        (Some((textbook::value(&Number::ZERO), 16, 0)), written(&three))
    );
}

#[test]
fn each_limit_leaves_a_legal_best_so_far() {
    let numbers: Vec<_> = (1..=24).map(|place| 100_000_007 * place + place * place * place).collect();
    let hopeless = |usage| {
        let mut rules = with("root", Order::Any);
        rules.usage = usage;
        Puzzle::new(&numbers, 999_999_999_999_999_989, rules).unwrap()
    };
    let limits = [
        (Stop::Timeout, Limits { timeout: Some(Duration::from_nanos(1)), ..Limits::NONE }),
        (Stop::Memory, Limits { memory: 1 << 20, ..Limits::NONE }),
        (
            Stop::Cancelled,
            Limits { monitor: Some(Arc::new(Impatient::default())), threads: 5, ..Limits::NONE },
        ),
    ];
    for (stop, limits) in limits {
        let answer =
            Solver::new(limits).solve(&hopeless(if stop == Stop::Memory { Use::Any } else { Use::All }));
        assert_eq!((answer.status(), answer.stop()), (Status::Unknown, Some(stop)));
        assert!(merit(&answer).is_some());
    }
}

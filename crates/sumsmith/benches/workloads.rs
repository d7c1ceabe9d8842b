//! The library's speed on one thread. Each workload checks its own answers.
//!
//! `cargo bench` runs them all, and `cargo bench -- census` runs some.

use divan::Bencher;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sumsmith::{
    Answer, Census, DealOptions, Dealer, Deck, Game, Judge, Limits, Need, Number, Puzzle, Solver, Targets,
    Verdict,
};

fn main() {
    divan::main();
}

/// `count` puzzles of `size` numbers from `pool`, with targets from `range`.
fn draw(game: Game, pool: &str, size: usize, range: &str, count: usize) -> Vec<Puzzle> {
    let (pool, range): (sumsmith::Pool, sumsmith::Span) = (pool.parse().unwrap(), range.parse().unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let puzzle = |_| {
        let mut tiles = pool.tiles().to_vec();
        let numbers: Vec<_> =
            (0..size).map(|_| tiles.swap_remove(random.next_u32() as usize % tiles.len())).collect();
        Puzzle::new(&numbers, range.first() + (random.next_u64() % range.count()) as i64, game.rules())
            .unwrap()
    };
    (0..count).map(puzzle).collect()
}

fn assert_sound(answer: &Answer) {
    let (puzzle, expression) = (answer.puzzle(), answer.expression().unwrap());
    let value = expression.for_each_step(|step| {
        assert_eq!(puzzle.rules().perform(step.action.clone()).as_ref(), Ok(step));
    });
    assert_eq!(answer.distance(), Some(&value.distance(puzzle.target())));
    assert!(answer.is_proved());
}

const TV: &str = "1..10x2,25,50,75,100";

/// Name, game, pool, size, range and count.
type Workload = (&'static str, Game, &'static str, usize, &'static str, usize);

const WORKLOADS: &[Workload] = &[
    ("04 tiles", Game::Countdown, TV, 4, "100..999", 20_000),
    ("05 tiles", Game::Countdown, TV, 5, "100..999", 20_000),
    ("06 tiles: the TV game", Game::Countdown, TV, 6, "100..999", 20_000),
    ("06 numbers to 100", Game::Countdown, "1..100x6", 6, "100..999", 10_000),
    (
        "06 numbers near 10^18",
        Game::Countdown,
        "999999999999990000..1000000000000000000",
        6,
        "100000..999999",
        20,
    ),
    ("07 tiles", Game::Countdown, TV, 7, "1000..99999", 300),
    ("08 tiles", Game::Countdown, TV, 8, "10000..999999", 40),
    ("09 tiles", Game::Countdown, TV, 9, "1000000..9999999", 10),
    ("32 numbers, any", Game::Countdown, "1..100x4", 32, "100..999", 50),
    ("32 numbers, all", Game::TinyZero, "1..100x4", 32, "100..999", 50),
    ("fractions, 4 numbers", Game::TinyZero, "1..99x4", 4, "10..100", 10_000),
    ("fractions, 5 cards", Game::TinyZero, "1..13x4", 5, "10..999", 2000),
    ("fractions, 6 cards", Game::TinyZero, "1..13x4", 6, "10..9999", 300),
    ("fractions, 6 numbers to 100", Game::TinyZero, "1..100x6", 6, "100..9999", 300),
    ("fractions, 7 cards", Game::TinyZero, "1..13x4", 7, "10..99999", 20),
    ("fractions, 8 cards", Game::TinyZero, "1..13x4", 8, "10..999999", 4),
];

#[divan::bench(args = WORKLOADS.iter().map(|workload| workload.0), sample_count = 5, sample_size = 1)]
fn solve(bencher: Bencher, name: &str) {
    let &(_, game, pool, size, range, count) = WORKLOADS.iter().find(|workload| workload.0 == name).unwrap();
    let (puzzles, mut solver) = (draw(game, pool, size, range, count), Solver::default());
    puzzles.iter().for_each(|puzzle| assert_sound(&solver.solve(puzzle)));
    bencher
        .counter(count)
        .bench_local(|| puzzles.iter().filter(|puzzle| solver.solve(puzzle).is_exact()).count());
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn ten_numbers_with_no_solution() {
    let puzzle =
        Puzzle::new(&[2, 3, 5, 7, 8, 9, 25, 50, 75, 100], 98_765_431, Game::Countdown.rules()).unwrap();
    assert_eq!(Solver::default().solve(&puzzle).distance(), Some(&Number::ONE));
}

#[divan::bench(sample_count = 1, sample_size = 1)]
fn fourteen_numbers_proved_shortest() {
    let numbers: Vec<_> = (1..=10).chain([25, 50, 75, 100]).collect();
    let answer =
        Solver::default().solve(&Puzzle::new(&numbers, 1_234_567_891, Game::Countdown.rules()).unwrap());
    assert_sound(&answer);
    assert_eq!(answer.expression().unwrap().used(), 11);
}

#[divan::bench(args = ["+", "+-", "*"], sample_count = 5, sample_size = 1)]
fn one_run_of_24_numbers(bencher: Bencher, ops: &str) {
    let rules = Game::Countdown.rules_with(None, None, ops.parse().ok());
    let with_rules = |puzzle: &Puzzle| {
        Puzzle::from_numbers(puzzle.numbers().to_vec(), puzzle.target().clone(), rules).unwrap()
    };
    let puzzles: Vec<_> =
        draw(Game::Countdown, "1..1000", 24, "1000..20000", 20).iter().map(with_rules).collect();
    let mut solver = Solver::default();
    bencher
        .counter(puzzles.len())
        .bench_local(|| puzzles.iter().for_each(|puzzle| assert_sound(&solver.solve(puzzle))));
}

#[divan::bench]
fn all_solutions_of_all_hands(bencher: Bencher) {
    let hands = (0..13i64.pow(4))
        .map(|code| [3, 2, 1, 0].map(|place| code / 13i64.pow(place) % 13 + 1))
        .filter(|hand| hand.is_sorted());
    let hands: Vec<_> = hands.map(|hand| Puzzle::new(&hand, 24, Game::TwentyFour.rules()).unwrap()).collect();
    bencher.counter(hands.len()).bench(|| {
        let mut solver = Solver::default();
        assert_eq!(
            hands.iter().map(|hand| solver.solve_all(hand).1.count()).sum::<Option<usize>>(),
            Some(3017)
        );
    });
}

#[divan::bench(sample_count = 1000)]
fn target_map() {
    let targets =
        Targets::new(&[3, 7, 9, 25, 50, 100], Game::Countdown.range(), Game::Countdown.rules()).unwrap();
    assert_eq!(targets.map(&Limits::NONE).iter().filter(|&&need| need == Need::Impossible).count(), 9);
}

#[divan::bench(sample_count = 5, sample_size = 1)]
fn census() {
    assert_eq!(Census::take(&Deck::of(Game::Countdown), &Limits::NONE).unwrap().solvable(), 10_871_986);
}

fn deal(game: Game, count: usize) -> Vec<Answer> {
    let options = DealOptions { count: count as u64, ..DealOptions::default() };
    Dealer::new(Deck::of(game), options, Limits::NONE).unwrap().map(|dealt| dealt.unwrap().answer).collect()
}

#[divan::bench(args = [Game::Countdown, Game::TinyZero], sample_count = 5, sample_size = 1)]
fn dealing(bencher: Bencher, game: Game) {
    bencher.counter(50_000usize).bench(|| assert!(deal(game, 50_000).iter().all(Answer::is_exact)));
}

#[divan::bench(args = [Game::Countdown, Game::TwentyFour], sample_count = 5, sample_size = 1)]
fn rating(bencher: Bencher, game: Game) {
    let (answers, mut solver) = (deal(game, 1000), Solver::default());
    bencher.counter(answers.len()).bench_local(|| {
        assert!(answers.iter().all(|answer| solver.rate(answer.puzzle(), game).1.level().is_some()))
    });
}

#[divan::bench(args = [Game::Countdown, Game::TinyZero], sample_count = 20)]
fn checking(bencher: Bencher, game: Game) {
    let answers: Vec<_> = deal(game, 5000)
        .into_iter()
        .map(|answer| (answer.expression().unwrap().to_string(), answer))
        .collect();
    let judge = Judge { game, extract: false };
    bencher.counter(answers.len()).bench(|| {
        assert!(
            answers
                .iter()
                .all(|(text, answer)| judge.check(answer.puzzle(), text).verdict == Verdict::Correct)
        )
    });
}

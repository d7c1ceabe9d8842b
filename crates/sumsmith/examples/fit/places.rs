//! How each game's difficulties are spread.

use sumsmith::{DealOptions, Dealer, Deck, Game, Limits, Puzzle, Rating, Solver};

use crate::on_all_cores;

/// The marks cut a game's deals into this many equal parts.
const PARTS: usize = 50;

/// The games whose usual deals have a difficulty.
pub fn rated_games() -> impl Iterator<Item = Game> {
    Game::ALL.iter().copied().filter(|game| Rating::is_measured(&game.rules()))
}

/// The difficulties of a game's solvable deals, as they are drawn, rising.
pub fn spread(game: Game, difficulty: impl Fn(&mut Solver, &Puzzle) -> f64 + Sync) -> Vec<f64> {
    // Each seed deals afresh, so puzzles repeat as often as they would at the table.
    let deals = on_all_cores(&Vec::from_iter(0..20_000), |solver, &seed| {
        let options = DealOptions { seed, count: game.size().count(), ..DealOptions::default() };
        let dealt = Dealer::new(Deck::of(game), options, Limits::NONE).into_iter().flatten().flatten();
        dealt.map(|dealt| difficulty(solver, dealt.answer.puzzle())).collect::<Vec<_>>()
    });
    let mut all = deals.concat();
    all.sort_by(f64::total_cmp);
    all
}

/// Prints `difficulty/places.rs`.
pub fn print() {
    println!("//! Written by `examples/fit`.\n\nuse crate::rules::Game;\n");
    println!(
        "/// For each game, the difficulties that cut its solvable deals into equal parts, with both ends."
    );
    println!("#[rustfmt::skip]\n#[allow(clippy::approx_constant, reason = \"they are measurements\")]");
    println!("pub(super) const PLACES: &[(Game, [f64; {}])] = &[", PARTS + 1);
    for game in rated_games() {
        let all =
            spread(game, |solver, puzzle| solver.rate(puzzle, game).1.difficulty().expect("it is solvable"));
        let marks: Vec<_> =
            (0..=PARTS).map(|part| format!("{:6.2},", all[part * (all.len() - 1) / PARTS])).collect();
        println!("    (Game::{game:?}, [");
        marks.chunks(13).for_each(|line| println!("        {}", line.join(" ")));
        println!("    ]),");
    }
    println!("];");
}

use std::collections::HashSet;

use crate::generate::Whole;
use sumsmith::{
    DealError, DealOptions, Dealer, Dealt, Deck, Filter, Game, Level, Limits, Shard, Solvable, Solver, Split,
};

fn try_deal(deck: Deck, options: DealOptions, threads: usize) -> (Vec<Dealt>, Option<DealError>) {
    let mut error = None;
    let dealer = Dealer::new(deck, options, Limits { threads, ..Limits::NONE }).unwrap();
    (dealer.filter_map(|dealt| dealt.map_err(|failure| error = Some(failure)).ok()).collect(), error)
}

fn deal(game: Game, options: DealOptions) -> Vec<Dealt> {
    let (dealt, error) = try_deal(Deck::of(game), options, 2);
    assert_eq!(error, None);
    dealt
}

/// How many were found and whether that is all, and what to loosen.
fn ran_out(error: Option<DealError>) -> ((u64, bool), Vec<Filter>) {
    let Some(DealError::RanOut { found, are_all, loosen, .. }) = error else { panic!("{error:?}") };
    ((found, are_all), loosen)
}

fn some(count: u64) -> DealOptions {
    DealOptions { count, seed: 1, ..DealOptions::default() }
}

/// The puzzles with their numbers sorted, which must all differ.
fn keys(dealt: &[Dealt]) -> HashSet<(Vec<i64>, i64)> {
    let key = |dealt: &Dealt| {
        let mut numbers = dealt.answer.puzzle().wholes().to_vec();
        numbers.sort_unstable();
        (numbers, dealt.answer.puzzle().whole_target())
    };
    let keys: HashSet<_> = dealt.iter().map(key).collect();
    assert_eq!(keys.len(), dealt.len());
    keys
}

fn shown(dealt: &[Dealt]) -> Vec<String> {
    dealt
        .iter()
        .map(|dealt| {
            format!("{:?} {}", &dealt.answer.puzzle().wholes(), dealt.answer.puzzle().whole_target())
        })
        .collect()
}

/// Users' data sets are defined by their seeds, so these must never change.
#[test]
fn a_seed_always_gives_the_same_puzzles() {
    let options = DealOptions { split: Some(Split::Test), shard: Shard::new(2, 7).unwrap(), ..some(2) };
    let all = [
        deal(Game::Countdown, some(2)),
        deal(Game::TinyZero, options),
        deal(Game::TwentyFour, some(1362)).split_off(1360),
    ]
    .concat();
    assert_eq!(
        shown(&all),
        [
            "[6, 5, 4, 2, 1, 50] 959",
            "[8, 25, 6, 5, 5, 7] 136",
            "[2, 48, 18] 68",
            "[4, 24, 20, 83] 13",
            "[3, 4, 4, 3] 24",
            "[12, 11, 11, 11] 24"
        ]
    );
}

#[test]
fn threads_and_count_do_not_change_the_order() {
    let [alone, together] = [(1, 3000), (5, 4000)]
        .map(|(threads, count)| shown(&try_deal(Deck::of(Game::TinyZero), some(count), threads).0));
    assert_eq!(alone, together[..3000]);
}

#[test]
fn splits_and_shards_part_a_game_exactly() {
    let mut all = Vec::new();
    for (seed, split) in [(1, Split::Train), (2, Split::Test)] {
        for shard in 0..3 {
            let options = DealOptions {
                seed: seed + u64::from(shard),
                split: Some(split),
                shard: Shard::new(shard, 3).unwrap(),
                ..some(5000)
            };
            let deck =
                Deck::new(Game::TwentyFour, Game::TwentyFour.rules(), None, None, "23..24".parse().ok())
                    .unwrap();
            let (dealt, error) = try_deal(deck, options, 2);
            assert_eq!(ran_out(error).0, (dealt.len() as u64, true));
            assert_eq!(dealt.len() < 150, split == Split::Test);
            all.extend(dealt);
        }
    }
    assert_eq!(keys(&all).iter().filter(|(_, target)| *target == 24).count(), 1362);
}

#[test]
fn excluded_puzzles_are_left_out_in_any_order() {
    let mut options = some(1361);
    options.exclude.add(&Deck::of(Game::TwentyFour), &[8, 3, 3, 8], None).unwrap();
    assert!(!keys(&deal(Game::TwentyFour, options)).contains(&(vec![3, 3, 8, 8], 24)));
}

#[test]
fn sizes_share_equally_until_one_runs_out() {
    let deck = Deck::new(
        Game::TinyZero,
        Game::TinyZero.rules(),
        "1..9".parse().ok(),
        "1..2".parse().ok(),
        "1..3".parse().ok(),
    )
    .unwrap();
    let sizes: Vec<_> =
        try_deal(deck, some(9), 1).0.iter().map(|dealt| dealt.answer.puzzle().numbers().len()).collect();
    assert_eq!(sizes, [1, 2, 1, 2, 1, 2, 2, 2, 2]);
}

#[test]
fn tiles_are_drawn_as_the_game_draws_them() {
    let dealt = deal(Game::Countdown, DealOptions { solvable: Solvable::Any, ..some(4000) });
    let large = |dealt: &Dealt| dealt.answer.puzzle().wholes().iter().filter(|&&number| number > 10).count();
    // Four of the 24 tiles are large, so six tiles have one on average.
    assert!((3800..4200).contains(&dealt.iter().map(large).sum::<usize>()));
    assert!(
        deal(Game::Countdown, DealOptions { large: Some(3), ..some(100) })
            .iter()
            .all(|dealt| large(dealt) == 3)
    );
}

#[test]
fn impossible_puzzles_come_with_their_nearest_value() {
    let dealt = deal(Game::TwentyFour, DealOptions { solvable: Solvable::No, ..some(458) });
    assert!(dealt.iter().all(|dealt| dealt.answer.status() == sumsmith::Status::Closest));
}

#[test]
fn a_level_is_dealt_as_it_is_rated() {
    for &level in Level::ALL {
        for dealt in deal(Game::Countdown, DealOptions { level: Some(level), ..some(20) }) {
            assert_eq!(dealt.rating, Some(Solver::default().rate(dealt.answer.puzzle(), Game::Countdown).1));
            assert_eq!(dealt.rating.unwrap().level(), Some(level));
        }
    }
}

#[test]
fn a_hopeless_deal_ends() {
    let error = Dealer::new(Deck::of(Game::Countdown), some(12_000_000), Limits::NONE).err();
    assert_eq!(error, Some(DealError::TooMany { asked: 12_000_000, most: 11_918_700 }));
    let deck = Deck::new(
        Game::Countdown,
        Game::Countdown.rules(),
        None,
        None,
        "900000000000..999999999999".parse().ok(),
    )
    .unwrap();
    assert_eq!(ran_out(try_deal(deck, some(1), 2).1), ((0, false), vec![]));
}

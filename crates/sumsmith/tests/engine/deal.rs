use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::generate::Whole;
use sumsmith::{
    Census, DealError, DealOptions, Dealer, Dealt, Deck, DeckError, Exclusions, Filter, FrontEnd, Game,
    Language, Level, Limits, Monitor, Needs, Prefer, Progress, Shard, Solvable, Solver, Split, SplitBy,
    Stage, Stop, Variant, Voice, Words,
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

/// A game's name with any changes to its rules, then a pool, a size and a range, where `""` is the game's own.
pub fn deck(variant: &str, [pool, size, range]: [&str; 3]) -> Deck {
    let Variant { game, rules } = variant.parse().unwrap();
    let [size, range] = [size, range].map(|span| span.parse().ok());
    Deck::new(game, rules, (!pool.is_empty()).then(|| pool.parse().unwrap()), size, range).unwrap()
}

fn refusal(deck: Deck, options: DealOptions) -> DealError {
    Dealer::new(deck, options, Limits::NONE).err().expect("the deal is refused")
}

fn count_of(numbers: &[i64], wanted: i64) -> usize {
    numbers.iter().filter(|&&number| number == wanted).count()
}

#[test]
fn kryptos_target_is_one_more_card() {
    let pool = Game::Krypto.pool();
    let drawn = keys(&deal(Game::Krypto, DealOptions { solvable: Solvable::Any, ..some(5200) }));
    assert!(
        drawn.iter().all(|(numbers, target)| count_of(numbers, *target) < count_of(pool.tiles(), *target))
    );
    // The deck has four 7s and one 25 among its 52 cards.
    let aimed_at = |card| drawn.iter().filter(|(_, target)| *target == card).count();
    assert!((340..460).contains(&aimed_at(7)) && (70..130).contains(&aimed_at(25)));

    let too_few = refusal(deck("krypto", ["1..5", "", ""]), some(1));
    assert_eq!(too_few, DealError::NoTargetLeft(5));
}

#[test]
fn kryptos_puzzles_keep_their_split_and_shard() {
    let (split, shard) = (Some(Split::Train), Shard::new(1, 3).unwrap());
    let [from_pool, from_range] = ["", "1..6"].map(|range| {
        let options = DealOptions { split, shard, solvable: Solvable::Any, ..some(1000) };
        keys(&try_deal(deck("krypto", ["1..6x2", "", range]), options, 1).0)
    });
    let possible = from_range.into_iter().filter(|(numbers, target)| count_of(numbers, *target) < 2);
    assert_eq!(from_pool, possible.collect());
    assert!(from_pool.len() > 100);
}

#[test]
fn needs_bound_the_shortest_solution() {
    let used = |options| -> HashSet<_> {
        let (dealt, _) = try_deal(deck("countdown", ["", "", "20..110"]), options, 1);
        dealt.iter().map(|dealt| dealt.answer.expression().unwrap().used()).collect()
    };
    assert!(used(some(300)).contains(&1));
    assert!(!used(some(300).for_play()).contains(&1));
    assert_eq!(used(DealOptions { needs: "3..4".parse().ok(), ..some(300) }), [3, 4].into());

    let short = DealOptions { needs: "2..3".parse().ok(), ..some(1) };
    assert_eq!(refusal(Deck::of(Game::TwentyFour), short), DealError::NeedsOutOfReach(4..=4));
    for bad in ["", "..3", "0..", "4..3", "two", "33"] {
        assert_eq!(bad.parse::<Needs>(), Err(DealError::Needs), "{bad}");
    }
}

#[test]
fn preferring_the_easiest_deals_the_same_puzzles() {
    let [fewest, easiest] = [Prefer::Fewest, Prefer::Easiest]
        .map(|prefer| deal(Game::Countdown, DealOptions { prefer, needs: "1..4".parse().ok(), ..some(30) }));
    assert_eq!(shown(&fewest), shown(&easiest));
    for dealt in easiest {
        let alone = Solver::default().solve_preferring(dealt.answer.puzzle(), Prefer::Easiest);
        assert_eq!(dealt.answer.expression(), alone.expression());
    }
}

#[test]
fn splits_can_hold_out_whole_sets_or_targets() {
    let split = |split_by| {
        [(Split::Train, 1), (Split::Test, 2)].map(|(split, seed)| {
            let options = DealOptions { split: Some(split), split_by, seed, ..some(1500) };
            keys(&try_deal(deck("tinyzero", ["1..20", "4", ""]), options, 1).0)
        })
    };
    let sets = |keys: HashSet<(Vec<i64>, i64)>| keys.into_iter().map(|key| key.0).collect::<HashSet<_>>();
    let targets = |keys: HashSet<(Vec<i64>, i64)>| keys.into_iter().map(|key| key.1).collect::<HashSet<_>>();
    let [train, test] = split(SplitBy::Puzzle).map(sets);
    assert!(!train.is_disjoint(&test));
    let [train, test] = split(SplitBy::Numbers).map(sets);
    assert!(train.is_disjoint(&test) && (400..560).contains(&test.len()));
    let [train, test] = split(SplitBy::Target).map(targets);
    assert!(train.is_disjoint(&test));
    assert_eq!((train.len(), test.len()), (82, 9));

    let options = DealOptions { split: Some(Split::Test), split_by: SplitBy::Target, ..some(1) };
    assert_eq!(refusal(Deck::of(Game::TwentyFour), options), DealError::EmptySplit(Split::Test));
}

#[test]
fn a_tiny_test_share_is_searched_with_patience() {
    let options = DealOptions { split: Some(Split::Test), test_share: 0.00001, ..some(6) };
    assert_eq!(deal(Game::Countdown, options).len(), 6);
}

#[test]
fn a_deal_that_runs_out_names_its_strictest_option() {
    let loosen = |deck, options| ran_out(try_deal(deck, options, 1).1).1;
    let options = DealOptions { split: Some(Split::Train), level: Some(Level::Hard), ..some(1000) };
    assert_eq!(loosen(Deck::of(Game::TwentyFour), options), [Filter::Level, Filter::TestShare]);
    assert_eq!(loosen(deck("24 ops=+", [""; 3]), some(1000)), [Filter::Ops]);
    let (_, error) = try_deal(Deck::of(Game::TwentyFour), DealOptions { large: Some(4), ..some(100) }, 1);
    assert!(error.unwrap().words(Voice::new(Language::English, FrontEnd::Python)).ends_with("loosen large="));
}

#[test]
fn a_list_of_exclusions_must_fit_the_deck_and_the_memory() {
    let deck = Deck::of(Game::TwentyFour);
    let read = |sizes: &[usize]| {
        let mut exclusions = Exclusions::default();
        let mut list = exclusions.list(&deck, &Limits::NONE);
        sizes.iter().try_for_each(|&size| list.add(&vec![6.into(); size], None))?;
        list.finish().map(|excluded| (excluded.taken, excluded.rows))
    };
    assert_eq!(read(&[4, 5, 4]), Ok((2, 3)));
    assert_eq!(read(&[]), Err(DealError::NothingExcluded { rows: 0, sizes: 4..=4 }));
    assert_eq!(read(&[5, 5]), Err(DealError::NothingExcluded { rows: 2, sizes: 4..=4 }));

    let fill = |different: i64| {
        let mut exclusions = Exclusions::default();
        let mut list = exclusions.list(&deck, &Limits { memory: 1 << 20, ..Limits::NONE });
        (0..100_000).try_for_each(|row| list.add(&[(row % different).into()], None))
    };
    assert_eq!((fill(1000), fill(100_000)), (Ok(()), Err(DealError::Stopped(Stop::Memory))));
}

#[test]
fn the_quick_refusal_loses_no_solvable_puzzle() {
    let pools = [("-2..3x2", "-4..4"), ("0,1,255,256,257,32768,65535", "0..1"), ("1..9", "24")];
    for (variant, (pool, range)) in ["24", "24 arithmetic=integer ops=-/"]
        .into_iter()
        .flat_map(|variant| pools.map(|pool| (variant, pool)))
    {
        let deck = deck(variant, [pool, "3..4", range]);
        let solvable = Census::take(&deck, &Limits::NONE).unwrap().solvable();
        assert_eq!(ran_out(try_deal(deck, some(10_000), 1).1).0, (solvable, true), "{variant} {pool}");
    }
}

#[test]
fn a_long_deal_keeps_to_its_time_reports_and_can_be_cancelled() {
    struct CancelsAt(u64, AtomicU64);

    impl Monitor for CancelsAt {
        fn cancelled(&self) -> bool {
            self.1.load(Relaxed) >= self.0
        }

        fn progress(&self, progress: Progress) {
            assert_eq!((progress.stage, progress.total), (Stage::Deal, 100_000));
            self.1.store(progress.done, Relaxed);
        }
    }

    let end =
        |limits| Dealer::new(Deck::of(Game::Countdown), some(100_000), limits).unwrap().enumerate().last();
    let (dealt, last) =
        end(Limits { monitor: Some(Arc::new(CancelsAt(200, 0.into()))), ..Limits::NONE }).unwrap();
    assert_eq!(last.err(), Some(DealError::Stopped(Stop::Cancelled)));
    assert!((200..2000).contains(&dealt));
    let (dealt, last) = end(Limits { timeout: Some(Duration::ZERO), ..Limits::NONE }).unwrap();
    assert_eq!((dealt, last.err()), (0, Some(DealError::Stopped(Stop::Timeout))));
}

#[test]
fn in_given_order_each_order_is_a_puzzle_but_all_share_a_split() {
    let ordered = || deck("make10 order=given", ["0..3x3", "", "2"]);
    let all =
        |options| try_deal(ordered(), DealOptions { solvable: Solvable::Any, count: 999, ..options }, 2).0;
    let sets = |dealt: &[Dealt]| dealt.chunks(1).flat_map(keys).collect::<HashSet<_>>();
    // Of the 256 rows of four digits, four need a fourth copy.
    assert_eq!(HashSet::<_>::from_iter(shown(&all(some(0)))).len(), 252);

    let [train, test] =
        [Split::Train, Split::Test].map(|split| all(DealOptions { split: Some(split), ..some(0) }));
    assert!(sets(&train).is_disjoint(&sets(&test)) && !test.is_empty());
    assert_eq!(train.len() + test.len(), 252);

    let mut options = some(0);
    options.exclude.add(&ordered(), &[0, 1, 2, 3], None).unwrap();
    assert_eq!(all(options).len(), 252 - 24);
}

#[test]
fn every_ticket_is_as_likely() {
    let options = DealOptions { solvable: Solvable::Any, ..some(1500) };
    let (dealt, _) = try_deal(deck("ticket with=none ops=+", ["0..99x2", "2", ""]), options, 1);
    // Drawn as cards, a pair would be half as likely: 7 or 8 of these.
    let is_pair = |dealt: &&Dealt| dealt.answer.puzzle().numbers().windows(2).all(|pair| pair[0] == pair[1]);
    assert!(dealt.iter().filter(is_pair).count() >= 11);
    let too_many = refusal(Deck::of(Game::Ticket), some(1_000_001));
    assert_eq!(too_many, DealError::TooMany { asked: 1_000_001, most: 1_000_000 });
}

#[test]
fn numbers_that_must_be_used_are_in_every_set() {
    let options = DealOptions { large: Some(2), solvable: Solvable::Any, ..some(999) };
    let (dealt, error) = try_deal(deck("countdown must=9,25", ["", "4", "100"]), options, 1);
    // One of three other large tiles, and one of ten small ones.
    assert_eq!(ran_out(error), ((30, true), vec![Filter::Large, Filter::Must]));
    assert!(keys(&dealt).iter().all(|(numbers, _)| numbers.contains(&9) && numbers.contains(&25)));

    let Variant { game, rules } = "countdown must=25,25".parse().unwrap();
    assert_eq!(Deck::new(game, rules, None, None, None).err(), Some(DeckError::MustNotInPool(25.into())));
}

#[test]
fn there_is_no_level_without_a_difficulty() {
    let options = DealOptions { level: Some(Level::Easy), ..some(1) };
    assert_eq!(refusal(Deck::of(Game::Year), options), DealError::LevelOfUnrated);
}

//! Given numbers, as people and programs write them.

use proptest::prelude::*;
use sumsmith::{
    Game, Number, PuzzleError, parse_given, parse_givens, parse_number, parse_numbers, parse_puzzle,
};

fn spaced(numbers: &[Number]) -> String {
    numbers.iter().map(Number::to_string).collect::<Vec<_>>().join(" ")
}

fn read(text: &str, game: Game) -> Result<String, PuzzleError> {
    parse_givens(text, game).map(|numbers| spaced(&numbers))
}

#[test]
fn a_list_may_be_written_in_many_ways() {
    let lists = [
        "1 10 11 250",
        "1,10,11,250,",
        " [1, 10, 11, 250] ",
        "(1;10;11;250)",
        "{a, 10, J, 250}",
        "\"[1,10,11,250]\"",
        "['1', '10', '11', '250']",
        "1，10，11，250",
        "1、10、11、250",
        "１\u{3000}１０\u{3000}１１\u{3000}２５０",
        "1\u{a0}10\u{a0}11\u{a0}250",
        "A♠ 10♥\u{fe0f} J♦ 250",
        "♠A♥10♦J♣250",
        "01 10 11 250",
        "[  1.  10.  11. 250.]",
        "1. 10. 11. 250.",
        "[1.00e+00 1.00e+01 1.10e+01 2.50e+02]",
        "[np.int64(1), np.int64(10), np.float64(11.0), np.int32(250)]",
        "array([  1,  10,  11, 250], dtype=int32)",
        "tensor([1, 10, 11, 250])",
        "1\t10\t11\t250",
    ];
    let marked =
        ["7. ", "7.\t", "7) ", "7)", "(7) ", "（7）", "[7] ", "7．", "b) ", "Q7. ", "⑦ ", "- ", "• "];
    for text in lists.map(String::from).into_iter().chain(marked.map(|mark| format!("{mark}1 10 11 250"))) {
        assert_eq!(read(&text, Game::Countdown).as_deref(), Ok("1 10 11 250"), "{text}");
    }
}

#[test]
fn a_list_with_two_readings_is_refused() {
    type Kind = fn(String) -> PuzzleError;
    let cases: [(&[&str], Kind); 7] = [
        (&["25 1,000", "25, 1,250", "2 050", "25 1\u{a0}250", "1\u{202f}250"], PuzzleError::Thousands),
        (
            &["2,5 4", "2,5;4", "2,5, 4", "1\t3 6 25", "7,3 6 25", "25, 50, 1 250", "1、3 6"],
            PuzzleError::MixedSeparators,
        ),
        (&["[[1,2],[3,4]]", "(1 2) (3 4)", "[1, 2", "1,,2", "1'000 2", "1\t\t2"], PuzzleError::NotOneList),
        (&["0019"], PuzzleError::Digits),
        (&["1.250", "12.000"], PuzzleError::Point),
        (&["1.23457E+17", "0.333333333333333", "9007199254740993.0"], PuzzleError::Rounded),
        (&["2²", "1½", "1/0", "1/2/3", "3-6", ".", "e5"], PuzzleError::NotANumber),
    ];
    for (texts, kind) in cases {
        for &text in texts {
            assert_eq!(read(text, Game::Countdown), Err(kind(text.to_owned())));
        }
    }
    assert_eq!(read(&"1 ".repeat(33), Game::Countdown), Err(PuzzleError::TooManyNumbers));
    assert!(matches!(parse_given(&"9".repeat(1 << 20)), Err(PuzzleError::TooLarge(_))));
}

#[test]
fn a_lone_word_is_digits_only_in_a_game_of_that_many() {
    let cases = [
        ("8383", Game::TwentyFour, "8 3 8 3"),
        ("７. ８３８３", Game::TwentyFour, "8 3 8 3"),
        ("0019", Game::Make10, "0 0 1 9"),
        ("123456", Game::Ticket, "1 2 3 4 5 6"),
        ("[8383]", Game::TwentyFour, "8383"),
        ("838", Game::TwentyFour, "838"),
        ("8383 1", Game::TwentyFour, "8383 1"),
        ("123456", Game::Countdown, "123456"),
        ("8383", Game::TinyZero, "8383"),
    ];
    for (text, game, numbers) in cases {
        assert_eq!(read(text, game).as_deref(), Ok(numbers), "{text}");
    }
}

#[test]
fn fractions_and_decimals_are_exact() {
    let text = "1/2 0.5 .25 -3/6 (2/3) ½ 0.125 1.1250 2.5e-1 4/2 −0.1";
    assert_eq!(read(text, Game::TinyZero).unwrap(), "1/2 1/2 1/4 -1/2 2/3 1/2 1/8 9/8 1/4 2 -1/10");
    assert_eq!((parse_number("7.5E+01"), parse_number("1.5").ok()), (Ok(75), None));
    assert!(parse_numbers("1 1/2").is_err());
}

#[test]
fn a_target_may_follow() {
    for text in [
        "3 6 25 -> 81",
        "3,6,25=81",
        "[3, 6, 25]: 81",
        "3 6 25 => 81.0",
        "2) 3，6，25＝８１",
        "week 3: 3 6 25 → 81",
    ] {
        let (numbers, target) = parse_puzzle(text, Game::Countdown).unwrap();
        assert_eq!((&*spaced(&numbers), target), ("3 6 25", Some(81.into())), "{text}");
    }
    for text in ["3 6 25 ->", "3 6 = 1,000", "3 6: 25 = 81", "10: 1 2 3 4", "3 6 = 9 = 9"] {
        assert!(parse_puzzle(text, Game::Countdown).is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_list_parted_in_one_way_reads_back(
        tops in prop::collection::vec((-2000..2000i64, prop::sample::select(vec![1, 1, 1, 2, 7])), 2..12),
        gap in prop::sample::select(vec![" ", ",", ", ", ";", "  ", "\t", "，"]),
    ) {
        let words: Vec<_> = tops.iter().map(|(top, bottom)| format!("{top}/{bottom}").parse::<Number>().unwrap()).collect();
        let text = spaced(&words).replace(' ', gap);
        prop_assert_eq!(read(&text, Game::TwentyFour), Ok(spaced(&words)));
    }
}

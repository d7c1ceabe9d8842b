//! Rules, options and their words.

use sumsmith::{
    Fault, FrontEnd, Game, Language, Number, Numeral, Op, Puzzle, RuleOption, Setting, Unary, Variant, Voice,
    Words,
};

fn number(text: &str) -> Number {
    text.parse().unwrap()
}

#[test]
fn powers_roots_and_factorials_are_exact_or_refused() {
    let rules = Game::Year.rules();
    let power = |base, exponent| rules.step(&number(base), Op::Pow, &number(exponent));
    for (base, exponent, made) in [
        ("8", "2/3", "4"),
        ("0", "0", "1"),
        ("-2", "-3", "-1/8"),
        ("-1", "999999999999999999", "-1"),
        ("4/9", "-1/2", "3/2"),
    ] {
        assert_eq!(power(base, exponent), Ok(number(made)));
    }
    let ceiling = Err(Fault::Ceiling(sumsmith::MAX_MAGNITUDE));
    assert_eq!(
        [power("-8", "1/3"), power("0", "-1"), power("9", "387420489")],
        [Err(Fault::NotRational), Err(Fault::DivisionByZero), ceiling.clone()]
    );
    let unary = |op, operand| rules.unary_step(op, &number(operand));
    assert_eq!(
        [unary(Unary::DoubleFactorial, "7"), unary(Unary::Factorial, "0")],
        [Ok(105.into()), Ok(1.into())]
    );
    assert_eq!(
        [unary(Unary::Factorial, "20"), unary(Unary::Factorial, "1/2"), unary(Unary::Root, "8")],
        [ceiling, Err(Fault::NoFactorial), Err(Fault::NotRational)]
    );
}

#[test]
fn a_numeral_has_no_leading_zero_and_an_exact_value() {
    let read = |digits: &[u8], decimals, repeating| {
        Numeral::new(digits, decimals, repeating).map(|numeral| format!("{numeral} {}", numeral.value()))
    };
    assert_eq!(read(&[0, 2], 2, 0).unwrap(), ".02 1/50");
    assert_eq!(read(&[4, 1, 6], 2, 1).unwrap(), "4.1(6) 25/6");
    assert_eq!(read(&[9; 32], 0, 0).unwrap(), format!("{0} {0}", "9".repeat(32)));
    assert_eq!([read(&[0, 2], 0, 0), read(&[4], 0, 0), read(&[10, 1], 0, 0)], [None, None, None]);
}

#[test]
fn every_game_and_option_survives_being_written_down() {
    let options = [
        ("use", "2..3"),
        ("arithmetic", "rational"),
        ("ops", "+/"),
        ("with", "root,join"),
        ("order", "given"),
        ("must", "9, 1/2"),
        ("ceiling", "20"),
    ];
    assert_eq!(options.len(), RuleOption::ALL.len());
    for &game in Game::ALL {
        assert_eq!(sumsmith::Deck::of(game).rules(), game.rules());
        for variant in [game.into(), Variant::new(game, options).unwrap()] {
            assert_eq!(variant.to_string().parse(), Ok(variant));
        }
    }
}

#[test]
fn every_option_has_help_and_a_label() {
    for (option, &language) in
        RuleOption::ALL.iter().flat_map(|option| Language::ALL.iter().map(move |language| (option, language)))
    {
        assert!(!option.words(Voice::new(language, FrontEnd::Command)).is_empty());
        assert_ne!(Setting::named(option.name).label(language), option.name);
    }
}

#[test]
fn rules_that_make_no_sense_together_name_the_cause() {
    let refusal = |text: &str| text.parse::<Variant>().unwrap_err().to_string();
    assert_eq!(refusal("countdown with=decimal"), "--with decimal needs --arithmetic rational too");
    assert_eq!(refusal("24 with=repeating"), "--with repeating needs --with decimal too");
    assert_eq!(refusal("24 use=1 must=1,2"), "--must names more numbers than --use allows");
    assert_eq!(refusal("24 ceiling=0"), "--ceiling must be a whole number from 1 to 10^18, not \"0\"");
    let with = |text: &str| {
        Puzzle::new(&[3, 9], 27, text.parse::<Variant>().unwrap().rules).unwrap_err().to_string()
    };
    assert_eq!(with("24 must=9,9"), "--must names 9, which is not among the numbers, or not that often");
    assert_eq!(with("24 use=3..5"), "--use asks for at least 3 numbers, but there are only 2");
}

#[test]
fn each_front_end_names_an_option_in_its_own_way() {
    let error = Puzzle::new(&[0, 5], 5, Game::Countdown.rules()).unwrap_err();
    let says = |language, front_end, ending| error.words(Voice::new(language, front_end)).ends_with(ending);
    assert!(says(Language::English, FrontEnd::Command, "--arithmetic whole allows it"));
    assert!(says(Language::English, FrontEnd::Python, "arithmetic=\"whole\" allows it"));
    assert!(says(
        Language::French,
        FrontEnd::Page,
        "« Étapes : ni fractions ni nombres négatifs » le permet"
    ));
}

//! Working as people write it.

use sumsmith::Verdict::{Correct, IllegalStep, OffTarget, Unreadable, WrongNumbers};
use sumsmith::{FrontEnd, Judge, Language, Number, Position, Puzzle, Voice, Words};

use super::{all_are, puzzle};

fn round() -> Puzzle {
    puzzle("countdown", "100 7 4 2 9 6", "715")
}

#[test]
fn a_chain_runs_on_from_its_last_result() {
    let running =
        ["100x7=700+9=709+6=715", "100x7=700+9+6", "9+6=15, 100x7=(700+15)=715", "100x7=700=700+9+6"];
    all_are(Correct, &round(), &running);
    all_are(OffTarget, &round(), &["100x7=700/2", "100x7=700/2=350", r"100x7=\frac{700}{2}"]);
    all_are(WrongNumbers, &round(), &["100x7=700+15=715", "100x7=700+7=707+8=715"]);
    all_are(IllegalStep, &round(), &["100x7=706+9=715", "100x7=700+9=711+4=715", "100x7=700+9=716"]);
    all_are(
        Correct,
        &puzzle("24", "3 3 8 8", "24"),
        &["8/3=8/3; 3-8/3=1/3; 8/(1/3)", "1/3 = 3-8/3; 24 = 8/(1/3)"],
    );
    all_are(Correct, &puzzle("24", "8 3 9 1", "24"), &["8/3=8/3*9=24*1=24"]);
}

#[test]
fn a_restatement_takes_no_numbers_and_gives_none() {
    all_are(
        Correct,
        &round(),
        &["100x7+9+6 = 700+15 = 715", "715 = 100x7+9+6 = 700+15", "100x7+9=700+9=709+6"],
    );
    all_are(IllegalStep, &round(), &["100x7+9+6 = 700+16 = 715", "100x7 = 5x143 = 715"]);
    let hand = puzzle("24", "8 3 1 1", "24");
    all_are(Correct, &hand, &["8*3*1*1 = 24*1 = 24", "8*3=24*1=24/1=24", "8*3*1*1 = 4*(5+1)"]);
    all_are(WrongNumbers, &hand, &["8*3 = 8*3*1*1", "8*3 = 24*1*1*1 = 24", "8*3 = 24 = 24", "8*3 = 1*1*24"]);
}

#[test]
fn a_step_that_starts_with_a_sign_goes_on() {
    all_are(Correct, &round(), &["100x7=700, +9=709, +6=715", "100x7=700\n+ 9 + 6"]);
    all_are(OffTarget, &round(), &["100x7=700, -9=691", "100x7=700; ÷2=350; x4=1400"]);
    all_are(Unreadable, &round(), &["x7=700", "100x7, +9+6"]);
    let signed = puzzle("tinyzero", "3 9 3", "24");
    all_are(Correct, &signed, &["9*3=27; -3=24", "9*3=27; -3+27=24"]);
    all_are(Correct, &puzzle("tinyzero", "3 5 2 4", "-6"), &["3-5=-2; -2*4=-8; +2=-6"]);
}

#[test]
fn what_stands_around_the_steps_is_dropped() {
    let answers = [
        "= 100x7+9+6",
        "100x7+9+6 =",
        "1) 100x7=700\n2) 9+6=15\n3) 700+15=715",
        "1. 100x7=700\n\n2. 700+9+6=715\n",
        "Step 1: 100x7=700\nStep 2: 700+9+6=715",
        "- 100x7=700\n- 700+9+6=715",
        "* 100x7=700\n* + 9 + 6",
        "• 100x7+9+6",
        "100x7=700. 9+6=15. 700+15=715.",
        "100x7=700、9+6=15。700+15=715",
        "100x7=700 9+6=15 700+15=715",
        "100x7=700 (9+6)+700",
        "100x7 -> 700 → 700+9+6 => 715",
        "100x7=700 (left: 2 4 6 9 700)\n700+9+6=715 (left: 2 4 715)",
        r"100\*7+9+6",
        "**100x7+9+6**",
        "100x7+9+6 = **715**.",
        "```text\n100x7+9+6\n```",
        r"\boxed{100x7+9+6 = 715}",
        "１００ｘ７＋９➕６",
    ];
    all_are(Correct, &round(), &answers);
    let unclear =
        ["100x7+9+6 (plus 1)", "100x7+9+6**", "**100x7+9+6", "1) 100x7=700\n700+9+6", "100x7=700=15 9+6 15"];
    all_are(Unreadable, &round(), &unclear);
    // On a lone line, a dash is a minus sign wherever it could be one.
    all_are(Correct, &puzzle("tinyzero", "3 27", "24"), &["- 3 + 27"]);
}

#[test]
fn decimals_and_thousands_are_only_for_results() {
    let hand = puzzle("24", "1 5 5 5", "24");
    all_are(Correct, &hand, &["1/5=0.2; 5-0.2=4.8; 4.8*5=24.0", "1/5=.2, 5-.2=4.8*5", "(5-1/5)*5 = 4.8*5"]);
    all_are(Unreadable, &hand, &["(5-0.2)*5*1", "(5.0-1/5)*5", "1/5=0.2.5; 5-0.2=4.8"]);
    all_are(IllegalStep, &puzzle("24", "3 3 8 8", "24"), &["8/3=2.667; 3-2.667=0.333; 8/0.333=24"]);
    let large = puzzle("countdown", "25 50 5 100 2", "1245");
    let marked = [
        "25x50=1,250-5=1,245",
        "25x50=1 250 1 250-5=1\u{202F}245",
        r"25x50=1{,}250; 1\,250-5",
        "25x50-5=1,250-5",
    ];
    all_are(Correct, &large, &marked);
    let spaced = ["103/100=103/100 103/100*200=206", "103/100=103/100 (103/100)*200=206"];
    all_are(Correct, &puzzle("24", "103 100 200", "206"), &spaced);
    all_are(IllegalStep, &large, &["25x50=1,251"]);
    all_are(Unreadable, &large, &["1,250-5"]);
    all_are(OffTarget, &large, &["5x2=10,100x10=1000", "5x2=10 100x10=1 000"]);
}

#[test]
fn digits_that_only_look_plain_do_not_run_together() {
    all_are(Unreadable, &puzzle("countdown", "42 21 2", "42"), &["4²", "4₂", "2½ * 2"]);
    let text = "（７５　÷　５０）＋２";
    let place = Judge::default().check(&puzzle("countdown", "75 50 2", "3"), text).place.unwrap();
    assert_eq!(&text[place], "７５　÷　５０");
}

#[test]
fn missing_brackets_are_named_and_change_no_verdict() {
    let round = puzzle("countdown", "50 2 9 1", "469");
    let judgement = Judge::default().check(&round, "50 + 2 x 9 + 1");
    assert_eq!((judgement.verdict, judgement.points), (OffTarget, 0));
    assert!(judgement.reason.to_string().ends_with("brackets: (50 + 2) x 9 + 1"), "{}", judgement.reason);
    assert_eq!(
        Judge::default().check(&round, "50 + 1 x 9").reason,
        "That makes 59, which is 410 away from 469."
    );
}

#[test]
fn reasons_are_worded_in_each_language() {
    let reason = Judge::default().check(&round(), "100 / 7").reason;
    let words = [Language::French, Language::Chinese]
        .map(|language| reason.words(Voice::new(language, FrontEnd::Page)));
    assert_eq!(words, ["100 ÷ 7 n’est pas un nombre entier.", "100 ÷ 7 不是整数。"]);
}

#[test]
fn unfinished_working_leaves_its_tiles() {
    let tiles = |puzzle: &Puzzle, text| {
        let tiles = Judge::default().tiles_after(puzzle, text).map_err(|judgement| judgement.verdict)?;
        Ok(tiles.iter().map(Number::to_string).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(tiles(&round(), "100x7=700+9"), Ok("4 2 6 709".into()));
    assert_eq!(tiles(&round(), "9-6\n7x3"), Ok("100 4 2 21".into()));
    assert_eq!(tiles(&round(), "9+6=15; 15+15"), Err(WrongNumbers));
    // Only neighbours can be combined where all must be used in order.
    let ticket = puzzle("ticket", "1 2 1 3 5 6", "100");
    assert_eq!(tiles(&ticket, "1+3=4"), Ok("1 2 5 6 4".into()));
    assert_eq!(tiles(&ticket, "2+3=5"), Err(WrongNumbers));
}

#[test]
fn a_position_gets_moves_with_no_loose_minus_sign() {
    for (rules, text, moves) in [
        ("24", "-3 + 27", "27 - 3 = 24"),
        ("24", "-(3 - 27)", "27 - 3 = 24"),
        ("24", "(3 - 27) * -2", "27 - 3 = 24; 24 * 2 = 48"),
        ("24 with=negate", "-3 + 27", "-(3) = -3; -3 + 27 = 24"),
    ] {
        let (_, lines) = Position::new(puzzle(rules, "3 27 2", "48")).play_text(text).unwrap();
        assert_eq!(lines.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "), moves);
    }
}

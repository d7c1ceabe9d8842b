//! `deal`, `targets` and `census`.

use crate::run;

#[test]
fn a_deal_of_records_says_which_seed_it_chose() {
    let first = run("deal --count 3 --format json", "");
    let seed = first.err.split_whitespace().last().unwrap();
    let again = run(&format!("deal --count 3 --format json --seed {seed}"), "");
    assert_eq!((again.rows().len(), &again.out, &*again.err), (3, &first.out, ""));
}

#[test]
fn a_deal_that_runs_out_keeps_its_key_and_says_what_to_loosen() {
    let dealt = run("deal --seed 1 --count 9 --ops=+ --pool 1..3 --size 2 --range 1..5 --needs 2..", "");
    assert_eq!(dealt.status, 2);
    assert!(dealt.err.contains("only 3 of 9") && dealt.err.contains("--needs"), "{}", dealt.err);
    assert_eq!(
        (dealt.out.matches("Make").count(), dealt.out.matches(" + ").count()),
        (3, 3),
        "{}",
        dealt.out
    );
}

#[test]
fn a_deal_that_is_out_of_time_ends_with_status_3() {
    let dealt = run("deal --seed 1 --timeout 0.01 --range 900000000000..999999999999 --format json", "");
    assert_eq!((dealt.status, &*dealt.out), (3, ""));
    assert!(dealt.err.contains("--timeout"));
}

#[test]
fn a_map_never_counts_unsettled_targets_as_impossible() {
    let map =
        run("targets 2 3 5 7 11 13 17 19 23 29 31 37 --range 987654321001..987654321500 --timeout 0.001", "");
    assert_eq!(map.status, 3);
    assert!(
        map.out.contains("500 not settled") && !map.out.to_lowercase().contains("impossible"),
        "{}",
        map.out
    );
    assert!(!map.out.contains("Every target"));
}

#[test]
fn games_with_extras_get_a_table() {
    let fours = run("targets --game fours --range 105..114", "");
    assert_eq!((fours.status, fours.out.matches(" = ").count()), (0, 9), "{}", fours.out);
    assert!(fours.out.contains("113   impossible"));
    let year = run("targets 2027 --game year", "");
    assert!(year.out.contains("from 2 0 2 7") && year.out.matches(" = ").count() == 100, "{}", year.out);
    assert!(run("targets --game year", "").err.contains("no numbers"));
}

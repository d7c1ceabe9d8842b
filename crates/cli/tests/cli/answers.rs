//! How `solve` and `rate` choose and show a solution.

use crate::run;

const EASIEST: &str = "7 * 100 + 4 * 8 + 3 + 2";

#[test]
fn text_has_the_easiest_beside_the_shortest_and_records_have_what_is_preferred() {
    for command in ["solve", "rate"] {
        let ask = |options: &str| run(&format!("{command} 2 3 4 7 8 100 --target 737{options}"), "");
        let text = ask("").out;
        assert!(text.contains(EASIEST) && text.contains("The shortest way takes 5 numbers"), "{text}");
        assert!(!ask(" --prefer fewest").out.contains(EASIEST));
        assert_eq!(ask(" --format json").column("used"), "5");
        assert_eq!(ask(" --format json --prefer easiest").column("expression"), EASIEST);
        let row = run(&format!("{command} --input - --format json --prefer easiest"), "2 3 4 7 8 100 -> 737");
        assert_eq!(row.column("used"), "6");
    }
}

#[test]
fn text_and_json_list_the_same_solutions_in_the_same_order() {
    let ask = |format| run(&format!("solve 2 4 8 10 --game 24 --all --limit 3 --format {format}"), "");
    let (text, record) = (ask("text").out, ask("json").rows().remove(0));
    let listed = text.split_once("3 of 11 distinct solutions:\n\n").unwrap().1;
    assert_eq!(record["solutions"], serde_json::json!(Vec::from_iter(listed.lines().map(str::trim))));
}

#[test]
fn all_shows_the_nearest_misses_in_text_only() {
    let text = run("solve 2 3 10 --target 27 --all", "");
    assert_eq!(text.status, 1);
    assert!(text.out.contains("26 (1 below), 1 distinct solution:\n\n  2 * (10 + 3)"), "{}", text.out);
    assert!(text.out.contains("28 (1 above), 1 distinct solution:\n\n  3 * 10 - 2"), "{}", text.out);
    assert_eq!(run("solve 2 3 10 --target 27 --all --format json", "").column("count"), "0");
}

#[test]
fn a_lone_number_is_no_equation() {
    assert!(run("solve 4 4 --game fours --target 44", "").out.ends_with(":\n\n  44\n"));
    assert!(run("solve 4 --game fours --target 24", "").out.ends_with(":\n\n  4! = 24\n"));
}

#[test]
fn a_rating_reads_as_a_place_or_says_why_there_is_none() {
    assert!(run("rate 1 3 4 6 --game 24", "").out.contains("hard, harder than 99%"));
    let fours = "rate 4 4 4 4 --game fours --target 17";
    assert!(run(fours, "").out.contains("No level"));
    assert_eq!(run(&format!("{fours} --format json"), "").column("difficulty"), "null");
}

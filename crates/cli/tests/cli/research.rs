//! Step labels, summaries, audits and traces.

use serde_json::json;

use crate::run;

const SAMPLES: &str =
    "model,nums,target,completion\na,2 3,6,Answer: 2*3\na,3 2,6,Answer: 2+3\nb,2 3 4,24,no idea\n";

#[test]
fn steps_are_labelled_in_an_extracted_answer() {
    let row =
        json!({"nums": [3, 3, 8, 8], "completion": "<think>8 + 8 = 16</think><answer>8 / 3 = 8/3</answer>"});
    let done = run("check -i - -g 24 --steps --extract -f json", row.to_string());
    assert_eq!(
        (&done.rows()[0]["labels"], &done.rows()[0]["left"]),
        (&json!(["good"]), &json!(["8/3", "3", "8"]))
    );
}

#[test]
fn a_summary_groups_by_a_column_or_by_size() {
    let done = run("check -i - -x --summary --by model -f json", SAMPLES);
    assert_eq!(done.column("group"), "a b");
    assert_eq!(
        (&done.rows()[0]["puzzles"], &done.rows()[0]["pass_at"]),
        (&json!(1), &json!({"1": 0.5, "2": 1.0}))
    );
    assert_eq!(run("check -i - -x --summary --by size -f json", SAMPLES).column("answers"), "2 1");
    assert!(run("check -i - -x --summary", SAMPLES).out.contains("33.3%  ███████·"));
}

#[test]
fn a_misspelt_group_is_an_error_in_any_form_of_file() {
    for file in [SAMPLES, r#"{"model":"a","nums":[2,3],"target":6,"answer":"2*3"}"#] {
        let done = run("check -i - --summary --by modle", file);
        assert_eq!((done.status, &*done.out), (2, ""));
        assert!(done.err.contains("modle"), "{}", done.err);
    }
}

#[test]
fn kept_columns_and_translated_reasons_reach_the_results() {
    let done = run("check -i - -x --keep model --lang fr -f json", SAMPLES);
    assert_eq!((done.column("model"), &done.rows()[0]["extracted"]), ("a a b".into(), &json!("2*3")));
    assert_ne!(done.column("reason"), run("check -i - -x -f json", SAMPLES).column("reason"));
}

#[test]
fn an_audit_ends_with_1_for_a_flaw_and_2_for_a_bad_row() {
    let audit = |rows| run("audit - -g tinyzero -f json", rows);
    assert_eq!(audit("1 2 3 -> 6\n").status, 0);
    let flawed = audit("1 2 3 -> 6\n3 2 1 -> 6\n1 1 1 1 -> 50\n");
    let row = &flawed.rows()[0];
    assert_eq!((flawed.status, &row["duplicates"], &row["unsolvable"]), (1, &json!(1), &json!(1)));
    assert_eq!(row["by_size"], json!({"3": 2, "4": 1}));
    let bad = audit("1 2 3 -> 6\n1 two -> 3\n");
    assert_eq!((bad.status, &*bad.column("bad_rows")), (2, "1"));
}

#[test]
fn a_seed_fixes_a_trace_at_any_count_of_threads() {
    let trace = |options| {
        run(&format!("trace -i - -g 24 --finish -f json {options}"), "4 5 6 10\n3 3 8 8\n1 1 1 1\n")
    };
    assert_eq!(trace("-s 1 --threads 1").out, trace("-s 1 --threads 3").out);
    assert_ne!(trace("-s 1").out, trace("-s 2").out);
    assert_eq!(trace("-s 1").column("solved"), "true true false");
}

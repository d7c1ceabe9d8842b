use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::run;

pub const HOPELESS: &str = "912345671 812345677 712345679 612345683 512345687 412345689 312345691 212345693 112345697 992345699 882345701 772345703 -t 999999999999999989";

#[test]
fn a_record_has_the_documented_fields() {
    let expected = json!({"numbers": [8, 3, 8, 3], "target": 24, "status": "exact", "value": "24", "distance": "0", "used": 4, "proved": true,
        "expression": "8 / (3 - 8 / 3)", "steps": ["8 / 3 = 8/3", "3 - 8/3 = 1/3", "8 / (1/3) = 24"]});
    assert_eq!(run("8 3 8 3 --game 24 --format json", "").rows(), [expected]);
}

#[test]
fn exit_statuses() {
    let cases = [
        ("a j q k -g 24", 0),
        ("1 1 1 1 -g 24", 1),
        ("1 1 -g compte -t 2", 0),
        ("1 banana -t 2", 2),
        ("check 4 6 -g 24 -a 4x6", 0),
        ("check 4 6 -g 24 -a 4+6", 1),
        (&format!("{HOPELESS} --timeout 0.01"), 3),
        (&format!("{HOPELESS} --memory 8"), 3),
        ("1 2 3 4 5 6 7 8 9 10 -t 100 --all --memory 8", 3),
        ("targets 1 2", 0),
    ];
    for (args, status) in cases {
        assert_eq!(run(args, "").status, status, "{args}");
    }
}

#[test]
fn a_bad_argument_is_told_with_the_way_out() {
    let cases = [
        ("8 3 8 3", "--game 24"),
        ("0 5 -t 5", "--arithmetic whole"),
        ("-3 5 -t 5 -g krypto", "--arithmetic integer"),
        ("1 -t 1000000000000000001", "10^18"),
        (&format!("{}-t 1", "1 ".repeat(33)), "32"),
        ("1 -t 1 --ops ^", "+, -, *, /"),
        ("1 -t 1 -g chess", "krypto"),
        ("slove 1", "solve"),
        ("census --range 9..1", "lower end first"),
        ("census --pool 1..3", "too small"),
        ("targets 1 --range 1..2000000", "1,000,000"),
        ("solve -i nowhere.csv", "nowhere.csv"),
    ];
    for (args, hint) in cases {
        let done = run(args, "");
        assert!(done.status == 2 && done.out.is_empty() && done.err.contains(hint), "{args}: {}", done.err);
    }
}

#[test]
fn a_stopped_census_prints_no_totals() {
    let done = run("census --size 7 --timeout 0.001 -f json", "");
    assert_eq!((done.status, &*done.out), (3, ""));
}

#[test]
fn text_has_colour_only_where_it_is_wanted() {
    for args in ["1 2 -t 3", "targets 1 2 3", "check 1 -t 1 -a 2"] {
        let mut forced = assert_cmd::cargo::cargo_bin_cmd!("sumsmith");
        forced.args(args.split(' ')).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
        let (coloured, piped) = (forced.output().unwrap().stdout, run(args, "").out);
        assert!(coloured.contains(&0x1b), "{args}");
        assert!(piped.starts_with("Countdown") && !piped.contains('\x1b'), "{args}: {piped:?}");
    }
}

#[test]
fn rows_keep_their_order_at_any_thread_count() {
    let rows: String =
        (0..3000).map(|n| format!("{} 3 7 {} 25 50 -> {}\n", n % 9 + 1, n % 11 + 1, 100 + n)).collect();
    let [alone, together] =
        [1, 5].map(|threads| run(&format!("solve -i - -f csv --threads {threads}"), &rows).out);
    assert_eq!((alone.lines().count(), &alone), (3001, &together));
}

fn start(args: &str) -> Child {
    Command::new(env!("CARGO_BIN_EXE_sumsmith"))
        .args(args.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = start("targets 3 7 9 25 50 100 --range 1..1000000 -f json");
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(2), &b""[..]));
}

#[cfg(unix)]
#[test]
fn a_row_is_answered_before_the_next_is_sent_and_ctrl_c_ends_the_wait() {
    let mut child = start("solve -i - -f json");
    child.stdin.as_mut().unwrap().write_all(b"{\"nums\": [1, 2], \"target\": 3}\n").unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(line.contains("exact"));
    let _still_open = child.stdin.take();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_deal_that_runs_out_gives_all_it_has_and_says_so() {
    let done = run("deal -g 24 -n 2000 -f json --exclude -", "Rank,Puzzles\n1,8 3 8 3\n");
    assert!(done.status == 2 && done.rows().len() == 1361 && done.err.contains("1361"), "{}", done.err);
}

#[test]
fn a_bad_row_in_the_exclusions_stops_the_deal() {
    let done = run("deal --exclude -", "1 2 3 -> 6\n1 2 3\n");
    assert!(done.status == 2 && done.out.is_empty() && done.err.contains("line 2"), "{}", done.err);
}

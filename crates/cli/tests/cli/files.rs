use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::{Run, run};

fn solve(file: impl AsRef<[u8]>) -> Run {
    run("solve -i - -f json", file)
}

#[test]
fn every_form_gives_the_same_rows() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let texts = [
        "{\"Nums\": [5, 75, 2], \"TARGET\": 152}\r\n\r\n{\"input\": \"9,1\", \"output\": \"8\", \"x\": {\"nums\": []}}",
        "{\"nums\": [5.0, \"75\", 2], \"target\": 152.0}\n{\"n2\": 1, \"n1\": 9, \"n3\": null, \"target\": 8}\n",
        "[{\"tiles\": [5, 75, 2], \"target\": 152, \"note\": \"]},\\\"\"}, {\"cards\": [9, \"A\"], \"target\": 8}]",
        "{\n \"nums\": [5, 75, 2],\n \"target\": 152\n}\n{\n \"nums\": [9, 1],\n \"target\": 8\n}\n",
        "# homework\n5 75 2 -> 152\n\n  [9, a]: 8  ",
        "5,75,2=152\r9;1 → 8\r",
        "\u{feff} Numbers , Target \r\n5 75 2 , 152.0\r\n,\r\n\"9, 1\",8\r\n",
        "Puzzles\n\nMade on 2 May;;\nn1;n2;n3;target;note\n5;75;2;152;\"a;\nb\"\n9;1;;8;6\" nail\n",
        "Puzzles,,\n,target,nums\n0,152,\"[5, 75, 2]\"\n1,8,[ 9  1]\n",
        "numbers,target\n5 75 2,1.52E+02\n9 1,8E+00",
        "sep=;\nnumbers;target\n5,75,2;152\n9,1;8",
    ];
    let sheet = "numbers\ttarget\r\n5 75 2\t152\r\n9 1\t8\r\n";
    let binary = [
        utf16(sheet, u16::to_le_bytes),
        utf16(sheet, u16::to_be_bytes),
        b"r\xe9f,numbers,target\nZo\xeb,5 75 2,152\n,9 1,8".to_vec(),
    ];
    for file in texts.map(Vec::from).into_iter().chain(binary) {
        let done = solve(&file);
        assert_eq!(
            (done.status, &*done.column("numbers"), &*done.column("target")),
            (0, "[5,75,2] [9,1]", "152 8"),
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn a_bad_row_names_its_line_and_costs_no_other() {
    let long = "7".repeat(5 << 20);
    let files = [
        "1 2 -> 3\n\n1 two -> 3\n1 2 -> 3".to_owned(),
        "1 2 -> 3\r\n\r\n25 1,000 -> 3\r\n1 2 -> 3".to_owned(),
        format!("1 2 -> 3\n\n{long}\n1 2 -> 3"),
        "numbers,target\n1 2,3\n1,2,3\n1 2,3".to_owned(),
        "numbers,target\n1 2,3\n1 2,1.23457E+17\n1 2,3".to_owned(),
        "{\"nums\":[1,2],\"target\":3}\n\n{\"nums\":[9007199254740993.0],\"target\":1}\n{\"nums\":[1,2],\"target\":3}".to_owned(),
        "n1,n2,n3,target\n1,2,,3\n1,,2,3\n1,2,,3".to_owned(),
        "{\"n1\":3,\"target\":3}\n\n{\"n1\":null,\"n2\":3,\"target\":3}\n{\"n1\":3,\"target\":3}".to_owned(),
        "numbers,target\n1 2,3\n1 2,1.000\n1 2,3".to_owned(),
        "numbers,target\n1 2,3\n\"1 2,3\n1 2,3".to_owned(),
        "numbers,target,note\n1 2,3,\n1 2,3,\"open\n\"1 2\",3,".to_owned(),
        "{\"nums\":[1,2],\"target\":3}\n\n{\"nums\":[1,2\n{\"nums\":[1,2],\"target\":3}".to_owned(),
        "[\n{\"nums\":[1,2],\"target\":3},\n{\"nums\":[1,2],\"tiles\":[1],\"target\":3},\n{\"nums\":[1,2],\"target\":3}]".to_owned(),
        format!("[\n{{\"nums\":[1,2],\"target\":3}},\n{{\"x\":\"{long}\"}},\n{{\"nums\":[1,2],\"target\":3}}]"),
    ];
    for file in files {
        let done = solve(&file);
        assert_eq!((done.status, &*done.column("status")), (2, "exact error exact"), "{}", &file);
        assert!(done.column("error").starts_with("null line 3: "), "{}", done.out);
    }
}

#[test]
fn a_cut_off_array_is_not_taken_for_whole() {
    assert_eq!(solve("[{\"nums\":[1,2],\"target\":3},").column("status"), "exact error");
}

#[test]
fn a_file_that_cannot_be_read_is_named_for_what_it_is() {
    let cases: [(&[u8], _); 5] = [
        (b"PAR1\x15\x04", "Parquet"),
        (b"PK\x03\x04\x14", "xlsx"),
        (b"1\0 \x002\0", "byte order mark"),
        (b"nums,numbers,target\n1,1,1", "--column numbers=NAME"),
        (b"hand,aim\n1,1", "--column numbers=NAME"),
    ];
    for (file, hint) in cases {
        let done = solve(file);
        assert!(done.status == 2 && done.out.is_empty() && done.err.contains(hint), "{}", done.err);
    }
}

#[test]
fn columns_can_be_picked_and_a_rows_target_wins() {
    let file = "id,hand,nums,target,answer,completion\n007,4 6,1,,x,4*6\nb,4 6,1,10,x,4+6\n";
    let done = run("check -i - -f json -t 24 --column numbers=Hand --column answer=completion", file);
    assert_eq!((&*done.column("id"), &*done.column("verdict")), ("007 b", "correct correct"));
    assert!(done.err.contains("2 correct"));
}

#[test]
fn a_completion_may_be_chat_messages_or_broken_text() {
    let row = |completion| {
        format!("{{\"id\": 12345678901234567890123, \"nums\": [4, 6], \"completion\": {completion}}}\n")
    };
    let file =
        [r#"[{"role": "assistant", "content": "Answer: 4*6"}]"#, r#""\ud800<answer>4*6</answer>""#, "null"]
            .map(row)
            .concat();
    let done = run("check -i - -f json -g 24 --extract", file);
    assert_eq!(done.column("verdict"), "correct correct unreadable");
    assert!(done.out.starts_with("{\"id\":12345678901234567890123,"));
}

#[test]
fn csv_opens_no_formula_and_reads_back() {
    let ids = ["=1+1", "'=1", "@x", "-5", "a;=1", "'plain"];
    let file: String =
        ids.map(|id| format!("{{\"id\": {id:?}, \"nums\": [-3, -8], \"target\": -11}}\n")).concat();
    let written = run("solve -i - -f csv --arithmetic integer", file).out;
    assert!(
        written.lines().nth(1).unwrap().starts_with("'=1+1,'-3 -8,-11,exact,-11,0,2,true,'-"),
        "{written}"
    );
    let read = run("check -i - -f json --arithmetic integer --column answer=steps", &written);
    assert_eq!((read.column("id"), read.column("verdict")), (ids.join(" "), ["correct"; 6].join(" ")));
}

#[test]
fn whatever_is_written_reads_back() {
    let puzzles = |done: Run| (done.status, done.column("numbers"), done.column("target"));
    let file = "id,numbers,target\n#1: a,-1/2 0.25 48,-3/2\nb,[8383],24\n,1 1 1 1,24\n,2 4 8 10,24\n";
    let expected = puzzles(run("solve -i - -g 24 -f json", file));
    assert_eq!(expected.1, "[-1/2,1/4,48] [8383] [1,1,1,1] [2,4,8,10]");
    for command in ["solve", "solve --all", "rate"] {
        for format in ["text", "json", "csv"] {
            let written = run(&format!("{command} -i - -g 24 -f {format}"), file).out;
            assert_eq!(puzzles(run("solve -i - -g 24 -f json", &written)), expected, "{written}");
        }
    }
    for command in
        ["deal -n 12 --seed 1 --rate", "deal -n 3 --seed 1 -g 24 --use any", "solve 2 4 8 10 -g 24 --all"]
    {
        let [text, json] = ["text", "json"].map(|format| run(&format!("{command} -f {format}"), "").out);
        assert_eq!(puzzles(solve(&text)), puzzles(solve(json)), "{text}");
    }
}

#[test]
fn arguments_are_read_as_a_line_is() {
    let done = run("3，6，25 = 81 -f json", "");
    assert_eq!((&*done.column("numbers"), &*done.column("target")), ("[3,6,25]", "81"));
    assert_eq!(run("8383 -g 24 -f json", "").column("numbers"), "[8,3,8,3]");
    assert_eq!(run("3 6 25 = 81 -t 80", "").status, 2);
}

#[test]
fn a_program_whose_first_row_is_bad_gets_a_reply() {
    let object = r#"{"nums": [1, 2], "target": 3}"#;
    for (bad, good) in [("x", "1 2 -> 3"), ("hello, world", object), (r#"{"nums": [1,"#, object)] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sumsmith"));
        command.args(["solve", "-i", "-", "-f", "json"]);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
        for (row, status) in [(bad, "error"), (good, "exact"), (bad, "error"), (good, "exact")] {
            writeln!(child.stdin.as_ref().unwrap(), "{row}").unwrap();
            assert!(replies.next().unwrap().unwrap().contains(status), "{row}");
        }
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}

#[test]
fn an_exclusion_says_how_many_it_took() {
    let done = run("deal -g 24 --seed 1 --exclude -", "1 2 3 4\n8383\n");
    assert!(done.status == 0 && done.err.contains("2 puzzles"), "{}", done.err);
}

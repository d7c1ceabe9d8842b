//! Plain lines, tables and JSON.

use sumsmith::Game;
use sumsmith_files::{Cell, Request, RowError, RowReader};

use crate::{puzzles, request, rows, rows_by, shown};

#[test]
fn every_form_gives_the_same_rows_however_its_bytes_arrive() {
    let files = [
        "# numbers, target\n1. 5 75 2 -> 152 # easy\n\n2) 9 1 = 8\n",
        "```csv\nnumbers,target\n5 75 2,152\n9 1,8\n```\n",
        "Puzzles\n5 75 2 -> 152\n\"9, 1 -> 8\",,\n",
        "{5, 75, 2} -> 152\n[\"9\", \"1\"]: 8",
        "#,numbers,goal\n1,5 75 2,152\n2,9 1,8\n",
        "# made today\nnumbers,\"Teacher\nnote\",target\n5 75 2,x,152\n# 4 4,,8\n9 1,,8\n",
        "\"Week\n3\",\n,Unnamed: 0,nums,target,,\n0,0,5 75 2,152,,7\n1,1,9 1,8,note,\n",
        "| numbers | target |\n|---|:-:|\n| 5 75 2 | 152 |\n| 9 1 | 8 |\n",
        "reward_model.ground_truth.numbers,reward_model.ground_truth.target\n5 75 2,152\n9 1,8",
        "x,ground_truth\n,\"{\"\"nums\"\":[5,75,2],\"\"target\"\":152}\"\n,\"{\"\"nums\"\":[9,1],\"\"target\"\":8}\"",
        "{\"nums\": [5, 75, 2],\n \"target\": 152, \"loss\": NaN}\n{\"nums\": [9, 1], \"a\": {\"b\": -Infinity}\n, \"target\": 8}",
        "# note\n{\"nums\":[5,75,2],\"target\":152}{\"n\\u0031\":9,\"n2\":1,\"n3\":NaN,\"target\":8}\n",
        "{\"nums\":[5,75,2],\"target\":152},\n{\"nums\":[9,1],\"target\":8},\n",
        "[[[5,75,2],152],[[9,1],8]]",
        "[[5,75,2],152]\n[[9,1],8]\n",
        "[\"5 75 2 -> 152\", \"9 1 -> 8\"]",
        "[{\"nums\":[5,75,2],\"target\":152}]\n[{\"nums\":[9,1],\"target\":8}]\n",
        concat!(
            r#"{"input":"Make it","output":"No","reward_model":{"ground_truth":{"numbers":[5,75,2],"target":152}}}"#,
            "\n",
            r#"{"nums":[1,9],"target":8,"reward_model":{"ground_truth":"{\"numbers\":[9,1],\"target\":8}"}}"#
        ),
    ];
    for (file, step) in files.iter().flat_map(|file| [1, 7, usize::MAX].map(|step| (file, step))) {
        let rows = rows_by(step, file.as_bytes(), &request(Game::TwentyFour)).expect(file);
        assert_eq!(shown(&rows), "5 75 2 -> 152 | 9 1 -> 8", "{step} at a time: {file}");
    }
}

#[test]
fn hands_need_no_target() {
    for file in [
        "[[8,3,8,3],[1,2,3,5]]",
        "[\n [\n  8,3,8,3\n ],\n [1,2,3,5]\n]",
        "8383\n1235",
        "id,cards\n1,8383\n2,A♠ 2♠ 3♥ 5♣",
        "{\"cards\":8383}\n[1,2,3,5]",
    ] {
        assert_eq!(puzzles(file), "8 3 8 3 -> 24 | 1 2 3 5 -> 24", "{file}");
    }
    assert_eq!(puzzles("{\"nums\":[8383]}"), "8383 -> 24");
    assert_eq!(
        shown(&rows("0019\n19\n[19]", &request(Game::Make10)).unwrap()),
        "0 0 1 9 -> 10 | bad | 19 -> 10"
    );
}

#[test]
fn a_row_that_might_be_another_puzzle_is_bad() {
    let files = [
        "numbers,,,,target\n1,2,3,4,24",
        "numbers,Unnamed: 1,target\n1 2 3,4,24",
        ",,,numbers,target\n1,2,3,4,24",
        "numbers,target,,,\n1,2,3,4,24",
        "n1,n2,n3,,target\n1,2,3,4,24",
        "n1,n2,n 3,n4\n1,2,3,4",
        "n1,n2,n3,n4,target\n1,2,3,10",
        "numbers,Target number\n1 2 3 4,10",
        "1,2,3,4,24",
        "7,1 2 3 4",
        "1 2 3 4\t10",
        "numbers,target\n\"[[1,2],[3,4]]\",10",
        "{\"nums\":[1,2,null]}",
        "{\"nums\":[1,2],\"target\":0.3333333333333333}",
        "{\"nums\":[1,2],\"target\":[3]}",
        "{\"nums\":[1,2]},\"target\":3}",
        "{\"nums\":[1,2],\"target\":3,\"ground_truth\":{\"nums\":[1,2],\"target\":2}}",
        "{\"nums\":[1,2],\"rules\":\"be nice\"}",
    ];
    for file in files {
        assert_eq!(puzzles(file), "bad", "{file}");
    }
    assert!(puzzles("0,1,2,3,4\n1,5,5,5,1\n2,3,3,8,8\n").contains("count the lines"));
}

#[test]
fn a_whole_table_in_one_object_says_what_to_do() {
    let files = [
        r#"{"target":{"0":3},"nums":{"0":[1,2]}}"#,
        r#"{"0":{"nums":[1,2],"target":3}}"#,
        r#"{"columns":["nums","target"],"index":[0],"data":[[[1,2],3]]}"#,
        r#"{"nums":[[1,2],[3,4]],"target":[3,7]}"#,
        r#"{"puzzles":[{"nums":[1,2]}]}"#,
    ];
    for file in files {
        assert_eq!(rows(file, &Request::default()).unwrap()[0].error, Some(RowError::WholeTable), "{file}");
    }
}

/// Takes each byte in turn out of the middle row, and cuts that row short at each byte.
#[test]
fn a_damaged_row_costs_no_other() {
    let compact = r#"{"nums":[7,8],"chat":[{"role":"a"},{"role":"b"}],"target":9}"#;
    let pretty = "{\n    \"nums\": [\n      7,\n      8\n    ],\n    \"chat\": [\n      {\n        \"x\": 1\n      }\n    ],\n    \"target\": 9\n  }";
    let layouts = [
        ("", compact, "\n", "\n"),
        ("[", compact, ", ", "]"),
        ("[\n", compact, ",\n", "\n]\n"),
        ("[\n  ", pretty, ",\n  ", "\n]"),
        ("[", "[7,8]", ",", "]"),
        ("[\n", "[[7,8],9]", ",\n", "\n]"),
    ];
    for (open, row, between, close) in layouts {
        let good = row.replace('7', "1");
        // Numbers that have lost their `[` might as well belong to the list before them.
        let first = usize::from(row == "[7,8]");
        let whole = puzzles([open, &good, close].concat());
        let damaged = (first..row.len())
            .flat_map(|at| [[&row[..at], &row[at + 1..]].concat(), row[..at.max(1)].to_owned()]);
        for damaged in damaged {
            let file = [open, &[&*good, &damaged, &good, &good].join(between), close].concat();
            let read = puzzles(&file);
            let read: Vec<_> = read.split(" | ").collect();
            assert_eq!(read.iter().filter(|&&row| row == whole).count(), 3, "{file} gave {read:?}");
            assert_eq!(read.len(), 4, "{file} gave {read:?}");
        }
    }
    assert_eq!(puzzles("42\n{\"nums\":[4,6]}"), "42 -> 24 | 4 6 -> 24");
}

#[test]
fn a_rows_own_rules_replace_the_game_but_not_the_options_beside_it() {
    let file = "numbers,rules\n0019,make10\n1/2 48,24 ops=*\n8383,\n";
    let request = Request { overrides: vec![("use", "any".into())], ..request(Game::TwentyFour) };
    let rows = rows(file, &request).unwrap();
    assert_eq!(shown(&rows), "0 0 1 9 -> 10 | 1/2 48 -> 24 | 8 3 8 3 -> 24");
    let variants: Vec<_> = rows.iter().map(|row| row.variant.to_string()).collect();
    assert_eq!(variants, ["make10 use=any", "24 use=any ops=*", "24"]);
}

#[test]
fn any_column_can_be_asked_for_by_its_dotted_name() {
    let choices = ["numbers=Task.Hand", "rules="].map(|choice| choice.parse().unwrap()).into();
    let extra = ["info.n", "info", "absent"].map(String::from).into();
    let request = Request { choices, extra, ..request(Game::TwentyFour) };
    let mut reader = RowReader::new(&request).unwrap();
    let row = reader.read(r#"{"task": {"hand": [4, 6]}, "rules": "none", "info": {"n": 1.50, "loss": NaN}}"#);
    assert_eq!(shown(std::slice::from_ref(row)), "4 6 -> 24");
    assert_eq!(
        row.extra,
        [Cell::Number("1.50".into()), Cell::Json(r#"{"n":1.50,"loss":null}"#.into()), Cell::Null]
    );
    assert!(rows("task.hand,info\n4 6,x", &request).unwrap_err().to_string().contains("\"absent\""));
}

#[test]
fn json_numbers_of_every_length_are_exact_wherever_they_stand() {
    for length in 1..=18 {
        let number = &"908172635445362718"[..length];
        for row in [
            r#"{"nums":[#,0, #],"target":#}"#,
            r#"{"target": #, "nums": [#, 0,#]}"#,
            r#"{"nums": [ # , 0, # ], "target": # }"#,
        ] {
            assert_eq!(puzzles(row.replace('#', number)), format!("{number} 0 {number} -> {number}"));
        }
    }
    for row in [
        r#"{"nums":[01,2]}"#,
        r#"{"nums":[1,2,]}"#,
        r#"{"nums":[1 2]}"#,
        r#"{"nums":[1,2}"#,
        r#"{"nums":1]}"#,
    ] {
        assert_eq!(puzzles(row), "bad", "{row}");
    }
}

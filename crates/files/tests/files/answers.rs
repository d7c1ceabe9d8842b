//! Answers, chat messages and samples.

use sumsmith::Game;
use sumsmith_files::{Answers, Request, RowError};

use crate::{request, rows};

fn answers(file: &str, answers: Answers) -> Result<Vec<String>, RowError> {
    let row = &rows(file, &Request { answers, ..request(Game::TwentyFour) }).unwrap()[0];
    row.puzzle().map(|_| row.answers().map(String::from).collect())
}

fn completion(column: &str, value: &str) -> Result<Vec<String>, RowError> {
    let in_json = answers(&format!("{{\"nums\": [4, 6], \"{column}\": {value}}}"), Answers::Completions);
    let in_table =
        answers(&format!("nums,{column}\n4 6,\"{}\"", value.replace('"', "\"\"")), Answers::Completions);
    assert!(in_json.is_err() || in_json == in_table, "{value} in a table is {in_table:?}");
    in_json
}

#[test]
fn only_the_assistants_last_message_counts() {
    let cases = [
        (r#"[{"role": "user", "content": "a"}, {"content": "b", "role": "assistant"}]"#, "b"),
        (r#"[{"role": "assistant", "content": "a"}, {"content": "b", "role": "user"}]"#, ""),
        (r#"[{"role": "assistant", "content": "a"}, {"role": "tool", "content": "b"}]"#, ""),
        (r#"[{"role": "assistant", "content": "a"}, {"role": "assistant", "content": null}]"#, ""),
        (
            r#"[{"role": "assistant", "content": [{"text": "a", "type": "reasoning"}, {"type": "text", "text": "b"}, "c"]}]"#,
            "bc",
        ),
    ];
    for (chat, text) in cases {
        assert_eq!(completion("completion", chat).unwrap(), [text], "{chat}");
    }
    let printed = "nums,completion\n4 6,\"[{'role': 'user', 'content': '<answer>4*6</answer>'}]\"";
    assert_eq!(answers(printed, Answers::Completions), Err(RowError::PrintedList));
}

#[test]
fn a_list_of_texts_is_steps_or_samples_by_its_column() {
    assert_eq!(answers(r#"{"nums": [4, 6], "answer": ["a", "b"]}"#, Answers::Working).unwrap(), ["a\nb"]);
    assert_eq!(completion("completion", r#"["a", "b"]"#), Err(RowError::SeveralAnswers));
    let samples = r#"["a", [{"role": "assistant", "content": "b"}], null]"#;
    assert_eq!(completion("completions", samples).unwrap(), ["a", "b", ""]);
    assert_eq!(completion("completions", "[]"), Err(RowError::NoCompletions));
    assert!(matches!(completion("completions", r#"["a"], "answer": "b""#), Err(RowError::Clash(..))));
}

//! Finding the answer in a model's text.

use sumsmith::Verdict::{Correct, OffTarget, Unreadable, WrongNumbers};
use sumsmith::{Extract, Grade, Judge, MAX_TEXT, Puzzle, Verdict};

use super::puzzle;

fn task() -> Puzzle {
    puzzle("tinyzero", "7 12 30", "49")
}

/// `RIGHT` and `WRONG` stand for sums that make the target and miss it.
fn filled(text: &str) -> String {
    text.replace("RIGHT", "7 + 12 + 30").replace("WRONG", "7 - 12 + 30")
}

fn grade(extract: Extract, text: &str) -> Grade {
    Judge::grade(extract, &task(), &filled(text))
}

#[track_caller]
fn all_are(verdict: Verdict, extract: Extract, texts: &[&str]) {
    for text in texts {
        let judgement = Judge::default().check_with(extract, &task(), &filled(text));
        assert_eq!(judgement.verdict, verdict, "{:.80?}: {:.80?}", text, judgement.extracted);
        assert_eq!(grade(extract, text).verdict, verdict);
    }
}

#[test]
fn every_mark_is_found() {
    let texts = [
        "<answer>\nRIGHT\n</answer> Done.",
        r"So $\boxed{RIGHT = 49}$.",
        "**Answer:** RIGHT",
        "**Answer: RIGHT**",
        "__answer__: **RIGHT**\nDone.",
        "The FINAL ANSWER is:\n\n\\[\nRIGHT\n\\]",
        "Réponse finale\u{a0}: RIGHT",
        "最终答案是：RIGHT。",
        r"<answer>Answer: \boxed{RIGHT}</answer>",
        r"<answer>RIGHT = \boxed{49}</answer>",
        "<answer>RIGHT",
        "<answer>RIGHT</ans",
        r"<answer>\boxed{RIGHT</answer>",
        "Answer: RIGHT<|im_end|>Answer: WRONG",
        "Answer: RIGHT<｜end▁of▁sentence｜>",
        "<|im_start|>user\nAs in <answer>WRONG</answer>.<|im_end|>\n<|im_start|>assistant\n<answer>RIGHT</answer><|im_end|>",
    ];
    all_are(Correct, Extract::Fair, &texts);
    let judgement = Judge::default().check_with(Extract::Fair, &task(), "No.\n**Answer:** 7 + 12 + 31\n");
    assert_eq!((judgement.extracted.as_deref(), judgement.place), (Some("7 + 12 + 31"), Some(25..27)));
}

#[test]
fn only_the_last_answer_counts() {
    let withdrawn = [
        "<answer>RIGHT</answer> or <answer>WRONG</answer>",
        "\\boxed{RIGHT}\nFinal answer: WRONG",
        "Answer: RIGHT\n<answer>WRONG",
        "Either RIGHT or WRONG",
    ];
    all_are(OffTarget, Extract::Fair, &withdrawn);
    let spoilt = [
        "<answer>RIGHT</answer><answer>7 +",
        "<answer>RIGHT</answer><answer>7 // 2</answer>",
        "<answer>RIGHT or WRONG</answer>",
    ];
    all_are(Unreadable, Extract::Fair, &spoilt);
    let kept = [
        "<answer>RIGHT</answer> in <answer> and </answer>",
        "\\boxed{RIGHT}\nAnswer: **49**",
        "\\boxed{RIGHT} <answer>",
    ];
    all_are(Correct, Extract::Fair, &kept);
    all_are(WrongNumbers, Extract::Fair, &["RIGHT\nAnswer: 49"]);
}

#[test]
fn thinking_is_not_an_answer() {
    let none = [
        "<think><answer>RIGHT</answer></think>",
        "<think>Answer: RIGHT\n</think>I give up.",
        "<think><answer>RIGHT</answer> no, let me",
        "<think>Answer: RIGHT\nno",
        "<think>RIGHT",
        "<answer>RIGHT</answer><think>or else",
        "<think>a</think><answer>RIGHT</answer></think>",
    ];
    all_are(Unreadable, Extract::Fair, &none);
    all_are(OffTarget, Extract::Fair, &[r"<think>\boxed{RIGHT}</think>Answer: WRONG"]);
    all_are(
        Correct,
        Extract::Fair,
        &["WRONG</think>RIGHT", "<think>so <answer>RIGHT</answer>\n", "<think>so <answer>RIGHT"],
    );
}

#[test]
fn without_a_mark_the_last_line_counts() {
    let texts = [
        "7 + 12 = 19\n19 + 30 = 49",
        "WRONG is no good.\nSo, RIGHT = 49!",
        "Here:\n```python\nRIGHT\n```\n",
        "To get 49, RIGHT works (I think).",
        "Attempt 2: RIGHT</answer>",
        "所以RIGHT=49。",
    ];
    all_are(Correct, Extract::Fair, &texts);
    all_are(
        Unreadable,
        Extract::Fair,
        &["RIGHT\nor not", "So abs(RIGHT)", "So 2^(RIGHT)", "So RIGHT + y", "So RIGHT ≠ 49", "RIGHT!"],
    );
}

#[test]
fn the_strict_format_is_one_expression_in_one_pair_of_tags() {
    let texts = [
        "<think><answer>WRONG</answer></think>So: <answer> RIGHT </answer>\n",
        "<answer>RIGHT = 49</answer>",
    ];
    let faulty = [
        "RIGHT",
        "<answer>RIGHT",
        "<answer>RIGHT</answer>.",
        "<answer>RIGHT</answer><answer>RIGHT</answer>",
        "</answer><answer>RIGHT</answer>",
        "<think><answer>RIGHT</answer>",
        "<answer>49 = RIGHT</answer>",
        "<answer>RIGHT = 19 + 30</answer>",
        "<answer>7 + 12 = 19, 19 + 30 = 49</answer>",
        "<answer>7 + 12 = 19 + 30</answer>",
        "<answer></answer>",
    ];
    all_are(Correct, Extract::Strict, &texts);
    all_are(Unreadable, Extract::Strict, &faulty);
    let has_format = |text: &&str| Judge::has_strict_format(task().rules(), &filled(text));
    assert!(texts.iter().chain(&["<answer>1 + 1</answer>", "<answer>no solution</answer>"]).all(has_format));
    assert!(!faulty.iter().any(has_format));
}

#[test]
fn a_reward_learns_of_operations_and_of_claims() {
    let has_operation = ["1", "<answer>-1</answer>", "1 = 1", "1 +", "1 + 1"]
        .map(|text| grade(Extract::Fair, text).has_operation);
    assert_eq!(has_operation, [false, false, false, false, true]);
    for text in [
        "<answer>No solution.</answer>",
        "Answer: None",
        r"\boxed{\text{impossible}}",
        "<answer>WRONG</answer> No.\nAnswer: 49 cannot be made from 7, 12 and 30.",
        "<think>RIGHT</think>There is no valid solution.",
        "Réponse : il n’y a pas de solution",
        "答案：无解",
    ] {
        assert!(grade(Extract::Fair, text).claims_no_solution, "{text}");
    }
    for text in [
        "<think>Answer: no solution</think>",
        "<think>no solution",
        "<answer>no solution</answer> <answer>WRONG</answer>",
        "<answer>no solution</answer> <answer>49</answer>",
        "<answer>RIGHT or no solution</answer>",
        "<answer>no solution, RIGHT</answer>",
        "Answer: it is not impossible",
        "Answer: no solution?",
        "Answer: I give up",
    ] {
        assert!(!grade(Extract::Fair, text).claims_no_solution, "{text}");
    }
}

#[test]
fn a_text_of_countless_marks_is_still_read() {
    for filler in [r"\boxed{", "<answer>", "Answer:", "Answer:\n", r"\boxed{1}", "{"] {
        all_are(Correct, Extract::Fair, &[&format!("\\boxed{{RIGHT}} {}", filler.repeat(20_000))]);
    }
    all_are(Unreadable, Extract::Fair, &[&format!("{}<answer>RIGHT</answer>", " ".repeat(MAX_TEXT))]);
}

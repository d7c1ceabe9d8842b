//! Answers which say that there is no solution.

use super::prose::first_operation;
use crate::rules::Extras;

/// A claim is a sentence, not an essay that happens to have the words in it.
const LONGEST: usize = 300;

/// In lower case, with a space for each run of anything but letters, and at each end.
const CLAIMS: &[&str] = &[
    " no solution",
    " no valid ",
    " no possible ",
    " no exact ",
    " no such ",
    " no way ",
    " no combination",
    " no expression",
    " no equation",
    " no answer ",
    " impossible ",
    " not possible ",
    " isn t possible ",
    " unsolvable ",
    " not solvable ",
    " unreachable ",
    " not exist ",
    " cannot be ",
    " can t be ",
    " cannot make ",
    " cannot form ",
    " cannot obtain ",
    " cannot reach ",
    " cannot produce ",
    " pas de solution",
    " aucune solution",
    " sans solution",
    " pas possible ",
    " insoluble ",
    "无解",
    "無解",
    "没有解",
    "沒有解",
    "不可能",
    "不存在",
    "无法得",
    "无法算",
    "无法凑",
];
/// Words that are a claim only at the start.
const OPENINGS: &[&str] = &[" none ", " aucune ", " aucun ", " 无 "];
/// Words that deny a claim, doubt it or take it back.
const HEDGES: &[&str] = &[
    " not impossible ",
    " t impossible ",
    " not unsolvable ",
    " not true ",
    " false ",
    " wrong ",
    " maybe ",
    " perhaps ",
    " probably ",
    " might ",
    " if ",
    " unless ",
    " or ",
    " but ",
    " wait ",
    " actually ",
    " however ",
    " sure ",
    " pas impossible ",
    " peut être ",
    " si ",
    " ou ",
    " mais ",
    "并非",
    "不是",
    "也许",
    "可能无",
    "或",
    "但",
    "如果",
];

/// Whether a text says that there is no solution, and offers none.
pub(in crate::judge) fn claims_no_solution(text: &str) -> bool {
    if text.len() > LONGEST || !has_word(text) || text.contains(['?', '？']) {
        return false;
    }
    let lower = text.to_lowercase().replace("\\text", "").replace("\\boxed", "");
    let words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let words = words.fold(" ".to_owned(), |all, word| all + word + " ");
    let has_any = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    (has_any(CLAIMS) || OPENINGS.iter().any(|opening| words.starts_with(opening)))
        && !has_any(HEDGES)
        && first_operation(text, Extras::NONE).is_none()
}

/// Whether there are more letters in a row than arithmetic has, which spares most texts the search.
fn has_word(text: &str) -> bool {
    !text.is_ascii() || text.as_bytes().windows(4).any(|letters| letters.iter().all(u8::is_ascii_alphabetic))
}

//! The text of an answer. This is the one place that reads chat messages, for every front end.

use crate::error::RowError;
use crate::json::Json;
use crate::value::{Shape, Value};

/// Appends the text that is to be judged.
///
/// Of chat messages the last counts, and only if it is the assistant's. A list of texts is the steps of one
/// answer; with `extract` it would be several answers, and is an error.
#[inline]
pub fn read_answer(value: &(impl Value + ?Sized), extract: bool, text: &mut String) -> Result<(), RowError> {
    match value.shape() {
        Shape::Text(answer) if answer.trim_start().starts_with("[{") => match Json::nested_in(&answer) {
            // A table can hold messages only as text, and what the user said must not be judged.
            Some(messages) => return read_list(&messages, extract, text),
            None if answer.contains("'role':") => return Err(RowError::PrintedList),
            None => text.push_str(&answer),
        },
        Shape::Text(answer) | Shape::Digits(answer) => text.push_str(&answer),
        Shape::Integer(number) => text.push_str(&number.to_string()),
        Shape::Float(number) if !number.is_nan() => text.push_str(&number.to_string()),
        Shape::Bool(yes) => text.push_str(&yes.to_string()),
        Shape::Null | Shape::Float(_) => {}
        Shape::List => return read_list(value, extract, text),
        Shape::Map => return read_message(value, text),
    }
    Ok(())
}

/// Appends each of several answers, and calls `end` after it.
pub(super) fn read_samples(
    value: &(impl Value + ?Sized),
    extract: bool,
    text: &mut String,
    end: &mut dyn FnMut(usize),
) -> Result<(), RowError> {
    match value.shape() {
        Shape::List => {
            let mut outcome = None;
            value.for_each_item(|sample| {
                let read = read_answer(sample, extract, text);
                outcome = Some(outcome.take().unwrap_or(Ok(())).and(read));
                end(text.len());
            });
            outcome.unwrap_or(Err(RowError::NoCompletions))
        }
        Shape::Text(cell) if matches!(cell.as_bytes(), [b'[', b'\'' | b'"' | b'[' | b'{' | b']', ..]) => {
            read_samples(&Json::nested_in(&cell).ok_or(RowError::PrintedList)?, extract, text, end)
        }
        _ => read_answer(value, extract, text).map(|()| end(text.len())),
    }
}

fn read_list(list: &(impl Value + ?Sized), extract: bool, text: &mut String) -> Result<(), RowError> {
    let (start, mut steps, mut others, mut last) = (text.len(), 0, 0, Ok(()));
    list.for_each_item(|item| match item.shape() {
        Shape::Text(step) => {
            text.extend([if steps > 0 { "\n" } else { "" }, &step]);
            steps += 1;
        }
        _ => {
            text.truncate(start);
            (others, last) = (others + 1, read_message(item, text));
        }
    });
    let outcome = match (steps, others) {
        (0, _) => last,
        (_, 0) if extract => Err(RowError::SeveralAnswers),
        (_, 0) => Ok(()),
        _ => Err(RowError::NotAnAnswer),
    };
    outcome.inspect_err(|_| text.truncate(start))
}

fn read_message(message: &(impl Value + ?Sized), text: &mut String) -> Result<(), RowError> {
    let (start, mut is_message, mut is_assistant) = (text.len(), false, true);
    message.for_each_entry(|key, value| {
        match key {
            b"role" => is_assistant = is_word(value, &["assistant"]),
            b"content" if value.shape() == Shape::List => value.for_each_item(|part| read_part(part, text)),
            b"content" => read_part(value, text),
            _ => return,
        }
        is_message = true;
    });
    if !is_assistant {
        text.truncate(start);
    }
    if is_message { Ok(()) } else { Err(RowError::NotAnAnswer) }
}

/// Appends a part of a message if it is text, and not thinking, a picture or a call to a tool.
fn read_part(part: &(impl Value + ?Sized), text: &mut String) {
    if let Shape::Text(words) = part.shape() {
        return text.push_str(&words);
    }
    let (start, mut is_text) = (text.len(), true);
    part.for_each_entry(|key, value| match (key, value.shape()) {
        (b"type", _) => is_text = is_word(value, &["text", "output_text"]),
        (b"text", Shape::Text(words)) => text.push_str(&words),
        _ => {}
    });
    if !is_text {
        text.truncate(start);
    }
}

fn is_word(value: &(impl Value + ?Sized), words: &[&str]) -> bool {
    matches!(value.shape(), Shape::Text(text) if words.iter().any(|word| word.eq_ignore_ascii_case(&text)))
}

//! A record as one line of JSON. Only users' text needs escaping, so the rest is written straight out.

use sumsmith::{Field, Record, write_integer};

#[inline]
pub fn write(record: &impl Record, text: &mut String) {
    let mut opening = "{\"";
    // Inlined, each field's name and kind are constants.
    record.fields(&mut std::convert::identity(
        #[inline(always)]
        |name: &str, field: Field<'_>| {
            text.push_str(std::mem::replace(&mut opening, ",\""));
            text.push_str(name);
            text.push_str("\":");
            write_field(field, text);
        },
    ));
    text.push('}');
}

#[inline(always)]
fn write_field(field: Field, text: &mut String) {
    match field {
        Field::Null => text.push_str("null"),
        Field::Bool(true) => text.push_str("true"),
        Field::Bool(false) => text.push_str("false"),
        Field::Integer(number) => write_integer(number, text),
        Field::Digits(digits) => text.push_str(digits),
        Field::Float(number) => text.push_str(&serde_json::Value::from(number).to_string()),
        Field::Word(word) => quoted(text, |text| text.push_str(word)),
        Field::Text(words) if !words.bytes().any(|byte| byte < b' ' || byte == b'"' || byte == b'\\') => {
            quoted(text, |text| text.push_str(words))
        }
        Field::Text(words) => {
            text.push_str(&serde_json::to_string(words).expect("any string can be written"))
        }
        Field::Exact(number) => quoted(text, |text| number.write(text)),
        Field::Expression(expression) => quoted(text, |text| expression.write(text)),
        Field::Integers(numbers) => list(text, |text| {
            for &number in numbers {
                write_integer(number, text);
                text.push(',');
            }
        }),
        Field::Counts { first, counts } => {
            let pairs: Vec<_> =
                (first..).zip(counts).map(|(key, count)| format!("\"{key}\":{count}")).collect();
            text.push_str(&format!("{{{}}}", pairs.join(",")));
        }
        Field::Steps(expression) => {
            list(text, |text| _ = expression.for_each_step(|step| item(text, |text| step.write(text))))
        }
        Field::Expressions(all) => {
            list(text, |text| all.iter().for_each(|one| item(text, |text| one.write(text))))
        }
    }
}

#[inline(always)]
fn quoted(text: &mut String, inside: impl FnOnce(&mut String)) {
    text.push('"');
    inside(text);
    text.push('"');
}

#[inline(always)]
fn item(text: &mut String, inside: impl FnOnce(&mut String)) {
    quoted(text, inside);
    text.push(',');
}

/// `items` puts a comma after each one.
#[inline(always)]
fn list(text: &mut String, items: impl FnOnce(&mut String)) {
    text.push('[');
    items(text);
    if text.ends_with(',') {
        text.pop();
    }
    text.push(']');
}

//! A record as one line of JSON. Only users' text needs escaping, so the rest is written straight out.

use sumsmith::{Field, Record};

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
pub fn write_field(field: Field, text: &mut String) {
    match field {
        Field::List(_) | Field::Map(_) => write_nested(field, text),
        _ if field.is_list() => enclosed(['[', ']'], text, |text| {
            field.for_each_item(|item| {
                write_scalar(item, text);
                text.push(',');
            })
        }),
        _ => write_scalar(field, text),
    }
}

#[inline(never)]
fn write_nested(field: Field, text: &mut String) {
    let item = |item: Field, text: &mut String| {
        write_field(item, text);
        text.push(',');
    };
    match field {
        Field::Map(entries) => enclosed(['{', '}'], text, |text| {
            entries(&mut |key, value| {
                write_scalar(Field::Text(key), text);
                text.push(':');
                item(value, text);
            })
        }),
        list => enclosed(['[', ']'], text, |text| list.for_each_item(|one| item(one, text))),
    }
}

#[inline(always)]
fn write_scalar(field: Field, text: &mut String) {
    match field {
        Field::Null => text.push_str("null"),
        Field::Bool(_) | Field::Integer(_) | Field::Digits(_) => field.write(text),
        Field::Given(number) if number.is_whole() => field.write(text),
        Field::Float(number) => text.push_str(&serde_json::Value::from(number).to_string()),
        Field::Text(words) if words.bytes().any(|byte| byte < b' ' || byte == b'"' || byte == b'\\') => {
            text.push_str(&serde_json::to_string(words).expect("any string can be written"))
        }
        _ => {
            text.push('"');
            field.write(text);
            text.push('"');
        }
    }
}

/// `items` puts a comma after each one.
#[inline(always)]
fn enclosed([open, close]: [char; 2], text: &mut String, items: impl FnOnce(&mut String)) {
    text.push(open);
    items(text);
    if text.ends_with(',') {
        text.pop();
    }
    text.push(close);
}

//! The library's records and errors as JavaScript values.

use js_sys::{Array, Object, Reflect};
use sumsmith::{Field, Record};
use wasm_bindgen::JsValue;

pub fn object(fields: impl IntoIterator<Item = (&'static str, JsValue)>) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        _ = Reflect::set(&object, &name.into(), &value);
    }
    object.into()
}

pub fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> JsValue {
    items.into_iter().map(|item| JsValue::from(item.to_string())).collect::<Array>().into()
}

/// Given numbers and targets are text, since a JavaScript number cannot hold them all.
pub fn record(record: impl Record) -> JsValue {
    let mut fields = Vec::new();
    record.fields(&mut |name, field| {
        let value = match field {
            Field::Null | Field::Counts { .. } => JsValue::NULL,
            Field::Bool(value) => value.into(),
            Field::Integer(value) if name == "target" => value.to_string().into(),
            Field::Integer(value) => (value as f64).into(),
            Field::Float(value) => value.into(),
            Field::Word(text) => text.into(),
            Field::Text(text) | Field::Digits(text) => text.into(),
            Field::Exact(number) => number.to_string().into(),
            Field::Integers(numbers) => texts(numbers),
            Field::Expression(expression) => expression.to_string().into(),
            Field::Steps(expression) => texts(expression.steps()),
            Field::Expressions(all) => texts(all),
        };
        fields.push((name, value));
    });
    object(fields)
}

/// Bad input, with the field of the page that it came from.
pub fn fault(field: &str, cause: impl ToString) -> JsValue {
    object([("field", field.into()), ("message", cause.to_string().into())])
}

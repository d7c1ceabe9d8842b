//! Building JavaScript values.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::JsValue;

/// What a binding gives, or the fault that it throws.
pub type Reply<T = JsValue> = Result<T, JsValue>;

/// An object literal: `object! { name: "value", other: 3 }`.
macro_rules! object {
    ($($name:ident: $value:expr),* $(,)?) => {
        $crate::values::object(&[$((stringify!($name), wasm_bindgen::JsValue::from($value))),*])
    };
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new().into();
    fields.iter().for_each(|(name, value)| set(&object, name, value));
    object
}

pub fn set(object: &JsValue, name: &str, value: &JsValue) {
    _ = Reflect::set(object, &name.into(), value);
}

pub fn list(items: impl IntoIterator<Item = JsValue>) -> JsValue {
    items.into_iter().collect::<Array>().into()
}

pub fn text(item: impl ToString) -> JsValue {
    item.to_string().into()
}

pub fn texts(items: impl IntoIterator<Item = impl ToString>) -> JsValue {
    list(items.into_iter().map(text))
}

/// The value, or `null`.
pub fn nullable(value: Option<impl Into<JsValue>>) -> JsValue {
    value.map_or(JsValue::NULL, Into::into)
}

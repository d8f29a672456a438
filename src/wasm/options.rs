use crate::api::{Given, Options};
use wasm_bindgen::prelude::*;

/// A JavaScript object of options. Null counts as missing.
impl Options for JsValue {
    fn get(&self, name: &str) -> Given {
        let Ok(value) = js_sys::Reflect::get(self, &name.into()) else {
            return Given::Other("a getter that throws".into());
        };
        if value.is_null_or_undefined() {
            return Given::Missing;
        }
        let plain = (value.as_bool().map(Given::Flag))
            .or(value.as_f64().map(Given::Number))
            .or(value.as_string().map(Given::Text));
        plain.unwrap_or_else(|| match value {
            _ if value.is_instance_of::<js_sys::Promise>() => {
                Given::Other("a promise (is an await missing?)".into())
            }
            _ if value.is_array() => Given::Other("an array".into()),
            _ if value.is_object() => Given::Other("an object".into()),
            _ => Given::Other(format!("a {}", value.js_typeof().as_string().unwrap_or_default())),
        })
    }
}

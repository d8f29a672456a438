use crate::api::{Given, Nested, Options};
use js_sys::{Array, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;

/// A JavaScript object of options. Null counts as missing.
impl Options for JsValue {
    fn get(&self, name: &str) -> Given {
        let Ok(value) = Reflect::get(self, &name.into()) else {
            return Given::Other("a getter that throws".into());
        };
        if value.is_null() { Given::Missing } else { value.given() }
    }
}

impl Nested for JsValue {
    fn given(&self) -> Given {
        let plain = (self.is_undefined().then_some(Given::Missing))
            .or(self.as_bool().map(Given::Flag))
            .or(self.as_f64().map(Given::Number))
            .or(self.as_string().map(Given::Text));
        plain.unwrap_or_else(|| {
            Given::Other(match self {
                _ if self.is_null() => "null".into(),
                _ if self.is_instance_of::<Promise>() => "a promise (is an await missing?)".into(),
                _ if self.is_array() => "an array".into(),
                _ if self.is_object() => "an object".into(),
                _ => format!("a {}", self.js_typeof().as_string().unwrap_or_default()),
            })
        })
    }

    fn is_null(&self) -> bool {
        JsValue::is_null(self)
    }

    /// A getter that throws gives a symbol, which every check refuses.
    fn at(&self, key: &str) -> Self {
        let found = self.is_object().then(|| Reflect::get(self, &key.into()));
        found.map_or(Self::UNDEFINED, |it| it.unwrap_or_else(|_| Self::symbol(None)))
    }

    fn items(&self) -> Option<Vec<Self>> {
        self.is_array().then(|| self.unchecked_ref::<Array>().to_vec())
    }

    fn entries(&self) -> Option<Vec<(String, Self)>> {
        let is_plain = self.is_object() && !self.is_array() && !self.is_instance_of::<Promise>();
        let keys = is_plain.then(|| Object::keys(self.unchecked_ref::<Object>()))?;
        let keys = keys.iter().filter_map(|key| key.as_string());
        Some(keys.map(|key| (key.clone(), self.at(&key))).collect())
    }
}

//! JSON values that are only parsed as deep as they are looked into.

use crate::traces::{Role, names};
use serde::de::IgnoredAny;

/// The text of a valid JSON value.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a str);

/// An object's entries, in the file's order.
#[derive(Clone, Default)]
pub struct Record<'a>(pub Vec<(String, Json<'a>)>);

impl<'a> Json<'a> {
    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_scalar(self) -> bool {
        !self.is_object() && !self.is_array()
    }

    /// Whether it says something: it is not null, false, zero or empty.
    pub fn is_truthy(self) -> bool {
        !["null", "false", "0", "0.0", "\"\"", "[]", "{}"].contains(&self.0)
    }

    pub fn string(self) -> Option<String> {
        self.0.starts_with('"').then(|| serde_json::from_str(self.0).ok())?
    }

    /// Empty unless it is an object.
    pub fn record(self) -> Record<'a> {
        let mut values = self.contents().take_while(|_| self.is_object());
        Record(std::iter::from_fn(|| Some((values.next()?.string()?, values.next()?))).collect())
    }

    /// What stands between its brackets: items, or keys and values in turn. serde's `RawValue`
    /// would do this too, but its feature adds 4 kB to the engine's wasm.
    fn contents(self) -> impl Iterator<Item = Self> {
        let mut rest = if self.is_scalar() { "" } else { &self.0[1..] };
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches([',', ':', ' ', '\t', '\n', '\r']);
            let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
            values.next()?.ok()?;
            let value;
            (value, rest) = rest.split_at(values.byte_offset());
            Some(Json(value))
        })
    }

    /// The items of an array, or of an object whose keys are row numbers, as pandas writes one.
    pub fn items(self) -> Option<Vec<Self>> {
        if self.is_array() {
            return Some(self.contents().collect());
        }
        let Record(entries) = self.record();
        let is_numbered = entries.len() > 1 && entries.iter().all(|it| it.0.parse::<u64>().is_ok());
        is_numbered.then(|| entries.into_iter().map(|(_, value)| value).collect())
    }
}

impl<'a> Record<'a> {
    pub fn get(&self, key: &str) -> Option<Json<'a>> {
        self.0.iter().find(|(known, value)| known == key && value.0 != "null").map(|it| it.1)
    }

    pub fn values(&self) -> Vec<Json<'a>> {
        self.0.iter().map(|&(_, value)| value).collect()
    }

    /// The first of these keys that holds a string.
    pub fn string(&self, keys: &[&str]) -> Option<String> {
        keys.iter().find_map(|key| self.get(key)?.string())
    }

    /// Whether one of these roles has a single value, and not an array of them.
    pub fn has_scalar(&self, roles: &[Role]) -> bool {
        self.role(roles).is_some_and(|(_, value)| value.is_scalar())
    }

    /// The entry that is named like one of these roles. A single value comes before a list, as
    /// `action` does before the legal `actions`.
    pub fn role(&self, roles: &[Role]) -> Option<(&str, Json<'a>)> {
        let named = self.0.iter().filter(|(key, _)| names::suggests_any(key, roles));
        named.min_by_key(|(_, value)| !value.is_scalar()).map(|(key, value)| (key.as_str(), *value))
    }
}

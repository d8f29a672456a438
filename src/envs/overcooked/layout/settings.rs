//! A layout's keys, read so that every fault names its line and key.

use super::python_literal::{self, Entry, MAX_DEPTH};
use crate::{Code, Error, Result, fail, json};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub struct Settings<'a> {
    entries: Vec<Entry>,
    overrides: &'a Map<String, Value>,
}

impl<'a> Settings<'a> {
    pub fn parse(text: &str, overrides: &'a Map<String, Value>) -> Result<Self> {
        let settings = Self { entries: python_literal::parse(text)?, overrides };
        if overrides.contains_key("grid") {
            return Err(settings.fault("grid", "the grid cannot be overridden; edit the layout"));
        }
        for (key, value) in overrides {
            check_override(value, 1).map_err(|error| settings.locate(key, error))?;
        }
        Ok(settings)
    }

    /// A key's value, unless it is absent or `None`.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        json::convert(self.value(key), Code::InvalidLayout).map_err(|error| self.locate(key, error))
    }

    /// Whether [`Self::get`] would find a value.
    pub fn has(&self, key: &str) -> bool {
        !self.value(key).is_null()
    }

    /// Whether the file has a key that only Overcooked-AI of 2019 reads, and lists no later orders.
    pub fn is_2019(&self) -> bool {
        let is_written = |key| self.entry(key).is_some();
        (is_written("start_order_list") || is_written("num_items_for_soup"))
            && !is_written("start_all_orders")
    }

    pub fn line(&self, key: &str) -> usize {
        self.entry(key).map_or(1, |entry| entry.line)
    }

    pub fn fault(&self, key: &str, message: impl Into<String>) -> Error {
        self.locate(key, Error::new(Code::InvalidLayout, message))
    }

    pub fn locate(&self, key: &str, error: Error) -> Error {
        let error = error.within(Code::InvalidLayout);
        match self.entry(key) {
            _ if self.overrides.contains_key(key) => error.at(format_args!("overrides.{key}")),
            Some(entry) => error.at(format_args!("line {}, {key}", entry.line)),
            None => error.at(key),
        }
    }

    fn value(&self, key: &str) -> &Value {
        let written = self.entry(key).map(|entry| &entry.value);
        self.overrides.get(key).or(written).unwrap_or(&Value::Null)
    }

    /// As in Python, the last of two equal keys wins.
    fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| entry.key == key)
    }
}

/// Even one that is never read is saved with games and graphs, and handed to JavaScript.
fn check_override(value: &Value, depth: usize) -> Result<()> {
    if depth > MAX_DEPTH {
        fail!(Limit, "the limit is {MAX_DEPTH} levels of nesting");
    }
    let check_inner = |inner| check_override(inner, depth + 1);
    match value {
        Value::Array(items) => items.iter().try_for_each(check_inner),
        Value::Object(fields) => fields.values().try_for_each(check_inner),
        _ if value.as_u64().or(value.as_i64().map(i64::unsigned_abs)) > Some(json::MAX_INTEGER) => {
            fail!(Limit, "{value} passes the limit of {}", json::MAX_INTEGER)
        }
        _ => Ok(()),
    }
}

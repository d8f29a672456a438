//! Reading options that hold lists and further options, whichever language they come from.
//!
//! It is apart from `Options`, so that only the wasm files that need it carry it.

use super::{Given, Options};
use crate::{Error, Result};

/// A value in the caller's language.
pub trait Nested: Sized {
    /// Missing only for what was left out, and not for null.
    fn given(&self) -> Given;
    fn is_null(&self) -> bool;
    /// A missing value if there is no such key.
    fn at(&self, key: &str) -> Self;
    /// None unless it is a list.
    fn items(&self) -> Option<Vec<Self>>;
    /// None unless it is an object.
    fn entries(&self) -> Option<Vec<(String, Self)>>;

    /// An option's name in that language.
    fn spell(name: &str) -> String {
        name.into()
    }
}

/// A value, and what a message calls it: `columns.state[2]`.
pub struct Field<V> {
    path: String,
    value: V,
}

impl<V: Nested> Options for Field<V> {
    fn get(&self, name: &str) -> Given {
        self.field(name).non_null().map_or(Given::Missing, |it| it.given())
    }
}

impl<V: Nested> Field<V> {
    /// A call's options.
    pub fn root(value: V) -> Self {
        Self { path: String::new(), value }
    }

    pub(super) fn field(&self, name: &str) -> Self {
        let key = V::spell(name);
        self.child(&key, self.value.at(&key))
    }

    fn child(&self, key: &str, value: V) -> Self {
        let path = if self.path.is_empty() { key.into() } else { format!("{}.{key}", self.path) };
        Self { path, value }
    }

    pub(super) fn given(&self) -> Given {
        self.value.given()
    }

    pub(super) fn is_null(&self) -> bool {
        self.value.is_null()
    }

    /// None if it was left out.
    pub(super) fn present(self) -> Option<Self> {
        (!matches!(self.given(), Given::Missing)).then_some(self)
    }

    /// None if it was left out, or is null.
    pub(super) fn non_null(self) -> Option<Self> {
        self.present().filter(|it| !it.is_null())
    }

    pub(super) fn invalid(&self, expected: &str) -> Error {
        self.given().invalid(&self.path, expected)
    }

    pub(super) fn text(&self, expected: &str) -> Result<String> {
        if let Given::Text(text) = self.given() { Ok(text) } else { Err(self.invalid(expected)) }
    }

    /// What is paired with its text.
    pub(super) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let names = Vec::from_iter(choices.iter().map(|it| it.0));
        self.given().position(&self.path, &names).map(|at| choices[at].1)
    }

    pub(super) fn integer(&self, min: u32) -> Result<u32> {
        self.given().integer(&self.path, min.into()..=u32::MAX.into()).map(|it| it as u32)
    }

    pub(super) fn numbers(&self, expected: &str) -> Result<Vec<f64>> {
        self.list(expected, |item| match item.given() {
            Given::Number(number) if number.is_finite() => Ok(number),
            _ => Err(item.invalid("a finite number")),
        })
    }

    pub(super) fn list<T>(
        &self,
        expected: &str,
        read: impl Fn(&Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let items = self.value.items().ok_or_else(|| self.invalid(expected))?;
        let item = |(index, value)| read(&Self { path: format!("{}[{index}]", self.path), value });
        items.into_iter().enumerate().map(item).collect()
    }

    /// Each key with what `read` makes of its value. There are none if it was left out.
    pub(super) fn pairs<T>(
        &self,
        expected: &str,
        read: impl Fn(&Self) -> Result<T>,
    ) -> Result<Vec<(String, T)>> {
        if matches!(self.given(), Given::Missing) {
            return Ok(Vec::new());
        }
        let entries = self.value.entries().ok_or_else(|| self.invalid(expected))?;
        let pair = |(key, value): (String, V)| read(&self.child(&key, value)).map(|it| (key, it));
        entries.into_iter().map(pair).collect()
    }

    /// Fails unless it is an object with no keys but these, or was left out.
    pub(super) fn check_keys(&self, expected: &str, keys: &[&str]) -> Result<()> {
        let keys = Vec::from_iter(keys.iter().map(|it| V::spell(it)));
        let keys = Vec::from_iter(keys.iter().map(String::as_str));
        for (key, ()) in self.pairs(expected, |_| Ok(()))? {
            Given::Text(key).position(&format!("a key of {}", self.path), &keys)?;
        }
        Ok(())
    }
}

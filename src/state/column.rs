//! The columns of an observation, from which a saved discretizer derives the variables.

use super::{Value, Variable, number_in};
use crate::{Code, Error, Result, fail};
use serde::{Deserialize, Serialize};

/// What one column holds in one observation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Datum<'a> {
    /// Never NaN. A flag is 0 or 1.
    Number(f64),
    Text(&'a str),
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColumnKind {
    Number,
    /// 0 or 1, whose words are the column's two values.
    Flag,
    Category,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a column with a name, a title, a subject and a kind")]
pub struct Column {
    pub name: String,
    /// For a chip or an axis: "pole's angle".
    pub title: String,
    /// For a sentence: "the pole's angle".
    pub subject: String,
    pub kind: ColumnKind,
    /// What follows one of its numbers: "rad".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub unit: String,
    /// Empty for a number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Value>,
    /// For a column that the user defined from earlier ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expression: Option<String>,
}

impl Datum<'_> {
    /// NaN is missing.
    pub fn of(number: f64) -> Self {
        if number.is_nan() { Self::Missing } else { Self::Number(number) }
    }

    /// NaN unless it is a number.
    #[inline]
    pub fn number(self) -> f64 {
        if let Self::Number(number) = self { number } else { f64::NAN }
    }
}

impl Column {
    /// A column that has no words but its names.
    pub fn plain(name: &str, title: &str, kind: ColumnKind, values: &[&str]) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            subject: title.into(),
            kind,
            unit: String::new(),
            values: values.iter().map(|value| Value::plain(title, value)).collect(),
            expression: None,
        }
    }

    /// A variable with the same values. A number has none until it is cut.
    pub fn variable(&self) -> Variable {
        let (name, title, values) = (self.name.clone(), self.title.clone(), self.values.clone());
        Variable { name, title, values, cuts: None, test: None }
    }

    /// A value that says the column is so: "below 0.2 rad".
    pub fn value(&self, name: &str, words: &str) -> Value {
        let Self { title, subject, .. } = self;
        let (label, clause) = (format!("{title}: {words}"), format!("{subject} is {words}"));
        Value { name: name.into(), label, clause }
    }

    /// Reads what a user's code gives. A category need not be a known one.
    pub fn read<'a>(&self, text: &'a str) -> Result<Datum<'a>> {
        let name = &self.name;
        Ok(match (self.kind, text, number_in(text)) {
            (_, "", _) => Datum::Missing,
            (ColumnKind::Category, ..) => Datum::Text(text),
            (_, "false", _) => Datum::Number(0.0),
            (_, "true", _) => Datum::Number(1.0),
            (ColumnKind::Number, _, Some(number))
            | (ColumnKind::Flag, _, Some(number @ (0.0 | 1.0))) => Datum::Number(number),
            (ColumnKind::Flag, ..) => fail!(UnknownValue, "{name} is {text:?}; expected 0 or 1"),
            (ColumnKind::Number, ..) => {
                fail!(UnknownValue, "{name} is {text:?}; expected a number")
            }
        })
    }

    /// The position of a category, or an error that lists them.
    pub fn category(&self, name: &str) -> Result<usize> {
        let names = self.values.iter().map(|value| value.name.as_str());
        let found = names.clone().position(|known| known == name);
        found.ok_or_else(|| Error::unknown(Code::UnknownValue, "value", name, names).at(&self.name))
    }

    /// A datum as one number: a category's position, or NaN for what is missing or unknown.
    pub fn encode(&self, datum: Datum) -> f64 {
        let Datum::Text(text) = datum else { return datum.number() };
        self.values.iter().position(|it| it.name == text).map_or(f64::NAN, |it| it as f64)
    }

    pub fn decode(&self, number: f64) -> Datum<'_> {
        match self.values.get(number as usize) {
            Some(value) if self.kind == ColumnKind::Category && number >= 0.0 => {
                Datum::Text(&value.name)
            }
            _ => Datum::of(number),
        }
    }

    /// A number with its unit.
    pub fn quantity(&self, number: f64) -> String {
        format!("{number} {}", self.unit).trim_end().into()
    }
}

/// The position of a column by its name.
pub fn column_index(columns: &[Column], name: &str) -> Result<usize> {
    let names = columns.iter().map(|column| column.name.as_str());
    let found = names.clone().position(|known| known == name);
    found.ok_or_else(|| Error::unknown(Code::UnknownPredicate, "column", name, names))
}

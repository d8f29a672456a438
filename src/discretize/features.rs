//! Observations that are a list of named numbers, as in Gymnasium, and the words for them.

use super::bin_names;
use crate::state::{Value, Variable};

pub trait Features {
    fn features(&self) -> &[f64];
    /// An object with a field for each feature, among others.
    fn to_json(&self) -> String;
}

#[derive(Clone, Copy)]
pub struct Feature {
    pub name: &'static str,
    /// For a chip or a table: "pole's angle".
    pub title: &'static str,
    /// For a sentence: "the pole's angle".
    pub subject: &'static str,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Quantity {
        /// What 1 stands for: "rad", or "5 m/s" for a feature that is scaled.
        unit: &'static str,
        /// How far it usually strays from 0, which a network's input is measured in.
        spread: f64,
    },
    /// 0 or 1, each with the words that follow "is".
    Flag { states: [&'static str; 2] },
}

impl Feature {
    pub const fn quantity(
        name: &'static str,
        [title, subject, unit]: [&'static str; 3],
        spread: f64,
    ) -> Self {
        Self { name, title, subject, kind: Kind::Quantity { unit, spread } }
    }

    /// What follows a number. A scaled feature has nothing, as "0.2 5 m/s" would mislead.
    pub fn suffix(&self) -> String {
        match self.kind {
            Kind::Quantity { unit, .. } if unit.starts_with(char::is_alphabetic) => {
                format!(" {unit}")
            }
            _ => String::new(),
        }
    }

    pub(super) fn binned(&self, cuts: Vec<f64>) -> Variable {
        let suffix = if cuts.is_empty() { String::new() } else { self.suffix() };
        let value = |name: String| match name.strip_suffix(" or more") {
            Some(number) => self.value(&name, &format!("{number}{suffix} or more")),
            None => self.value(&name, &format!("{name}{suffix}")),
        };
        let values = bin_names(&cuts).map(value).collect();
        Variable {
            name: self.name.into(),
            title: self.title.into(),
            values,
            cuts: Some(cuts),
            test: None,
        }
    }

    /// Its values are named as a log's would be, so that graphs from logs and from play match.
    pub(super) fn flagged(&self, [off, on]: [&str; 2]) -> Variable {
        let values = vec![self.value("0", off), self.value("1", on)];
        Variable {
            name: self.name.into(),
            title: self.title.into(),
            values,
            cuts: None,
            test: None,
        }
    }

    fn value(&self, name: &str, words: &str) -> Value {
        let Self { title, subject, .. } = self;
        Value {
            name: name.into(),
            label: format!("{title}: {words}"),
            clause: format!("{subject} is {words}"),
        }
    }
}

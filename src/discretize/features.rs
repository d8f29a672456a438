//! Observations that are a list of named numbers, as in Gymnasium, and the words for them.

use super::Columns;
use crate::state::{Column, ColumnKind};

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

    pub fn column(&self) -> Column {
        let mut column = Column::plain(self.name, self.title, ColumnKind::Number, &[]);
        (column.subject, column.unit) = (self.subject.into(), self.suffix().trim().into());
        if let Kind::Flag { states: [off, on] } = self.kind {
            // Its values are named as a log's would be, so that graphs from logs and from play match.
            column.values = vec![column.value("0", off), column.value("1", on)];
            column.kind = ColumnKind::Flag;
        }
        column
    }
}

/// A column for each feature.
pub struct FeatureColumns(pub Vec<Column>);

impl<S: Features> Columns<S> for FeatureColumns {
    fn columns(&self) -> &[Column] {
        &self.0
    }

    fn read(&self, state: &S, _: usize, row: &mut Vec<f64>) {
        row.extend(state.features());
    }

    fn is_cacheable(&self) -> bool {
        false
    }

    fn example(&self, state: &S) -> String {
        state.to_json()
    }
}

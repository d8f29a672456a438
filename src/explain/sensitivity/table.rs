//! The observations of the user's own environment, each column of which is a factor.

use super::{FactorName, Factors};
use crate::explain::tested::NamedEdit;
use crate::explain::words::rounded;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct Table {
    pub columns: Vec<String>,
    /// Null where an observation lacks a column.
    pub rows: Vec<Vec<Value>>,
}

/// The caller has the observations themselves, and builds an edited one from these positions.
#[derive(Clone, Copy)]
pub struct Observation {
    row: usize,
    /// A column, and the row that its value comes from.
    edit: Option<(usize, usize)>,
}

impl From<usize> for Observation {
    fn from(row: usize) -> Self {
        Self { row, edit: None }
    }
}

impl Factors for Table {
    type State = Observation;
    type Factor = usize;

    fn factors(&self, _: usize) -> Vec<(usize, FactorName)> {
        self.columns.iter().map(|name| FactorName::new(name, name)).enumerate().collect()
    }

    fn transplant(
        &self,
        at: usize,
        state: &Observation,
        donor: &Observation,
    ) -> Option<Observation> {
        let (from, to) = (&self.rows[state.row][at], &self.rows[donor.row][at]);
        (from != to && !from.is_null() && !to.is_null())
            .then_some(Observation { edit: Some((at, donor.row)), ..*state })
    }

    fn name_change(&self, at: usize, _: &Observation, edited: &Observation, _: usize) -> NamedEdit {
        let (_, donor) = edited.edit.expect("it is edited");
        let (name, from, to) =
            (&self.columns[at], &self.rows[edited.row][at], &self.rows[donor][at]);
        let [old, new] = match from.as_f64().zip(to.as_f64()) {
            Some((a, b)) => [a, b].map(|it| rounded(it, (a - b).abs()).to_string()),
            None => [from, to].map(Value::to_string),
        };
        NamedEdit {
            details: json!({ "feature": name, "from": from, "to": to }),
            text: format!("{name} were {new} instead of {old}"),
        }
    }

    fn json(&self, state: &Observation) -> String {
        json!({ "row": state.row, "edit": state.edit }).to_string()
    }
}

use crate::state::Column;
use serde::{Deserialize, Serialize};

/// Real observations with what the agent did there, for a map and for answers in numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "observations with columns, rows, actions and a path")]
pub struct Observations {
    pub columns: Vec<Column>,
    /// A number for each column, as `Column::encode` gives it. None is missing.
    pub rows: Vec<Vec<Option<f64>>>,
    /// By row, a position among the graph's actions.
    pub actions: Vec<usize>,
    /// The first so many rows are one episode in order. A long one has only every few steps.
    pub path: usize,
}

impl Observations {
    pub fn is_valid(&self, actions: usize) -> bool {
        self.actions.len() == self.rows.len()
            && self.path <= self.rows.len()
            && self.actions.iter().all(|&action| action < actions)
            && self.rows.iter().all(|row| row.len() == self.columns.len())
    }
}

//! What the recorders ask of the reader of traces.

use policygraph::traces::recorder;
use pyo3::prelude::*;

#[pyfunction]
pub fn column_names(features: Vec<String>) -> Vec<String> {
    recorder::column_names(&features)
}

#[pyfunction]
pub fn roles_at_risk(features: Vec<String>) -> Vec<String> {
    recorder::roles_at_risk(&features)
}

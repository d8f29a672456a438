//! Whole episodes and their questions.

use pyo3::prelude::*;

#[pyclass(frozen)]
pub struct Episodes(pub policygraph::episodes::Episodes);

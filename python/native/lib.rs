//! The bindings for Python. They convert and delegate; `../src/` wraps them in the public API.
//!
//! Answers cross as JSON, which `_records.py` turns into typed classes. `_native.pyi` declares
//! what is here.

mod convert;
mod episodes;
mod graph;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::episodes::Episodes;
    #[pymodule_export]
    use super::graph::Graph;
}

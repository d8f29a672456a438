//! Errors, options and states as they cross between Rust and Python.

use policygraph::api::{Given, Nested, Options};
use policygraph::state::parse_asked_state;
use policygraph::{Code, Error};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde::de::DeserializeOwned;
use serde_json::json;

pub use policygraph::formats::envelope::json as to_json;

/// Either side's error. It can be made without the interpreter's lock.
pub enum Fault {
    Engine(Error),
    Python(PyErr),
}

pub type Result<T> = std::result::Result<T, Fault>;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Engine(error)
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Python(error) => error,
            Fault::Engine(Error { code, message }) => Python::attach(|py| {
                let raised = py.import("policygraph._errors").and_then(|errors| {
                    errors.call_method1("from_engine", (json!(code).as_str(), message))
                });
                raised.map_or_else(|error| error, PyErr::from_value)
            }),
        }
    }
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> policygraph::Result<T> {
    serde_json::from_str(text).map_err(|fault| Error::new(Code::InvalidArgument, fault.to_string()))
}

/// A dict of options. The engine asks for `max_states` as `maxStates`. None counts as missing.
pub struct Keywords(Vec<(String, Given)>);

impl Options for Keywords {
    fn get(&self, name: &str) -> Given {
        let found = self.0.iter().find(|it| it.0.eq_ignore_ascii_case(name));
        found.map_or(Given::Missing, |it| it.1.clone())
    }
}

impl FromPyObject<'_, '_> for Keywords {
    type Error = PyErr;

    fn extract(options: Borrowed<PyAny>) -> PyResult<Self> {
        let entry = |(name, value): (Bound<PyAny>, Bound<PyAny>)| {
            Ok((name.extract::<String>()?.replace('_', ""), given(&value)?))
        };
        options.cast::<PyDict>()?.iter().map(entry).collect::<PyResult<_>>().map(Self)
    }
}

fn given(value: &Bound<PyAny>) -> PyResult<Given> {
    let plain = (value.is_none().then_some(Given::Missing))
        .or_else(|| value.extract().map(Given::Flag).ok())
        .or_else(|| value.extract().map(Given::Text).ok())
        .or_else(|| value.extract().map(Given::Number).ok());
    plain.map_or_else(|| Ok(Given::Other(format!("a {}", value.get_type().name()?))), Ok)
}

/// An option that may hold dicts and lists. It has no value if it was left out.
pub struct Value<'py>(pub Option<Bound<'py, PyAny>>);

impl Nested for Value<'_> {
    fn given(&self) -> Given {
        match &self.0 {
            None => Given::Missing,
            Some(value) if value.is_none() => Given::Other("None".into()),
            Some(value) => given(value).unwrap_or_else(|error| Given::Other(error.to_string())),
        }
    }

    fn is_null(&self) -> bool {
        self.0.as_ref().is_some_and(|it| it.is_none())
    }

    fn at(&self, key: &str) -> Self {
        Self(self.0.as_ref().and_then(|it| it.cast::<PyDict>().ok()?.get_item(key).ok()?))
    }

    fn items(&self) -> Option<Vec<Self>> {
        Some(self.0.as_ref()?.cast::<PyList>().ok()?.iter().map(|it| Self(Some(it))).collect())
    }

    fn entries(&self) -> Option<Vec<(String, Self)>> {
        let entries = self.0.as_ref()?.cast::<PyDict>().ok()?.iter();
        Some(entries.map(|(key, value)| (key.to_string(), Self(Some(value)))).collect())
    }

    fn spell(name: &str) -> String {
        let letter =
            |it: char| it.is_uppercase().then_some('_').into_iter().chain(it.to_lowercase());
        name.chars().flat_map(letter).collect()
    }
}

/// A question's state, as `_states.terms` gives it.
#[derive(FromPyObject)]
pub enum State {
    Text(String),
    Pairs(Vec<(String, String)>),
}

impl State {
    pub fn terms(self) -> policygraph::Result<Vec<(String, String)>> {
        match self {
            Self::Text(text) => parse_asked_state(&text),
            Self::Pairs(pairs) => Ok(pairs),
        }
    }
}

pub fn composed(text: &str) -> String {
    policygraph::traces::composed(text).into()
}

/// A dict from the name of each of an observation's values to its text.
pub struct Cells(pub Vec<(String, String)>);

impl FromPyObject<'_, '_> for Cells {
    type Error = PyErr;

    fn extract(cells: Borrowed<PyAny>) -> PyResult<Self> {
        let pairs = cells.cast::<PyDict>()?.iter();
        pairs.map(|it| Ok((it.0.extract()?, it.1.extract()?))).collect::<PyResult<_>>().map(Self)
    }
}

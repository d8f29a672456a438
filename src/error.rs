//! The one error type.

use serde::Serialize;
use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

/// What kind of thing went wrong. JavaScript sees it as `PolicyGraphError.code`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    InvalidArgument,
    InvalidLayout,
    InvalidState,
    InvalidFile,
    NewerVersion,
    UnknownPredicate,
    UnknownValue,
    UnknownAction,
    UnknownName,
    /// Two things that are each valid do not belong together.
    Mismatch,
    /// The graph has no decision to answer from.
    EmptyGraph,
    Limit,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Error {
    pub code: Code,
    pub message: String,
}

const MOST_NAMES_LISTED: usize = 40;

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// For a name that is not one of `valid`, which the message lists.
    pub fn unknown<'a>(
        code: Code,
        what: &str,
        found: &str,
        valid: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let valid: Vec<&str> = valid.into_iter().collect();
        let mut listed = valid[..valid.len().min(MOST_NAMES_LISTED)].join(", ");
        if valid.len() > MOST_NAMES_LISTED {
            listed += &format!(" and {} more", valid.len() - MOST_NAMES_LISTED);
        }
        Self::new(code, format!("unknown {what} {found:?}; expected one of: {listed}"))
    }

    /// Says where the fault lies, in front of the message.
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self::new(self.code, format!("{place}: {}", self.message))
    }

    /// Files the fault under the input that holds it. A limit stays a limit.
    pub fn within(self, code: Code) -> Self {
        if self.code == Code::Limit { self } else { Self { code, ..self } }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an error with this code and message from the enclosing function.
macro_rules! fail {
    ($code:ident, $($message:tt)+) => {
        return Err($crate::Error::new($crate::Code::$code, format!($($message)+)))
    };
}
pub(crate) use fail;

//! Reading a call's options, whichever language they come from.

use crate::{Code, Error, Result};
use std::ops::RangeInclusive;

/// The value of one option.
#[derive(Clone)]
pub enum Given {
    Missing,
    Flag(bool),
    Number(f64),
    Text(String),
    /// Anything else, as a message should name it: "an array".
    Other(String),
}

/// A binding implements `get`. Each other method returns None for a missing option, and an error
/// that names the option for a wrong one.
pub trait Options {
    fn get(&self, name: &str) -> Given;
}

impl dyn Options + '_ {
    pub fn integer(&self, name: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        self.get(name).present().map(|it| it.integer(name, range)).transpose()
    }

    /// From 1 up to `max`.
    pub fn count(&self, name: &str, default: usize, max: usize) -> Result<usize> {
        Ok(self.integer(name, 1..=max as u64)?.map_or(default, |count| count as usize))
    }

    pub fn share(&self, name: &str) -> Result<Option<f64>> {
        match self.get(name) {
            Given::Number(share) if share > 0.0 && share <= 1.0 => Ok(Some(share)),
            other => other.refuse(name, "a number above 0 and at most 1"),
        }
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        match self.get(name) {
            Given::Flag(flag) => Ok(Some(flag)),
            other => other.refuse(name, "one of: true, false"),
        }
    }

    /// The position of the option's value among `names`.
    pub fn choice(&self, name: &str, names: &[&str]) -> Result<Option<usize>> {
        self.get(name).present().map(|it| it.position(name, names)).transpose()
    }
}

impl Given {
    fn present(self) -> Option<Self> {
        if let Self::Missing = self { None } else { Some(self) }
    }

    pub(super) fn integer(self, name: &str, range: RangeInclusive<u64>) -> Result<u64> {
        let (min, max) = range.into_inner();
        match self {
            Self::Number(it) if it.fract() == 0.0 && (min as f64..=max as f64).contains(&it) => {
                Ok(it as u64)
            }
            other => Err(other.invalid(name, &format!("a whole number from {min} to {max}"))),
        }
    }

    pub(super) fn position(self, name: &str, names: &[&str]) -> Result<usize> {
        let found = names.iter().position(|it| matches!(&self, Self::Text(text) if text == it));
        found.ok_or_else(|| self.invalid(name, &format!("one of: \"{}\"", names.join("\", \""))))
    }

    /// Fails unless the option is missing.
    pub fn refuse<T>(self, name: &str, expected: &str) -> Result<Option<T>> {
        self.present().map_or(Ok(None), |it| Err(it.invalid(name, expected)))
    }

    pub(super) fn invalid(self, name: &str, expected: &str) -> Error {
        let found = match self {
            Self::Missing => "undefined".into(),
            Self::Flag(flag) => flag.to_string(),
            Self::Number(number) => number.to_string().replace("inf", "Infinity"),
            Self::Text(text) => format!("{:?}", String::from_iter(text.chars().take(60))),
            Self::Other(words) => words,
        };
        Error::new(Code::InvalidArgument, format!("{name} is {found}; expected {expected}"))
    }
}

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
        let (min, max) = range.into_inner();
        match self.get(name) {
            Given::Number(it) if it.fract() == 0.0 && (min as f64..=max as f64).contains(&it) => {
                Ok(Some(it as u64))
            }
            other => other.refuse(name, &format!("a whole number from {min} to {max}")),
        }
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
        let given = self.get(name);
        match names.iter().position(|it| matches!(&given, Given::Text(text) if text == it)) {
            None => given.refuse(name, &format!("one of: \"{}\"", names.join("\", \""))),
            position => Ok(position),
        }
    }
}

impl Given {
    /// Fails unless the option is missing.
    pub fn refuse<T>(self, name: &str, expected: &str) -> Result<Option<T>> {
        let found = match self {
            Self::Missing => return Ok(None),
            Self::Flag(flag) => flag.to_string(),
            Self::Number(number) => number.to_string().replace("inf", "Infinity"),
            Self::Text(text) => format!("{:?}", String::from_iter(text.chars().take(60))),
            Self::Other(words) => words,
        };
        Err(Error::new(Code::InvalidArgument, format!("{name} is {found}; expected {expected}")))
    }
}

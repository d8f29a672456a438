//! The `format` and `version` fields that every JSON file begins with.

use crate::{Code, Result, fail};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub struct Format {
    pub name: &'static str,
    /// The version written, and the newest that can be read.
    pub version: u32,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a format and a version")]
struct Envelope {
    format: Option<String>,
    version: Option<u32>,
}

impl Format {
    /// The two fields as JSON, without braces.
    pub fn fields(&self) -> String {
        format!("\"format\":\"{}\",\"version\":{}", self.name, self.version)
    }

    /// Checks the envelope first, so that a newer file is refused as such and not for its contents.
    pub fn read<T: DeserializeOwned>(&self, text: &str) -> Result<T> {
        // The check parses the whole text, so it is skipped where the first bytes show our envelope.
        let begins =
            |version| text.starts_with(&format!("{{{},", Self { version, ..*self }.fields()));
        if !(1..=self.version).any(begins) {
            self.check(text)?;
        }
        parse(text)
    }

    pub fn check(&self, text: &str) -> Result<()> {
        let (Envelope { format, version }, name) = (parse(text)?, self.name);
        if format.as_deref() != Some(name) {
            let found = format.map_or("none".into(), |format| format!("{format:?}"));
            fail!(InvalidFile, "format: found {found}; expected {name:?}");
        }
        match version {
            None | Some(0) => fail!(InvalidFile, "version: expected 1 to {}", self.version),
            Some(version) if version > self.version => fail!(
                NewerVersion,
                "version: this is {name} version {version}, and this release reads up to version {}; update policygraph",
                self.version
            ),
            Some(_) => Ok(()),
        }
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    crate::json::read(text.trim_start_matches('\u{feff}'), Code::InvalidFile)
}

/// Compact JSON for a part of a saved file.
pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("saved data has no map with keys other than strings")
}

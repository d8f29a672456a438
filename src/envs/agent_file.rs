//! The description in a trained agent's file: its format, its versions and its environment.

use crate::formats::envelope;
use crate::json::{self, MAX_INTEGER};
use crate::learn::{Network, weights};
use crate::{Code, Result, fail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const FORMAT: &str = "policygraph/agent";

/// The agents of one environment.
pub struct Kind {
    /// None for kitchens, whose files name none.
    pub environment: Option<&'static str>,
    pub version: u32,
    pub observation_version: u32,
}

#[derive(Serialize)]
struct Description<'a, Info> {
    format: &'a str,
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    environment: Option<&'a str>,
    #[serde(flatten)]
    info: &'a Info,
}

/// Read before the rest, which a newer version may have changed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "the description of an agent")]
struct Header {
    format: String,
    version: u32,
    environment: Option<String>,
    observation_version: Option<u32>,
}

#[derive(Deserialize)]
struct Counts {
    seed: u64,
    steps: u64,
}

impl Kind {
    pub fn write(&self, info: &impl Serialize, network: &Network) -> Vec<u8> {
        let Self { environment, version, .. } = *self;
        let description = Description { format: FORMAT, version, environment, info };
        weights::write(network, envelope::json(&description))
    }

    pub fn read_info<Info: DeserializeOwned>(&self, bytes: &[u8]) -> Result<Info> {
        let description = weights::read_description(bytes)?;
        let Header { format, version, environment, observation_version } = parse(&description)?;
        if format != FORMAT {
            fail!(InvalidFile, "its format is {format:?}; expected {FORMAT:?}");
        }
        if environment.as_deref() != self.environment {
            let [found, expected] =
                [environment.as_deref(), self.environment].map(|it| it.unwrap_or("a kitchen"));
            fail!(Mismatch, "it was trained for {found}; expected an agent for {expected}");
        }
        check_version(&format!("{FORMAT} version"), version, self.version)?;
        if let Some(found) = observation_version {
            check_version("observation version", found, self.observation_version)?;
        }
        let (info, Counts { seed, steps }) = (parse(&description)?, parse(&description)?);
        for (field, number) in [("seed", seed), ("steps", steps)] {
            if number > MAX_INTEGER {
                fail!(InvalidFile, "metadata: {field} is {number}; expected at most {MAX_INTEGER}");
            }
        }
        Ok(info)
    }
}

fn parse<T: DeserializeOwned>(description: &str) -> Result<T> {
    json::read(description, Code::InvalidFile).map_err(|error| error.at("metadata"))
}

fn check_version(what: &str, found: u32, known: u32) -> Result<()> {
    if found > known {
        fail!(
            NewerVersion,
            "it has {what} {found}, and this release reads up to version {known}; update policygraph"
        );
    }
    if found < known {
        fail!(InvalidFile, "it has {what} {found}; expected {known}");
    }
    Ok(())
}

//! The description in an agent's file, which says what shape its weights must have.

use super::agent::AgentInfo;
use super::features::{FeatureEncoder, FeatureSet};
use crate::envs::overcooked::KitchenSpec;
use crate::formats::envelope;
use crate::json::MAX_INTEGER;
use crate::learn::{Network, Shape, weights};
use crate::{Code, Error, Result, fail};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::rc::Rc;

const FORMAT: &str = "policygraph/agent";
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Description<'a> {
    format: &'a str,
    version: u32,
    #[serde(flatten)]
    info: &'a AgentInfo,
}

/// Read before the rest, which a newer version may have changed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "the description of an agent")]
struct Versions {
    format: String,
    version: u32,
    observation_version: Option<u32>,
}

pub fn write(info: &AgentInfo, network: &Network) -> Vec<u8> {
    weights::write(network, envelope::json(&Description { format: FORMAT, version: VERSION, info }))
}

pub fn read(bytes: &[u8]) -> Result<(AgentInfo, Network)> {
    let info = read_info(&weights::read_description(bytes)?)?;
    let shape =
        shape(&info).map_err(|it| Error::new(Code::InvalidFile, it.message).at("metadata"))?;
    Ok((info, weights::read(bytes, shape)?))
}

fn read_info(description: &str) -> Result<AgentInfo> {
    let Versions { format, version, observation_version } = parse(description)?;
    if format != FORMAT {
        fail!(InvalidFile, "its format is {format:?}; expected {FORMAT:?}");
    }
    check_version(&format!("{FORMAT} version"), version, VERSION)?;
    if let Some(found) = observation_version {
        check_version("observation version", found, FeatureSet::VERSION)?;
    }
    let info: AgentInfo = parse(description)?;
    if info.observation != info.algorithm.settings().features {
        fail!(InvalidFile, "its observation is not that of a {} agent", info.algorithm);
    }
    for (field, number) in [("seed", info.seed), ("steps", info.steps)] {
        if number > MAX_INTEGER {
            fail!(InvalidFile, "metadata: {field} is {number}; expected at most {MAX_INTEGER}");
        }
    }
    Ok(info)
}

fn parse<T: serde::de::DeserializeOwned>(description: &str) -> Result<T> {
    crate::json::read(description, Code::InvalidFile).map_err(|error| error.at("metadata"))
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

/// The same in any kitchen that the agent accepts.
fn shape(info: &AgentInfo) -> Result<Shape> {
    // Orders have no bearing on it, and these are valid under both cooking rules.
    let orders = json!([{ "ingredients": ["onion", "onion", "onion"] }]);
    let layout = json!({ "grid": info.grid.join("\n"), "start_all_orders": orders });
    let old_dynamics = Some(info.old_dynamics);
    let spec = KitchenSpec { layout: layout.to_string(), old_dynamics, ..KitchenSpec::default() };
    Ok(FeatureEncoder::new(info.algorithm, Rc::new(spec.build()?))?.shape())
}

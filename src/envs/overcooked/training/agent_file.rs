//! The description in an agent's file, which says what shape its weights must have.

use super::agent::AgentInfo;
use super::features::{FeatureEncoder, FeatureSet};
use crate::envs::agent_file::Kind;
use crate::envs::overcooked::KitchenSpec;
use crate::learn::{Network, Shape, weights};
use crate::{Code, Error, Result, fail};
use serde_json::json;
use std::rc::Rc;

const KIND: Kind = Kind { environment: None, version: 1, observation_version: FeatureSet::VERSION };

pub fn write(info: &AgentInfo, network: &Network) -> Vec<u8> {
    KIND.write(info, network)
}

pub fn read(bytes: &[u8]) -> Result<(AgentInfo, Network)> {
    let info = read_info(bytes)?;
    let shape =
        shape(&info).map_err(|it| Error::new(Code::InvalidFile, it.message).at("metadata"))?;
    Ok((info, weights::read(bytes, shape)?))
}

fn read_info(bytes: &[u8]) -> Result<AgentInfo> {
    let info: AgentInfo = KIND.read_info(bytes)?;
    if info.observation != info.algorithm.settings().features {
        fail!(InvalidFile, "its observation is not that of a {} agent", info.algorithm);
    }
    Ok(info)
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

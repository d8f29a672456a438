//! A trained agent, and how it plays.

use super::features::{FeatureEncoder, FeatureSet};
use super::{Algorithm, Training, agent_file};
use crate::envs::overcooked::{ACTION_COUNT, Grid, Kitchen, State};
use crate::learn::{Network, weights};
use crate::rollout::Agent;
use crate::{Result, fail};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::task::Poll;

/// Where an agent came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AgentInfo {
    pub algorithm: Algorithm,
    /// The kitchen's name, if it had one.
    pub kitchen: Option<String>,
    /// The rows as a layout writes them.
    pub grid: Vec<String>,
    /// The cooking rule: whether a full pot starts by itself.
    pub old_dynamics: bool,
    pub observation: FeatureSet,
    pub observation_version: u32,
    pub seed: u64,
    pub steps: u64,
    pub command: Option<String>,
}

impl AgentInfo {
    pub(super) fn of(training: Training, steps: u64) -> Self {
        Self {
            algorithm: training.algorithm,
            kitchen: training.kitchen_name,
            grid: rows_with_starts(&training.kitchen.grid),
            old_dynamics: training.kitchen.old_dynamics,
            observation: training.algorithm.settings().features,
            observation_version: FeatureSet::VERSION,
            seed: training.seed,
            steps,
            command: training.command,
        }
    }

    /// Starts, orders and cooking times may differ: the observation keeps its meaning.
    pub(super) fn check_kitchen(&self, kitchen: &Kitchen) -> Result<()> {
        let rule = |old_dynamics| match old_dynamics {
            true => "the old cooking rule (a full pot starts by itself)",
            false => "the new cooking rule (a cook starts the pot)",
        };
        let floor_plan = self.grid.iter().map(|row| row.replace(['1', '2'], " "));
        let found = if !floor_plan.eq(kitchen.grid.rows()) {
            "another floor plan".into()
        } else if kitchen.old_dynamics != self.old_dynamics {
            rule(kitchen.old_dynamics).into()
        } else if kitchen.grid.starts().len() != 2 {
            format!("a player count of {}, not 2", kitchen.grid.starts().len())
        } else {
            return Ok(());
        };
        let name = self.kitchen.clone();
        fail!(
            Mismatch,
            "this {} agent was trained for {} under {}; this kitchen has {found}",
            self.algorithm,
            name.unwrap_or_else(|| format!("the kitchen {:?}", self.grid.join("/"))),
            rule(self.old_dynamics)
        )
    }
}

fn rows_with_starts(grid: &Grid) -> Vec<String> {
    let mut rows = grid.rows();
    for (start, digit) in grid.starts().iter().zip(["1", "2"]) {
        let [x, y] = grid.spot_position(start.spot()).map(|it| it as usize);
        rows[y].replace_range(x..=x, digit);
    }
    rows
}

/// A policy for both seats of one kitchen. Clones share the weights.
#[derive(Clone, Debug, PartialEq)]
pub struct TrainedAgent {
    info: AgentInfo,
    pub(super) network: Rc<Network>,
}

impl TrainedAgent {
    /// Keeps only what a file would, so that saving and loading change nothing.
    pub(super) fn new(info: AgentInfo, mut network: Network) -> Self {
        weights::round_as_saved(&mut network);
        Self { info, network: Rc::new(network) }
    }

    /// Reads a safetensors file that [`Self::save`] wrote.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let (info, network) = agent_file::read(bytes).map_err(|error| error.at("agent file"))?;
        Ok(Self { info, network: Rc::new(network) })
    }

    pub fn save(&self) -> Vec<u8> {
        agent_file::write(&self.info, &self.network)
    }

    pub fn info(&self) -> &AgentInfo {
        &self.info
    }

    /// Fails unless the kitchen has the floor plan and cooking rule that it was trained for.
    pub fn agent(&self, kitchen: Rc<Kitchen>) -> Result<NetworkAgent> {
        self.info.check_kitchen(&kitchen)?;
        let encoder = FeatureEncoder::new(self.info.algorithm, kitchen)?;
        Ok(NetworkAgent { network: self.network.clone(), encoder })
    }
}

/// A trained agent in its kitchen. It has no memory, ignores the time step and reuses one buffer.
pub struct NetworkAgent {
    network: Rc<Network>,
    encoder: FeatureEncoder,
}

impl Agent<State> for NetworkAgent {
    fn policy(&mut self, state: &State, player: usize, policy: &mut [f32]) -> Poll<()> {
        let probabilities = self.encoder.forward(&self.network, state, player).policy();
        policy.copy_from_slice(&probabilities.as_array()[..ACTION_COUNT]);
        Poll::Ready(())
    }

    fn is_cacheable(&self) -> bool {
        true
    }
}

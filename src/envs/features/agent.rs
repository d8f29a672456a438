//! A trained agent, its network's input and its file.

use super::{Rules, State};
use crate::discretize::Kind;
use crate::envs::agent_file;
use crate::learn::{Network, Shape, weights};
use crate::ranking::index_of_most;
use crate::rollout::Agent;
use crate::{Result, fail};
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;
use std::task::Poll;

const OBSERVATION: &str = "features";
const OBSERVATION_VERSION: u32 = 1;
/// The network's first weights suit dozens of inputs of 1, so these few must be larger.
const INPUT_GAIN: f64 = 4.0;
/// About as long as this many plain steps.
const COST: usize = 10;

/// Where an agent came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AgentInfo {
    pub algorithm: String,
    pub observation: String,
    pub observation_version: u32,
    pub seed: u64,
    pub steps: u64,
    /// How to make it again.
    pub command: Option<String>,
}

impl AgentInfo {
    pub(super) fn new(seed: u64, steps: u64) -> Self {
        let (algorithm, observation) = ("ppo".into(), OBSERVATION.into());
        let observation_version = OBSERVATION_VERSION;
        Self { algorithm, observation, observation_version, seed, steps, command: None }
    }
}

/// It always plays its first choice, as agents for Gymnasium are evaluated.
pub struct TrainedAgent<R> {
    pub info: AgentInfo,
    network: Network,
    inputs: Vec<f32>,
    rules: PhantomData<R>,
}

impl<R: Rules> TrainedAgent<R> {
    const FILE: agent_file::Kind = agent_file::Kind {
        environment: Some(R::ID),
        version: 2,
        observation_version: OBSERVATION_VERSION,
    };
    pub(super) const SHAPE: Shape = Shape {
        features: R::FEATURES.len() + 1,
        has_hidden_layer: true,
        actions: R::ACTIONS.len(),
    };

    /// Keeps only what a file would, so that saving and loading change nothing.
    pub(super) fn new(info: AgentInfo, mut network: Network) -> Self {
        weights::round_as_saved(&mut network);
        Self { info, network, inputs: Vec::new(), rules: PhantomData }
    }

    pub fn load(bytes: &[u8]) -> Result<Self> {
        let read = || {
            let info: AgentInfo = Self::FILE.read_info(bytes)?;
            if (&*info.algorithm, &*info.observation) != ("ppo", OBSERVATION) {
                fail!(
                    InvalidFile,
                    "it is of another kind; expected a ppo agent that reads {OBSERVATION}"
                );
            }
            Ok(Self::new(info, weights::read(bytes, Self::SHAPE)?))
        };
        read().map_err(|error| error.at("agent file"))
    }

    pub fn save(&self) -> Vec<u8> {
        Self::FILE.write(&self.info, &self.network)
    }
}

impl<R: Rules> Agent<State<R>> for TrainedAgent<R> {
    fn policy(&mut self, state: &State<R>, _: usize, policy: &mut [f32]) -> Poll<()> {
        self.inputs.clear();
        encode::<R>(&state.values, &mut self.inputs);
        let outputs = self.network.forward(&self.inputs);
        let choice = index_of_most((0..policy.len()).map(|action| outputs.get(action).into()));
        policy.fill(0.0);
        policy[choice] = 1.0;
        Poll::Ready(())
    }

    fn cost(&self) -> usize {
        COST
    }
}

/// Each feature in units of its spread, then a constant in place of biases.
pub(super) fn encode<R: Rules>(values: &R::Values, inputs: &mut Vec<f32>) {
    let scaled =
        R::FEATURES.iter().zip(values.as_ref()).map(|(feature, &value)| match feature.kind {
            Kind::Quantity { spread, .. } => value / spread,
            Kind::Flag { .. } => value,
        });
    inputs.extend(scaled.chain([1.0]).map(|input| (INPUT_GAIN * input) as f32));
}

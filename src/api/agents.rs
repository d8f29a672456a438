//! Agents as plain data.

use super::parse_view;
use crate::Result;
use crate::envs::BuiltIn;
use crate::formats::load_graph;
use crate::rollout::external::{Decoding, Model, Queue, Script};
use crate::rollout::{Agent, Uniform};
use crate::surrogate::{Rules, Surrogate};
use serde::Deserialize;
use serde_bytes::ByteBuf;
use serde_json::Value;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum AgentSpec {
    Random,
    Scripted,
    Surrogate(SurrogateSpec),
    /// The user's own code.
    Script,
    /// A saved agent of ours.
    Trained(ByteBuf),
    /// An ONNX model, whose file the caller keeps.
    Model(ModelSpec),
}

#[derive(Deserialize)]
pub struct SurrogateSpec {
    /// A saved graph.
    pub graph: String,
    pub discretizer: Value,
    pub rules: Rules,
}

#[derive(Deserialize)]
pub struct ModelSpec {
    pub encoding: Value,
    pub decoding: Decoding,
}

/// An agent and, if it is external, the queue through which to answer it.
pub type Seated<S> = (Box<dyn Agent<S>>, Option<Queue>);

impl AgentSpec {
    pub fn build<E: BuiltIn>(&self, env: &Rc<E>) -> Result<Seated<E::State>> {
        Ok(match self {
            Self::Random => (Box::new(Uniform), None),
            Self::Scripted => (env.scripted_agent()?, None),
            Self::Trained(file) => (env.trained_agent(file)?, None),
            Self::Surrogate(SurrogateSpec { graph, discretizer, rules }) => {
                let graph = Arc::new(load_graph(graph)?);
                E::check_graph(&graph, discretizer)?;
                let discretizer = super::discretizer(env, discretizer, Some(graph.vocabulary()))?;
                let graph = super::runs::in_spelling_of(&graph, discretizer.vocabulary());
                (Box::new(Surrogate::new(graph, discretizer, *rules)?), None)
            }
            Self::Script => {
                let env = env.clone();
                let script = Script::new(env.actions(), Box::new(move |it| env.state_json(it)));
                let queue = Queue::Script(script.queue.clone());
                (Box::new(script), Some(queue))
            }
            Self::Model(ModelSpec { encoding, decoding }) => {
                let model = Model::new(env.encoder(encoding)?, *decoding, env.action_count());
                let queue = Queue::Model(model.queue.clone());
                (Box::new(model), Some(queue))
            }
        })
    }
}

/// An agent that is asked about one state at a time.
pub struct AnyAgent {
    pub policy: Box<PolicyOfText>,
    pub queue: Option<Queue>,
}

/// Takes a state and a player. It gives None until an external agent has answered.
type PolicyOfText = dyn FnMut(&str, usize) -> Result<Option<Vec<f32>>>;

impl AnyAgent {
    pub(super) fn new<E: BuiltIn>(env: Rc<E>, spec: &AgentSpec) -> Result<Self> {
        let (mut agent, queue) = spec.build(&env)?;
        let policy = move |text: &str, player| {
            let (state, mut policy) =
                (parse_view(&*env, text, player)?, vec![0.0; env.action_count()]);
            Ok(agent.policy(&state, player, &mut policy).is_ready().then_some(policy))
        };
        Ok(Self { policy: Box::new(policy), queue })
    }
}

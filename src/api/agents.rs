//! Agents as plain data.

use super::{Model, ModelSpec, Outside};
use crate::envs::overcooked::respell;
use crate::envs::overcooked::{Kitchen, PredicateSpec, Predicates, ScriptedCook, State};
use crate::formats::load_graph;
use crate::learn::TrainedAgent;
use crate::rollout::{Agent, Discretizer, Uniform};
use crate::surrogate::{Fallback, Strategy, Surrogate};
use crate::{Result, fail};
use serde::Deserialize;
use serde_bytes::ByteBuf;
use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum AgentSpec {
    Random,
    Scripted,
    Surrogate(SurrogateSpec),
    /// The user's own JavaScript.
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
    pub predicates: PredicateSpec,
    pub strategy: Strategy,
    pub fallback: Fallback,
}

impl AgentSpec {
    /// The agent and, if it runs outside, the link through which to answer it.
    pub fn build(&self, kitchen: &Rc<Kitchen>) -> Result<(Box<dyn Agent<State>>, Option<Outside>)> {
        let linked =
            |outside: Outside| (Box::new(outside.clone()) as Box<dyn Agent<State>>, Some(outside));
        Ok(match self {
            Self::Random => (Box::new(Uniform), None),
            Self::Scripted => (Box::new(ScriptedCook::new(kitchen.clone())), None),
            Self::Surrogate(spec) => (Box::new(spec.build(kitchen)?), None),
            Self::Trained(bytes) => {
                (Box::new(TrainedAgent::load(bytes)?.agent(kitchen.clone())?), None)
            }
            Self::Script => linked(Outside::Script(Rc::default())),
            Self::Model(spec) => {
                linked(Outside::Model(Rc::new(RefCell::new(Model::new(kitchen.clone(), *spec)?))))
            }
        })
    }
}

impl SurrogateSpec {
    fn build(&self, kitchen: &Rc<Kitchen>) -> Result<Surrogate<State>> {
        let graph = load_graph(&self.graph)?;
        // The two variants share their names and values, so nothing else would notice.
        let ours = self.predicates.as_published;
        let sources = graph.provenance().sources.iter();
        let mut variants =
            sources.filter_map(|it| it.settings.get("asPublished")?.as_bool()).peekable();
        if variants.peek().is_some() && !variants.any(|theirs| theirs == ours) {
            fail!(
                Mismatch,
                "the graph was fitted with asPublished: {}; expected a discretizer with the same",
                !ours
            );
        }
        let predicates = Rc::new(Predicates::new(kitchen.clone(), &self.predicates)?);
        let graph = match respell(&graph, predicates.vocabulary()) {
            Cow::Owned(respelled) => respelled,
            Cow::Borrowed(_) => graph,
        };
        Surrogate::new(Rc::new(graph), predicates, self.strategy, self.fallback)
    }
}

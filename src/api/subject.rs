//! The state and the action that a question is about, as a caller spells them.

use crate::Result;
use crate::discretize::Situation;
use crate::envs::overcooked::find_action;
use crate::graph::PolicyGraph;
use crate::state::Condition;
use std::sync::Arc;

/// Gives the form of Unicode that a log's names have. The engine's wasm has no room for the tables.
pub type Compose = fn(&str) -> String;

pub struct Subject {
    /// With the bins joined that the state names as one range.
    pub graph: Arc<PolicyGraph>,
    terms: Vec<(String, String)>,
}

impl Subject {
    pub fn new(
        graph: &Arc<PolicyGraph>,
        terms: Vec<(String, String)>,
        compose: Compose,
    ) -> Result<Self> {
        let spelled_for = |graph: &PolicyGraph| match Situation::read(graph.vocabulary(), &terms) {
            Ok(_) => terms.clone(),
            Err(_) => terms.iter().map(|it| (compose(&it.0), compose(&it.1))).collect(),
        };
        let joined = graph.with_bins_joined(&spelled_for(graph))?;
        let graph = joined.map_or_else(|| graph.clone(), Arc::new);
        Ok(Self { terms: spelled_for(&graph), graph })
    }

    pub fn situation(&self) -> Result<Situation<'_>> {
        Situation::read(self.graph.vocabulary(), &self.terms)
    }

    pub fn conditions(&self) -> Result<Vec<Condition>> {
        Ok(self.situation()?.conditions)
    }
}

pub fn action_in(graph: &PolicyGraph, name_or_index: &str, compose: Compose) -> Result<usize> {
    let find = |text: &str| find_action(&graph.vocabulary().actions, text);
    find(name_or_index).or_else(|_| find(&compose(name_or_index)))
}

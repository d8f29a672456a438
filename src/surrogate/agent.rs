use super::coarser::{FEWEST_DECISIONS, Importance};
use crate::graph::{ActionCounts, PolicyGraph};
use crate::rollout::{Agent, Discretizer};
use crate::state::{StateTable, Translation, ValueId, Vocabulary};
use crate::{Result, fail};
use serde::Deserialize;
use std::cell::OnceCell;
use std::rc::Rc;
use std::task::Poll;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    /// Always the usual action.
    Greedy,
    /// Each action as often as the original took it.
    Stochastic,
}

/// What to do in a state in which the original was never seen to act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fallback {
    /// Pool the counts of all the nearest nodes.
    Nearest,
    Uniform,
    /// Leave out the least telling variables, there and wherever counts are thin.
    Coarser,
}

/// Looks up states of another vocabulary in a graph.
pub struct Lookup {
    translation: Translation,
    actions: usize,
    fallback: Fallback,
    /// For `Coarser`, once it is needed.
    importance: OnceCell<Importance>,
}

impl Lookup {
    pub fn new(graph: &PolicyGraph, observed: &Vocabulary, fallback: Fallback) -> Result<Self> {
        let translation = Translation::new(observed, graph.vocabulary())
            .map_err(|error| error.at("the discretizer does not suit the graph"))?;
        let is_playable =
            |name: &String| observed.actions.iter().any(|action| &action.name == name);
        if let Some(action) = graph.vocabulary().actions.iter().find(|it| !is_playable(&it.name)) {
            fail!(
                Mismatch,
                "the graph has the action {:?}; expected only the environment's",
                action.name
            );
        }
        graph.pool(&[])?;
        Ok(Self {
            translation,
            actions: observed.actions.len(),
            fallback,
            importance: OnceCell::new(),
        })
    }

    /// Whether the graph has seen the state, and the counts to play by: none for uniform play.
    pub fn counts(
        &self,
        graph: &PolicyGraph,
        value_of: impl Fn(usize) -> ValueId,
    ) -> (bool, ActionCounts) {
        let state: Vec<_> = self.translation.state(value_of).collect();
        let decisions = graph.find(&state).map_or(0, |node| graph.decisions(node).total());
        let is_seen = decisions > 0;
        let pooled = match self.fallback {
            Fallback::Uniform if !is_seen => None,
            Fallback::Coarser if decisions < FEWEST_DECISIONS => {
                Some(self.importance.get_or_init(|| Importance::of(graph)).counts(graph, &state))
            }
            _ => graph.pool(&state).ok().map(|pool| pool.counts),
        };
        let count = |action| Some(pooled.as_ref()?.of(self.translation.action(action)?));
        (
            is_seen,
            ActionCounts((0..self.actions).map(|action| count(action).unwrap_or(0)).collect()),
        )
    }
}

pub struct Surrogate<S> {
    graph: Rc<PolicyGraph>,
    discretizer: Rc<dyn Discretizer<S>>,
    lookup: Lookup,
    strategy: Strategy,
    values: Vec<ValueId>,
    /// The states met so far and their policies, since finding the nearest nodes takes a full scan.
    met: StateTable,
    policies: Vec<f32>,
}

impl<S> Surrogate<S> {
    pub fn new(
        graph: Rc<PolicyGraph>,
        discretizer: Rc<dyn Discretizer<S>>,
        strategy: Strategy,
        fallback: Fallback,
    ) -> Result<Self> {
        let variables = &discretizer.vocabulary().variables;
        let (values, met) = (vec![0; variables.len()], StateTable::new(variables));
        let lookup = Lookup::new(&graph, discretizer.vocabulary(), fallback)?;
        Ok(Self { graph, discretizer, lookup, strategy, values, met, policies: Vec::new() })
    }

    fn learn_current_state(&mut self) {
        let (_, counts) = self.lookup.counts(&self.graph, |variable| self.values[variable]);
        let (actions, usual) = (counts.0.len(), counts.usual());
        self.policies.extend((0..actions).map(|action| match (usual, self.strategy) {
            (None, _) => 1.0 / actions as f32,
            (Some(usual), Strategy::Greedy) => f32::from(action == usual),
            (Some(_), Strategy::Stochastic) => counts.probability(action) as f32,
        }));
    }
}

impl<S> Agent<S> for Surrogate<S> {
    fn policy(&mut self, state: &S, player: usize, policy: &mut [f32]) -> Poll<()> {
        self.discretizer.describe(state, player, &mut self.values);
        let start = self.met.add(&self.values) * policy.len();
        if start == self.policies.len() {
            self.learn_current_state();
        }
        policy.copy_from_slice(&self.policies[start..][..policy.len()]);
        Poll::Ready(())
    }

    fn is_timeless(&self) -> bool {
        self.discretizer.is_timeless()
    }

    /// An unseen state takes a scan of every node.
    fn cost(&self) -> usize {
        self.graph.nodes().len() / 1000
    }
}

use super::backoff::{FEWEST_DECISIONS, Importance};
use crate::graph::{ActionCounts, PolicyGraph};
use crate::state::{Condition, Translation, Vocabulary};
use crate::{Result, fail};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    /// Always the usual action.
    Greedy,
    /// Each action as often as the original took it.
    Stochastic,
    /// Every legal action equally often, as a baseline.
    Random,
}

/// What to do in a state in which the original was never seen to take a legal action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fallback {
    /// Pool the counts of all the nearest nodes.
    Nearest,
    Uniform,
    /// Leave out the least informative variables, there and wherever counts are thin.
    Coarser,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rules {
    pub strategy: Strategy,
    pub fallback: Fallback,
}

/// From a state and its legal actions to the probability of each action.
///
/// States are in the graph's vocabulary, and actions are in the caller's order.
pub struct SurrogatePolicy {
    pub(super) graph: Arc<PolicyGraph>,
    rules: Rules,
    /// By the caller's action, the graph's. Those past the end are new to the graph too.
    actions: Vec<Option<usize>>,
    /// Computed when `Fallback::Coarser` first needs it.
    importance: Option<Importance>,
    /// The fallback's counts by state and legal actions, since each takes a scan of every node.
    cache: FxHashMap<Vec<u32>, ActionCounts>,
}

impl SurrogatePolicy {
    /// For a caller whose actions begin with the graph's.
    pub fn new(graph: Arc<PolicyGraph>, rules: Rules) -> Result<Self> {
        graph.pool(&[])?;
        let actions = (0..graph.vocabulary().actions.len()).map(Some).collect();
        Ok(Self { graph, rules, actions, importance: None, cache: FxHashMap::default() })
    }

    /// For a caller with a vocabulary of its own. The translation gives its states to the policy.
    pub fn translated(
        graph: Arc<PolicyGraph>,
        rules: Rules,
        observed: &Vocabulary,
    ) -> Result<(Self, Translation)> {
        let translation = Translation::new(observed, graph.vocabulary())
            .map_err(|error| error.at("the discretizer does not suit the graph"))?;
        let actions: Vec<_> =
            (0..observed.actions.len()).map(|it| translation.action(it)).collect();
        let mut known = graph.vocabulary().actions.iter().enumerate();
        if let Some((_, action)) = known.find(|&(index, _)| !actions.contains(&Some(index))) {
            let name = &action.name;
            fail!(Mismatch, "the graph has the action {name:?}; expected only the environment's");
        }
        Ok((Self { actions, ..Self::new(graph, rules)? }, translation))
    }

    pub fn probabilities(&mut self, state: &[Condition], legal: &[bool]) -> Vec<f64> {
        let (_, counts) = self.counts(state, legal);
        let (usual, choices) = (counts.usual(), legal.iter().filter(|&&it| it).count());
        let probability = |(action, &is_legal)| match (usual, self.rules.strategy) {
            (None, _) | (_, Strategy::Random) => f64::from(is_legal) / choices as f64,
            (Some(usual), Strategy::Greedy) => f64::from(action == usual),
            (Some(_), Strategy::Stochastic) => counts.probability(action),
        };
        legal.iter().enumerate().map(probability).collect()
    }

    /// Whether the state has a legal decision of its own, and the legal decisions to play by.
    pub fn counts(&mut self, state: &[Condition], legal: &[bool]) -> (bool, ActionCounts) {
        let graph = &self.graph;
        let playable = |action: usize| (*self.actions.get(action)?).filter(|_| legal[action]);
        let only_legal = |counts: ActionCounts| {
            let count = |action| playable(action).map_or(0, |it| counts.of(it));
            ActionCounts((0..legal.len()).map(count).collect())
        };
        let own = only_legal(graph.watched_and_asked(state));
        let is_seen = own.total() > 0;
        // A tree's nearest states are its coarser ones.
        let fallback = match self.rules.fallback {
            Fallback::Coarser if graph.vocabulary().is_tree() => Fallback::Nearest,
            fallback => fallback,
        };
        let is_enough = match fallback {
            Fallback::Uniform => true,
            Fallback::Nearest => is_seen,
            Fallback::Coarser => own.total() >= FEWEST_DECISIONS,
        };
        if is_enough {
            return (is_seen, own);
        }
        let fall_back = || {
            only_legal(if fallback == Fallback::Coarser {
                self.importance.get_or_insert_with(|| Importance::of(graph)).counts(graph, state)
            } else {
                let actions: Vec<usize> = (0..legal.len()).filter_map(playable).collect();
                let decides = |node| actions.iter().any(|&it| graph.decisions(node).of(it) > 0);
                graph.pooled_decisions(&graph.nearest(state, &decides).1)
            })
        };
        let mut key = vec![u32::MAX; graph.vocabulary().variables.len()];
        state.iter().for_each(|condition| key[condition.variable] = condition.value);
        key.extend(legal.iter().map(|&is_legal| u32::from(is_legal)));
        (is_seen, self.cache.entry(key).or_insert_with(fall_back).clone())
    }
}

//! The policy graph: how often each state was visited, each action taken and each step followed
//! by another. Probabilities are always derived from these counts.
//!
//! A graph that was imported with probabilities alone holds weights in their place. Ratios of
//! weights are as good as ratios of counts, but a weight itself is never shown.

mod asked;
mod counts;
mod entropy;
mod joined_bins;
mod limits;
mod merge;
mod observations;
mod phrases;
mod provenance;
mod search;
mod tally;

pub use asked::Asked;
pub use counts::ActionCounts;
pub use entropy::{Entropy, bits};
pub use limits::{MAX_COUNT, check_edges, check_nodes};
pub use observations::Observations;
pub use phrases::set_phrases;
pub use provenance::{Provenance, Source};
pub use search::Pool;
pub use tally::{Renumbering, Tally};

use crate::state::{Condition, StateTable, Vocabulary, conditions_of};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// The first observation that was reduced to a node's state.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(expecting = "an example with an episode, a step, a player and an observation")]
pub struct Example {
    pub episode: u64,
    pub step: u64,
    pub player: usize,
    pub observation: String,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    /// Counts an episode's final state too, where no decision follows.
    pub visits: u64,
    pub example: Option<Example>,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    action: u32,
    count: u64,
}

/// An edge with its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    pub from: usize,
    pub action: usize,
    pub to: usize,
    pub count: u64,
}

/// A figure is None where the counts came without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Stats {
    pub nodes: usize,
    pub edges: usize,
    pub decisions: Option<u64>,
    pub episodes: Option<u64>,
    /// One agent's episode is one sequence.
    pub sequences: Option<u64>,
}

/// Nodes are in the canonical order of their states, and edges by source, action and target, so
/// equal counts make equal graphs however they were gathered.
#[derive(Clone, Debug)]
pub struct PolicyGraph {
    vocabulary: Vocabulary,
    provenance: Provenance,
    states: StateTable,
    network: DiGraph<Node, Edge>,
    /// By node, then action. Includes decisions whose successor is unknown.
    decisions: Vec<u64>,
    has_counts: bool,
    asked: Vec<Asked>,
    observations: Option<Arc<Observations>>,
}

impl PolicyGraph {
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    pub fn stats(&self) -> Stats {
        let Provenance { episodes, sequences, ref sources } = self.provenance;
        let is_known = sources.iter().all(|source| source.episodes > 0);
        let [episodes, sequences] = [episodes, sequences].map(|count| is_known.then_some(count));
        let (nodes, edges) = (self.network.node_count(), self.network.edge_count());
        Stats { nodes, edges, decisions: self.count(self.total_decisions()), episodes, sequences }
    }

    pub fn total_decisions(&self) -> u64 {
        self.decisions.iter().sum()
    }

    pub fn has_counts(&self) -> bool {
        self.has_counts
    }

    /// Declares that the numbers are weights.
    pub fn without_counts(self) -> Self {
        Self { has_counts: false, ..self }
    }

    /// A number of visits, decisions or transitions as it may be shown: none if it is a weight.
    pub fn count(&self, number: u64) -> Option<u64> {
        self.has_counts.then_some(number)
    }

    /// What one observation weighs. Without counts, the rarest edge stands in for it.
    pub fn unit(&self) -> u64 {
        match self.has_counts {
            true => 1,
            false => self.transitions().map(|edge| edge.count).min().unwrap_or(1),
        }
    }

    /// The vocabulary differs from the graph's own in names and words only.
    pub fn renamed(self, vocabulary: Vocabulary) -> Self {
        Self { vocabulary, ..self }
    }

    pub fn observations(&self) -> Option<&Observations> {
        self.observations.as_deref()
    }

    /// Only a graph that has columns saves them.
    pub fn with_observations(self, observations: Option<Observations>) -> Self {
        Self { observations: observations.map(Arc::new), ..self }
    }

    /// Of all nodes together.
    pub fn visits(&self) -> u64 {
        self.nodes().map(|node| self.node(node).visits).sum()
    }

    pub fn nodes(&self) -> Range<usize> {
        0..self.network.node_count()
    }

    /// The nodes in which the agent was seen to act. The others are dead ends.
    pub fn deciding_nodes(&self) -> impl Iterator<Item = usize> {
        self.nodes().filter(|&node| self.decisions(node).total() > 0)
    }

    pub fn node(&self, node: usize) -> &Node {
        &self.network[NodeIndex::new(node)]
    }

    /// A node's number here is its state's number in the table.
    pub fn states(&self) -> &StateTable {
        &self.states
    }

    pub fn state(&self, node: usize) -> Vec<Condition> {
        conditions_of(self.states.values(node))
    }

    #[inline(always)]
    pub fn decisions(&self, node: usize) -> ActionCounts<&[u64]> {
        let actions = self.vocabulary.actions.len();
        ActionCounts(&self.decisions[node * actions..][..actions])
    }

    pub fn transitions(&self) -> impl Iterator<Item = Transition> {
        self.network.edge_references().map(transition)
    }

    /// In no promised order.
    pub fn transitions_from(&self, node: usize) -> impl Iterator<Item = Transition> {
        self.network.edges(NodeIndex::new(node)).map(transition)
    }
}

fn transition(edge: petgraph::graph::EdgeReference<'_, Edge>) -> Transition {
    let (from, to) = (edge.source().index(), edge.target().index());
    Transition { from, action: edge.weight().action as usize, to, count: edge.weight().count }
}

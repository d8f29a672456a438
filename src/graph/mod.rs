//! The policy graph: how often each state was visited, each action taken and each step followed
//! by another. Probabilities are always derived from these counts.

mod counter;
mod counts;
mod entropy;
mod merge;
mod search;
mod source;
mod tally;

pub use counter::{Counter, Place};
pub use counts::ActionCounts;
pub use entropy::Entropy;
pub use search::Pool;
pub use source::{Provenance, Source};
pub use tally::{MAX_COUNT, MAX_NODES, Tally};

use crate::state::{Condition, StateTable, Vocabulary, conditions_of};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use serde::{Deserialize, Serialize};
use std::ops::Range;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Stats {
    pub nodes: usize,
    pub edges: usize,
    pub decisions: u64,
    pub episodes: u64,
    /// One agent's episode is one sequence.
    pub sequences: u64,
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
}

impl PolicyGraph {
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    pub fn stats(&self) -> Stats {
        Stats {
            nodes: self.network.node_count(),
            edges: self.network.edge_count(),
            decisions: self.decisions.iter().sum(),
            episodes: self.provenance.episodes,
            sequences: self.provenance.sequences,
        }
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

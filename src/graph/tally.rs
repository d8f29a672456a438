use super::{Edge, Example, Node, PolicyGraph, Provenance, check_edges, check_nodes};
use crate::Result;
use crate::ranking;
use crate::rollout::{mix, table_hash};
use crate::state::{StateTable, ValueId, Vocabulary};
use hashbrown::HashTable;
use petgraph::graph::{DiGraph, NodeIndex};

/// Counts being gathered, in any order. Its node numbers hold until `finish`.
pub struct Tally {
    vocabulary: Vocabulary,
    states: StateTable,
    nodes: Vec<Node>,
    decisions: Vec<u64>,
    transitions: HashTable<(Link, u64)>,
}

/// Source, action and target.
type Link = (u32, u32, u32);

#[inline(always)]
fn hash((from, action, to): Link) -> u64 {
    table_hash(mix(mix(0, u64::from(from) << 32 | u64::from(to)), action.into()))
}

impl Tally {
    pub fn new(vocabulary: Vocabulary) -> Self {
        let states = StateTable::new(&vocabulary.variables);
        let (nodes, decisions, transitions) = Default::default();
        Self { vocabulary, states, nodes, decisions, transitions }
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// Counts visits to a state, and returns its node.
    #[inline]
    pub fn visit(&mut self, values: &[ValueId], count: u64) -> usize {
        let node = self.states.add(values);
        if node == self.nodes.len() {
            self.nodes.push(Node::default());
            self.decisions.resize(self.nodes.len() * self.vocabulary.actions.len(), 0);
        }
        self.revisit(node, count);
        node
    }

    #[inline]
    pub fn revisit(&mut self, node: usize, count: u64) {
        self.nodes[node].visits += count;
    }

    #[inline]
    pub fn decide(&mut self, node: usize, action: usize, count: u64) {
        self.decisions[node * self.vocabulary.actions.len() + action] += count;
    }

    /// Counts where decisions led. The decisions themselves are counted by `decide`.
    #[inline]
    pub fn link(&mut self, from: usize, action: usize, to: usize, count: u64) {
        let link = (from as u32, action as u32, to as u32);
        match self.transitions.find_mut(hash(link), |(known, _)| *known == link) {
            Some((_, total)) => *total += count,
            None => {
                self.transitions.insert_unique(hash(link), (link, count), |&(link, _)| hash(link));
            }
        }
    }

    pub fn example_mut(&mut self, node: usize) -> &mut Option<Example> {
        &mut self.nodes[node].example
    }

    pub fn check_size(&self) -> Result<()> {
        let Vocabulary { variables, actions } = &self.vocabulary;
        check_nodes(self.nodes.len(), variables.len(), actions.len())?;
        check_edges(self.transitions.len())
    }

    pub fn finish(mut self, provenance: Provenance) -> Result<PolicyGraph> {
        self.check_size()?;
        let order = ranking::order(self.nodes.len(), &|a, b| self.states.compare(a, b));

        let actions = self.vocabulary.actions.len();
        let mut states = StateTable::new(&self.vocabulary.variables);
        let mut network = DiGraph::with_capacity(order.len(), self.transitions.len());
        let mut decisions = Vec::with_capacity(self.decisions.len());
        let (mut renumbered, mut values) = (vec![0; order.len()], Vec::new());
        for old in order {
            values.clear();
            values.extend(self.states.values(old));
            renumbered[old] = states.add(&values) as u32;
            network.add_node(std::mem::take(&mut self.nodes[old]));
            decisions.extend_from_slice(&self.decisions[old * actions..][..actions]);
        }

        let renumber = |((from, action, to), count): (Link, u64)| {
            ((renumbered[from as usize], action, renumbered[to as usize]), count)
        };
        let mut edges: Vec<_> = self.transitions.into_iter().map(renumber).collect();
        edges.sort_unstable_by_key(|&(key, _)| key);
        for ((from, action, to), count) in edges {
            network.add_edge(NodeIndex::from(from), NodeIndex::from(to), Edge { action, count });
        }
        let vocabulary = self.vocabulary;
        Ok(PolicyGraph { vocabulary, provenance, states, network, decisions, has_counts: true })
    }
}

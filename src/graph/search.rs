//! Finding the nodes that match a state, or come nearest to it.

use super::{ActionCounts, Example, PolicyGraph};
use crate::ranking;
use crate::state::Condition;
use crate::{Result, fail};

/// The nodes nearest to a whole or partial state, with their decisions added up.
pub struct Pool {
    /// How many conditions each node breaks. Zero if the state was seen.
    pub distance: usize,
    pub nodes: Vec<usize>,
    pub counts: ActionCounts,
}

impl PolicyGraph {
    /// The node of a whole state.
    pub fn find(&self, conditions: &[Condition]) -> Option<usize> {
        let is_whole = conditions.len() == self.vocabulary.variables.len();
        let values: Vec<_> = conditions.iter().map(|condition| condition.value).collect();
        is_whole.then(|| self.states.find(&values))?
    }

    /// A test that either leaves unasked is no obstacle.
    pub fn meets(&self, node: usize, conditions: &[Condition]) -> bool {
        conditions.iter().all(|&asked| {
            let own = Condition { value: self.states.value(node, asked.variable), ..asked };
            own == asked || !(self.vocabulary.is_asked(own) && self.vocabulary.is_asked(asked))
        })
    }

    /// Of the nodes that are candidates, those that break the fewest conditions, and how many that
    /// is. In a tree the last tests give way first.
    pub fn nearest(
        &self,
        conditions: &[Condition],
        is_candidate: &dyn Fn(usize) -> bool,
    ) -> (usize, Vec<usize>) {
        if !self.vocabulary.is_tree() {
            return self.states.nearest(conditions, is_candidate);
        }
        let (mut kept, mut distance) = (conditions.to_vec(), 0);
        kept.retain(|&condition| self.vocabulary.is_asked(condition));
        loop {
            let fits = |&node: &usize| is_candidate(node) && self.meets(node, &kept);
            let nodes = Vec::from_iter(self.nodes().filter(fits));
            if !nodes.is_empty() || kept.pop().is_none() {
                return (distance, nodes);
            }
            distance += 1;
        }
    }

    /// The example of the most visited node that matches a whole or partial state.
    pub fn example(&self, conditions: &[Condition]) -> Option<&Example> {
        let matching = self.nodes().filter(|&node| self.meets(node, conditions));
        let with_examples = matching.map(|node| self.node(node)).filter(|it| it.example.is_some());
        with_examples.min_by_key(|node| std::cmp::Reverse(node.visits))?.example.as_ref()
    }

    /// Dead ends count as unseen.
    pub fn pool(&self, conditions: &[Condition]) -> Result<Pool> {
        let (distance, nodes) = match self.find(conditions) {
            Some(node) if self.decisions(node).total() > 0 => (0, vec![node]),
            _ => self.nearest(conditions, &|node| self.decisions(node).total() > 0),
        };
        if nodes.is_empty() {
            fail!(
                EmptyGraph,
                "the graph has no decisions; expected one fitted on at least one step"
            );
        }
        Ok(Pool { distance, counts: self.pooled_decisions(&nodes), nodes })
    }

    pub fn pooled_decisions(&self, nodes: &[usize]) -> ActionCounts {
        let mut counts = ActionCounts::zeros(self.vocabulary.actions.len());
        nodes.iter().for_each(|&node| counts.add(self.decisions(node)));
        counts
    }

    /// Most decisions first, and otherwise in the order given.
    pub fn sort_busiest_first(&self, nodes: &mut [usize]) {
        let totals: Vec<u64> = nodes.iter().map(|&node| self.decisions(node).total()).collect();
        let order = ranking::order(nodes.len(), &|a, b| totals[b].cmp(&totals[a]));
        let sorted: Vec<usize> = order.into_iter().map(|place| nodes[place]).collect();
        nodes.copy_from_slice(&sorted);
    }
}

//! A graph's weightiest states as an absorbing Markov chain, from an episode's start to its end.

use crate::graph::PolicyGraph;

/// Its positions are those of the nodes that it was given, then one for all other nodes, then
/// `start` and `end`. Steps that stay in a state are left out.
#[derive(Clone)]
pub struct Chain {
    pub start: usize,
    pub end: usize,
    /// By source, then target.
    flows: Vec<f64>,
    /// By source: the changes of state that its flows stand for.
    changes: Vec<f64>,
}

impl Chain {
    /// Episodes start at the visits that no step led to, and end at those that no step left.
    pub fn of(graph: &PolicyGraph, nodes: &[usize]) -> Self {
        let (start, end) = (nodes.len() + 1, nodes.len() + 2);
        let mut positions = vec![nodes.len(); graph.nodes().len()];
        nodes.iter().enumerate().for_each(|(position, &node)| positions[node] = position);
        let mut chain =
            Self { start, end, flows: vec![0.0; (end + 1).pow(2)], changes: vec![0.0; end + 1] };

        let mut starts: Vec<u64> = graph.nodes().map(|node| graph.node(node).visits).collect();
        let mut endings = starts.clone();
        for edge in graph.transitions() {
            starts[edge.to] = starts[edge.to].saturating_sub(edge.count);
            endings[edge.from] = endings[edge.from].saturating_sub(edge.count);
            chain.add(positions[edge.from], positions[edge.to], edge.count as f64);
            if edge.from != edge.to {
                chain.changes[positions[edge.from]] += edge.count as f64;
            }
        }
        for (node, &position) in positions.iter().enumerate() {
            chain.add(start, position, starts[node] as f64);
            chain.add(position, end, endings[node] as f64);
        }
        chain
    }

    pub fn flow(&self, from: usize, to: usize) -> f64 {
        self.flows[from * (self.end + 1) + to]
    }

    /// Never zero, so that it can divide.
    pub fn outflow(&self, from: usize) -> f64 {
        (0..=self.end).map(|to| self.flow(from, to)).sum::<f64>().max(1e-9)
    }

    /// Sends what flows into each of these positions on to where it would flow next.
    pub fn bypass(&mut self, positions: std::ops::Range<usize>) {
        for via in positions {
            let outflow = self.outflow(via);
            for from in 0..self.end {
                let share = std::mem::take(&mut self.flows[from * (self.end + 1) + via]) / outflow;
                self.changes[from] += share * self.changes[via];
                (0..=self.end).for_each(|to| self.add(from, to, share * self.flow(via, to)));
            }
        }
    }

    /// By position, how many changes of state are expected before the episode ends.
    pub fn changes_left(mut self) -> Vec<f64> {
        self.bypass(0..self.start);
        (0..self.end).map(|from| self.changes[from] / self.outflow(from)).collect()
    }

    fn add(&mut self, from: usize, to: usize, flow: f64) {
        if from != to {
            self.flows[from * (self.end + 1) + to] += flow;
        }
    }
}

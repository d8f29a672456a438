use super::PolicyGraph;
use serde::Serialize;

/// In bits per step, on the episodes that the graph was fitted on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Entropy {
    pub total: f64,
    /// Uncertainty about the action, given the state.
    pub agent: f64,
    /// Uncertainty about the next state, given the state and the action.
    pub world: f64,
}

impl PolicyGraph {
    pub fn entropy(&self) -> Entropy {
        let visits = self.visits();
        let (mut agent, mut world) = (0.0, 0.0);
        let mut successors = vec![Vec::new(); self.vocabulary.actions.len()];
        for node in self.deciding_nodes() {
            let share = self.node(node).visits as f64 / visits as f64;
            let decisions = self.decisions(node);
            agent += share * bits(decisions.0);
            self.transitions_from(node).for_each(|edge| successors[edge.action].push(edge.count));
            for (action, counts) in successors.iter_mut().enumerate() {
                world += share * decisions.probability(action) * bits(counts);
                counts.clear();
            }
        }
        Entropy { total: agent + world, agent, world }
    }
}

/// The entropy of the shares that some counts give.
pub fn bits(counts: &[u64]) -> f64 {
    let total = counts.iter().sum::<u64>() as f64;
    let shares = counts.iter().filter(|&&count| count > 0).map(|&count| count as f64 / total);
    shares.map(|share| -share * libm::log2(share)).sum()
}

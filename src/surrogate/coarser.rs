//! Backing off to a coarser state, by leaving out the variables that tell least.

use crate::graph::{ActionCounts, PolicyGraph};
use crate::rollout::mix;
use crate::state::Condition;
use rustc_hash::FxHashMap;

/// A state with fewer decisions is thin.
pub const FEWEST_DECISIONS: u64 = 5;

/// A graph's variables, each the most telling of those not yet listed, given those that are.
pub struct Importance(Vec<usize>);

impl Importance {
    pub fn of(graph: &PolicyGraph) -> Self {
        let mut left: Vec<usize> = (0..graph.vocabulary().variables.len()).collect();
        let (mut order, mut keys) = (Vec::new(), vec![1; graph.nodes().len()]);
        while !left.is_empty() {
            let keys_with = |variable: usize| -> Vec<u64> {
                let key = |(node, &key)| mix(key, graph.states().value(node, variable).into());
                keys.iter().enumerate().map(key).collect()
            };
            let doubts = left.iter().map(|&variable| doubt(graph, &keys_with(variable)));
            let least = doubts.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            let variable = left.remove(least.map_or(0, |(index, _)| index));
            keys = keys_with(variable);
            order.push(variable);
        }
        Self(order)
    }

    /// Pools the nodes that agree with the state on as many leading variables as leave enough decisions.
    pub fn counts(&self, graph: &PolicyGraph, state: &[Condition]) -> ActionCounts {
        let given = |&variable: &usize| state.iter().find(|it| it.variable == variable);
        let conditions: Vec<&Condition> = self.0.iter().filter_map(given).collect();
        let zeros = ActionCounts::zeros(graph.vocabulary().actions.len());
        let mut by_agreement = vec![zeros.clone(); conditions.len() + 1];
        for node in graph.nodes() {
            let is_met = |it: &&&Condition| graph.states().value(node, it.variable) == it.value;
            by_agreement[conditions.iter().take_while(is_met).count()].add(graph.decisions(node));
        }
        let mut pooled = zeros;
        for counts in by_agreement.iter().rev() {
            if pooled.total() < FEWEST_DECISIONS {
                pooled.add(ActionCounts(&counts.0));
            }
        }
        pooled
    }
}

/// The entropy of all decisions, in nats, once nodes with equal keys are pooled.
fn doubt(graph: &PolicyGraph, keys: &[u64]) -> f64 {
    let actions = graph.vocabulary().actions.len();
    let (mut starts, mut counts) = (FxHashMap::<u64, u32>::default(), Vec::new());
    for (node, &key) in keys.iter().enumerate() {
        let start = *starts.entry(key).or_insert(counts.len() as u32) as usize;
        counts.resize(counts.len().max(start + actions), 0.0);
        let decisions = graph.decisions(node);
        counts[start..].iter_mut().zip(decisions.0).for_each(|(sum, &count)| *sum += count as f64);
    }
    let weigh = |count: f64| if count > 0.0 { count * count.ln() } else { 0.0 };
    let of_pool =
        |pool: &[f64]| weigh(pool.iter().sum()) - pool.iter().copied().map(weigh).sum::<f64>();
    counts.chunks(actions).map(of_pool).sum()
}

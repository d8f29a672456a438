//! Backing off to a coarser state, by leaving out the variables that are least informative.

use crate::graph::{ActionCounts, PolicyGraph};
use crate::ranking;
use crate::state::Condition;

/// A state with fewer decisions backs off.
pub const FEWEST_DECISIONS: u64 = 5;
/// How many variables are ranked one by one, and how many most rounds try. Trying them all in
/// every round would take quadratic time.
const SHORTLIST: usize = 32;
/// Nodes × variables. A larger graph is ranked by an even sample of its nodes.
const MOST_CELLS: u64 = 4_000_000;

/// A graph's variables in the order of greedy forward selection: each lowers the action's conditional
/// entropy most, given those before it. Any left after the last round follow by their score in it.
pub struct Importance(Vec<usize>);

impl Importance {
    pub fn of(graph: &PolicyGraph) -> Self {
        let variables = graph.vocabulary().variables.len();
        let mut left: Vec<(usize, f64)> = (0..variables).map(|variable| (variable, 0.0)).collect();
        let (mut order, mut pools) = (Vec::new(), vec![sampled_nodes(graph)]);
        for round in 1..=variables.min(SHORTLIST) {
            pools.retain(|pool| can_be_split(graph, pool));
            let tried =
                if round.is_power_of_two() { left.len() } else { left.len().min(SHORTLIST) };
            for (variable, entropy) in &mut left[..tried] {
                *entropy = conditional_entropy(graph, &pools, *variable);
            }
            ranking::sort_by(&mut left[..tried], |a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
            let (best, _) = left.remove(0);
            pools = split(graph, pools, best);
            order.push(best);
        }
        order.extend(left.iter().map(|&(variable, _)| variable));
        Self(order)
    }

    /// Pools the nodes that agree with the state on as many leading variables as leave enough decisions.
    pub fn counts(&self, graph: &PolicyGraph, state: &[Condition]) -> ActionCounts {
        let mut given = vec![None; self.0.len()];
        state.iter().for_each(|condition| given[condition.variable] = Some(condition));
        let conditions: Vec<&Condition> = self.0.iter().filter_map(|&it| given[it]).collect();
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

/// Chosen by multiples of the golden ratio, since a fixed stride could meet one value of a variable only.
fn sampled_nodes(graph: &PolicyGraph) -> Vec<usize> {
    let cells = graph.nodes().len() as u64 * graph.vocabulary().variables.len() as u64;
    let is_sampled = |&node: &usize| {
        u64::from((node as u32).wrapping_mul(0x9E37_79B9)) * cells < MOST_CELLS << 32
    };
    graph.deciding_nodes().filter(is_sampled).collect()
}

/// No variable can lower the entropy of a single node, or of nodes that all take one action.
fn can_be_split(graph: &PolicyGraph, pool: &[usize]) -> bool {
    let counts = graph.pooled_decisions(pool);
    pool.len() > 1 && !counts.0.contains(&counts.total())
}

fn split(graph: &PolicyGraph, pools: Vec<Vec<usize>>, variable: usize) -> Vec<Vec<usize>> {
    let (value, mut parts) = (|&node: &usize| graph.states().value(node, variable), Vec::new());
    for mut pool in pools {
        ranking::sort_by_key(&mut pool, value);
        parts.extend(pool.chunk_by(|a, b| value(a) == value(b)).map(<[usize]>::to_vec));
    }
    parts
}

/// The entropy of the pools' decisions, in nats, given the pool and the variable.
fn conditional_entropy(graph: &PolicyGraph, pools: &[Vec<usize>], variable: usize) -> f64 {
    const UNMET: usize = usize::MAX;
    let actions = graph.vocabulary().actions.len();
    let weigh = |count: u64| if count > 1 { count as f64 * libm::log(count as f64) } else { 0.0 };
    // By value, where its counts start in the pool at hand.
    let mut starts = vec![UNMET; graph.vocabulary().variables[variable].values.len()];
    let (mut met, mut counts, mut entropy) = (Vec::new(), Vec::<u64>::new(), 0.0);
    for pool in pools {
        for &node in pool {
            let value = graph.states().value(node, variable) as usize;
            if starts[value] == UNMET {
                starts[value] = counts.len();
                counts.resize(counts.len() + actions, 0);
                met.push(value);
            }
            let (sums, decisions) = (&mut counts[starts[value]..], graph.decisions(node).0);
            for action in 0..actions {
                sums[action] += decisions[action];
            }
        }
        for part in counts.chunks(actions) {
            entropy += weigh(part.iter().sum()) - part.iter().copied().map(weigh).sum::<f64>();
        }
        counts.clear();
        met.drain(..).for_each(|value| starts[value] = UNMET);
    }
    entropy
}

//! One state, its actions, and where they most often led.

use crate::Result;
use crate::explain::Evidence;
use crate::graph::{ActionCounts, PolicyGraph};
use crate::ranking;
use crate::state::{Change, Condition, NamedState, StateTable};
use serde::Serialize;
use std::cmp::Reverse;

/// Where the decisions lead whose successor is not known, such as the last of an episode.
const UNKNOWN: usize = usize::MAX;

#[derive(Debug, Serialize)]
pub struct Neighbourhood<'a> {
    pub state: NamedState<'a>,
    pub actions: Vec<Branch<'a>>,
    /// The share of the state's decisions that is listed.
    pub shown: f64,
    #[serde(flatten)]
    pub evidence: Evidence<'a>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Branch<'a> {
    pub action: &'a str,
    pub probability: f64,
    pub count: Option<u64>,
    pub successors: Vec<Successor<'a>>,
    /// The probability of this action with no successor on record. Zero if too rare to be listed.
    pub unknown_next: f64,
}

#[derive(Debug, Serialize)]
pub struct Successor<'a> {
    pub state: NamedState<'a>,
    pub changes: Vec<Change<'a>>,
    pub count: Option<u64>,
    /// Of this action and this successor together.
    pub probability: f64,
}

/// Decisions that went the same way.
struct Outcome {
    action: usize,
    /// A node that stands for the successor, or `UNKNOWN`.
    to: usize,
    count: u64,
}

/// The `limit` commonest outcomes of a state. The usual action is always among them, however
/// thinly its successors are spread.
///
/// If `pooled`, they are those of all the nodes that `what` pools, told apart by the variables
/// asked about. Otherwise they are those of the busiest of these nodes.
pub fn neighbourhood<'a>(
    graph: &'a PolicyGraph,
    asked: &[Condition],
    limit: usize,
    pooled: bool,
) -> Result<Neighbourhood<'a>> {
    let (vocabulary, mut pool) = (graph.vocabulary(), graph.pool(asked)?);
    let (mut evidence, mut state) = (Evidence::new(graph, asked, &pool), asked.to_vec());
    if !pooled {
        graph.sort_busiest_first(&mut pool.nodes);
        pool.nodes.truncate(1);
        state = graph.state(pool.nodes[0]);
        pool.counts = ActionCounts(graph.decisions(pool.nodes[0]).0.to_vec());
        evidence.decisions = graph.count(pool.counts.total());
    }
    let (decisions, total) = (&pool.counts, pool.counts.total());
    let share = |count: u64| count as f64 / total as f64;

    let mut edges = outcomes(graph, &pool.nodes, &state, decisions);
    ranking::sort_by_key(&mut edges, |edge| (Reverse(edge.count), edge.action, edge.to));
    let usual = decisions.usual();
    if let Some(usual) = edges.iter().position(|edge| Some(edge.action) == usual) {
        edges[..=usual].rotate_right(1);
    }
    edges.truncate(limit);

    let successor = |edge: &Outcome| {
        let value = |it: &Condition| graph.states().value(edge.to, it.variable);
        let next: Vec<_> = state.iter().map(|it| Condition { value: value(it), ..*it }).collect();
        Successor {
            state: vocabulary.named(&next),
            changes: vocabulary.changes(&state, &next),
            count: graph.count(edge.count),
            probability: share(edge.count),
        }
    };
    let listed = |action: usize, is_known: bool| {
        edges.iter().filter(move |edge| edge.action == action && (edge.to != UNKNOWN) == is_known)
    };
    let branch = |action: usize| Branch {
        action: &vocabulary.actions[action].name,
        probability: decisions.probability(action),
        count: graph.count(decisions.of(action)),
        successors: listed(action, true).map(successor).collect(),
        unknown_next: share(listed(action, false).map(|edge| edge.count).sum()),
    };
    let branches = decisions.ranking().into_iter().map(branch);
    Ok(Neighbourhood {
        state: vocabulary.named(&state),
        actions: branches.filter(|it| !it.successors.is_empty() || it.unknown_next > 0.0).collect(),
        shown: share(edges.iter().map(|edge| edge.count).sum()),
        evidence,
    })
}

/// Where the `decisions` of these nodes led. Successors that agree on the state's variables are one.
fn outcomes(
    graph: &PolicyGraph,
    nodes: &[usize],
    state: &[Condition],
    decisions: &ActionCounts,
) -> Vec<Outcome> {
    let (mut keys, mut key) = (StateTable::open(state.len() + 1), Vec::new());
    let (mut outcomes, mut unlinked) = (Vec::new(), decisions.0.clone());
    for edge in nodes.iter().flat_map(|&node| graph.transitions_from(node)) {
        key.clear();
        key.push(edge.action as u32);
        key.extend(state.iter().map(|it| graph.states().value(edge.to, it.variable)));
        let index = keys.add(&key);
        if index == outcomes.len() {
            outcomes.push(Outcome { action: edge.action, to: edge.to, count: 0 });
        }
        outcomes[index].count += edge.count;
        unlinked[edge.action] -= edge.count;
    }
    let loose_end = |(action, count)| Outcome { action, to: UNKNOWN, count };
    outcomes.extend(unlinked.into_iter().enumerate().map(loose_end));
    outcomes.retain(|outcome| outcome.count > 0);
    outcomes
}

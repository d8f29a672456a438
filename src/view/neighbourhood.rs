//! One state, its actions, and where they most often led.

use crate::Result;
use crate::explain::Evidence;
use crate::graph::{PolicyGraph, Transition};
use crate::ranking;
use crate::state::{Change, Condition, NamedState};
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

/// The `limit` heaviest edges of the busiest node that matches the state or is nearest to it.
/// The usual action is always among them, however thinly its successors are spread.
pub fn neighbourhood<'a>(
    graph: &'a PolicyGraph,
    asked: &[Condition],
    limit: usize,
) -> Result<Neighbourhood<'a>> {
    let (vocabulary, mut pool) = (graph.vocabulary(), graph.pool(asked)?);
    graph.sort_busiest_first(&mut pool.nodes);
    let node = pool.nodes[0];
    let (state, decisions) = (graph.state(node), graph.decisions(node));
    let share = |count: u64| count as f64 / decisions.total() as f64;

    let mut edges: Vec<Transition> = graph.transitions_from(node).collect();
    let mut unlinked = decisions.0.to_vec();
    edges.iter().for_each(|edge| unlinked[edge.action] -= edge.count);
    let loose_end = |(action, count)| Transition { from: node, action, to: UNKNOWN, count };
    edges.extend(unlinked.into_iter().enumerate().map(loose_end).filter(|edge| edge.count > 0));
    ranking::sort_by_key(&mut edges, |edge| (Reverse(edge.count), edge.action, edge.to));
    if let Some(usual) = edges.iter().position(|edge| Some(edge.action) == decisions.usual()) {
        edges[..=usual].rotate_right(1);
    }
    edges.truncate(limit);

    let successor = |edge: &Transition| {
        let next = graph.state(edge.to);
        let changes = vocabulary.changes(&state, &next);
        Successor {
            state: vocabulary.named(&next),
            changes,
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
        evidence: Evidence {
            decisions: graph.count(decisions.total()),
            ..Evidence::new(graph, asked, &pool)
        },
    })
}

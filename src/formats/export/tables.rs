//! The states and the edges as rows, for data frames and graph libraries.

use super::{edges, nodes, state_text};
use crate::explain::describe;
use crate::graph::PolicyGraph;
use crate::state::NamedState;
use serde::Serialize;

#[derive(Serialize)]
pub struct StateRow<'a> {
    values: NamedState<'a>,
    state: String,
    label: String,
    approximate: bool,
    probability: f64,
    visits: Option<u64>,
    decisions: Option<u64>,
    usual: Option<&'a str>,
    /// By action. Empty where the agent never acted.
    shares: Vec<f64>,
}

#[derive(Serialize)]
pub struct EdgeRow<'a> {
    source: usize,
    target: usize,
    action: &'a str,
    probability: f64,
    count: Option<u64>,
}

pub fn state_rows(graph: &PolicyGraph) -> Vec<StateRow<'_>> {
    let vocabulary = graph.vocabulary();
    let row = |(node, probability)| {
        let (state, decisions) = (graph.state(node), graph.decisions(node));
        let words = describe(vocabulary, &state);
        let actions = 0..if decisions.total() > 0 { vocabulary.actions.len() } else { 0 };
        StateRow {
            values: vocabulary.named(&state),
            state: state_text(graph, node),
            label: words.label,
            approximate: words.approximate,
            probability,
            visits: graph.count(graph.node(node).visits),
            decisions: graph.count(decisions.total()),
            usual: decisions.usual().map(|it| vocabulary.actions[it].name.as_str()),
            shares: actions.map(|it| decisions.probability(it)).collect(),
        }
    };
    nodes(graph).map(row).collect()
}

pub fn edge_rows(graph: &PolicyGraph) -> Vec<EdgeRow<'_>> {
    let rows = edges(graph).map(|(edge, probability)| EdgeRow {
        source: edge.from,
        target: edge.to,
        action: &graph.vocabulary().actions[edge.action].name,
        probability,
        count: graph.count(edge.count),
    });
    rows.collect()
}

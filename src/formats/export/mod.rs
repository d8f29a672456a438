//! A graph in other tools' formats. Names are always written as text, never as markup or code.

mod dot;
mod graphml;
mod pgeon;
mod tables;

pub use dot::to_dot;
pub use graphml::to_graphml;
pub use pgeon::{to_cypher, to_pgeon};
pub use tables::{edge_rows, state_rows};

use crate::graph::{PolicyGraph, Transition};
use crate::state::spell_state;

/// Each node, with its share of all visits.
fn nodes(graph: &PolicyGraph) -> impl Iterator<Item = (usize, f64)> {
    let total = graph.visits().max(1) as f64;
    graph.nodes().map(move |node| (node, graph.node(node).visits as f64 / total))
}

/// Each edge, with its share of those that leave its node.
fn edges(graph: &PolicyGraph) -> impl Iterator<Item = (Transition, f64)> {
    let mut leaving = vec![0; graph.nodes().len()];
    graph.transitions().for_each(|edge| leaving[edge.from] += edge.count);
    graph.transitions().map(move |edge| (edge, edge.count as f64 / leaving[edge.from] as f64))
}

/// As questions take it.
fn state_text(graph: &PolicyGraph, node: usize) -> String {
    spell_state(graph.vocabulary().named(&graph.state(node)).0)
}

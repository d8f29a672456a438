//! How well one graph predicts the decisions counted in another.

use super::agent::{Fallback, Lookup};
use crate::Result;
use crate::graph::PolicyGraph;
use serde::Serialize;

/// Added to every count for the log-loss, so that one surprise does not make it infinite.
const PSEUDO_COUNT: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Prediction {
    /// The share of decisions that are the graph's usual action.
    pub agreement: f64,
    /// In bits per decision.
    pub log_loss: f64,
    /// The share of decisions made in states that the graph has no decision for.
    pub unseen: f64,
}

pub fn predict(graph: &PolicyGraph, fresh: &PolicyGraph, fallback: Fallback) -> Result<Prediction> {
    let lookup = Lookup::new(graph, fresh.vocabulary(), fallback)?;
    let actions = fresh.vocabulary().actions.len() as f64;
    let pseudo_count = PSEUDO_COUNT * graph.unit() as f64;
    let (mut agreed, mut bits, mut unseen) = (0.0, 0.0, 0.0);
    for node in fresh.deciding_nodes() {
        let taken = fresh.decisions(node);
        let (is_seen, expected) =
            lookup.counts(graph, |variable| fresh.states().value(node, variable));
        agreed +=
            expected.usual().map_or(taken.total() as f64 / actions, |usual| taken.of(usual) as f64);
        let weight = expected.total() as f64 + pseudo_count * actions;
        for (&taken, &expected) in taken.0.iter().zip(&expected.0) {
            bits -= taken as f64 * ((expected as f64 + pseudo_count) / weight).log2();
        }
        unseen += if is_seen { 0.0 } else { taken.total() as f64 };
    }
    let decisions = fresh.stats().decisions.max(1) as f64;
    Ok(Prediction {
        agreement: agreed / decisions,
        log_loss: bits / decisions,
        unseen: unseen / decisions,
    })
}

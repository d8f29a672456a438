//! How well one graph predicts the decisions counted in another.

use super::{Rules, SurrogatePolicy};
use crate::Result;
use crate::graph::{ActionCounts, PolicyGraph};
use serde::Serialize;
use std::sync::Arc;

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

/// Adds up how well a graph predicts decisions.
pub struct Score {
    pseudo_count: f64,
    decisions: f64,
    agreed: f64,
    bits: f64,
    unseen: f64,
}

impl Score {
    /// `unit` is what one decision weighs in the counts that predict.
    pub fn new(unit: u64) -> Self {
        let pseudo_count = PSEUDO_COUNT * unit as f64;
        Self { pseudo_count, decisions: 0.0, agreed: 0.0, bits: 0.0, unseen: 0.0 }
    }

    /// The decisions `taken` in one state. Only `legal` actions have a count in `expected`.
    pub fn add(&mut self, taken: &[u64], expected: &ActionCounts, legal: &[bool], is_seen: bool) {
        let (usual, choices) = (expected.usual(), legal.iter().filter(|&&it| it).count() as f64);
        let weight = expected.total() as f64 + self.pseudo_count * choices;
        for (action, &times) in taken.iter().enumerate().filter(|it| *it.1 > 0) {
            let (times, count) = (times as f64, *expected.0.get(action).unwrap_or(&0) as f64);
            let by_chance = f64::from(legal[action]) / choices;
            self.decisions += times;
            self.agreed += times * usual.map_or(by_chance, |usual| f64::from(action == usual));
            self.bits -= times * libm::log2((count + self.pseudo_count) / weight);
            self.unseen += if is_seen { 0.0 } else { times };
        }
    }

    pub fn is_empty(&self) -> bool {
        self.decisions == 0.0
    }

    pub fn prediction(&self) -> Prediction {
        let decisions = self.decisions.max(1.0);
        Prediction {
            agreement: self.agreed / decisions,
            log_loss: self.bits / decisions,
            unseen: self.unseen / decisions,
        }
    }
}

pub fn predict(graph: Arc<PolicyGraph>, fresh: &PolicyGraph, rules: Rules) -> Result<Prediction> {
    let mut score = Score::new(graph.unit());
    let (mut policy, translation) = SurrogatePolicy::translated(graph, rules, fresh.vocabulary())?;
    let legal = vec![true; fresh.vocabulary().actions.len()];
    for node in fresh.deciding_nodes() {
        let state: Vec<_> = translation.state(|it| fresh.states().value(node, it)).collect();
        let (is_seen, expected) = policy.counts(&state, &legal);
        score.add(fresh.decisions(node).0, &expected, &legal, is_seen);
    }
    Ok(score.prediction())
}

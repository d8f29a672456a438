//! How much of the behaviour the intentions explain, and how firmly.

use super::{Intentions, is_attributed};
use crate::Result;
use crate::graph::PolicyGraph;
use serde::Serialize;

const CURVE_POINTS: u32 = 100;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Attribution {
    pub commitment: f64,
    /// The states in which the intention is at least the commitment.
    pub state_count: usize,
    /// Their share of all visits: interpretability.
    pub intention_probability: f64,
    /// The mean intention over those visits: reliability.
    pub expected_intention: Option<f64>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Metrics {
    #[serde(flatten)]
    pub attribution: Attribution,
    /// The share of visits in which the desire could be fulfilled.
    pub desire_probability: f64,
    /// How often it then is.
    pub action_probability: Option<f64>,
}

impl Intentions {
    /// By desire.
    pub fn metrics(&self, commitment: f64) -> Vec<Metrics> {
        let graph = &*self.graph;
        let shares = shares_of_visits(graph);
        let mut metrics = Vec::new();
        for intention in &self.each {
            let (desire, mut arising, mut fulfilled) = (&intention.desire, 0.0, 0.0);
            for node in graph.nodes() {
                let chance = desire.chances_in(graph, node)[0];
                if chance == 0.0 {
                    continue;
                }
                let outcomes = desire.outcomes(graph, node);
                let fulfilling = outcomes.iter().find(|outcome| outcome.next.is_none());
                arising += shares[node] * chance;
                fulfilled += shares[node] * fulfilling.map_or(0.0, |it| it.probability);
            }
            metrics.push(Metrics {
                attribution: Attribution::new(&shares, &intention.values, commitment),
                desire_probability: arising,
                action_probability: (arising > 0.0).then(|| f64::min(fulfilled / arising, 1.0)),
            });
        }
        metrics
    }

    /// For the strongest intention of each state, whichever that is.
    pub fn overall(&self, commitment: f64) -> Attribution {
        Attribution::new(&shares_of_visits(&self.graph), &self.strongest(), commitment)
    }

    /// For one desire or the strongest, as the commitment falls from 1 to 0.01.
    pub fn curve(&self, desire: Option<&str>) -> Result<Vec<Attribution>> {
        let values = match desire {
            Some(name) => self.named(name)?.values.clone(),
            None => self.strongest(),
        };
        let shares = shares_of_visits(&self.graph);
        let point =
            |at| Attribution::new(&shares, &values, f64::from(at) / f64::from(CURVE_POINTS));
        Ok((1..=CURVE_POINTS).rev().map(point).collect())
    }

    fn strongest(&self) -> Vec<f64> {
        let in_node = |node| self.each.iter().map(|it| it.values[node]).fold(0.0, f64::max);
        self.graph.nodes().map(in_node).collect()
    }
}

impl Attribution {
    fn new(shares: &[f64], values: &[f64], commitment: f64) -> Self {
        let (mut state_count, mut share, mut sum) = (0, 0.0, 0.0);
        for (&visits, &value) in shares.iter().zip(values) {
            if is_attributed(value, commitment) {
                (state_count, share, sum) = (state_count + 1, share + visits, sum + visits * value);
            }
        }
        let expected_intention = (share > 0.0).then(|| sum / share);
        Self { commitment, state_count, intention_probability: share.min(1.0), expected_intention }
    }
}

fn shares_of_visits(graph: &PolicyGraph) -> Vec<f64> {
    let visits = || graph.nodes().map(|node| graph.node(node).visits as f64);
    let total = visits().sum::<f64>().max(1.0);
    visits().map(|count| count / total).collect()
}

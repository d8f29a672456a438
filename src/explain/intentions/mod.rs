//! Intentions: the probability, in each state, of fulfilling a desire before a deadline.

mod calibration;
mod desire;
mod how;
mod markov_chain;
mod metrics;
mod moment;
mod region;
mod timeline;
mod what;
mod why;

pub use calibration::Calibration;
pub use desire::Desire;
pub use moment::Moment;
pub use region::{Region, Requirement};
pub use timeline::StretchKind;

use super::{Evidence, words};
use crate::graph::PolicyGraph;
use crate::state::Condition;
use crate::{Code, Error, Result};
use std::sync::Arc;

/// A tolerance: many intentions equal a round threshold, but for floating-point error.
const ROUNDING: f64 = 1e-9;

/// Which ways of fulfilling a desire count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// Those of at most so many steps, the fulfilling one included.
    Within(usize),
    /// Those at least this probable, as in the published code.
    Pruned(f64),
}

pub struct Intention {
    desire: Desire,
    /// By node.
    values: Vec<f64>,
    /// The same with one step fewer to go.
    one_step_later: Vec<f64>,
    /// The sum over the paths of probability times length. Empty in the pruned form.
    lengths: Vec<f64>,
}

/// The solved desires of one graph.
pub struct Intentions {
    pub graph: Arc<PolicyGraph>,
    pub form: Form,
    each: Vec<Intention>,
}

impl Intentions {
    pub fn new(graph: Arc<PolicyGraph>, form: Form) -> Self {
        Self { graph, form, each: Vec::new() }
    }

    /// It must have been solved for this graph, in this form.
    pub fn add(&mut self, intention: Intention) {
        self.each.push(intention);
    }

    /// By desire. Nothing follows a dead end, so there they are all zero.
    pub fn of(&self, state: &[Condition]) -> Result<Vec<f64>> {
        let graph = &*self.graph;
        let nodes = match graph.find(state) {
            Some(node) => vec![node],
            None => graph.pool(state)?.nodes,
        };
        Ok(self.each.iter().map(|intention| intention.mean(graph, &nodes)).collect())
    }

    /// What ends an answer about every desire, or about one.
    fn caveat(&self, only: Option<&str>) -> String {
        let desires = self.each.iter().map(|it| &it.desire);
        let estimated =
            desires.filter(|it| it.is_estimated && only.is_none_or(|name| it.name == name));
        match words::list(estimated.map(|it| &it.phrase), "or").as_str() {
            "" => String::new(),
            phrases => {
                format!(" This is an estimate: my states do not tell exactly when I {phrases}.")
            }
        }
    }

    fn named(&self, desire: &str) -> Result<&Intention> {
        let names = self.each.iter().map(|it| it.desire.name.as_str());
        let found = self.each.iter().find(|it| it.desire.name == desire);
        found.ok_or_else(|| Error::unknown(Code::UnknownName, "desire", desire, names))
    }
}

impl Intention {
    fn mean(&self, graph: &PolicyGraph, nodes: &[usize]) -> f64 {
        pooled(graph, nodes, &self.values).min(1.0)
    }

    /// How many steps it takes on average, when it is fulfilled in time.
    fn steps(&self, graph: &PolicyGraph, nodes: &[usize]) -> Option<f64> {
        let probability = self.mean(graph, nodes);
        (probability > 0.0 && !self.lengths.is_empty())
            .then(|| pooled(graph, nodes, &self.lengths) / probability)
    }
}

impl Form {
    /// What follows a probability: `within 10 steps`.
    fn phrase(self) -> String {
        match self {
            Self::Within(steps) => format!("within {}", words::counted(steps, "step")),
            Self::Pruned(_) => "by the likelier paths".into(),
        }
    }
}

fn pooled(graph: &PolicyGraph, nodes: &[usize], by_node: &[f64]) -> f64 {
    let total: f64 = nodes.iter().map(|&node| weight(graph, node)).sum();
    nodes.iter().map(|&node| weight(graph, node) / total * by_node[node]).sum::<f64>()
}

/// A node's weight in a mean over pooled nodes.
fn weight(graph: &PolicyGraph, node: usize) -> f64 {
    graph.node(node).visits.max(1) as f64
}

/// The sentence for "how" or "why". It has an opening only where the state needs a caveat.
fn follow_up(graph: &PolicyGraph, state: &[Condition], evidence: &Evidence, reply: &str) -> String {
    if evidence.substituted || graph.find(state).is_none() {
        return evidence.opening(graph.vocabulary(), state) + reply;
    }
    words::capitalised(reply)
}

fn is_attributed(intention: f64, commitment: f64) -> bool {
    intention > 0.0 && intention >= commitment - ROUNDING
}

/// Keeps the list in falling order of `key`, and equals in the order they came.
fn insert_ranked<T>(list: &mut Vec<T>, item: T, key: fn(&T) -> f64) {
    list.insert(list.partition_point(|other| key(other) >= key(&item)), item);
}

use super::Moment;
use super::region::{Facts, Region, any};
use crate::discretize::Reducer;
use crate::graph::PolicyGraph;
use crate::state::{ValueId, column_index};
use crate::{Result, fail};

/// Taking an action in certain states, and perhaps with a certain result.
#[derive(Clone, Debug, Default)]
pub struct Desire {
    pub name: String,
    /// What follows "I am going to": "open the door".
    pub phrase: String,
    pub when: Region,
    pub unless: Region,
    pub action: usize,
    pub leads_to: Option<Region>,
    /// By node, for what a state leaves open. Empty until `estimate`, and if nothing is open.
    pub estimates: Vec<Estimate>,
    /// Whether its intentions or its metrics rest on those.
    pub is_estimated: bool,
}

/// Among the observations that the graph kept of one state.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    arises: Share,
    /// Of those in which the desire's action was taken.
    arises_in_acting: Share,
    has_result: Share,
}

#[derive(Clone, Copy, Debug, Default)]
struct Share {
    part: f64,
    whole: f64,
}

/// One thing that can happen in a node.
pub(super) struct Outcome {
    pub action: usize,
    /// None if it fulfils the desire.
    pub next: Option<usize>,
    pub probability: f64,
}

impl Share {
    fn add(&mut self, truth: Option<bool>) {
        self.part += f64::from(truth == Some(true));
        self.whole += 1.0;
    }

    fn get(self) -> Option<f64> {
        (self.whole > 0.0).then(|| self.part / self.whole)
    }
}

impl Desire {
    fn arises(&self, facts: Facts) -> Option<bool> {
        any([self.when.has(facts).map(|it| !it), self.unless.has(facts)]).map(|it| !it)
    }

    fn has_result(&self, facts: Facts) -> Option<bool> {
        self.leads_to.as_ref().map_or(Some(true), |result| result.has(facts))
    }

    /// Whether the desire arises in a node, and whether the node is its result.
    fn settled_in(&self, graph: &PolicyGraph, node: usize) -> [Option<bool>; 2] {
        let value = |variable| Some(graph.states().value(node, variable));
        let facts = Facts { graph, value: &value, columns: &[] };
        [self.arises(facts), self.has_result(facts)]
    }

    /// Counts in the graph's observations what its states leave open.
    pub fn estimate(&mut self, graph: &PolicyGraph) -> Result<()> {
        let vocabulary = graph.vocabulary();
        let is_open = |node| self.settled_in(graph, node).contains(&None);
        if vocabulary.columns.is_empty() || !graph.nodes().any(is_open) {
            return Ok(());
        }
        let Some(observations) = graph.observations() else {
            fail!(
                Mismatch,
                "the graph's states do not tell when it holds; expected conditions on their predicates"
            );
        };
        let (reducer, mut sources) = (Reducer::new(vocabulary)?, Vec::new());
        for column in reducer.inputs() {
            sources.push(column_index(&observations.columns, &column.name)?);
        }
        let mut estimates = vec![Estimate::default(); graph.nodes().len()];
        for (row, &action) in observations.rows.iter().zip(&observations.actions) {
            let datum = |&at: &usize| observations.columns[at].decode(row[at].unwrap_or(f64::NAN));
            let moment =
                Moment::observed(&reducer, vocabulary, sources.iter().map(datum).collect());
            let Some(node) = graph.find(&moment.state) else { continue };
            let [arises, has_result] = self.settled_at(graph, &moment);
            estimates[node].arises.add(arises);
            estimates[node].has_result.add(has_result);
            if action == self.action {
                estimates[node].arises_in_acting.add(arises);
            }
        }
        self.estimates = estimates;
        let matters = |node| {
            let mut edges = graph.transitions_from(node).filter(|it| it.action == self.action);
            match self.settled_in(graph, node)[0] {
                None => true,
                Some(arises) => {
                    arises && edges.any(|it| self.settled_in(graph, it.to)[1].is_none())
                }
            }
        };
        self.is_estimated = graph.nodes().any(matters);
        Ok(())
    }

    fn settled_at(&self, graph: &PolicyGraph, moment: &Moment) -> [Option<bool>; 2] {
        let value = |variable| -> Option<ValueId> {
            let at = moment.state.binary_search_by_key(&variable, |it| it.variable);
            Some(moment.state[at.ok()?].value)
        };
        let facts = Facts { graph, value: &value, columns: &moment.columns };
        [self.arises(facts), self.has_result(facts)]
    }

    /// The probabilities that it arises in a node, that it has arisen if its action is taken there,
    /// and that the node is its result.
    pub(super) fn chances_in(&self, graph: &PolicyGraph, node: usize) -> [f64; 3] {
        let [arises, has_result] = self.settled_in(graph, node).map(|it| it.map(f64::from));
        let estimate = self.estimates.get(node).copied().unwrap_or_default();
        [
            arises.or(estimate.arises.get()),
            arises.or(estimate.arises_in_acting.get()).or(estimate.arises.get()),
            has_result.or(estimate.has_result.get()),
        ]
        .map(Option::unwrap_or_default)
    }

    /// None if that takes columns that the moments lack.
    pub(super) fn is_fulfilled_by(
        &self,
        graph: &PolicyGraph,
        moment: &Moment,
        next: Option<&Moment>,
    ) -> Option<bool> {
        if moment.action != Some(self.action) {
            return Some(false);
        }
        let has_result =
            next.map_or(Some(self.leads_to.is_none()), |it| self.settled_at(graph, it)[1]);
        any([self.settled_at(graph, moment)[0], has_result].map(|it| it.map(|it| !it)))
            .map(|it| !it)
    }

    /// A decision whose successor is unknown is taken to have gone like the others of its action.
    pub(super) fn outcomes(&self, graph: &PolicyGraph, node: usize) -> Vec<Outcome> {
        let (decisions, arises) = (graph.decisions(node), self.chances_in(graph, node)[1]);
        let mut followed = vec![0.0; graph.vocabulary().actions.len()];
        graph.transitions_from(node).for_each(|edge| followed[edge.action] += edge.count as f64);

        let (mut outcomes, mut fulfilling) = (Vec::new(), 0.0);
        for edge in graph.transitions_from(node).filter(|edge| edge.count > 0) {
            let action = edge.action;
            let probability = decisions.probability(action) * edge.count as f64 / followed[action];
            let fulfils = match arises > 0.0 && action == self.action {
                true => arises * self.chances_in(graph, edge.to)[2],
                false => 0.0,
            };
            fulfilling += probability * fulfils;
            if fulfils < 1.0 {
                let probability = probability * (1.0 - fulfils);
                outcomes.push(Outcome { action, next: Some(edge.to), probability });
            }
        }
        if self.leads_to.is_none() {
            fulfilling = arises * decisions.probability(self.action);
        }
        if fulfilling > 0.0 {
            outcomes.push(Outcome { action: self.action, next: None, probability: fulfilling });
        }
        outcomes
    }
}

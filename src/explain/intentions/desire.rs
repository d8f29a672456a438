use crate::Result;
use crate::graph::PolicyGraph;
use crate::state::{Condition, Vocabulary};

/// The states that match any one of some partial states.
#[derive(Clone, Debug, Default)]
pub struct Region(pub Vec<Vec<Condition>>);

/// Taking an action in certain states, and perhaps with a certain result.
#[derive(Clone, Debug)]
pub struct Desire {
    pub name: String,
    /// What follows "I am going to": "open the door".
    pub phrase: String,
    pub when: Region,
    pub unless: Region,
    pub action: usize,
    pub leads_to: Option<Region>,
}

/// One thing that can happen in a node.
pub(super) struct Outcome {
    pub action: usize,
    /// None if it fulfils the desire.
    pub next: Option<usize>,
    pub probability: f64,
}

impl Region {
    /// Adds a partial state, and returns those of its conditions that the graph has never met.
    ///
    /// A desire may name a value that the agent never reached, so an unknown value just matches
    /// nothing. It is an error only if the vocabulary `is_complete`, or has it in another case.
    pub fn include(
        &mut self,
        vocabulary: &Vocabulary,
        terms: &[(String, String)],
        is_complete: bool,
    ) -> Result<Vec<String>> {
        let mut unseen = Vec::new();
        for (name, value) in terms {
            let variable = &vocabulary.variables[vocabulary.variable_index(name)?];
            let is_slip = variable.values.iter().any(|it| it.name.eq_ignore_ascii_case(value));
            if !is_complete && !is_slip && variable.find_value(value).is_none() {
                unseen.push(format!("{name} is {value}"));
            }
        }
        if unseen.is_empty() {
            self.0.push(vocabulary.resolve(terms)?);
        }
        Ok(unseen)
    }

    fn has_node(&self, graph: &PolicyGraph, node: usize) -> bool {
        self.0.iter().any(|conditions| graph.meets(node, conditions))
    }

    fn has_state(&self, state: &[Condition]) -> bool {
        self.0.iter().any(|conditions| conditions.iter().all(|it| state.contains(it)))
    }
}

impl Desire {
    pub(super) fn arises_in(&self, graph: &PolicyGraph, node: usize) -> bool {
        self.when.has_node(graph, node) && !self.unless.has_node(graph, node)
    }

    pub(super) fn is_fulfilled_by(
        &self,
        state: &[Condition],
        action: Option<usize>,
        next: Option<&[Condition]>,
    ) -> bool {
        let has_result = |result: &Region| next.is_some_and(|next| result.has_state(next));
        action == Some(self.action)
            && self.when.has_state(state)
            && !self.unless.has_state(state)
            && self.leads_to.as_ref().is_none_or(has_result)
    }

    /// A decision whose successor is unknown is taken to have gone like the others of its action.
    pub(super) fn outcomes(&self, graph: &PolicyGraph, node: usize) -> Vec<Outcome> {
        let (decisions, arises) = (graph.decisions(node), self.arises_in(graph, node));
        let mut followed = vec![0.0; graph.vocabulary().actions.len()];
        graph.transitions_from(node).for_each(|edge| followed[edge.action] += edge.count as f64);

        let (mut outcomes, mut fulfilling) = (Vec::new(), 0.0);
        for edge in graph.transitions_from(node).filter(|edge| edge.count > 0) {
            let action = edge.action;
            let probability = decisions.probability(action) * edge.count as f64 / followed[action];
            let has_result = |result: &Region| result.has_node(graph, edge.to);
            if arises && action == self.action && self.leads_to.as_ref().is_none_or(has_result) {
                fulfilling += probability;
            } else {
                outcomes.push(Outcome { action, next: Some(edge.to), probability });
            }
        }
        if arises && self.leads_to.is_none() {
            fulfilling = decisions.probability(self.action);
        }
        if fulfilling > 0.0 {
            outcomes.push(Outcome { action: self.action, next: None, probability: fulfilling });
        }
        outcomes
    }
}

use super::{Rules, SurrogatePolicy};
use crate::Result;
use crate::discretize::Discretizer;
use crate::graph::PolicyGraph;
use crate::rollout::{Agent, Observation};
use crate::state::{StateTable, Translation, ValueId};
use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;

/// The surrogate policy as an agent of a built-in environment.
pub struct Surrogate<S> {
    discretizer: Rc<dyn Discretizer<S>>,
    translation: Translation,
    policy: SurrogatePolicy,
    values: Vec<ValueId>,
    /// A cache of the states met without a mask, so that a step allocates nothing.
    states: StateTable,
    /// By state and action.
    probabilities: Vec<f32>,
}

impl<S> Surrogate<S> {
    pub fn new(
        graph: Arc<PolicyGraph>,
        discretizer: Rc<dyn Discretizer<S>>,
        rules: Rules,
    ) -> Result<Self> {
        let variables = &discretizer.vocabulary().variables;
        let (values, states) = (vec![0; variables.len()], StateTable::new(variables));
        let (policy, translation) =
            SurrogatePolicy::translated(graph, rules, discretizer.vocabulary())?;
        Ok(Self { discretizer, translation, policy, values, states, probabilities: Vec::new() })
    }

    fn compute(&mut self, legal: &[bool]) -> Vec<f32> {
        let state: Vec<_> = self.translation.state(|variable| self.values[variable]).collect();
        self.policy.probabilities(&state, legal).into_iter().map(|share| share as f32).collect()
    }
}

impl<S: Observation> Agent<S> for Surrogate<S> {
    fn policy(&mut self, state: &S, player: usize, policy: &mut [f32]) -> Poll<()> {
        self.discretizer.describe(state, player, &mut self.values);
        if let Some(mask) = state.mask(player) {
            policy.copy_from_slice(&self.compute(mask));
            return Poll::Ready(());
        }
        let start = self.states.add(&self.values) * policy.len();
        if start == self.probabilities.len() {
            let computed = self.compute(&vec![true; policy.len()]);
            self.probabilities.extend(computed);
        }
        policy.copy_from_slice(&self.probabilities[start..][..policy.len()]);
        Poll::Ready(())
    }

    fn is_cacheable(&self) -> bool {
        self.discretizer.is_cacheable()
    }

    /// An unseen state takes a scan of every node.
    fn cost(&self) -> usize {
        self.policy.graph.nodes().len() / 1000
    }
}

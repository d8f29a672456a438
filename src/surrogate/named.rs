use super::{Prediction, Rules, Score, SurrogatePolicy};
use crate::discretize::{NamedValues, Terms, find_or_add, never_acted, playable};
use crate::graph::PolicyGraph;
use crate::state::{Action, Condition, MAX_ACTIONS, conditions_of};
use crate::{Result, fail};
use std::sync::Arc;

/// The surrogate policy for the user's own code, which gives states by name and masks by number.
pub struct NamedSurrogate {
    policy: SurrogatePolicy,
    values: NamedValues,
    /// The graph's, then those that only the environment has.
    actions: Vec<Action>,
    /// Of the decisions that it was told to judge.
    score: Score,
    /// The number of the action that a mask begins with.
    pub first_number: f64,
}

impl NamedSurrogate {
    pub fn new(graph: Arc<PolicyGraph>, offered: &[Action], rules: Rules) -> Result<Self> {
        Ok(Self {
            policy: SurrogatePolicy::new(graph.clone(), rules)?,
            values: NamedValues::of(graph.vocabulary())?,
            actions: playable(&graph.vocabulary().actions, offered)?,
            score: Score::new(graph.unit()),
            first_number: 0.0,
        })
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The probability of each of `actions`. A mask is by the environment's numbers.
    pub fn policy(&mut self, terms: &Terms, mask: Option<&[u8]>) -> Result<Vec<f64>> {
        let (state, legal) = (self.state(terms)?, self.legal(mask)?);
        Ok(self.policy.probabilities(&state, &legal))
    }

    /// `draw` is a random number from 0 up to 1.
    pub fn choose(&mut self, terms: &Terms, mask: Option<&[u8]>, draw: f64) -> Result<&Action> {
        let (mut total, mut chosen) = (0.0, 0);
        for (action, probability) in self.policy(terms, mask)?.into_iter().enumerate() {
            if probability > 0.0 && total <= draw {
                (total, chosen) = (total + probability, action);
            }
        }
        Ok(&self.actions[chosen])
    }

    /// Whether the graph has a legal decision in this very state.
    pub fn has_seen(&mut self, terms: &Terms, mask: Option<&[u8]>) -> Result<bool> {
        let (state, legal) = (self.state(terms)?, self.legal(mask)?);
        Ok(self.policy.counts(&state, &legal).0)
    }

    /// Compares another agent's decision with the counts that it would have chosen by.
    pub fn judge(&mut self, terms: &Terms, mask: Option<&[u8]>, played: &str) -> Result<()> {
        let state = self.state(terms)?;
        let mut legal = self.legal(mask)?;
        let action = find_or_add(&mut self.actions, played)?;
        legal.resize(self.actions.len(), mask.is_none());
        let mut taken = vec![0; legal.len()];
        taken[action] = 1;
        let (is_seen, expected) = self.policy.counts(&state, &legal);
        self.score.add(&taken, &expected, &legal, is_seen);
        Ok(())
    }

    /// How well the graph predicted the decisions judged.
    pub fn prediction(&self) -> Result<Prediction> {
        if self.score.is_empty() { never_acted() } else { Ok(self.score.prediction()) }
    }

    fn legal(&mut self, mask: Option<&[u8]>) -> Result<Vec<bool>> {
        let Some(mask) = mask else { return Ok(vec![true; self.actions.len()]) };
        if mask.len() > MAX_ACTIONS {
            fail!(Limit, "the action mask has {} actions; the limit is {MAX_ACTIONS}", mask.len());
        }
        if mask.iter().all(|&entry| entry == 0) {
            fail!(InvalidArgument, "the action mask allows nothing; expected a legal action");
        }
        if mask.len() > self.actions.len() {
            let numbered = |position| {
                let number = self.first_number + position as f64;
                let known = self.actions.iter().find(|it| it.number() == Some(number));
                known.cloned().unwrap_or_else(|| Action::plain(&number.to_string()))
            };
            let offered = Vec::from_iter((0..mask.len()).map(numbered));
            self.actions = playable(&self.actions, &offered)?;
        }
        let is_legal = |action: &Action| {
            let index = action.number().map(|it| it - self.first_number);
            let index = index.filter(|it| *it >= 0.0 && it.fract() == 0.0);
            match index.and_then(|index| mask.get(index as usize)) {
                Some(&entry) => Ok(entry != 0),
                None => fail!(
                    Mismatch,
                    "the action mask has {} entries; expected one for the action {:?}",
                    mask.len(),
                    action.name
                ),
            }
        };
        self.actions.iter().map(is_legal).collect()
    }

    /// Leaves out the values that the graph has never met.
    fn state(&mut self, terms: &Terms) -> Result<Vec<Condition>> {
        let mut state = conditions_of(self.values.read(terms)?);
        let variables = &self.policy.graph.vocabulary().variables;
        state.retain(|it| (it.value as usize) < variables[it.variable].values.len());
        Ok(state)
    }
}

//! "Why this action?"

use super::{
    Intention, Intentions, ROUNDING, follow_up, insert_ranked, is_attributed, weight, words,
};
use crate::Result;
use crate::explain::Evidence;
use crate::graph::PolicyGraph;
use crate::state::Condition;
use serde::Serialize;

/// An action that moves an intention by less than this keeps it on course.
const LEAST_CHANGE_SPOKEN: f64 = 0.02;

/// What an action does to one intention.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Effect<'a> {
    pub desire: &'a str,
    pub before: f64,
    /// The intention given the action, with the same deadline. Fulfilment counts as 1.
    pub after: f64,
    /// The probability that the action itself fulfils the desire.
    pub fulfils: f64,
    /// The probability that the intention does not fall.
    pub gain_probability: f64,
    /// Its mean rise in that case.
    pub mean_gain: Option<f64>,
    #[serde(skip)]
    phrase: &'a str,
    /// Higher for a desire that is due sooner. An action may advance several, and serves the soonest.
    #[serde(skip)]
    urgency: f64,
}

#[derive(Debug, Serialize)]
pub struct WhyAnswer<'a> {
    pub action: &'a str,
    /// The desire that the action serves, if any.
    pub purpose: Option<&'a str>,
    /// On each intention that is attributed before or after it, the soonest first.
    pub effects: Vec<Effect<'a>>,
    #[serde(flatten)]
    pub evidence: Evidence<'a>,
    pub text: String,
}

impl Intentions {
    pub fn why(
        &self,
        action: usize,
        state: &[Condition],
        commitment: f64,
    ) -> Result<WhyAnswer<'_>> {
        let graph = &*self.graph;
        let (vocabulary, pool) = (graph.vocabulary(), graph.pool(state)?);
        let is_taken = pool.counts.probability(action) > 0.0;
        let mut effects = Vec::new();
        for intention in self.each.iter().filter(|_| is_taken) {
            let effect = intention.effect(graph, action, &pool.nodes);
            if is_attributed(effect.before.max(effect.after), commitment) {
                insert_ranked(&mut effects, effect, |it| it.fulfils + it.urgency);
            }
        }
        let serves = |it: &&Effect| {
            it.after - it.before > -LEAST_CHANGE_SPOKEN && is_attributed(it.after, commitment)
        };
        let purpose = effects.iter().find(serves);

        let (phrase, deadline) = (&vocabulary.actions[action].phrase, self.form.phrase());
        let shift = |it: &Effect| {
            format!("{} to {} {deadline}", words::percent(it.before), words::percent(it.after))
        };
        let reason = match (purpose, effects.first()) {
            _ if !is_taken => format!("I never {phrase}, so I cannot say what it would be for."),
            (Some(it), _) if it.fulfils >= 0.5 => format!(
                "I {phrase} in order to {}, which happens at once {} of the time.",
                it.phrase,
                words::percent(it.fulfils)
            ),
            (Some(it), _) if it.after - it.before >= LEAST_CHANGE_SPOKEN => format!(
                "I {phrase} in order to {}: it raises the chance from {}.",
                it.phrase,
                shift(it)
            ),
            (Some(it), _) => format!(
                "I {phrase} on my way to {}: it keeps the chance at {} {deadline}.",
                it.phrase,
                words::percent(it.after)
            ),
            (None, Some(it)) => format!(
                "it does not help me to {phrase}: my chance to {} falls from {}.",
                it.phrase,
                shift(it)
            ),
            (None, None) => format!("none of my intentions explains why I {phrase}."),
        };
        let evidence = Evidence::new(graph, state, &pool);
        let text =
            follow_up(graph, state, &evidence, &reason) + &self.caveat(purpose.map(|it| it.desire));
        let (action, purpose) = (&vocabulary.actions[action].name, purpose.map(|it| it.desire));
        Ok(WhyAnswer { action, purpose, effects, evidence, text })
    }
}

impl Intention {
    /// The action must have been taken in one of the nodes.
    fn effect(&self, graph: &PolicyGraph, action: usize, nodes: &[usize]) -> Effect<'_> {
        let before = self.mean(graph, nodes);
        let [mut taken, mut after, mut fulfils, mut gaining, mut gain] = [0.0; 5];
        for &node in nodes {
            taken += weight(graph, node) * graph.decisions(node).probability(action);
            for outcome in self.desire.outcomes(graph, node) {
                if outcome.action != action {
                    continue;
                }
                let share = weight(graph, node) * outcome.probability;
                let value = outcome.next.map_or(1.0, |next| self.one_step_later[next]);
                after += share * value;
                fulfils += if outcome.next.is_none() { share } else { 0.0 };
                if value >= before - ROUNDING {
                    gaining += share;
                    gain += share * f64::max(value - before, 0.0);
                }
            }
        }
        let given_action = |sum: f64| f64::min(sum / taken, 1.0);
        Effect {
            desire: &self.desire.name,
            before,
            after: given_action(after),
            fulfils: given_action(fulfils),
            gain_probability: given_action(gaining),
            mean_gain: (gaining > 0.0).then(|| gain / gaining),
            phrase: &self.desire.phrase,
            urgency: self.steps(graph, nodes).map_or(before, f64::recip),
        }
    }
}

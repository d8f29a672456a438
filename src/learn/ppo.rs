//! The one PPO update.

use super::batch::{Batch, Decision};
use super::network::{Network, Outputs, VALUE};
use super::optimizer::Learner;
use super::settings::Settings;
use super::vector::{self, one_hot, total};
use crate::rollout::Rng;
use wide::f32x8;

pub const MINIBATCH: usize = 512;
/// How far an action's probability may move, as a share, before it earns nothing more.
const CLIP: f32 = 0.2;
/// On half the squared error.
const VALUE_WEIGHT: f32 = 0.5;
/// A decision's chance to be used in an update, for each standard deviation of its advantage.
const CHANCE_PER_ADVANTAGE: f32 = 0.75;

pub struct ActorCritic {
    pub actor: Learner,
    /// Without one, the actor's network also gives the value.
    critic: Option<Learner>,
    entropy_bonus: f32,
    least_chance: f32,
}

impl ActorCritic {
    pub fn new(policy: Network, settings: &Settings, rng: &mut Rng) -> Self {
        let mut like_policy =
            || Network::random(policy.embedding.len(), !policy.hidden.is_empty(), rng);
        let critic = settings.critic.map(|adam| Learner::new(like_policy(), adam));
        let actor = Learner::new(policy, settings.policy);
        Self {
            actor,
            critic,
            entropy_bonus: settings.entropy_bonus,
            least_chance: settings.least_chance,
        }
    }

    /// The probability of each action, and the state's value.
    #[inline]
    pub fn assess(&self, features: &[u32]) -> (f32x8, f32) {
        let outputs = self.actor.network.forward(features);
        let value = match &self.critic {
            Some(critic) => critic.network.forward(features).get(VALUE),
            None => outputs.get(VALUE),
        };
        (outputs.policy(), value)
    }

    /// Adds the gradient of the mean loss over some of a batch's decisions.
    ///
    /// A decision with a small advantage says little, so only some of those are used, with weights
    /// that make up for the rest.
    pub fn accumulate(&mut self, batch: &Batch, minibatch: &[u32]) {
        let shares_value = vector::eight(f32::from(self.critic.is_none()));
        // A decision is used whenever the chances add up to another whole one.
        let mut due = 0.5;
        for &index in minibatch {
            let decision = &batch.decisions[index as usize];
            let chance =
                (decision.advantage.abs() * CHANCE_PER_ADVANTAGE).clamp(self.least_chance, 1.0);
            due += chance;
            if due < 1.0 {
                continue;
            }
            due -= 1.0;
            let features = batch.observations.get(index as usize);
            let weight = vector::eight(1.0 / (chance * minibatch.len() as f32));
            self.actor.accumulate(features, |outputs| {
                let policy = policy_slopes(outputs, decision, self.entropy_bonus);
                weight * (policy + shares_value * value_slopes(outputs, decision))
            });
            if let Some(critic) = &mut self.critic {
                critic.accumulate(features, |outputs| weight * value_slopes(outputs, decision));
            }
        }
    }

    /// Follows the gradients. Only the actor slows down: the critic has to keep up with it.
    pub fn step(&mut self, pace: f32) {
        self.actor.step(pace);
        if let Some(critic) = &mut self.critic {
            critic.step(1.0);
        }
    }
}

/// The derivatives of the clipped surrogate loss, less the entropy bonus.
#[inline]
fn policy_slopes(outputs: Outputs, decision: &Decision, entropy_bonus: f32) -> f32x8 {
    let policy = outputs.policy();
    let ratio = policy.as_array()[decision.action] / decision.probability;
    let is_clipped = (ratio - 1.0) * decision.advantage.signum() > CLIP;
    let push = if is_clipped { 0.0 } else { ratio * decision.advantage };
    // A log-probability plus the entropy is the logit less the mean logit: no logarithm is needed.
    let centred = outputs.0 - vector::eight(total(policy * outputs.0));
    vector::eight(push) * (policy - one_hot(decision.action))
        + vector::eight(entropy_bonus) * policy * centred
}

#[inline]
fn value_slopes(outputs: Outputs, decision: &Decision) -> f32x8 {
    one_hot(VALUE) * vector::eight(VALUE_WEIGHT * (outputs.get(VALUE) - decision.target))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::envs::overcooked::Kitchen;
    use crate::learn::Algorithm;
    use crate::learn::gradient_check::{Reference, assert_gradient, opinionated};
    use crate::learn::observation::Encoder;
    use crate::rollout::episode_rng;
    use std::rc::Rc;

    /// Probability ratio and advantage: both signs, within the clip and beyond either end of it.
    const CASES: [(f32, f32); 6] =
        [(1.1, 1.0), (0.9, -0.7), (1.5, 0.8), (1.5, -1.2), (0.5, -0.4), (0.5, 2.0)];

    fn learner_and_batch(algorithm: Algorithm, least_chance: f32) -> (ActorCritic, Batch) {
        let kitchen = Rc::new(Kitchen::load("cramped_room").unwrap());
        let encoder = Encoder::new(algorithm.observation(), kitchen.clone()).unwrap();
        let settings = Settings { least_chance, entropy_bonus: 0.3, ..Settings::of(algorithm) };
        let rng = &mut episode_rng(1, 0);
        let policy = Network::random(encoder.feature_count(), algorithm.has_hidden_layer(), rng);
        let learner = ActorCritic::new(opinionated(policy), &settings, rng);
        let (mut batch, mut state) = (Batch::default(), kitchen.start().clone());
        for (action, (ratio, advantage)) in CASES.into_iter().enumerate() {
            let (policy, _) = learner.assess(batch.observations.push(&encoder, &state, action % 2));
            let (probability, target) = (policy.as_array()[action] / ratio, 3.0 * advantage);
            let decision =
                Decision { action, probability, advantage, target, ..Decision::default() };
            batch.decisions.push(decision);
            kitchen.apply(&mut state, &[action, 5 - action]);
        }
        (learner, batch)
    }

    fn mean(batch: &Batch, loss: impl Fn(&[u32], &Decision) -> f64) -> f64 {
        let decisions = batch.decisions.iter().enumerate();
        let losses =
            decisions.map(|(index, decision)| loss(batch.observations.get(index), decision));
        losses.sum::<f64>() / batch.decisions.len() as f64
    }

    fn policy_loss(network: &Reference, batch: &Batch) -> f64 {
        mean(batch, |features, decision| {
            let (policy, advantage) = (network.policy(features), f64::from(decision.advantage));
            let ratio = policy[decision.action] / f64::from(decision.probability);
            let entropy: f64 = policy.iter().map(|p| -p * p.ln()).sum();
            -(ratio * advantage).min(ratio.clamp(0.8, 1.2) * advantage) - 0.3 * entropy
        })
    }

    fn value_loss(network: &Reference, batch: &Batch) -> f64 {
        mean(batch, |features, decision| {
            0.25 * (network.outputs(features)[VALUE] - f64::from(decision.target)).powi(2)
        })
    }

    #[test]
    fn the_gradient_of_a_shared_network_matches_finite_differences() {
        let (mut learner, batch) = learner_and_batch(Algorithm::Ppo, 1.0);
        learner.accumulate(&batch, &[0, 1, 2, 3, 4, 5]);
        let Learner { network, gradient, .. } = &learner.actor;
        assert_gradient(network, gradient, |it| policy_loss(it, &batch) + value_loss(it, &batch));
    }

    #[test]
    fn the_gradients_of_an_actor_and_its_critic_match_finite_differences() {
        let (mut learner, batch) = learner_and_batch(Algorithm::PpoWithGail, 1.0);
        learner.accumulate(&batch, &[0, 1, 2, 3, 4, 5]);
        let (actor, critic) = (&learner.actor, learner.critic.as_ref().unwrap());
        assert_gradient(&actor.network, &actor.gradient, |it| policy_loss(it, &batch));
        assert_gradient(&critic.network, &critic.gradient, |it| value_loss(it, &batch));
    }

    #[test]
    fn weights_make_up_for_the_decisions_that_an_update_skips() {
        let (mut learner, batch) = learner_and_batch(Algorithm::Ppo, 0.2);
        // Over 40 repeats, each case's chances add up to a whole number.
        let repeated: Vec<u32> = (0..6).flat_map(|index| [index; 40]).collect();
        learner.accumulate(&batch, &repeated);
        let Learner { network, gradient, .. } = &learner.actor;
        assert_gradient(network, gradient, |it| policy_loss(it, &batch) + value_loss(it, &batch));
    }
}

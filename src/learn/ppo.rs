//! The PPO update.

use super::batch::{Batch, Decision};
use super::network::{Input, Network, Outputs, VALUE};
use super::optimizer::{Adam, Learner};
use super::vector::{self, one_hot, total};
use crate::rollout::Rng;
use wide::f32x8;

pub const MINIBATCH: usize = 512;
/// How far the ratio of an action's new and old probabilities may move from 1.
const CLIP: f32 = 0.2;
/// The weight of the value loss, which is half the squared error.
const VALUE_WEIGHT: f32 = 0.5;
/// A decision's chance to be used in an update, for each standard deviation of its advantage.
const CHANCE_PER_ADVANTAGE: f32 = 0.75;

#[derive(Clone, Copy)]
pub struct Hyperparameters {
    /// Environments played side by side.
    pub envs: usize,
    /// Steps of each environment in one batch.
    pub batch_steps: usize,
    pub discount: f32,
    pub gae_lambda: f32,
    pub epochs: usize,
    /// The chance that an update uses a decision, however small its advantage.
    pub min_chance: f32,
    pub entropy_bonus: f32,
    pub actor: Adam,
    /// For a separate value network. Without one, the actor's network also gives the value.
    pub critic: Option<Adam>,
    /// Batches that train only the critic, so that its first guesses do not spoil a good policy.
    pub frozen_batches: u64,
}

pub struct ActorCritic {
    pub actor: Learner,
    critic: Option<Learner>,
    pub hyper: Hyperparameters,
}

impl ActorCritic {
    pub fn new(policy: Network, hyper: Hyperparameters, rng: &mut Rng) -> Self {
        let critic =
            hyper.critic.map(|adam| Learner::new(Network::random(policy.shape, rng), adam));
        Self { actor: Learner::new(policy, hyper.actor), critic, hyper }
    }

    /// Samples an action for an observation. The decision's reward is for the caller to fill in.
    #[inline]
    pub fn decide(&self, features: &[impl Input], rng: &mut Rng) -> Decision {
        let outputs = self.actor.network.forward(features);
        let value = if self.critic.is_some() { self.value(features) } else { outputs.get(VALUE) };
        let (action, probability) = outputs.sample(rng);
        Decision { action, probability, value, ..Decision::default() }
    }

    pub fn value(&self, features: &[impl Input]) -> f32 {
        self.critic.as_ref().unwrap_or(&self.actor).network.forward(features).get(VALUE)
    }

    /// Adds the gradient of the mean loss over some of a batch's decisions.
    ///
    /// A decision with a small advantage says little, so only some of those are used, with
    /// importance weights that make up for the rest.
    pub fn accumulate(&mut self, batch: &Batch<impl Input>, minibatch: &[u32]) {
        let shares_value = vector::eight(f32::from(self.critic.is_none()));
        // Systematic sampling: a decision is used whenever the sum of the chances passes an integer.
        let mut due = 0.5;
        for &index in minibatch {
            let decision = &batch.decisions[index as usize];
            let chance =
                (decision.advantage.abs() * CHANCE_PER_ADVANTAGE).clamp(self.hyper.min_chance, 1.0);
            due += chance;
            if due < 1.0 {
                continue;
            }
            due -= 1.0;
            let features = batch.observations.get(index as usize);
            let weight = vector::eight(1.0 / (chance * minibatch.len() as f32));
            self.actor.accumulate(features, |outputs| {
                let policy = policy_slopes(outputs, decision, self.hyper.entropy_bonus);
                weight * (policy + shares_value * value_slopes(outputs, decision))
            });
            if let Some(critic) = &mut self.critic {
                critic.accumulate(features, |outputs| weight * value_slopes(outputs, decision));
            }
        }
    }

    /// Only the actor's learning rate is annealed, since the critic has to keep up with it.
    pub fn step(&mut self, rate_factor: f32) {
        self.actor.step(rate_factor);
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
    let weight = if is_clipped { 0.0 } else { ratio * decision.advantage };
    // A log-probability plus the entropy is the logit less the mean logit: no logarithm is needed.
    let centred = outputs.values - vector::eight(total(policy * outputs.values));
    vector::eight(weight) * (policy - one_hot(decision.action))
        + vector::eight(entropy_bonus) * policy * centred
}

#[inline]
fn value_slopes(outputs: Outputs, decision: &Decision) -> f32x8 {
    one_hot(VALUE) * vector::eight(VALUE_WEIGHT * (outputs.get(VALUE) - decision.target))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::gradient_check::{Reference, assert_gradient, test_network};
    use crate::rollout::episode_rng;

    /// Probability ratio and advantage: both signs, within the clip and beyond either end of it.
    const CASES: [(f32, f32); 6] =
        [(1.1, 1.0), (0.9, -0.7), (1.5, 0.8), (1.5, -1.2), (0.5, -0.4), (0.5, 2.0)];

    /// A network with a critic of its own also has a hidden layer.
    fn learner_and_batch(
        actions: usize,
        critic: Option<Adam>,
        min_chance: f32,
    ) -> (ActorCritic, Batch) {
        let hyper = Hyperparameters {
            envs: 1,
            batch_steps: CASES.len(),
            discount: 1.0,
            gae_lambda: 1.0,
            epochs: 1,
            min_chance,
            entropy_bonus: 0.3,
            actor: Adam::DEFAULT,
            critic,
            frozen_batches: 0,
        };
        let policy = test_network(critic.is_some(), actions);
        let learner = ActorCritic::new(policy, hyper, &mut episode_rng(1, 0));
        let mut batch = Batch::default();
        for (case, (ratio, advantage)) in (0..).zip(CASES) {
            let features = batch.observations.push(|active| active.extend(case..case + 10));
            let (policy, action) =
                (learner.actor.network.forward(features).policy(), case as usize % actions);
            let (probability, target) = (policy.as_array()[action] / ratio, 3.0 * advantage);
            let decision =
                Decision { action, probability, advantage, target, ..Decision::default() };
            batch.decisions.push(decision);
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
        for actions in [2, 6] {
            let (mut learner, batch) = learner_and_batch(actions, None, 1.0);
            learner.accumulate(&batch, &[0, 1, 2, 3, 4, 5]);
            let loss = |it: &Reference| policy_loss(it, &batch) + value_loss(it, &batch);
            assert_gradient(&learner.actor.network, &learner.actor.gradient, loss);
        }
    }

    #[test]
    fn the_gradients_of_an_actor_and_its_critic_match_finite_differences() {
        let (mut learner, batch) = learner_and_batch(6, Some(Adam::DEFAULT), 1.0);
        learner.accumulate(&batch, &[0, 1, 2, 3, 4, 5]);
        let (actor, critic) = (&learner.actor, learner.critic.as_ref().unwrap());
        assert_gradient(&actor.network, &actor.gradient, |it| policy_loss(it, &batch));
        assert_gradient(&critic.network, &critic.gradient, |it| value_loss(it, &batch));
    }

    #[test]
    fn weights_make_up_for_the_decisions_that_an_update_skips() {
        let (mut learner, batch) = learner_and_batch(6, None, 0.2);
        // Over 40 repeats, each case's chances add up to a whole number.
        let repeated: Vec<u32> = (0..6).flat_map(|index| [index; 40]).collect();
        learner.accumulate(&batch, &repeated);
        let Learner { network, gradient, .. } = &learner.actor;
        assert_gradient(network, gradient, |it| policy_loss(it, &batch) + value_loss(it, &batch));
    }
}

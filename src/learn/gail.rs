//! What GAIL adds to PPO: behavioural cloning, and a discriminator that gives the reward.

use super::batch::{Batch, Observations};
use super::network::{Input, Network, Outputs, Shape};
use super::optimizer::{Adam, Learner};
use super::vector::{self, one_hot, sigmoid};
use crate::rollout::Rng;
use rand::RngExt;
use std::ops::Range;
use wide::f32x8;

/// Demonstrated decisions in one step of cloning.
const CLONING_BATCH: usize = 128;
const WARM_START_EPOCHS: usize = 10;
/// Decisions from each side in one step of the discriminator.
const DISCRIMINATOR_BATCH: usize = 256;
const REWARD_SCALE: f32 = 0.1;
const MAX_LOGIT: f32 = 5.0;

/// The decisions to imitate. There must be at least one.
#[derive(Default)]
pub struct Demonstrations<I = u32> {
    pub observations: Observations<I>,
    pub actions: Vec<u8>,
}

impl<I> Demonstrations<I> {
    fn draw(&self, rng: &mut Rng) -> (&[I], usize) {
        let index = rng.random_range(0..self.actions.len());
        (self.observations.get(index), self.actions[index].into())
    }
}

pub struct Gail<I> {
    demonstrations: Demonstrations<I>,
    /// One logit for each action: high where a demonstrator, not the policy, would take it.
    discriminator: Learner,
}

impl<I: Input> Gail<I> {
    pub fn new(demonstrations: Demonstrations<I>, shape: Shape, rng: &mut Rng) -> Self {
        let network = Network::random(Shape { has_hidden_layer: true, ..shape }, rng);
        Self { demonstrations, discriminator: Learner::new(network, Adam::DEFAULT) }
    }

    /// How many steps of cloning come before the first batch.
    pub fn warm_start_steps(&self) -> usize {
        (WARM_START_EPOCHS * self.demonstrations.actions.len()).div_ceil(CLONING_BATCH)
    }

    /// Adds the gradient of `weight` times the cross-entropy on a few demonstrated decisions.
    pub fn accumulate_cloning(&self, actor: &mut Learner, weight: f32, rng: &mut Rng) {
        let weight = vector::eight(weight / CLONING_BATCH as f32);
        for _ in 0..CLONING_BATCH {
            let (features, action) = self.demonstrations.draw(rng);
            actor.accumulate(features, |outputs| weight * cloning_slopes(outputs, action));
        }
    }

    /// One step towards telling demonstrated decisions from those of the batch.
    pub fn train_discriminator(&mut self, batch: &Batch<I>, rng: &mut Rng) {
        let weight = vector::eight(0.5 / DISCRIMINATOR_BATCH as f32);
        for _ in 0..DISCRIMINATOR_BATCH {
            let (expert_features, expert_action) = self.demonstrations.draw(rng);
            let played = rng.random_range(0..batch.decisions.len());
            for (features, action, label) in [
                (expert_features, expert_action, 1.0),
                (batch.observations.get(played), batch.decisions[played].action, 0.0),
            ] {
                let slopes = |outputs: Outputs| weight * logistic_slopes(outputs, action, label);
                self.discriminator.accumulate(features, slopes);
            }
        }
        self.discriminator.step(1.0);
    }

    /// Rewards each of these decisions by how much it looks like a demonstrated one.
    pub fn reward(&self, batch: &mut Batch<I>, decisions: Range<usize>) {
        for index in decisions {
            let outputs = self.discriminator.network.forward(batch.observations.get(index));
            let decision = &mut batch.decisions[index];
            let logit = outputs.get(decision.action);
            decision.reward = REWARD_SCALE * logit.clamp(-MAX_LOGIT, MAX_LOGIT);
        }
    }
}

/// The derivatives of the cross-entropy.
fn cloning_slopes(outputs: Outputs, action: usize) -> f32x8 {
    outputs.policy() - one_hot(action)
}

/// The derivatives of the logistic loss on one action's logit.
fn logistic_slopes(outputs: Outputs, action: usize, label: f32) -> f32x8 {
    one_hot(action) * vector::eight(sigmoid(outputs.get(action)) - label)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::gradient_check::{Reference, assert_gradient, test_network};

    const FEATURES: [u32; 6] = [0, 2, 3, 5, 8, 9];
    const ACTION: usize = 3;

    fn check_gradient(slopes: impl FnOnce(Outputs) -> f32x8, loss: impl Fn(&Reference) -> f64) {
        let mut learner = Learner::new(test_network(true, 6), Adam::DEFAULT);
        learner.accumulate(&FEATURES, slopes);
        assert_gradient(&learner.network, &learner.gradient, loss);
    }

    #[test]
    fn the_gradient_of_cloning_matches_finite_differences() {
        let cross_entropy = |network: &Reference| -network.policy(&FEATURES)[ACTION].ln();
        check_gradient(|outputs| cloning_slopes(outputs, ACTION), cross_entropy);
    }

    #[test]
    fn the_gradient_of_the_discriminator_matches_finite_differences() {
        for (label, sign) in [(1.0, -1.0), (0.0, 1.0)] {
            let loss = |it: &Reference| (sign * it.outputs(&FEATURES)[ACTION]).exp().ln_1p();
            check_gradient(|outputs| logistic_slopes(outputs, ACTION, label), loss);
        }
    }
}

//! What GAIL adds to PPO: demonstrations, cloning them, and a discriminator that pays the reward.

use super::batch::Batch;
use super::network::{Network, Outputs};
use super::observation::{Encoder, Observations};
use super::optimizer::Learner;
use super::settings::GENTLE;
use super::vector::{self, one_hot, sigmoid};
use crate::envs::overcooked::{ACTION_COUNT, Game, Kitchen};
use crate::rollout::Rng;
use crate::{Result, fail};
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
/// Their observations are kept, at about 160 bytes a step.
const MAX_DEMONSTRATED_STEPS: usize = 1_000_000;

pub struct Imitation {
    observations: Observations,
    actions: Vec<u8>,
    /// One logit for each action: high where a demonstrator, not the policy, would take it.
    discriminator: Learner,
}

impl Imitation {
    pub fn new(
        games: &[Game],
        kitchen: &Kitchen,
        encoder: &Encoder,
        rng: &mut Rng,
    ) -> Result<Self> {
        check(games, kitchen)?;
        let (mut observations, mut actions) = (Observations::default(), Vec::new());
        for game in games {
            let mut state = game.start.clone();
            for step in game.actions.chunks_exact(2) {
                observations.push(encoder, &state, 0);
                observations.push(encoder, &state, 1);
                actions.extend(step);
                kitchen.apply(&mut state, &[step[0].into(), step[1].into()]);
            }
        }
        let network = Network::random(encoder.feature_count(), true, rng);
        Ok(Self { observations, actions, discriminator: Learner::new(network, GENTLE) })
    }

    /// How many steps of cloning come before the first game.
    pub fn warm_start_steps(&self) -> usize {
        (WARM_START_EPOCHS * self.actions.len()).div_ceil(CLONING_BATCH)
    }

    /// Adds the gradient of `weight` times the cross-entropy on a few demonstrated decisions.
    pub fn accumulate_cloning(&self, actor: &mut Learner, weight: f32, rng: &mut Rng) {
        let weight = vector::eight(weight / CLONING_BATCH as f32);
        for _ in 0..CLONING_BATCH {
            let (features, action) = self.draw(rng);
            actor.accumulate(features, |outputs| weight * cloning_slopes(outputs, action));
        }
    }

    /// One step towards telling demonstrated decisions from those of the batch.
    pub fn train_discriminator(&mut self, batch: &Batch, rng: &mut Rng) {
        let weight = vector::eight(0.5 / DISCRIMINATOR_BATCH as f32);
        for _ in 0..DISCRIMINATOR_BATCH {
            let shown = rng.random_range(0..self.actions.len());
            let played = rng.random_range(0..batch.decisions.len());
            for (features, action, label) in [
                (self.observations.get(shown), self.actions[shown].into(), 1.0),
                (batch.observations.get(played), batch.decisions[played].action, 0.0),
            ] {
                let slopes = |outputs: Outputs| weight * logistic_slopes(outputs, action, label);
                self.discriminator.accumulate(features, slopes);
            }
        }
        self.discriminator.step(1.0);
    }

    /// Pays each of these decisions by how much it looks like a demonstrated one.
    pub fn reward(&self, batch: &mut Batch, decisions: Range<usize>) {
        for index in decisions {
            let outputs = self.discriminator.network.forward(batch.observations.get(index));
            let decision = &mut batch.decisions[index];
            let logit = outputs.get(decision.action);
            decision.reward = REWARD_SCALE * logit.clamp(-MAX_LOGIT, MAX_LOGIT);
        }
    }

    fn draw(&self, rng: &mut Rng) -> (&[u32], usize) {
        let index = rng.random_range(0..self.actions.len());
        (self.observations.get(index), self.actions[index].into())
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

fn check(games: &[Game], kitchen: &Kitchen) -> Result<()> {
    for (index, Game { start, actions }) in games.iter().enumerate() {
        let fits = start.cooks().len() == 2
            && start.items.len() == kitchen.start().items.len()
            && start.cooks().iter().all(|cook| cook.pose.index() < kitchen.grid.pose_count());
        if !fits {
            fail!(Mismatch, "demonstrations[{index}] was played in another kitchen");
        }
        if actions.len() % 2 != 0 || actions.iter().any(|&it| usize::from(it) >= ACTION_COUNT) {
            fail!(InvalidArgument, "demonstrations[{index}]: expected two actions, 0 to 5, a step");
        }
    }
    match games.iter().map(Game::steps).sum() {
        0 => fail!(InvalidArgument, "gail has no demonstrations; expected games to imitate"),
        1..=MAX_DEMONSTRATED_STEPS => Ok(()),
        steps => fail!(
            Limit,
            "the demonstrations have {steps} steps; the limit is {MAX_DEMONSTRATED_STEPS}"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::gradient_check::{Reference, assert_gradient, opinionated};
    use crate::rollout::episode_rng;

    const FEATURES: [u32; 6] = [0, 2, 3, 5, 8, 9];
    const ACTION: usize = 3;

    fn check_gradient(slopes: impl FnOnce(Outputs) -> f32x8, loss: impl Fn(&Reference) -> f64) {
        let network = opinionated(Network::random(10, true, &mut episode_rng(2, 0)));
        let mut learner = Learner::new(network, GENTLE);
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

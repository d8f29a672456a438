//! The one PPO update.

use super::batch::{Batch, Decision};
use super::network::{Network, Pass, VALUE};
use super::optimizer::Learner;
use super::settings::Settings;
use super::vector::{one_hot, total};
use crate::rollout::Rng;
use wide::f32x8;

pub const MINIBATCH: usize = 512;
/// How far an action's probability may move, as a share, before it earns nothing more.
const CLIP: f32 = 0.2;
/// On half the squared error.
const VALUE_WEIGHT: f32 = 0.5;

pub struct ActorCritic {
    pub actor: Learner,
    /// Without one, the actor's network also gives the value.
    critic: Option<Learner>,
    entropy_bonus: f32,
}

impl ActorCritic {
    pub fn new(policy: Network, settings: &Settings, rng: &mut Rng) -> Self {
        let mut like_policy =
            || Network::random(policy.embedding.len(), !policy.hidden.is_empty(), rng);
        let critic = settings.critic.map(|adam| Learner::new(like_policy(), adam));
        let actor = Learner::new(policy, settings.policy);
        Self { actor, critic, entropy_bonus: settings.entropy_bonus }
    }

    /// The probability of each action, and the state's value.
    #[inline]
    pub fn assess(&self, features: &[u32]) -> (f32x8, f32) {
        let pass = self.actor.network.forward(features);
        let value = match &self.critic {
            Some(critic) => critic.network.forward(features).output(VALUE),
            None => pass.output(VALUE),
        };
        (pass.policy(), value)
    }

    /// Adds the gradient of the mean loss over some of a batch's decisions.
    pub fn accumulate(&mut self, batch: &Batch, minibatch: &[u32]) {
        let weight = f32x8::splat(1.0 / minibatch.len() as f32);
        let shares_value = f32x8::splat(f32::from(self.critic.is_none()));
        let samples = minibatch.iter().map(|&index| {
            (batch.observations.get(index as usize), &batch.decisions[index as usize])
        });
        for (features, decision) in samples.clone() {
            self.actor.accumulate(features, |pass| {
                let policy = policy_slopes(pass, decision, self.entropy_bonus);
                weight * (policy + shares_value * value_slopes(pass, decision))
            });
        }
        if let Some(critic) = &mut self.critic {
            for (features, decision) in samples {
                critic.accumulate(features, |pass| weight * value_slopes(pass, decision));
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
fn policy_slopes(pass: &Pass, decision: &Decision, entropy_bonus: f32) -> f32x8 {
    let policy = pass.policy();
    let ratio = policy.as_array()[decision.action] / decision.probability;
    let is_clipped = (ratio - 1.0) * decision.advantage.signum() > CLIP;
    let push = if is_clipped { 0.0 } else { ratio * decision.advantage };
    // A log-probability plus the entropy is the logit less the mean logit: no logarithm is needed.
    let centred = pass.outputs - f32x8::splat(total(policy * pass.outputs));
    f32x8::splat(push) * (policy - one_hot(decision.action))
        + f32x8::splat(entropy_bonus) * policy * centred
}

#[inline]
fn value_slopes(pass: &Pass, decision: &Decision) -> f32x8 {
    one_hot(VALUE) * f32x8::splat(VALUE_WEIGHT * (pass.output(VALUE) - decision.target))
}

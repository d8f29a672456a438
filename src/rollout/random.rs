use super::Agent;
use rand::{RngExt, SeedableRng};
use std::task::Poll;

/// Named, because rand's default generators may change between versions and platforms.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// An episode's own random stream, the same whichever worker plays it.
pub fn episode_rng(seed: u64, episode: u64) -> Rng {
    let base: u64 = Rng::seed_from_u64(seed).random();
    Rng::seed_from_u64(base.wrapping_add(episode))
}

/// Draws an action. It always uses one random number, so that two agents played from one seed
/// meet the same luck.
#[inline]
pub fn sample(policy: &[f32], rng: &mut Rng) -> usize {
    let draw: f32 = rng.random();
    let (mut total, mut action) = (0.0, 0);
    for probability in policy {
        total += probability;
        action += usize::from(total <= draw);
    }
    if action < policy.len() {
        return action;
    }
    // Rounding left the total just under the draw.
    policy.iter().rposition(|&probability| probability > 0.0).unwrap_or(0)
}

/// Plays every action equally often.
pub struct Uniform;

impl<S> Agent<S> for Uniform {
    fn policy(&mut self, _: &S, _: usize, policy: &mut [f32]) -> Poll<()> {
        policy.fill(1.0 / policy.len() as f32);
        Poll::Ready(())
    }
}

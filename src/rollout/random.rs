//! Seeding. An episode's random numbers depend only on the seed and the episode's number, so any
//! worker plays it alike.

use rand::{RngExt, SeedableRng};

/// Named, because rand's default generators may change between versions and platforms.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// The stream from which an episode's actions are sampled.
pub fn episode_rng(seed: u64, episode: u64) -> Rng {
    let base: u64 = Rng::seed_from_u64(seed).random();
    Rng::seed_from_u64(base.wrapping_add(episode))
}

/// The environment has a stream of its own, so that recorded actions replay without their agents.
pub fn environment_rng(seed: u64, episode: u64) -> Rng {
    substream(seed, episode, 0, 0)
}

/// A number from 0 up to 1, by its position in one of an episode's streams. It serves callers that
/// keep no generator, such as agents written in JavaScript.
pub fn draw(seed: u64, episode: u64, stream: u64, position: u64) -> f64 {
    substream(seed, episode, stream, position).random()
}

fn substream(seed: u64, episode: u64, stream: u64, position: u64) -> Rng {
    let base: u64 = episode_rng(seed, episode).random();
    episode_rng(base.wrapping_add(stream), position)
}

/// Draws an action. It always uses one random number, so that the episodes of two agents with one
/// seed stay paired.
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

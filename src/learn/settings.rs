//! The numbers that make each algorithm.

use super::Algorithm;
use super::optimizer::Adam;

#[derive(Clone, Copy)]
pub struct Settings {
    /// Games played side by side.
    pub games: usize,
    /// Steps of each game in one batch.
    pub batch_steps: usize,
    /// The share of games that begin in a random state.
    pub random_starts: f32,
    /// The reward for the kitchen's best soup.
    pub soup_reward: f32,
    /// The share of training over which the shaped rewards fade out.
    pub shaping_until: f32,
    pub discount: f32,
    /// λ of generalised advantage estimation.
    pub trace_decay: f32,
    pub epochs: usize,
    /// That an update uses a decision, however small its advantage. At 1 it uses them all.
    pub least_chance: f32,
    pub entropy_bonus: f32,
    pub policy: Adam,
    /// For a value network of its own. Without one, the policy's network also gives the value.
    pub critic: Option<Adam>,
    /// Batches that train only the critic, so that its first guesses do not spoil a good policy.
    pub frozen_batches: u64,
}

/// For the networks with a hidden layer.
pub const GENTLE: Adam =
    Adam { rate: 1e-3, memory: 0.999, epsilon: 1e-6, weight_decay: 0.0, max_norm: None };

const PPO: Settings = Settings {
    games: 64,
    batch_steps: 32,
    random_starts: 0.8,
    soup_reward: 2.0,
    shaping_until: 0.6,
    discount: 0.99,
    trace_decay: 0.9,
    epochs: 1,
    least_chance: 0.2,
    // Held to the end, which keeps the play varied and the agent's graph rich.
    entropy_bonus: 0.1,
    policy: Adam { rate: 4e-3, memory: 0.99, epsilon: 1e-5, weight_decay: 0.0, max_norm: None },
    critic: None,
    frozen_batches: 0,
};

const PPO_WITH_GAIL: Settings = Settings {
    games: 32,
    batch_steps: 128,
    random_starts: 0.0,
    soup_reward: 1.0,
    shaping_until: 0.5,
    discount: 0.99,
    trace_decay: 0.95,
    epochs: 3,
    least_chance: 1.0,
    entropy_bonus: 0.01,
    policy: Adam { max_norm: Some(0.5), ..GENTLE },
    critic: Some(Adam { max_norm: Some(1.0), ..GENTLE }),
    frozen_batches: 5,
};

const GAIL: Settings = Settings {
    soup_reward: 0.0,
    discount: 0.97,
    epochs: 2,
    entropy_bonus: 0.0,
    policy: Adam { weight_decay: 0.1, ..PPO_WITH_GAIL.policy },
    ..PPO_WITH_GAIL
};

impl Settings {
    pub fn of(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::Ppo => PPO,
            Algorithm::Gail => GAIL,
            Algorithm::PpoWithGail => PPO_WITH_GAIL,
        }
    }

    /// Steps in one batch, over all games.
    pub fn steps_per_batch(&self) -> usize {
        self.games * self.batch_steps
    }
}

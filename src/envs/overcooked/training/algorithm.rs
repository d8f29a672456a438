//! The three algorithms, and the settings that make each.

use super::features::FeatureSet;
use crate::learn::{Adam, Hyperparameters};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    /// Self-play, for the score.
    Ppo,
    /// Imitates recorded games, and never sees the score.
    Gail,
    /// Plays for the score beside a frozen GAIL agent, whose weights it starts from.
    PpoWithGail,
}

impl Algorithm {
    pub const ALL: [Self; 3] = [Self::Ppo, Self::Gail, Self::PpoWithGail];
    /// In the order of `ALL`.
    pub const NAMES: [&str; 3] = ["ppo", "gail", "ppo-with-gail"];

    pub(super) fn settings(self) -> &'static Settings {
        match self {
            Self::Ppo => &PPO,
            Self::Gail => &GAIL,
            Self::PpoWithGail => &PPO_WITH_GAIL,
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

pub struct Settings {
    pub default_steps: u64,
    pub features: FeatureSet,
    pub has_hidden_layer: bool,
    /// The share of games that begin in a random state.
    pub random_starts: f32,
    /// The reward for the kitchen's best soup.
    pub soup_reward: f32,
    /// The share of training over which the shaped rewards fade out.
    pub shaping_until: f32,
    pub hyper: Hyperparameters,
}

const PPO: Settings = Settings {
    default_steps: 3_000_000,
    features: FeatureSet::Plain,
    has_hidden_layer: false,
    random_starts: 0.8,
    soup_reward: 2.0,
    shaping_until: 0.6,
    hyper: Hyperparameters {
        envs: 64,
        batch_steps: 32,
        discount: 0.99,
        gae_lambda: 0.9,
        epochs: 1,
        min_chance: 0.2,
        // Never annealed, which keeps the play varied and the agent's graph rich.
        entropy_bonus: 0.1,
        actor: Adam { learning_rate: 4e-3, beta2: 0.99, epsilon: 1e-5, ..Adam::DEFAULT },
        critic: None,
        frozen_batches: 0,
    },
};

const PPO_WITH_GAIL: Settings = Settings {
    default_steps: 1_200_000,
    features: FeatureSet::Guided,
    has_hidden_layer: true,
    random_starts: 0.0,
    soup_reward: 1.0,
    shaping_until: 0.5,
    hyper: Hyperparameters {
        envs: 32,
        batch_steps: 128,
        discount: 0.99,
        gae_lambda: 0.95,
        epochs: 3,
        min_chance: 1.0,
        entropy_bonus: 0.01,
        actor: Adam { max_norm: Some(0.5), ..Adam::DEFAULT },
        critic: Some(Adam { max_norm: Some(1.0), ..Adam::DEFAULT }),
        frozen_batches: 5,
    },
};

const GAIL: Settings = Settings {
    default_steps: 800_000,
    soup_reward: 0.0,
    hyper: Hyperparameters {
        discount: 0.97,
        epochs: 2,
        entropy_bonus: 0.0,
        actor: Adam { weight_decay: 0.1, ..PPO_WITH_GAIL.hyper.actor },
        ..PPO_WITH_GAIL.hyper
    },
    ..PPO_WITH_GAIL
};

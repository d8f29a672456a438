use crate::Result;
use crate::discretize::Feature;
use crate::learn::{Adam, Hyperparameters};
use crate::rollout::Rng;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// All that is particular to one environment.
pub trait Rules: Default + 'static {
    const ID: &str;
    const FEATURES: &[Feature];
    /// What follows "I will". An action's name is its position.
    const ACTIONS: &[&str];
    /// The step that truncates an episode.
    const HORIZON: u32;
    const STEPS_PER_SECOND: u32;
    const LEARNING: Learning;

    /// An array with a number for each feature.
    type Values: AsRef<[f64]> + AsMut<[f64]> + Copy + Default;
    /// What the agent cannot see. Its fields join the features in a state's JSON.
    type Hidden: Clone + Default + Serialize + DeserializeOwned;

    fn start(rng: &mut Rng) -> (Self::Values, Self::Hidden);

    /// Returns the reward, and whether the episode has terminated.
    fn step(
        values: &mut Self::Values,
        hidden: &mut Self::Hidden,
        action: usize,
        rng: &mut Rng,
    ) -> (f64, bool);

    /// For a state that the user wrote.
    fn check(_hidden: &Self::Hidden) -> Result<()> {
        Ok(())
    }

    /// Whether the features could be seen together.
    fn is_possible(_values: &Self::Values, _hidden: &Self::Hidden) -> bool {
        true
    }

    /// How promising a state is. A learner is paid for each rise, where rewards alone are too rare.
    fn potential(_values: &Self::Values) -> f64 {
        0.0
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct NothingHidden {}

/// How PPO trains in an environment.
pub struct Learning {
    pub default_steps: u64,
    /// Brings returns to a few units, which the critic reaches quickly.
    pub reward_scale: f64,
    pub hyper: Hyperparameters,
}

impl Learning {
    pub const HYPER: Hyperparameters = Hyperparameters {
        envs: 16,
        batch_steps: 128,
        discount: 0.99,
        gae_lambda: 0.95,
        epochs: 4,
        min_chance: 1.0,
        entropy_bonus: 0.01,
        actor: Adam { max_norm: Some(0.5), ..Adam::DEFAULT },
        critic: Some(Adam { learning_rate: 2e-3, max_norm: Some(1.0), ..Adam::DEFAULT }),
        frozen_batches: 0,
    };
}

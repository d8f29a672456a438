//! Training cooks: PPO, GAIL, and PPO beside a GAIL partner.

mod agent;
mod agent_file;
mod algorithm;
mod features;
mod recipe_values;
mod scoreboard;
mod shaping;
mod starts;
mod trainer;
mod training_envs;

pub use agent::TrainedAgent;
pub use algorithm::Algorithm;
pub use trainer::{Trainer, Training};

//! Training agents for Overcooked: PPO, GAIL, and PPO beside a GAIL partner.
//!
//! All three share one network, one optimiser and one update. They differ in their settings, in
//! what they observe and in where the reward comes from.

mod agent;
mod algorithm;
mod batch;
mod file;
#[cfg(test)]
mod gradient_check;
mod imitation;
mod menu;
mod network;
mod observation;
mod optimizer;
mod ppo;
mod practice;
mod scoreboard;
mod settings;
mod shaping;
mod starts;
mod trainer;
mod vector;

pub use agent::{AgentInfo, NetworkAgent, TrainedAgent};
pub use algorithm::Algorithm;
pub use observation::Observation;
pub use trainer::{Progress, Trainer, Training};

//! What the environments of one agent and a few named numbers share: CartPole, MountainCar and
//! LunarLander. Each gives its [`Rules`], and [`FeatureEnv`] makes a built-in environment of them.

mod agent;
pub mod counterfactual;
mod env;
mod rules;
mod state;
mod survey;
mod training;

pub use agent::{AgentInfo, TrainedAgent};
pub use env::FeatureEnv;
pub use rules::{Learning, NothingHidden, Rules};
pub use state::State;
pub use survey::Survey;
pub use training::Trainer;

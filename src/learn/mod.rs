//! PPO and GAIL, which share one network, one optimizer and one update.
//!
//! An environment supplies the features of its states, and its rewards, through [`TrainingEnvs`].

mod batch;
mod gail;
#[cfg(test)]
mod gradient_check;
mod network;
mod optimizer;
mod ppo;
mod training_loop;
pub(crate) mod vector;
pub mod weights;

pub use batch::{Batch, Observations};
pub use gail::Demonstrations;
pub use network::{Network, Outputs, Shape};
pub use optimizer::Adam;
pub use ppo::{ActorCritic, Hyperparameters};
pub use training_loop::{AnyTrainer, MAX_TRAINING_STEPS, Progress, TrainingEnvs, TrainingLoop};

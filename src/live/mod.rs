//! Counting and playing in an environment whose rules run elsewhere, in the user's own code.
//!
//! States and actions arrive by name, and nobody has listed the names beforehand.

mod actions;
mod chooser;
mod counter;
mod reader;

pub use actions::playable;
pub use chooser::Chooser;
pub use counter::OpenCounter;

use crate::rollout::episode_rng;
use crate::{Result, fail};
use rand::RngExt;

/// A variable's name and its value's, for each variable.
pub type Terms = [(String, String)];

fn never_acted<T>() -> Result<T> {
    fail!(EmptyGraph, "the watched player never acted; expected at least one decision")
}

/// The number at one position of one of an episode's random streams, from 0 up to 1.
pub fn draw(seed: u64, episode: u64, stream: u64, position: u64) -> f64 {
    let base: u64 = episode_rng(seed, episode).random();
    episode_rng(base.wrapping_add(stream), position).random()
}

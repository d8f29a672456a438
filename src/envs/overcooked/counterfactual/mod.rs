//! "Why didn't you do this?", tested on the agent: the smallest edits of a kitchen that make the
//! action its most probable one.

mod answer;
mod edit;
mod search;

pub use answer::{Answer, Verdict};
pub use search::{Question, Search};

use crate::envs::overcooked::ACTION_COUNT;

type Policy = [f32; ACTION_COUNT];

/// The action's probability over that of its strongest rival. Above 1 it is the most probable.
fn lead(policy: &Policy, action: usize) -> f32 {
    let rivals = policy.iter().enumerate().filter(|&(rival, _)| rival != action);
    policy[action] / rivals.map(|(_, &it)| it).fold(f32::MIN_POSITIVE, f32::max)
}

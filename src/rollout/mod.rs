//! Environments, agents and discretizers, and the one loop that plays episodes.

mod episodes;
mod memo;
mod random;

pub use episodes::{Episodes, Observer, Return, Rollout, Status};
pub use memo::{Fingerprint, MEMO_CAPACITY, Note, mix, table_hash};
pub use random::{Rng, Uniform, episode_rng, sample};

use crate::state::{ValueId, Vocabulary};
use std::task::Poll;

/// The rules of a game. The state is kept apart, so that many episodes can share them.
pub trait Environment {
    type State: Clone + Fingerprint;

    fn players(&self) -> usize;
    fn action_count(&self) -> usize;
    fn start(&self) -> &Self::State;
    /// Applies one action for each player.
    fn advance(&self, state: &mut Self::State, actions: &[usize]) -> Outcome;
}

/// What one step paid the whole team, and whether it was the last.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub sparse: f64,
    pub shaped: f64,
    pub ended: bool,
}

pub trait Agent<S> {
    /// Writes the probability of each action.
    ///
    /// An agent that runs outside notes the question and returns `Pending`. It is asked the same
    /// again once the loop's caller has fetched the answer.
    fn policy(&mut self, state: &S, player: usize, policy: &mut [f32]) -> Poll<()>;

    /// Whether it reads no more than a state's fingerprint covers, so that an answer can be kept.
    fn is_timeless(&self) -> bool {
        false
    }

    /// About how many plain steps one answer can take as long as. A slice of work is that much shorter.
    fn cost(&self) -> usize {
        0
    }
}

/// Reduces what one player sees to a value for each variable.
pub trait Discretizer<S> {
    fn vocabulary(&self) -> &Vocabulary;
    fn describe(&self, state: &S, player: usize, values: &mut [ValueId]);
    /// Whether it reads no more than a state's fingerprint covers.
    fn is_timeless(&self) -> bool {
        false
    }
    /// The state as text, for a node to keep.
    fn example(&self, state: &S) -> String;
}

use super::Rng;

/// The rules of a game. The state is kept apart, so that many episodes can share them.
pub trait Environment {
    type State: Observation;

    fn players(&self) -> usize;
    /// At most 256.
    fn action_count(&self) -> usize;
    fn reset(&self, rng: &mut Rng) -> Self::State;
    /// Applies one action for each player.
    fn step(&self, state: &mut Self::State, actions: &[usize], rng: &mut Rng) -> Outcome;
}

/// What the episode loop needs to know of a state.
pub trait Observation: Clone + 'static {
    /// A 64-bit hash of everything but the time step and the history. None where states hardly
    /// ever recur, so that caching would be wasted.
    fn cache_key(&self) -> Option<u64> {
        None
    }

    /// A copy that is only to be looked at. It may lack what no agent sees.
    fn as_seen(&self) -> Self {
        self.clone()
    }

    /// Which of a player's actions are legal, of which there must be one. None if all are.
    fn mask(&self, _player: usize) -> Option<&[bool]> {
        None
    }
}

/// What one step paid the whole team, and whether it ended the episode.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Outcome {
    pub reward: f64,
    /// A reward for progress, which helps a learner but is no part of the score.
    pub shaping: f64,
    /// The episode reached an end of its own.
    pub terminated: bool,
    /// A time limit cut it short.
    pub truncated: bool,
}

//! Recorded games.

use super::{Kitchen, State};

/// A start and every action after it. The rules give back the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub start: State,
    /// Step by step, one action for each player.
    pub actions: Vec<u8>,
}

impl Game {
    pub fn steps(&self) -> usize {
        self.actions.len() / self.start.cooks().len()
    }

    /// Calls `after_step` with the actions, the state they led to and the score so far.
    /// Returns the final score.
    pub fn replay(
        &self,
        kitchen: &Kitchen,
        mut after_step: impl FnMut(&[usize], &State, f64),
    ) -> f64 {
        let (mut state, mut score, mut actions) = (self.start.clone(), 0.0, Vec::new());
        for step in self.actions.chunks(state.cooks().len()) {
            actions.clear();
            actions.extend(step.iter().map(|&action| usize::from(action)));
            score += kitchen.apply(&mut state, &actions).sparse.iter().sum::<f64>();
            after_step(&actions, &state, score);
        }
        score
    }
}

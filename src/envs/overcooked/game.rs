//! Recorded games.

use super::{Kitchen, State};
use crate::rollout::Observer;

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
            score += kitchen.step(&mut state, &actions).sparse.iter().sum::<f64>();
            after_step(&actions, &state, score);
        }
        score
    }

    /// Shows the game to an observer, as if it were being played.
    pub fn show(&self, kitchen: &Kitchen, episode: u64, observer: &mut impl Observer<State>) {
        let mut track = observer.begin(episode, &self.start);
        self.replay(kitchen, |actions, state, _| observer.step(&mut track, actions, state));
        observer.end(track);
    }
}

/// Keeps the games that it watches.
#[derive(Default)]
pub struct GameRecorder {
    /// In the order begun.
    pub games: Vec<Game>,
}

impl Observer<State> for GameRecorder {
    type Track = usize;

    fn begin(&mut self, _: u64, state: &State) -> usize {
        self.games.push(Game { start: state.clone(), actions: Vec::new() });
        self.games.len() - 1
    }

    fn step(&mut self, game: &mut usize, actions: &[usize], _: &State) {
        self.games[*game].actions.extend(actions.iter().map(|&action| action as u8));
    }
}

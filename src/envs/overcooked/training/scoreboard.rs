//! The score for a learning curve. Training games would flatter it, as many begin with soup in
//! hand, so evaluation episodes run beside them from the kitchen's own start.

use crate::envs::overcooked::{Kitchen, State};
use crate::rollout::Rng;

const EPISODES_AVERAGED: usize = 4;
/// A longer episode is cut here and its score scaled up, or the curve would have few points.
const MAX_EPISODE_STEPS: u32 = 1000;

pub struct Scoreboard {
    /// A separate generator, so that keeping score has no effect on training.
    pub rng: Rng,
    pub episode: usize,
    pub state: State,
    steps: u32,
    score: f64,
    recent: Vec<f64>,
}

impl Scoreboard {
    pub fn new(kitchen: &Kitchen, rng: Rng) -> Self {
        let state = kitchen.start().clone();
        Self { rng, episode: 0, state, steps: 0, score: 0.0, recent: Vec::new() }
    }

    pub fn recent_score(&self) -> Option<f64> {
        (!self.recent.is_empty())
            .then(|| self.recent.iter().sum::<f64>() / self.recent.len() as f64)
    }

    pub fn step(&mut self, kitchen: &Kitchen, actions: [usize; 2]) {
        self.score += kitchen.apply(&mut self.state, &actions).sparse.iter().sum::<f64>();
        self.steps += 1;
        if self.steps < kitchen.horizon.min(MAX_EPISODE_STEPS) {
            return;
        }
        if self.recent.len() == EPISODES_AVERAGED {
            self.recent.remove(0);
        }
        self.recent.push(self.score * f64::from(kitchen.horizon) / f64::from(self.steps));
        self.state = kitchen.start().clone();
        (self.episode, self.steps, self.score) = (self.episode + 1, 0, 0.0);
    }
}

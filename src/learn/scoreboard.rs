//! The score for a learning curve. Practice games would flatter it, as many begin with soup in
//! hand, so a real episode runs beside them.

use super::network::Network;
use super::practice::Practice;
use crate::envs::overcooked::{ACTION_COUNT, Kitchen, State};
use crate::rollout::{Environment, Rng, sample};
use std::collections::VecDeque;
use std::rc::Rc;

const EPISODES_AVERAGED: usize = 4;
/// A longer episode is cut here and its score scaled up, or the curve would have few points.
const LONGEST_EPISODE: u32 = 1000;

pub struct Scoreboard {
    kitchen: Rc<Kitchen>,
    /// Its own, so that keeping score has no effect on training.
    rng: Rng,
    episode: usize,
    state: State,
    steps: u32,
    score: f64,
    recent: VecDeque<f64>,
}

impl Scoreboard {
    pub fn new(kitchen: Rc<Kitchen>, rng: Rng) -> Self {
        let state = kitchen.start().clone();
        Self { kitchen, rng, episode: 0, state, steps: 0, score: 0.0, recent: VecDeque::new() }
    }

    pub fn recent_score(&self) -> Option<f64> {
        (!self.recent.is_empty())
            .then(|| self.recent.iter().sum::<f64>() / self.recent.len() as f64)
    }

    pub fn play(&mut self, steps: usize, learner: &Network, practice: &Practice) {
        let (length, mut features) = (self.kitchen.horizon.min(LONGEST_EPISODE), Vec::new());
        for _ in 0..steps {
            let networks = practice.seated(learner, self.episode);
            let actions = [0, 1].map(|seat| {
                features.clear();
                practice.encoder.encode(&self.state, seat, &mut features);
                let policy = networks[seat].forward(&features).policy();
                sample(&policy.as_array()[..ACTION_COUNT], &mut self.rng)
            });
            self.score += self.kitchen.step(&mut self.state, &actions, &mut self.rng).reward;
            self.steps += 1;
            if self.steps == length {
                self.end_episode();
            }
        }
    }

    fn end_episode(&mut self) {
        if self.recent.len() == EPISODES_AVERAGED {
            self.recent.pop_front();
        }
        self.recent.push_back(self.score * f64::from(self.kitchen.horizon) / f64::from(self.steps));
        self.state = self.kitchen.start().clone();
        (self.episode, self.steps, self.score) = (self.episode + 1, 0, 0.0);
    }
}

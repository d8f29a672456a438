//! The games that a learner plays, side by side.

use super::algorithm::Settings;
use super::features::FeatureEncoder;
use super::scoreboard::Scoreboard;
use super::shaping::{ShapedKitchen, TeamReward};
use super::starts::RandomStarts;
use crate::envs::overcooked::{Kitchen, State};
use crate::learn::{ActorCritic, Batch, Network, Observations, TrainingEnvs};
use crate::rollout::Rng;
use rand::RngExt;

/// Between two batches, each game starts afresh with this chance.
const RESTART_CHANCE: f32 = 0.32;
/// Training steps for each step of the scoreboard's episodes.
const STEPS_PER_SCORED_STEP: usize = 20;

pub struct TrainingKitchens {
    rules: ShapedKitchen,
    starts: RandomStarts,
    settings: &'static Settings,
    encoder: FeatureEncoder,
    /// Takes one seat of each game. Without one, the learner takes both.
    partner: Option<Network>,
    games: Vec<State>,
    pub scoreboard: Scoreboard,
}

impl TrainingKitchens {
    pub fn new(
        kitchen: &Kitchen,
        encoder: FeatureEncoder,
        partner: Option<Network>,
        settings: &'static Settings,
        scoreboard: Scoreboard,
    ) -> Self {
        let (rules, starts) = (ShapedKitchen::new(kitchen), RandomStarts::new(kitchen));
        let games = vec![kitchen.start().clone(); settings.hyper.envs];
        Self { rules, starts, settings, encoder, partner, games, scoreboard }
    }
}

/// The partner, if it has this seat. It changes seats from one game to the next.
fn in_seat(partner: &Option<Network>, game: usize, seat: usize) -> Option<&Network> {
    partner.as_ref().filter(|_| seat != game % 2)
}

impl TrainingEnvs for TrainingKitchens {
    type Input = u32;

    fn lanes(&self) -> usize {
        self.games.len() * if self.partner.is_some() { 1 } else { 2 }
    }

    fn step(&mut self, learner: &ActorCritic, trained: f32, batch: &mut Batch, rng: &mut Rng) {
        let shaping = (1.0 - trained / self.settings.shaping_until).max(0.0);
        for (game, state) in self.games.iter_mut().enumerate() {
            let (mut actions, first) = ([0; 2], batch.decisions.len());
            for (seat, action) in actions.iter_mut().enumerate() {
                if let Some(partner) = in_seat(&self.partner, game, seat) {
                    (*action, _) = self.encoder.forward(partner, state, seat).sample(rng);
                    continue;
                }
                let features = self.encoder.push(state, seat, &mut batch.observations);
                let decision = learner.decide(features, rng);
                *action = decision.action;
                batch.decisions.push(decision);
            }
            let TeamReward { served, shaped } = self.rules.step(state, actions);
            let reward = self.settings.soup_reward * (served + shaping * shaped);
            batch.decisions[first..].iter_mut().for_each(|decision| decision.reward = reward);
        }
    }

    fn values(&self, learner: &ActorCritic) -> Vec<f32> {
        let (mut values, mut observations) = (Vec::new(), Observations::default());
        for (game, state) in self.games.iter().enumerate() {
            for seat in (0..2).filter(|&seat| in_seat(&self.partner, game, seat).is_none()) {
                values.push(learner.value(self.encoder.push(state, seat, &mut observations)));
            }
        }
        values
    }

    fn end_batch(&mut self, policy: &Network, rng: &mut Rng) {
        let (kitchen, board) = (&self.rules.kitchen, &mut self.scoreboard);
        for _ in 0..self.games.len() * self.settings.hyper.batch_steps / STEPS_PER_SCORED_STEP {
            let actions = [0, 1].map(|seat| {
                let network = in_seat(&self.partner, board.episode, seat).unwrap_or(policy);
                self.encoder.forward(network, &board.state, seat).sample(&mut board.rng).0
            });
            board.step(kitchen, actions);
        }
        for game in &mut self.games {
            if rng.random::<f32>() < RESTART_CHANCE {
                *game = match rng.random::<f32>() < self.settings.random_starts {
                    true => self.starts.draw(kitchen, rng),
                    false => kitchen.start().clone(),
                };
            }
        }
    }
}

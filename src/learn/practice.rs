//! The games that a learner plays, side by side.

use super::batch::{Batch, Decision};
use super::network::Network;
use super::observation::Encoder;
use super::ppo::ActorCritic;
use super::settings::Settings;
use super::shaping::{Earnings, ShapedKitchen};
use super::starts::RandomStarts;
use crate::envs::overcooked::{ACTION_COUNT, Kitchen, State};
use crate::rollout::{Rng, sample};
use rand::RngExt;
use std::ops::Range;

/// Between two batches, each game starts afresh with this chance.
const RESTART: f32 = 0.32;

pub struct Practice {
    rules: ShapedKitchen,
    starts: RandomStarts,
    settings: Settings,
    pub encoder: Encoder,
    /// Takes one seat of each game. Without one, the learner takes both.
    partner: Option<Network>,
    games: Vec<State>,
    features: Vec<u32>,
}

impl Practice {
    pub fn new(
        kitchen: &Kitchen,
        encoder: Encoder,
        partner: Option<Network>,
        settings: Settings,
    ) -> Self {
        let rules = ShapedKitchen::new(kitchen);
        let starts = RandomStarts::new(kitchen, &rules.menu);
        let games = vec![kitchen.start().clone(); settings.games];
        Self { rules, starts, settings, encoder, partner, games, features: Vec::new() }
    }

    /// How many decisions the learner makes in one step of all the games.
    pub fn lanes(&self) -> usize {
        self.games.len() * self.learning_seats(0).len()
    }

    pub fn restart_some(&mut self, rng: &mut Rng) {
        for game in &mut self.games {
            if rng.random::<f32>() < RESTART {
                *game = match rng.random::<f32>() < self.settings.random_starts {
                    true => self.starts.draw(&self.rules.kitchen, rng),
                    false => self.rules.kitchen.start().clone(),
                };
            }
        }
    }

    /// Plays one step of every game. `trained` is the share of training that is done.
    pub fn step(&mut self, learner: &ActorCritic, trained: f32, batch: &mut Batch, rng: &mut Rng) {
        let shaping = (1.0 - trained / self.settings.shaping_until).max(0.0);
        for game in 0..self.games.len() {
            let (seats, first) = (self.learning_seats(game), batch.decisions.len());
            let mut actions = [0; 2];
            for (seat, action) in actions.iter_mut().enumerate() {
                if !seats.contains(&seat) {
                    *action = self.partner_action(game, seat, rng);
                    continue;
                }
                let features = batch.observations.push(&self.encoder, &self.games[game], seat);
                let (policy, value) = learner.assess(features);
                *action = sample(&policy.as_array()[..ACTION_COUNT], rng);
                let (action, probability) = (*action, policy.as_array()[*action]);
                batch.decisions.push(Decision { action, probability, value, ..Default::default() });
            }
            let Earnings { served, shaped } = self.rules.step(&mut self.games[game], actions);
            let reward = self.settings.soup_reward * (served + shaping * shaped);
            batch.decisions[first..].iter_mut().for_each(|decision| decision.reward = reward);
        }
    }

    /// By lane: the value of the state that the games have reached.
    pub fn values(&mut self, learner: &ActorCritic) -> Vec<f32> {
        let mut values = Vec::with_capacity(self.lanes());
        for (game, state) in self.games.iter().enumerate() {
            for seat in self.learning_seats(game) {
                self.features.clear();
                self.encoder.encode(state, seat, &mut self.features);
                values.push(learner.assess(&self.features).1);
            }
        }
        values
    }

    /// The networks in the two seats of a game.
    pub fn seated<'a>(&'a self, learner: &'a Network, game: usize) -> [&'a Network; 2] {
        let is_partner = |seat| !self.learning_seats(game).contains(&seat);
        [0, 1].map(|seat| self.partner.as_ref().filter(|_| is_partner(seat)).unwrap_or(learner))
    }

    fn learning_seats(&self, game: usize) -> Range<usize> {
        if self.partner.is_some() { game % 2..game % 2 + 1 } else { 0..2 }
    }

    fn partner_action(&mut self, game: usize, seat: usize, rng: &mut Rng) -> usize {
        let partner = self.partner.as_ref().expect("the learner leaves a seat only to a partner");
        self.features.clear();
        self.encoder.encode(&self.games[game], seat, &mut self.features);
        sample(&partner.forward(&self.features).policy().as_array()[..ACTION_COUNT], rng)
    }
}

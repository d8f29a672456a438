//! PPO in episodes that end, side by side.

use super::agent::{AgentInfo, encode};
use super::{FeatureEnv, Rules, State, TrainedAgent};
use crate::learn::{ActorCritic, AnyTrainer, Batch, Network, Progress, TrainingEnvs, TrainingLoop};
use crate::rollout::{Environment, Rng, episode_rng};
use std::collections::VecDeque;

const EPISODES_AVERAGED: usize = 32;
/// The share of training over which the potential's pay fades out.
const SHAPING_UNTIL: f32 = 0.5;

pub struct Trainer<R: Rules> {
    seed: u64,
    steps: u64,
    training: TrainingLoop<Lanes<R>>,
}

impl<R: Rules> Trainer<R> {
    pub fn new(seed: u64, steps: Option<u64>) -> Self {
        let (steps, hyper) = (steps.unwrap_or(R::LEARNING.default_steps), R::LEARNING.hyper);
        let (env, mut rng) = (FeatureEnv::default(), episode_rng(seed, 0));
        let episodes = (0..hyper.envs).map(|_| (env.reset(&mut rng), 0.0)).collect();
        let lanes = Lanes { env, episodes, recent: VecDeque::new() };
        let shape = TrainedAgent::<R>::SHAPE;
        Self {
            seed,
            steps,
            training: TrainingLoop::new(lanes, shape, None, None, hyper, steps, rng),
        }
    }

    /// The agent as it is now.
    pub fn finish(self) -> TrainedAgent<R> {
        let info = AgentInfo::new(self.seed, self.training.steps_done());
        TrainedAgent::new(info, self.training.into_policy())
    }

    /// Trains to the end.
    pub fn run(mut self) -> TrainedAgent<R> {
        while !self.advance() {}
        self.finish()
    }
}

impl<R: Rules> AnyTrainer for Trainer<R> {
    fn advance(&mut self) -> bool {
        self.training.advance()
    }

    fn progress(&self) -> Progress {
        let recent = &self.training.envs.recent;
        let score = (!recent.is_empty()).then(|| recent.iter().sum::<f64>() / recent.len() as f64);
        Progress { done: self.training.steps_done(), total: self.steps, score }
    }

    fn save(self: Box<Self>) -> Vec<u8> {
        self.finish().save()
    }
}

struct Lanes<R: Rules> {
    env: FeatureEnv<R>,
    /// Each with its return so far.
    episodes: Vec<(State<R>, f64)>,
    /// The returns of the last episodes to end.
    recent: VecDeque<f64>,
}

impl<R: Rules> TrainingEnvs for Lanes<R> {
    type Input = f32;

    fn lanes(&self) -> usize {
        self.episodes.len()
    }

    fn step(&mut self, learner: &ActorCritic, trained: f32, batch: &mut Batch<f32>, rng: &mut Rng) {
        let shaping = f64::from(1.0 - trained / SHAPING_UNTIL).max(0.0);
        for (state, total) in &mut self.episodes {
            let inputs = batch.observations.push(|inputs| encode::<R>(&state.values, inputs));
            let (mut decision, before) = (learner.decide(inputs, rng), R::potential(&state.values));
            let outcome = self.env.step(state, &[decision.action], rng);
            let paid = outcome.reward + shaping * (R::potential(&state.values) - before);
            decision.reward = (R::LEARNING.reward_scale * paid) as f32;
            decision.is_last = outcome.terminated || outcome.truncated;
            *total += outcome.reward;
            // The agent cannot see the clock, so an episode that is cut short is worth what would follow.
            if outcome.truncated && !outcome.terminated {
                decision.reward += learner.hyper.discount * value(learner, state);
            }
            if decision.is_last {
                self.recent.truncate(EPISODES_AVERAGED - 1);
                self.recent.push_front(*total);
                (*state, *total) = (self.env.reset(rng), 0.0);
            }
            batch.decisions.push(decision);
        }
    }

    fn values(&self, learner: &ActorCritic) -> Vec<f32> {
        self.episodes.iter().map(|(state, _)| value(learner, state)).collect()
    }

    fn end_batch(&mut self, _: &Network, _: &mut Rng) {}
}

fn value<R: Rules>(learner: &ActorCritic, state: &State<R>) -> f32 {
    let mut inputs = Vec::new();
    encode::<R>(&state.values, &mut inputs);
    learner.value(&inputs)
}

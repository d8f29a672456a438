//! The training loop, cut into tasks short enough to run between two frames.

use super::batch::Batch;
use super::gail::{Demonstrations, Gail};
use super::network::{Input, Network, Shape};
use super::ppo::{ActorCritic, Hyperparameters, MINIBATCH};
use crate::rollout::Rng;
use rand::seq::SliceRandom;
use std::collections::VecDeque;
use std::ops::Range;

/// Steps of every environment in one task.
const STEPS_PER_TASK: usize = 8;
/// The warm start's first learning rate, as a multiple of the actor's.
const WARM_START_RATE_FACTOR: f32 = 2.0;
/// The weight of cloning beside PPO's loss, which keeps GAIL a good predictor of its demonstrators.
const CLONING_WEIGHT: f32 = 0.1;
const DISCRIMINATOR_STEPS: usize = 16;

/// The environments that a learner plays in, side by side.
pub trait TrainingEnvs {
    type Input: Input;

    /// How many decisions the learner makes in one step of them all.
    fn lanes(&self) -> usize;
    /// Adds an observation and a decision for each lane. `trained` is the share of training done.
    fn step(
        &mut self,
        learner: &ActorCritic,
        trained: f32,
        batch: &mut Batch<Self::Input>,
        rng: &mut Rng,
    );
    /// By lane: the value of the state that has been reached.
    fn values(&self, learner: &ActorCritic) -> Vec<f32>;
    /// Follows a batch's updates. It is the time to evaluate the policy and to restart episodes.
    fn end_batch(&mut self, policy: &Network, rng: &mut Rng);
}

enum Task {
    /// One step of behavioural cloning, at this multiple of the learning rate.
    Clone(f32),
    Play,
    TrainDiscriminator,
    RewardImitation(Range<usize>),
    EstimateAdvantages,
    /// On this minibatch of the shuffled decisions.
    Update(Range<usize>),
    EndBatch,
}

/// Days of work, and still exact as a JavaScript number.
pub const MAX_TRAINING_STEPS: u64 = 100_000_000_000;

/// In steps of the environment.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Progress {
    /// It stays at 0 through GAIL's warm start.
    pub done: u64,
    pub total: u64,
    /// The mean return of the last few episodes, once one has ended.
    pub score: Option<f64>,
}

/// Training in any environment, as the bindings drive it.
pub trait AnyTrainer {
    /// Does a millisecond or so of work, and returns whether training is done.
    fn advance(&mut self) -> bool;
    fn progress(&self) -> Progress;
    /// The file of the agent as it is now.
    fn save(self: Box<Self>) -> Vec<u8>;
}

pub struct TrainingLoop<E: TrainingEnvs> {
    pub envs: E,
    learner: ActorCritic,
    gail: Option<Gail<E::Input>>,
    batch: Batch<E::Input>,
    shuffled: Vec<u32>,
    batches_done: u64,
    total_steps: u64,
    tasks: VecDeque<Task>,
    rng: Rng,
}

impl<E: TrainingEnvs> TrainingLoop<E> {
    /// The policy starts as `initial`, or else at random. With demonstrations, GAIL gives the rewards.
    pub fn new(
        envs: E,
        shape: Shape,
        initial: Option<Network>,
        demonstrations: Option<Demonstrations<E::Input>>,
        hyper: Hyperparameters,
        total_steps: u64,
        mut rng: Rng,
    ) -> Self {
        let gail = demonstrations.map(|it| Gail::new(it, shape, &mut rng));
        let policy = initial.unwrap_or_else(|| Network::random(shape, &mut rng));
        let warm_start = gail.as_ref().map_or(0, Gail::warm_start_steps);
        let rate_factor = |step| WARM_START_RATE_FACTOR * (1.0 - step as f32 / warm_start as f32);
        let mut training = Self {
            envs,
            learner: ActorCritic::new(policy, hyper, &mut rng),
            gail,
            batch: Batch::default(),
            shuffled: Vec::new(),
            batches_done: 0,
            total_steps,
            tasks: (0..warm_start).map(|step| Task::Clone(rate_factor(step))).collect(),
            rng,
        };
        training.queue_batch();
        training
    }

    /// Does a millisecond or so of work, and returns whether training is done.
    pub fn advance(&mut self) -> bool {
        if let Some(task) = self.tasks.pop_front() {
            self.perform(task);
        }
        self.tasks.is_empty()
    }

    /// Over all the environments, and at most the total.
    pub fn steps_done(&self) -> u64 {
        let Hyperparameters { envs, batch_steps, .. } = self.learner.hyper;
        self.total_steps.min(self.batches_done * (envs * batch_steps) as u64)
    }

    pub fn into_policy(self) -> Network {
        self.learner.actor.network
    }

    fn queue_batch(&mut self) {
        let Hyperparameters { batch_steps, epochs, .. } = self.learner.hyper;
        let starts = (0..self.envs.lanes() * batch_steps).step_by(MINIBATCH);
        let minibatches = starts.map(|start| start..start + MINIBATCH);
        self.tasks.extend((0..batch_steps / STEPS_PER_TASK).map(|_| Task::Play));
        if self.gail.is_some() {
            self.tasks.extend((0..DISCRIMINATOR_STEPS).map(|_| Task::TrainDiscriminator));
            self.tasks.extend(minibatches.clone().map(Task::RewardImitation));
        }
        self.tasks.push_back(Task::EstimateAdvantages);
        for _ in 0..epochs {
            self.tasks.extend(minibatches.clone().map(Task::Update));
        }
        self.tasks.push_back(Task::EndBatch);
    }

    fn perform(&mut self, task: Task) {
        let trained = self.steps_done() as f32 / self.total_steps as f32;
        let Self { learner, batch, rng, .. } = self;
        match (task, &mut self.gail) {
            (Task::Play, _) => {
                (0..STEPS_PER_TASK).for_each(|_| self.envs.step(learner, trained, batch, rng));
            }
            (Task::EstimateAdvantages, _) => self.estimate_advantages(),
            (Task::Update(minibatch), _) => self.update(minibatch, 1.0 - trained),
            (Task::EndBatch, _) => self.end_batch(),
            (Task::Clone(rate_factor), Some(gail)) => {
                gail.accumulate_cloning(&mut learner.actor, 1.0, rng);
                learner.actor.step(rate_factor);
            }
            (Task::TrainDiscriminator, Some(gail)) => gail.train_discriminator(batch, rng),
            (Task::RewardImitation(decisions), Some(gail)) => gail.reward(batch, decisions),
            (_, None) => unreachable!("GAIL's tasks are queued only with demonstrations"),
        }
    }

    fn estimate_advantages(&mut self) {
        if self.gail.is_some() {
            // The discriminator's mean output drifts, and the critic should not have to track it.
            let mean = self.batch.mean(|decision| decision.reward);
            self.batch.decisions.iter_mut().for_each(|decision| decision.reward -= mean);
        }
        let Hyperparameters { discount, gae_lambda, .. } = self.learner.hyper;
        self.batch.estimate_advantages(&self.envs.values(&self.learner), discount, gae_lambda);
    }

    fn update(&mut self, minibatch: Range<usize>, rate_factor: f32) {
        if minibatch.start == 0 {
            // Whole steps are shuffled, not single decisions: memory is then read in long runs.
            let lanes = self.envs.lanes() as u32;
            let mut steps: Vec<_> = (0..self.learner.hyper.batch_steps as u32).collect();
            steps.shuffle(&mut self.rng);
            self.shuffled.clear();
            self.shuffled
                .extend(steps.into_iter().flat_map(|step| step * lanes..(step + 1) * lanes));
        }
        self.learner.accumulate(&self.batch, &self.shuffled[minibatch]);
        if let Some(gail) = &self.gail {
            gail.accumulate_cloning(&mut self.learner.actor, CLONING_WEIGHT, &mut self.rng);
        }
        let is_frozen = self.batches_done < self.learner.hyper.frozen_batches;
        self.learner.step(if is_frozen { 0.0 } else { rate_factor });
    }

    fn end_batch(&mut self) {
        self.envs.end_batch(&self.learner.actor.network, &mut self.rng);
        self.batch.clear();
        self.batches_done += 1;
        if self.steps_done() < self.total_steps {
            self.queue_batch();
        }
    }
}

//! Training, cut into slices short enough to run between two frames.

use super::batch::Batch;
use super::imitation::Imitation;
use super::menu::Menu;
use super::network::Network;
use super::observation::Encoder;
use super::ppo::{ActorCritic, MINIBATCH};
use super::practice::Practice;
use super::scoreboard::Scoreboard;
use super::settings::Settings;
use super::{AgentInfo, Algorithm, TrainedAgent};
use crate::envs::overcooked::{Game, Kitchen};
use crate::json::MAX_INTEGER;
use crate::rollout::{Rng, episode_rng};
use crate::{Result, fail};
use rand::seq::SliceRandom;
use serde::Serialize;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

/// Days of work, and still exact as a JavaScript number.
const MAX_STEPS: u64 = 100_000_000_000;
/// Steps of every game in one slice.
const STEPS_PER_SLICE: usize = 8;
/// Practice steps for each step that the scoreboard plays.
const STEPS_PER_SCORED_STEP: usize = 20;
/// The warm start's first rate, as a multiple of the policy's.
const WARM_START_PACE: f32 = 2.0;
/// The weight of cloning beside PPO's loss, which keeps GAIL a good predictor of its teachers.
const CLONING_WEIGHT: f32 = 0.1;
const DISCRIMINATOR_STEPS: usize = 16;

/// What to train.
#[derive(Clone)]
pub struct Training {
    pub kitchen: Rc<Kitchen>,
    /// For the saved file and for messages.
    pub kitchen_name: Option<String>,
    pub algorithm: Algorithm,
    pub seed: u64,
    /// Steps of the game to play; by default, [`Algorithm::default_steps`].
    pub steps: Option<u64>,
    /// The games that `gail` imitates, in both seats. The other algorithms ignore them.
    pub demonstrations: Vec<Game>,
    /// The `gail` agent that `ppo-with-gail` starts from and plays beside. The others ignore it.
    pub partner: Option<TrainedAgent>,
    /// How to make this agent again, for the saved file.
    pub command: Option<String>,
}

impl Training {
    pub fn new(kitchen: Rc<Kitchen>, algorithm: Algorithm, seed: u64) -> Self {
        let (kitchen_name, steps, demonstrations, partner, command) = Default::default();
        Self { kitchen, kitchen_name, algorithm, seed, steps, demonstrations, partner, command }
    }

    fn partner_network(&self) -> Result<Option<Network>> {
        match (self.algorithm, &self.partner) {
            (Algorithm::Ppo | Algorithm::Gail, _) => Ok(None),
            (_, None) => {
                fail!(InvalidArgument, "ppo-with-gail has no partner; expected a gail agent")
            }
            (_, Some(partner)) => {
                let found = partner.info().algorithm;
                if found != Algorithm::Gail {
                    fail!(Mismatch, "the partner is a {found} agent; expected a gail agent");
                }
                partner.info().check_kitchen(&self.kitchen).map_err(|error| error.at("partner"))?;
                Ok(Some(Network::clone(&partner.network)))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Progress {
    /// In steps of the game. It stays at 0 through GAIL's warm start.
    pub done: u64,
    pub total: u64,
    /// The mean sparse return of the last few episodes from the kitchen's start, once one has ended.
    pub score: Option<f64>,
}

/// One slice of work.
enum Task {
    Clone {
        pace: f32,
    },
    Play,
    TrainDiscriminator,
    RewardImitation(Range<usize>),
    EstimateAdvantages,
    /// On this part of the shuffled decisions.
    Update(Range<usize>),
    EndBatch,
}

pub struct Trainer {
    info: AgentInfo,
    settings: Settings,
    learner: ActorCritic,
    practice: Practice,
    imitation: Option<Imitation>,
    scoreboard: Scoreboard,
    batch: Batch,
    shuffled: Vec<u32>,
    batches_done: u64,
    tasks: VecDeque<Task>,
    rng: Rng,
}

impl Trainer {
    pub fn new(training: Training) -> Result<Self> {
        let Training { ref kitchen, algorithm, seed, .. } = training;
        let steps = training.steps.unwrap_or(algorithm.default_steps());
        if !(1..=MAX_STEPS).contains(&steps) {
            fail!(InvalidArgument, "steps is {steps}; expected 1 to {MAX_STEPS}");
        }
        // The agent's file could not record a larger one.
        if seed > MAX_INTEGER {
            fail!(InvalidArgument, "seed is {seed}; expected at most {MAX_INTEGER}");
        }
        let encoder = Encoder::new(algorithm.observation(), kitchen.clone())?;
        let (settings, mut rng) = (Settings::of(algorithm), episode_rng(seed, 0));
        let imitation = (algorithm == Algorithm::Gail)
            .then(|| Imitation::new(&training.demonstrations, kitchen, &encoder, &mut rng))
            .transpose()?;
        if imitation.is_none() && Menu::of(kitchen).best_pay <= 0.0 {
            fail!(
                InvalidArgument,
                "no soup that this kitchen can cook pays; expected one to learn"
            );
        }
        let partner = training.partner_network()?;
        let policy = partner.clone().unwrap_or_else(|| {
            Network::random(encoder.feature_count(), algorithm.has_hidden_layer(), &mut rng)
        });
        let practice = Practice::new(kitchen, encoder, partner, settings);
        let warm_start = imitation.as_ref().map_or(0, Imitation::warm_start_steps);
        let pace = |step| WARM_START_PACE * (1.0 - step as f32 / warm_start as f32);
        let mut trainer = Self {
            settings,
            learner: ActorCritic::new(policy, &settings, &mut rng),
            imitation,
            scoreboard: Scoreboard::new(kitchen.clone(), episode_rng(seed, 1)),
            batch: Batch::default(),
            shuffled: (0..(practice.lanes() * settings.batch_steps) as u32).collect(),
            practice,
            batches_done: 0,
            tasks: (0..warm_start).map(|step| Task::Clone { pace: pace(step) }).collect(),
            rng,
            info: AgentInfo::of(training, steps),
        };
        trainer.plan_batch();
        Ok(trainer)
    }

    /// Does a millisecond or so of work, and returns whether training is done.
    pub fn advance(&mut self) -> bool {
        if let Some(task) = self.tasks.pop_front() {
            self.perform(task);
        }
        self.tasks.is_empty()
    }

    pub fn progress(&self) -> Progress {
        let (played, total) =
            (self.batches_done * self.settings.steps_per_batch() as u64, self.info.steps);
        Progress { done: played.min(total), total, score: self.scoreboard.recent_score() }
    }

    /// The agent as it is now. Before training is done, it records the steps played so far.
    pub fn finish(self) -> TrainedAgent {
        let info = AgentInfo { steps: self.progress().done, ..self.info };
        TrainedAgent::new(info, self.learner.actor.network)
    }

    /// Trains to the end.
    pub fn run(mut self) -> TrainedAgent {
        while !self.advance() {}
        self.finish()
    }

    fn plan_batch(&mut self) {
        let parts = (0..self.shuffled.len()).step_by(MINIBATCH).map(|at| at..at + MINIBATCH);
        self.tasks.extend((0..self.settings.batch_steps / STEPS_PER_SLICE).map(|_| Task::Play));
        if self.imitation.is_some() {
            self.tasks.extend((0..DISCRIMINATOR_STEPS).map(|_| Task::TrainDiscriminator));
            self.tasks.extend(parts.clone().map(Task::RewardImitation));
        }
        self.tasks.push_back(Task::EstimateAdvantages);
        for _ in 0..self.settings.epochs {
            self.tasks.extend(parts.clone().map(Task::Update));
        }
        self.tasks.push_back(Task::EndBatch);
    }

    fn perform(&mut self, task: Task) {
        let Progress { done, total, .. } = self.progress();
        let trained = done as f32 / total as f32;
        let Self { learner, batch, rng, .. } = self;
        match (task, &mut self.imitation) {
            (Task::Play, _) => {
                (0..STEPS_PER_SLICE).for_each(|_| self.practice.step(learner, trained, batch, rng));
            }
            (Task::EstimateAdvantages, _) => self.estimate_advantages(),
            (Task::Update(part), _) => self.update(part, 1.0 - trained),
            (Task::EndBatch, _) => self.end_batch(),
            (Task::Clone { pace }, Some(imitation)) => {
                imitation.accumulate_cloning(&mut learner.actor, 1.0, rng);
                learner.actor.step(pace);
            }
            (Task::TrainDiscriminator, Some(imitation)) => {
                imitation.train_discriminator(batch, rng)
            }
            (Task::RewardImitation(part), Some(imitation)) => imitation.reward(batch, part),
            (_, None) => unreachable!("only a trainer with demonstrations plans to imitate"),
        }
    }

    fn estimate_advantages(&mut self) {
        if self.imitation.is_some() {
            // The discriminator's level drifts, and the critic would spend itself on following it.
            let mean = self.batch.mean(|decision| decision.reward);
            self.batch.decisions.iter_mut().for_each(|decision| decision.reward -= mean);
        }
        let values = self.practice.values(&self.learner);
        self.batch.estimate_advantages(&values, self.settings.discount, self.settings.trace_decay);
    }

    fn update(&mut self, part: Range<usize>, pace: f32) {
        if part.start == 0 {
            // Whole steps are shuffled, not single decisions: memory is then read in long runs.
            let lanes = self.practice.lanes() as u32;
            let mut steps: Vec<_> = (0..self.settings.batch_steps as u32).collect();
            steps.shuffle(&mut self.rng);
            self.shuffled.clear();
            self.shuffled
                .extend(steps.into_iter().flat_map(|step| step * lanes..(step + 1) * lanes));
        }
        self.learner.accumulate(&self.batch, &self.shuffled[part]);
        if let Some(imitation) = &self.imitation {
            imitation.accumulate_cloning(&mut self.learner.actor, CLONING_WEIGHT, &mut self.rng);
        }
        let is_frozen = self.batches_done < self.settings.frozen_batches;
        self.learner.step(if is_frozen { 0.0 } else { pace });
    }

    fn end_batch(&mut self) {
        let steps = self.settings.steps_per_batch() / STEPS_PER_SCORED_STEP;
        self.scoreboard.play(steps, &self.learner.actor.network, &self.practice);
        self.batch.clear();
        self.practice.restart_some(&mut self.rng);
        self.batches_done += 1;
        if self.progress().done < self.info.steps {
            self.plan_batch();
        }
    }
}

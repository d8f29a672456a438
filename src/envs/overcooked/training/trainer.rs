//! Checks what is to be trained, and sets the training loop up for it.

use super::agent::AgentInfo;
use super::features::FeatureEncoder;
use super::recipe_values::RecipeValues;
use super::scoreboard::Scoreboard;
use super::training_envs::TrainingKitchens;
use super::{Algorithm, TrainedAgent};
use crate::envs::overcooked::{ACTION_COUNT, Game, Kitchen};
use crate::json::MAX_INTEGER;
use crate::learn::{
    AnyTrainer, Demonstrations, MAX_TRAINING_STEPS, Network, Progress, TrainingLoop,
};
use crate::rollout::episode_rng;
use crate::{Result, fail};
use std::rc::Rc;

/// Their observations are kept, at about 160 bytes a step.
const MAX_DEMONSTRATED_STEPS: usize = 1_000_000;

/// What to train.
#[derive(Clone)]
pub struct Training {
    pub kitchen: Rc<Kitchen>,
    /// For the saved file and for messages.
    pub kitchen_name: Option<String>,
    pub algorithm: Algorithm,
    pub seed: u64,
    /// Steps of the game to play; each algorithm has a default.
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

pub struct Trainer {
    info: AgentInfo,
    training: TrainingLoop<TrainingKitchens>,
}

impl Trainer {
    pub fn new(training: Training) -> Result<Self> {
        let Training { ref kitchen, algorithm, seed, .. } = training;
        let settings = algorithm.settings();
        let steps = training.steps.unwrap_or(settings.default_steps);
        if !(1..=MAX_TRAINING_STEPS).contains(&steps) {
            fail!(InvalidArgument, "steps is {steps}; expected 1 to {MAX_TRAINING_STEPS}");
        }
        // The agent's file could not record a larger one.
        if seed > MAX_INTEGER {
            fail!(InvalidArgument, "seed is {seed}; expected at most {MAX_INTEGER}");
        }
        let encoder = FeatureEncoder::new(algorithm, kitchen.clone())?;
        let demonstrations = (algorithm == Algorithm::Gail)
            .then(|| encode_games(&training.demonstrations, kitchen, &encoder))
            .transpose()?;
        if demonstrations.is_none() && RecipeValues::of(kitchen).best_pay <= 0.0 {
            fail!(
                InvalidArgument,
                "no soup that this kitchen can cook pays; expected one to learn"
            );
        }
        let (partner, shape) = (training.partner_network()?, encoder.shape());
        let scoreboard = Scoreboard::new(kitchen, episode_rng(seed, 1));
        let envs = TrainingKitchens::new(kitchen, encoder, partner.clone(), settings, scoreboard);
        let (hyper, rng) = (settings.hyper, episode_rng(seed, 0));
        Ok(Self {
            info: AgentInfo::of(training, steps),
            training: TrainingLoop::new(envs, shape, partner, demonstrations, hyper, steps, rng),
        })
    }

    /// The agent as it is now. Before training is done, it records the steps played so far.
    pub fn finish(self) -> TrainedAgent {
        let info = AgentInfo { steps: self.training.steps_done(), ..self.info };
        TrainedAgent::new(info, self.training.into_policy())
    }

    /// Trains to the end.
    pub fn run(mut self) -> TrainedAgent {
        while !self.advance() {}
        self.finish()
    }
}

impl AnyTrainer for Trainer {
    fn advance(&mut self) -> bool {
        self.training.advance()
    }

    fn progress(&self) -> Progress {
        let score = self.training.envs.scoreboard.recent_score();
        Progress { done: self.training.steps_done(), total: self.info.steps, score }
    }

    fn save(self: Box<Self>) -> Vec<u8> {
        self.finish().save()
    }
}

fn encode_games(
    games: &[Game],
    kitchen: &Kitchen,
    encoder: &FeatureEncoder,
) -> Result<Demonstrations> {
    check_games(games, kitchen)?;
    let mut demonstrations = Demonstrations::default();
    for game in games {
        let mut state = game.start.clone();
        for step in game.actions.chunks_exact(2) {
            encoder.push(&state, 0, &mut demonstrations.observations);
            encoder.push(&state, 1, &mut demonstrations.observations);
            demonstrations.actions.extend(step);
            kitchen.apply(&mut state, &[step[0].into(), step[1].into()]);
        }
    }
    Ok(demonstrations)
}

fn check_games(games: &[Game], kitchen: &Kitchen) -> Result<()> {
    for (index, Game { start, actions }) in games.iter().enumerate() {
        let fits = start.cooks().len() == 2
            && start.items.len() == kitchen.start().items.len()
            && start.cooks().iter().all(|cook| cook.pose.index() < kitchen.grid.pose_count());
        if !fits {
            fail!(Mismatch, "demonstrations[{index}] was played in another kitchen");
        }
        if actions.len() % 2 != 0 || actions.iter().any(|&it| usize::from(it) >= ACTION_COUNT) {
            fail!(InvalidArgument, "demonstrations[{index}]: expected two actions, 0 to 5, a step");
        }
    }
    match games.iter().map(Game::steps).sum() {
        0 => fail!(InvalidArgument, "gail has no demonstrations; expected games to imitate"),
        1..=MAX_DEMONSTRATED_STEPS => Ok(()),
        steps => fail!(
            Limit,
            "the demonstrations have {steps} steps; the limit is {MAX_DEMONSTRATED_STEPS}"
        ),
    }
}

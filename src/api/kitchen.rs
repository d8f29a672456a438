//! The calls that need a kitchen: training, probes of an agent, and saving games.

use super::probes::{self, Probe, SensitivitySpec, WhyNotSpec};
use super::{EnvSpec, Options, Recording, parse_view, runs};
use crate::Result;
use crate::envs::BuiltIn;
use crate::envs::overcooked::counterfactual::{Editor, Experience, Question};
use crate::envs::overcooked::{ACTION_COUNT, Algorithm, TrainedAgent, Trainer, Training};
use crate::envs::overcooked::{Game, Kitchen, KitchenSpec, SavedGame};
use crate::envs::overcooked::{actions, find_action, read_options};
use crate::learn::MAX_TRAINING_STEPS;
use serde::Deserialize;
use serde_bytes::ByteBuf;
use serde_json::Value;
use std::rc::Rc;

pub fn horizon(options: &dyn Options) -> Result<Option<u32>> {
    Ok(options.integer("horizon", 1..=1_000_000)?.map(|steps| steps as u32))
}

/// The episodes that show which kitchens an agent meets.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Played {
    pub recordings: Vec<Recording>,
    pub is_self_play: bool,
}

pub fn why_not(spec: WhyNotSpec<Played>, options: &dyn Options) -> Result<Box<dyn Probe>> {
    let (kitchen, player) = (Rc::new(Kitchen::from_options(&spec.env.options)?), spec.player);
    let (agent, queue) = spec.agent.build(&kitchen)?;
    // The larger is enough for every three edits of a classic kitchen. A model is far slower to ask.
    let default_trials = if queue.is_some() { 10_000 } else { 300_000 };
    let question = Question {
        max_edits: options.count("maxEdits", 3, 5)?,
        max_trials: options.count("maxTrials", default_trials, 1_000_000)?,
        limit: options.count("limit", 5, 100)?,
        last_resort: options.flag("moveCook")?.unwrap_or(true),
        state: parse_view(&*kitchen, &spec.state, player)?,
        player,
        action_count: ACTION_COUNT,
        action: find_action(&actions(), &spec.action)?,
    };
    let Played { recordings, is_self_play } = spec.experience;
    let episodes = probes::replays(&*kitchen, recordings)?;
    let experience = Experience::new(kitchen.clone(), player, episodes);
    let editor = Editor { kitchen, player, action: question.action, experience, is_self_play };
    Ok(probes::why_not(editor, question, (agent, queue), actions()))
}

pub fn sensitivity(spec: SensitivitySpec) -> Result<Box<dyn Probe>> {
    let kitchen = Kitchen::from_options(&spec.env.options)?;
    spec.start(Rc::new(kitchen))
}

/// One of a seed's episodes, from the actions that a job recorded.
pub fn saved_game(kitchen: &Value, seed: u64, episode: u64, actions: Vec<u8>) -> Result<SavedGame> {
    let spec: KitchenSpec = read_options(kitchen)?;
    let (id, kitchen) = (Some(format!("seed {seed}, episode {episode}")), spec.build()?);
    let game = Game { start: kitchen.start().clone(), actions };
    Ok(SavedGame { id, split: None, spec, kitchen, game })
}

/// The algorithm, the seed and the number of steps.
pub fn training_options(
    options: &dyn Options,
    draw_seed: fn() -> Result<u64>,
) -> Result<(&'static str, u64, Option<u64>)> {
    let algorithm = Algorithm::NAMES[options.choice("algorithm", &Algorithm::NAMES)?.unwrap_or(0)];
    let seed = runs::seed(options, draw_seed)?;
    Ok((algorithm, seed, options.integer("steps", 1..=MAX_TRAINING_STEPS)?))
}

#[derive(Deserialize)]
pub struct TrainingSpec {
    pub env: EnvSpec,
    pub algorithm: Algorithm,
    pub seed: u64,
    pub steps: Option<u64>,
    /// Saved games, for `gail`.
    pub games: Vec<String>,
    /// A saved agent, for `ppo-with-gail`.
    pub partner: Option<ByteBuf>,
}

impl TrainingSpec {
    pub fn start(self) -> Result<Trainer> {
        let spec: KitchenSpec = read_options(&self.env.options)?;
        let kitchen = Rc::new(spec.build()?);
        let demonstration = |(index, text): (usize, &String)| {
            let saved = SavedGame::load(text)?;
            kitchen.check_same(&saved.kitchen, &format!("games[{index}]"))?;
            Ok(saved.game)
        };
        Trainer::new(Training {
            kitchen_name: spec.name,
            steps: self.steps,
            demonstrations: self
                .games
                .iter()
                .enumerate()
                .map(demonstration)
                .collect::<Result<_>>()?,
            partner: self.partner.map(|bytes| TrainedAgent::load(&bytes)).transpose()?,
            ..Training::new(kitchen, self.algorithm, self.seed)
        })
    }
}

//! The calls that need a kitchen: training, tested counterfactuals and saving games.

use super::{EnvSpec, Options, parse_view, runs};
use crate::Result;
use crate::envs::overcooked::counterfactual::Question;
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

/// `is_model` tells whether the agent is an ONNX model, which is far slower to ask.
pub fn question(
    kitchen: &Kitchen,
    state: &str,
    player: usize,
    action: &str,
    options: &dyn Options,
    is_model: bool,
) -> Result<Question> {
    // The larger is enough for every three edits of a classic kitchen.
    let default_trials = if is_model { 10_000 } else { 300_000 };
    Ok(Question {
        max_edits: options.count("maxEdits", 3, 5)?,
        max_trials: options.count("maxTrials", default_trials, 1_000_000)?,
        limit: options.count("limit", 5, 100)?,
        last_resort: options.flag("moveCook")?.unwrap_or(true),
        state: parse_view(kitchen, state, player)?,
        player,
        action_count: ACTION_COUNT,
        action: find_action(&actions(), action)?,
    })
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

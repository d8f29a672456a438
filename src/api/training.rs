//! Training as plain data.

use crate::Result;
use crate::envs::overcooked::KitchenSpec;
use crate::envs::overcooked::SavedGame;
use crate::learn::{Algorithm, TrainedAgent, Trainer, Training};
use serde::Deserialize;
use serde_bytes::ByteBuf;
use std::rc::Rc;

#[derive(Deserialize)]
pub struct TrainingSpec {
    pub kitchen: KitchenSpec,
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
        let kitchen = Rc::new(self.kitchen.build()?);
        let demonstration = |(index, text): (usize, &String)| {
            let saved = SavedGame::load(text)?;
            kitchen.check_same(&saved.kitchen, &format!("games[{index}]"))?;
            Ok(saved.game)
        };
        Trainer::new(Training {
            kitchen_name: self.kitchen.name,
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

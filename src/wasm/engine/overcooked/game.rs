use super::kitchen::read;
use policygraph::Result;
use policygraph::api::kitchen::saved_game;
use policygraph::envs::overcooked::{KitchenSpec, SavedGame};
use policygraph::wasm::{from_js, to_js};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// All that JavaScript keeps of a game, so that a game holds no wasm memory.
#[derive(Serialize)]
struct GameFacts {
    text: String,
    id: Option<String>,
    split: Option<String>,
    kitchen: KitchenSpec,
    steps: usize,
    score: f64,
}

impl From<SavedGame> for GameFacts {
    fn from(saved: SavedGame) -> Self {
        let (text, score) = (saved.save(), saved.game.replay(&saved.kitchen, |_, _, _| {}));
        Self {
            text,
            id: saved.id,
            split: saved.split,
            kitchen: saved.spec,
            steps: saved.game.steps(),
            score,
        }
    }
}

#[wasm_bindgen(js_name = loadGame)]
pub fn load_game(text: &str) -> Result<JsValue> {
    to_js(&GameFacts::from(SavedGame::load(text)?))
}

#[wasm_bindgen(js_name = gameFromRecord)]
pub fn game_from_record(record: JsValue) -> Result<JsValue> {
    to_js(&GameFacts::from(SavedGame::from_record(read(record)?)?))
}

#[wasm_bindgen(js_name = gameFromActions)]
pub fn game_from_actions(
    kitchen: JsValue,
    start: &str,
    steps: JsValue,
    id: Option<String>,
) -> Result<JsValue> {
    let saved = SavedGame::from_steps(read(kitchen)?, start, &from_js::<Vec<_>>(steps)?)?;
    to_js(&GameFacts::from(SavedGame { id, ..saved }))
}

#[wasm_bindgen(js_name = gameFromEpisode)]
pub fn game_from_episode(
    kitchen: JsValue,
    seed: f64,
    episode: f64,
    actions: Vec<u8>,
) -> Result<JsValue> {
    to_js(&GameFacts::from(saved_game(&from_js(kitchen)?, seed as u64, episode as u64, actions)?))
}

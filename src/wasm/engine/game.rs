use super::graph::GraphHandle;
use policygraph::Result;
use policygraph::api::GameCount;
use policygraph::envs::overcooked::SavedGame;
use policygraph::envs::overcooked::{KitchenSpec, State, StateJson};
use policygraph::wasm::{from_js, to_js, to_js_by_json};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// All that JavaScript keeps of a game, so that a game holds no wasm memory.
#[derive(Serialize)]
pub struct GameFacts {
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
    to_js(&GameFacts::from(SavedGame::from_record(from_js(record)?)?))
}

#[wasm_bindgen(js_name = gameFromActions)]
pub fn game_from_actions(
    kitchen: JsValue,
    start: &str,
    steps: JsValue,
    id: Option<String>,
) -> Result<JsValue> {
    let saved = SavedGame::from_steps(from_js(kitchen)?, start, &from_js::<Vec<_>>(steps)?)?;
    to_js(&GameFacts::from(SavedGame { id, ..saved }))
}

/// A game that is replayed one step at a time.
#[wasm_bindgen]
pub struct ReplayHandle {
    saved: SavedGame,
    state: State,
    step: usize,
    score: f64,
}

#[wasm_bindgen]
impl ReplayHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Self> {
        let saved = SavedGame::load(text)?;
        Ok(Self { state: saved.game.start.clone(), saved, step: 0, score: 0.0 })
    }

    pub fn state(&self) -> Result<JsValue> {
        to_js_by_json(&StateJson::new(&self.state, &self.saved.kitchen))
    }

    pub fn score(&self) -> f64 {
        self.score
    }

    /// Takes the next step, and returns its actions. None once the game is over.
    pub fn step(&mut self) -> Option<Vec<usize>> {
        let players = self.state.cooks().len();
        let actions = self.saved.game.actions.chunks(players).nth(self.step)?;
        let actions: Vec<usize> = actions.iter().map(|&action| action.into()).collect();
        self.score += self.saved.kitchen.step(&mut self.state, &actions).sparse.iter().sum::<f64>();
        self.step += 1;
        Some(actions)
    }
}

#[wasm_bindgen]
pub struct GameCountHandle(GameCount);

#[wasm_bindgen]
impl GameCountHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(kitchen: JsValue, predicates: JsValue, player: Option<usize>) -> Result<Self> {
        GameCount::new(&from_js(kitchen)?, &from_js(predicates)?, player).map(Self)
    }

    pub fn add(&mut self, game: &str) -> Result<()> {
        self.0.add(&SavedGame::load(game)?)
    }

    /// Consumes the handle.
    pub fn finish(self) -> Result<GraphHandle> {
        self.0.finish().map(GraphHandle)
    }
}

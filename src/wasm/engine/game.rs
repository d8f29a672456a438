use super::graph::GraphHandle;
use policygraph::Result;
use policygraph::formats::SavedGame;
use policygraph::job::GameCount;
use policygraph::overcooked::{KitchenSpec, StateJson};
use policygraph::wasm::{from_js, to_js};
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
    Ok(to_js(&GameFacts::from(SavedGame::load(text)?)))
}

#[wasm_bindgen(js_name = gameFromRecord)]
pub fn game_from_record(record: JsValue) -> Result<JsValue> {
    Ok(to_js(&GameFacts::from(SavedGame::from_record(from_js(record)?)?)))
}

#[wasm_bindgen(js_name = gameFromActions)]
pub fn game_from_actions(
    kitchen: JsValue,
    start: &str,
    steps: JsValue,
    id: Option<String>,
) -> Result<JsValue> {
    let saved = SavedGame::from_steps(from_js(kitchen)?, start, &from_js::<Vec<_>>(steps)?)?;
    Ok(to_js(&GameFacts::from(SavedGame { id, ..saved })))
}

#[wasm_bindgen(js_name = replayGame)]
pub fn replay_game(text: &str) -> Result<JsValue> {
    #[derive(Serialize)]
    struct Frame {
        state: StateJson,
        actions: Option<Vec<usize>>,
        score: f64,
    }
    let SavedGame { kitchen, game, .. } = SavedGame::load(text)?;
    let frame =
        |state: &_, score| Frame { state: StateJson::new(state, &kitchen), actions: None, score };
    let mut frames = vec![frame(&game.start, 0.0)];
    game.replay(&kitchen, |actions, state, score| {
        let before = frames.len() - 1;
        frames[before].actions = Some(actions.into());
        frames.push(frame(state, score));
    });
    Ok(to_js(&frames))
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

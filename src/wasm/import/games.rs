use policygraph::Result;
use policygraph::envs::overcooked::{KitchenSpec, RecordingOptions, SavedGame, read_recordings};
use wasm_bindgen::prelude::*;

/// Returns saved games.
#[wasm_bindgen(js_name = readGames)]
pub fn read_games(
    text: &str,
    layout: Option<String>,
    old_dynamics: Option<bool>,
) -> Result<Vec<String>> {
    let layout = layout.as_deref().map(KitchenSpec::new).transpose()?;
    let games = read_recordings(text, &RecordingOptions { layout, old_dynamics })?;
    Ok(games.iter().map(SavedGame::save).collect())
}

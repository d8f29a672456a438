use policygraph::Result;
use policygraph::api::Adviser;
use policygraph::wasm::{from_js, to_js_by_json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = adviseOnGames)]
pub fn advise_on_games(
    kitchen: JsValue,
    predicates: JsValue,
    player: Option<usize>,
    games: Vec<String>,
) -> Result<JsValue> {
    advice_of(&Adviser::of_games(&from_js(kitchen)?, &from_js(predicates)?, player, &games)?)
}

pub fn advice_of(adviser: &Adviser) -> Result<JsValue> {
    to_js_by_json(&adviser.advice()?)
}

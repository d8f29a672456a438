use policygraph::Result;
use policygraph::api::kitchen::training_options;
use policygraph::envs::overcooked::TrainedAgent;
use policygraph::wasm::{draw_seed, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = agentInfo)]
pub fn agent_info(bytes: &[u8]) -> Result<JsValue> {
    to_js(TrainedAgent::load(bytes)?.info())
}

/// The algorithm, the seed and the number of steps.
#[wasm_bindgen(js_name = trainingOptions)]
pub fn read_training_options(options: &JsValue) -> Result<JsValue> {
    to_js(&training_options(options, draw_seed)?)
}

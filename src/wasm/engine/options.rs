//! Options that JavaScript needs, checked and with their defaults, before it can plan the work.

use super::graph::GraphHandle;
use policygraph::Result;
use policygraph::api::runs;
use policygraph::wasm::{draw_seed, from_js, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = seedOption)]
pub fn seed_option(options: &JsValue) -> Result<f64> {
    runs::seed(options, draw_seed).map(|seed| seed as f64)
}

#[wasm_bindgen(js_name = episodeOptions)]
pub fn episode_options(options: &JsValue, purpose: JsValue) -> Result<JsValue> {
    to_js(&runs::episodes(options, from_js(purpose)?, runs::seed(options, draw_seed)?, None)?)
}

#[wasm_bindgen(js_name = addsShaping)]
pub fn adds_shaping(options: &JsValue) -> Result<bool> {
    runs::adds_shaping(options)
}

#[wasm_bindgen(js_name = surrogateOptions)]
pub fn surrogate_options(options: &JsValue) -> Result<JsValue> {
    to_js(&runs::surrogate_rules(options)?)
}

#[wasm_bindgen]
impl GraphHandle {
    /// Episodes on which to test this graph.
    #[wasm_bindgen(js_name = episodeOptions)]
    pub fn episode_options(&self, options: &JsValue, purpose: JsValue) -> Result<JsValue> {
        let seed = runs::seed(options, draw_seed)?;
        to_js(&runs::episodes(options, from_js(purpose)?, seed, Some(&self.0))?)
    }
}

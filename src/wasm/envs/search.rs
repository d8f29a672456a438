use super::agent::QueueHandle;
use super::episode::EpisodeHandle;
use policygraph::Result;
use policygraph::api::features::AnySearch;
use policygraph::wasm::{advance_for, from_js, parse_json};
use wasm_bindgen::prelude::*;

/// It has the methods of the engine's handle of the same name.
#[wasm_bindgen]
pub struct CounterfactualHandle(Box<dyn AnySearch>);

#[wasm_bindgen]
impl CounterfactualHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(env: &EpisodeHandle, spec: JsValue, options: &JsValue) -> Result<Self> {
        env.0.search(from_js(spec)?, options).map(Self)
    }

    pub fn advance(&mut self, milliseconds: f64) -> bool {
        advance_for(milliseconds, || self.0.advance())
    }

    #[wasm_bindgen(getter)]
    pub fn rounds(&self) -> usize {
        self.0.rounds().1
    }

    #[wasm_bindgen(js_name = roundsDone)]
    pub fn rounds_done(&self) -> usize {
        self.0.rounds().0
    }

    pub fn queue(&self) -> QueueHandle {
        QueueHandle(self.0.queue())
    }

    pub fn answer(&self) -> Result<JsValue> {
        parse_json(&self.0.answer_json())
    }
}

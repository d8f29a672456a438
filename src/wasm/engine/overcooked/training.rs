use policygraph::Result;
use policygraph::api::kitchen::{TrainingSpec, training_options};
use policygraph::envs::overcooked::{TrainedAgent, Trainer};
use policygraph::wasm::{draw_seed, from_js, to_js, work_for};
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

#[wasm_bindgen]
pub struct TrainerHandle(Trainer);

#[wasm_bindgen]
impl TrainerHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(spec: JsValue) -> Result<Self> {
        from_js::<TrainingSpec>(spec)?.start().map(Self)
    }

    /// Trains for about so long. Returns whether it is done.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        work_for(milliseconds, || self.0.advance())
    }

    pub fn progress(&self) -> Result<JsValue> {
        to_js(&self.0.progress())
    }

    /// Consumes the handle, and returns the saved agent.
    pub fn finish(self) -> Vec<u8> {
        self.0.finish().save()
    }
}

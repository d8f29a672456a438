use policygraph::Result;
use policygraph::learn::AnyTrainer;
use policygraph::wasm::{to_js, work_for};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct TrainerHandle(Box<dyn AnyTrainer>);

#[wasm_bindgen]
impl TrainerHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(spec: JsValue) -> Result<Self> {
        crate::start_training(spec).map(Self)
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
        self.0.save()
    }
}

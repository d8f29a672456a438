use super::queue::QueueHandle;
use policygraph::Result;
use policygraph::api::probes::Probe;
use policygraph::wasm::{advance_for, parse_json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct ProbeHandle(pub(super) Box<dyn Probe>);

#[wasm_bindgen]
impl ProbeHandle {
    /// Works for about so long, or until an external agent must answer. Returns whether it is done.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        advance_for(milliseconds, || self.0.advance())
    }

    pub fn done(&self) -> usize {
        self.0.progress().0
    }

    pub fn total(&self) -> usize {
        self.0.progress().1
    }

    pub fn queue(&self) -> QueueHandle {
        QueueHandle(self.0.queue())
    }

    pub fn answer(&self) -> Result<JsValue> {
        parse_json(&self.0.answer_json())
    }
}

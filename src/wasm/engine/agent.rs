use super::environment::build_env;
use super::queue::QueueHandle;
use policygraph::Result;
use policygraph::api::AnyAgent;
use policygraph::rollout::{episode_rng, sample};
use policygraph::wasm::from_js;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct AgentHandle(AnyAgent);

#[wasm_bindgen]
impl AgentHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(env: JsValue, spec: JsValue) -> Result<Self> {
        build_env(env)?.agent(&from_js(spec)?).map(Self)
    }

    /// Undefined until an external agent has answered.
    pub fn policy(&mut self, state: &str, player: usize) -> Result<Option<Vec<f32>>> {
        (self.0.policy)(state, player)
    }

    pub fn queue(&self) -> QueueHandle {
        QueueHandle(self.0.queue.clone())
    }
}

#[wasm_bindgen(js_name = sampleAction)]
pub fn sample_action(policy: &[f32], seed: f64) -> usize {
    sample(policy, &mut episode_rng(seed as u64, 0))
}

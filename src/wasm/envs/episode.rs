use super::probe::ProbeHandle;
use policygraph::Result;
use policygraph::api::features::{self, Episode};
use policygraph::api::probes::{SensitivitySpec, WhyNotSpec};
use policygraph::api::runs;
use policygraph::wasm::{draw_seed, from_js, parse_json, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct EpisodeHandle(Box<dyn Episode>);

#[wasm_bindgen]
impl EpisodeHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(id: &str) -> Result<Self> {
        features::open(id, draw_seed()?).map(Self)
    }

    pub fn facts(&self) -> Result<JsValue> {
        to_js(&self.0.facts())
    }

    pub fn state(&self) -> Result<JsValue> {
        parse_json(&self.0.state_json())
    }

    pub fn reset(&mut self, options: &JsValue, state: Option<String>) -> Result<()> {
        self.0.reset(runs::given_seed(options)?, state.as_deref())
    }

    pub fn observation(&self) -> Vec<f64> {
        self.0.observation().into()
    }

    /// The reward, then 1 or 0 for terminated and for truncated.
    pub fn step(&mut self, action: &str) -> Result<Vec<f64>> {
        let outcome = self.0.step(action)?;
        Ok(vec![outcome.reward, outcome.terminated.into(), outcome.truncated.into()])
    }

    pub fn copy(&self) -> Self {
        Self(self.0.copy())
    }
}

fn open(id: &str) -> Result<Box<dyn Episode>> {
    features::open(id, 0)
}

#[wasm_bindgen]
pub fn vocabulary(id: &str, cuts: JsValue) -> Result<JsValue> {
    to_js(&open(id)?.vocabulary(&from_js(cuts)?)?)
}

#[wasm_bindgen]
pub fn describe(id: &str, cuts: JsValue, state: &str) -> Result<Vec<String>> {
    open(id)?.describe(&from_js(cuts)?, state)
}

#[wasm_bindgen]
pub fn survey(id: &str, recordings: JsValue) -> Result<JsValue> {
    to_js(&open(id)?.survey(from_js(recordings)?)?)
}

#[wasm_bindgen(js_name = whyNot)]
pub fn why_not(spec: JsValue, options: &JsValue) -> Result<ProbeHandle> {
    let spec: WhyNotSpec<_> = from_js(spec)?;
    open(&spec.env.id)?.why_not(spec, options).map(ProbeHandle)
}

#[wasm_bindgen]
pub fn sensitivity(spec: JsValue) -> Result<ProbeHandle> {
    let spec: SensitivitySpec = from_js(spec)?;
    open(&spec.env.id)?.sensitivity(spec).map(ProbeHandle)
}

#[wasm_bindgen(js_name = agentInfo)]
pub fn agent_info(bytes: &[u8], id: &str) -> Result<JsValue> {
    to_js(&open(id)?.agent_info(bytes)?)
}

/// The seed and the number of steps.
#[wasm_bindgen(js_name = trainingOptions)]
pub fn training_options(options: &JsValue) -> Result<JsValue> {
    to_js(&features::training_options(options, draw_seed)?)
}

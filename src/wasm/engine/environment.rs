use policygraph::Result;
use policygraph::api::{AnyEnv, AnyReplay, EnvSpec};
use policygraph::wasm::{from_js, parse_json, to_js_by_json};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

pub fn build_env(spec: JsValue) -> Result<Rc<dyn AnyEnv>> {
    from_js::<EnvSpec>(spec)?.build()
}

/// Its actions, and what a graph records of it.
#[wasm_bindgen(js_name = environmentFacts)]
pub fn environment_facts(spec: JsValue) -> Result<JsValue> {
    let spec: EnvSpec = from_js(spec)?;
    let env = spec.build()?;
    to_js_by_json(&(env.action_list(), env.source_settings(&spec.options)))
}

#[wasm_bindgen(js_name = checkSuits)]
pub fn check_suits(env: JsValue, other: JsValue, what: &str) -> Result<()> {
    build_env(env)?.check_suits(&*build_env(other)?, what)
}

#[wasm_bindgen]
pub struct ReplayHandle {
    pub(super) replay: Box<dyn AnyReplay>,
    score: f64,
}

#[wasm_bindgen]
impl ReplayHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(env: JsValue, recording: JsValue) -> Result<Self> {
        Ok(Self { replay: build_env(env)?.replay(from_js(recording)?)?, score: 0.0 })
    }

    pub fn state(&self) -> Result<JsValue> {
        parse_json(&self.replay.state_json())
    }

    pub fn score(&self) -> f64 {
        self.score
    }

    /// Takes the next step, and returns its actions. None once the recording is over.
    pub fn step(&mut self) -> Option<Vec<usize>> {
        let (actions, reward) = self.replay.step()?;
        self.score += reward;
        Some(actions.to_vec())
    }
}

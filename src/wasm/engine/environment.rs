use crate::ENVIRONMENTS;
use policygraph::Result;
use policygraph::api::{AnyEnv, AnyReplay, EnvSpec};
use policygraph::rollout::Outcome;
use policygraph::wasm::{from_js, parse_json, to_js_by_json};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

pub fn build_env(spec: JsValue) -> Result<Rc<dyn AnyEnv>> {
    from_js::<EnvSpec>(spec)?.build(ENVIRONMENTS)
}

/// Its actions, and what a graph records of it.
#[wasm_bindgen(js_name = environmentFacts)]
pub fn environment_facts(spec: JsValue) -> Result<JsValue> {
    let spec: EnvSpec = from_js(spec)?;
    let env = spec.build(ENVIRONMENTS)?;
    to_js_by_json(&(env.action_list(), env.source_settings(&spec.options)))
}

#[wasm_bindgen(js_name = checkSuits)]
pub fn check_suits(env: JsValue, other: JsValue, what: &str) -> Result<()> {
    from_js::<EnvSpec>(env)?.check_suits(&from_js(other)?, what, ENVIRONMENTS)
}

#[wasm_bindgen]
pub struct ReplayHandle {
    pub(super) replay: Box<dyn AnyReplay>,
    outcome: Outcome,
}

#[wasm_bindgen]
impl ReplayHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(env: JsValue, recording: JsValue) -> Result<Self> {
        Ok(Self {
            replay: build_env(env)?.replay(from_js(recording)?)?,
            outcome: Outcome::default(),
        })
    }

    pub fn state(&self) -> Result<JsValue> {
        parse_json(&self.replay.state_json())
    }

    /// Of the latest step: the reward, the shaping, then 1 or 0 for terminated and for truncated.
    pub fn outcome(&self) -> Vec<f64> {
        let Outcome { reward, shaping, terminated, truncated } = self.outcome;
        vec![reward, shaping, terminated.into(), truncated.into()]
    }

    /// Takes the next step, and returns its actions. None once the recording is over.
    pub fn step(&mut self) -> Option<Vec<usize>> {
        let (actions, outcome) = self.replay.step()?;
        self.outcome = outcome;
        Some(actions.to_vec())
    }
}

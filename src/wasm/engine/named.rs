//! Counting and playing in the user's own environment.

use super::graph::GraphHandle;
use policygraph::discretize::NamedCounting;
use policygraph::formats::read_vocabulary;
use policygraph::graph::{Example, Source};
use policygraph::rollout::draw;
use policygraph::state::{Action, read_state};
use policygraph::surrogate::NamedSurrogate;
use policygraph::wasm::{from_js, to_js};
use policygraph::{Code, Error, Result};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct NamedCountingHandle(NamedCounting);

#[wasm_bindgen]
impl NamedCountingHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(offered: &str, derived: Option<String>) -> Result<Self> {
        let offered: Vec<Action> = from_json(offered)?;
        Ok(Self(match derived {
            Some(vocabulary) => NamedCounting::derived(read_vocabulary(&vocabulary)?, &offered)?,
            None => NamedCounting::new(offered),
        }))
    }

    /// Returns whether the state is new. It then takes the next `example`.
    pub fn visit(&mut self, player: usize, state: JsValue) -> Result<bool> {
        self.0.visit(player, &terms(state)?)
    }

    pub fn example(&mut self, episode: f64, step: u32, player: usize, observation: String) {
        let (episode, step) = (episode as u64, step.into());
        self.0.set_example(Example { episode, step, player, observation });
    }

    pub fn decide(&mut self, player: usize, played: &str) -> Result<()> {
        self.0.decide(player, played)
    }

    #[wasm_bindgen(js_name = endEpisode)]
    pub fn end_episode(&mut self) {
        self.0.end_episode();
    }

    /// Consumes the handle.
    pub fn finish(self, source: &str) -> Result<GraphHandle> {
        self.0.finish(from_json::<Source>(source)?).map(GraphHandle::from)
    }
}

#[wasm_bindgen]
pub struct NamedSurrogateHandle(NamedSurrogate);

#[wasm_bindgen]
impl NamedSurrogateHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(graph: &GraphHandle, offered: &str, rules: JsValue) -> Result<Self> {
        let offered: Vec<Action> = from_json(offered)?;
        NamedSurrogate::new(graph.0.clone(), &offered, from_js(rules)?).map(Self)
    }

    pub fn actions(&self) -> Result<JsValue> {
        to_js(&self.0.actions())
    }

    pub fn policy(&mut self, state: JsValue, mask: Option<Vec<u8>>) -> Result<Vec<f64>> {
        self.0.policy(&terms(state)?, mask.as_deref())
    }

    /// The action as an environment takes it: its numbers or its number, or else its name.
    pub fn choose(&mut self, state: JsValue, mask: Option<Vec<u8>>, draw: f64) -> Result<JsValue> {
        let action = self.0.choose(&terms(state)?, mask.as_deref(), draw)?;
        if let Some(numbers) = &action.values {
            return Ok(js_sys::Array::from_iter(numbers.iter().map(|&it| JsValue::from(it))).into());
        }
        Ok(action.number().map_or_else(|| action.name.as_str().into(), JsValue::from))
    }

    pub fn judge(&mut self, state: JsValue, mask: Option<Vec<u8>>, played: &str) -> Result<()> {
        self.0.judge(&terms(state)?, mask.as_deref(), played)
    }

    pub fn prediction(&self) -> Result<JsValue> {
        to_js(&self.0.prediction()?)
    }
}

#[wasm_bindgen(js_name = drawAt)]
pub fn draw_at(seed: f64, episode: f64, stream: u32, position: f64) -> f64 {
    draw(seed as u64, episode as u64, stream.into(), position as u64)
}

fn terms(state: JsValue) -> Result<Vec<(String, String)>> {
    state.as_string().map_or_else(|| from_js(state), |text| Ok(read_state(&text)))
}

fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|fault| Error::new(Code::InvalidArgument, fault.to_string()))
}

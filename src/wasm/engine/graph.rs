use policygraph::Result;
use policygraph::envs::overcooked::respell;
use policygraph::explain::{WhenOptions, WhyNotOptions, what, when, why_not};
use policygraph::formats::{load_graph, save_graph};
use policygraph::graph::PolicyGraph;
use policygraph::state::{Action, Condition, parse_state};
use policygraph::surrogate::{Comparison, Summary, predict};
use policygraph::view::neighbourhood;
use policygraph::wasm::{from_js, to_js, to_js_by_json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct GraphHandle(pub(super) PolicyGraph);

#[wasm_bindgen]
impl GraphHandle {
    pub fn load(text: &str) -> Result<Self> {
        load_graph(text).map(Self)
    }

    #[wasm_bindgen(js_name = loadMerged)]
    pub fn load_merged(texts: Vec<String>) -> Result<Self> {
        let graphs = texts.iter().map(|text| load_graph(text));
        let merged = graphs.reduce(|sum, next| sum?.merge(&next?));
        merged.expect("a job has at least one part").map(Self)
    }

    pub fn save(&self) -> String {
        save_graph(&self.0)
    }

    pub fn merge(&self, other: &Self) -> Result<Self> {
        self.0.merge(&other.0).map(Self)
    }

    pub fn stats(&self) -> Result<JsValue> {
        to_js(&self.0.known_stats())
    }

    pub fn vocabulary(&self) -> Result<JsValue> {
        to_js(self.0.vocabulary())
    }

    pub fn sources(&self) -> Result<JsValue> {
        to_js_by_json(&self.0.provenance().sources)
    }

    pub fn entropy(&self) -> Result<JsValue> {
        to_js(&self.0.entropy())
    }

    #[wasm_bindgen(js_name = firstFreshEpisode)]
    pub fn first_fresh_episode(&self, seed: f64) -> f64 {
        self.0.provenance().first_fresh_episode(seed as u64) as f64
    }

    pub fn what(&self, state: JsValue) -> Result<JsValue> {
        to_js_by_json(&what(&self.0, &self.conditions(state)?)?)
    }

    /// The answer, and its states as one array of value numbers for JavaScript to name on demand.
    pub fn when(
        &self,
        action: &str,
        max_rules: Option<usize>,
        max_conditions: Option<usize>,
    ) -> Result<js_sys::Array> {
        let usual = WhenOptions::default();
        let options = WhenOptions {
            max_rules: max_rules.unwrap_or(usual.max_rules),
            max_conditions: max_conditions.unwrap_or(usual.max_conditions),
        };
        let answer = when(&self.0, self.action(action)?, options);
        let values: Vec<u32> =
            answer.nodes.iter().flat_map(|&node| self.0.states().values(node)).collect();
        Ok(js_sys::Array::of2(&to_js_by_json(&answer)?, &js_sys::Uint32Array::from(&values[..])))
    }

    #[wasm_bindgen(js_name = whyNot)]
    pub fn why_not(
        &self,
        action: &str,
        state: JsValue,
        limit: Option<usize>,
        min_count: Option<u32>,
        prefer_well_supported: bool,
    ) -> Result<JsValue> {
        let usual = WhyNotOptions::default();
        let options = WhyNotOptions {
            limit: limit.unwrap_or(usual.limit),
            min_count: min_count.map_or(usual.min_count, u64::from),
            prefer_well_supported,
        };
        to_js_by_json(&why_not(&self.0, self.action(action)?, &self.conditions(state)?, options)?)
    }

    pub fn neighbourhood(&self, state: JsValue, limit: usize, pooled: bool) -> Result<JsValue> {
        to_js_by_json(&neighbourhood(&self.0, &self.conditions(state)?, limit, pooled)?)
    }

    pub fn example(&self, state: JsValue) -> Result<JsValue> {
        to_js_by_json(&self.0.example(&self.conditions(state)?))
    }

    pub fn predict(&self, fresh: &Self, fallback: JsValue) -> Result<JsValue> {
        let graph = respell(&self.0, fresh.0.vocabulary());
        to_js(&predict(&graph, &fresh.0, from_js(fallback)?)?)
    }
}

impl GraphHandle {
    pub(super) fn action(&self, name_or_index: &str) -> Result<usize> {
        Action::find(&self.0.vocabulary().actions, name_or_index)
    }

    pub(super) fn conditions(&self, state: JsValue) -> Result<Vec<Condition>> {
        self.0.vocabulary().resolve(&terms(state)?)
    }
}

/// From a state's text, or from its pairs of variable and value.
pub fn terms(state: JsValue) -> Result<Vec<(String, String)>> {
    state.as_string().map_or_else(|| from_js(state), |text| parse_state(&text))
}

#[wasm_bindgen(js_name = summariseReturns)]
pub fn summarise_returns(returns: &[f64]) -> Result<JsValue> {
    to_js(&Summary::of(returns))
}

#[wasm_bindgen(js_name = compareReturns)]
pub fn compare_returns(original: &[f64], surrogate: &[f64]) -> Result<JsValue> {
    to_js(&Comparison::of(original, surrogate))
}

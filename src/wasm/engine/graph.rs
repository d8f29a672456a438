use policygraph::Result;
use policygraph::api::{Subject, action_in, questions, runs};
use policygraph::explain::{describe, summary, what, when, why_not};
use policygraph::formats::{load_graph, save_graph};
use policygraph::graph::PolicyGraph;
use policygraph::surrogate::{Comparison, Summary, predict};
use policygraph::view::neighbourhood;
use policygraph::wasm::{from_js, terms, text, to_js, to_js_by_json};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct GraphHandle(pub(super) Arc<PolicyGraph>);

impl From<PolicyGraph> for GraphHandle {
    fn from(graph: PolicyGraph) -> Self {
        Self(Arc::new(graph))
    }
}

#[wasm_bindgen]
impl GraphHandle {
    pub fn load(utf8: &[u8]) -> Result<Self> {
        load_graph(text(utf8)).map(Self::from)
    }

    #[wasm_bindgen(js_name = loadMerged)]
    pub fn load_merged(texts: Vec<String>) -> Result<Self> {
        let graphs = texts.iter().map(|text| load_graph(text));
        let merged = graphs.reduce(|sum, next| sum?.merge(&next?));
        merged.expect("a job has at least one part").map(Self::from)
    }

    pub fn save(&self) -> String {
        save_graph(&self.0)
    }

    pub fn merge(&self, other: &Self) -> Result<Self> {
        self.0.merge(&other.0).map(Self::from)
    }

    /// Each of the `values` is a variable, its value, a label and perhaps a clause.
    pub fn reword(&self, phrases: JsValue, values: JsValue) -> Result<Self> {
        let mut graph = PolicyGraph::clone(&self.0).with_phrases(from_js(phrases)?)?;
        for words in from_js::<Vec<Vec<String>>>(values)? {
            let clause = words.get(3).map(String::as_str);
            graph.reword_value([&words[0], &words[1]], &words[2], clause)?;
        }
        Ok(graph.into())
    }

    pub fn stats(&self) -> Result<JsValue> {
        to_js(&self.0.stats())
    }

    pub fn vocabulary(&self) -> Result<JsValue> {
        to_js(self.0.vocabulary())
    }

    pub fn sources(&self) -> Result<JsValue> {
        to_js_by_json(&self.0.provenance().sources)
    }

    pub fn observations(&self) -> Result<JsValue> {
        to_js_by_json(&self.0.observations())
    }

    pub fn entropy(&self) -> Result<JsValue> {
        to_js(&self.0.entropy())
    }

    pub fn describe(&self, state: JsValue) -> Result<JsValue> {
        let asked = self.subject(state)?;
        to_js_by_json(&describe(asked.graph.vocabulary(), &asked.conditions()?))
    }

    pub fn what(&self, state: JsValue) -> Result<JsValue> {
        let asked = self.subject(state)?;
        to_js_by_json(&what(&asked.graph, &asked.conditions()?)?)
    }

    pub fn summary(&self, options: &JsValue) -> Result<JsValue> {
        to_js_by_json(&summary(&self.0, questions::when(options)?)?)
    }

    /// The answer, and its states as one array of value numbers for JavaScript to name on demand.
    pub fn when(&self, action: &str, options: &JsValue) -> Result<js_sys::Array> {
        let options = questions::when(options)?;
        let answer = when(&self.0, action_in(&self.0, action, composed)?, options);
        let values: Vec<u32> =
            answer.nodes.iter().flat_map(|&node| self.0.states().values(node)).collect();
        Ok(js_sys::Array::of2(&to_js_by_json(&answer)?, &js_sys::Uint32Array::from(&values[..])))
    }

    #[wasm_bindgen(js_name = whyNot)]
    pub fn why_not(&self, action: &str, state: JsValue, options: &JsValue) -> Result<JsValue> {
        let options = questions::why_not(options)?;
        let (asked, action) = (self.subject(state)?, action_in(&self.0, action, composed)?);
        to_js_by_json(&why_not(&asked.graph, action, asked.situation()?, options)?)
    }

    pub fn neighbourhood(&self, state: JsValue, options: &JsValue) -> Result<JsValue> {
        let (limit, pooled) = questions::neighbourhood(options)?;
        let asked = self.subject(state)?;
        to_js_by_json(&neighbourhood(&asked.graph, &asked.conditions()?, limit, pooled)?)
    }

    pub fn example(&self, state: JsValue) -> Result<JsValue> {
        let asked = self.subject(state)?;
        to_js_by_json(&asked.graph.example(&asked.conditions()?))
    }

    pub fn predict(&self, fresh: &Self, rules: JsValue) -> Result<JsValue> {
        let graph = runs::in_spelling_of(&self.0, fresh.0.vocabulary());
        to_js(&predict(graph, &fresh.0, from_js(rules)?)?)
    }
}

impl GraphHandle {
    fn subject(&self, state: JsValue) -> Result<Subject> {
        Subject::new(&self.0, terms(state)?, composed)
    }
}

fn composed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

#[wasm_bindgen(js_name = summariseReturns)]
pub fn summarise_returns(returns: &[f64]) -> Result<JsValue> {
    to_js(&Summary::of(returns))
}

#[wasm_bindgen(js_name = compareReturns)]
pub fn compare_returns(
    original: &[f64],
    surrogate: &[f64],
    random: Option<Vec<f64>>,
) -> Result<JsValue> {
    to_js(&match random {
        Some(random) => Comparison::with_baseline(original, surrogate, &random),
        None => Comparison::of(original, surrogate),
    })
}

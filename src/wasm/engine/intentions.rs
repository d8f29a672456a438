use super::environment::ReplayHandle;
use super::graph::GraphHandle;
use policygraph::Result;
use policygraph::api::intentions::{commitment, moments, solve, unsolved};
use policygraph::discretize::Situation;
use policygraph::envs::overcooked::find_action;
use policygraph::explain::intentions::{Calibration, Intention, Intentions, Moment};
use policygraph::resumable::Resumable;
use policygraph::state::Condition;
use policygraph::wasm::{from_js, resume_for, terms, to_js_by_json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct IntentionsHandle {
    solved: Intentions,
    solving: Option<Resumable<Result<Intention>>>,
}

#[wasm_bindgen]
impl IntentionsHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(graph: &GraphHandle, desires: usize, options: &JsValue) -> Result<Self> {
        Ok(Self { solved: unsolved(&graph.0, desires, options)?, solving: None })
    }

    /// Begins to solve a desire, which `advance` must finish before the next is added.
    /// Each of the `regions` is an array of states. Returns how the graph understood it.
    pub fn add(
        &mut self,
        name: String,
        phrase: Option<String>,
        action: &str,
        regions: Vec<js_sys::Array>,
    ) -> Result<JsValue> {
        let regions = regions.into_iter().map(|states| states.into_iter().map(terms));
        let (info, solving) = solve(&self.solved, name, phrase, action, regions)?;
        self.solving = Some(Resumable::new(solving));
        to_js_by_json(&info)
    }

    /// Works on the latest desire for about so long. Returns whether it is solved.
    pub fn advance(&mut self, milliseconds: f64) -> Result<bool> {
        if let Some(solved) = self.solving.as_mut().and_then(|it| resume_for(milliseconds, it)) {
            self.solving = None;
            self.solved.add(solved?);
        }
        Ok(self.solving.is_none())
    }

    pub fn of(&self, state: JsValue) -> Result<Vec<f64>> {
        self.solved.of(&self.conditions(state)?)
    }

    pub fn metrics(&self, options: &JsValue) -> Result<JsValue> {
        to_js_by_json(&self.solved.metrics(commitment(options)?))
    }

    pub fn overall(&self, options: &JsValue) -> Result<JsValue> {
        to_js_by_json(&self.solved.overall(commitment(options)?))
    }

    pub fn curve(&self, desire: Option<String>) -> Result<JsValue> {
        to_js_by_json(&self.solved.curve(desire.as_deref())?)
    }

    pub fn what(&self, state: JsValue, options: &JsValue) -> Result<JsValue> {
        to_js_by_json(&self.solved.what(&self.conditions(state)?, commitment(options)?)?)
    }

    pub fn how(&self, desire: &str, state: JsValue) -> Result<JsValue> {
        to_js_by_json(&self.solved.how(desire, &self.conditions(state)?)?)
    }

    pub fn why(&self, action: &str, state: JsValue, options: &JsValue) -> Result<JsValue> {
        let action = find_action(&self.solved.graph.vocabulary().actions, action)?;
        to_js_by_json(&self.solved.why(action, &self.conditions(state)?, commitment(options)?)?)
    }

    pub fn timeline(&self, sequence: &SequenceHandle, options: &JsValue) -> Result<JsValue> {
        to_js_by_json(&self.solved.timeline(&sequence.0, commitment(options)?)?)
    }

    pub fn calibration(&self, options: &JsValue) -> Result<CalibrationHandle> {
        Calibration::new(&self.solved, commitment(options)?).map(CalibrationHandle)
    }

    fn conditions(&self, state: JsValue) -> Result<Vec<Condition>> {
        Ok(Situation::read(self.solved.graph.vocabulary(), &terms(state)?)?.conditions)
    }
}

#[wasm_bindgen]
pub struct CalibrationHandle(Calibration);

#[wasm_bindgen]
impl CalibrationHandle {
    pub fn add(&mut self, of: &IntentionsHandle, steps: &SequenceHandle, ends: bool) -> Result<()> {
        self.0.add(&of.solved, &steps.0, ends)
    }

    pub fn report(&self, intentions: &IntentionsHandle) -> Result<JsValue> {
        to_js_by_json(&self.0.report(&intentions.solved))
    }
}

/// One agent's episode, in a graph's terms.
#[wasm_bindgen]
pub struct SequenceHandle(Vec<Moment>);

#[wasm_bindgen]
impl GraphHandle {
    /// From pairs of a state and an action. `name` is what to call the list in an error.
    #[wasm_bindgen(js_name = readSequence)]
    pub fn read_sequence(&self, steps: Vec<js_sys::Array>, name: &str) -> Result<SequenceHandle> {
        let steps = steps.iter().map(|step| (terms(step.get(0)), step.get(1).as_string()));
        moments(&self.0, steps, name).map(SequenceHandle)
    }
}

#[wasm_bindgen]
impl ReplayHandle {
    /// Consumes the handle.
    pub fn sequence(
        mut self,
        graph: &GraphHandle,
        discretizer: JsValue,
        player: usize,
    ) -> Result<SequenceHandle> {
        let vocabulary = graph.0.vocabulary();
        self.replay.moments(&from_js(discretizer)?, player, vocabulary).map(SequenceHandle)
    }
}

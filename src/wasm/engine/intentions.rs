use super::environment::ReplayHandle;
use super::graph::{GraphHandle, terms};
use policygraph::Result;
use policygraph::api::intentions::{commitment, form, lists_every_value};
use policygraph::explain::intentions::{
    Calibration, Desire, Intention, Intentions, Moment, Region,
};
use policygraph::resumable::Resumable;
use policygraph::state::Action;
use policygraph::wasm::{from_js, resume_for, to_js_by_json};
use wasm_bindgen::prelude::*;

/// Every method takes the graph that the desires were added with.
#[wasm_bindgen]
pub struct IntentionsHandle {
    solved: Intentions,
    solving: Option<Resumable<Result<Intention>>>,
}

#[wasm_bindgen]
impl IntentionsHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Result<Self> {
        Ok(Self { solved: Intentions::new(form(options)?), solving: None })
    }

    /// Begins to solve a desire, which `advance` must finish before the next is added.
    /// `regions` are the desire's `when`, `unless` and `leadsTo`, each an array of states.
    /// Returns the conditions in them that the graph has never met.
    pub fn add(
        &mut self,
        graph: &GraphHandle,
        name: String,
        phrase: String,
        action: &str,
        regions: Vec<js_sys::Array>,
    ) -> Result<Vec<String>> {
        let (graph, mut unseen) = (&graph.0, Vec::new());
        let is_complete = lists_every_value(graph);
        let mut region = |states: &js_sys::Array| -> Result<Region> {
            let mut region = Region::default();
            for state in states.iter() {
                unseen.extend(region.include(graph.vocabulary(), &terms(state)?, is_complete)?);
            }
            Ok(region)
        };
        let place = format!("desires[{name:?}]");
        let at = |error: policygraph::Error| error.at(&place);
        let desire = Desire {
            name,
            phrase,
            when: region(&regions[0]).map_err(at)?,
            unless: region(&regions[1]).map_err(at)?,
            action: Action::find(&graph.vocabulary().actions, action).map_err(at)?,
            leads_to: regions.get(2).map(region).transpose().map_err(at)?,
        };
        let solving = Intention::solve(graph, desire, self.solved.form());
        self.solving =
            Some(Resumable::new(async move { solving.await.map_err(|it| it.at(place)) }));
        Ok(unseen)
    }

    /// Works on the latest desire for about so long. Returns whether it is solved.
    pub fn advance(&mut self, milliseconds: f64) -> Result<bool> {
        if let Some(solved) = self.solving.as_mut().and_then(|it| resume_for(milliseconds, it)) {
            self.solving = None;
            self.solved.add(solved?);
        }
        Ok(self.solving.is_none())
    }

    pub fn of(&self, graph: &GraphHandle, state: JsValue) -> Result<Vec<f64>> {
        self.solved.of(&graph.0, &graph.conditions(state)?)
    }

    pub fn metrics(&self, graph: &GraphHandle, options: &JsValue) -> Result<JsValue> {
        to_js_by_json(&self.solved.metrics(&graph.0, commitment(options)?))
    }

    pub fn overall(&self, graph: &GraphHandle, options: &JsValue) -> Result<JsValue> {
        to_js_by_json(&self.solved.overall(&graph.0, commitment(options)?))
    }

    pub fn curve(&self, graph: &GraphHandle, desire: Option<String>) -> Result<JsValue> {
        to_js_by_json(&self.solved.curve(&graph.0, desire.as_deref())?)
    }

    pub fn what(&self, graph: &GraphHandle, state: JsValue, options: &JsValue) -> Result<JsValue> {
        to_js_by_json(&self.solved.what(
            &graph.0,
            &graph.conditions(state)?,
            commitment(options)?,
        )?)
    }

    pub fn how(&self, graph: &GraphHandle, desire: &str, state: JsValue) -> Result<JsValue> {
        to_js_by_json(&self.solved.how(&graph.0, desire, &graph.conditions(state)?)?)
    }

    pub fn why(
        &self,
        graph: &GraphHandle,
        action: &str,
        state: JsValue,
        options: &JsValue,
    ) -> Result<JsValue> {
        let action = graph.action(action)?;
        to_js_by_json(&self.solved.why(
            &graph.0,
            action,
            &graph.conditions(state)?,
            commitment(options)?,
        )?)
    }

    pub fn timeline(
        &self,
        graph: &GraphHandle,
        sequence: &SequenceHandle,
        options: &JsValue,
    ) -> Result<JsValue> {
        to_js_by_json(&self.solved.timeline(&graph.0, &sequence.0, commitment(options)?)?)
    }

    pub fn calibration(&self, options: &JsValue) -> Result<CalibrationHandle> {
        Calibration::new(&self.solved, commitment(options)?).map(CalibrationHandle)
    }
}

#[wasm_bindgen]
pub struct CalibrationHandle(Calibration);

#[wasm_bindgen]
impl CalibrationHandle {
    pub fn add(
        &mut self,
        intentions: &IntentionsHandle,
        graph: &GraphHandle,
        sequence: &SequenceHandle,
        terminated: bool,
    ) -> Result<()> {
        self.0.add(&intentions.solved, &graph.0, &sequence.0, terminated)
    }

    pub fn report(&self, intentions: &IntentionsHandle) -> Result<JsValue> {
        to_js_by_json(&self.0.report(&intentions.solved))
    }
}

/// One agent's episode, in a graph's terms.
#[wasm_bindgen]
#[derive(Default)]
pub struct SequenceHandle(Vec<Moment>);

#[wasm_bindgen]
impl SequenceHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(
        &mut self,
        graph: &GraphHandle,
        state: JsValue,
        action: Option<String>,
        place: &str,
    ) -> Result<()> {
        let read = |terms: Vec<_>| Moment::read(graph.0.vocabulary(), &terms, action.as_deref());
        self.0.push(terms(state).and_then(read).map_err(|error| error.at(place))?);
        Ok(())
    }

    #[wasm_bindgen(js_name = pushReplay)]
    pub fn push_replay(
        &mut self,
        graph: &GraphHandle,
        mut replay: ReplayHandle,
        discretizer: JsValue,
        player: usize,
    ) -> Result<()> {
        self.0.extend(replay.replay.moments(
            &from_js(discretizer)?,
            player,
            graph.0.vocabulary(),
        )?);
        Ok(())
    }
}

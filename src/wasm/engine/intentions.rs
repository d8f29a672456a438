use super::environment::ReplayHandle;
use super::graph::GraphHandle;
use policygraph::Result;
use policygraph::api::intentions::{commitment, form, lists_every_value};
use policygraph::discretize::{Reducer, Situation};
use policygraph::envs::overcooked::find_action;
use policygraph::explain::intentions::{
    Calibration, Desire, Intention, Intentions, Moment, Region,
};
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
    pub fn new(graph: &GraphHandle, options: &JsValue) -> Result<Self> {
        Ok(Self { solved: Intentions::new(graph.0.clone(), form(options)?), solving: None })
    }

    /// Begins to solve a desire, which `advance` must finish before the next is added.
    /// `regions` are the desire's `when`, `unless` and `leadsTo`, each an array of states.
    /// Returns the conditions in them that the graph has never met, and whether it is estimated.
    pub fn add(
        &mut self,
        name: String,
        phrase: String,
        action: &str,
        regions: Vec<js_sys::Array>,
    ) -> Result<JsValue> {
        let (graph, mut unseen) = (&self.solved.graph, Vec::new());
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
        let mut desire = Desire {
            name,
            phrase,
            when: region(&regions[0]).map_err(at)?,
            unless: region(&regions[1]).map_err(at)?,
            action: find_action(&graph.vocabulary().actions, action).map_err(at)?,
            leads_to: regions.get(2).map(region).transpose().map_err(at)?,
            ..Desire::default()
        };
        desire.estimate(graph).map_err(at)?;
        let report = js_sys::Array::of2(&unseen.into(), &desire.is_estimated.into());
        let solving = Intention::solve(graph, desire, self.solved.form);
        self.solving =
            Some(Resumable::new(async move { solving.await.map_err(|it| it.at(place)) }));
        Ok(report.into())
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
        let vocabulary = self.0.vocabulary();
        let reducer =
            (!vocabulary.columns.is_empty()).then(|| Reducer::new(vocabulary)).transpose()?;
        let moment = |step: &js_sys::Array| -> Result<Moment> {
            let (terms, action) = (terms(step.get(0))?, step.get(1).as_string());
            let action = action.map(|name| find_action(&vocabulary.actions, &name)).transpose()?;
            Ok(Moment { action, ..Moment::read(vocabulary, reducer.as_ref(), &terms)? })
        };
        let read =
            |(index, step)| moment(step).map_err(|error| error.at(format_args!("{name}[{index}]")));
        steps.iter().enumerate().map(read).collect::<Result<_>>().map(SequenceHandle)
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

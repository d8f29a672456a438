//! The bindings of learning from an agent that can be run.

use crate::{from_json, hand_over};
use policygraph::Result;
use policygraph::api::Field;
use policygraph::api::learning::{Learn, Learner, LearnerSpec, Round};
use policygraph::resumable::Resumable;
use policygraph::wasm::{resume_for, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct LearnerHandle {
    /// None while `planning` has it.
    learner: Option<Learner>,
    planning: Option<Resumable<(Learner, Result<Option<Round>>)>>,
}

#[wasm_bindgen]
impl LearnerHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(options: JsValue, episodes: usize, can_ask: bool) -> Result<Self> {
        let options = Field::root(options);
        let spec = LearnerSpec::new(&options, episodes)?;
        let learner = Learner::new(spec, Learn::new(&options, can_ask)?)?;
        Ok(Self { learner: Some(learner), planning: None })
    }

    /// Works for about so long. Returns undefined until it has the next round, or null for none.
    pub fn advance(&mut self, milliseconds: f64) -> Result<JsValue> {
        if let Some(mut learner) = self.learner.take() {
            self.planning = Some(Resumable::new(async move {
                let round = learner.next().await;
                (learner, round)
            }));
        }
        let planning = self.planning.as_mut().expect("it has the learner");
        let Some((learner, round)) = resume_for(milliseconds, planning) else {
            return Ok(JsValue::UNDEFINED);
        };
        self.learner = Some(learner);
        to_js(&round?)
    }

    pub fn add(&mut self, played: &str, rows: &[f64]) -> Result<()> {
        self.learner.as_mut().expect("a round was planned").add(from_json(played)?, rows)
    }

    /// Consumes the handle, and returns a saved graph.
    pub fn finish(self) -> Result<String> {
        hand_over(&self.learner.expect("the rounds are over").finish()?)
    }
}

use super::kitchen::build_kitchen;
use crate::agent::QueueHandle;
use policygraph::Result;
use policygraph::api::{AgentSpec, kitchen::question};
use policygraph::envs::overcooked::State;
use policygraph::envs::overcooked::counterfactual::Search;
use policygraph::rollout::Agent;
use policygraph::rollout::external::Queue;
use policygraph::wasm::{advance_for, from_js, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct CounterfactualHandle {
    agent: Box<dyn Agent<State>>,
    queue: Option<Queue>,
    search: Search,
    /// The most that `roundsDone` can reach.
    #[wasm_bindgen(readonly)]
    pub rounds: usize,
}

#[wasm_bindgen]
impl CounterfactualHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        kitchen: JsValue,
        agent: JsValue,
        state: &str,
        player: usize,
        action: &str,
        options: &JsValue,
    ) -> Result<Self> {
        let kitchen = build_kitchen(kitchen)?;
        let (agent, queue) = from_js::<AgentSpec>(agent)?.build(&kitchen)?;
        let question = question(&kitchen, state, player, action, options, queue.is_some())?;
        let rounds = question.max_edits * (1 + usize::from(question.last_resort));
        Ok(Self { search: Search::new(kitchen, question), agent, queue, rounds })
    }

    /// Searches for about so long, or until an external agent must answer. Returns whether it is done.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        advance_for(milliseconds, || self.search.advance(&mut *self.agent))
    }

    #[wasm_bindgen(js_name = roundsDone)]
    pub fn rounds_done(&self) -> usize {
        self.search.rounds_done()
    }

    pub fn queue(&self) -> QueueHandle {
        QueueHandle(self.queue.clone())
    }

    pub fn answer(&self) -> Result<JsValue> {
        to_js(&self.search.answer())
    }
}

use super::agent::OutsideHandle;
use super::kitchen::{build_kitchen, read_view};
use policygraph::Result;
use policygraph::api::{AgentSpec, Outside};
use policygraph::envs::overcooked::counterfactual::{Question, Search};
use policygraph::envs::overcooked::{Kitchen, State, actions};
use policygraph::rollout::{Agent, Status};
use policygraph::state::Action;
use policygraph::wasm::{from_js, to_js, work_for};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct CounterfactualHandle {
    kitchen: Rc<Kitchen>,
    agent: Box<dyn Agent<State>>,
    outside: Option<Outside>,
    search: Search,
}

#[wasm_bindgen]
impl CounterfactualHandle {
    /// `limits` are the most edits, trials and alternatives.
    #[wasm_bindgen(constructor)]
    pub fn new(
        kitchen: JsValue,
        agent: JsValue,
        state: &str,
        player: usize,
        action: &str,
        limits: &[usize],
        move_cook: bool,
    ) -> Result<Self> {
        let kitchen = build_kitchen(kitchen)?;
        let question = Question {
            state: read_view(&kitchen, state, player)?,
            player,
            action: Action::find(&actions(), action)?,
            max_edits: limits[0],
            max_trials: limits[1],
            limit: limits[2],
            move_cook,
        };
        let (agent, outside) = from_js::<AgentSpec>(agent)?.build(&kitchen)?;
        Ok(Self { search: Search::new(kitchen.clone(), question), kitchen, agent, outside })
    }

    /// Searches for about so long, or until an outside agent must answer. Returns whether it is done.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        let mut status = Status::Running;
        work_for(milliseconds, || {
            status = self.search.advance(&mut *self.agent);
            status != Status::Running
        });
        status == Status::Done
    }

    #[wasm_bindgen(js_name = roundsDone)]
    pub fn rounds_done(&self) -> usize {
        self.search.rounds_done()
    }

    pub fn outside(&self) -> OutsideHandle {
        OutsideHandle { kitchen: self.kitchen.clone(), outside: self.outside.clone() }
    }

    pub fn answer(&self) -> Result<JsValue> {
        to_js(&self.search.answer())
    }
}

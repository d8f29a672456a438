use super::kitchen::{build_kitchen, read_view};
use policygraph::Result;
use policygraph::api::{AgentSpec, Outside, TrainingSpec};
use policygraph::envs::overcooked::{ACTION_COUNT, Kitchen, State, StateJson, actions};
use policygraph::learn::{TrainedAgent, Trainer};
use policygraph::rollout::{Agent, episode_rng, sample};
use policygraph::state::Action;
use policygraph::wasm::{from_js, to_js, work_for};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// An agent asked one state at a time.
#[wasm_bindgen]
pub struct AgentHandle {
    kitchen: Rc<Kitchen>,
    agent: Box<dyn Agent<State>>,
    outside: Option<Outside>,
}

#[wasm_bindgen]
impl AgentHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(kitchen: JsValue, spec: JsValue) -> Result<Self> {
        let kitchen = build_kitchen(kitchen)?;
        let (agent, outside) = from_js::<AgentSpec>(spec)?.build(&kitchen)?;
        Ok(Self { kitchen, agent, outside })
    }

    /// Undefined until an outside agent has answered.
    pub fn policy(&mut self, state: &str, player: usize) -> Result<Option<Vec<f32>>> {
        let mut policy = vec![0.0; ACTION_COUNT];
        let state = read_view(&self.kitchen, state, player)?;
        Ok(self.agent.policy(&state, player, &mut policy).is_ready().then_some(policy))
    }

    pub fn outside(&self) -> OutsideHandle {
        OutsideHandle { kitchen: self.kitchen.clone(), outside: self.outside.clone() }
    }
}

#[wasm_bindgen(js_name = sampleAction)]
pub fn sample_action(policy: &[f32], seed: f64) -> usize {
    sample(policy, &mut episode_rng(seed as u64, 0))
}

/// The questions that the engine has for one seat. An agent inside the engine never has any.
#[wasm_bindgen]
pub struct OutsideHandle {
    pub(super) kitchen: Rc<Kitchen>,
    pub(super) outside: Option<Outside>,
}

#[wasm_bindgen]
impl OutsideHandle {
    /// The state that a script must act in, or null.
    pub fn state(&self) -> Result<JsValue> {
        let Some(Outside::Script(script)) = &self.outside else { return Ok(JsValue::NULL) };
        let question = script.borrow_mut().question.take();
        to_js(&question.map(|state| StateJson::new(&state, &self.kitchen)))
    }

    #[wasm_bindgen(js_name = answerAction)]
    pub fn answer_action(&self, action: &str, who: &str) -> Result<()> {
        let Some(Outside::Script(script)) = &self.outside else { return Ok(()) };
        let action = Action::find(&actions(), action).map_err(|error| error.at(who))?;
        script.borrow_mut().answer = Some(action);
        Ok(())
    }

    /// What a model must be run on, end to end.
    pub fn observations(&self) -> Result<js_sys::Float32Array> {
        Ok(match &self.outside {
            Some(Outside::Model(model)) => model.borrow().questions().into(),
            _ => js_sys::Float32Array::new_with_length(0),
        })
    }

    #[wasm_bindgen(js_name = answerOutputs)]
    pub fn answer_outputs(&self, outputs: &[f32]) -> Result<()> {
        let Some(Outside::Model(model)) = &self.outside else { return Ok(()) };
        model.borrow_mut().answer(outputs)
    }
}

#[wasm_bindgen(js_name = agentInfo)]
pub fn agent_info(bytes: &[u8]) -> Result<JsValue> {
    to_js(TrainedAgent::load(bytes)?.info())
}

#[wasm_bindgen]
pub struct TrainerHandle(Trainer);

#[wasm_bindgen]
impl TrainerHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(spec: JsValue) -> Result<Self> {
        from_js::<TrainingSpec>(spec)?.start().map(Self)
    }

    /// Trains for about so long. Returns whether it is done.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        work_for(milliseconds, || self.0.advance())
    }

    pub fn progress(&self) -> Result<JsValue> {
        to_js(&self.0.progress())
    }

    /// Consumes the handle, and returns the saved agent.
    pub fn finish(self) -> Vec<u8> {
        self.0.finish().save()
    }
}

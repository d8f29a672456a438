use super::boundary::{from_js, to_js};
use crate::job::AgentSpec;
use crate::overcooked::{
    ACTION_COUNT, Kitchen, KitchenSpec, Predicates, State, StateJson, actions,
};
use crate::rollout::{Agent, Discretizer, Environment, episode_rng, sample};
use crate::state::{Action, conditions_of};
use crate::{Result, fail};
use serde::Serialize;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = kitchenSpec)]
pub fn kitchen_spec(name_or_layout: &str) -> Result<JsValue> {
    Ok(to_js(&KitchenSpec::new(name_or_layout)?))
}

pub fn build_kitchen(spec: JsValue) -> Result<Rc<Kitchen>> {
    from_js::<KitchenSpec>(spec)?.build().map(Rc::new)
}

#[wasm_bindgen]
pub struct KitchenHandle {
    kitchen: Rc<Kitchen>,
    state: State,
}

#[wasm_bindgen]
impl KitchenHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(spec: JsValue) -> Result<Self> {
        let kitchen = build_kitchen(spec)?;
        Ok(Self { state: kitchen.start().clone(), kitchen })
    }

    pub fn facts(&self) -> JsValue {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Facts {
            grid: Vec<String>,
            players: usize,
            horizon: u32,
            old_dynamics: bool,
        }
        let Kitchen { horizon, old_dynamics, ref grid, .. } = *self.kitchen;
        to_js(&Facts { grid: grid.rows(), players: self.kitchen.players(), horizon, old_dynamics })
    }

    #[wasm_bindgen(js_name = bundledTwin)]
    pub fn bundled_twin(&self) -> Option<String> {
        self.kitchen.bundled_twin().map(String::from)
    }

    #[wasm_bindgen(js_name = checkSame)]
    pub fn check_same(&self, other: JsValue, what: &str) -> Result<()> {
        self.kitchen.check_same(&*build_kitchen(other)?, what)
    }

    pub fn reset(&mut self, state: Option<String>) -> Result<()> {
        self.state = match state {
            Some(text) => self.kitchen.read_state(&text)?,
            None => self.kitchen.start().clone(),
        };
        Ok(())
    }

    pub fn step(&mut self, joint_action: Vec<String>) -> Result<JsValue> {
        #[derive(Serialize)]
        struct Step<'a> {
            rewards: &'a [f64],
            shaped: &'a [f64],
            truncated: bool,
        }
        let (players, known) = (self.kitchen.players(), actions());
        if joint_action.len() != players {
            let found = joint_action.len();
            fail!(
                InvalidArgument,
                "found {found} actions; expected {players}, one for each player"
            );
        }
        let indices = joint_action.iter().map(|action| Action::find(&known, action));
        let paid = self.kitchen.step(&mut self.state, &indices.collect::<Result<Vec<_>>>()?);
        let truncated = self.state.timestep >= self.kitchen.horizon;
        Ok(to_js(&Step {
            rewards: &paid.sparse[..players],
            shaped: &paid.shaped[..players],
            truncated,
        }))
    }

    /// For the benchmark: whole episodes of random actions, with nothing but the rules running.
    #[wasm_bindgen(js_name = playAtRandom)]
    pub fn play_at_random(&self, episodes: u32, seed: u32) -> f64 {
        let mut rng = episode_rng(seed.into(), 0);
        (0..episodes).map(|_| self.kitchen.play_at_random(&mut rng)).sum()
    }

    pub fn state(&self) -> JsValue {
        to_js(&StateJson::new(&self.state, &self.kitchen))
    }
}

#[wasm_bindgen]
pub struct PredicatesHandle(Predicates);

#[wasm_bindgen]
impl PredicatesHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(kitchen: JsValue, spec: JsValue) -> Result<Self> {
        Predicates::new(build_kitchen(kitchen)?, &from_js(spec)?).map(Self)
    }

    pub fn vocabulary(&self) -> JsValue {
        to_js(self.0.vocabulary())
    }

    pub fn describe(&self, state: &str, player: usize) -> Result<JsValue> {
        let vocabulary = self.0.vocabulary();
        let mut values = vec![0; vocabulary.variables.len()];
        self.0.describe(&read_view(self.0.kitchen(), state, player)?, player, &mut values);
        Ok(to_js(&vocabulary.named(&conditions_of(values))))
    }

    /// By variable: a position, or null.
    pub fn locate(&self, state: &str, player: usize) -> Result<JsValue> {
        Ok(to_js(&self.0.locate(&read_view(self.0.kitchen(), state, player)?, player)))
    }
}

/// An agent asked one state at a time.
#[wasm_bindgen]
pub struct AgentHandle {
    kitchen: Rc<Kitchen>,
    agent: Box<dyn Agent<State>>,
}

#[wasm_bindgen]
impl AgentHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(kitchen: JsValue, spec: JsValue) -> Result<Self> {
        let kitchen = build_kitchen(kitchen)?;
        let (agent, _) = from_js::<AgentSpec>(spec)?.build(&kitchen)?;
        Ok(Self { kitchen, agent })
    }

    pub fn policy(&mut self, state: &str, player: usize) -> Result<Vec<f32>> {
        let mut policy = vec![0.0; ACTION_COUNT];
        let state = read_view(&self.kitchen, state, player)?;
        if self.agent.policy(&state, player, &mut policy).is_pending() {
            fail!(InvalidArgument, "this agent runs outside the engine");
        }
        Ok(policy)
    }
}

#[wasm_bindgen(js_name = sampleAction)]
pub fn sample_action(policy: &[f32], seed: f64) -> usize {
    sample(policy, &mut episode_rng(seed as u64, 0))
}

pub fn read_view(kitchen: &Kitchen, state: &str, player: usize) -> Result<State> {
    kitchen.check_player(player)?;
    kitchen.read_state(state)
}

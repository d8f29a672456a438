use policygraph::Result;
use policygraph::api::{self, parse_view};
use policygraph::discretize::Discretizer;
use policygraph::envs::overcooked::{
    Encoder, Encoding, Kitchen, KitchenSpec, Predicates, State, StateJson, read_options,
};
use policygraph::rollout::external::Encode;
use policygraph::rollout::{Environment, episode_rng};
use policygraph::state::conditions_of;
use policygraph::wasm::{from_js, to_js};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// By way of JSON, whose readers of these types the wasm has already.
pub fn read<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    read_options(&from_js(value)?)
}

#[wasm_bindgen(js_name = kitchenSpec)]
pub fn kitchen_spec(name_or_layout: &str, options: &JsValue) -> Result<JsValue> {
    let options: &dyn api::Options = options;
    let (old_dynamics, horizon) = (options.flag("oldDynamics")?, api::kitchen::horizon(options)?);
    to_js(&KitchenSpec { old_dynamics, horizon, ..KitchenSpec::new(name_or_layout)? })
}

#[wasm_bindgen(js_name = impliesOldDynamics)]
pub fn implies_old_dynamics(spec: JsValue) -> Result<bool> {
    Ok(read::<KitchenSpec>(spec)?.implies_old_dynamics())
}

#[wasm_bindgen(js_name = reviewKitchen)]
pub fn review_kitchen(spec: JsValue) -> Result<JsValue> {
    to_js(&read::<KitchenSpec>(spec)?.problems())
}

fn build_kitchen(spec: JsValue) -> Result<Rc<Kitchen>> {
    read::<KitchenSpec>(spec)?.build().map(Rc::new)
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

    pub fn facts(&self) -> Result<JsValue> {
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
    pub fn bundled_twin(&self) -> Result<JsValue> {
        let twin = self.kitchen.bundled_twin();
        to_js(&twin.map(
            |(name, twin)| serde_json::json!({"name": name, "oldDynamics": twin.old_dynamics}),
        ))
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
        let players = self.kitchen.players();
        let actions = self.kitchen.read_actions(&joint_action)?;
        let paid = self.kitchen.apply(&mut self.state, &actions);
        let truncated = self.state.timestep >= self.kitchen.horizon;
        to_js(&Step {
            rewards: &paid.sparse[..players],
            shaped: &paid.shaped[..players],
            truncated,
        })
    }

    /// For the benchmark: whole episodes of random actions, with nothing but the rules running.
    #[wasm_bindgen(js_name = playAtRandom)]
    pub fn play_at_random(&self, episodes: u32, seed: u32) -> f64 {
        let mut rng = episode_rng(seed.into(), 0);
        (0..episodes).map(|_| self.kitchen.play_at_random(&mut rng)).sum()
    }

    #[wasm_bindgen(js_name = startState)]
    pub fn start_state(&self) -> Result<JsValue> {
        to_js(&StateJson::new(self.kitchen.start(), &self.kitchen))
    }

    #[wasm_bindgen(js_name = encodingShape)]
    pub fn encoding_shape(&self, encoding: JsValue) -> Result<Vec<usize>> {
        Ok(read::<Encoding>(encoding)?.shape(&self.kitchen))
    }

    pub fn encode(&self, encoding: JsValue, state: &str, player: usize) -> Result<Vec<f32>> {
        let (encoder, mut values) =
            (Encoder::new(self.kitchen.clone(), read(encoding)?)?, Vec::new());
        encoder.append(&parse_view(&*self.kitchen, state, player)?, player, &mut values);
        Ok(values)
    }

    pub fn state(&self) -> Result<JsValue> {
        to_js(&StateJson::new(&self.state, &self.kitchen))
    }
}

#[wasm_bindgen]
pub struct PredicatesHandle(Predicates);

#[wasm_bindgen]
impl PredicatesHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(kitchen: JsValue, spec: JsValue) -> Result<Self> {
        Predicates::new(build_kitchen(kitchen)?, &read(spec)?).map(Self)
    }

    pub fn vocabulary(&self) -> Result<JsValue> {
        to_js(self.0.vocabulary())
    }

    pub fn describe(&self, state: &str, player: usize) -> Result<JsValue> {
        let vocabulary = self.0.vocabulary();
        let mut values = vec![0; vocabulary.variables.len()];
        self.0.describe(
            &parse_view::<Kitchen>(self.0.kitchen(), state, player)?,
            player,
            &mut values,
        );
        to_js(&vocabulary.named(&conditions_of(values)))
    }

    /// By variable: a position, or null.
    pub fn locate(&self, state: &str, player: usize) -> Result<JsValue> {
        to_js(&self.0.locate(&parse_view::<Kitchen>(self.0.kitchen(), state, player)?, player))
    }
}

//! CartPole-v1: keep a pole upright by pushing the cart that it stands on (Barto, Sutton and
//! Anderson, 1983). It follows Gymnasium's step for step, though from starts of its own.
//!
//! | Feature         | Unit  | The episode terminates beyond |
//! | --------------- | ----- | ----------------------------- |
//! | `cart_position` | m     | ±2.4                          |
//! | `cart_velocity` | m/s   |                               |
//! | `pole_angle`    | rad   | ±0.2094, which is 12°         |
//! | `pole_spin`     | rad/s |                               |
//!
//! Each feature starts within ±0.05. Every step pays 1, and the 500th truncates the episode.

use super::BuiltIn;
use crate::discretize::{Bins, Discretizer, Features};
use crate::rollout::external::Encode;
use crate::rollout::{Environment, Observation, Outcome, Rng};
use crate::state::Action;
use crate::{Code, Result, json};
use rand::RngExt;
use serde_json::Value;
use std::rc::Rc;

const GRAVITY: f64 = 9.8;
const POLE_MASS: f64 = 0.1;
const TOTAL_MASS: f64 = 1.0 + POLE_MASS;
/// From the pivot to the pole's centre of mass.
const HALF_LENGTH: f64 = 0.5;
const FORCE: f64 = 10.0;
const SECONDS_PER_STEP: f64 = 0.02;
const MAX_POSITION: f64 = 2.4;
const MAX_ANGLE: f64 = 12f64.to_radians();
const MAX_STEPS: u32 = 500;

pub struct CartPole;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub features: [f64; 4],
    pub timestep: u32,
}

impl Observation for State {}

impl Features for State {
    const NAMES: &[&str] = &["cart_position", "cart_velocity", "pole_angle", "pole_spin"];

    fn features(&self) -> &[f64] {
        &self.features
    }
}

impl Environment for CartPole {
    type State = State;

    fn players(&self) -> usize {
        1
    }

    fn action_count(&self) -> usize {
        2
    }

    fn reset(&self, rng: &mut Rng) -> State {
        State { features: [(); 4].map(|()| 0.1 * rng.random::<f64>() - 0.05), timestep: 0 }
    }

    fn step(&self, state: &mut State, actions: &[usize], _: &mut Rng) -> Outcome {
        let [_, velocity, angle, spin] = state.features;
        let ((sin, cos), force) = (angle.sin_cos(), if actions[0] == 1 { FORCE } else { -FORCE });
        let moment = POLE_MASS * HALF_LENGTH;
        let push = (force + moment * spin * spin * sin) / TOTAL_MASS;
        let angular_acceleration = (GRAVITY * sin - cos * push)
            / (HALF_LENGTH * (4.0 / 3.0 - POLE_MASS * cos * cos / TOTAL_MASS));
        let acceleration = push - moment * angular_acceleration * cos / TOTAL_MASS;

        // Explicit Euler: positions move by the velocities from before this step.
        let rates = [velocity, acceleration, spin, angular_acceleration];
        for (feature, rate) in state.features.iter_mut().zip(rates) {
            *feature += SECONDS_PER_STEP * rate;
        }
        state.timestep += 1;
        let [position, _, angle, _] = state.features;
        Outcome {
            reward: 1.0,
            shaping: 0.0,
            terminated: position.abs() > MAX_POSITION || angle.abs() > MAX_ANGLE,
            truncated: state.timestep >= MAX_STEPS,
        }
    }
}

impl BuiltIn for CartPole {
    const ID: &str = "CartPole-v1";

    fn from_options(_: &Value) -> Result<Self> {
        Ok(Self)
    }

    fn actions(&self) -> Vec<Action> {
        let action =
            |(name, phrase): (&str, &str)| Action { phrase: phrase.into(), ..Action::plain(name) };
        [("0", "push left"), ("1", "push right")].map(action).into()
    }

    fn parse_state(&self, text: &str) -> Result<State> {
        let (fields, mut features): (Value, _) = (json::read(text, Code::InvalidState)?, [0.0; 4]);
        State::read_features(&fields, &mut features)?;
        let timestep = fields["timestep"].as_u64().unwrap_or(0).min(MAX_STEPS.into()) as u32;
        Ok(State { features, timestep })
    }

    fn state_json(&self, state: &State) -> String {
        let mut fields = state.to_json();
        fields["timestep"] = state.timestep.into();
        fields.to_string()
    }

    fn discretizer(self: &Rc<Self>, cuts: &Value) -> Result<Rc<dyn Discretizer<State>>> {
        Ok(Rc::new(Bins::new(State::NAMES, cuts, self.actions())?))
    }

    fn encoder(self: &Rc<Self>, _: &Value) -> Result<Box<dyn Encode<State>>> {
        Ok(Box::new(Self))
    }
}

impl Encode<State> for CartPole {
    fn append(&self, state: &State, _: usize, batch: &mut Vec<f32>) {
        batch.extend(state.features.map(|feature| feature as f32));
    }
}

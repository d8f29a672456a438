//! MountainCar-v0: swing a weak car out of a valley (Moore, 1990). It follows Gymnasium's step for
//! step, though from starts of its own.

use super::features::{Learning, NothingHidden, Rules};
use crate::discretize::Feature;
use crate::rollout::Rng;
use rand::RngExt;

const FORCE: f64 = 0.001;
const GRAVITY: f64 = 0.0025;
const MAX_SPEED: f64 = 0.07;
const LEFT_WALL: f64 = -1.2;
const RIGHT_END: f64 = 0.6;
const GOAL: f64 = 0.5;
/// A learner's pay for a unit of energy. Climbing out takes about 0.0017 units.
const PAY_FOR_ENERGY: f64 = 50_000.0;

#[derive(Default)]
pub struct MountainCar;

impl Rules for MountainCar {
    const ID: &str = "MountainCar-v0";
    const FEATURES: &[Feature] = &[
        Feature::quantity("position", ["position", "my position", "m"], 0.5),
        Feature::quantity("velocity", ["velocity", "my velocity", "m/step"], 0.02),
    ];
    const ACTIONS: &[&str] = &["accelerate left", "coast", "accelerate right"];
    const HORIZON: u32 = 200;
    const STEPS_PER_SECOND: u32 = 30;
    const LEARNING: Learning =
        Learning { default_steps: 500_000, reward_scale: 0.03, hyper: Learning::HYPER };

    type Values = [f64; 2];
    type Hidden = NothingHidden;

    fn start(rng: &mut Rng) -> ([f64; 2], NothingHidden) {
        ([0.2 * rng.random::<f64>() - 0.6, 0.0], NothingHidden {})
    }

    #[inline]
    fn step(
        values: &mut [f64; 2],
        _: &mut NothingHidden,
        action: usize,
        _: &mut Rng,
    ) -> (f64, bool) {
        let [position, velocity] = values;
        let acceleration = (action as f64 - 1.0) * FORCE - GRAVITY * libm::cos(3.0 * *position);
        *velocity = (*velocity + acceleration).clamp(-MAX_SPEED, MAX_SPEED);
        *position = (*position + *velocity).clamp(LEFT_WALL, RIGHT_END);
        if *position == LEFT_WALL {
            *velocity = velocity.max(0.0);
        }
        (-1.0, *position >= GOAL && *velocity >= 0.0)
    }

    /// Random play never reaches the goal, so the learner is paid for the car's energy.
    fn potential(&[position, velocity]: &[f64; 2]) -> f64 {
        PAY_FOR_ENERGY * (GRAVITY * libm::sin(3.0 * position) / 3.0 + velocity * velocity / 2.0)
    }
}

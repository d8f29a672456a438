//! CartPole-v1: keep a pole upright by pushing the cart that it stands on (Barto, Sutton and
//! Anderson, 1983). It follows Gymnasium's step for step, though from starts of its own.

use super::features::{Learning, NothingHidden, Rules};
use crate::discretize::Feature;
use crate::rollout::Rng;
use rand::RngExt;

const GRAVITY: f64 = 9.8;
const POLE_MASS: f64 = 0.1;
const TOTAL_MASS: f64 = 1.0 + POLE_MASS;
/// From the pivot to the pole's centre of mass.
const HALF_LENGTH: f64 = 0.5;
const FORCE: f64 = 10.0;
const SECONDS_PER_STEP: f64 = 0.02;
const MAX_POSITION: f64 = 2.4;
const MAX_ANGLE: f64 = 12f64.to_radians();

#[derive(Default)]
pub struct CartPole;

impl Rules for CartPole {
    const ID: &str = "CartPole-v1";
    const FEATURES: &[Feature] = &[
        Feature::quantity("cart_position", ["cart position", "the cart's position", "m"], 1.0),
        Feature::quantity("cart_velocity", ["cart velocity", "the cart's velocity", "m/s"], 1.0),
        Feature::quantity("pole_angle", ["pole angle", "the pole's angle", "rad"], 0.1),
        Feature::quantity("pole_spin", ["pole spin", "the pole's spin", "rad/s"], 1.0),
    ];
    const ACTIONS: &[&str] = &["push left", "push right"];
    const HORIZON: u32 = 500;
    const STEPS_PER_SECOND: u32 = 50;
    const LEARNING: Learning =
        Learning { default_steps: 150_000, reward_scale: 0.03, hyper: Learning::HYPER };

    type Values = [f64; 4];
    type Hidden = NothingHidden;

    fn start(rng: &mut Rng) -> ([f64; 4], NothingHidden) {
        ([(); 4].map(|()| 0.1 * rng.random::<f64>() - 0.05), NothingHidden {})
    }

    #[inline]
    fn step(
        values: &mut [f64; 4],
        _: &mut NothingHidden,
        action: usize,
        _: &mut Rng,
    ) -> (f64, bool) {
        let [_, velocity, angle, spin] = *values;
        let ((sin, cos), force) = (libm::sincos(angle), if action == 1 { FORCE } else { -FORCE });
        let moment = POLE_MASS * HALF_LENGTH;
        let push = (force + moment * spin * spin * sin) / TOTAL_MASS;
        let angular_acceleration = (GRAVITY * sin - cos * push)
            / (HALF_LENGTH * (4.0 / 3.0 - POLE_MASS * cos * cos / TOTAL_MASS));
        let acceleration = push - moment * angular_acceleration * cos / TOTAL_MASS;

        // Explicit Euler: positions move by the velocities from before this step.
        let rates = [velocity, acceleration, spin, angular_acceleration];
        for (value, rate) in values.iter_mut().zip(rates) {
            *value += SECONDS_PER_STEP * rate;
        }
        let [position, _, angle, _] = *values;
        (1.0, position.abs() > MAX_POSITION || angle.abs() > MAX_ANGLE)
    }
}

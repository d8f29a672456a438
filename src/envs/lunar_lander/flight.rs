//! The craft in the air. Its legs' springs are far stronger than its engines, so it is one body.

use super::craft::{CRAFT, LEG_RETURN_SPEED, Motion, REST_ANGLES, Thrust, turn};
use super::{GRAVITY, SECONDS_PER_STEP};
use box2d_rust::math_functions::{add, cross, cross_sv, mul_add, rotate_vector, sub};

/// Semi-implicit Euler, as in Gymnasium's Box2D: the craft moves by its new velocity.
pub fn step(thrust: Thrust, motion: &mut Motion, leg_angles: &mut [f32; 2]) {
    let (whole, hull_centre) = (&CRAFT.whole, CRAFT.hull_centre);
    let centre = add(motion.position, rotate_vector(turn(motion.angle), whole.center));
    let mut velocity = mul_add(motion.velocity_of(whole.center), 1.0 / whole.mass, thrust.impulse);
    velocity.y -= GRAVITY * SECONDS_PER_STEP;
    motion.spin += cross(sub(thrust.point, centre), thrust.impulse) / whole.rotational_inertia;

    motion.angle += SECONDS_PER_STEP * motion.spin;
    let (centre, rotation) = (mul_add(centre, SECONDS_PER_STEP, velocity), turn(motion.angle));
    motion.position = sub(centre, rotate_vector(rotation, whole.center));
    let arm = rotate_vector(rotation, sub(hull_centre, whole.center));
    motion.velocity = add(velocity, cross_sv(motion.spin, arm));

    let most = LEG_RETURN_SPEED * SECONDS_PER_STEP;
    for (angle, rest) in leg_angles.iter_mut().zip(REST_ANGLES) {
        *angle = rest.clamp(*angle - most, *angle + most);
    }
}

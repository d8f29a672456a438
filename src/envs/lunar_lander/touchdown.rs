//! The craft at the ground: a hull and two sprung legs in Box2D.
//!
//! Gymnasium has Box2D 2, whose joints are rigid, and this is Box2D 3, whose joints are stiff
//! springs. Legs a seventieth of the hull's weight would make those wobble for seconds. So each leg
//! is made heavier, at its hinge, and the hull lighter: the craft as a whole is the same.

use super::craft::{CRAFT, LEG_CENTRES, LEG_RETURN_SPEED, Motion, REST_ANGLES, Thrust, at, turn};
use super::terrain::{STRETCHES, Terrain};
use super::{GRAVITY, SECONDS_PER_STEP};
use box2d_rust::body::{
    body_apply_force, body_get_angular_velocity, body_get_linear_velocity,
    body_get_local_point_velocity, body_get_transform, body_set_angular_velocity,
    body_set_linear_velocity, body_set_mass_data, create_body,
};
use box2d_rust::collision::MassData;
use box2d_rust::id::BodyId;
use box2d_rust::joint::create_revolute_joint;
use box2d_rust::math_functions::{Rot, Transform, inv_mul_rot, length, mul_sv, neg};
use box2d_rust::recording::{create_world_from_snapshot, world_snapshot};
use box2d_rust::shape::{create_chain, create_polygon_shape};
use box2d_rust::types::{
    BodyDef, BodyType, WorldDef, default_body_def, default_chain_def, default_revolute_joint_def,
    default_shape_def, default_world_def,
};
use box2d_rust::world::{World, world_set_contact_recycle_distance, world_step};

const GROUND_FRICTION: f32 = 0.1;
const LEG_FRICTION: f32 = 0.2;
const LEG_TORQUE: f32 = 40.0;
const FOLDED_ANGLE: f32 = 0.9;

// These were chosen so that agents' returns, crashes and episodes' lengths match Gymnasium's.
const LEG_MASS: f32 = 1.5;
const LEG_INERTIA: f32 = 0.15;
const SUBSTEPS: i32 = 6;
const JOINT_HERTZ: f32 = 75.0;
const CONTACT_HERTZ: f32 = 40.0;
/// In m/s: the fastest that the ground pushes out a leg that has sunk into it.
const PUSH_OUT_SPEED: f32 = 0.5;
/// Below these, in m/s and rad/s, a body is still. They are half as much again as Gymnasium's.
const STILL: (f32, f32) = (0.015, 3f32.to_radians());

pub struct Touchdown {
    world: Box<World>,
    hull: BodyId,
    legs: [BodyId; 2],
    /// For how many steps nothing has moved.
    pub still_steps: u32,
}

impl Touchdown {
    pub fn new(terrain: &Terrain, motion: &Motion, leg_angles: &[f32; 2]) -> Self {
        let mut world = Box::new(World::new(&WorldDef {
            gravity: at(0.0, -GRAVITY),
            contact_hertz: CONTACT_HERTZ,
            contact_speed: PUSH_OUT_SPEED,
            enable_sleep: false,
            enable_continuous: false,
            ..default_world_def()
        }));
        world_set_contact_recycle_distance(&mut world, 0.0);
        add_ground(&mut world, terrain);
        let hull = add_hull(&mut world, motion);
        let legs = [0, 1].map(|leg| add_leg(&mut world, hull, motion, leg, leg_angles[leg]));
        Self { world, hull, legs, still_steps: 0 }
    }

    pub fn step(&mut self, thrust: Thrust, motion: &mut Motion, leg_angles: &mut [f32; 2]) {
        let (world, hull) = (&mut *self.world, self.hull);
        // Spread over the substeps, so that friction holds against it as it does in a single step.
        let force = mul_sv(1.0 / SECONDS_PER_STEP, thrust.impulse);
        body_apply_force(world, hull, force, thrust.point, true);
        world_step(world, SECONDS_PER_STEP, SUBSTEPS);

        let Transform { p, q } = body_get_transform(world, hull);
        *motion = Motion {
            position: p,
            velocity: body_get_local_point_velocity(world, hull, CRAFT.hull_centre),
            angle: motion.angle + angle_between(turn(motion.angle), q),
            spin: body_get_angular_velocity(world, hull),
        };
        *leg_angles = self.legs.map(|leg| angle_between(q, body_get_transform(world, leg).q));
        let is_still = |&body: &BodyId| {
            length(body_get_linear_velocity(world, body)) <= STILL.0
                && body_get_angular_velocity(world, body).abs() <= STILL.1
        };
        let are_still = is_still(&hull) && self.legs.iter().all(is_still);
        self.still_steps = if are_still { self.still_steps + 1 } else { 0 };
    }
}

/// A snapshot keeps the solver's memory too, so the copy goes on exactly as the original does.
impl Clone for Touchdown {
    fn clone(&self) -> Self {
        let world = create_world_from_snapshot(&world_snapshot(&self.world));
        Self { world: Box::new(world.expect("a snapshot of this very build")), ..*self }
    }
}

fn angle_between(from: Rot, to: Rot) -> f32 {
    let Rot { c, s } = inv_mul_rot(from, to);
    libm::atan2f(s, c)
}

fn add_ground(world: &mut World, terrain: &Terrain) {
    let mut chain = default_chain_def();
    // A chain is solid on its left, and its first and last points only guide its ends.
    chain.points = (-1..=STRETCHES as isize + 1).rev().map(|end| terrain.corner(end)).collect();
    chain.materials[0].friction = GROUND_FRICTION;
    let ground = create_body(world, &default_body_def());
    create_chain(world, ground, &chain);
}

/// It needs no shape, since the episode ends as soon as it touches.
fn add_hull(world: &mut World, motion: &Motion) -> BodyId {
    let MassData { mass: whole, center, rotational_inertia } = CRAFT.whole;
    let mass = whole - 2.0 * LEG_MASS;
    let height = whole * center.y / mass;
    let about_origin = rotational_inertia + whole * center.y * center.y - 2.0 * LEG_INERTIA;
    let (center, rotational_inertia) = (at(0.0, height), about_origin - mass * height * height);

    let hull = add_body(world, Transform { p: motion.position, q: turn(motion.angle) });
    body_set_mass_data(world, hull, MassData { mass, center, rotational_inertia });
    body_set_linear_velocity(world, hull, motion.velocity_of(center));
    body_set_angular_velocity(world, hull, motion.spin);
    hull
}

fn add_leg(world: &mut World, hull: BodyId, motion: &Motion, leg: usize, angle: f32) -> BodyId {
    let (body, hinge) = (add_body(world, motion.leg_transform(leg, angle)), neg(LEG_CENTRES[leg]));
    let mut shape = default_shape_def();
    shape.material.friction = LEG_FRICTION;
    create_polygon_shape(world, body, &shape, &CRAFT.leg);
    let mass = MassData { mass: LEG_MASS, center: hinge, rotational_inertia: LEG_INERTIA };
    body_set_mass_data(world, body, mass);
    body_set_linear_velocity(world, body, motion.velocity_of(at(0.0, 0.0)));
    body_set_angular_velocity(world, body, motion.spin);

    let (rest, mut joint) = (REST_ANGLES[leg], default_revolute_joint_def());
    let folded = FOLDED_ANGLE.copysign(rest);
    (joint.base.body_id_a, joint.base.body_id_b) = (hull, body);
    (joint.base.local_frame_b.p, joint.base.constraint_hertz) = (hinge, JOINT_HERTZ);
    (joint.enable_limit, joint.lower_angle, joint.upper_angle) =
        (true, rest.min(folded), rest.max(folded));
    (joint.enable_motor, joint.max_motor_torque) = (true, LEG_TORQUE);
    joint.motor_speed = -LEG_RETURN_SPEED.copysign(rest);
    create_revolute_joint(world, &joint);
    body
}

fn add_body(world: &mut World, Transform { p, q }: Transform) -> BodyId {
    let body = BodyDef { type_: BodyType::Dynamic, position: p, rotation: q, ..default_body_def() };
    create_body(world, &body)
}

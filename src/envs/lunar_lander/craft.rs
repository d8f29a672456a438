//! The craft's shape, mass, motion and engines. Lengths are in metres, and y points up.

use crate::rollout::Rng;
use box2d_rust::collision::{MassData, Polygon};
use box2d_rust::geometry::{compute_polygon_mass, make_box, make_polygon};
use box2d_rust::hull::compute_hull;
use box2d_rust::math_functions::{
    Rot, Transform, Vec2, add, cross_sv, length, length_squared, mul_sv, rotate_vector, sub,
};
use rand::RngExt;
use std::sync::LazyLock;

/// Gymnasium measures the craft in these.
const PIXEL: f32 = 1.0 / 30.0;
const HULL_OUTLINE: [(f32, f32); 6] =
    [(-14.0, 17.0), (-17.0, 0.0), (-17.0, -10.0), (17.0, -10.0), (17.0, 0.0), (14.0, 17.0)];
const HULL_DENSITY: f32 = 5.0;
const LEG_DENSITY: f32 = 1.0;
/// The gap that Gymnasium's Box2D keeps between bodies that touch.
const SKIN: f32 = 0.015;
/// Both legs turn about the hull's origin. These are their centres when they are not turned.
pub const LEG_CENTRES: [Vec2; 2] =
    [at(20.0 * PIXEL, -18.0 * PIXEL), at(-20.0 * PIXEL, -18.0 * PIXEL)];
/// Their stops are at 0.4, but Gymnasium's legs press this far into them.
pub const REST_ANGLES: [f32; 2] = [0.345, -0.345];
/// In rad/s, back towards rest.
pub const LEG_RETURN_SPEED: f32 = 0.3;
/// Impulse for each metre from the hull's origin to the nozzle.
const MAIN_POWER: f32 = 13.0;
const SIDE_POWER: f32 = 0.6;

/// For each of x, y, vx, vy, angle and spin: what 1 stands for, and what 0 does.
const UNITS: [f64; 6] = [10.0, 20.0 / 3.0, 5.0, 7.5, 1.0, 2.5];
const ZEROS: [f64; 6] = [10.0, 10.0 / 3.0 + 0.6, 0.0, 0.0, 0.0, 0.0];

pub struct Craft {
    pub hull: Polygon,
    /// About its own centre.
    pub leg: Polygon,
    /// The hull's centre of mass, whose velocity is the one observed.
    pub hull_centre: Vec2,
    /// Of the hull with its legs at rest.
    pub whole: MassData,
}

pub static CRAFT: LazyLock<Craft> = LazyLock::new(|| {
    let hull =
        make_polygon(&compute_hull(&HULL_OUTLINE.map(|(x, y)| at(x * PIXEL, y * PIXEL))), 0.0);
    let leg = make_box(2.0 * PIXEL, 8.0 * PIXEL);
    let (of_hull, of_leg) =
        (compute_polygon_mass(&hull, HULL_DENSITY), compute_polygon_mass(&leg, LEG_DENSITY));
    let leg_centre = rotate_vector(turn(REST_ANGLES[0]), LEG_CENTRES[0]);
    let mass = of_hull.mass + 2.0 * of_leg.mass;
    let center =
        at(0.0, (of_hull.mass * of_hull.center.y + 2.0 * of_leg.mass * leg_centre.y) / mass);
    let inertia = |part: &MassData, place: Vec2| {
        part.rotational_inertia + part.mass * length_squared(sub(place, center))
    };
    let rotational_inertia = inertia(&of_hull, of_hull.center) + 2.0 * inertia(&of_leg, leg_centre);
    Craft {
        hull: Polygon { radius: SKIN, ..hull },
        leg: Polygon { radius: SKIN, ..leg },
        hull_centre: of_hull.center,
        whole: MassData { mass, center, rotational_inertia },
    }
});

pub const fn at(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

/// Box2D's own is an approximation, good to three digits.
pub fn turn(angle: f32) -> Rot {
    let (s, c) = libm::sincosf(angle);
    Rot { c, s }
}

/// Of the hull.
pub struct Motion {
    /// Of its origin.
    pub position: Vec2,
    /// Of its centre of mass.
    pub velocity: Vec2,
    /// Anticlockwise, and counting whole turns.
    pub angle: f32,
    pub spin: f32,
}

impl Motion {
    pub fn observed_as(values: &[f64; 8]) -> Self {
        let [x, y, vx, vy, angle, spin] =
            std::array::from_fn(|it| (ZEROS[it] + UNITS[it] * values[it]) as f32);
        Self { position: at(x, y), velocity: at(vx, vy), angle, spin }
    }

    pub fn observation(&self) -> [f64; 6] {
        let Self { position, velocity, angle, spin } = *self;
        let measured = [position.x, position.y, velocity.x, velocity.y, angle, spin];
        std::array::from_fn(|it| (f64::from(measured[it]) - ZEROS[it]) / UNITS[it])
    }

    pub fn speed(&self) -> f32 {
        length(self.velocity)
    }

    /// Of a point that is given as on the upright hull.
    pub fn velocity_of(&self, point: Vec2) -> Vec2 {
        let arm = rotate_vector(turn(self.angle), sub(point, CRAFT.hull_centre));
        add(self.velocity, cross_sv(self.spin, arm))
    }

    pub fn leg_transform(&self, leg: usize, angle: f32) -> Transform {
        let q = turn(self.angle + angle);
        Transform { p: add(self.position, rotate_vector(q, LEG_CENTRES[leg])), q }
    }
}

/// What an engine gives the hull in one step.
#[derive(Clone, Copy)]
pub struct Thrust {
    pub impulse: Vec2,
    pub point: Vec2,
}

impl Thrust {
    /// It draws as many numbers whatever the action, so that two agents with one seed share their luck.
    pub fn of(action: usize, motion: &Motion, rng: &mut Rng) -> Self {
        let [along, across] = [(); 2].map(|()| PIXEL * (2.0 * rng.random::<f32>() - 1.0));
        let rotation = turn(motion.angle);
        let nozzle = |right: f32, up: f32| rotate_vector(rotation, at(right, up));
        let (power, nozzle, mount) = match action {
            0 => (0.0, at(0.0, 0.0), at(0.0, 0.0)),
            2 => (MAIN_POWER, nozzle(-across, -4.0 * PIXEL - 2.0 * along), at(0.0, 0.0)),
            _ => {
                let side = if action == 1 { 12.0 * PIXEL } else { -12.0 * PIXEL };
                // Gymnasium's mount is not rigid: 17 pixels out when lying, and 14 up when upright.
                let mount = at(-17.0 * PIXEL * rotation.s, 14.0 * PIXEL * rotation.c);
                (SIDE_POWER, nozzle(side - 3.0 * across, -along), mount)
            }
        };
        Self { impulse: mul_sv(-power, nozzle), point: add(motion.position, add(nozzle, mount)) }
    }
}

//! The ground, and what touches it.

use super::craft::{CRAFT, Motion, at, turn};
use crate::rollout::Rng;
use crate::{Result, fail};
use box2d_rust::collision::{Polygon, Segment};
use box2d_rust::manifold::collide_segment_and_polygon;
use box2d_rust::math_functions::{Transform, Vec2};
use rand::RngExt;
use serde::{Deserialize, Serialize};

pub const STRETCHES: usize = 10;
const STRETCH_WIDTH: f32 = 2.0;
const SKY: f32 = 40.0 / 3.0;
const PAD_HEIGHT: f32 = 3.3;
/// No part of the craft is further from the hull's origin.
const REACH: f32 = 1.2;
/// The widest gap at which Gymnasium reports a contact, beyond the bodies' skin.
const TOUCHING: f32 = 0.005;
/// Wider, because Gymnasium's legs give a little more in a hard landing.
const HULL_TOUCHING: f32 = 0.02;

/// The height at each end of each stretch.
#[derive(Clone, Serialize, Deserialize)]
pub struct Terrain([f32; STRETCHES + 1]);

#[derive(Clone, Copy, Default)]
pub struct Contacts {
    pub hull: bool,
    /// For each leg, a bit for each stretch that it touches.
    pub legs: [u16; 2],
    /// Whether a leg is close enough for the ground to push it in the next step.
    pub is_near: bool,
}

impl Default for Terrain {
    fn default() -> Self {
        Self([PAD_HEIGHT; STRETCHES + 1])
    }
}

impl Terrain {
    /// Random heights, level in the middle, each then averaged with its neighbours.
    pub fn random(rng: &mut Rng) -> Self {
        let mut rough = [(); STRETCHES + 3].map(|()| SKY / 2.0 * rng.random::<f32>());
        rough[4..=8].fill(SKY / 4.0);
        Self(std::array::from_fn(|end| 0.33 * rough[end..end + 3].iter().sum::<f32>()))
    }

    pub fn check(&self) -> Result<()> {
        if let Some(height) = self.0.iter().find(|height| !(0.0..=SKY).contains(*height)) {
            fail!(InvalidState, "state.terrain holds {height}; expected heights from 0 to 13.3");
        }
        Ok(())
    }

    /// The ground goes on level beyond the edges.
    pub fn corner(&self, end: isize) -> Vec2 {
        at(STRETCH_WIDTH * end as f32, self.0[end.clamp(0, STRETCHES as isize) as usize])
    }

    /// How high a point is over the ground.
    pub fn clearance(&self, point: Vec2) -> f32 {
        let stretch = stretch_at(point.x) as isize;
        let (left, right) = (self.corner(stretch), self.corner(stretch + 1));
        let share = ((point.x - left.x) / STRETCH_WIDTH).clamp(0.0, 1.0);
        point.y - (left.y + share * (right.y - left.y))
    }

    pub fn contacts(&self, motion: &Motion, leg_angles: &[f32; 2]) -> Contacts {
        let Motion { position, angle, .. } = *motion;
        let mut contacts = Contacts { hull: self.clearance(position) < 0.0, ..Contacts::default() };
        for stretch in stretch_at(position.x - REACH)..=stretch_at(position.x + REACH) {
            let [point1, point2] = [0, 1].map(|end| self.corner((stretch + end) as isize));
            if position.y - REACH > point1.y.max(point2.y) {
                continue;
            }
            let gap = |shape, place| gap(&Segment { point1, point2 }, shape, place);
            contacts.hull |=
                gap(&CRAFT.hull, Transform { p: position, q: turn(angle) }) < HULL_TOUCHING;
            for (leg, &leg_angle) in leg_angles.iter().enumerate() {
                let gap = gap(&CRAFT.leg, motion.leg_transform(leg, leg_angle));
                contacts.legs[leg] |= u16::from(gap < TOUCHING) << stretch;
                contacts.is_near |= gap.is_finite();
            }
        }
        contacts
    }
}

fn stretch_at(x: f32) -> usize {
    ((x / STRETCH_WIDTH) as usize).min(STRETCHES - 1)
}

/// Infinite where Box2D would not take the two for a contact.
fn gap(ground: &Segment, shape: &Polygon, place: Transform) -> f32 {
    let manifold = collide_segment_and_polygon(ground, shape, place);
    let points = &manifold.points[..manifold.point_count as usize];
    points.iter().map(|point| point.separation).fold(f32::INFINITY, f32::min)
}

//! The one network: a sum of embedding rows, a ReLU, perhaps a dense layer with its ReLU, a head.
//!
//! It has no biases. Some rows are active in every observation, and do their work.

use super::vector::{self, Row, WIDTH, ZERO, add_scaled, combine, dot, numbers, relu};
use crate::envs::overcooked::ACTION_COUNT;
use crate::rollout::Rng;
use crate::unrolled::unrolled;
use rand::RngExt;
use std::array::from_fn;
use wide::{f32x4, f32x8};

/// The output that follows the actions' logits.
pub const VALUE: usize = ACTION_COUNT;
pub const OUTPUTS: usize = VALUE + 1;

/// The weights. A gradient and the optimiser's moments have the same shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// By feature.
    pub embedding: Vec<Row>,
    /// By unit of the first layer; empty in a network of one layer.
    pub hidden: Vec<Row>,
    /// By output.
    pub head: [Row; OUTPUTS],
}

/// The actions' logits, then the value.
#[derive(Clone, Copy)]
pub struct Outputs(pub f32x8);

impl Outputs {
    #[inline]
    pub fn get(self, index: usize) -> f32 {
        self.0.as_array()[index]
    }

    #[inline]
    pub fn policy(self) -> f32x8 {
        vector::softmax(self.0)
    }
}

impl Network {
    pub fn random(features: usize, has_hidden_layer: bool, rng: &mut Rng) -> Self {
        let mut row =
            |limit: f32| vector::row_from(from_fn(|_| (rng.random::<f32>() * 2.0 - 1.0) * limit));
        let (embedding_limit, units) = if has_hidden_layer { (0.1, WIDTH) } else { (0.35, 0) };
        Self {
            embedding: (0..features).map(|_| row(embedding_limit)).collect(),
            hidden: (0..units).map(|_| row(0.3)).collect(),
            head: from_fn(|_| row(0.02)),
        }
    }

    pub fn zeroed(&self) -> Self {
        let (embedding, hidden) = (vec![ZERO; self.embedding.len()], vec![ZERO; self.hidden.len()]);
        Self { embedding, hidden, head: [ZERO; OUTPUTS] }
    }

    pub fn layers(&self) -> [&[Row]; 3] {
        [&self.embedding, &self.hidden, &self.head]
    }

    pub fn layers_mut(&mut self) -> [&mut [Row]; 3] {
        [&mut self.embedding, &mut self.hidden, &mut self.head]
    }

    #[inline]
    pub fn forward(&self, features: &[u32]) -> Outputs {
        let first = self.first_layer(features);
        match self.hidden.is_empty() {
            true => self.outputs(&first),
            false => self.outputs(&self.hidden_layer(&Firing::of(&first))),
        }
    }

    /// Adds to `gradient` that of a loss. `slopes` gives its derivatives by the outputs.
    #[inline]
    pub fn backpropagate(
        &self,
        features: &[u32],
        slopes: impl FnOnce(Outputs) -> f32x8,
        gradient: &mut Self,
    ) {
        let first = self.first_layer(features);
        if self.hidden.is_empty() {
            let flow = self.through_head(&first, slopes(self.outputs(&first)), gradient);
            return gradient.add_to_embedding(features, &flow);
        }
        let firing = Firing::of(&first);
        let last = self.hidden_layer(&firing);
        let flow = self.through_head(&last, slopes(self.outputs(&last)), gradient);
        let mut earlier = [0.0; WIDTH];
        for (unit, activity) in firing.iter() {
            add_scaled(&mut gradient.hidden[unit], activity, &flow);
            earlier[unit] = dot(&self.hidden[unit], &flow);
        }
        gradient.add_to_embedding(features, &vector::row_from(earlier));
    }

    // The stages are kept out of line: merged into one, they run out of registers in wasm.

    #[inline(never)]
    fn first_layer(&self, features: &[u32]) -> Row {
        relu(combine(features.iter().map(|&feature| (1.0, &self.embedding[feature as usize]))))
    }

    #[inline(never)]
    fn hidden_layer(&self, firing: &Firing) -> Row {
        relu(combine(firing.iter().map(|(unit, activity)| (activity, &self.hidden[unit]))))
    }

    #[inline(never)]
    fn outputs(&self, last: &Row) -> Outputs {
        Outputs(vector::dots(&self.head, last))
    }

    /// Returns the gradient by the last layer's sums, before its ReLU.
    #[inline(never)]
    fn through_head(&self, last: &Row, slopes: f32x8, gradient: &mut Self) -> Row {
        let mut slope = [f32x4::ZERO; OUTPUTS];
        unrolled!(for row in ..OUTPUTS => slope[row] = vector::four(slopes.as_array()[row]));
        let mut flow = ZERO;
        for (at, (flow, &activity)) in flow.iter_mut().zip(last).enumerate() {
            unrolled!(for row in ..OUTPUTS => gradient.head[row][at] += slope[row] * activity);
            let mut sum = slope[0] * self.head[0][at];
            unrolled!(for row in ..OUTPUTS - 1 => sum += slope[row + 1] * self.head[row + 1][at]);
            *flow = sum & activity.simd_gt(f32x4::ZERO);
        }
        flow
    }

    #[inline(never)]
    fn add_to_embedding(&mut self, features: &[u32], flow: &Row) {
        for &feature in features {
            add_scaled(&mut self.embedding[feature as usize], 1.0, flow);
        }
    }
}

/// The units that a ReLU let through. Listing them first spares an unpredictable branch for each.
struct Firing<'a> {
    activities: &'a [f32; WIDTH],
    units: [u8; WIDTH],
    count: usize,
}

impl<'a> Firing<'a> {
    #[inline]
    fn of(layer: &'a Row) -> Self {
        let (activities, mut units, mut count) = (numbers(layer), [0; WIDTH], 0);
        for (unit, &activity) in activities.iter().enumerate() {
            units[count] = unit as u8;
            count += usize::from(activity > 0.0);
        }
        Self { activities, units, count }
    }

    #[inline]
    fn iter(&self) -> impl Iterator<Item = (usize, f32)> + Clone {
        let units = self.units[..self.count].iter().map(|&unit| usize::from(unit));
        units.map(|unit| (unit, self.activities[unit]))
    }
}

//! The one network: a sum of embedding rows, a ReLU, perhaps a dense layer with its ReLU, a head.
//!
//! It has no biases. Some rows are active in every observation, and do their work.

use super::vector::{
    self, Row, WIDTH, ZERO, add_scaled, combine, dot, numbers, relu, through_relu,
};
use crate::overcooked::ACTION_COUNT;
use crate::rollout::Rng;
use rand::RngExt;
use std::array::from_fn;
use wide::f32x8;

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

/// What a forward pass computed.
pub struct Pass {
    first: Row,
    last: Row,
    pub outputs: f32x8,
}

impl Pass {
    #[inline]
    pub fn output(&self, index: usize) -> f32 {
        self.outputs.as_array()[index]
    }

    #[inline]
    pub fn policy(&self) -> f32x8 {
        vector::softmax(self.outputs)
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
    pub fn forward(&self, features: &[u32]) -> Pass {
        let first = relu(combine(features.iter().map(|&it| (1.0, &self.embedding[it as usize]))));
        let last = if self.hidden.is_empty() { first } else { self.hidden_layer(&first) };
        let mut outputs = [0.0; 8];
        for (output, weights) in outputs.iter_mut().zip(&self.head) {
            *output = dot(weights, &last);
        }
        Pass { first, last, outputs: f32x8::new(outputs) }
    }

    /// Adds to `gradient` that of a loss whose derivatives by the outputs are `slopes`.
    #[inline]
    pub fn backward(&self, features: &[u32], pass: &Pass, slopes: f32x8, gradient: &mut Self) {
        let slopes = slopes.to_array();
        for (row, slope) in gradient.head.iter_mut().zip(slopes) {
            add_scaled(row, slope, &pass.last);
        }
        let mut flow = through_relu(combine(slopes.iter().copied().zip(&self.head)), &pass.last);
        if !self.hidden.is_empty() {
            let mut earlier = [0.0; WIDTH];
            for (unit, activity) in Firing::of(&pass.first).iter() {
                add_scaled(&mut gradient.hidden[unit], activity, &flow);
                earlier[unit] = dot(&self.hidden[unit], &flow);
            }
            flow = vector::row_from(earlier);
        }
        for &feature in features {
            add_scaled(&mut gradient.embedding[feature as usize], 1.0, &flow);
        }
    }

    fn hidden_layer(&self, first: &Row) -> Row {
        let firing = Firing::of(first);
        relu(combine(firing.iter().map(|(unit, activity)| (activity, &self.hidden[unit]))))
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

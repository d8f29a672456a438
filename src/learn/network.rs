//! The one network: a sum of embedding rows, a ReLU, perhaps a dense layer with its ReLU, a head.
//!
//! It has no biases, since one-hot or constant inputs can stand in for them.

use super::vector::{self, Row, WIDTH, ZERO, add_scaled, combine, dot, numbers, relu};
use crate::rollout::{Rng, sample};
use crate::unrolled::unrolled;
use rand::RngExt;
use std::array::from_fn;
use wide::{f32x4, f32x8};

/// The head always has this many logits, so that its loops unroll. Spare ones are ignored.
const MAX_ACTIONS: usize = 6;
/// The index of the value among the outputs.
pub const VALUE: usize = MAX_ACTIONS;
pub const OUTPUTS: usize = VALUE + 1;

/// One entry of an observation.
pub trait Input: Copy + Default {
    /// The embedding row that it adds, and by what factor.
    fn term(self, position: usize) -> (usize, f32);
}

/// A binary feature that is active.
impl Input for u32 {
    #[inline(always)]
    fn term(self, _: usize) -> (usize, f32) {
        (self as usize, 1.0)
    }
}

/// The value of a numeric feature.
impl Input for f32 {
    #[inline(always)]
    fn term(self, position: usize) -> (usize, f32) {
        (position, self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub features: usize,
    pub has_hidden_layer: bool,
    /// At most six.
    pub actions: usize,
}

/// The weights. A gradient and the optimizer's moments have the same shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub shape: Shape,
    /// By feature.
    pub embedding: Vec<Row>,
    /// By unit of the first layer; empty in a network of one layer.
    pub hidden: Vec<Row>,
    /// By output.
    pub head: [Row; OUTPUTS],
}

/// The actions' logits, then the value.
#[derive(Clone, Copy)]
pub struct Outputs {
    pub values: f32x8,
    actions: usize,
}

impl Outputs {
    #[inline]
    pub fn get(self, index: usize) -> f32 {
        self.values.as_array()[index]
    }

    #[inline]
    pub fn policy(self) -> f32x8 {
        vector::softmax(self.values, self.actions)
    }

    /// Draws an action from the policy. Returns it with its probability.
    #[inline]
    pub fn sample(self, rng: &mut Rng) -> (usize, f32) {
        let policy = self.policy().to_array();
        let action = sample(&policy[..MAX_ACTIONS], rng);
        (action, policy[action])
    }
}

impl Network {
    pub fn random(shape: Shape, rng: &mut Rng) -> Self {
        assert!(shape.actions <= MAX_ACTIONS);
        let mut row =
            |limit: f32| vector::row_from(from_fn(|_| (rng.random::<f32>() * 2.0 - 1.0) * limit));
        let (embedding_limit, units) =
            if shape.has_hidden_layer { (0.1, WIDTH) } else { (0.35, 0) };
        Self {
            shape,
            embedding: (0..shape.features).map(|_| row(embedding_limit)).collect(),
            hidden: (0..units).map(|_| row(0.3)).collect(),
            head: from_fn(|_| row(0.02)),
        }
    }

    pub fn zeroed(&self) -> Self {
        let (embedding, hidden) = (vec![ZERO; self.embedding.len()], vec![ZERO; self.hidden.len()]);
        Self { shape: self.shape, embedding, hidden, head: [ZERO; OUTPUTS] }
    }

    pub fn layers(&self) -> [&[Row]; 3] {
        [&self.embedding, &self.hidden, &self.head]
    }

    pub fn layers_mut(&mut self) -> [&mut [Row]; 3] {
        [&mut self.embedding, &mut self.hidden, &mut self.head]
    }

    #[inline]
    pub fn forward(&self, features: &[impl Input]) -> Outputs {
        let first = self.first_layer(features);
        match self.hidden.is_empty() {
            true => self.outputs(&first),
            false => self.outputs(&self.hidden_layer(&ActiveUnits::of(&first))),
        }
    }

    /// Adds a loss's gradient to `gradient`. `slopes` gives its derivative by each output.
    #[inline]
    pub fn backpropagate(
        &self,
        features: &[impl Input],
        slopes: impl FnOnce(Outputs) -> f32x8,
        gradient: &mut Self,
    ) {
        let first = self.first_layer(features);
        if self.hidden.is_empty() {
            let delta = self.backpropagate_head(&first, slopes(self.outputs(&first)), gradient);
            return gradient.add_to_embedding(features, &delta);
        }
        let active = ActiveUnits::of(&first);
        let last = self.hidden_layer(&active);
        let delta = self.backpropagate_head(&last, slopes(self.outputs(&last)), gradient);
        let mut first_delta = [0.0; WIDTH];
        for (unit, activation) in active.iter() {
            add_scaled(&mut gradient.hidden[unit], activation, &delta);
            first_delta[unit] = dot(&self.hidden[unit], &delta);
        }
        gradient.add_to_embedding(features, &vector::row_from(first_delta));
    }

    // The stages are kept out of line: merged into one, they run out of registers in wasm.

    #[inline(never)]
    fn first_layer(&self, features: &[impl Input]) -> Row {
        let terms = features.iter().enumerate().map(|(at, feature)| feature.term(at));
        relu(combine(terms.map(|(row, factor)| (factor, &self.embedding[row]))))
    }

    #[inline(never)]
    fn hidden_layer(&self, active: &ActiveUnits) -> Row {
        relu(combine(active.iter().map(|(unit, activation)| (activation, &self.hidden[unit]))))
    }

    #[inline(never)]
    fn outputs(&self, last: &Row) -> Outputs {
        Outputs { values: vector::dots(&self.head, last), actions: self.shape.actions }
    }

    /// Returns the gradient with respect to the last layer's pre-activations.
    #[inline(never)]
    fn backpropagate_head(&self, last: &Row, slopes: f32x8, gradient: &mut Self) -> Row {
        let mut slope = [f32x4::ZERO; OUTPUTS];
        unrolled!(for row in ..OUTPUTS => slope[row] = vector::four(slopes.as_array()[row]));
        let mut delta = ZERO;
        for (at, (delta, &activation)) in delta.iter_mut().zip(last).enumerate() {
            unrolled!(for row in ..OUTPUTS => gradient.head[row][at] += slope[row] * activation);
            let mut sum = slope[0] * self.head[0][at];
            unrolled!(for row in ..OUTPUTS - 1 => sum += slope[row + 1] * self.head[row + 1][at]);
            *delta = sum & activation.simd_gt(f32x4::ZERO);
        }
        delta
    }

    #[inline(never)]
    fn add_to_embedding(&mut self, features: &[impl Input], delta: &Row) {
        for (at, feature) in features.iter().enumerate() {
            let (row, factor) = feature.term(at);
            add_scaled(&mut self.embedding[row], factor, delta);
        }
    }
}

/// The units that a ReLU let through. Listing them first spares an unpredictable branch for each.
struct ActiveUnits<'a> {
    activations: &'a [f32; WIDTH],
    units: [u8; WIDTH],
    count: usize,
}

impl<'a> ActiveUnits<'a> {
    #[inline]
    fn of(layer: &'a Row) -> Self {
        let (activations, mut units, mut count) = (numbers(layer), [0; WIDTH], 0);
        for (unit, &activation) in activations.iter().enumerate() {
            units[count] = unit as u8;
            count += usize::from(activation > 0.0);
        }
        Self { activations, units, count }
    }

    #[inline]
    fn iter(&self) -> impl Iterator<Item = (usize, f32)> + Clone {
        let units = self.units[..self.count].iter().map(|&unit| usize::from(unit));
        units.map(|unit| (unit, self.activations[unit]))
    }
}

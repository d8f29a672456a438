//! Adam, with decoupled weight decay and a limit on the gradient's norm.

use super::network::{Network, Pass};
use super::vector::dot;
use wide::f32x8;

const MOMENTUM: f32 = 0.9;
/// Added to both moments. Those of a rare feature would otherwise decay into subnormal numbers,
/// which many processors handle a hundred times more slowly.
const FLOOR: f32 = 1e-30;

#[derive(Clone, Copy)]
pub struct Adam {
    pub rate: f32,
    /// β₂: how much of the mean squared gradient each step keeps.
    pub memory: f32,
    pub epsilon: f32,
    pub weight_decay: f32,
    pub max_norm: Option<f32>,
}

/// A network that is being trained.
pub struct Learner {
    pub network: Network,
    pub gradient: Network,
    adam: Adam,
    mean: Network,
    mean_square: Network,
    /// β₁ and β₂ to the power of the steps taken.
    powers: [f32; 2],
}

impl Learner {
    pub fn new(network: Network, adam: Adam) -> Self {
        let [gradient, mean, mean_square] = std::array::from_fn(|_| network.zeroed());
        Self { network, gradient, adam, mean, mean_square, powers: [1.0; 2] }
    }

    /// Adds one sample's gradient. `slopes` gives the loss's derivatives by the outputs.
    #[inline]
    pub fn accumulate(&mut self, features: &[u32], slopes: impl FnOnce(&Pass) -> f32x8) {
        let pass = self.network.forward(features);
        self.network.backward(features, &pass, slopes(&pass), &mut self.gradient);
    }

    /// Follows the gradient at `pace` times the usual rate, and clears it.
    pub fn step(&mut self, pace: f32) {
        let Adam { rate, memory, epsilon, weight_decay, max_norm } = self.adam;
        self.powers = [self.powers[0] * MOMENTUM, self.powers[1] * memory];
        let rate = rate * pace;
        let clip = max_norm.map_or(1.0, |limit| (limit / self.gradient_norm()).min(1.0));
        let correction = (1.0 - self.powers[1]).sqrt();
        let stride = rate * correction / (1.0 - self.powers[0]);
        let [clip, stride, epsilon, shrink, momentum, memory, floor] = [
            clip,
            stride,
            epsilon * correction,
            1.0 - rate * weight_decay,
            MOMENTUM,
            memory,
            FLOOR,
        ]
        .map(f32x8::splat);

        let values = self.network.layers_mut().into_iter().zip(self.gradient.layers_mut());
        let moments = self.mean.layers_mut().into_iter().zip(self.mean_square.layers_mut());
        for ((weights, slopes), (means, squares)) in values.zip(moments) {
            let values = weights.as_flattened_mut().iter_mut().zip(slopes.as_flattened_mut());
            let moments = means.as_flattened_mut().iter_mut().zip(squares.as_flattened_mut());
            for ((weight, slope), (mean, square)) in values.zip(moments) {
                let slope = std::mem::take(slope) * clip;
                *mean = momentum * *mean + (f32x8::ONE - momentum) * slope + floor;
                *square = memory * *square + (f32x8::ONE - memory) * slope * slope + floor;
                *weight = shrink * *weight - stride * *mean / (square.sqrt() + epsilon);
            }
        }
    }

    fn gradient_norm(&self) -> f32 {
        self.gradient.layers().into_iter().flatten().map(|row| dot(row, row)).sum::<f32>().sqrt()
    }
}

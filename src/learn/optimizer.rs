//! Adam, with decoupled weight decay and a limit on the gradient's norm.

use super::network::{Input, Network, Outputs};
use super::vector::{self, dot};
use wide::{f32x4, f32x8};

const BETA1: f32 = 0.9;
/// Added to both moments. Those of a rare feature would otherwise decay into subnormal numbers,
/// which many processors handle a hundred times more slowly.
const FLOOR: f32 = 1e-30;

#[derive(Clone, Copy)]
pub struct Adam {
    pub learning_rate: f32,
    pub beta2: f32,
    pub epsilon: f32,
    pub weight_decay: f32,
    pub max_norm: Option<f32>,
}

impl Adam {
    pub const DEFAULT: Self = Self {
        learning_rate: 1e-3,
        beta2: 0.999,
        epsilon: 1e-6,
        weight_decay: 0.0,
        max_norm: None,
    };
}

/// A network with its gradient and its optimizer's state.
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

    /// Adds one sample's gradient. `slopes` gives the loss's derivative by each output.
    #[inline]
    pub fn accumulate(&mut self, features: &[impl Input], slopes: impl FnOnce(Outputs) -> f32x8) {
        self.network.backpropagate(features, slopes, &mut self.gradient);
    }

    /// Takes one step at `rate_factor` times the learning rate, and clears the gradient.
    pub fn step(&mut self, rate_factor: f32) {
        let Adam { learning_rate, beta2, epsilon, weight_decay, max_norm } = self.adam;
        self.powers = [self.powers[0] * BETA1, self.powers[1] * beta2];
        let rate = learning_rate * rate_factor;
        let clip = max_norm.map_or(1.0, |limit| (limit / self.gradient_norm()).min(1.0));
        let correction = (1.0 - self.powers[1]).sqrt();
        let step_size = rate * correction / (1.0 - self.powers[0]);
        let [clip, step_size, epsilon, shrink, beta1, beta2, floor] =
            [clip, step_size, epsilon * correction, 1.0 - rate * weight_decay, BETA1, beta2, FLOOR]
                .map(vector::four);

        let values = self.network.layers_mut().into_iter().zip(self.gradient.layers_mut());
        let moments = self.mean.layers_mut().into_iter().zip(self.mean_square.layers_mut());
        for ((weights, slopes), (means, squares)) in values.zip(moments) {
            let values = weights.as_flattened_mut().iter_mut().zip(slopes.as_flattened_mut());
            let moments = means.as_flattened_mut().iter_mut().zip(squares.as_flattened_mut());
            for ((weight, slope), (mean, square)) in values.zip(moments) {
                let slope = std::mem::take(slope) * clip;
                *mean = beta1 * *mean + (f32x4::ONE - beta1) * slope + floor;
                *square = beta2 * *square + (f32x4::ONE - beta2) * slope * slope + floor;
                *weight = shrink * *weight - step_size * *mean / (square.sqrt() + epsilon);
            }
        }
    }

    fn gradient_norm(&self) -> f32 {
        self.gradient.layers().into_iter().flatten().map(|row| dot(row, row)).sum::<f32>().sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::gradient_check::test_network;
    use crate::learn::vector::numbers;

    #[test]
    fn steps_follow_adam_with_decay_and_a_clipped_gradient() {
        let adam = Adam {
            learning_rate: 0.1,
            beta2: 0.99,
            epsilon: 1e-3,
            weight_decay: 0.5,
            max_norm: Some(4.0),
        };
        let mut learner = Learner::new(test_network(false, 2), adam);
        let (mut weight, mut mean, mut square) = (numbers(&learner.network.head[0])[0], 0.0, 0.0);
        // Four weights share each slope, so the norm is twice it and the last one is cut to 2.
        for (step, (slope, clipped)) in (1..).zip([(1.0, 1.0), (-0.5, -0.5), (30.0, 2.0_f32)]) {
            learner.gradient.head[0][0] = f32x4::splat(slope);
            learner.step(0.5);
            mean = 0.9 * mean + 0.1 * clipped;
            square = 0.99 * square + 0.01 * clipped * clipped;
            let spread = f32::sqrt(square / (1.0 - 0.99_f32.powi(step)));
            weight -= 0.05 * (mean / (1.0 - 0.9_f32.powi(step)) / (spread + 1e-3) + 0.5 * weight);
            assert!((numbers(&learner.network.head[0])[0] - weight).abs() < 1e-5, "step {step}");
            assert_eq!(learner.gradient, learner.network.zeroed());
        }
    }
}

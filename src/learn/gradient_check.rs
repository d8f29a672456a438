//! Checks a gradient against finite differences of a loss that is written independently of it.

use super::network::{Network, Shape};
use super::vector::{WIDTH, numbers};
use crate::rollout::episode_rng;

const NUDGE: f64 = 1e-6;
/// Of the rows that a loss depends on, this many units are checked.
const UNITS_CHECKED: usize = 8;

/// A network in double precision, with a plain forward pass.
pub struct Reference {
    layers: [Vec<[f64; WIDTH]>; 3],
    actions: usize,
}

impl Reference {
    pub fn outputs(&self, features: &[u32]) -> Vec<f64> {
        let [embedding, hidden, head] = &self.layers;
        let layer = |sum: &dyn Fn(usize) -> f64| -> Vec<f64> {
            (0..WIDTH).map(|unit| sum(unit).max(0.0)).collect()
        };
        let mut last = layer(&|unit| features.iter().map(|&it| embedding[it as usize][unit]).sum());
        if !hidden.is_empty() {
            last = layer(&|unit| last.iter().zip(hidden).map(|(x, row)| x * row[unit]).sum());
        }
        head.iter().map(|row| row.iter().zip(&last).map(|(w, x)| w * x).sum()).collect()
    }

    pub fn policy(&self, features: &[u32]) -> Vec<f64> {
        let logits = &self.outputs(features)[..self.actions];
        let total: f64 = logits.iter().map(|logit| logit.exp()).sum();
        logits.iter().map(|logit| logit.exp() / total).collect()
    }
}

/// A random network whose outputs are far from uniform, so that every term of a loss matters.
pub fn test_network(has_hidden_layer: bool, actions: usize) -> Network {
    let shape = Shape { features: 16, has_hidden_layer, actions };
    let mut network = Network::random(shape, &mut episode_rng(2, 0));
    network.head.as_flattened_mut().iter_mut().for_each(|part| *part *= wide::f32x4::splat(20.0));
    network
}

pub fn assert_gradient(network: &Network, gradient: &Network, loss: impl Fn(&Reference) -> f64) {
    let widen = |rows: &[_]| rows.iter().map(|row| numbers(row).map(f64::from)).collect();
    let mut reference =
        Reference { layers: network.layers().map(widen), actions: network.shape.actions };
    for (layer, rows) in gradient.layers().into_iter().enumerate() {
        let mut largest = 0.0_f64;
        for (row, slopes) in rows.iter().enumerate() {
            let is_used = numbers(slopes).iter().any(|&slope| slope != 0.0);
            for unit in (row..).step_by(7).take(if is_used { UNITS_CHECKED } else { 1 }) {
                let unit = unit % WIDTH;
                let weight = reference.layers[layer][row][unit];
                let [above, below, _] = [NUDGE, -NUDGE, 0.0].map(|nudge| {
                    reference.layers[layer][row][unit] = weight + nudge;
                    if nudge == 0.0 { 0.0 } else { loss(&reference) }
                });
                let expected = (above - below) / (2.0 * NUDGE);
                let found = f64::from(numbers(slopes)[unit]);
                assert!(
                    (found - expected).abs() < 1e-6 + 1e-3 * expected.abs(),
                    "layer {layer}, row {row}, unit {unit}: found {found}; expected {expected}"
                );
                largest = largest.max(expected.abs());
            }
        }
        assert!(rows.is_empty() || largest > 1e-3, "the loss hardly depends on layer {layer}");
    }
}

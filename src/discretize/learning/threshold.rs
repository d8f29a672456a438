//! Where to split rows by one number, to lower the entropy of their actions most.

use super::arithmetic::{sorted, x_ln_x};
use crate::discretize::cut_search::roundest;

/// The least weight of a leaf.
pub const FEWEST_DECISIONS: f64 = 10.0;
const BINS: usize = 96;
/// A rounder threshold may lose this many nats, and this share of the gain.
const ROUNDING_LOSS: (f64, f64) = (0.5, 0.004);
/// More would leave a sliver that is worth a test of its own.
const MOST_ROUNDING_LOSS: f64 = 6.0;

/// The actions and weights of some rows. Actions are numbered among those that occur.
pub struct Labels {
    pub actions: Vec<u32>,
    pub weights: Vec<f64>,
    /// By action.
    pub totals: Vec<f64>,
    total: f64,
    /// Of all the rows together, in nats.
    pub entropy: f64,
}

impl Labels {
    pub fn new(mut actions: Vec<u32>, weights: Vec<f64>) -> Self {
        let mut numbers = vec![None; actions.iter().max().map_or(0, |&it| it as usize + 1)];
        let mut totals = Vec::new();
        for (action, weight) in actions.iter_mut().zip(&weights) {
            *action = *numbers[*action as usize].get_or_insert_with(|| {
                totals.push(0.0);
                totals.len() as u32 - 1
            });
            totals[*action as usize] += weight;
        }
        let total = totals.iter().sum();
        let entropy = x_ln_x(total) - totals.iter().copied().map(x_ln_x).sum::<f64>();
        Self { actions, weights, totals, total, entropy }
    }

    pub fn total(&self) -> f64 {
        self.total
    }

    /// The nats saved by setting apart these weights of each action. None if a side is too small.
    pub fn gain(&self, side: &[f64]) -> Option<f64> {
        let weight: f64 = side.iter().sum();
        if weight.min(self.total - weight) < FEWEST_DECISIONS - 1e-6 {
            return None;
        }
        let parts =
            side.iter().zip(&self.totals).map(|(&it, total)| x_ln_x(it) + x_ln_x(total - it));
        Some(self.entropy - x_ln_x(weight) - x_ln_x(self.total - weight) + parts.sum::<f64>())
    }

    /// Nearly the gain of `best_threshold`, from a histogram.
    pub fn rough_gain(&self, numbers: &[f32]) -> f64 {
        let finite = || numbers.iter().filter(|it| it.is_finite());
        let count = finite().count().max(1) as f32;
        let mean = finite().sum::<f32>() / count;
        let spread = finite().map(|it| (it - mean).abs()).sum::<f32>() / count + f32::MIN_POSITIVE;
        let width = self.totals.len();
        let mut bins = vec![0.0; BINS * width];
        for ((number, &action), weight) in numbers.iter().zip(&self.actions).zip(&self.weights) {
            // The bins widen away from the mean, so that outliers do not take them all.
            let squashed = (number - mean) / (spread + (number - mean).abs());
            let bin = (((squashed + 1.0) * (BINS / 2) as f32) as usize).min(BINS - 1);
            bins[bin * width + action as usize] += weight;
        }
        let (mut below, mut best) = (vec![0.0; width], 0.0);
        for bin in bins.chunks(width).filter(|bin| bin.iter().any(|&it| it > 0.0)) {
            below.iter_mut().zip(bin).for_each(|(sum, weight)| *sum += weight);
            best = self.gain(&below).unwrap_or(0.0).max(best);
        }
        best
    }

    /// The roundest threshold that is about as good as the best, and its gain. NaN is below any.
    pub fn best_threshold(&self, numbers: &[f64]) -> Option<(f64, f64)> {
        let ordered = |number: f64| if number.is_nan() { f64::NEG_INFINITY } else { number };
        let sorted = sorted(&Vec::from_iter(numbers.iter().map(|&it| ordered(it)).zip(0..)));
        let (mut below, mut gaps) = (vec![0.0; self.totals.len()], Vec::new());
        let mut is_mixed = false;
        for (place, pair) in sorted.windows(2).enumerate() {
            let [(number, row), (next, next_row)] = [pair[0], pair[1]];
            let action = self.actions[row as usize];
            below[action as usize] += self.weights[row as usize];
            // Within a run of one action, the gain is greatest at an end.
            is_mixed |= action != self.actions[next_row as usize];
            let is_tied = sorted.get(place + 2).is_none_or(|it| it.0 == next);
            if number < next && (is_mixed || is_tied || gaps.is_empty()) {
                gaps.extend(self.gain(&below).map(|gain| (number, next, gain)));
                is_mixed = false;
            }
        }
        roundest_near_best(&gaps, |gain| {
            (ROUNDING_LOSS.0 + ROUNDING_LOSS.1 * gain).min(MOST_ROUNDING_LOSS)
        })
    }
}

/// Each gap has its two numbers and the gain of a threshold between them, in ascending order.
/// Returns the roundest threshold that loses little of the best gain, and that gain.
pub fn roundest_near_best(
    gaps: &[(f64, f64, f64)],
    loss: impl Fn(f64) -> f64,
) -> Option<(f64, f64)> {
    let best = (0..gaps.len()).max_by(|&a, &b| gaps[a].2.total_cmp(&gaps[b].2))?;
    let least = gaps[best].2 - loss(gaps[best].2);
    let is_near = |gap: &&(f64, f64, f64)| gap.2 >= least;
    let first = gaps[..=best].iter().rev().take_while(is_near).last()?;
    let last = gaps[best..].iter().take_while(is_near).last()?;
    Some((roundest(first.0, last.1), gaps[best].2)).filter(|it| it.0.is_finite())
}

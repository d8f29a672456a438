//! Statistics of episode returns.

use serde::Serialize;

const Z_95: f64 = 1.959_963_984_540_054;

/// The mean with its 95% interval by the normal approximation, and the sample's deviation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub mean: f64,
    pub sd: f64,
    pub low: f64,
    pub high: f64,
}

impl Summary {
    pub fn of(returns: &[f64]) -> Self {
        let count = returns.len() as f64;
        let mean = returns.iter().sum::<f64>() / count;
        let squares: f64 = returns.iter().map(|each| (each - mean).powi(2)).sum();
        let sd = (squares / (count - 1.0).max(1.0)).sqrt();
        let half = Z_95 * sd / count.sqrt();
        Self { mean, sd, low: mean - half, high: mean + half }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// A ratio is `None` where the original's figure is zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub original: Summary,
    pub surrogate: Summary,
    /// The surrogate's mean over the original's.
    pub transferred_learning: Option<f64>,
    pub transferred_learning_interval: Option<Interval>,
    /// The surrogate's deviation over the original's.
    pub deviation_ratio: Option<f64>,
}

impl Comparison {
    /// The returns are paired: both played the same episodes' random streams.
    pub fn of(original_returns: &[f64], surrogate_returns: &[f64]) -> Self {
        let (original, surrogate) = (Summary::of(original_returns), Summary::of(surrogate_returns));
        let ratio = |part: f64, whole: f64| Some(part / whole).filter(|ratio| ratio.is_finite());
        let transferred_learning = ratio(surrogate.mean, original.mean);
        let by_delta_method = |ratio: f64| {
            let pairs = original_returns.iter().zip(surrogate_returns);
            let linearised =
                pairs.map(|(ours, theirs)| ratio + (theirs - ratio * ours) / original.mean);
            let Summary { low, high, .. } = Summary::of(&linearised.collect::<Vec<_>>());
            Interval { low, high }
        };
        Self {
            original,
            surrogate,
            transferred_learning,
            transferred_learning_interval: transferred_learning.map(by_delta_method),
            deviation_ratio: ratio(surrogate.sd, original.sd),
        }
    }
}

//! Statistics of episode returns.

use distrs::StudentsT;
use serde::Serialize;

/// A mean can be divided by only while its interval reaches less than this share of it either way.
const WIDEST_COMPARABLE: f64 = 1.0 / 3.0;

/// The mean with its 95% interval by Student's t, and the sample's standard deviation.
///
/// Where every return is equal, `sd` is exactly zero. The interval then has no width, and says
/// nothing of returns too rare to have come up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub mean: f64,
    pub sd: f64,
    pub low: f64,
    pub high: f64,
}

impl Summary {
    pub fn of(returns: &[f64]) -> Self {
        // Rounding in the sum would give equal returns a spread.
        if let [first, others @ ..] = returns
            && others.iter().all(|other| other == first)
        {
            return Self { mean: *first, sd: 0.0, low: *first, high: *first };
        }
        let count = returns.len() as f64;
        let mean = returns.iter().sum::<f64>() / count;
        let squares: f64 = returns.iter().map(|each| (each - mean).powi(2)).sum();
        let sd = (squares / (count - 1.0)).sqrt();
        let half = StudentsT::ppf(0.975, count - 1.0) * sd / count.sqrt();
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
    /// False where the original's mean is too small, beside its uncertainty, to take a share of.
    pub comparable: bool,
    /// The surrogate's deviation over the original's.
    pub deviation_ratio: Option<f64>,
    pub random: Option<Summary>,
    /// The share of the original's lead over random play that the surrogate has too.
    pub kept: Option<f64>,
    pub kept_interval: Option<Interval>,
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
            let is_never_negative =
                original_returns.iter().chain(surrogate_returns).all(|&it| it >= 0.0);
            Interval { low: if is_never_negative { low.max(0.0) } else { low }, high }
        };
        Self {
            original,
            surrogate,
            transferred_learning,
            transferred_learning_interval: transferred_learning.map(by_delta_method),
            comparable: original_returns.len() > 1
                && original.high - original.mean < WIDEST_COMPARABLE * original.mean.abs(),
            deviation_ratio: ratio(surrogate.sd, original.sd),
            random: None,
            kept: None,
            kept_interval: None,
        }
    }

    /// The same, beside the returns of random play in those episodes.
    pub fn with_baseline(original: &[f64], surrogate: &[f64], random: &[f64]) -> Self {
        let lead = |returns: &[f64]| Vec::from_iter(returns.iter().zip(random).map(|(a, b)| a - b));
        let leads = Self::of(&lead(original), &lead(surrogate));
        let is_clear = leads.original.low > 0.0 || leads.original.high < 0.0;
        Self {
            random: Some(Summary::of(random)),
            kept: leads.transferred_learning.filter(|_| is_clear),
            kept_interval: leads.transferred_learning_interval.filter(|_| is_clear),
            ..Self::of(original, surrogate)
        }
    }
}

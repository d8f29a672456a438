//! Counts, intervals and tests in which the unit is the episode.

use crate::explain::evidence::{Z, wilson};
use crate::ranking::sort_by;
use crate::surrogate::Summary;
use distrs::StudentsT;
use serde::Serialize;

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct FailureCount {
    pub failures: usize,
    pub episodes: usize,
}

impl FailureCount {
    pub fn add(&mut self, has_failed: bool) {
        self.failures += usize::from(has_failed);
        self.episodes += 1;
    }

    pub fn risk(self) -> f64 {
        self.failures as f64 / self.episodes.max(1) as f64
    }

    /// This risk less the other, with Newcombe's interval.
    pub fn difference(self, other: Self) -> Estimate {
        let [(ours, our_low, our_high), (theirs, their_low, their_high)] =
            [self, other].map(|it| {
                let (low, high) = wilson(it.risk(), it.episodes.max(1) as f64);
                (it.risk(), low, high)
            });
        let value = ours - theirs;
        let low = value - libm::hypot(ours - our_low, their_high - theirs);
        Estimate { value, low, high: value + libm::hypot(our_high - ours, theirs - their_low) }
    }

    /// The likelihood-ratio statistic G for this risk being higher than the other. Zero if it is not.
    pub fn g_statistic(self, other: Self) -> f64 {
        if other.episodes == 0 || self.risk() <= other.risk() {
            return 0.0;
        }
        let pooled =
            (self.failures + other.failures) as f64 / (self.episodes + other.episodes) as f64;
        [self, other].iter().map(|it| it.episodes as f64 * deviance(it.risk(), pooled)).sum()
    }
}

/// Twice the Kullback-Leibler divergence between two shares.
pub fn deviance(observed: f64, expected: f64) -> f64 {
    let term = |p: f64, q: f64| if p > 0.0 { p * libm::log(p / q) } else { 0.0 };
    2.0 * (term(observed, expected) + term(1.0 - observed, 1.0 - expected))
}

/// The pooled share of pairs of a count and a total, one pair for each episode.
///
/// The interval is Wilson's at the number of independent steps that would give the jackknife's
/// variance, less an allowance for having few episodes (Korn and Graubard, 1998).
pub fn share_by_episode(pairs: &[(f64, f64)]) -> Estimate {
    let pairs = Vec::from_iter(pairs.iter().filter(|it| it.1 > 0.0));
    let (count, total) = pairs.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    let value = count / total.max(1.0);
    if pairs.len() < 2 {
        return Estimate { value, low: 0.0, high: 1.0 };
    }
    let episodes = pairs.len() as f64;
    let shift = |it: &&(f64, f64)| ((count - it.0) / (total - it.1) - value).powi(2);
    let variance = pairs.iter().map(shift).sum::<f64>() * (episodes - 1.0) / episodes;
    // As many episodes of one length as these are worth. It holds if each repeats a single choice.
    let fewest = total * total / pairs.iter().map(|it| it.1 * it.1).sum::<f64>();
    let independent = match variance > 1e-18 {
        true => (value * (1.0 - value) / variance).min(total),
        false => fewest,
    };
    let allowance = (Z / StudentsT::ppf(0.975, (fewest - 1.0).max(1.0))).powi(2);
    let (low, high) = wilson(value, (independent * allowance).max(1.0));
    Estimate { value, low, high }
}

/// The first mean less the second, with Welch's interval. A lone value borrows the other's spread.
pub fn mean_difference(sides: [&[f64]; 2]) -> Estimate {
    let [first, second] = sides.map(Summary::of);
    let [(ours, our_freedom), (theirs, their_freedom)] = [
        (sides[0].len(), first.sd, sides[1].len(), second.sd),
        (sides[1].len(), second.sd, sides[0].len(), first.sd),
    ]
    .map(|(count, sd, other_count, other_sd)| match count {
        1 => (other_sd * other_sd, other_count as f64 - 1.0),
        _ => (sd * sd / count as f64, count as f64 - 1.0),
    });
    let (value, variance) = (first.mean - second.mean, ours + theirs);
    let freedom =
        variance * variance / (ours * ours / our_freedom + theirs * theirs / their_freedom);
    let half = if variance > 0.0 {
        StudentsT::ppf(0.975, freedom.max(1.0)) * variance.sqrt()
    } else {
        0.0
    };
    Estimate { value, low: value - half, high: value + half }
}

/// Without the missing ones.
pub fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values = Vec::from_iter(values.into_iter().filter(|it| it.is_finite()));
    sort_by(&mut values, f64::total_cmp);
    values
}

/// One of the sorted values, or NaN if there is none.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let position = (share * sorted.len() as f64) as usize;
    sorted.get(position).or(sorted.last()).copied().unwrap_or(f64::NAN)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quantile(&sorted(values), 0.5)
}

/// The distinct codes, the commonest first.
pub fn commonest(codes: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut counts = Vec::new();
    for code in codes {
        counts.resize(counts.len().max(code + 1), 0_usize);
        counts[code] += 1;
    }
    let mut order = Vec::from_iter((0..counts.len()).filter(|&it| counts[it] > 0));
    sort_by(&mut order, |&a, &b| counts[b].cmp(&counts[a]));
    order
}

/// The number with the fewest digits from `low` to `high`.
pub fn roundest(low: f64, high: f64) -> f64 {
    if low <= 0.0 && high >= 0.0 {
        return 0.0;
    }
    let middle = low / 2.0 + high / 2.0;
    let rounded = (0..17).filter_map(|digits| format!("{middle:.digits$e}").parse().ok());
    rounded.into_iter().find(|it| (low..=high).contains(it)).unwrap_or(middle)
}

pub const SIGNIFICANCE: f64 = 0.05;

/// The chance of at least so many heads, in these tosses of a fair coin.
pub fn sign_test(heads: usize, tails: usize) -> f64 {
    let tosses = heads + tails;
    let (mut chance, mut total) = (libm::exp2(-(tosses as f64)), 0.0);
    for fewer in 0..=tails {
        total += chance;
        chance *= (tosses - fewer) as f64 / (fewer + 1) as f64;
    }
    total
}

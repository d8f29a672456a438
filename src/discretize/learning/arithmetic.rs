//! The two operations that learning spends most of its time in.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

/// The logarithm is from its series, to seven digits.
#[inline(always)]
pub fn x_ln_x(x: f64) -> f64 {
    if x < 1e-9 {
        return 0.0;
    }
    let exponent = (x.to_bits() as i64 - FRAC_1_SQRT_2.to_bits() as i64) >> 52;
    let mantissa = f64::from_bits((x.to_bits() as i64).wrapping_sub(exponent << 52) as u64);
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    let series = 2.0 + square * (2.0 / 3.0 + square * (2.0 / 5.0 + square * (2.0 / 7.0)));
    x * (exponent as f64 * LN_2 + ratio * series)
}

/// In ascending order of the numbers, which are not NaN. They are first dealt into buckets, which
/// widen away from their mean.
pub fn sorted(items: &[(f64, u32)]) -> Vec<(f64, u32)> {
    let some =
        || items.iter().step_by(items.len() / 64 + 1).map(|it| it.0).filter(|it| it.abs() < 1e150);
    let centre = some().sum::<f64>() / some().count() as f64;
    let spread = some().map(|it| (it - centre).abs()).sum::<f64>() / some().count() as f64;
    let half = items.len() / 2;
    let bucket = |it: &(f64, u32)| {
        let offset = (it.0 - centre).clamp(-1e300, 1e300);
        ((1.0 + offset / (spread + offset.abs())) * half as f64) as u32
    };
    let buckets = Vec::from_iter(items.iter().map(bucket));
    let mut ends = vec![0; 2 * half + 2];
    buckets.iter().for_each(|&bucket| ends[bucket as usize + 1] += 1);
    (1..ends.len()).for_each(|bucket| ends[bucket] += ends[bucket - 1]);
    let mut dealt = items.to_vec();
    for (&item, &bucket) in items.iter().zip(&buckets) {
        dealt[ends[bucket as usize]] = item;
        ends[bucket as usize] += 1;
    }
    let mut start = 0;
    for end in ends {
        if end > start + 1 {
            dealt[start..end].sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        }
        start = end;
    }
    dealt
}

#[cfg(test)]
mod tests {
    use crate::rollout::episode_rng;
    use rand::RngExt;

    #[test]
    fn both_equal_the_standard_ones() {
        let rng = &mut episode_rng(1, 0);
        for length in 0..200 {
            let odd = [0.0, 1e308, -1e308, f64::INFINITY, f64::NEG_INFINITY];
            let number = |_| match rng.random_range(0..5 + length % 7 * 20) {
                place @ 0..5 => odd[place],
                _ => rng.random_range(-9.0..9.0f64).powi(5),
            };
            let mut numbers = Vec::from_iter((0..length).map(number));
            let ours = super::sorted(&Vec::from_iter(numbers.iter().copied().zip(0..)));
            numbers.sort_by(f64::total_cmp);
            assert!(ours.iter().map(|it| it.0).eq(numbers.iter().copied()));
            for x in numbers.into_iter().filter(|it| (1e-6..1e9).contains(it)) {
                assert!((super::x_ln_x(x) / x - x.ln()).abs() < 1e-7);
            }
        }
    }
}

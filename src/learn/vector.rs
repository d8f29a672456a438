//! The arithmetic of training, on SIMD vectors.
//!
//! It uses only operations that IEEE 754 rounds exactly, in a fixed order, so that a seed gives the
//! same weights on every processor. That rules out `wide`'s own `mul_add`, `reduce_add` and `exp`.

use crate::overcooked::ACTION_COUNT;
use std::array::from_fn;
use wide::{f32x4, f32x8};

/// Units in a layer.
pub const WIDTH: usize = 64;
/// wasm's vectors hold four numbers.
const PARTS: usize = WIDTH / 4;

/// One number for each unit of a layer.
pub type Row = [f32x4; PARTS];
pub const ZERO: Row = [f32x4::ZERO; PARTS];

pub fn row_from(numbers: [f32; WIDTH]) -> Row {
    wide::bytemuck::cast(numbers)
}

#[inline]
pub fn numbers(row: &Row) -> &[f32; WIDTH] {
    wide::bytemuck::cast_ref(row)
}

#[inline]
pub fn total(vector: f32x8) -> f32 {
    let [low, high]: [f32x4; 2] = wide::bytemuck::cast(vector);
    total_of_four(low + high)
}

#[inline]
fn total_of_four(vector: f32x4) -> f32 {
    let [a, b, c, d] = vector.to_array();
    (a + c) + (b + d)
}

#[inline]
pub fn dot(a: &Row, b: &Row) -> f32 {
    let pair = |at: usize| a[at] * b[at] + a[at + 1] * b[at + 1];
    let half = |at: usize| (pair(at) + pair(at + 2)) + (pair(at + 4) + pair(at + 6));
    total_of_four(half(0) + half(PARTS / 2))
}

/// The dot product of `other` with each of up to eight rows.
#[inline(always)]
pub fn dots<const ROWS: usize>(rows: &[Row; ROWS], other: &Row) -> f32x8 {
    let mut sums = [f32x4::ZERO; 8];
    // Hiding the length keeps this a loop. Unrolled, V8 loads every operand first and spills them.
    for (at, &part) in other.iter().enumerate().take(std::hint::black_box(PARTS)) {
        for (sum, row) in sums.iter_mut().zip(rows) {
            *sum += row[at] * part;
        }
    }
    let totals: [f32x4; 2] = from_fn(|half| {
        let [a, b, c, d] = f32x4::transpose(from_fn(|row| sums[4 * half + row]));
        (a + c) + (b + d)
    });
    wide::bytemuck::cast(totals)
}

/// The sum of rows, each times its factor.
#[inline(always)]
pub fn combine<'a>(terms: impl Iterator<Item = (f32, &'a Row)> + Clone) -> Row {
    // Half a row at a time: a whole one would not fit in the registers that wasm gets.
    const HALF: usize = PARTS / 2;
    let mut sum = ZERO;
    for start in [0, HALF] {
        let mut half = [f32x4::ZERO; HALF];
        for (factor, row) in terms.clone() {
            let factor = f32x4::splat(factor);
            for (at, part) in half.iter_mut().enumerate() {
                *part += factor * row[start + at];
            }
        }
        sum[start..][..HALF].copy_from_slice(&half);
    }
    sum
}

#[inline(always)]
pub fn add_scaled(sum: &mut Row, factor: f32, row: &Row) {
    let factor = f32x4::splat(factor);
    for (part, &term) in sum.iter_mut().zip(row) {
        *part += factor * term;
    }
}

#[inline]
pub fn relu(row: Row) -> Row {
    from_fn(|at| row[at].fast_max(f32x4::ZERO))
}

/// 1 in one lane, 0 in the others.
#[inline]
pub fn one_hot(lane: usize) -> f32x8 {
    let lanes = f32x8::from_array(from_fn(|lane| lane as f32));
    lanes.simd_eq(f32x8::splat(lane as f32)) & f32x8::ONE
}

/// The probabilities for the logits in the first six lanes. The other lanes come back as 0.
#[inline]
pub fn softmax(outputs: f32x8) -> f32x8 {
    let [a, b, c, d, e, f, ..] = outputs.to_array().map(f32x4::splat);
    let highest = a.fast_max(b).fast_max(c.fast_max(d)).fast_max(e.fast_max(f));
    let is_action = f32x8::from_array(from_fn(|lane| f32::from(lane < ACTION_COUNT)));
    let weights =
        exp((outputs - wide::bytemuck::cast::<_, f32x8>([highest; 2])) * is_action) * is_action;
    weights / f32x8::splat(total(weights))
}

pub fn sigmoid(logit: f32) -> f32 {
    let odds = exp(f32x8::splat(-logit.abs())).to_array()[0];
    if logit < 0.0 { odds / (1.0 + odds) } else { 1.0 / (1.0 + odds) }
}

/// For numbers up to 0: a short series for e^(x/64), squared six times.
#[inline]
fn exp(x: f32x8) -> f32x8 {
    // The floor keeps every probability above 0, so that dividing by one is safe.
    let small = x.fast_max(f32x8::splat(-30.0)) * f32x8::splat(1.0 / 64.0);
    let terms = [1.0 / 6.0, 0.5, 1.0, 1.0].map(f32x8::splat);
    let series = terms.into_iter().fold(f32x8::splat(1.0 / 24.0), |sum, term| sum * small + term);
    (0..6).fold(series, |power, _| power * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn softmax_matches_the_exact_one_and_ignores_the_spare_lanes() {
        let logits = [103.0, 99.5, 100.0, 95.0, 102.9, -400.0, 900.0, 900.0_f32];
        let weights = logits.map(|logit| f64::from(logit - 103.0).exp());
        let sum: f64 = weights[..ACTION_COUNT].iter().sum();
        let found = softmax(f32x8::from_array(logits)).to_array();
        for action in 0..ACTION_COUNT {
            assert!((f64::from(found[action]) - weights[action] / sum).abs() < 1e-5, "{found:?}");
            assert!(found[action] > 0.0);
        }
        assert_eq!(found[ACTION_COUNT..], [0.0, 0.0]);
    }

    #[test]
    fn sigmoid_matches_the_exact_one() {
        for logit in [-80.0, -6.0, -0.3, 0.0, 1.0, 9.0, 80.0_f32] {
            assert!((sigmoid(logit) - 1.0 / (1.0 + (-logit).exp())).abs() < 1e-5, "at {logit}");
        }
    }
}

//! The arithmetic of training, on SIMD vectors.
//!
//! It uses only operations that IEEE 754 rounds exactly, in a fixed order, so that a seed gives the
//! same weights on every processor. That rules out `wide`'s own `mul_add`, `reduce_add` and `exp`.

use crate::unrolled::unrolled;
use wide::{f32x4, f32x8};

/// Units in a layer.
pub const WIDTH: usize = 64;
/// wasm's vectors hold four numbers.
const PARTS: usize = WIDTH / 4;
const LANES: f32x8 = f32x8::from_array([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);

/// One number for each unit of a layer.
pub type Row = [f32x4; PARTS];
pub const ZERO: Row = [f32x4::ZERO; PARTS];

/// A number in every lane. `wide`'s `splat` is a loop through memory unless the compiler unrolls it.
#[inline(always)]
pub fn four(number: f32) -> f32x4 {
    f32x4::from_array([number, number, number, number])
}

#[inline(always)]
pub fn eight(number: f32) -> f32x8 {
    wide::bytemuck::cast([four(number), four(number)])
}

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
        unrolled!(for row in ..ROWS => sums[row] += rows[row][at] * part);
    }
    let [low, high]: [[f32x4; 4]; 2] = wide::bytemuck::cast(sums);
    wide::bytemuck::cast([totals_of_four(low), totals_of_four(high)])
}

#[inline(always)]
fn totals_of_four(vectors: [f32x4; 4]) -> f32x4 {
    let [a, b, c, d] = f32x4::transpose(vectors);
    (a + c) + (b + d)
}

/// The sum of rows, each times its factor.
#[inline(always)]
pub fn combine<'a>(terms: impl Iterator<Item = (f32, &'a Row)> + Clone) -> Row {
    // Half a row at a time: a whole one would not fit in the registers that wasm gets.
    const HALF: usize = PARTS / 2;
    let mut sum = ZERO;
    unrolled!(for side in ..2 => {
        let mut half = [f32x4::ZERO; HALF];
        for (factor, row) in terms.clone() {
            let factor = four(factor);
            unrolled!(for at in ..HALF => half[at] += factor * row[side * HALF + at]);
        }
        unrolled!(for at in ..HALF => sum[side * HALF + at] = half[at]);
    });
    sum
}

#[inline(always)]
pub fn add_scaled(sum: &mut Row, factor: f32, row: &Row) {
    let factor = four(factor);
    unrolled!(for at in ..PARTS => sum[at] += factor * row[at]);
}

#[inline(always)]
pub fn relu(mut row: Row) -> Row {
    unrolled!(for at in ..PARTS => row[at] = row[at].fast_max(f32x4::ZERO));
    row
}

/// 1 in one lane, 0 in the others.
#[inline]
pub fn one_hot(lane: usize) -> f32x8 {
    LANES.simd_eq(eight(lane as f32)) & f32x8::ONE
}

/// The probabilities for the logits in the first `count` lanes, at most six. The others come back 0.
#[inline]
pub fn softmax(outputs: f32x8, count: usize) -> f32x8 {
    let is_logit = LANES.simd_lt(eight(count as f32));
    let logits = is_logit.select(outputs, eight(f32::MIN));
    let lane = |at: usize| four(logits.as_array()[at]);
    let [a, b, c, d, e, f] = [lane(0), lane(1), lane(2), lane(3), lane(4), lane(5)];
    let highest = a.fast_max(b).fast_max(c.fast_max(d)).fast_max(e.fast_max(f));
    let weights = exp(logits - wide::bytemuck::cast::<_, f32x8>([highest, highest])) & is_logit;
    weights / eight(total(weights))
}

pub fn sigmoid(logit: f32) -> f32 {
    let odds = exp(eight(-logit.abs())).to_array()[0];
    if logit < 0.0 { odds / (1.0 + odds) } else { 1.0 / (1.0 + odds) }
}

/// For numbers up to 0: a short series for e^(x/64), squared six times.
#[inline]
fn exp(x: f32x8) -> f32x8 {
    // The floor keeps every probability above 0, so that dividing by one is safe.
    let small = x.fast_max(eight(-30.0)) * eight(1.0 / 64.0);
    let (terms, mut power) = ([1.0 / 6.0, 0.5, 1.0, 1.0], eight(1.0 / 24.0));
    unrolled!(for at in ..4 => power = power * small + eight(terms[at]));
    unrolled!(for _squaring in ..6 => power *= power);
    power
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn softmax_matches_the_exact_one_and_ignores_the_spare_lanes() {
        let logits = [103.0, 99.5, 100.0, 95.0, 102.9, -400.0, 900.0, 900.0_f32];
        let weights = logits.map(|logit| f64::from(logit - 103.0).exp());
        for (count, logits) in [(6, logits), (2, [103.0, 99.5, 900.0, 0.0, 0.0, 900.0, 0.0, 0.0])] {
            let sum: f64 = weights[..count].iter().sum();
            let found = softmax(f32x8::from_array(logits), count).to_array();
            for lane in 0..count {
                assert!((f64::from(found[lane]) - weights[lane] / sum).abs() < 1e-5, "{found:?}");
                assert!(found[lane] > 0.0);
            }
            assert!(found[count..].iter().all(|&spare| spare == 0.0), "{found:?}");
        }
    }

    #[test]
    fn sigmoid_matches_the_exact_one() {
        for logit in [-80.0, -6.0, -0.3, 0.0, 1.0, 9.0, 80.0_f32] {
            assert!((sigmoid(logit) - 1.0 / (1.0 + (-logit).exp())).abs() < 1e-5, "at {logit}");
        }
    }
}

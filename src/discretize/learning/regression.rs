//! Directions that tell two sets of rows apart, by logistic regression with backward elimination.

use wide::f32x4;

pub const MOST_TERMS: usize = 4;
const RIDGE: f64 = 0.01;
const NEWTON_STEPS: usize = 8;
const STEPS_AFTER_ELIMINATION: usize = 2;
/// A step that moves no coefficient by this share of the largest ends the fit.
const TOLERANCE: f64 = 0.01;

/// Positions among the columns, each with its coefficient.
pub type Direction = Vec<(usize, f64)>;

pub struct Regression {
    /// Standardised, and last a constant. Rows are in fours, padded to a multiple of 16 with rows of no weight.
    columns: Vec<Vec<f32x4>>,
    targets: Vec<f32x4>,
    weights: Vec<f32x4>,
    /// The columns still in the model, then the constant.
    active: Vec<usize>,
    coefficients: Vec<f64>,
    /// The inverse of the latest Hessian.
    covariance: Vec<Vec<f64>>,
}

fn packed(rows: &[usize], value: impl Fn(usize) -> f32) -> Vec<f32x4> {
    let four =
        |rows: &[usize]| std::array::from_fn(|lane| rows.get(lane).map_or(0.0, |&it| value(it)));
    let mut packed = Vec::from_iter(rows.chunks(4).map(|rows| f32x4::from_array(four(rows))));
    packed.resize(packed.len().next_multiple_of(4), f32x4::ZERO);
    packed
}

fn dot(first: &[f32x4], second: &[f32x4]) -> f64 {
    // Four sums, so that no addition waits for the one before.
    let mut sums = [f32x4::ZERO; 4];
    for (a, b) in first.as_chunks::<4>().0.iter().zip(second.as_chunks::<4>().0) {
        sums = [
            sums[0] + a[0] * b[0],
            sums[1] + a[1] * b[1],
            sums[2] + a[2] * b[2],
            sums[3] + a[3] * b[3],
        ];
    }
    (sums[0] + sums[1] + sums[2] + sums[3]).to_array().map(f64::from).iter().sum()
}

/// Within 1% where it matters, in arithmetic that rounds alike on every processor.
#[inline(always)]
fn sigmoid(x: f32x4) -> f32x4 {
    let small = x.abs().fast_min(f32x4::splat(16.0)) * (1.0 / 16.0);
    let mut exponential = f32x4::ONE + small * (f32x4::ONE + small * (small * (1.0 / 6.0) + 0.5));
    for _ in 0..4 {
        exponential *= exponential;
    }
    let half = f32x4::HALF - f32x4::ONE / (f32x4::ONE + exponential);
    f32x4::HALF + half.copysign(x)
}

impl Regression {
    /// Over these rows of the standardised columns.
    pub fn new(
        columns: &[&[f32]],
        rows: &[usize],
        is_target: &dyn Fn(usize) -> bool,
        weights: &[f64],
    ) -> Self {
        // A missing number is taken for the mean.
        let filled = |column: &&[f32]| {
            packed(rows, |row| if column[row].is_nan() { 0.0 } else { column[row] })
        };
        let mut packed_columns = Vec::from_iter(columns.iter().map(filled));
        packed_columns.push(packed(rows, |_| 1.0));
        Self {
            active: (0..=columns.len()).collect(),
            coefficients: vec![0.0; columns.len() + 1],
            covariance: Vec::new(),
            columns: packed_columns,
            targets: packed(rows, |row| is_target(row).into()),
            weights: packed(rows, |row| weights[row] as f32),
        }
    }

    /// A direction for each number of terms, from the most allowed down to two.
    pub fn directions(mut self) -> Vec<Direction> {
        let mut directions = Vec::new();
        self.fit(NEWTON_STEPS);
        while let terms @ 2.. = self.active.len() - 1 {
            if terms <= MOST_TERMS {
                self.fit(STEPS_AFTER_ELIMINATION);
                let pairs = self.active.iter().copied().zip(self.coefficients.iter().copied());
                directions.push(pairs.take(terms).collect());
            }
            self.eliminate();
        }
        directions
    }

    fn fit(&mut self, steps: usize) {
        let (size, rows) = (self.active.len(), self.weights.len());
        let [mut errors, mut curvatures, mut scaled] = [(); 3].map(|()| vec![f32x4::ZERO; rows]);
        for _ in 0..steps {
            let column = |term: usize| &self.columns[self.active[term]];
            errors.fill(f32x4::ZERO);
            for (term, &coefficient) in self.coefficients.iter().enumerate() {
                let coefficient = f32x4::splat(coefficient as f32);
                for (sum, &value) in errors.iter_mut().zip(column(term)) {
                    *sum += coefficient * value;
                }
            }
            for row in 0..rows {
                let chance = sigmoid(errors[row]);
                errors[row] = self.weights[row] * (self.targets[row] - chance);
                curvatures[row] = self.weights[row] * (chance * (f32x4::ONE - chance) + 1e-5);
            }
            let (mut hessian, mut gradient) = (Vec::<Vec<f64>>::new(), Vec::new());
            for first in 0..size {
                gradient.push(dot(&errors, column(first)) - RIDGE * self.coefficients[first]);
                for ((product, &curvature), &value) in
                    scaled.iter_mut().zip(&curvatures).zip(column(first))
                {
                    *product = curvature * value;
                }
                let mut row =
                    Vec::from_iter((0..=first).map(|second| dot(&scaled, column(second))));
                hessian.iter_mut().zip(&row).for_each(|(earlier, &entry)| earlier.push(entry));
                // A little more than the ridge, since the sums are rounded to f32.
                row[first] = row[first] * 1.0001 + RIDGE;
                hessian.push(row);
            }
            self.covariance = inverse(hessian);
            let (mut moved, mut largest) = (0.0, 0.0);
            for (coefficient, row) in self.coefficients.iter_mut().zip(&self.covariance) {
                let step: f64 = row.iter().zip(&gradient).map(|(a, b)| a * b).sum();
                *coefficient += step;
                (moved, largest) = (step.abs().max(moved), coefficient.abs().max(largest));
            }
            if moved < TOLERANCE * largest {
                break;
            }
        }
    }

    /// Drops the term with the least Wald statistic, and moves the others to make up for it.
    fn eliminate(&mut self) {
        let wald = |term: usize| self.coefficients[term].powi(2) / self.covariance[term][term];
        let weakest = crate::ranking::index_of_most((0..self.active.len() - 1).map(|it| -wald(it)));
        self.active.remove(weakest);
        let (dropped, mut with) =
            (self.coefficients.remove(weakest), self.covariance.remove(weakest));
        let variance = with.remove(weakest);
        for (coefficient, row) in self.coefficients.iter_mut().zip(&mut self.covariance) {
            let share = row.remove(weakest) / variance;
            *coefficient -= share * dropped;
            row.iter_mut().zip(&with).for_each(|(entry, other)| *entry -= share * other);
        }
    }
}

/// Gauss–Jordan in place. A positive definite matrix needs no pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut own = std::mem::take(&mut matrix[pivot]);
        let scale = 1.0 / std::mem::replace(&mut own[pivot], 1.0);
        own.iter_mut().for_each(|entry| *entry *= scale);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&own).for_each(|(entry, other)| *entry -= factor * other);
        }
        matrix[pivot] = own;
    }
    matrix
}

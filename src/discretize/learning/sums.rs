//! Weighted sums of columns, as a regression on some rows proposes them.

use super::regression::{Direction, Regression};
use super::{Table, rounded};
use crate::ranking;

/// A regression takes no more columns.
pub const MOST_COLUMNS: usize = 16;
/// A number this far from the others, such as 1e30 for "out of range", would flatten them all.
const SENTINEL: f64 = 1e15;
const WEIGHT_DIGITS: usize = 2;
/// Of the strongest term, for one that can be missing.
const LEAST_SHARE: f64 = 0.05;

/// One column in some rows, with a mean of 0 and a deviation of 1.
pub struct Standardised {
    pub column: usize,
    deviation: f64,
    pub values: Vec<f32>,
}

impl Standardised {
    /// None if it is constant.
    pub fn new(table: &Table, column: usize, rows: &[usize]) -> Option<Self> {
        let values = Vec::from_iter(rows.iter().map(|&row| table.values[column][row]));
        // From the first number, so that a large offset does not cancel the digits.
        let ordinary = values.iter().find(|it| it.abs() < SENTINEL);
        let first = *ordinary.or_else(|| values.iter().find(|it| it.is_finite()))?;
        let (mut count, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for offset in values.iter().map(|it| it - first).filter(|it| it.abs() < SENTINEL) {
            (count, sum, squares) = (count + 1.0, sum + offset, squares + offset * offset);
        }
        let variance = Some(squares / count - (sum / count).powi(2)).filter(|&it| it > 0.0)?;
        let (mean, deviation) = (first + sum / count, variance.sqrt());
        let standardised = |value: &f64| ((value - mean) / deviation).clamp(-1e3, 1e3) as f32;
        Some(Self { column, deviation, values: values.iter().map(standardised).collect() })
    }
}

/// A sum in the table's own columns and units.
pub struct Sum {
    /// The strongest comes first, with a weight of 1.
    pub terms: Direction,
    /// The same with a digit more.
    pub precise: Direction,
    /// Whether the targets lie above the other rows.
    pub rises: bool,
}

/// Sums of two or more terms, the longest first, that tell the targets from the others, among these rows of the columns.
pub fn propose(
    columns: &[Standardised],
    rows: &[usize],
    is_target: &dyn Fn(usize) -> bool,
    weights: &[f64],
) -> Vec<Sum> {
    if columns.len() < 2 {
        return Vec::new();
    }
    let values = Vec::from_iter(columns.iter().map(|it| &it.values[..]));
    let sum = |mut direction: Direction| {
        ranking::sort_by(&mut direction, |a, b| b.1.abs().total_cmp(&a.1.abs()));
        // Or a column with empty cells would join a sum only to make it missing.
        let is_token = |&(term, coefficient): &(usize, f64)| {
            coefficient.abs() < LEAST_SHARE * direction[0].1.abs()
                && columns[term].values.iter().any(|it| it.is_nan())
        };
        if direction.iter().any(is_token) {
            return None;
        }
        let unit = direction[0].1 / columns[direction[0].0].deviation;
        let [terms, precise] = [WEIGHT_DIGITS, WEIGHT_DIGITS + 1].map(|digits| {
            let term = |&(term, coefficient): &(usize, f64)| {
                let Standardised { column, deviation, .. } = columns[term];
                (column, rounded(coefficient / deviation / unit, digits))
            };
            Vec::from_iter(direction.iter().map(term))
        });
        terms.iter().all(|it| it.1.is_normal()).then_some(Sum { terms, precise, rises: unit > 0.0 })
    };
    let directions = Regression::new(&values, rows, is_target, weights).directions();
    directions.into_iter().filter_map(sum).collect()
}

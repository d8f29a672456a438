//! The best test for the rows of one leaf.

use super::regression::{Direction, Regression};
use super::threshold::Labels;
use super::{Table, rounded, spread};
use crate::ranking;
use crate::state::ColumnKind;

/// Candidates are found and ranked on so many rows, and the best few are then tried on all.
const MOST_ROWS_SCREENED: usize = 2000;
const FINALISTS: usize = 3;
/// A regression takes the columns that do best alone.
const MOST_COLUMNS_REGRESSED: usize = 16;
const MOST_ACTIONS_REGRESSED: usize = 5;
/// An action with fewer rows gives a direction that is mostly luck.
const FEWEST_ROWS_REGRESSED: usize = 8;
/// What each further term takes of a test's gain, so that a plain column wins a near tie.
const TERM_SHARE: f64 = 0.02;
const WEIGHT_DIGITS: usize = 2;

/// A test, with columns by position.
#[derive(Clone, Debug, PartialEq)]
pub enum Split {
    AtLeast(Direction, f64),
    /// A category, or None for a missing value.
    Is(usize, Option<usize>),
}

impl Split {
    pub fn holds(&self, table: &Table, row: usize) -> bool {
        match *self {
            Self::AtLeast(ref terms, threshold) => sum(terms, table, row) >= threshold,
            Self::Is(column, Some(category)) => table.values[column][row] == category as f64,
            Self::Is(column, None) => table.values[column][row].is_nan(),
        }
    }
}

/// In the order in which `Reducer` adds, so that both put a row on the same side.
#[inline(always)]
fn sum(terms: &Direction, table: &Table, row: usize) -> f64 {
    terms.iter().fold(0.0, |sum, &(column, weight)| sum + weight * table.values[column][row])
}

pub fn labels(table: &Table, rows: &[usize], scale: f64) -> Labels {
    let actions = rows.iter().map(|&row| table.actions[row]).collect();
    Labels::new(actions, rows.iter().map(|&row| table.weights[row] * scale).collect())
}

pub struct Splitter<'a> {
    table: &'a Table,
    /// By column.
    has_missing: Vec<bool>,
    /// The nats that luck can gain by one more term, or one more test.
    luck: f64,
}

impl<'a> Splitter<'a> {
    pub fn new(table: &'a Table) -> Self {
        let has_missing = table.values.iter().map(|it| it.iter().any(|it| it.is_nan())).collect();
        Self { table, has_missing, luck: libm::log((table.len() * table.columns.len()) as f64) }
    }

    /// With its gain in nats, less what luck could give. None if that leaves nothing.
    pub fn best(&self, rows: &[usize], all: &Labels) -> Option<(Split, f64)> {
        let mut splits = self.equalities(rows, all);
        for terms in self.finalists(rows) {
            let sums = Vec::from_iter(rows.iter().map(|&row| sum(&terms, self.table, row)));
            if let Some((threshold, gain)) = all.best_threshold(&sums) {
                let merit = self.merit(gain, terms.len());
                splits.push((Split::AtLeast(terms, threshold), merit));
            }
        }
        let best = ranking::index_of_most(splits.iter().map(|it| it.1));
        let (split, merit) = splits.into_iter().nth(best)?;
        let gain = merit - self.luck - (all.totals.len() - 1) as f64;
        (gain > 0.0).then_some((split, gain))
    }

    fn merit(&self, gain: f64, terms: usize) -> f64 {
        gain - (terms - 1) as f64 * (TERM_SHARE * gain).max(self.luck * 0.6)
    }

    /// The best category of each column, and whether each is missing.
    fn equalities(&self, rows: &[usize], all: &Labels) -> Vec<(Split, f64)> {
        let (mut splits, width) = (Vec::new(), all.totals.len());
        for (index, (column, values)) in
            self.table.columns.iter().zip(&self.table.values).enumerate()
        {
            let categories =
                if column.kind == ColumnKind::Category { column.values.len() } else { 0 };
            if categories == 0 && !self.has_missing[index] {
                continue;
            }
            // The missing values come last.
            let mut counts = vec![0.0; (categories + 1) * width];
            for ((&row, &action), weight) in rows.iter().zip(&all.actions).zip(&all.weights) {
                if values[row].is_nan() || categories > 0 {
                    let value =
                        if values[row].is_nan() { categories } else { values[row] as usize };
                    counts[value * width + action as usize] += weight;
                }
            }
            let gains = Vec::from_iter(counts.chunks(width).map(|it| all.gain(it).unwrap_or(0.0)));
            let best = ranking::index_of_most(gains.iter().copied());
            splits.push((Split::Is(index, (best < categories).then_some(best)), gains[best]));
        }
        splits
    }

    /// The columns and sums that do best on some of the rows.
    fn finalists(&self, rows: &[usize]) -> Vec<Direction> {
        let table = self.table;
        let screened = spread(rows, MOST_ROWS_SCREENED);
        let labels = labels(table, &screened, rows.len() as f64 / screened.len() as f64);
        let is_numeric = |&column: &usize| table.columns[column].kind != ColumnKind::Category;
        let numeric = (0..table.columns.len()).filter(is_numeric);
        let columns = numeric.filter_map(|column| Standardised::new(table, column, &screened));
        let mut columns = Vec::from_iter(columns.map(|it| (labels.rough_gain(&it.values), it)));
        ranking::sort_by(&mut columns, |a, b| b.0.total_cmp(&a.0));
        let mut candidates =
            Vec::from_iter(columns.iter().map(|(gain, it)| (vec![(it.column, 1.0)], *gain)));

        let complete = columns.into_iter().map(|it| it.1).filter(|it| !self.has_missing[it.column]);
        let (scales, values): (Vec<_>, Vec<_>) = complete
            .take(MOST_COLUMNS_REGRESSED)
            .map(|it| ((it.column, it.deviation), it.values))
            .unzip();
        let mut sums = vec![0.0; screened.len()];
        for mut direction in directions(&values, &labels) {
            ranking::sort_by(&mut direction, |a, b| b.1.abs().total_cmp(&a.1.abs()));
            let unit = direction[0].1 / scales[direction[0].0].1;
            let weight = |&(term, coefficient): &(usize, f64)| {
                rounded(coefficient / scales[term].1 / unit, WEIGHT_DIGITS)
            };
            let terms = Vec::from_iter(direction.iter().map(|it| (scales[it.0].0, weight(it))));
            if terms.iter().any(|it| !it.1.is_normal()) || candidates.iter().any(|it| it.0 == terms)
            {
                continue;
            }
            sums.fill(0.0);
            for (&(term, _), &(_, weight)) in direction.iter().zip(&terms) {
                let factor = (weight * scales[term].1 / scales[direction[0].0].1) as f32;
                sums.iter_mut().zip(&values[term]).for_each(|(sum, value)| *sum += factor * value);
            }
            let merit = self.merit(labels.rough_gain(&sums), terms.len());
            candidates.push((terms, merit));
        }
        ranking::sort_by(&mut candidates, |a, b| b.1.total_cmp(&a.1));
        // The best column always gets its chance, since a histogram can miss a sharp threshold.
        let best_column = candidates.iter().position(|it| it.0.len() == 1);
        let is_finalist = |place| place < FINALISTS || Some(place) == best_column;
        candidates.into_iter().enumerate().filter(|it| is_finalist(it.0)).map(|it| it.1.0).collect()
    }
}

/// One column in some rows, with a mean of 0 and a deviation of 1.
struct Standardised {
    column: usize,
    deviation: f64,
    values: Vec<f32>,
}

impl Standardised {
    /// None if it is constant.
    fn new(table: &Table, column: usize, rows: &[usize]) -> Option<Self> {
        let values = Vec::from_iter(rows.iter().map(|&row| table.values[column][row]));
        let finite = || values.iter().filter(|it| it.is_finite());
        let (first, count) = (finite().next()?, finite().count() as f64);
        finite().find(|&it| it != first)?;
        let mean = finite().sum::<f64>() / count;
        let deviation = (finite().map(|it| (it - mean).powi(2)).sum::<f64>() / count).sqrt();
        let values =
            values.iter().map(|it| ((it - mean) / deviation).clamp(-1e3, 1e3) as f32).collect();
        Some(Self { column, deviation, values })
    }
}

/// Of each common action against the rest, and of each pair of them.
fn directions(columns: &[Vec<f32>], labels: &Labels) -> Vec<Direction> {
    let Labels { actions, totals, .. } = labels;
    let mut common = ranking::order(totals.len(), &|a, b| totals[b].total_cmp(&totals[a]));
    let rows_of = |action: usize| actions.iter().filter(|&&it| it as usize == action).count();
    common.truncate(MOST_ACTIONS_REGRESSED);
    common.retain(|&action| rows_of(action) >= FEWEST_ROWS_REGRESSED);
    let mean_weight = labels.total() / actions.len() as f64;
    let weights = Vec::from_iter(labels.weights.iter().map(|it| it / mean_weight));

    let mut contrasts = Vec::new();
    for (place, &action) in common.iter().enumerate().filter(|_| columns.len() > 1) {
        contrasts.extend((common.len() > 2).then_some((action, None)));
        contrasts.extend(common[..place].iter().map(|&other| (action, Some(other))));
    }
    let fit = |(action, other): (usize, Option<usize>)| {
        let is_target = |row: usize| actions[row] as usize == action;
        let takes_part =
            |&row: &usize| is_target(row) || other.is_none_or(|it| actions[row] as usize == it);
        let rows = Vec::from_iter((0..actions.len()).filter(takes_part));
        Regression::new(columns, &rows, &is_target, &weights).directions()
    };
    contrasts.into_iter().flat_map(fit).collect()
}

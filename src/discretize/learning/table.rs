use super::spread;
use crate::Result;
use crate::discretize::Reducer;
use crate::graph::Observations;
use crate::state::{Column, ColumnKind, Condition, Datum, Vocabulary, column_index};
use rustc_hash::FxHashMap;

const ROWS_KEPT: usize = 1500;
const PATH_ROWS_KEPT: usize = 400;
/// So that even a rare state has observations to answer from.
const FEWEST_KEPT_PER_STATE: usize = 3;

/// Decisions to learn from.
#[derive(Clone, Default)]
pub struct Table {
    /// The observation's own, then any defined ones.
    pub columns: Vec<Column>,
    /// By column, then row, as `Column::encode` gives them.
    pub values: Vec<Vec<f64>>,
    pub actions: Vec<u32>,
    /// How many decisions each row stands for.
    pub weights: Vec<f64>,
}

impl Table {
    pub fn new(columns: Vec<Column>) -> Self {
        Self { values: vec![Vec::new(); columns.len()], columns, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.actions.len()
    }

    pub fn is_empty(&self) -> bool {
        self.actions.is_empty()
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = f64>, action: u32, weight: f64) {
        self.values.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
        self.actions.push(action);
        self.weights.push(weight);
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = f64> {
        self.values.iter().map(move |column| column[row])
    }

    /// The leaf of a tree that each row falls in.
    pub fn leaves(&self, tree: &Vocabulary) -> Result<Vec<Condition>> {
        let (reducer, sources) = (Reducer::new(tree)?, self.positions(&tree.columns)?);
        let mut data: Vec<Datum> = Vec::new();
        let leaf = |row| {
            data.clear();
            data.extend(sources.iter().map(|&it| self.columns[it].decode(self.values[it][row])));
            let (variable, value) = reducer.walk(&data, &mut |_, _| {});
            Condition { variable, value }
        };
        Ok((0..self.len()).map(leaf).collect())
    }

    fn positions(&self, columns: &[Column]) -> Result<Vec<usize>> {
        columns.iter().map(|column| column_index(&self.columns, &column.name)).collect()
    }

    /// Some of the rows, in the columns that the vocabulary uses. The first `path` rows of the table
    /// are one episode.
    pub fn observations(&self, vocabulary: &Vocabulary, path: usize) -> Result<Observations> {
        let is_used = |column: &Column| {
            let variables = vocabulary.variables.iter().map(|variable| &variable.name);
            vocabulary
                .columns
                .iter()
                .map(|it| &it.name)
                .chain(variables)
                .any(|it| *it == column.name)
        };
        let mut kept =
            Vec::from_iter((0..self.columns.len()).filter(|&it| is_used(&self.columns[it])));
        // A map needs two axes.
        let is_number = |column: &usize| self.columns[*column].kind == ColumnKind::Number;
        if kept.iter().copied().filter(is_number).count() == 1 {
            kept.extend((0..self.columns.len()).filter(is_number).find(|it| !kept.contains(it)));
        }

        let mut rows = Vec::from_iter((0..path).step_by(path.div_ceil(PATH_ROWS_KEPT).max(1)));
        rows.extend(path.checked_sub(1).filter(|last| rows.last() != Some(last)));
        let on_path = rows.len();
        // A log may be one long episode.
        let first = if path > PATH_ROWS_KEPT && 2 * path > self.len() { 0 } else { path };
        rows.extend(spread(&Vec::from_iter(first..self.len()), ROWS_KEPT));
        if vocabulary.is_tree() {
            let (leaves, mut counts) = (self.leaves(vocabulary)?, FxHashMap::default());
            rows.iter().for_each(|&row| *counts.entry(leaves[row]).or_insert(0) += 1);
            for (row, &leaf) in leaves.iter().enumerate() {
                let count = counts.entry(leaf).or_insert(0);
                if *count < FEWEST_KEPT_PER_STATE && !rows.contains(&row) {
                    *count += 1;
                    rows.push(row);
                }
            }
        }
        let decimals = Vec::from_iter(self.values.iter().map(|column| decimals(column)));
        let cell = |row: usize, column: usize| {
            let text = format!("{:.*}", decimals[column], self.values[column][row]);
            Some(text.parse::<f64>().ok().filter(|it| it.is_finite())? + 0.0)
        };
        Ok(Observations {
            columns: kept.iter().map(|&column| self.columns[column].clone()).collect(),
            rows: rows.iter().map(|&row| kept.iter().map(|&it| cell(row, it)).collect()).collect(),
            actions: rows.iter().map(|&row| self.actions[row] as usize).collect(),
            path: on_path,
        })
    }
}

/// Enough to tell apart a thousand places between a column's outer deciles.
pub(super) fn decimals(column: &[f64]) -> usize {
    let mut numbers = spread(column, 1000);
    numbers.retain(|it| it.is_finite());
    numbers.sort_unstable_by(f64::total_cmp);
    let range = |trimmed: usize| Some(numbers.iter().nth_back(trimmed)? - numbers[trimmed]);
    let range = [numbers.len() / 10, 0].into_iter().find_map(|it| range(it).filter(|&it| it > 0.0));
    (3.0 - libm::log10(range.unwrap_or(1e-3)).floor()).max(0.0) as usize
}

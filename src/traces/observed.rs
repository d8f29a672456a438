//! A log's columns as those of an observation, from which expressions and tests are computed.

use super::cell::Cell;
use super::names::in_words;
use super::sample;
use super::schema::{Schema, is_quantity};
use crate::discretize::learning::Table;
use crate::state::{Column, ColumnKind, Datum, Value, ValueId};
use rustc_hash::FxHashMap;

/// A column of the observation, and its place among the sample's.
#[derive(Clone)]
pub struct Placed {
    pub column: Column,
    pub place: usize,
}

pub fn is_blank(cells: &sample::Column) -> bool {
    cells.values().all(|cell| cell == Cell::Empty)
}

pub fn kind_of(cells: &sample::Column) -> ColumnKind {
    let words = || cells.words().filter(|&word| Cell::Text(word).numeric() == Cell::Text(word));
    let is_binary = cells.numbers.iter().all(|&number| number == 0.0 || number == 1.0);
    match words().next() {
        None if cells.is_numeric() || is_blank(cells) => ColumnKind::Number,
        // "None" may be the only word beside a few numbers.
        None if !cells.has_labels && !cells.numbers.is_empty() => ColumnKind::Number,
        Some(_) if is_binary && words().all(|it| it == "true" || it == "false") => ColumnKind::Flag,
        _ if is_quantity(cells, false) => ColumnKind::Number,
        _ => ColumnKind::Category,
    }
}

/// A category's values are left to `list_values`, as an id has very many.
pub fn column_of(cells: &sample::Column, kind: ColumnKind) -> Column {
    let values: &[&str] = match kind {
        ColumnKind::Flag if cells.words().next().is_some() => &["false", "true"],
        ColumnKind::Flag => &["0", "1"],
        _ => &[],
    };
    Column::plain(&cells.name, &in_words(&cells.name), kind, values)
}

pub fn list_values(column: &mut Column, cells: &sample::Column) {
    if column.kind == ColumnKind::Category {
        let filled = cells.values().filter(|&cell| cell != Cell::Empty);
        column.values = filled.map(|cell| Value::plain(&column.title, &cell.name())).collect();
    }
}

/// The cell as a number, or as a flag's 0 or 1. None if it is neither that nor empty.
pub fn numeric_datum(kind: ColumnKind, cell: Cell) -> Option<Datum<'static>> {
    match cell.numeric() {
        Cell::Empty => Some(Datum::Missing),
        Cell::Number(number) if kind == ColumnKind::Number => Some(Datum::Number(number)),
        Cell::Number(number @ (0.0 | 1.0)) => Some(Datum::Number(number)),
        Cell::Text(word @ ("false" | "true")) => Some(Datum::Number(f64::from(word == "true"))),
        _ => None,
    }
}

/// By rank, each of the values as `Column::encode` gives it. Counting reports any that is bad.
fn encoded_values(column: &Column, cells: &sample::Column) -> Vec<f64> {
    if column.kind != ColumnKind::Category {
        let number = |cell| numeric_datum(column.kind, cell).map_or(f64::NAN, Datum::number);
        return cells.values().map(number).collect();
    }
    let positions = FxHashMap::from_iter(column.values.iter().map(|it| &it.name).zip(0..));
    let position = |cell: Cell| positions.get(&cell.name()).map_or(f64::NAN, |&it: &u32| it.into());
    cells.values().map(position).collect()
}

/// The cell that a defined column holds for this result of its expression.
pub fn defined_cell(kind: ColumnKind, result: f64) -> Cell<'static> {
    match kind {
        _ if result.is_nan() => Cell::Empty,
        ColumnKind::Flag => Cell::Text(if result == 0.0 { "false" } else { "true" }),
        _ => Cell::Number(result),
    }
}

impl Schema<'_> {
    /// The places of a vocabulary's columns.
    pub fn placed(&self, columns: &[Column]) -> Vec<Placed> {
        let mut all = self.observed_columns();
        all.retain(|placed| columns.iter().any(|column| column.name == placed.column.name));
        all
    }

    /// The file's columns that the state may use, then the defined ones.
    pub fn observed_columns(&self) -> Vec<Placed> {
        if !self.given_columns.is_empty() {
            return self.given_columns.clone();
        }
        let observed = |(place, cells)| {
            if let Some(known) = self.definitions.columns.iter().find(|it| it.place == place) {
                return Some(known.clone());
            }
            self.roles.state.iter().chain(&self.uninformative).find(|&&it| it == place)?;
            let mut column = column_of(cells, self.kind(place));
            list_values(&mut column, cells);
            Some(Placed { column, place })
        };
        self.sample.columns.iter().enumerate().filter_map(observed).collect()
    }

    /// A tree cuts even a few whole numbers, unless the user says that they are categories.
    fn kind(&self, column: usize) -> ColumnKind {
        let cells = &self.sample.columns[column];
        let learns = self.settings.learn.is_some();
        // Rows after a sample might bring a third value.
        let is_flag = self.sample.is_complete
            && *cells.numbers == [0.0, 1.0]
            && cells.words().next().is_none();
        match (kind_of(cells), &self.cuts[column]) {
            _ if learns && is_flag => ColumnKind::Flag,
            (_, Some(_)) => ColumnKind::Number,
            (ColumnKind::Number, None) if learns && cells.numbers.len() > 2 => ColumnKind::Category,
            (kind, None) => kind,
        }
    }

    /// `decisions` are positions in `self.decisions`, as are those of `taken`.
    pub(super) fn table(
        &self,
        columns: &[Placed],
        decisions: &[usize],
        taken: &[ValueId],
    ) -> Table {
        let values = |Placed { column, place }: &Placed| {
            let cells = &self.sample.columns[*place];
            let by_rank = encoded_values(column, cells);
            let rows = decisions.iter().map(|&it| self.decisions.rows[it]);
            rows.map(|row| by_rank[cells.ranks[row] as usize]).collect()
        };
        Table {
            columns: columns.iter().map(|it| it.column.clone()).collect(),
            values: columns.iter().map(values).collect(),
            actions: decisions.iter().map(|&it| taken[it]).collect(),
            weights: decisions.iter().map(|&it| self.decisions.weights[it] as f64).collect(),
        }
    }
}

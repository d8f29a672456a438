//! A log's columns as those of an observation, from which expressions and tests are computed.

use super::cell::Cell;
use super::names::in_words;
use super::sample;
use super::schema::is_quantity;
use crate::state::{Column, ColumnKind, Datum, Value};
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
pub fn encoded_values(column: &Column, cells: &sample::Column) -> Vec<f64> {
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

//! Reads a column's cells as the numbers that an episode keeps.

use super::columns::key_of;
use crate::Result;
use crate::state::{Column, ColumnKind, Value};
use crate::table::{Row, unexpected};
use crate::traces::Settings;
use crate::traces::builder::{Deriver, Source};
use crate::traces::cell::Cell;
use crate::traces::dictionary::Dictionary;
use crate::traces::encoder::MAX_CATEGORIES;
use crate::traces::names::in_words;
use crate::traces::observed::{column_of, is_blank, kind_of, numeric_datum};
use crate::traces::schema::{MOST_NUMERIC_CATEGORIES, Schema};

const MAX_CATEGORY_BYTES: usize = 4 << 20;

pub struct ValueReader {
    pub column: Column,
    /// The column, and that of its next value.
    sources: [Source; 2],
    pub has_next: bool,
    /// Whether a word among its numbers is an error, as it is for the graph.
    is_strict: bool,
    categories: Dictionary,
    /// The first cell that did not fit, and so counts as missing.
    misfit: Option<String>,
}

impl ValueReader {
    pub fn new(schema: &Schema, place: usize) -> Self {
        let (cells, has_cuts) = (&schema.sample.columns[place], schema.cuts[place].is_some());
        let kind = kind(schema, place);
        let name = key_of(cells);
        let (title, mut categories) = (in_words(name), Dictionary::default());
        for cell in cells.values().filter(|&it| kind == ColumnKind::Category && it != Cell::Empty) {
            categories.add(cell.category());
        }
        Self {
            column: Column {
                name: name.into(),
                subject: title.clone(),
                title,
                ..column_of(cells, kind)
            },
            sources: Source::pair(schema, place),
            has_next: schema.roles.next_of[place].is_some(),
            is_strict: has_cuts && schema.roles.state.contains(&place),
            categories,
            misfit: None,
        }
    }

    pub fn cell<'a>(&self, row: Row<'a>, is_next: bool) -> Cell<'a> {
        self.sources[usize::from(is_next)].read(row)
    }

    /// As `Column::encode` gives it. `deriver` has seen the same side of the row.
    pub fn read(&mut self, row: Row, is_next: bool, deriver: Option<&Deriver>) -> Result<f64> {
        let defined = deriver.and_then(|it| it.cell(self.sources[0].place));
        let cell = defined.unwrap_or_else(|| self.cell(row, is_next));
        let is_full =
            self.categories.len() >= MAX_CATEGORIES || self.categories.bytes() > MAX_CATEGORY_BYTES;
        let value = match self.column.kind {
            _ if cell == Cell::Empty => return Ok(f64::NAN),
            ColumnKind::Category if is_full => {
                self.categories.find(cell.category()).map(|it| it as f64)
            }
            ColumnKind::Category => Some(self.categories.add(cell.category()) as f64),
            kind => numeric_datum(kind, cell).map(|it| it.number()),
        };
        if value.is_none() && self.is_strict {
            let expected = "a number, or cuts of null if the column holds categories";
            let name = &self.sources[usize::from(is_next)].name;
            return Err(row.locate(name, unexpected(&cell.name(), expected)));
        }
        if value.is_none() && self.misfit.is_none() {
            self.misfit = Some(in_words(&cell.name()));
        }
        Ok(value.unwrap_or(f64::NAN))
    }

    pub fn note(&self) -> Option<String> {
        let (name, misfit) = (&self.column.name, self.misfit.as_ref()?);
        Some(match self.column.kind {
            ColumnKind::Category => {
                format!("{name:?} has too many different values, so later ones count as missing.")
            }
            _ => format!(
                "{name:?} has cells unlike its first, such as {misfit:?}, which count as missing."
            ),
        })
    }

    pub fn finish(self) -> Column {
        let mut column = self.column;
        let names = (0..self.categories.len()).map(|it| self.categories.get(it).name());
        column.values.extend(Vec::from_iter(names.map(|name| Value::plain(&column.title, &name))));
        column
    }
}

/// As the log's graph takes the column, except that a few whole numbers stay numbers.
fn kind(schema: &Schema, place: usize) -> ColumnKind {
    let (cells, Settings { cuts, learn, .. }) = (&schema.sample.columns[place], schema.settings);
    let mut typed = schema.definitions.columns.iter().chain(&schema.given_columns);
    if let Some(known) = typed.find(|it| it.place == place) {
        return known.column.kind;
    }
    let is_said = cuts.iter().any(|(name, _)| schema.sample.find("", name) == Ok(place));
    let is_variable = schema.roles.state.contains(&place) && learn.is_none();
    let is_like_names =
        cells.words().next().is_some() || cells.numbers.len() > MOST_NUMERIC_CATEGORIES;
    match kind_of(cells) {
        _ if schema.cuts[place].is_some() => ColumnKind::Number,
        ColumnKind::Flag if cells.numbers.is_empty() => ColumnKind::Flag,
        _ if is_said || is_variable && is_like_names || is_blank(cells) => ColumnKind::Category,
        kind => kind,
    }
}

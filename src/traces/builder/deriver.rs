//! Computes a row's defined columns, and takes it down a tree.

use crate::Result;
use crate::discretize::Reducer;
use crate::state::{ColumnKind, Datum, ValueId, Vocabulary};
use crate::table::{Row, unexpected};
use crate::traces::cell::{Cell, Spelling};
use crate::traces::observed::{Placed, defined_cell, numeric_datum};
use crate::traces::schema::Schema;

/// One of the file's columns.
#[derive(Clone)]
pub struct Source {
    pub place: usize,
    pub name: String,
    pub spelling: Spelling,
}

impl Source {
    /// The column, and the column of its next value if it has one.
    pub fn pair(schema: &Schema, place: usize) -> [Self; 2] {
        [place, schema.roles.next_of[place].unwrap_or(place)].map(|place| {
            let column = &schema.sample.columns[place];
            Self { place, name: column.name.clone(), spelling: column.spelling }
        })
    }

    #[inline(always)]
    pub fn read<'a>(&self, row: Row<'a>) -> Cell<'a> {
        Cell::read(row.cell(self.place), self.spelling)
    }
}

pub struct Deriver {
    reducer: Reducer,
    is_tree: bool,
    pub inputs: Vec<[Source; 2]>,
    /// By input, the latest category.
    names: Vec<String>,
    /// By defined column, its place in the sample and its latest cell.
    defined: Vec<(usize, Cell<'static>)>,
}

impl Deriver {
    /// None if each variable is one of the file's columns.
    pub fn new(schema: &Schema) -> Result<Option<Self>> {
        Self::with_tree(schema, schema.tree())
    }

    pub fn with_tree(schema: &Schema, tree: Option<&Vocabulary>) -> Result<Option<Self>> {
        let columns = match tree {
            Some(tree) => schema.placed(&tree.columns),
            None => schema.definitions.columns.clone(),
        };
        if columns.is_empty() {
            return Ok(None);
        }
        let reducer = Reducer::new(&Vocabulary {
            variables: tree.map_or(Vec::new(), |tree| tree.variables.clone()),
            actions: Vec::new(),
            columns: columns.iter().map(|it| it.column.clone()).collect(),
        })?;
        let (inputs, defined) = columns.split_at(reducer.inputs().len());
        Ok(Some(Self {
            is_tree: tree.is_some(),
            inputs: inputs.iter().map(|it| Source::pair(schema, it.place)).collect(),
            names: vec![String::new(); inputs.len()],
            defined: defined.iter().map(|Placed { place, .. }| (*place, Cell::Empty)).collect(),
            reducer,
        }))
    }

    /// Writes the state if it is a tree's, and otherwise keeps the defined cells.
    pub fn derive(&mut self, row: Row, side: usize, state: &mut [ValueId]) -> Result<()> {
        let mut data = Vec::with_capacity(self.reducer.columns().len());
        let inputs = self.inputs.iter().zip(self.reducer.inputs()).zip(&mut self.names);
        for ((sources, column), name) in inputs {
            data.push(match (column.kind, sources[side].read(row)) {
                (_, Cell::Empty) => Datum::Missing,
                (ColumnKind::Category, Cell::Text(text)) => Datum::Text(text),
                (ColumnKind::Category, number) => {
                    *name = number.name();
                    Datum::Text(name)
                }
                (kind, cell) => numeric_datum(kind, cell).ok_or_else(|| {
                    let expected = if kind == ColumnKind::Flag {
                        "0 or 1, or false or true"
                    } else {
                        "a number"
                    };
                    row.locate(&sources[side].name, unexpected(&cell.name(), expected))
                })?,
            });
        }
        if self.is_tree {
            self.reducer.reduce(&mut data, state);
            return Ok(());
        }
        self.reducer.complete(&mut data);
        let results = data.iter().zip(self.reducer.columns()).skip(self.inputs.len());
        for ((result, column), (_, cell)) in results.zip(&mut self.defined) {
            *cell = defined_cell(column.kind, result.number());
        }
        Ok(())
    }

    /// The latest cell of the column at this place. None unless it is a defined one.
    #[inline(always)]
    pub fn cell(&self, place: usize) -> Option<Cell<'static>> {
        Some(self.defined.get(place.checked_sub(self.defined.first()?.0)?)?.1)
    }
}

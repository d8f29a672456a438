//! A built-in environment's states as columns, and as the variables that a vocabulary derives.

use super::{Discretizer, Reducer, UNKNOWN};
use crate::state::{Column, ColumnKind, Value, ValueId, Vocabulary, column_index};
use crate::{Result, fail};
use std::cell::RefCell;
use std::rc::Rc;

/// What one player sees of a state.
pub trait Columns<S> {
    fn columns(&self) -> &[Column];
    /// Appends a number for each column, as `Column::encode` gives it.
    fn read(&self, state: &S, player: usize, row: &mut Vec<f64>);
    /// As a discretizer's.
    fn is_cacheable(&self) -> bool;
    fn example(&self, state: &S) -> String;
}

/// A discretizer's variables as columns of categories.
pub struct Categories<S> {
    discretizer: Rc<dyn Discretizer<S>>,
    columns: Vec<Column>,
    values: RefCell<Vec<ValueId>>,
}

impl<S> Categories<S> {
    pub fn new(discretizer: Rc<dyn Discretizer<S>>) -> Self {
        let columns = Vec::from_iter(discretizer.vocabulary().variables.iter().map(|it| Column {
            values: it.values.clone(),
            ..Column::plain(&it.name, &it.title, ColumnKind::Category, &[])
        }));
        Self { values: vec![0; columns.len()].into(), discretizer, columns }
    }
}

impl<S> Columns<S> for Categories<S> {
    fn columns(&self) -> &[Column] {
        &self.columns
    }

    fn read(&self, state: &S, player: usize, row: &mut Vec<f64>) {
        let mut values = self.values.borrow_mut();
        self.discretizer.describe(state, player, &mut values);
        row.extend(values.iter().map(|&value| f64::from(value)));
    }

    fn is_cacheable(&self) -> bool {
        self.discretizer.is_cacheable()
    }

    fn example(&self, state: &S) -> String {
        self.discretizer.example(state)
    }
}

/// Learned or defined predicates over an environment's columns.
pub struct Derived<S> {
    source: Rc<dyn Columns<S>>,
    vocabulary: Vocabulary,
    reducer: Reducer,
    /// Of each of the reducer's inputs among the source's columns.
    positions: Vec<usize>,
    row: RefCell<Vec<f64>>,
}

impl<S> Derived<S> {
    pub fn new(source: Rc<dyn Columns<S>>, mut vocabulary: Vocabulary) -> Result<Self> {
        // A graph from a log may lack a value that can occur here. That counts as a missing one.
        for variable in vocabulary.variables.iter_mut().filter(|it| it.test.is_none()) {
            let has = |value: &Value| variable.value_id(&value.name).is_some();
            let covers = |own: &Column| {
                variable.cuts.is_some() || !own.values.is_empty() && own.values.iter().all(has)
            };
            let own = source.columns().iter().find(|column| column.name == variable.name);
            if !own.is_some_and(covers) && variable.value_id("").is_none() {
                variable.values.push(Value::plain(&variable.title, ""));
            }
        }
        let (reducer, mut positions) = (Reducer::new(&vocabulary)?, Vec::new());
        for Column { name, kind, .. } in reducer.inputs() {
            let position = column_index(source.columns(), name).map_err(|error| {
                error.within(crate::Code::Mismatch).at("the graph does not suit the environment")
            })?;
            if (*kind == ColumnKind::Category)
                != (source.columns()[position].kind == ColumnKind::Category)
            {
                fail!(
                    Mismatch,
                    "{name} holds categories in only one of the graph and the environment"
                );
            }
            positions.push(position);
        }
        Ok(Self { source, vocabulary, reducer, positions, row: RefCell::default() })
    }
}

impl<S> Discretizer<S> for Derived<S> {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn describe(&self, state: &S, player: usize, values: &mut [ValueId]) {
        let (mut row, columns) = (self.row.borrow_mut(), self.source.columns());
        row.clear();
        self.source.read(state, player, &mut row);
        let mut data = Vec::with_capacity(self.vocabulary.columns.len());
        data.extend(self.positions.iter().map(|&it| columns[it].decode(row[it])));
        self.reducer.reduce(&mut data, values);
        for (value, variable) in values.iter_mut().zip(&self.vocabulary.variables) {
            if *value == UNKNOWN {
                *value = variable.value_id("").unwrap_or(0);
            }
        }
    }

    fn is_cacheable(&self) -> bool {
        self.source.is_cacheable()
    }

    fn example(&self, state: &S) -> String {
        self.source.example(state)
    }
}

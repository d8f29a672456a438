//! A tree while it is being learned, with columns by position.

use super::mostly::Describer;
use super::regression::Direction;
use super::{Table, words};
use crate::Result;
use crate::discretize::columns_in_use;
use crate::state::{Action, Test, ValueId, Variable, Vocabulary};

/// Each test in the order of growth, with the earlier test and answer that lead to it.
#[derive(Clone, Default)]
pub struct Tree(pub(super) Vec<(Option<(usize, ValueId)>, Split)>);

#[derive(Clone, Debug, PartialEq)]
pub enum Split {
    AtLeast(Direction, f64),
    /// A category, or None for a missing value.
    Is(usize, Option<usize>),
}

impl Split {
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        let (terms, only) = match self {
            Self::AtLeast(terms, _) => (&terms[..], None),
            Self::Is(column, _) => (&[][..], Some(*column)),
        };
        terms.iter().map(|term| term.0).chain(only)
    }

    #[inline(always)]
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
pub fn sum(terms: &Direction, table: &Table, row: usize) -> f64 {
    let mut sum = 0.0;
    for &(column, weight) in terms {
        sum += weight * table.values[column][row];
    }
    sum
}

impl Tree {
    /// Its tests as variables, with words from the table that it was learned on.
    pub fn vocabulary(&self, table: &Table, actions: Vec<Action>) -> Result<Vocabulary> {
        let mut variables: Vec<Variable> = Vec::new();
        for (parent, split) in &self.0 {
            let (mut variable, question) = words::variable(table, split);
            let is_same =
                |it: &&Variable| it.test.as_ref().is_some_and(|it| it.question == question);
            if let repeats @ 1.. = variables.iter().filter(is_same).count() {
                variable.name += &format!(" #{}", repeats + 1);
            }
            let test = Test { parent: *parent, question, mostly: Default::default(), named: false };
            variables.push(Variable { test: Some(test), ..variable });
        }
        let columns = columns_in_use(&table.columns, &variables)?;
        let mut describer = Describer::new(table, &columns);
        for (variable, (parent, split)) in variables.iter_mut().zip(&self.0) {
            variable.test.as_mut().expect("a test").mostly = describer.add(*parent, split);
        }
        Ok(Vocabulary { variables, actions, columns })
    }
}

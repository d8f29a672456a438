//! Defined columns as variables of their own, beside those that were given.

use super::Table;
use crate::discretize::cut_search::{CutSearch, SortedColumn};
use crate::discretize::{Partition, binned, columns_in_use, sorted_cuts};
use crate::state::{Action, Column, ColumnKind, Value, Variable, Vocabulary, column_index};
use crate::{Result, fail};

/// Without `variables`, every column becomes one. A number that `cuts` leaves out is cut where that
/// best predicts the action, or else at its median.
pub fn grid(
    table: &Table,
    mut variables: Vec<Variable>,
    cuts: &[(String, Vec<f64>)],
    actions: Vec<Action>,
) -> Result<Vocabulary> {
    let takes_all = variables.is_empty();
    let is_new = |column: &Column| takes_all || column.expression.is_some();
    for (name, _) in cuts {
        let column =
            &table.columns[column_index(&table.columns, name).map_err(|it| it.at("cuts"))?];
        if !is_new(column) || column.kind != ColumnKind::Number {
            fail!(InvalidArgument, "cuts.{name}: expected only the numbers that define names");
        }
    }
    let weights = vec![1; table.len()];
    let search =
        CutSearch::new(&weights, &table.actions, actions.len(), Partition::one(table.len()));
    for (column, values) in table.columns.iter().zip(&table.values).filter(|it| is_new(it.0)) {
        let mut variable = match cuts.iter().find(|it| it.0 == column.name) {
            _ if column.kind != ColumnKind::Number => column.variable(),
            Some((name, given)) => binned(column, sorted_cuts(name, given)?),
            None => binned(column, sorted_cuts("", &suggested_cuts(&search, values))?),
        };
        // A later episode may yet divide by zero.
        if column.expression.is_some() {
            variable.values.push(Value::plain(&column.title, ""));
        }
        variables.push(variable);
    }
    let vocabulary =
        Vocabulary { columns: columns_in_use(&table.columns, &variables)?, variables, actions };
    vocabulary.validate().map(|()| vocabulary)
}

fn suggested_cuts(search: &CutSearch, values: &[f64]) -> Vec<f64> {
    let mut numbers = Vec::from_iter(values.iter().copied().zip(0..).filter(|it| !it.0.is_nan()));
    numbers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let sorted = SortedColumn(numbers);
    let worthwhile = search.all_worthwhile(&sorted);
    if worthwhile.is_empty() { Vec::from_iter(sorted.quantile(0.5)) } else { worthwhile }
}

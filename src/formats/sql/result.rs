//! The result's columns: the variables, the action, the variables' next values, `is_last` and
//! `count`.

use super::Dialect;
use super::predicates::Predicates;
use super::stages::Column;
use crate::Result;

/// Tells a decision that has no successor from one that leads to a state of empty cells.
const IS_LAST: &str = "is_last";
/// Sets a name apart from an earlier one that SQL would take it for.
pub const RESULT_SUFFIX: char = '#';

/// How many variables a query's result has, if this is the header of one.
pub fn result_variables(names: &[&str]) -> Option<usize> {
    let bare = |place: usize| names[place].trim_end_matches(RESULT_SUFFIX);
    let count = names.len().checked_sub(3).filter(|it| *it > 0 && it % 2 == 0)? / 2;
    let has_next = |place| bare(count + 1 + place).strip_prefix("next_") == Some(bare(place));
    let ends_well = [bare(2 * count + 1), bare(2 * count + 2)] == [IS_LAST, "count"];
    (ends_well && (0..count).all(has_next)).then_some(count)
}

pub fn columns(
    dialect: Dialect,
    predicates: &Predicates,
    (action, action_name): (Column, &str),
    state: &[Column],
    successor: &[Column],
) -> Result<String> {
    let (mut names, mut sql) = (Vec::<String>::new(), String::new());
    let mut add = |name: &str, value: &str| {
        let mut name = name.to_string();
        while names.iter().any(|it| it.eq_ignore_ascii_case(&name)) {
            name.push(RESULT_SUFFIX);
        }
        let comma = if names.is_empty() { "" } else { "," };
        sql += &format!("{comma}\n  {value} AS {}", dialect.name(&name)?);
        names.push(name);
        Ok(())
    };
    // In JSON and Parquet a NULL makes no column, which would change the header's order.
    let or_empty = |value: String| format!("coalesce({value}, '')");
    let variables = predicates.vocabulary.variables.iter().enumerate();
    for (index, variable) in variables.clone() {
        add(&variable.name, &predicates.value(state, index))?;
    }
    add(action_name, &or_empty(action.to_string()))?;
    for (index, variable) in variables {
        add(&format!("next_{}", variable.name), &or_empty(predicates.value(successor, index)))?;
    }
    add(IS_LAST, &format!("{} IS NULL", successor[0]))?;
    add("count", "CAST(sum(counts.total) AS BIGINT)")?;
    Ok(sql)
}

//! The query that counts a table by a graph's predicates, as `traces` counts the same rows.
//!
//! Users' text enters a query only through `Dialect::name` and `Dialect::text`.

mod action;
mod cells;
mod dialect;
mod expression;
mod links;
mod predicates;
mod result;
mod sequences;
mod stages;
mod table;

pub use result::{RESULT_SUFFIX, result_variables};

use crate::Result;
use crate::graph::PolicyGraph;
use dialect::Dialect;
use predicates::Predicates;
use serde_json::Value;
use stages::{Stages, list};
use table::Table;

/// docs/sql.md describes `table` and `options`.
pub fn to_sql(graph: &PolicyGraph, table: &Value, options: &Value) -> Result<String> {
    let (predicates, dialect) = (Predicates::new(graph)?, Dialect::chosen(&options["dialect"])?);
    let (table, mut stages) = (Table::new(graph, table, options)?, Stages::new(dialect));
    let mut cells = Vec::new();
    for name in predicates::inputs(graph.vocabulary()) {
        cells.push(table.column(&mut stages, name)?);
    }
    let inputs = predicates.read(&mut stages, &cells);
    let state = predicates.state(&mut stages, &inputs);
    let action = action::action(&mut stages, &table, &graph.vocabulary().actions)?;
    let links = links::link(&mut stages, &table, &predicates, &state, action)?;

    let (states, successors) = (list(&state), list(&links.successor));
    let keys = format!("{states}, {action}, {successors}");
    let links::Links { is_unlisted, weight, condition, .. } = &links;
    let (mut query, last) = stages.finish(&table.name)?;
    query += &format!(
        "policygraph_counts AS (
  SELECT {keys}, {is_unlisted}, sum({weight}) AS total
  FROM {last}
  WHERE {condition}
  GROUP BY {keys}, {is_unlisted}
)
SELECT{}
FROM (
  SELECT {keys}, total FROM policygraph_counts
  UNION ALL
  SELECT {successors}, NULL{}, total FROM policygraph_counts WHERE {is_unlisted}
) AS counts
GROUP BY {keys}
HAVING sum(counts.total) > 0
ORDER BY ALL",
        result::columns(
            dialect,
            &predicates,
            (action, table.action_name()),
            &state,
            &links.successor
        )?,
        ", NULL".repeat(state.len()),
    );
    Ok(query)
}

//! Each row's successor: the row's own next state, or else the
//! state in the following row of its sequence.

use super::predicates::{Predicates, inputs};
use super::sequences::following;
use super::stages::{Column, Stages, joined};
use super::table::{ABSENT_TYPE, Table, name_in};
use crate::{Result, fail};
use serde_json::Value;

pub struct Links {
    /// NULL where there is none.
    pub successor: Vec<Column>,
    /// Whether the successor is in no row of its own, so that its visit is yet to be counted.
    pub is_unlisted: Column,
    /// Expressions for how many decisions a row stands for, and for whether it counts.
    pub weight: String,
    pub condition: String,
}

pub fn link(
    stages: &mut Stages,
    table: &Table,
    predicates: &Predicates,
    state: &[Column],
    action: Column,
) -> Result<Links> {
    for (setting, refused) in [("observed", "after"), ("autoreset", "next-step")] {
        if table.log[setting] == refused {
            fail!(
                InvalidArgument,
                "a query cannot count a log that is read with {setting}: {refused:?}; expected each observation in the row of its action"
            );
        }
    }
    let ends = [table.role(stages, "terminated")?, table.role(stages, "truncated")?];
    let is_end = stages.any_flag(&Vec::from_iter(ends.into_iter().flatten()));
    let agent = table.role(stages, "agent")?.map(|it| stages.category(it));
    let count = table.role(stages, "count")?.map(|it| stages.number(it, "the count"));
    let (following, mut condition) = match count {
        Some(_) => (vec![stages.add(&[], "NULL"); state.len()], "true".into()),
        None => following(stages, table, state, action, is_end, agent)?,
    };
    if let Some(name) = table.agent() {
        let Some(agent) = agent else {
            fail!(InvalidArgument, "agent: no column holds the agent; name one as columns.agent");
        };
        let name = stages.dialect.text(&name);
        condition = format!("CASE WHEN {agent} = {name} THEN {condition} END");
    }

    let (own, has_own) = own_next(stages, table, predicates, action, is_end)?
        .unwrap_or_else(|| (following.clone(), stages.add(&[], "false")));
    let (all, mut successor) = ([&own[..], &following, &[has_own, action]].concat(), Vec::new());
    for (own, following) in own.iter().zip(&following) {
        let sql = format!(
            "CASE WHEN {has_own} THEN {own} WHEN {action} IS NOT NULL THEN {following} END"
        );
        successor.push(stages.add(&all, &sql));
    }
    let differs =
        joined(&own, " OR ", &|it, own| format!("{own} IS DISTINCT FROM {}", following[it]));
    let is_unlisted =
        if count.is_some() { "false".into() } else { format!("{has_own} AND ({differs})") };
    let weight = count.map_or("1".into(), |it| format!("CAST({it} AS BIGINT)"));
    Ok(Links { successor, is_unlisted: stages.add(&all, &is_unlisted), weight, condition })
}

/// A row's own next state, and whether it has one. By default its columns are named `next_` and an
/// input's name, and count only if the table has them all.
fn own_next(
    stages: &mut Stages,
    table: &Table,
    predicates: &Predicates,
    action: Column,
    is_end: Column,
) -> Result<Option<(Vec<Column>, Column)>> {
    let (inputs, given, mut cells) =
        (inputs(predicates.vocabulary), table.given("next"), Vec::new());
    for input in &inputs {
        let cell = match given {
            Some(Value::Null) => None,
            Some(names) => {
                Some(table.column(stages, name_in(&format!("next.{input}"), &names[input])?)?)
            }
            None => table.optional(stages, &format!("next_{}", table.in_table(input)))?,
        };
        let Some(cell) = cell else { return Ok(None) };
        cells.push(cell);
    }
    let mut row = predicates.read(stages, &cells);
    let state = predicates.state(stages, &row);
    // Columns that the predicates do not read still show that a next state is given.
    for (name, next) in given.and_then(Value::as_object).into_iter().flatten() {
        if !inputs.contains(&name.as_str()) {
            let cell = table.column(stages, name_in("next", next)?)?;
            row.push(stages.category(cell));
        }
    }
    let mut sql = joined(&row, " OR ", &|_, it| format!("{it} IS NOT NULL"));
    if predicates.has_empty_state || table.log["emptyState"] == true {
        sql += &format!(" OR NOT {is_end}");
    }
    let types = joined(&cells, ", ", &|_, cell| format!("lower(typeof({cell}))"));
    sql = format!("({sql}) AND {action} IS NOT NULL AND {ABSENT_TYPE} NOT IN ({types})");
    if table.log["autoreset"] == "same-step" {
        sql += &format!(" AND NOT {is_end}");
    }
    row.extend([action, is_end]);
    Ok(Some((state, stages.add(&row, &sql))))
}

//! The following row of a sequence, as src/traces/sequences.rs finds it.

use super::Dialect;
use super::stages::{Column, Stages, list};
use super::table::Table;
use crate::{Result, fail};

/// The state in the following row of the sequence, and a condition that stops the query where the
/// steps leave that open.
pub fn following(
    stages: &mut Stages,
    table: &Table,
    state: &[Column],
    action: Column,
    is_end: Column,
    agent: Option<Column>,
) -> Result<(Vec<Column>, String)> {
    if table.log["clock"] == "local dates" && !table.is_option("step") {
        fail!(
            InvalidArgument,
            "a query cannot tell the day from the month in the log's dates; name a column of numbers or timestamps as columns.step"
        );
    }
    let episode = table.role(stages, "episode")?.map(|it| stages.category(it));
    let run = table.role(stages, "run")?.map(|it| stages.category(it));
    let step = table.role(stages, "step")?.map(|it| stages.step(it));
    let start = if episode.is_none() { table.role(stages, "start")? } else { None };
    let is_start = stages.any_flag(start.as_slice());
    // Without episodes a counter may start over, and then only the rows' order tells them apart.
    let may_restart =
        episode.is_none() && table.log["clock"].is_null() && stages.dialect == Dialect::DuckDb;
    let order = match (step, stages.dialect) {
        (Some(step), _) if !may_restart => step,
        (_, Dialect::DuckDb) => stages.add(&[], "row_number() OVER ()"),
        _ => fail!(
            InvalidArgument,
            "Spark's rows have no order; name a column that gives it as columns.step"
        ),
    };
    let keys = Vec::from_iter([run, episode, agent].into_iter().flatten());
    let partition =
        if keys.is_empty() { String::new() } else { format!("PARTITION BY {} ", list(&keys)) };

    // With the same inputs they share a stage, and so a sort.
    let all = [state, &keys, &[action, is_end, is_start, order], step.as_slice()].concat();
    let mut window = |function: &str, column: Column| {
        stages.add(&all, &format!("{function}({column}) OVER ({partition}ORDER BY {order})"))
    };
    let mut following = Vec::from_iter(state.iter().map(|&part| window("lead", part)));
    let mut is_cut = String::from("false");
    if episode.is_none() {
        let (action, is_start) = (window("lead", action), window("lead", is_start));
        is_cut = format!("{is_end} AND {action} IS NOT NULL OR {is_start}");
    }
    let mut condition = String::from("true");
    if let Some(step) = step {
        let next = window("lead", step);
        if may_restart {
            is_cut += &format!(" OR {next} = {}", window("first_value", step));
        }
        let error = stages.dialect.error(
            "a step is missing, repeated or out of order; expected each once in an episode, or a column that tells them apart as columns.episode, columns.agent or columns.run",
        );
        condition = format!(
            "CASE WHEN {step} IS NULL OR {next} <= {step} AND NOT ({is_cut}) THEN {error} ELSE true END"
        );
    }
    if episode.is_none() {
        for part in &mut following {
            *part = stages.add(&[*part], &format!("CASE WHEN {is_cut} THEN NULL ELSE {part} END"));
        }
    }
    Ok((following, condition))
}

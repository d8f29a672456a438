//! The name of a row's action, as src/traces/actions.rs gives it. NULL if the row has none.

use super::dialect::double;
use super::predicates::bin;
use super::stages::{Column, Stages, joined, list};
use super::table::{Table, name_in};
use crate::discretize::bin_names;
use crate::state::Action;
use crate::{Result, fail};
use serde_json::Value;

pub fn action(stages: &mut Stages, table: &Table, actions: &[Action]) -> Result<Column> {
    let cuts = &table.log["cuts"];
    let by_part = cuts.as_array().filter(|it| it.first().is_some_and(|it| !it.is_number()));
    let cuts = by_part.map_or(std::slice::from_ref(cuts), Vec::as_slice);
    let is_clustered = cuts.iter().all(Value::is_null) && !actions[0].centre().is_empty();
    let names =
        part_names(table, if is_clustered { actions[0].centre().len() } else { cuts.len() })?;
    let mut parts = Vec::new();
    for (part, name) in names.iter().enumerate() {
        let cell = table.column(stages, name)?;
        parts.push(match cuts.get(part).and_then(Value::as_array) {
            _ if is_clustered => stages.number(cell, name),
            None => stages.known_category(cell, &mut actions.iter().map(|it| &it.name)),
            Some(cuts) => {
                let cuts = Vec::from_iter(cuts.iter().filter_map(Value::as_f64));
                let name_of = |it| bin_names(&cuts).nth(it).unwrap_or_default();
                let number = stages.number(cell, name);
                stages.add(&[number], &bin(stages.dialect, number, &cuts, &name_of))
            }
        });
    }
    Ok(match parts[..] {
        _ if is_clustered => nearest(stages, &parts, actions),
        [only] => only,
        _ => joint(stages, &parts, cuts),
    })
}

/// By default the parts of `action` are `action_0`, `action_1` and so on.
fn part_names(table: &Table, count: usize) -> Result<Vec<String>> {
    let (name, mut names) = (table.action_name(), Vec::new());
    match table.given("action") {
        Some(Value::Array(given)) => {
            for part in given {
                names.push(name_in("action", part)?.to_string());
            }
        }
        Some(given) if !given.is_string() => _ = name_in("action", given)?,
        _ if count == 1 => names.push(name.into()),
        _ if name.contains(',') => names.extend(name.split(',').map(|it| it.trim().into())),
        _ => names.extend((0..count).map(|part| format!("{name}_{part}"))),
    }
    if names.len() != count {
        fail!(InvalidArgument, "columns.action has {} names; expected {count}", names.len());
    }
    if count > 1 && names[0] == name {
        fail!(
            InvalidArgument,
            "a query cannot count {name:?}, which is a list in some rows and a word in others"
        );
    }
    Ok(names)
}

/// The first of the clusters whose centres are nearest.
fn nearest(stages: &mut Stages, parts: &[Column], actions: &[Action]) -> Column {
    let (mut distances, dialect) = (Vec::new(), stages.dialect);
    for centre in actions.iter().map(Action::centre) {
        let square = |index: usize, part| {
            let gap = format!("({part} - {})", double(centre.get(index).copied().unwrap_or(0.0)));
            format!("{gap} * {gap}")
        };
        distances.push(stages.add(parts, &joined(parts, " + ", &square)));
    }
    let choice =
        |it: usize, distance| format!("WHEN {distance} THEN {}", dialect.text(&actions[it].name));
    // Spark's `least` takes two or more.
    let least = format!("least({}, {})", distances[0], list(&distances));
    stages.add(&distances, &format!("CASE {least} {} END", joined(&distances, " ", &choice)))
}

fn joint(stages: &mut Stages, parts: &[Column], cuts: &[Value]) -> Column {
    let is_whole = |cuts: &Value| cuts.as_array().is_some_and(Vec::is_empty);
    let [slash, slashes, escaped] = ["\\", "\\\\", "\\\""].map(|it| stages.dialect.text(it));
    let spelled = |index: usize, part| {
        let name = match &cuts[index] {
            Value::Null => format!(
                "CASE WHEN {part} IN ('true', 'false') OR TRY_CAST({part} AS DOUBLE) IS NOT NULL THEN {part} \
                 ELSE '\"' || replace(replace({part}, {slash}, {slashes}), '\"', {escaped}) || '\"' END"
            ),
            own if is_whole(own) && !cuts.iter().all(is_whole) => "NULL".into(),
            _ => format!("{part}"),
        };
        format!("CASE WHEN {part} IS NULL THEN 'null' ELSE {name} END")
    };
    let comma = if cuts.iter().all(Value::is_null) { "," } else { ", " };
    let (any, all) = (list(parts), joined(parts, ", ", &spelled));
    let sql = format!(
        "CASE WHEN coalesce({any}) IS NOT NULL THEN '[' || concat_ws('{comma}', {all}) || ']' END"
    );
    stages.add(parts, &sql)
}

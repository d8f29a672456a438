//! What a graph's provenance records of its log.

use crate::traces::roles::Exclusion;
use crate::traces::schema::Schema;
use crate::traces::{Autoreset, Observed, Role};
use serde_json::{Map, Value, json};

pub fn settings(schema: &Schema, has_empty_state: bool) -> Value {
    let Schema { sample, roles, cuts, settings, .. } = schema;
    let is_listed =
        |&it: &usize| !matches!(roles.exclusion[it], Some(Exclusion::Index | Exclusion::OtherForm));
    let left_out = Vec::from_iter(schema.unused().filter(is_listed).map(|it| sample.name(it)));
    let action_cuts = match roles.actions[..] {
        _ if schema.centres.is_some() => Value::Null,
        // A table that names the bins does not tell their cuts.
        _ if schema.is_applied => json!(settings.discretizer.as_ref().map(|it| &it.action_cuts)),
        [only] => json!(cuts[only]),
        _ => roles.actions.iter().map(|&part| json!(cuts[part])).collect(),
    };
    let mut recorded = json!({
        "action": roles.action_name, "agent": settings.agent, "cuts": action_cuts, "leftOut": left_out
    });
    // `graph.sql()` needs these. Each is left out where it is as that assumes.
    let columns = unusual_columns(schema);
    let dates = roles.clock.is_some_and(|clock| clock.dates.is_some());
    for (key, is_unusual, value) in [
        ("columns", !columns.is_empty(), columns.into()),
        ("emptyState", has_empty_state, true.into()),
        ("observed", roles.observed != Observed::Before, json!(roles.observed)),
        ("autoreset", roles.autoreset != Autoreset::Disabled, json!(roles.autoreset)),
        ("clock", roles.clock.is_some(), json!(if dates { "local dates" } else { "times" })),
    ] {
        if is_unusual {
            recorded[key] = value;
        }
    }
    recorded
}

/// The roles whose columns are not named after them.
fn unusual_columns(schema: &Schema) -> Map<String, Value> {
    use Role::*;
    let (Schema { sample, roles, .. }, mut columns) = (schema, Map::new());
    if sample.is_query_result() {
        return Map::from_iter([(Count.name(), Value::Null)]);
    }
    for role in [Episode, Step, Run, Agent, Terminated, Truncated, Start, Count] {
        let (usual, name) = (role.name(), roles.of(role).map(|it| sample.name(it)));
        let is_expected = match role {
            Episode | Step => roles.of(Count).is_none(),
            Count => name.is_some(),
            _ => sample.columns.iter().any(|it| it.name.eq_ignore_ascii_case(&usual)),
        };
        if name != is_expected.then_some(usual.as_str()) {
            columns.insert(usual, json!(name));
        }
    }
    let parts = Vec::from_iter(roles.actions.iter().map(|&it| sample.name(it)));
    let is_usual =
        |(place, name): (usize, &&str)| **name == format!("{}_{place}", roles.action_name);
    if parts.len() > 1 && !parts.iter().enumerate().all(is_usual) {
        columns.insert(Action.name(), json!(parts));
    }
    let pairs = schema.read_columns().into_iter().zip(schema.next_columns());
    let pairs = Vec::from_iter(pairs.map(|(now, next)| (sample.name(now), sample.name(next))));
    // Whether a next state is given also depends on the columns that a tree does not test.
    let has_gaps = schema.next_columns().iter().any(|&it| sample.columns[it].has_empty());
    if has_gaps && schema.tree().is_some()
        || pairs.iter().any(|(now, next)| *next != format!("next_{now}"))
    {
        columns.insert("next".into(), pairs.into_iter().collect());
    }
    columns
}

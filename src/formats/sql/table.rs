//! Which of the table's columns holds what: as the options say, or else as in the graph's log.

use super::stages::{Column, Stages};
use crate::graph::PolicyGraph;
use crate::{Code, Error, Result, fail};
use serde_json::Value;

const OPTIONS: [&str; 4] = ["dialect", "columns", "agent", "rename"];
/// The last three play no part, but let the columns that `fromTraces` was given be passed on.
const ROLES: &str =
    "action episode step run agent terminated truncated start count next reward state ignore";
/// The value of a column that the table lacks. No real one is likely to have this type.
const ABSENT: &str = "CAST(NULL AS DECIMAL(37, 37))";
pub const ABSENT_TYPE: &str = "'decimal(37,37)'";

pub struct Table<'a> {
    /// The parts of its name.
    pub name: Vec<&'a str>,
    options: &'a Value,
    /// What `traces` recorded of the graph's log. Null for a graph that was played.
    pub log: &'a Value,
    /// The graph's inputs, and the columns that it left out of its log.
    known: Vec<&'a str>,
    is_counted: bool,
}

impl<'a> Table<'a> {
    pub fn new(graph: &'a PolicyGraph, name: &'a Value, options: &'a Value) -> Result<Self> {
        check_keys("options", options, &mut OPTIONS.into_iter())?;
        check_keys("columns", &options["columns"], &mut ROLES.split(' '))?;
        let sources = &graph.provenance().sources;
        // Counts, such as an earlier query's, tell less about a table than rows do.
        let has_episodes = graph.provenance().episodes > 0;
        let sources = sources.iter().filter(|source| source.episodes > 0 || !has_episodes);
        let mut logs = sources.filter_map(|source| source.settings.get("traces"));
        let log = logs.next().unwrap_or(&Value::Null);
        for other in logs {
            let is_open = |key: &&str| other[key] != log[key] && options.get(key).is_none();
            if let Some(key) = ["agent", "columns"].into_iter().find(is_open) {
                fail!(
                    Mismatch,
                    "{key}: the graph merges logs that differ in it; expected it as an option"
                );
            }
        }
        let mut known = super::predicates::inputs(graph.vocabulary());
        known.extend(log["leftOut"].as_array().into_iter().flatten().filter_map(Value::as_str));
        let is_counted = !log.is_null() && !has_episodes;
        Ok(Self { name: name_parts(name)?, options, log, known, is_counted })
    }

    /// What the options say of a role, or else what the log had that is not the default.
    pub fn given(&self, role: &str) -> Option<&'a Value> {
        self.options["columns"].get(role).or(self.log["columns"].get(role))
    }

    pub fn is_option(&self, role: &str) -> bool {
        self.options["columns"].get(role).is_some()
    }

    /// The only agent to count.
    pub fn agent(&self) -> Option<String> {
        let agent = self.options.get("agent").unwrap_or(&self.log["agent"]);
        (!agent.is_null()).then(|| agent.as_str().map_or_else(|| agent.to_string(), String::from))
    }

    pub fn action_name(&self) -> &'a str {
        let option = self.options["columns"]["action"].as_str();
        option.or(self.log["action"].as_str()).unwrap_or("action")
    }

    /// A column by its name in the log.
    pub fn column(&self, stages: &mut Stages, name: &str) -> Result<Column> {
        let own = self.in_table(name);
        let clashes =
            |other: &&&str| **other != name && self.in_table(other).eq_ignore_ascii_case(own);
        if let Some(other) = self.known.iter().find(clashes) {
            fail!(
                InvalidArgument,
                "SQL cannot tell {name:?} from {other:?}; pass the table's name for the later one, which DuckDB ends in _1, as rename"
            );
        }
        Ok(stages.add(&[], &format!("policygraph_table.{}", stages.dialect.name(own)?)))
    }

    /// A column that the table may lack. None if the log's column of that name held something else.
    pub fn optional(&self, stages: &mut Stages, name: &str) -> Result<Option<Column>> {
        if self.known.iter().any(|it| self.in_table(it).eq_ignore_ascii_case(name)) {
            return Ok(None);
        }
        let name = stages.dialect.name(name)?;
        stages.default(&name, ABSENT);
        Ok(Some(stages.add(&[], &name)))
    }

    /// By default, a role's column is named after it.
    pub fn role(&self, stages: &mut Stages, role: &str) -> Result<Option<Column>> {
        match (self.given(role), role) {
            (Some(Value::Null), _) => Ok(None),
            (Some(name), _) => self.column(stages, name_in(role, name)?).map(Some),
            (None, "count") if !self.is_counted => Ok(None),
            (None, "count" | "episode" | "step") => self.column(stages, role).map(Some),
            (None, _) => self.optional(stages, role),
        }
    }

    pub fn in_table<'b>(&'b self, name: &'b str) -> &'b str {
        self.options["rename"][name].as_str().unwrap_or(name)
    }
}

/// Dots separate the parts only of a name that needs no quotes, so that a path stays whole.
fn name_parts(table: &Value) -> Result<Vec<&str>> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_.".contains(&byte);
    let parts = match table {
        Value::String(name) if name.bytes().all(is_plain) => Some(name.split('.').collect()),
        Value::String(name) => Some(vec![name.as_str()]),
        Value::Array(parts) if !parts.is_empty() => parts.iter().map(Value::as_str).collect(),
        _ => None,
    };
    let Some(parts) = parts else {
        fail!(InvalidArgument, "table is {table}; expected a name, or an array of its parts");
    };
    Ok(parts)
}

pub fn name_in<'a>(role: &str, given: &'a Value) -> Result<&'a str> {
    match given {
        Value::String(name) => Ok(name),
        _ => fail!(InvalidArgument, "columns.{role} is {given}; expected a column's name"),
    }
}

fn check_keys(option: &str, object: &Value, valid: &mut dyn Iterator<Item = &str>) -> Result<()> {
    if !object.is_object() && !object.is_null() {
        fail!(InvalidArgument, "{option} is {object}; expected an object");
    }
    let valid = Vec::from_iter(valid);
    let mut keys = object.as_object().into_iter().flat_map(|it| it.keys());
    match keys.find(|key| !valid.contains(&key.as_str())) {
        Some(key) => Err(Error::unknown(Code::InvalidArgument, "key", key, valid).at(option)),
        None => Ok(()),
    }
}

//! pgeon's `.gram`: Cypher statements in a fixed layout. It does not escape its strings, so only
//! the end of a line says where one ends.

use super::raw_graph::{RawGraph, Weight, check_actions};
use crate::table::{at_line, probability, whole_number};
use crate::{Code, Error, Result, fail};

const MAX_PROPERTIES: usize = 1000;

/// The properties of a node or an edge, each as `key: value`.
struct Properties<'a>(Vec<&'a str>);

#[derive(Default)]
struct Reader {
    raw: RawGraph,
    /// The uid, id and name of each action.
    actions: Vec<(String, String, Option<String>)>,
}

pub fn read(text: &str) -> Result<RawGraph> {
    let (mut reader, text) = (Reader::default(), text.replace("\r\n", "\n"));
    let mut lines = text.split(['\n', '\r']).map(str::trim).zip(1..);
    while let Some((line, number)) = lines.next() {
        let outcome = if line.is_empty() || line.starts_with("//") {
            Ok(())
        } else if line.starts_with("MATCH") {
            reader.edge(line, number)
        } else {
            reader.node(line, lines.by_ref().map(|(line, _)| line))
        };
        outcome.map_err(|error| at_line(error, number))?;
    }

    let Reader { mut raw, actions } = reader;
    if raw.edges.is_empty() {
        fail!(InvalidFile, "expected states, actions and at least one edge");
    }
    let named = actions.into_iter().enumerate();
    let names = named.map(|(index, (_, id, name))| name.filter(|_| id == index.to_string()));
    raw.action_names = names.collect::<Option<_>>().unwrap_or_default();
    raw.edge_file = "gram";
    Ok(raw)
}

impl Reader {
    fn node<'a>(&mut self, opening: &str, lines: impl Iterator<Item = &'a str>) -> Result<()> {
        let label = between(opening, ":", "{").filter(|_| opening.starts_with("CREATE"));
        let Some(label @ ("State" | "Action")) = label else {
            fail!(InvalidFile, "expected CREATE (…:State {{, CREATE (…:Action {{ or MATCH");
        };
        let properties = Properties::new(lines.take_while(|line| !line.starts_with("})")))?;
        let (uid, value) = (properties.require("uid")?, properties.require("value")?);
        if label == "State" {
            return self.raw.add_node(&uid, &value, properties.weight()?);
        }
        self.actions.push((uid, value, properties.get("name")));
        check_actions(self.actions.len())
    }

    fn edge(&mut self, line: &str, number: u64) -> Result<()> {
        let parts = || {
            let (from, rest) = line.split_once("CREATE")?.1.split_once("-[")?;
            let (relation, to) = rest.split_once("]->")?;
            let (uid, properties) = (between(relation, ":", "{")?, between(relation, "{", "}")?);
            Some((between(from, "(", ")")?, uid, between(to, "(", ")")?, properties))
        };
        let Some((from, uid, to, properties)) = parts() else {
            fail!(InvalidFile, "expected MATCH … CREATE (s0)-[:a0 {{…}}]->(s1); on one line");
        };
        let Some((_, action, _)) = self.actions.iter().find(|action| action.0 == uid) else {
            fail!(InvalidFile, "no action has the uid {uid:?}; expected one created above");
        };
        let weight = Properties::new(properties.split(','))?.weight()?;
        self.raw.add_edge(number, [from, action, to], weight)
    }
}

impl<'a> Properties<'a> {
    fn new(parts: impl Iterator<Item = &'a str>) -> Result<Self> {
        let parts: Vec<_> = parts.filter(|it| !it.is_empty()).take(MAX_PROPERTIES + 1).collect();
        if parts.len() > MAX_PROPERTIES {
            fail!(Limit, "the statement passes the limit of {MAX_PROPERTIES} properties");
        }
        Ok(Self(parts))
    }

    fn get(&self, key: &str) -> Option<String> {
        let mut pairs = self.0.iter().filter_map(|property| property.split_once(':'));
        let value = pairs.find(|(name, _)| name.trim() == key)?.1.trim();
        let value = value.strip_suffix(',').unwrap_or(value);
        let unquoted = || value.strip_prefix('"')?.strip_suffix('"');
        Some(serde_json::from_str(value).unwrap_or_else(|_| unquoted().unwrap_or(value).into()))
    }

    fn require(&self, key: &str) -> Result<String> {
        let message = || format!("expected the property {key} in this statement");
        self.get(key).ok_or_else(|| Error::new(Code::InvalidFile, message()))
    }

    fn weight(&self) -> Result<Weight> {
        let frequency = self.get("frequency").map(|it| whole_number("the frequency", &it));
        let probability = probability(&self.require("probability")?)?;
        Ok(Weight { probability, frequency: frequency.transpose()? })
    }
}

fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    Some(text.split_once(open)?.1.split_once(close)?.0.trim())
}

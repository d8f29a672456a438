//! pgeon's two formats: a pair of CSV files, and Cypher in the layout of its `.gram`.

use super::{edges, nodes};
use crate::formats::check_text;
use crate::formats::envelope::json;
use crate::graph::PolicyGraph;
use crate::state::{Action, parse_state, spell_state};
use crate::{Result, fail};

/// A spreadsheet runs a cell that begins with one of these.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
/// The joiner of a dialect that quotes nothing.
const SPACE: &str = " ";

/// The nodes file and the edges file. pgeon insists on frequencies, so without counts they are 0.
/// The actions' names are left out if they are the `implied` ones, which the reader will restore.
pub fn to_pgeon(graph: &PolicyGraph, implied: &[Action]) -> Result<[String; 2]> {
    if graph.transitions().next().is_none() {
        fail!(EmptyGraph, "the graph has no edges, and pgeon keeps decisions only on edges");
    }
    let mut node_file = String::from("id,value,p(s),frequency\n");
    let speller = Speller::new(graph);
    for (node, share) in nodes(graph) {
        let visits = graph.count(graph.node(node).visits).unwrap_or(0);
        node_file += &format!("{node},{},{share},{visits}\n", cell(speller.spell(node)));
        check_text(&node_file)?;
    }

    let (ids, names) = action_ids(graph, implied);
    let heading = names.map_or("action".into(), |names| cell(format!("action {}", json(&names))));
    let mut edge_file = format!("from,to,{heading},p(s),frequency\n");
    for (edge, share) in edges(graph) {
        let (action, count) = (ids[edge.action], graph.count(edge.count).unwrap_or(0));
        edge_file += &format!("{},{},{action},{share},{count}\n", edge.from, edge.to);
        check_text(&edge_file)?;
    }
    Ok([node_file, edge_file])
}

/// `implied` is as for [`to_pgeon`]. Strings are written as JSON, all of whose escapes Cypher reads.
pub fn to_cypher(graph: &PolicyGraph, implied: &[Action]) -> Result<String> {
    let frequency = |before: &str, weight: u64| {
        graph.count(weight).map_or(String::new(), |count| format!("{before}frequency:{count}"))
    };
    let (mut text, speller) = (String::new(), Speller::new(graph));
    for (node, share) in nodes(graph) {
        text += &format!(
            "\nCREATE (s{node}:State {{\n  uid: \"s{node}\",\n  value: {},\n  probability: {}{}\n}});",
            json(&speller.spell(node)),
            json(&share),
            frequency(", \n  ", graph.node(node).visits),
        );
        check_text(&text)?;
    }
    let (ids, names) = action_ids(graph, implied);
    for (action, id) in ids.iter().enumerate() {
        let name = names.as_ref().map(|names| format!("\n  name: {},", json(&names[action])));
        text += &format!(
            "\nCREATE (a{action}:Action {{\n  uid: \"a{action}\",{}\n  value:{id}\n}});",
            name.unwrap_or_default(),
        );
    }
    for (edge, share) in edges(graph) {
        let (from, action, to) = (edge.from, edge.action, edge.to);
        text += "\n";
        for node in [from, to] {
            text += &format!("MATCH (s{node}:State) WHERE s{node}.uid = \"s{node}\" ");
        }
        text += &format!(
            "CREATE (s{from})-[:a{action} {{probability:{}{}}}]->(s{to});",
            json(&share),
            frequency(", ", edge.count),
        );
        check_text(&text)?;
    }
    Ok(text)
}

/// pgeon's actions are whole numbers. The names come too, unless the numbers imply them.
fn action_ids<'a>(
    graph: &'a PolicyGraph,
    implied: &[Action],
) -> (Vec<usize>, Option<Vec<&'a str>>) {
    let actions = &graph.vocabulary().actions;
    let names = actions.iter().map(|action| action.name.as_str());
    let number = |name: &str| name.parse().ok().filter(|id: &usize| id.to_string() == name);
    match names.clone().map(number).collect() {
        Some(ids) => (ids, None),
        None => ((0..actions.len()).collect(), (actions != implied).then(|| names.collect())),
    }
}

/// Spells states as pgeon does, and an imported graph's as its file did.
struct Speller<'a> {
    graph: &'a PolicyGraph,
    joiner: &'static str,
    /// Whether the states are strings that never parsed, and are safe to write as they are.
    is_opaque: bool,
}

impl<'a> Speller<'a> {
    fn new(graph: &'a PolicyGraph) -> Self {
        // Spaces suit only names from such a file, and a lone predicate shows no joiner.
        let (mut has_plus, mut has_spaces) = (false, graph.vocabulary().variables.len() > 1);
        has_spaces &= !graph.provenance().sources.is_empty();
        for source in &graph.provenance().sources {
            let joiner = source.settings.get("joiner").and_then(|it| it.as_str());
            has_plus |= joiner == Some("+");
            has_spaces &= joiner == Some(SPACE);
        }
        let joiner = match (has_spaces, has_plus) {
            (true, _) => SPACE,
            (_, true) => "+",
            _ => "&",
        };
        let is_safe = |name: &str| {
            !name.is_empty() && name.trim() == name && !name.starts_with(FORMULA_STARTS)
        };
        let is_opaque = match &graph.vocabulary().variables[..] {
            [only] if only.name == "state" => {
                let mut names = only.values.iter().map(|value| value.name.as_str());
                names.clone().all(is_safe) && names.any(|name| parse_state(name).is_err())
            }
            _ => false,
        };
        Self { graph, joiner, is_opaque }
    }

    fn spell(&self, node: usize) -> String {
        let terms = self.graph.vocabulary().named(&self.graph.state(node)).0;
        if self.is_opaque {
            return terms[0].1.into();
        }
        let spell = |(variable, value): (&str, &str)| match variable.starts_with(FORMULA_STARTS) {
            true => format!("{}({})", json(&variable), json(&value)),
            false if self.joiner == SPACE => spell_unquoted(variable, value),
            false => spell_state([(variable, value)]),
        };
        terms.into_iter().map(spell).collect::<Vec<_>>().join(self.joiner)
    }
}

/// Nothing is quoted but an absent value.
fn spell_unquoted(variable: &str, value: &str) -> String {
    let (start, opening) = variable.strip_suffix(')').map_or((variable, "("), |start| (start, ";"));
    format!("{start}{opening}{})", if value.is_empty() { "\"\"" } else { value })
}

fn cell(text: String) -> String {
    match text.contains(['"', ',', '\n', '\r']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}

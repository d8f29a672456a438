//! DOT, for Graphviz.

use super::{edges, nodes};
use crate::Result;
use crate::explain::percent;
use crate::formats::check_text;
use crate::graph::PolicyGraph;

pub fn to_dot(graph: &PolicyGraph) -> Result<String> {
    let vocabulary = graph.vocabulary();
    let attributes = |lines: &[&str], share: f64, name: &str, weight: u64| {
        let label = lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("\\n");
        let count = graph.count(weight).map(|count| format!(", {name}={count}"));
        format!("[label=\"{label}\", probability={share}{}];\n", count.unwrap_or_default())
    };
    let mut text = String::from("digraph policy {\n  node [shape=box];\n");
    for (node, share) in nodes(graph) {
        let state = graph.state(node).into_iter();
        let lines: Vec<&str> = state.map(|it| vocabulary.value(it).label.as_str()).collect();
        let attributes = attributes(&lines, share, "visits", graph.node(node).visits);
        text += &format!("  s{node} {attributes}");
        check_text(&text)?;
    }
    for (edge, share) in edges(graph) {
        let lines = [vocabulary.actions[edge.action].name.as_str(), &percent(share)];
        let attributes = attributes(&lines, share, "count", edge.count);
        text += &format!("  s{} -> s{} {attributes}", edge.from, edge.to);
        check_text(&text)?;
    }
    Ok(text + "}\n")
}

/// Even in a quoted label, Graphviz expands backslash codes such as `\N`, and entities.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        match symbol {
            '"' | '\\' => escaped.extend(['\\', symbol]),
            '&' => escaped += "&amp;",
            '\n' => escaped += "\\n",
            ..' ' => escaped.push(' '),
            _ => escaped.push(symbol),
        }
    }
    escaped
}

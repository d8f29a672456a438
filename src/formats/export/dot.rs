//! DOT, for Graphviz.

use super::{edges, nodes};
use crate::Result;
use crate::explain::{Description, describe, percent};
use crate::formats::check_text;
use crate::graph::PolicyGraph;

pub fn to_dot(graph: &PolicyGraph) -> Result<String> {
    let vocabulary = graph.vocabulary();
    let quoted = |lines: &[&str]| {
        format!("\"{}\"", lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("\\n"))
    };
    let figures = |share: f64, name: &str, weight: u64| {
        let count = graph.count(weight).map(|count| format!(", {name}={count}"));
        format!("probability={share}{}", count.unwrap_or_default())
    };
    let mut text = String::from("digraph policy {\n  node [shape=box];\n");
    for (node, share) in nodes(graph) {
        let state = graph.state(node);
        let label = if vocabulary.is_tree() {
            let Description { label, conditions, .. } = describe(vocabulary, &state);
            let exact = Vec::from_iter(conditions.iter().map(String::as_str));
            format!("{}, tooltip={}", quoted(&[&label]), quoted(&exact))
        } else {
            quoted(&Vec::from_iter(state.iter().map(|&it| vocabulary.value(it).label.as_str())))
        };
        let figures = figures(share, "visits", graph.node(node).visits);
        text += &format!("  s{node} [label={label}, {figures}];\n");
        check_text(&text)?;
    }
    for (edge, share) in edges(graph) {
        let label = quoted(&[&vocabulary.actions[edge.action].name, &percent(share)]);
        let figures = figures(share, "count", edge.count);
        text += &format!("  s{} -> s{} [label={label}, {figures}];\n", edge.from, edge.to);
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

//! GraphML, for networkx, Gephi, yEd and Cytoscape.

use super::{edges, nodes, state_text};
use crate::Result;
use crate::explain::describe;
use crate::formats::check_text;
use crate::graph::PolicyGraph;

/// Id, owner, name and type.
const KEYS: [[&str; 4]; 10] = [
    ["label", "node", "label", "string"],
    ["description", "node", "description", "string"],
    ["conditions", "node", "conditions", "string"],
    ["share", "node", "probability", "double"],
    ["usual", "node", "usual", "string"],
    ["action", "edge", "action", "string"],
    ["chance", "edge", "probability", "double"],
    ["visits", "node", "visits", "long"],
    ["decisions", "node", "decisions", "long"],
    ["count", "edge", "count", "long"],
];

pub fn to_graphml(graph: &PolicyGraph) -> Result<String> {
    let vocabulary = graph.vocabulary();
    let mut text = String::from(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n",
    );
    let key = |[id, owner, name, kind]: [&str; 4]| {
        let name = escape(name);
        format!("<key id=\"{id}\" for=\"{owner}\" attr.name=\"{name}\" attr.type=\"{kind}\"/>\n")
    };
    text.extend(KEYS.into_iter().filter(|it| graph.has_counts() || it[3] != "long").map(key));
    for (index, variable) in vocabulary.variables.iter().enumerate() {
        text += &key([&format!("v{index}"), "node", &format!("state.{}", variable.name), "string"]);
    }

    let data = |key: &str, value: &str| format!("<data key=\"{key}\">{}</data>", escape(value));
    let count = |key, weight| graph.count(weight).map(|count| data(key, &count.to_string()));
    text += "<graph edgedefault=\"directed\">\n";
    for (node, share) in nodes(graph) {
        let (state, decisions) = (graph.state(node), graph.decisions(node));
        let words = describe(vocabulary, &state);
        text += &format!("<node id=\"s{node}\">");
        text.extend([data("label", &state_text(graph, node)), data("share", &share.to_string())]);
        text += &data("description", &words.label);
        text.extend(words.approximate.then(|| data("conditions", &words.conditions.join("\n"))));
        text.extend(decisions.usual().map(|usual| data("usual", &vocabulary.actions[usual].name)));
        text.extend(count("visits", graph.node(node).visits));
        text.extend(count("decisions", decisions.total()));
        for condition in state.into_iter().filter(|&it| vocabulary.is_asked(it)) {
            text += &data(&format!("v{}", condition.variable), &vocabulary.value(condition).name);
        }
        text += "</node>\n";
        check_text(&text)?;
    }
    for (index, (edge, share)) in edges(graph).enumerate() {
        text +=
            &format!("<edge id=\"e{index}\" source=\"s{}\" target=\"s{}\">", edge.from, edge.to);
        text += &data("action", &vocabulary.actions[edge.action].name);
        text += &data("chance", &share.to_string());
        text.extend(count("count", edge.count));
        text += "</edge>\n";
        check_text(&text)?;
    }
    Ok(text + "</graph>\n</graphml>\n")
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        match symbol {
            '<' | '>' | '&' | '"' | '\t' | '\n' | '\r' => {
                escaped += &format!("&#{};", u32::from(symbol));
            }
            // XML has no way to write these.
            ..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(symbol),
        }
    }
    escaped
}

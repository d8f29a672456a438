//! Writing other tools' formats. tests/package/exports.test.mjs opens them with those tools.

use crate::pgeon::{gram, pair, uncounted};
use crate::support::{arbitrary_graph, assert_close, table, vocabulary, walk};
use policygraph::Code;
use policygraph::formats::export::{to_cypher, to_dot, to_graphml, to_pgeon};
use policygraph::formats::{load_graph, save_graph};
use policygraph::graph::PolicyGraph;
use policygraph::state::{Action, Variable, Vocabulary};
use rand::RngExt;
use std::collections::BTreeMap;

const AWKWARD: [&str; 11] = [
    "<img onerror=…>",
    "=1+1",
    "a\"b,c",
    "日本語",
    "=SUM",
    "@f(x)",
    "-1",
    " a\\n",
    "two\nlines",
    "});",
    "&lt;",
];

/// Each edge's count and each node's visits, by names alone.
fn by_name(graph: &PolicyGraph) -> BTreeMap<String, u64> {
    let name = |node| format!("{:?}", graph.vocabulary().named(&graph.state(node)));
    let edges = graph.transitions().map(|edge| {
        let action = &graph.vocabulary().actions[edge.action].name;
        (format!("{} {action} {}", name(edge.from), name(edge.to)), edge.count)
    });
    edges.chain(graph.nodes().map(|node| (name(node), graph.node(node).visits))).collect()
}

fn read_back(graph: &PolicyGraph) -> [PolicyGraph; 2] {
    let [nodes, edges] = to_pgeon(graph, &[]).unwrap();
    [pair(&nodes, &edges).unwrap(), gram(&to_cypher(graph, &[]).unwrap()).unwrap()]
}

#[test]
fn any_graph_comes_back_from_pgeons_formats() {
    for graph in (0..40).map(arbitrary_graph) {
        read_back(&graph).iter().for_each(|back| assert_eq!(by_name(back), by_name(&graph)));
    }
}

#[test]
fn awkward_names_come_back_and_no_cell_is_a_formula() {
    for (seed, name) in (0..).zip(AWKWARD) {
        for variable in [name, "state"] {
            let variables = vec![Variable::plain(variable, [name, "plain"])];
            let names = Vocabulary::new(variables, AWKWARD.map(Action::plain).into());
            let graph = walk(&names, seed, 50, |_, rng| rng.random_range(0..AWKWARD.len()));
            read_back(&graph).iter().for_each(|back| assert_eq!(by_name(back), by_name(&graph)));
            for file in to_pgeon(&graph, &[]).unwrap() {
                let rows =
                    csv::ReaderBuilder::new().has_headers(false).from_reader(file.as_bytes());
                for row in rows.into_records().map(Result::unwrap) {
                    assert!(!row.iter().any(|it| it.starts_with(['=', '+', '-', '@'])), "{row:?}");
                }
            }
            assert!(!to_graphml(&graph).unwrap().contains("<img"));
        }
    }
}

#[test]
fn a_graph_without_counts_exports_none() {
    let graph = uncounted();
    for file in to_pgeon(&graph, &[]).unwrap() {
        assert!(file.lines().skip(1).all(|line| line.ends_with(",0")), "{file}");
    }
    let others =
        [to_cypher(&graph, &[]), to_graphml(&graph), to_dot(&graph)].map(Result::unwrap).concat();
    assert!(!["frequency", "count", "visits", "decisions"].iter().any(|it| others.contains(it)));
    for back in read_back(&graph) {
        assert!(!back.has_counts());
        assert_close(back.entropy().total, graph.entropy().total, 1e-12);
    }
}

#[test]
fn pgeon_has_no_place_for_a_graph_without_edges() {
    let graph = table(vocabulary(&[2], 2), &[(&[0], &[1, 2])]);
    assert_eq!(to_pgeon(&graph, &[]).unwrap_err().code, Code::EmptyGraph);
}

#[test]
fn cuts_are_saved_and_must_agree_for_a_merge() {
    let cut = |cuts: &[f64], bin: &str| {
        let mut names = vocabulary(&[3], 1);
        names.variables[0].cuts = Some(cuts.into());
        names.actions[0] = Action { value: Some(0.5), ..Action::plain(bin) };
        load_graph(&save_graph(&table(names, &[(&[0], &[1])])))
    };
    let graph = cut(&[0.1, 0.25], "low").unwrap();
    assert_eq!(graph.merge(&graph).unwrap().vocabulary(), graph.vocabulary());
    for other in [cut(&[0.1, 0.3], "low"), cut(&[0.1, 0.25], "lower")] {
        assert_eq!(graph.merge(&other.unwrap()).unwrap_err().code, Code::Mismatch);
    }
    for cuts in [&[0.2, 0.1][..], &[1.0, 2.0, 3.0]] {
        assert_eq!(cut(cuts, "low").unwrap_err().code, Code::InvalidFile);
    }
}

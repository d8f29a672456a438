//! Reading pgeon's files.

use crate::reference::{self, items};
use crate::support::{assert_close, state};
use policygraph::Code;
use policygraph::explain::{WhenOptions, WhyNotOptions, what, when, why_not};
use policygraph::formats::export::{to_cypher, to_pgeon};
use policygraph::formats::{PgeonFiles, PgeonGraph, load_graph, read_pgeon, save_graph};
use policygraph::graph::PolicyGraph;
use policygraph::state::{Condition, parse_state};
use policygraph::view::{Outline, neighbourhood, project, routine};
use serde_json::{Value, json};
use std::fs::read_to_string;
use std::path::Path;

const NODES: &str =
    "id,value,p(s),frequency\n3,a(x)&b(p;1),0.6,6\n7,a(y)&b(p;1),0.3,3\n9,a(y)&b(p;2),0.1,1\n";
const EDGES: &str = "from,to,action,p(s),frequency\n3,3,0,0.5,3\n3,7,2,0.3333333333333333,2\n3,9,2,0.16666666666666666,1\n7,3,0,1.0,3\n";

fn read(files: PgeonFiles, action_names: &[String]) -> policygraph::Result<PolicyGraph> {
    read_pgeon(&files, action_names, policygraph::envs::overcooked::recognize).map(|it| it.graph)
}

fn with_notes(nodes: &str, edges: &str) -> PgeonGraph {
    let files = PgeonFiles { nodes: Some(nodes), edges: Some(edges), ..Default::default() };
    read_pgeon(&files, &[], |_| None).unwrap()
}

pub fn pair(nodes: &str, edges: &str) -> policygraph::Result<PolicyGraph> {
    read(PgeonFiles { nodes: Some(nodes), edges: Some(edges), ..Default::default() }, &[])
}

pub fn gram(text: &str) -> policygraph::Result<PolicyGraph> {
    read(PgeonFiles { gram: Some(text), ..Default::default() }, &[])
}

fn walks(nodes: &str, text: &str) -> policygraph::Result<PolicyGraph> {
    read(PgeonFiles { nodes: Some(nodes), trajectories: Some(text), ..Default::default() }, &[])
}

pub fn read_pair(folder: &Path, nodes: &str) -> PolicyGraph {
    let text = |name: &str| read_to_string(folder.join(name)).unwrap();
    pair(&text(nodes), &text(&nodes.replace("nodes", "edges"))).unwrap()
}

fn without_last_column(table: &str) -> String {
    table.lines().map(|line| format!("{}\n", line.rsplit_once(',').unwrap().0)).collect()
}

pub fn uncounted() -> PolicyGraph {
    pair(&without_last_column(NODES), &without_last_column(EDGES)).unwrap()
}

/// All that is saved but where it came from.
fn contents(graph: &PolicyGraph) -> String {
    save_graph(graph).split_once("\"vocabulary\"").unwrap().1.into()
}

fn conditions(graph: &PolicyGraph, text: &str) -> Vec<Condition> {
    let terms = parse_state(text).unwrap_or_else(|_| vec![("state".into(), text.into())]);
    graph.vocabulary().resolve(&terms).unwrap()
}

fn best_actions(graph: &PolicyGraph, node: usize) -> Vec<usize> {
    let counts = graph.decisions(node).0;
    (0..counts.len()).filter(|&action| Some(&counts[action]) == counts.iter().max()).collect()
}

fn check(graph: &PolicyGraph, expected: &Value) {
    let (stats, actions) = (graph.stats(), &graph.vocabulary().actions);
    let best: Vec<_> = graph.deciding_nodes().map(|node| best_actions(graph, node)).collect();
    let found = json!({
        "nodes": stats.nodes,
        "edges": stats.edges,
        "transitions": stats.decisions,
        "state_visits": graph.count(graph.visits()),
        "nodes_without_out_edges": stats.nodes - best.len(),
        "self_loops": graph.transitions().filter(|edge| edge.from == edge.to).count(),
        "actions": (0..actions.len()).collect::<Vec<_>>(),
        "states_with_tied_best": best.iter().filter(|best| best.len() > 1).count(),
    });
    for (key, value) in found.as_object().unwrap() {
        assert_eq!(value, &expected[key], "{key} of {}", expected["files"]);
    }
    let few_rules = WhenOptions { max_rules: 1, max_conditions: Some(1) };
    for action in 0..actions.len() {
        let nodes = when(graph, action, few_rules).nodes;
        let sole = nodes.iter().filter(|&&node| best_actions(graph, node).len() == 1).count();
        assert_eq!(expected["states_where_action_is_sole_best"][action.to_string()], sole);
    }
    for sample in
        ["sample_states", "misleading_examples"].iter().flat_map(|it| items(&expected[it]))
    {
        let asked = conditions(graph, sample["state"].as_str().unwrap());
        let (node, answer) = (graph.find(&asked).unwrap(), what(graph, &asked).unwrap());
        let share = graph.node(node).visits as f64 / graph.visits() as f64;
        assert_close(share, sample["p_state"].as_f64().unwrap(), 1e-12);
        assert_eq!(json!(best_actions(graph, node)), sample["best_actions"]);
        for share in answer.actions {
            let id = actions.iter().position(|action| action.name == share.action).unwrap();
            let stated = sample["action_probabilities"][id.to_string()].as_f64().unwrap_or(0.0);
            assert_close(share.probability, stated, 1e-10);
        }
    }
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn every_dialect_gives_the_expected_graph() {
    let shared = reference::path("graphs");
    let mut checked = 0;
    for folder in
        ["pgeon-1.0.1", "pgeon-main", "pgeon-test-data", "published"].map(|it| shared.join(it))
    {
        let text = |name: &Value| read_to_string(folder.join(name.as_str().unwrap())).unwrap();
        let all: Value = serde_json::from_str(&text(&json!("expected.json"))).unwrap();
        for expected in all.as_object().unwrap().values() {
            let graph = read_pair(&folder, expected["files"][0].as_str().unwrap());
            check(&graph, expected);
            assert_eq!(graph.stats().episodes, None);
            if let Some(name) = expected.get("same_graph_as") {
                assert_eq!(save_graph(&gram(&text(name)).unwrap()), save_graph(&graph));
            }
            if let Some(stated) = expected.get("trajectories") {
                let walked = walks(&text(&expected["files"][0]), &text(&stated["file"])).unwrap();
                let stats = walked.stats();
                assert_eq!(
                    json!([stats.episodes, stats.decisions]),
                    json!([stated["episodes"], stated["transitions"]])
                );
                assert_eq!(
                    stated["rebuilds_the_edges_file_exactly"],
                    contents(&walked) == contents(&graph)
                );
            }
            checked += 1;
        }
    }
    assert_eq!(checked, 10);
}

#[test]
fn ids_are_indices_and_counts_are_kept() {
    let graph = pair(NODES, EDGES).unwrap();
    assert_eq!(graph.decisions(graph.find(&state(&graph, "a(x), b(p;1)")).unwrap()).0, [3, 0, 3]);
    let names = ["left", "wait", "right"].map(String::from);
    let files = PgeonFiles { nodes: Some(NODES), edges: Some(EDGES), ..Default::default() };
    assert_eq!(read(files, &names).unwrap().vocabulary().actions[2].name, "right");
    assert_eq!(read(files, &names[..2]).unwrap_err().code, Code::Mismatch);

    // Trajectories that account for every edge say how many episodes there were.
    let episodes = |text| {
        read(PgeonFiles { trajectories: Some(text), ..files }, &[]).unwrap().stats().episodes
    };
    assert_eq!(
        [episodes("3,0,3,0,3,0,3,2,7,0,3,2,7,0,3\n7,0,3,2,9"), episodes("3,0,3")],
        [Some(2), None]
    );
}

#[test]
fn states_that_do_not_parse_or_lack_a_predicate_are_kept() {
    let opaque = pair(&NODES.replace("a(x)&b(p;1)", "LEFT()+UP()"), EDGES).unwrap();
    assert_eq!(opaque.vocabulary().named(&opaque.state(0)).0, [("state", "LEFT()+UP()")]);
    let ragged = pair(&NODES.replace("a(x)&b(p;1)", "a(x)"), EDGES).unwrap();
    assert_eq!(ragged.vocabulary().named(&ragged.state(0)).0, [("a", "x"), ("b(p)", "")]);
}

#[test]
fn a_graph_without_counts_shows_none() {
    let graph = load_graph(&save_graph(&uncounted())).unwrap();
    let (seen, unseen) = (state(&graph, "a(x), b(p;1)"), state(&graph, "a(x), b(p;2)"));
    let options = WhyNotOptions { min_count: 10, ..Default::default() };
    let answers = json!([
        graph.stats(),
        what(&graph, &seen).unwrap(),
        what(&graph, &unseen).unwrap(),
        when(&graph, 0, WhenOptions::default()),
        when(&graph, 1, WhenOptions::default()),
        why_not(&graph, 1, &seen, options).unwrap(),
        why_not(&graph, 2, &state(&graph, "a(y)"), options).unwrap(),
        neighbourhood(&graph, &seen, 6, false).unwrap(),
        routine(&project(&graph, &["a".into()]).unwrap(), 12),
    ])
    .to_string();
    for key in ["count", "decisions", "low", "high", "episodes", "sequences"] {
        let values: Vec<_> = answers.split(&format!("\"{key}\":")).skip(1).collect();
        assert!(
            !values.is_empty() && values.iter().all(|it| it.starts_with("null")),
            "{key}: {answers}"
        );
    }
    assert!(!answers.replace("of the times I do it", "").contains(" times"), "{answers}");
    assert_eq!(
        what(&graph, &seen).unwrap().text,
        "When a is x and b(p) is 1, I am most likely to choose 0 (50% of the time). I may also choose 2 (50%)."
    );
    // A third and a sixth, as printed, tie with a half.
    assert_eq!(best_actions(&graph, 0), [0, 2]);
    let outline = Outline::busiest(&graph, 10);
    assert_eq!(
        [1, 200_000, 500_000].map(|least| outline.simplify(least, 1).nodes.len()),
        [3, 2, 1]
    );
    assert_eq!(graph.merge(&pair(NODES, EDGES).unwrap()).unwrap_err().code, Code::Mismatch);
}

#[test]
fn a_filler_frequency_is_not_a_count() {
    for filler in [0, 1] {
        let fill = |table| {
            let filled = without_last_column(table).replace('\n', &format!(",{filler}\n"));
            filled.replacen(&format!("p(s),{filler}"), "p(s),frequency", 1)
        };
        assert_eq!(
            save_graph(&pair(&fill(NODES), &fill(EDGES)).unwrap()),
            save_graph(&uncounted())
        );
    }
}

#[test]
fn tables_read_alike_however_they_were_saved() {
    let changes: [fn(&str) -> String; 7] = [
        |it| it.replace('\n', "\r\n\r\n"),
        |it| it.replace('\n', "\r"),
        |it| it.replace(',', "\t").replace('.', ","),
        |it| format!("My graph\n\n{it},,,\n"),
        |it| it.lines().map(|line| format!("0,{}\n", line.replace(',', " , "))).collect(),
        |it| {
            it.replace("p(s),frequency", "P.s.,Frequency")
                .replace("3,", "3.0,")
                .replace("33.0", "33")
        },
        |it| {
            it.lines()
                .take(1)
                .chain(it.lines().skip(1).collect::<Vec<_>>().into_iter().rev())
                .collect::<Vec<_>>()
                .join("\n")
        },
    ];
    for change in changes {
        let nodes = change(NODES).replace(",0.3.0", ",0.3");
        assert_eq!(
            save_graph(&pair(&nodes, &change(EDGES)).unwrap()),
            save_graph(&pair(NODES, EDGES).unwrap()),
            "{nodes}"
        );
    }
}

#[test]
fn faults_name_their_file_and_line() {
    let crlf = EDGES.replace('\n', "\r\n");
    let faults = [
        (pair(&format!("{NODES}Total,,1,10"), EDGES), "nodes: line 5: the id is \"Total\""),
        (pair(EDGES, NODES), "nodes: expected a header such as id,value"),
        (pair(&NODES.replace("7,", "3,"), EDGES), "nodes: line 3: the id 3 is an earlier"),
        (pair(&NODES.replace(",6", ",6.000"), EDGES), "nodes: line 2: the frequency is \"6.000\""),
        (pair(NODES, &crlf.replace("7,3,0", "8,3,0")), "edges: line 5: no node has the id \"8\""),
        (pair(NODES, &format!("{EDGES}\n7,3,0,1.0,3")), "edges: line 7: line 5 has this edge too"),
        (
            pair(NODES, &EDGES.replace("0.5,3", "0.5,1")),
            "edges: line 2: the probability is 0.5, but",
        ),
        (
            pair(NODES, &without_last_column(EDGES).replace("0.5", "0.1")),
            "edges: line 2: the probabilities from node 3 add up to 0.6",
        ),
        (walks(NODES, "3,0,3\n3,0"), "trajectories: line 2: it ends with an action"),
        (gram("\nDROP ALL"), "gram: line 2: expected CREATE"),
    ];
    for (result, start) in faults {
        let error = result.unwrap_err();
        assert!(error.code == Code::InvalidFile && error.message.starts_with(start), "{error}");
    }
}

/// The small graph, with these three states.
fn with_states(states: [&str; 3]) -> String {
    let [a, b, c] = states.map(|state| state.replace('"', "\"\""));
    format!("id,value,p(s),frequency\n3,\"{a}\",0.6,6\n7,\"{b}\",0.3,3\n9,\"{c}\",0.1,1\n")
}

const SPACED: [&str; 3] = [
    "Cell(1, 2) Ahead(left lane;car, bus) Queue(4+) Goal((0, 1))",
    "Cell(1, 3) Ahead(left lane;no one) Queue(0) Goal((2; 2))",
    "Cell(2, 2) Queue(\"R&D\")",
];

#[test]
fn predicates_joined_by_spaces_are_variables() {
    let graph = pair(&with_states(SPACED), EDGES).unwrap();
    let named = |node| graph.vocabulary().named(&graph.state(node)).0;
    let names = ["Cell", "Ahead(left lane)", "Queue", "Goal"];
    let values = [
        ["1, 2", "car, bus", "4+", "(0, 1)"],
        ["1, 3", "no one", "0", "(2; 2)"],
        ["2, 2", "", "\"R&D\"", ""],
    ];
    for (node, values) in values.into_iter().enumerate() {
        assert_eq!(named(node), Vec::from_iter(names.into_iter().zip(values)));
    }
    let padded = SPACED.map(|state| state.replace(") Q", ")  \tQ"));
    let padded = pair(&with_states(padded.each_ref().map(String::as_str)), EDGES).unwrap();
    assert_eq!(save_graph(&padded), save_graph(&graph));
}

#[test]
fn an_export_keeps_the_spaces_where_they_can_be_read_back() {
    let graph = pair(&with_states(SPACED), EDGES).unwrap();
    let [nodes, edges] = to_pgeon(&graph, &[]).unwrap();
    for state in &SPACED[..2] {
        assert!(nodes.contains(&format!(",\"{state}\",")), "{nodes}");
    }
    let cypher = to_cypher(&graph, &[]).unwrap();
    // pgeon itself escapes nothing.
    for back in [pair(&nodes, &edges), gram(&cypher), gram(&cypher.replace("\\\"", "\""))] {
        assert_eq!(save_graph(&back.unwrap()), save_graph(&graph));
    }
    for kept in [&["Cell"][..], &["Ahead(left lane)", "Goal"], &["Cell", "Goal"]] {
        let part = project(&graph, &Vec::from_iter(kept.iter().map(|it| it.to_string()))).unwrap();
        let [nodes, edges] = to_pgeon(&part, &[]).unwrap();
        assert_eq!(pair(&nodes, &edges).unwrap().vocabulary(), part.vocabulary(), "{nodes}");
    }
}

#[test]
fn other_states_with_spaces_stay_whole() {
    for states in [
        ["LEFT() SLOW()", "LEFT() FAST()", "RIGHT() FAST()"],
        ["Point(1, 2)", "Point(1, 3)", "Point(2, 2)"],
        ["a(1,2)&b(x)", "a(1,3)&b(x)", "a(1,3)&b(y)"],
        ["tensor(1) tensor(2)", "tensor(1) tensor(3)", "tensor(2) tensor(3)"],
        ["room(1) and door(2)", "room(1) and door(3)", "room(2) and door(3)"],
        ["(1, 2) (3, 4)", "(1, 2) (3, 5)", "(1, 3) (3, 5)"],
        ["a(x)b(y)", "a(x)b(z)", "a(y)b(z)"],
        ["a(x) b(y)", "a(x) b(z)", "a(y) b(z"],
    ] {
        let graph = pair(&with_states(states), EDGES).unwrap();
        assert_eq!(graph.vocabulary().variables.len(), 1, "{states:?}");
        for state in states {
            graph.vocabulary().resolve(&[("state".into(), state.into())]).unwrap();
        }
    }
}

#[test]
fn added_transitions_are_counted_with_a_note() {
    let visits = |it: &PolicyGraph| Vec::from_iter(it.nodes().map(|node| it.node(node).visits));
    assert!(with_notes(NODES, EDGES).notes.is_empty());

    // Node 11 is new, and no probability was updated.
    let nodes = format!("{NODES}11,a(z)&b(p;2),0,0\n");
    let edges = EDGES.replace("0.5,3", "0.5,9") + "9,11,1,0,2\n11,7,1,0,1\n";
    let PgeonGraph { graph, notes } = with_notes(&nodes, &edges);
    assert_eq!((graph.stats().decisions, visits(&graph)), (Some(18), vec![12, 3, 2, 2]));
    assert_eq!(graph.decisions(0).0, [9, 0, 3]);
    assert!(matches!(&notes[..], [note] if note.starts_with("In 3 of 4 nodes")), "{notes:?}");
    let [exported_nodes, exported_edges] = to_pgeon(&graph, &[]).unwrap();
    assert!(with_notes(&exported_nodes, &exported_edges).notes.is_empty());

    let PgeonGraph { graph, notes } = with_notes(&nodes, &format!("{EDGES}9,11,1,0,1\n"));
    assert_eq!((visits(&graph), notes.len()), (vec![6, 3, 1, 1], 1));

    let unvisited = "id,value,p(s),frequency\n3,a(x),0,0\n7,a(y),0,0\n9,a(z),0,0\n";
    assert_eq!(visits(&with_notes(unvisited, EDGES).graph), [6, 3, 1]);
}

#[test]
fn counted_edges_of_another_graph_are_refused() {
    let error = pair(&NODES.replace(",6", ",1").replace("0.1,1", "0.1,6"), EDGES).unwrap_err();
    assert_eq!(error.code, Code::Mismatch);
    assert!(error.message.contains("50% of the visits are at the end of no edge"), "{error}");
}

//! The authors' graphs, whose answers were worked out without this engine.

use crate::reference;
use crate::support::assert_close;
use policygraph::explain::{WhenOptions, WhyNotOptions, when, why_not};
use policygraph::graph::PolicyGraph;
use serde_json::Value;
use std::path::Path;

const NAMES: [&str; 3] = ["pg_simple_24", "pg_random0_24", "pg_unident_s_24"];

fn read(shared: &Path, name: &str) -> PolicyGraph {
    crate::pgeon::read_pair(&shared.join("graphs/published"), &format!("{name}_nodes.csv"))
}

fn expected(shared: &Path, folder: &str) -> Value {
    serde_json::from_str(
        &std::fs::read_to_string(shared.join(folder).join("expected.json")).unwrap(),
    )
    .unwrap()
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn entropies_match() {
    let shared = reference::path("");
    let intentions = expected(&shared, "intentions");
    for name in NAMES {
        let graph = read(&shared, name);
        let (entropy, bits) = (graph.entropy(), &intentions["graphs"][name]["entropy_bits"]);
        for (ours, key) in [(entropy.total, "H"), (entropy.agent, "Ha"), (entropy.world, "Hw")] {
            assert_close(ours, bits[key].as_f64().unwrap(), 1e-8);
        }
    }
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn why_not_answers_every_question_and_rules_are_as_good_as_the_methods() {
    let shared = reference::path("");
    // Precision and recall of five greedy rules for Interact, as the method's notes measured them.
    for (name, (precision, recall)) in
        NAMES.into_iter().zip([(0.87, 0.28), (0.83, 0.70), (0.77, 0.89)])
    {
        let graph = read(&shared, name);
        for node in graph.nodes().step_by(25) {
            for action in 0..6 {
                let answer =
                    why_not(&graph, action, &graph.state(node), WhyNotOptions::default()).unwrap();
                assert_eq!(answer.alternatives.is_empty(), answer.usual == answer.share.action);
            }
        }
        let f_score =
            |precision: f64, recall: f64| 1.25 * precision * recall / (0.25 * precision + recall);
        let ours = when(&graph, 5, WhenOptions::default());
        assert!(
            f_score(ours.precision, ours.recall) >= f_score(precision, recall),
            "{name}: {ours:?}"
        );
    }
}

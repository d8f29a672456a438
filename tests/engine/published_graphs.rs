//! The authors' graphs, whose answers were worked out without this engine.

use crate::reference::{self, items};
use crate::support::{assert_close, state};
use policygraph::explain::{WhenOptions, WhyNotOptions, what, when, why_not};
use policygraph::graph::{PolicyGraph, Provenance, Tally};
use policygraph::state::{Action, Variable, Vocabulary, parse_state};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;

const NAMES: [&str; 3] = ["pg_simple_24", "pg_random0_24", "pg_unident_s_24"];
const VISITS: f64 = 601_500.0;
/// The files have no edge counts, so each visit stands for this many, shared out by probability.
const SCALE: f64 = 1e10;

fn read(shared: &Path, name: &str) -> PolicyGraph {
    let rows = |part: &str| -> Vec<Vec<String>> {
        let text =
            std::fs::read_to_string(shared.join(format!("graphs/published/{name}_{part}.csv")))
                .unwrap();
        text.lines().skip(1).map(|line| line.split(',').map(String::from).collect()).collect()
    };
    let nodes = rows("nodes");
    let states: Vec<_> = nodes.iter().map(|row| parse_state(&row[1]).unwrap()).collect();
    let variable = |column: usize| {
        Variable::plain(
            &states[0][column].0,
            states.iter().map(|state| &state[column].1).collect::<BTreeSet<_>>(),
        )
    };
    let actions = (0..6).map(|action| Action::plain(&action.to_string())).collect();
    let vocabulary =
        Vocabulary { variables: (0..states[0].len()).map(variable).collect(), actions };
    let visits: Vec<f64> =
        nodes.iter().map(|row| (row[2].parse::<f64>().unwrap() * VISITS).round() * SCALE).collect();
    let mut tally = Tally::new(vocabulary.clone());
    for (id, terms) in states.iter().enumerate() {
        let values: Vec<_> = vocabulary.resolve(terms).unwrap().iter().map(|it| it.value).collect();
        assert_eq!(tally.visit(&values, visits[id] as u64).to_string(), nodes[id][0]);
    }
    for row in rows("edges") {
        let [from, to, action] = [0, 1, 2].map(|column| row[column].parse::<usize>().unwrap());
        let count = (row[3].parse::<f64>().unwrap() * visits[from]).round() as u64;
        tally.decide(from, action, count);
        tally.link(from, action, to, count);
    }
    tally.finish(Provenance::default()).unwrap()
}

fn expected(shared: &Path, folder: &str) -> Value {
    serde_json::from_str(
        &std::fs::read_to_string(shared.join(folder).join("expected.json")).unwrap(),
    )
    .unwrap()
}

#[test]
fn entropies_and_action_probabilities_match() {
    let Some(shared) = reference::path("") else { return };
    let (answers, intentions) =
        (expected(&shared, "graphs/published"), expected(&shared, "intentions"));
    for name in NAMES {
        let graph = read(&shared, name);
        let (entropy, bits) = (graph.entropy(), &intentions["graphs"][name]["entropy_bits"]);
        for (ours, key) in [(entropy.total, "H"), (entropy.agent, "Ha"), (entropy.world, "Hw")] {
            assert_close(ours, bits[key].as_f64().unwrap(), 1e-8);
        }
        for sample in items(&answers[name]["sample_states"]) {
            let answer = what(&graph, &state(&graph, sample["state"].as_str().unwrap())).unwrap();
            for share in answer.actions {
                assert_close(
                    share.probability,
                    sample["action_probabilities"][share.action].as_f64().unwrap_or(0.0),
                    1e-9,
                );
            }
        }
    }
}

#[test]
fn when_sums_over_successors_instead_of_following_the_heaviest_edge() {
    let Some(shared) = reference::path("") else { return };
    let answers = expected(&shared, "graphs/published");
    for name in NAMES {
        let graph = read(&shared, name);
        for action in 0..6 {
            let is_sole_best = |&node: &usize| {
                let counts = graph.decisions(node);
                counts.probability(action) - counts.probability(counts.ranking()[1]) > 1e-9
            };
            let sole_best =
                when(&graph, action, WhenOptions::default()).nodes.into_iter().filter(is_sole_best);
            assert_eq!(
                answers[name]["states_where_action_is_sole_best"][action.to_string()],
                sole_best.count()
            );
        }
    }
}

#[test]
fn why_not_answers_every_question_and_rules_are_as_good_as_the_methods() {
    let Some(shared) = reference::path("") else { return };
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

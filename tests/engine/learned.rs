//! Learned predicates against planted policies.

use policygraph::Code;
use policygraph::discretize::learning::{Grain, Table, cluster_actions, grow, nearest_action};
use policygraph::formats::{load_graph, save_graph};
use policygraph::resumable::run_to_end;
use policygraph::rollout::Rng;
use policygraph::state::{Action, Column, ColumnKind, Question, Vocabulary};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const LEARNED: &str = include_str!("../fixtures/graph-v2-learned.json");
const DEFINED: &str = include_str!("../fixtures/graph-v2-defined.json");

/// Columns `a`, `b` and `c` of unlike scales, then noise: white, drifting, constant for a while, and a flag.
fn table(seed: u64, rows: usize, slips: f64, policy: impl Fn(f64, f64, f64) -> u32) -> Table {
    let names = ["a", "b", "c", "white", "drift", "stretch", "flag"];
    let mut table =
        Table::new(names.map(|it| Column::plain(it, it, ColumnKind::Number, &[])).into());
    let (mut rng, mut drift, mut stretch) = (Rng::seed_from_u64(seed), 0.0, 0.0);
    for row in 0..rows {
        let [a, b, c, white, step] =
            [1.0, 2.0, 300.0, 1.0, 0.1].map(|it| rng.random_range(-it..it));
        (drift, stretch) = (drift + step, if row % 100 == 0 { rng.random() } else { stretch });
        let action = if rng.random_bool(slips) { rng.random_range(0..2) } else { policy(a, b, c) };
        table.push([a, b, c, white, drift, stretch, rng.random_bool(0.3).into()], action, 1.0);
    }
    table
}

fn learn(table: &Table, max_states: usize) -> policygraph::Result<Vocabulary> {
    run_to_end(grow(table, ["0", "1", "2"].map(Action::plain).into(), max_states))
}

fn columns(tree: &Vocabulary) -> Vec<&str> {
    tree.columns.iter().map(|column| column.name.as_str()).collect()
}

#[test]
fn a_planted_sum_is_recovered_as_one_test() {
    for (seed, weight) in (0..).zip([0.5, -0.25, 0.737, -0.13, 0.3, 1.37]) {
        let policy = |a, b, _| u32::from(a + weight * b >= 0.2);
        for slips in [0.0, 0.1] {
            let tree = learn(&table(seed, 6000, slips, policy), 32).unwrap();
            let names = Vec::from_iter(tree.variables.iter().map(|it| &it.name));
            assert_eq!(
                (names.len(), columns(&tree)),
                (1, vec!["a", "b"]),
                "{weight} {slips}: {names:?}"
            );
            let Question::AtLeast { terms, threshold } =
                &tree.variables[0].test.as_ref().unwrap().question
            else {
                panic!("a sum")
            };
            let of = |name| terms.iter().find(|term| term.0 == name).unwrap().1;
            assert!((of("b") / of("a") - weight).abs() < 0.03, "{weight}: {names:?}");
            assert!((threshold / of("a") - 0.2).abs() < 0.02, "{weight}: {names:?}");
        }
    }
}

#[test]
fn noise_is_never_used_even_where_tests_are_many() {
    for seed in 0..6 {
        let curved =
            |a: f64, b: f64, c: f64| if a * b > 0.2 { 2 } else { u32::from(c > 200.0 * a * a) };
        let tree = learn(&table(seed, 6000, 0.05 * seed as f64, curved), 64).unwrap();
        assert!(tree.variables.len() >= 8);
        assert_eq!(columns(&tree), ["a", "b", "c"], "seed {seed}");
    }
}

#[test]
fn random_actions_give_no_tree() {
    for seed in 0..10 {
        let error = learn(&table(seed, 2000, 1.0, |_, _, _| 0), 32).unwrap_err();
        assert_eq!(error.code, Code::EmptyGraph);
    }
}

#[test]
fn a_tree_keeps_to_its_size_and_to_ten_decisions_a_leaf() {
    let table = table(1, 3000, 0.0, |a, b, _| u32::from((4.0 * a).sin() > b));
    for max_states in [2, 7, 256] {
        let tree = learn(&table, max_states).unwrap();
        tree.validate().unwrap();
        let leaves = table.leaves(&tree).unwrap();
        let distinct = std::collections::BTreeSet::from_iter(&leaves);
        assert_eq!(distinct.len(), tree.variables.len() + 1);
        assert!(distinct.len() == max_states || max_states == 256 && distinct.len() > 7);
        assert!(distinct.iter().all(|&leaf| leaves.iter().filter(|&it| it == leaf).count() >= 10));
    }
}

#[test]
fn missing_and_extreme_numbers_spoil_nothing() {
    let mut table = table(2, 3000, 0.0, |a, _, _| u32::from(a >= 0.0));
    for row in (0..table.len()).step_by(7) {
        (table.values[1][row], table.actions[row]) = (f64::NAN, 2);
        table.values[3][row / 2] = [f64::INFINITY, -1e308, 1e308, f64::MIN_POSITIVE][row % 4];
    }
    let tree = learn(&table, 32).unwrap();
    let mut names = Vec::from_iter(tree.variables.iter().map(|it| it.name.as_str()));
    names.sort();
    names.dedup_by_key(|name| name.split(" #").next().map(str::to_owned));
    assert_eq!(names, ["a >= 0", "missing(b)"]);
}

#[test]
fn a_few_empty_cells_do_not_keep_a_column_out_of_a_sum() {
    let mut table = table(4, 2000, 0.0, |a, b, _| u32::from(a + 0.5 * b >= 0.2));
    (table.values[0][0], table.values[1][700]) = (f64::NAN, f64::NAN);
    let tree = learn(&table, 32).unwrap();
    assert_eq!((tree.variables.len(), columns(&tree)), (1, vec!["a", "b"]));
    assert!(tree.variables[0].values[0].clause.ends_with("or missing"));
}

#[test]
fn a_column_with_sentinels_is_still_used() {
    let mut table = table(5, 2000, 0.0, |a, _, _| u32::from(a >= 0.5));
    for row in (0..table.len()).step_by(9) {
        (table.values[0][row], table.actions[row]) = (1e300, 1);
    }
    let names = Vec::from_iter(learn(&table, 32).unwrap().variables.into_iter().map(|it| it.name));
    assert_eq!(names, ["a >= 0.5"]);
}

#[test]
fn continuous_actions_are_played_near_what_was_done() {
    let mut rng = Rng::seed_from_u64(3);
    let centres = [[-1.0, 0.0], [1.0, 1.0], [1.0, -1.0]];
    let point = |it: usize| centres[it % 3].map(|centre| centre + rng.random_range(-0.1..0.1));
    let points = Vec::from_iter((0..3000).flat_map(point));
    let actions = cluster_actions(&["main", "side"], &points, Grain::Coarse);
    assert!((5..=9).contains(&actions.len()));
    for point in points.chunks(2) {
        let centre = actions[nearest_action(&actions, point)].values.as_ref().unwrap();
        assert!(
            centre.iter().zip(point).all(|(a, b)| (a - b).abs() < 0.15),
            "{centre:?} {point:?}"
        );
    }
}

#[test]
fn saved_graphs_of_version_2_open_whole() {
    for saved in [LEARNED, DEFINED] {
        assert_eq!(save_graph(&load_graph(saved).unwrap()), saved);
    }
}

#[test]
fn a_damaged_tree_is_refused_where_it_is_wrong() {
    for (place, value, expected) in [
        ("/vocabulary/variables/1/test/parent", json!([1, 0]), "variables[1].test: parent"),
        ("/vocabulary/variables/1/test/parent", json!([0, 2]), "variables[1].test: parent"),
        ("/vocabulary/variables/1/test/parent", Value::Null, "variables[1].test: parent"),
        ("/vocabulary/variables/1/test", Value::Null, "for every variable"),
        (
            "/vocabulary/variables/0/test/question/atLeast/terms/0/0",
            json!("gone"),
            "unknown column",
        ),
        ("/vocabulary/columns/0/kind", json!("category"), "holds categories"),
        ("/vocabulary/columns/1/kind", json!("flag"), "two values"),
        ("/nodes/0/state/0", json!(2), "nodes[0]: its state is no leaf"),
        ("/asked/0/0", json!(99), "asked[0]"),
        ("/asked/0/2", json!([1]), "asked[0]"),
        ("/observations/actions/0", json!(7), "observations"),
        ("/observations/rows/0", json!([]), "observations"),
    ] {
        let mut file: Value = serde_json::from_str(LEARNED).unwrap();
        *file.pointer_mut(place).unwrap() = value;
        let error = load_graph(&file.to_string()).unwrap_err();
        assert!(
            error.code == Code::InvalidFile && error.message.contains(expected),
            "{place}: {error}"
        );
    }
}

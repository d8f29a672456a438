//! Logs with learned predicates, defined ones, and those of another graph.

use crate::traces::{count, count_pieces, count_stream, sample};
use policygraph::Code;
use policygraph::formats::{load_graph, save_graph};
use policygraph::graph::PolicyGraph;
use policygraph::resumable::run_to_end;
use policygraph::rollout::Rng;
use policygraph::state::{Question, TEST_VALUES, UNASKED};
use policygraph::traces::{Discretizer, Settings, advise, inspect, observations};
use policygraph::view::project;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use std::collections::BTreeMap;

type Row = BTreeMap<String, String>;
/// How often each state was followed by each action and next state, all by their names.
type Counts = BTreeMap<(Vec<String>, String, Option<Vec<String>>), u64>;

const STEPS: usize = 40;

/// `x`, `y` and `noise` are uniform, and `gap` is often empty. The last step of an episode ends it.
fn log(episodes: usize, seed: u64, act: impl Fn(usize, f64, f64, &str, bool) -> String) -> String {
    let mut rng = Rng::seed_from_u64(seed);
    let mut text = String::from("episode,step,x,y,noise,ahead,gap,lit,action,reward,terminated\n");
    for (episode, step) in (0..episodes * STEPS).map(|it| (it / STEPS, it % STEPS)) {
        let [x, y, noise, gap] = [(); 4].map(|()| f64::from(rng.random_range(-999..999)) / 1000.0);
        let ahead = ["Wall", "Partner", "3", ""][rng.random_range(0..4)];
        let (action, lit) = (act(episode, x, y, ahead, gap < -0.5), rng.random::<bool>());
        let (gap, is_last) =
            (if gap < -0.5 { "".into() } else { gap.to_string() }, step + 1 == STEPS);
        text += &format!(
            "{episode},{step},{x},{y},{noise},{ahead},{gap},{lit},{action},{x},{is_last}\n"
        );
    }
    text
}

fn mixed(episodes: usize, seed: u64) -> String {
    log(episodes, seed, |_, x, y, ahead, has_gap| {
        let by_sum = if x + 0.5 * y >= 0.2 { "go" } else { "stop" };
        if ahead == "3" {
            "wait"
        } else if has_gap {
            "look"
        } else {
            by_sum
        }
        .into()
    })
}

fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].replace("true", "1").replace("false", "0").parse().unwrap_or(f64::NAN)
}

/// The answers of a saved tree, computed without the engine's `Reducer`.
fn answers(graph: &PolicyGraph, row: &Row) -> Vec<String> {
    let mut answers: Vec<u32> = Vec::new();
    for test in graph.vocabulary().variables.iter().map(|it| it.test.as_ref().unwrap()) {
        let holds = match &test.question {
            Question::Is { column, value } => row[column] == *value,
            Question::AtLeast { terms, threshold } => {
                terms.iter().map(|it| it.1 * number(row, &it.0)).sum::<f64>() >= *threshold
            }
        };
        let is_asked = test.parent.is_none_or(|(parent, answer)| answers[parent] == answer);
        answers.push(if is_asked { holds.into() } else { UNASKED });
    }
    answers.into_iter().map(|answer| TEST_VALUES[answer as usize].into()).collect()
}

fn expected_counts(rows: &[Row], state: impl Fn(&Row) -> Vec<String>) -> Counts {
    let mut counts = Counts::new();
    for (index, row) in rows.iter().enumerate() {
        let next = rows.get(index + 1).filter(|next| next["episode"] == row["episode"]);
        *counts.entry((state(row), row["action"].clone(), next.map(&state))).or_default() += 1;
    }
    counts
}

fn counts_of(graph: &PolicyGraph) -> Counts {
    let (vocabulary, mut counts) = (graph.vocabulary(), Counts::new());
    let names =
        |node| Vec::from_iter(graph.state(node).iter().map(|&it| vocabulary.names(it).1.into()));
    for node in graph.nodes() {
        let mut unfollowed = graph.decisions(node).0.to_vec();
        let mut add = |action: usize, next, count| {
            counts.insert((names(node), vocabulary.actions[action].name.clone(), next), count);
        };
        for edge in graph.transitions_from(node) {
            unfollowed[edge.action] -= edge.count;
            add(edge.action, Some(names(edge.to)), edge.count);
        }
        unfollowed
            .into_iter()
            .enumerate()
            .filter(|it| it.1 > 0)
            .for_each(|it| add(it.0, None, it.1));
    }
    counts
}

fn learning(states: usize) -> Settings {
    Settings { learn: Some(states), ..Settings::default() }
}

fn defining(definitions: &[(&str, &str)]) -> Settings {
    let define = definitions.iter().map(|&(name, text)| (name.into(), text.into())).collect();
    Settings { define, ..Settings::default() }
}

fn following(graph: &PolicyGraph) -> Settings {
    let action_cuts = graph.provenance().sources[0].settings["traces"]["cuts"].clone();
    let discretizer = Discretizer { vocabulary: graph.vocabulary().clone().into(), action_cuts };
    Settings { discretizer: Some(discretizer), ..Settings::default() }
}

fn graph(text: &str, settings: &Settings) -> PolicyGraph {
    load_graph(&save_graph(&count(text, settings).unwrap().graph)).unwrap()
}

fn report(text: &str, settings: &Settings) -> Value {
    json!(run_to_end(inspect(&sample(text), settings)).unwrap())
}

#[track_caller]
fn assert_refused(text: &str, settings: &Settings, words: &str) {
    let message = count(text, settings).err().expect("it was accepted").message;
    assert!(message.contains(words), "{message}");
}

fn names(graph: &PolicyGraph) -> Vec<&str> {
    graph.vocabulary().variables.iter().map(|variable| variable.name.as_str()).collect()
}

#[test]
fn every_row_is_counted_by_the_saved_tree() {
    for (seed, states) in [(1, 2), (2, 4), (3, 16)] {
        let text = mixed(50, seed);
        let graph = graph(&text, &learning(states));
        assert!(names(&graph).len() < states);
        assert_eq!(counts_of(&graph), expected_counts(&rows(&text), |row| answers(&graph, row)));
        let in_pieces = count_pieces(&text, &learning(states), 1000).unwrap().graph;
        assert_eq!(save_graph(&in_pieces), save_graph(&graph));
    }
}

#[test]
fn a_planted_sum_is_found_among_hundreds_of_columns() {
    let mut rng = Rng::seed_from_u64(1);
    let mut text = String::from_iter((0..300).map(|it| format!("c{it}_v,"))) + "action\n";
    for _ in 0..1500 {
        let cells = Vec::from_iter((0..300).map(|_| rng.random_range(-99..99)));
        text.extend(cells.iter().map(|cell| format!("{cell},")));
        text += if cells[7] - 2 * cells[280] >= 0 { "up\n" } else { "down\n" };
    }
    let graph = graph(&text, &learning(8));
    let columns = Vec::from_iter(graph.vocabulary().columns.iter().map(|it| it.name.as_str()));
    assert_eq!(columns, ["c7_v", "c280_v"]);
    let root = &graph.vocabulary().variables[0].test.as_ref().unwrap().question;
    let is_planted =
        |terms: &[(String, f64)]| matches!(terms, [_, (_, it)] if (it + 0.5).abs() < 0.02);
    assert!(matches!(root, Question::AtLeast { terms, .. } if is_planted(terms)), "{root:?}");
}

#[test]
fn the_curve_has_the_fidelity_of_each_pruned_tree() {
    let text = mixed(50, 1);
    let whole = report(&text, &learning(8));
    let curve = whole["learned"]["curve"].as_array().unwrap();
    assert_eq!(curve.last().unwrap()["states"], whole["learned"]["states"]);
    assert!(curve[2]["agreement"].as_f64().unwrap() > 0.98);
    let tree = graph(&text, &learning(8));
    let tests = Vec::from_iter(tree.vocabulary().variables.iter().map(|it| it.name.clone()));
    for (point, states) in curve.iter().zip(2..) {
        let smaller = report(&text, &following(&project(&tree, &tests[..states - 1]).unwrap()));
        assert_eq!(
            (&point["states"], &smaller["summary"]["nodes"]),
            (&json!(states), &json!(states))
        );
        for figure in ["agreement", "logLoss"] {
            let [ours, theirs] =
                [point, &smaller["fidelity"]].map(|it| it[figure].as_f64().unwrap());
            assert!((ours - theirs).abs() < 1e-9);
        }
    }
    assert!(whole["notes"].to_string().contains("does not prove that the graph could play"));
    assert_eq!(report(&text, &Settings::default())["learned"], Value::Null);
}

#[test]
fn it_says_so_when_nothing_predicts_the_action() {
    let text = log(20, 1, |_, _, _, _, _| "stay".into());
    assert_refused(&text, &learning(8), "no predicate was learned");
    assert_eq!(report(&text, &learning(8))["problem"]["code"], json!(Code::EmptyGraph));
}

#[test]
fn a_tree_is_learned_from_all_over_a_log_that_changes() {
    let text = log(2000, 1, |episode, _, y, _, _| (episode >= 1300 && y > 0.0).to_string());
    let graph = graph(&text, &learning(2));
    assert_eq!(graph.vocabulary().columns[0].name, "y");
    assert_eq!(counts_of(&graph), expected_counts(&rows(&text), |row| answers(&graph, row)));
    assert_eq!(report(&text, &learning(2))["spread"], true);

    let text =
        log(2000, 1, |episode, x, y, _, _| (if episode < 1300 { x } else { y } > 0.0).to_string());
    let notes = count_stream(&text, &learning(2), true).unwrap().notes.join(" ");
    assert!(notes.contains("The tests were learned from the first 50,000 rows"), "{notes}");
}

#[test]
fn a_tree_is_never_learned_from_other_agents() {
    let mut text = String::from("episode,agent,x,action\n");
    for (row, x) in (0..60_000).map(|row| (row, row * 37 % 100)) {
        let (agent, threshold) = if row < 59_000 { ("early", 80) } else { ("late", 20) };
        text += &format!("{},{agent},{x},{}\n", row / 100, x >= threshold);
    }
    let of = |agent: &str| Settings { agent: Some(agent.into()), ..learning(2) };
    assert_eq!(names(&graph(&text, &of("late"))), ["x >= 20"]);
    assert_eq!(report(&text, &of("late"))["fidelity"]["agreement"], 1.0);
    assert_refused(&text, &of("nobody"), "none of the agent's decisions");
    assert_eq!(count_stream(&text, &of("late"), true).err().unwrap().code, Code::EmptyGraph);
}

#[test]
fn continuous_actions_are_clustered_unless_they_are_cut() {
    let text = log(30, 1, |_, x, y, _, _| format!("{:.3}", x + y));
    let learned = graph(&text, &learning(16));
    let actions = &learned.vocabulary().actions;
    let mut rows = rows(&text);
    for row in &mut rows {
        let distance = |it: usize| (actions[it].value.unwrap() - number(row, "action")).abs();
        let nearest = (0..actions.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        row.insert("action".into(), actions[nearest.unwrap()].name.clone());
    }
    assert_eq!(counts_of(&learned), expected_counts(&rows, |row| answers(&learned, row)));
    assert_eq!(counts_of(&graph(&text, &following(&learned))), counts_of(&learned));

    let cut = Settings { cuts: vec![("action".into(), Some(vec![0.0]))], ..learning(4) };
    assert_eq!(graph(&text, &cut).vocabulary().actions[0].name, "below 0");
}

fn defined_grid() -> Settings {
    Settings {
        state: Some(vec!["lit".into()]),
        ignore: vec!["square".into()],
        cuts: vec![("far".into(), Some(vec![0.5]))],
        ..defining(&[
            ("square", "x * x"),
            ("far", "square + gap"),
            ("blocked", "ahead == 'Partner'"),
        ])
    }
}

fn defined_state(row: &Row) -> Vec<String> {
    let far = number(row, "x").powi(2) + number(row, "gap");
    let far = if far.is_nan() {
        ""
    } else if far < 0.5 {
        "below 0.5"
    } else {
        "0.5 or more"
    };
    let blocked =
        if row["ahead"].is_empty() { "".into() } else { (row["ahead"] == "Partner").to_string() };
    vec![row["lit"].clone(), far.into(), blocked]
}

#[test]
fn defined_columns_join_the_state() {
    let text = mixed(30, 1);
    let graph = graph(&text, &defined_grid());
    assert_eq!(names(&graph), ["lit", "far", "blocked"]);
    assert_eq!(counts_of(&graph), expected_counts(&rows(&text), defined_state));

    let report = report(&text, &defined_grid());
    let details = |name: &str| {
        report["details"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
    };
    assert_eq!(["x", "y", "far"].map(|name| &details(name)["role"]), ["input", "unused", "state"]);
    assert!(details("far")["histogram"].is_object());
    assert_eq!(report["columns"]["ignore"], json!(["square"]));
}

#[test]
fn a_defined_column_gets_cuts_and_tests_but_its_inputs_need_not() {
    let text = log(50, 1, |_, x, _, _, _| (x.abs() > 0.4).to_string());
    let settings = defining(&[("size", "abs(x)"), ("idle", "noise * 2")]);
    let grid = graph(&text, &settings);
    assert!(names(&grid).ends_with(&["size", "idle"]));
    assert!(!run_to_end(advise(&sample(&text), &settings)).unwrap().remove.is_empty());
    let tree = graph(&text, &Settings { learn: Some(8), ..settings });
    assert!(
        matches!(names(&tree)[..], [only] if only.starts_with("size >= 0.4")),
        "{:?}",
        names(&tree)
    );

    let blind =
        Settings { learn: Some(8), ignore: vec!["x".into()], ..defining(&[("left", "x < 0")]) };
    assert_refused(&text, &blind, "no predicate was learned");
}

#[test]
fn next_columns_feed_definitions_and_tests() {
    let all = rows(&mixed(30, 1));
    let pairs = Vec::from_iter(all.windows(2).filter(|it| it[0]["episode"] == it[1]["episode"]));
    let columns = ["x", "y", "ahead", "gap", "lit"];
    let mut text = format!("{},action,next_{}\n", columns.join(","), columns.join(",next_"));
    for pair in pairs.iter().rev() {
        let [now, next] =
            [&pair[0], &pair[1]].map(|row| columns.map(|it| row[it].as_str()).join(","));
        text += &format!("{now},{},{next}\n", pair[0]["action"]);
    }
    let followed = |mut counts: Counts| {
        counts.retain(|key, _| key.2.is_some());
        counts
    };
    let (grid, tree) = (graph(&text, &defined_grid()), graph(&text, &learning(6)));
    assert_eq!(counts_of(&grid), followed(expected_counts(&all, defined_state)));
    assert_eq!(counts_of(&tree), followed(expected_counts(&all, |row| answers(&tree, row))));
}

#[test]
fn faults_in_definitions_are_reported() {
    let text = mixed(10, 1);
    assert_refused(
        &text,
        &defining(&[("b", "ahead == 'Partnr'")]),
        "define.b: character 10: ahead: unknown value",
    );
    assert_refused(&text, &defining(&[("x", "y")]), "a column has that name");
    let cut = Settings { cuts: vec![("b".into(), Some(vec![0.5]))], ..defining(&[("b", "x > 0")]) };
    assert_refused(&text, &cut, "\"b\" is a condition");
    let stray = format!("{text}10,0,fast,0,0,Wall,0,true,go,0,true\n");
    assert_refused(
        &stray,
        &defined_grid(),
        "line 402, column \"x\": found \"fast\"; expected a number",
    );

    let warnings =
        report(&text, &defining(&[("paid", "reward > 0"), ("never", "x > 9")]))["warnings"]
            .to_string();
    assert!(
        warnings.contains("could not know") && warnings.contains("is false in every row"),
        "{warnings}"
    );
}

#[test]
fn a_text_may_first_occur_after_the_sample() {
    let text = mixed(1300, 1);
    let settings = Settings { state: Some(vec![]), ..defining(&[("open", "ahead == 'Door'")]) };
    assert!(report(&text, &settings)["warnings"].to_string().contains("No sampled row has"));
    assert_refused(&text, &settings, "unknown value \"Door\"");
    let graph = graph(&format!("{text}1300,0,0,0,0,Door,0,true,go,0,true\n"), &settings);
    assert_eq!(counts_of(&graph)[&(vec!["true".into()], "go".into(), None)], 1);

    let blank = format!("ahead,action\n{}Door,go\n", ",stop\n".repeat(50_000));
    assert_eq!(count(&blank, &settings).unwrap().summary.nodes, 2);
    for text in [blank.replace("Door", ""), "ahead,action\n,stop\n".into()] {
        assert_refused(&text, &settings, "no row of \"ahead\" has the text");
    }
}

/// A tree, a grid with definitions, and a plain grid.
fn discretizers(text: &str) -> [PolicyGraph; 3] {
    [learning(8), defined_grid(), Settings::default()].map(|settings| graph(text, &settings))
}

#[test]
fn another_graphs_predicates_give_counts_that_merge() {
    let (first, second) =
        (mixed(30, 1), mixed(20, 2).replace("Wall", "Door").replace("look", "peek"));
    let [tree, defined, plain] = discretizers(&first);
    let counted = |by: &PolicyGraph| graph(&second, &following(by));
    assert_eq!(
        counts_of(&counted(&tree)),
        expected_counts(&rows(&second), |row| answers(&tree, row))
    );
    assert_eq!(counts_of(&counted(&defined)), expected_counts(&rows(&second), defined_state));
    for original in [tree, defined, plain] {
        let again = graph(&first, &following(&original));
        assert_eq!(
            (again.vocabulary(), counts_of(&again)),
            (original.vocabulary(), counts_of(&original))
        );
        assert_eq!(
            original.merge(&counted(&original)).unwrap().total_decisions(),
            50 * STEPS as u64
        );
        let notes = count(&second, &following(&original)).unwrap().notes.join(" ");
        assert!(notes.contains("Added actions that the discretizer lacks: \"peek\""), "{notes}");
        assert_refused(
            &second.replacen(",x,", ",z,", 1),
            &following(&original),
            "needs the column \"x\"",
        );
    }
}

#[test]
fn a_querys_result_with_an_index_gives_the_same_counts() {
    let continuous = log(30, 1, |_, x, y, _, _| format!("{:.3}", x + y));
    let joint = log(30, 1, |_, x, y, _, _| format!("\"[{x}, {y}]\""));
    for original in [mixed(30, 1), continuous, joint].iter().flat_map(|text| discretizers(text)) {
        let mut table = csv::Writer::from_writer(Vec::new());
        let names = names(&original).join("\t");
        let next = names.replace('\t', "\tnext_");
        let header = format!("\t{names}\taction\tnext_{next}\tis_last\tcount");
        table.write_record(header.split('\t')).unwrap();
        for (index, ((state, action, next), count)) in counts_of(&original).into_iter().enumerate()
        {
            let (is_last, state) = (next.is_none(), state.join("\t"));
            let next =
                next.unwrap_or(vec![String::new(); header.matches("\tnext_").count()]).join("\t");
            let row = format!("{index}\t{state}\t{action}\t{next}\t{is_last}\t{count}");
            table.write_record(row.replace("not asked", "").split('\t')).unwrap();
        }
        let text = String::from_utf8(table.into_inner().unwrap()).unwrap();
        let counted = graph(&text, &following(&original));
        assert_eq!(
            (counted.vocabulary(), counts_of(&counted)),
            (original.vocabulary(), counts_of(&original))
        );
        if original.vocabulary().is_tree() {
            assert_refused(
                &text.replacen("\n0,no,", "\n0,yes,", 1),
                &following(&original),
                "line 2: by the earlier tests",
            );
        }
    }
}

#[test]
fn observations_are_rows_of_the_log_and_start_with_an_episode() {
    let text = mixed(60, 1);
    let all = rows(&text);
    for settings in [learning(8), defined_grid(), Settings::default()] {
        let sampled = run_to_end(observations(&sample(&text), &settings)).unwrap().unwrap();
        let (kept, graph) = (&sampled.observations, graph(&text, &settings));
        let is_kept = settings != Settings::default();
        assert_eq!(graph.observations(), is_kept.then_some(kept));
        let x = kept.columns.iter().position(|column| column.name == "x").unwrap();
        let decision = |(cells, &action): (&Vec<Option<f64>>, &usize)| {
            (cells[x].unwrap(), &sampled.action_names[action])
        };
        let decisions = Vec::from_iter(kept.rows.iter().zip(&kept.actions).map(decision));
        let logged = Vec::from_iter(all.iter().map(|row| (number(row, "x"), &row["action"])));
        assert_eq!(decisions[..kept.path], logged[..STEPS]);
        assert!(decisions.iter().all(|decision| logged.contains(decision)));
    }
}

use crate::support::*;
use policygraph::Code;
use policygraph::api::{AgentSpec, Steps};
use policygraph::discretize::Discretizer;
use policygraph::envs::overcooked::{Kitchen, PredicateSpec, Predicates, State};
use policygraph::formats::save_graph;
use policygraph::graph::PolicyGraph;
use policygraph::rollout::Rng;
use policygraph::state::{Action, Variable, Vocabulary, conditions_of, parse_state, spell_state};
use rand::{RngExt, SeedableRng};
use std::collections::BTreeMap;
use std::rc::Rc;

fn fit(seed: u64, episodes: std::ops::Range<u64>) -> PolicyGraph {
    run("coordination_ring", vec![AgentSpec::Scripted, AgentSpec::Random], seed, episodes)
        .graph
        .unwrap()
}

#[test]
fn a_fit_counts_exactly_what_was_played() {
    let result = run("cramped_room", vec![AgentSpec::Random, AgentSpec::Scripted], 3, 0..6);
    let kitchen = Rc::new(Kitchen::load("cramped_room").unwrap());
    let predicates = Predicates::new(kitchen.clone(), &PredicateSpec::new(&["D14"])).unwrap();
    let describe = |state: &State| {
        let mut values = vec![0; 10];
        predicates.describe(state, 0, &mut values);
        values
    };
    let (mut edges, mut first_seen) = (BTreeMap::new(), BTreeMap::new());
    for (episode, saved) in games("cramped_room", 3, &result).iter().enumerate() {
        let mut from = describe(&saved.game.start);
        first_seen.entry(from.clone()).or_insert((episode as u64, 0));
        let score = saved.game.replay(&kitchen, |actions, state, _| {
            let to = describe(state);
            first_seen.entry(to.clone()).or_insert((episode as u64, state.timestep.into()));
            *edges
                .entry((std::mem::replace(&mut from, to.clone()), actions[0], to))
                .or_insert(0) += 1;
        });
        assert_eq!(score, result.returns[episode].reward);
    }

    let graph = result.graph.unwrap();
    let values = |node| graph.states().values(node).collect::<Vec<_>>();
    assert!(
        graph
            .transitions()
            .map(|it| ((values(it.from), it.action, values(it.to)), it.count))
            .eq(edges)
    );
    assert_eq!(graph.nodes().map(|node| graph.node(node).visits).sum::<u64>(), 6 * 401);
    assert_eq!((graph.total_decisions(), graph.stats().nodes), (6 * 400, first_seen.len()));
    for (node, (state, place)) in first_seen.into_iter().enumerate() {
        let example = graph.node(node).example.as_ref().unwrap();
        assert_eq!((example.episode, example.step), place);
        assert_eq!(describe(&kitchen.read_state(&example.observation).unwrap()), state);
    }
}

#[test]
fn fitting_equals_merging_the_parts_in_any_order() {
    for seed in 0..4 {
        let cut = 1 + seed;
        let [a, b, c] = [0..cut, cut..6, 6..8].map(|episodes| fit(seed, episodes));
        let whole = save_graph(&fit(seed, 0..8));
        assert_eq!(save_graph(&a.merge(&b).unwrap().merge(&c).unwrap()), whole);
        assert_eq!(save_graph(&c.merge(&a).unwrap().merge(&b).unwrap()), whole);
        assert_ne!(save_graph(&fit(seed + 1, 0..8)), whole);
    }
}

#[test]
fn recorded_games_give_the_graph_that_a_fit_gives() {
    let result = run("forced_coordination", scripted_pair(), 5, 0..3);
    let count = |player| {
        let saved = games("forced_coordination", 5, &result).iter().map(|it| it.save()).collect();
        let (env, d14) = (kitchen_env("forced_coordination"), predicates(&["D14"]));
        count(env, Steps::Games(saved), d14, player).graph.unwrap()
    };
    let counts =
        |graph: &PolicyGraph| save_graph(graph).split_once("\"vocabulary\"").unwrap().1.to_string();
    assert_eq!(counts(&count(Some(0))), counts(result.graph.as_ref().unwrap()));
    let both = count(None);
    assert_eq!(counts(&both), counts(&count(Some(1)).merge(&count(Some(0))).unwrap()));
    assert_eq!((both.stats().episodes, both.stats().sequences), (Some(3), Some(6)));
}

#[test]
fn a_nodes_edges_sum_to_one_and_entropies_are_bounded() {
    for graph in (0..40).map(arbitrary_graph).chain([fit(1, 0..3)]) {
        for node in graph.deciding_nodes() {
            let total = graph.decisions(node).total() as f64;
            assert_close(
                graph.transitions_from(node).map(|edge| edge.count as f64 / total).sum(),
                1.0,
                1e-12,
            );
        }
        let (entropy, actions) = (graph.entropy(), graph.vocabulary().actions.len() as f64);
        assert!((0.0..=actions.log2() + 1e-12).contains(&entropy.agent) && entropy.world >= 0.0);
    }
}

#[test]
fn merging_matches_variables_values_and_actions_by_name() {
    let vocabulary = |variables: [(&str, &[&str]); 2], actions: [&str; 2]| Vocabulary {
        columns: Vec::new(),
        variables: variables.map(|(name, values)| Variable::plain(name, values)).into(),
        actions: actions.map(Action::plain).into(),
    };
    let ours = table(
        vocabulary([("sky", &["sun", "rain"]), ("day", &["Mon"])], ["walk", "bus"]),
        &[(&[1, 0], &[1, 2])],
    );
    let theirs = vocabulary([("day", &["Mon"]), ("sky", &["snow", "rain"])], ["bus", "ski"]);
    let merged = ours.merge(&table(theirs, &[(&[0, 1], &[10, 0]), (&[0, 0], &[0, 5])])).unwrap();
    let counts = |text| merged.pool(&state(&merged, text)).unwrap().counts.0;
    assert_eq!([counts("sky(rain)"), counts("sky(snow)")], [[1, 12, 0], [0, 0, 5]]);
    assert_eq!(ours.merge(&arbitrary_graph(1)).unwrap_err().code, Code::Mismatch);
}

#[test]
fn every_node_is_found_by_its_state() {
    for graph in (0..40).map(arbitrary_graph) {
        for node in graph.nodes() {
            assert_eq!(graph.find(&conditions_of(graph.states().values(node))), Some(node));
        }
    }
}

#[test]
fn any_names_survive_being_spelled_as_a_state() {
    let pieces = ["a", "Pot0", " ", ",", "&", "+", "(", ")", ";", "\"", "\\", "日本語", "\n"];
    let mut rng = Rng::seed_from_u64(1);
    let mut word = || {
        (0..rng.random_range(0..5))
            .map(|_| pieces[rng.random_range(0..pieces.len())])
            .collect::<String>()
    };
    for _ in 0..3000 {
        let terms = vec![(word(), word()), (format!("{}({})", word(), word()), word())];
        let text = spell_state(terms.iter().map(|(variable, value)| (&**variable, &**value)));
        assert_eq!(parse_state(&text).unwrap(), terms, "{text}");
    }
}

#[test]
fn state_text_takes_any_joiner_and_names_the_character_of_a_fault() {
    let expected = [("held", "Onion"), ("pot_state(Pot0)", "Cooking")]
        .map(|(a, b)| (a.to_string(), b.to_string()));
    for joiner in [",", " & ", "+", " ,\n"] {
        assert_eq!(
            parse_state(&format!(" held( Onion ){joiner}pot_state(Pot0; Cooking)")).unwrap(),
            expected
        );
    }
    for (text, fault) in [
        ("held", "5: expected '('"),
        ("held(Onion", "11: expected ')'"),
        ("a(b) c(d)", "6: expected ','"),
    ] {
        assert!(parse_state(text).unwrap_err().message.contains(fault), "{text}");
    }
}

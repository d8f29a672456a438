//! Counting and choosing by name, checked against counting and choosing by number.

use crate::support::{vocabulary, walk};
use policygraph::Code;
use policygraph::discretize::{NamedCounting, playable};
use policygraph::formats::{load_graph, save_graph};
use policygraph::graph::{PolicyGraph, Provenance, Source, Tally};
use policygraph::rollout::{Rng, draw};
use policygraph::state::{Action, Variable, Vocabulary};
use policygraph::surrogate::{Fallback, NamedSurrogate, Rules, Strategy, SurrogatePolicy};
use rand::{RngExt, SeedableRng};

fn terms(values: &[impl ToString]) -> Vec<(String, String)> {
    values.iter().enumerate().map(|(index, it)| (format!("v{index}"), it.to_string())).collect()
}

fn source() -> Source {
    Source { settings: Default::default(), seed: None, first_episode: 0, episodes: 1 }
}

/// From decisions that each give a state and an action's number.
fn graph_of(decisions: &[([u32; 2], u32)]) -> PolicyGraph {
    let mut counter = NamedCounting::new(Vec::new());
    for (state, action) in decisions {
        counter.visit(0, &terms(state)).unwrap();
        counter.decide(0, &action.to_string()).unwrap();
    }
    counter.finish(source()).unwrap()
}

fn surrogate(graph: &PolicyGraph, strategy: Strategy, fallback: Fallback) -> NamedSurrogate {
    NamedSurrogate::new(graph.clone().into(), &[], Rules { strategy, fallback }).unwrap()
}

fn binned() -> Vocabulary {
    let bins = Variable::plain("Pole Angle", ["low", "middle", "high", ""]);
    let variables = vec![Variable { cuts: Some(vec![-0.5, 0.5]), ..bins }];
    Vocabulary::new(variables, vec![Action::plain("0")])
}

#[test]
fn a_growing_vocabulary_counts_as_a_known_one_does() {
    for seed in 0..20 {
        let mut rng = Rng::seed_from_u64(seed);
        let mut known = vocabulary(&[12, 3], 0);
        known.actions = (0..11).map(|action| Action::plain(&action.to_string())).collect();
        let (mut tally, mut open) = (Tally::new(&known.variables), NamedCounting::new(Vec::new()));
        for _ in 0..5 {
            let mut last = [None; 2];
            for step in 0..100 {
                let player = if step < 2 { step } else { rng.random_range(0..2) };
                let state = [rng.random_range(0..12), rng.random_range(0..3)];
                let (node, action) = (tally.visit(&state, 1), rng.random_range(0..11));
                if let Some((from, taken)) = last[player].replace((node, action)) {
                    tally.decide(from, taken, Some(node), 1);
                }
                open.visit(player, &terms(&state)).unwrap();
                open.decide(player, &action.to_string()).unwrap();
            }
            last.into_iter()
                .flatten()
                .for_each(|(node, action)| tally.decide(node, action, None, 1));
            open.end_episode();
        }
        let expected = tally.finish(known, Provenance::of(source(), 10)).unwrap();
        assert_eq!(save_graph(&open.finish(source()).unwrap()), save_graph(&expected));
    }
}

#[test]
fn numbers_are_sorted_by_size_before_text() {
    let mut counter = NamedCounting::new(Vec::new());
    for value in ["b", "10", "-2", "", "-10", "0.5", "a"] {
        counter.visit(0, &terms(&[value])).unwrap();
        counter.decide(0, "0").unwrap();
    }
    let graph = counter.finish(source()).unwrap();
    let values = graph.vocabulary().variables[0].values.iter();
    assert!(values.map(|it| &it.name).eq(["-10", "-2", "0.5", "10", "", "a", "b"]));
}

#[test]
fn without_a_mask_the_choice_is_that_of_any_surrogate() {
    let (seen, observed) = (vocabulary(&[4, 4, 4], 3), vocabulary(&[5, 4, 5], 3));
    let fallbacks = [Fallback::Nearest, Fallback::Uniform, Fallback::Coarser];
    for (seed, fallback) in (0..12).zip(fallbacks.iter().cycle()) {
        let graph = walk(&seen, seed, 30, |_, rng| rng.random_range(0..3));
        let rules = Rules { strategy: Strategy::Stochastic, fallback: *fallback };
        let (mut policy, translation) =
            SurrogatePolicy::translated(graph.clone().into(), rules, &observed).unwrap();
        let mut named = surrogate(&graph, Strategy::Stochastic, *fallback);
        for number in 0..100 {
            let state = [number % 5, number / 5 % 4, number / 20];
            let (_, counts) =
                policy.counts(&Vec::from_iter(translation.state(|it| state[it])), &[true; 3]);
            let share = |it| counts.usual().map_or(1.0 / 3.0, |_| counts.probability(it));
            assert_eq!(named.policy(&terms(&state), None).unwrap(), [0, 1, 2].map(share));
        }
    }
}

#[test]
fn a_mask_leaves_only_legal_actions() {
    let graph = graph_of(&[([0, 0], 0), ([0, 0], 0), ([0, 0], 1), ([0, 1], 2), ([1, 1], 3)]);
    let policy = |fallback, mask: &[u8]| {
        let mut named = surrogate(&graph, Strategy::Greedy, fallback);
        named.policy(&terms(&[0, 0]), Some(mask)).map_err(|error| error.code)
    };
    assert_eq!(policy(Fallback::Nearest, &[1, 1, 1, 1]), Ok(vec![1.0, 0.0, 0.0, 0.0]));
    assert_eq!(policy(Fallback::Nearest, &[0, 1, 1, 1]), Ok(vec![0.0, 1.0, 0.0, 0.0]));
    assert_eq!(policy(Fallback::Nearest, &[0, 0, 1, 1]), Ok(vec![0.0, 0.0, 1.0, 0.0]));
    assert_eq!(policy(Fallback::Uniform, &[0, 0, 1, 1]), Ok(vec![0.0, 0.0, 0.5, 0.5]));
    assert_eq!(policy(Fallback::Nearest, &[0, 0, 0, 0, 1]), Ok(vec![0.0, 0.0, 0.0, 0.0, 1.0]));
    assert_eq!(policy(Fallback::Nearest, &[0, 0, 0, 0]), Err(Code::InvalidArgument));
    assert_eq!(policy(Fallback::Nearest, &[1, 1]), Err(Code::Mismatch));
}

#[test]
fn draws_follow_the_counts() {
    let graph = graph_of(&[([0, 0], 0), ([0, 0], 2), ([0, 0], 2), ([0, 0], 2), ([1, 0], 1)]);
    let mut named = surrogate(&graph, Strategy::Stochastic, Fallback::Nearest);
    let mut taken = [0; 3];
    for position in 0..4000 {
        let action = named.choose(&terms(&[0, 0]), None, draw(1, 2, 3, position)).unwrap();
        taken[action.number().unwrap() as usize] += 1;
    }
    assert!((900..1100).contains(&taken[0]) && taken[1] == 0, "{taken:?}");
}

#[test]
fn actions_are_matched_by_name_and_then_by_number() {
    let named = |name, value| Action { value: Some(value), ..Action::plain(name) };
    let offered = [named("south", 0.0), named("north", 1.0), named("east", 2.0)];
    let actions = playable(&[Action::plain("north"), Action::plain("2")], &offered).unwrap();
    let pairs: Vec<_> = actions.iter().map(|it| (it.name.as_str(), it.number().unwrap())).collect();
    assert_eq!(pairs, [("north", 1.0), ("2", 2.0), ("south", 0.0)]);
    assert_eq!(playable(&[Action::plain("west")], &offered).unwrap_err().code, Code::Mismatch);
}

#[test]
fn a_number_is_binned_where_there_are_cuts() {
    let value = |text: &str| {
        let state = binned().resolve(&[("pole_angle".into(), text.into())]);
        state.map(|state| state[0].value).map_err(|error| error.code)
    };
    let texts = ["-3", "-0.5", "0.49", "5e-1", "Infinity", "", "high"];
    assert_eq!(texts.map(value), [0, 1, 1, 2, 2, 3, 2].map(Ok));
    assert_eq!(value("NaN"), Err(Code::UnknownValue));
}

#[test]
fn cuts_must_fit_their_values_and_each_other() {
    let saved = save_graph(&Tally::open(1).finish(binned(), Provenance::default()).unwrap());
    let with_cuts = |cuts| load_graph(&saved.replace("[-0.5,0.5]", cuts));
    assert_eq!(with_cuts("[1,2,3,4]").unwrap_err().code, Code::InvalidFile);
    assert_eq!(with_cuts("[1,1]").unwrap_err().code, Code::InvalidFile);
    let merged = with_cuts("[0,1]").unwrap().merge(&with_cuts("[0,2]").unwrap());
    assert_eq!(merged.unwrap_err().code, Code::Mismatch);
}

use crate::support::*;
use policygraph::Code;
use policygraph::explain::{WhenOptions, WhyNotOptions, what, when, why_not};
use policygraph::graph::PolicyGraph;
use policygraph::rollout::Rng;
use policygraph::state::{Action, Condition, conditions_of, parse_state, spell_state};
use policygraph::view::neighbourhood;
use rand::{RngExt, SeedableRng};

/// `v0(2), v1(1)` is a dead end, and `v0(2), v1(0)` was never seen.
fn small_graph() -> PolicyGraph {
    let rows: [(&[u32], &[u64]); 5] = [
        (&[0, 0], &[80, 20, 0]),
        (&[0, 1], &[10, 30, 0]),
        (&[1, 0], &[5, 5, 0]),
        (&[1, 1], &[0, 1, 9]),
        (&[2, 1], &[0, 0, 0]),
    ];
    table(vocabulary(&[3, 2], 3), &rows)
}

fn random_state(graph: &PolicyGraph, rng: &mut Rng, share_given: f64) -> Vec<Condition> {
    let sizes = graph.vocabulary().variables.iter().map(|variable| variable.values.len() as u32);
    let mut state = conditions_of(sizes.map(|size| rng.random_range(0..size)));
    state.retain(|_| rng.random_bool(share_given));
    state
}

#[test]
fn what_gives_counts_and_wilson_intervals() {
    let graph = small_graph();
    let answer = what(&graph, &state(&graph, "v0(0), v1(0)")).unwrap();
    let counts: Vec<_> = answer.actions.iter().map(|it| (it.action, it.count.unwrap())).collect();
    assert_eq!(counts, [("a0", 80), ("a1", 20), ("a2", 0)]);
    // The roots of (0.8 - p)² = 1.96² p (1 - p) / 100, and of the same for 0.
    assert_close(answer.actions[0].low.unwrap(), 0.71117, 1e-5);
    assert_close(answer.actions[0].high.unwrap(), 0.86663, 1e-5);
    assert_close(answer.actions[2].high.unwrap(), 0.03699, 1e-5);
    assert!(!answer.evidence.substituted);
    assert_eq!(
        answer.text,
        "When v0 is 0 and v1 is 0, I will probably choose a0 (80% of 100 times). I may also choose a1 (20%)."
    );
    let pooled = what(&graph, &state(&graph, "v0(0)")).unwrap();
    assert_eq!((pooled.actions[0].count, pooled.evidence.decisions), (Some(90), Some(140)));
}

#[test]
fn an_unseen_state_or_a_dead_end_is_declared_and_pools_all_the_nearest() {
    let graph = small_graph();
    for (asked, decisions, busiest) in
        [("v0(2), v1(0)", 110, "v0(0), v1(0)"), ("v0(2), v1(1)", 50, "v0(0), v1(1)")]
    {
        let answer = what(&graph, &state(&graph, asked)).unwrap();
        assert!(answer.evidence.substituted && answer.text.starts_with("I was never seen"));
        let nearest = answer.evidence.nearest.unwrap();
        assert_eq!(
            (answer.evidence.decisions.unwrap(), nearest.distance, nearest.state_count),
            (decisions, 1, 2)
        );
        assert_eq!(spell_state(nearest.states[0].state.0.clone()), busiest);
        assert!(
            why_not(&graph, 2, &state(&graph, asked), WhyNotOptions::default())
                .unwrap()
                .evidence
                .substituted
        );
    }
    let empty = table(vocabulary(&[2], 2), &[(&[0], &[0, 0])]);
    assert_eq!(what(&empty, &[]).unwrap_err().code, Code::EmptyGraph);
}

#[test]
fn probabilities_sum_to_one_and_lie_in_their_intervals() {
    let mut rng = Rng::seed_from_u64(1);
    for graph in (0..40).map(arbitrary_graph) {
        for share_given in [0.0, 0.5, 1.0] {
            let state = random_state(&graph, &mut rng, share_given);
            let actions = what(&graph, &state).unwrap().actions;
            assert_close(actions.iter().map(|it| it.probability).sum(), 1.0, 1e-12);
            assert!(actions.iter().all(|it| {
                [0.0, it.low.unwrap(), it.probability, it.high.unwrap(), 1.0].is_sorted()
            }));
            assert_close(
                neighbourhood(&graph, &state, usize::MAX, false).unwrap().shown,
                1.0,
                1e-12,
            );
        }
    }
}

/// Takes action 0 where any rule holds and another action elsewhere, except for some noise.
fn planted(rules: &[Vec<Condition>], seed: u64, noise: f64) -> PolicyGraph {
    walk(&vocabulary(&[3, 4, 2, 3, 3, 2], 3), seed, 30_000, |state, rng| {
        let holds = |rule: &Vec<Condition>| rule.iter().all(|it| state[it.variable] == it.value);
        match rules.iter().any(holds) {
            _ if rng.random_bool(noise) => rng.random_range(0..3),
            true => 0,
            false => rng.random_range(1..3),
        }
    })
}

#[test]
fn a_planted_rule_comes_back_from_when_and_why_not() {
    let shape = planted(&[], 0, 0.0);
    for seed in 0..12 {
        let mut rng = Rng::seed_from_u64(seed);
        let mut rule = random_state(&shape, &mut rng, 1.0);
        while rule.len() > 1 + seed as usize % 3 {
            rule.remove(rng.random_range(0..rule.len()));
        }
        let graph = planted(std::slice::from_ref(&rule), seed, if seed < 6 { 0.0 } else { 0.1 });
        let answer = when(&graph, 0, WhenOptions::default());
        assert_eq!(
            answer.rules.iter().map(spelled).collect::<Vec<_>>(),
            [spell_state(graph.vocabulary().named(&rule).0)]
        );
        assert!(
            answer.precision > 0.9 && answer.nodes.iter().all(|&node| graph.meets(node, &rule))
        );

        for _ in 0..20 {
            let asked = random_state(&graph, &mut rng, 1.0);
            let needed = graph.vocabulary().changes(&asked, &rule);
            let alternatives =
                why_not(&graph, 0, &asked, WhyNotOptions::default()).unwrap().alternatives;
            assert_eq!(alternatives.len(), usize::from(!needed.is_empty()));
            assert!(alternatives.iter().all(|it| it.changes == needed));
        }
    }
}

#[test]
fn several_planted_rules_come_back_even_if_they_overlap() {
    let shape = planted(&[], 0, 0.0);
    for texts in [
        ["v0(1), v2(0)", "v0(1), v5(1)"],
        ["v2(0), v5(1)", "v2(1), v5(0)"],
        ["v0(2), v1(3), v4(0)", "v3(1)"],
    ] {
        let graph = planted(&texts.map(|text| state(&shape, text)), 1, 0.0);
        let answer = when(&graph, 0, WhenOptions::default());
        let mut found: Vec<_> = answer.rules.iter().map(spelled).collect();
        found.sort();
        assert_eq!(found, texts);
        assert_eq!((answer.precision, answer.recall), (1.0, 1.0));
    }
}

#[test]
fn when_finds_no_rule_in_noise_and_says_if_the_action_is_never_taken() {
    let noise = planted(&[], 1, 1.0);
    assert!(when(&noise, 0, WhenOptions::default()).text.starts_with("No short rule"));
    let never = planted(&[], 1, 0.0);
    let answer = when(&never, 0, WhenOptions::default());
    assert_eq!(
        (answer.text.as_str(), answer.rules.len()),
        ("I never choose a0 (0 of 30,000 times).", 0)
    );
}

#[test]
fn a_rules_precision_and_recall_are_those_of_its_conditions() {
    for graph in (0..40).map(arbitrary_graph) {
        let answer = when(&graph, 0, WhenOptions { max_rules: 3, max_conditions: Some(2) });
        assert!(answer.rules.len() <= 3);
        for rule in &answer.rules {
            let counts = graph.pool(&state(&graph, &spelled(rule))).unwrap().counts;
            assert_eq!(
                (rule.precision, rule.recall),
                (counts.probability(0), counts.of(0) as f64 / answer.count.unwrap() as f64)
            );
            assert!(rule.conditions.len() <= 2);
        }
    }
}

#[test]
fn why_not_gives_the_fewest_changes_in_the_whole_graph() {
    let mut rng = Rng::seed_from_u64(2);
    let all = WhyNotOptions { limit: usize::MAX, ..Default::default() };
    for graph in (0..60).map(arbitrary_graph) {
        let action = rng.random_range(0..graph.vocabulary().actions.len());
        let asked = random_state(&graph, &mut rng, 1.0);
        let answer = why_not(&graph, action, &asked, all).unwrap();
        let mut distances: Vec<usize> = (graph.nodes())
            .filter(|&node| {
                graph.decisions(node).usual() == Some(action) && answer.usual != answer.share.action
            })
            .map(|node| graph.state(node).iter().zip(&asked).filter(|(a, b)| a != b).count())
            .collect();
        let fewest = distances.iter().copied().min();
        distances.retain(|&distance| Some(distance) == fewest);
        assert!(answer.alternatives.iter().map(|it| it.changes.len()).eq(distances));
        assert!(answer.alternatives.is_sorted_by(|a, b| a.decisions >= b.decisions));

        for alternative in
            why_not(&graph, action, &random_state(&graph, &mut rng, 0.4), all).unwrap().alternatives
        {
            let there = what(&graph, &state(&graph, &spell_state(alternative.state.0))).unwrap();
            assert_eq!(
                (there.actions[0].action, there.actions[0].count),
                (answer.share.action, alternative.count)
            );
        }
    }
}

#[test]
fn why_not_speaks_of_habit_ties_and_remedies() {
    let graph = small_graph();
    let text = |action, asked, min_count| {
        why_not(
            &graph,
            action,
            &state(&graph, asked),
            WhyNotOptions { min_count, ..Default::default() },
        )
        .unwrap()
        .text
    };
    assert_eq!(
        text(1, "v0(0), v1(0)", 1),
        "When v0 is 0 and v1 is 0, I sometimes choose a1 (20% of 100 times); I prefer to choose a0 (80%). \
         The difference is that v1 is 0: when v1 is 1 instead, I choose a1 (75% of 40 times)."
    );
    assert!(
        text(0, "v0(0), v1(0)", 1)
            .ends_with("I do choose a0: it is my most common choice (80% of 100 times).")
    );
    assert!(text(1, "v0(1), v1(0)", 1).contains("I choose a1 just as often as I choose a0"));
    assert!(text(1, "v0(0)", 1).contains("When, in addition, v1 is 1"));
    assert!(text(2, "v0(0), v1(0)", 10).contains("There is no situation"));
}

#[test]
fn an_unknown_name_gets_an_error_that_lists_the_valid_ones() {
    let graph = small_graph();
    let resolve = |text| graph.vocabulary().resolve(&parse_state(text).unwrap()).unwrap_err();
    let actions = &graph.vocabulary().actions;
    for (error, code, message) in [
        (
            resolve("v7(0)"),
            Code::UnknownPredicate,
            "unknown predicate \"v7\"; expected one of: v0, v1",
        ),
        (resolve("v1(2)"), Code::UnknownValue, "v1: unknown value \"2\"; expected one of: 0, 1"),
        (
            resolve("v1(0), v1(1)"),
            Code::InvalidState,
            "v1 is given as both 0 and 1; expected one value",
        ),
        (
            Action::find(actions, "3").unwrap_err(),
            Code::UnknownAction,
            "unknown action \"3\"; expected one of: a0, a1, a2",
        ),
    ] {
        assert_eq!((error.code, error.message.as_str()), (code, message));
    }
    assert_eq!([Action::find(actions, "0"), Action::find(actions, "a2")], [Ok(0), Ok(2)]);
}

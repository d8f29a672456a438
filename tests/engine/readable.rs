//! States in words, rules over ranges and trees, and summaries.

use crate::support::*;
use policygraph::discretize::learning::{Table, grow};
use policygraph::discretize::{Reducer, Situation, bin_names};
use policygraph::explain::{Rule, WhenOptions, describe, summary, when};
use policygraph::graph::{ActionCounts, PolicyGraph, Provenance, Tally};
use policygraph::resumable::run_to_end;
use policygraph::rollout::Rng;
use policygraph::state::{Column, ColumnKind, Variable, Vocabulary, parse_state};
use rand::{RngExt, SeedableRng};

const COLOURS: [&str; 5] = ["red", "green", "blue", "grey", "pink"];

/// A walk through observations of x and y from 0 to 1 and a colour, with the tree learned from it.
pub fn learned(seed: u64, states: usize, policy: impl Fn([f64; 3]) -> u32) -> (PolicyGraph, Table) {
    let number = |name| Column::plain(name, name, ColumnKind::Number, &[]);
    let colour = Column::plain("colour", "colour", ColumnKind::Category, &COLOURS);
    let mut table = Table::new(vec![number("x"), number("y"), colour]);
    let mut rng = Rng::seed_from_u64(seed);
    for _ in 0..3000 {
        let row = [rng.random(), rng.random(), rng.random_range(0..5).into()];
        table.push(row, policy(row), 1.0);
    }
    (counted(&table, vocabulary(&[], 4), states), table)
}

fn counted(table: &Table, Vocabulary { actions, .. }: Vocabulary, states: usize) -> PolicyGraph {
    let tree = run_to_end(grow(table, actions, states)).unwrap();
    let (reducer, mut tally) = (Reducer::new(&tree).unwrap(), Tally::new(&tree.variables));
    let (mut values, mut previous) = (vec![0; tree.variables.len()], None);
    for row in 0..table.len() {
        let used =
            table.columns.iter().zip(table.row(row)).filter(|it| tree.columns.contains(it.0));
        reducer.reduce(&mut used.map(|(column, it)| column.decode(it)).collect(), &mut values);
        let node = tally.visit(&values, 1);
        if let Some((from, action)) = previous.replace((node, table.actions[row] as usize)) {
            tally.decide(from, action, Some(node), 1);
        }
    }
    let observations = table.observations(&tree, 0).unwrap();
    tally.finish(tree, Provenance::default()).unwrap().with_observations(Some(observations))
}

/// Boxes, a slope and colours, which differ with the seed.
fn tangled(seed: u64) -> (PolicyGraph, Table) {
    learned(seed, 4 + 3 * seed as usize, |[x, y, colour]| match colour as u64 {
        colour if colour == seed % 5 => u32::from(x + y > 1.0),
        colour if colour == (seed + 1) % 5 => 2,
        colour => ((x * 4.0) as u32 + u32::from(y > 0.7 && colour > 2)) % 4,
    })
}

/// Variables `v0`, `v1`, … that are cut at 1, 2, ….
fn binned(sizes: &[usize], actions: usize) -> Vocabulary {
    let mut vocabulary = vocabulary(sizes, actions);
    for variable in &mut vocabulary.variables {
        let cuts = Vec::from_iter((1..variable.values.len()).map(|cut| cut as f64));
        *variable = Variable {
            cuts: Some(cuts.clone()),
            ..Variable::plain(&variable.name, bin_names(&cuts))
        };
    }
    vocabulary
}

fn said(graph: &PolicyGraph, text: &str) -> (String, Vec<String>) {
    let terms = parse_state(text).unwrap();
    let state = Situation::read(graph.vocabulary(), &terms).unwrap().conditions;
    let description = describe(graph.vocabulary(), &state);
    assert_eq!(description.approximate, description.label.starts_with("mostly: "));
    (description.label, description.conditions)
}

fn in_range(number: f64, range: &str) -> bool {
    let parse = |text: &str| text.parse::<f64>().unwrap();
    match range.split(' ').collect::<Vec<_>>()[..] {
        ["below", high] => number < parse(high),
        [low, "or", "more"] => number >= parse(low),
        [low, "to", high] => (parse(low)..parse(high)).contains(&number),
        _ => panic!("{range} is no range"),
    }
}

/// Reads a condition back from its words.
fn holds(clause: &str, row: &[f64]) -> bool {
    let (subject, predicate) = clause.split_once(" is ").unwrap();
    if subject == "colour" {
        let is_listed = predicate.split(' ').any(|word| word == COLOURS[row[2] as usize]);
        return is_listed != predicate.starts_with('n');
    }
    let term = |text: &str| {
        let (weight, name) = text.split_once(" × ").unwrap_or(("1", text));
        let number = row[usize::from(name.ends_with('y'))];
        weight.parse::<f64>().unwrap() * if name.starts_with('-') { -number } else { number }
    };
    in_range(subject.replace(" - ", " + -").split(" + ").map(term).sum(), predicate)
}

#[test]
fn a_leafs_words_hold_for_its_observations_alone_and_name_no_column_twice() {
    let mut all = String::new();
    for (graph, table) in (0..8).map(tangled) {
        let leaves = table.leaves(graph.vocabulary()).unwrap();
        for state in graph.nodes().map(|node| graph.state(node)) {
            let clauses = describe(graph.vocabulary(), &state).conditions;
            for (row, leaf) in leaves.iter().enumerate().step_by(3) {
                let row = Vec::from_iter(table.row(row));
                assert_eq!(clauses.iter().all(|it| holds(it, &row)), state.contains(leaf));
            }
            let subjects = Vec::from_iter(clauses.iter().map(|it| it.split(" is ").next()));
            assert!((1..subjects.len()).all(|at| !subjects[..at].contains(&subjects[at])));
            all += &clauses.join("\n");
        }
    }
    assert!([" to ", " neither ", " + "].iter().all(|kind| all.contains(kind)));
}

#[test]
fn a_named_test_stays_out_of_ranges_and_in_every_label() {
    let mut graph = learned(0, 3, |[x, ..]| u32::from(x >= 0.3) + u32::from(x >= 0.6)).0;
    assert_eq!(said(&graph, "x(0.5)"), ("x: 0.3 to 0.6".into(), vec!["x is 0.3 to 0.6".into()]));
    graph.reword_value(["x >= 0.3", "yes"], "past the gate", None).unwrap();
    assert!(said(&graph, "x(0.5)").1.contains(&"x is below 0.6".into()));
    for text in ["x(0.5)", "x(0.9)"] {
        let (label, clauses) = said(&graph, text);
        let is_asked = clauses.len() == 2;
        assert_eq!(label.contains("past the gate"), is_asked);
        assert_eq!(clauses.contains(&"x is past the gate".into()), is_asked);
    }

    let mut graph = learned(0, 2, |[x, y, _]| u32::from(x + y > 1.0)).0;
    assert!(said(&graph, "x(0), y(0)").0.starts_with("mostly: "));
    let test = graph.vocabulary().variables[0].name.clone();
    graph.reword_value([&test, "no"], "near home", None).unwrap();
    assert_eq!(said(&graph, "x(0), y(0)"), ("near home".into(), vec!["I am near home".into()]));
}

#[test]
fn given_words_make_sentences() {
    for (words, clause) in [
        ("drifting left", "I am drifting left"),
        ("low", "v0 is low"),
        ("rising", "v0 is rising"),
        ("the pole leans left", "the pole leans left"),
        ("fuel is short", "fuel is short"),
    ] {
        let mut graph = walk(&binned(&[3], 2), 0, 300, |state, _| usize::from(state[0] < 2));
        graph.reword_value(["v0", "below 1"], words, None).unwrap();
        assert_eq!(said(&graph, "v0(0.5)"), (words.into(), vec![clause.into()]));
        let rules = when(&graph, 1, WhenOptions::default()).rules;
        assert_eq!(rules[0].text, format!("either {clause} or v0 is 1 to 2"));
    }
}

/// By names alone, apart from the search.
fn meets(graph: &PolicyGraph, node: usize, rule: &Rule) -> bool {
    rule.conditions.iter().all(|(name, text)| {
        let index = graph.vocabulary().variable_index(name).unwrap();
        let (variable, value) =
            (&graph.vocabulary().variables[index], graph.states().value(node, index));
        match variable.cuts {
            Some(_) if text != "any number" => in_range(value.into(), text),
            _ => variable.values[value as usize].name == *text,
        }
    })
}

fn pooled(graph: &PolicyGraph, is_in: impl Fn(usize) -> bool) -> ActionCounts {
    graph.pooled_decisions(&Vec::from_iter(graph.nodes().filter(|&node| is_in(node))))
}

/// Grids of bins and of categories, with a policy that is part rules and part chance; and trees.
fn varied() -> impl Iterator<Item = PolicyGraph> {
    let grid = |seed: u64| {
        let shape = if seed.is_multiple_of(3) { vocabulary } else { binned };
        let graph = walk(&shape(&[6, 4, 5], 4), seed, 50 + 300 * seed as usize, |state, rng| {
            let planted = state[0] / 2 + state[1] / 3 * (seed as u32 % 3) + state[2] / 4;
            if rng.random_bool(0.2) { rng.random_range(0..4) } else { planted as usize % 4 }
        });
        if seed % 4 == 1 { graph.without_counts() } else { graph }
    };
    (0..16).map(grid).chain((0..10).map(arbitrary_graph)).chain((0..6).map(|seed| tangled(seed).0))
}

#[test]
fn a_summarys_figures_are_those_of_the_counts() {
    let mut longest = 0;
    for graph in varied() {
        let answer = summary(&graph, WhenOptions { max_rules: 6, max_conditions: None }).unwrap();
        let (total, rules) = (graph.total_decisions() as f64, &answer.rules);
        let number = |action: &str| action[1..].parse::<usize>().unwrap();
        let best = |counts: &ActionCounts| *counts.0.iter().max().unwrap();
        let last_met = |node, end| rules[..end].iter().rfind(|it| meets(&graph, node, &it.rule));
        let rest = |end| pooled(&graph, |node| last_met(node, end).is_none());
        let agreement = |end: usize| {
            let hits = |node| Some(graph.decisions(node).of(number(last_met(node, end)?.action)));
            (graph.nodes().filter_map(hits).sum::<u64>() + best(&rest(end))) as f64 / total
        };
        for (at, each) in rules.iter().enumerate() {
            let (counts, action) =
                (pooled(&graph, |it| meets(&graph, it, &each.rule)), number(each.action));
            assert_eq!(counts.usual(), Some(action));
            assert_eq!(each.rule.count, graph.count(counts.of(action)));
            assert_eq!(each.rule.decisions, graph.count(counts.total()));
            assert_eq!(each.rule.precision, counts.probability(action));
            assert_eq!(each.agreement, agreement(at + 1));
            assert!(each.adds > 0.0 && each.adds == agreement(at + 1) - agreement(at));
        }
        let rest = rest(rules.len());
        assert_eq!(
            answer.otherwise.map(|it| (number(it.action), it.count, it.decisions)),
            rest.usual().map(|it| (it, graph.count(rest.of(it)), graph.count(rest.total())))
        );
        let ceiling: u64 = graph.nodes().map(|node| best(&pooled(&graph, |it| it == node))).sum();
        assert_eq!(
            [answer.baseline, answer.agreement, answer.ceiling],
            [agreement(0), agreement(rules.len()), ceiling as f64 / total]
        );
        longest = longest.max(rules.len());
    }
    assert_eq!(longest, 6);
}

#[test]
fn a_summary_recovers_a_planted_policy_and_finds_none_in_noise() {
    let graph = walk(&binned(&[6, 5, 4], 3), 1, 6000, |state, _| match state {
        [1..=2, 3..=4, _] => 2,
        [4..=5, ..] => 1,
        _ => 0,
    });
    let answer = summary(&graph, WhenOptions::default()).unwrap();
    let rules = Vec::from_iter(answer.rules.iter().map(|it| (it.action, it.rule.text.as_str())));
    assert_eq!(rules, [("a1", "v0 is 4 or more"), ("a2", "v0 is 1 to 3 and v1 is 3 or more")]);
    assert_eq!((answer.otherwise.unwrap().action, answer.agreement), ("a0", 1.0));

    for seed in 0..5 {
        let noise = walk(&binned(&[6, 5, 4], 3), seed, 6000, |_, rng| rng.random_range(0..3));
        let answer = summary(&noise, WhenOptions::default()).unwrap();
        assert!(answer.rules.is_empty() && answer.text.contains("No short rule"));
    }
}

#[test]
fn every_rule_of_when_can_be_asked_about_and_adds_something() {
    for graph in varied() {
        let rules = when(&graph, 0, WhenOptions::default()).rules;
        for (at, rule) in rules.iter().enumerate() {
            let terms = parse_state(&spelled(rule)).unwrap();
            let joined = graph.with_bins_joined(&terms).unwrap().unwrap_or(graph.clone());
            let state = Situation::read(joined.vocabulary(), &terms).unwrap().conditions;
            let counts = pooled(&graph, |node| meets(&graph, node, rule));
            assert_eq!(joined.pool(&state).unwrap().counts, counts);
            assert_eq!(rule.precision, counts.probability(0));

            let is_its_own =
                |node| (0..rules.len()).all(|it| meets(&graph, node, &rules[it]) == (it == at));
            assert!(pooled(&graph, is_its_own).of(0) > 0, "{} repeats the others", rule.text);
        }
    }
}

#[test]
fn a_tree_answers_when_with_its_highest_pure_nodes() {
    // Action 0 holds on one side of the first test, which is then split for other actions' sake.
    let policy = |[x, y, _]: [f64; 3]| if x < 0.5 { u32::from(x < 0.1 && y < 0.3) } else { 2 };
    let graph = learned(1, 8, policy).0;
    let answer = when(&graph, 0, WhenOptions::default());
    assert!(answer.nodes.len() > 1);
    assert_eq!(Vec::from_iter(answer.rules.iter().map(|it| &it.text)), ["x is below 0.5"]);

    for graph in (0..8).map(|seed| tangled(seed).0) {
        for action in 0..4 {
            let text = when(&graph, action, WhenOptions::default()).text;
            assert!(text.matches(" + ").count() + text.matches(" - ").count() <= 2, "{text}");
        }
    }
}

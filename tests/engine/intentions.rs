//! Intentions against every path written out, and against episodes whose fate is known.

use crate::support::{assert_close, vocabulary, walk};
use policygraph::explain::intentions::{
    Calibration, Desire, Form, Intention, Intentions, Moment, Region, Requirement, StretchKind,
};
use policygraph::graph::{PolicyGraph, Provenance, Tally};
use policygraph::resumable::run_to_end;
use policygraph::state::{Condition, conditions_of};
use rand::RngExt;

fn value(variable: usize, value: u32) -> Region {
    Region(vec![vec![Condition { variable, value }.into()]])
}

fn desire(when: Region, action: usize) -> Desire {
    let (name, phrase) = ("goal".into(), "score".into());
    Desire { name, phrase, when, action, ..Desire::default() }
}

fn intentions(graph: &PolicyGraph, desire: &Desire, form: Form) -> Intentions {
    let mut intentions = Intentions::new(graph.clone().into(), form);
    intentions.add(run_to_end(Intention::solve(graph, desire.clone(), form)).unwrap());
    intentions
}

/// A random graph, and a desire that has an exception and, for odd seeds, a result.
fn arbitrary(seed: u64) -> (PolicyGraph, Desire) {
    let graph = walk(&vocabulary(&[3, 3], 2), seed, 60, |_, rng| rng.random_range(0..2));
    let leads_to = (seed % 2 == 1).then(|| value(1, 1));
    (graph, Desire { unless: value(1, 2), leads_to, ..desire(value(0, 0), 1) })
}

/// The probability of each path of at most so many steps that ends by fulfilling the desire.
fn paths(graph: &PolicyGraph, desire: &Desire, node: usize, steps: usize) -> Vec<f64> {
    let has = |region: &Region, node| {
        let holds = |it: &Requirement| matches!(*it, Requirement::Values(variable, value, _) if graph.states().value(node, variable) == value);
        region.0.iter().any(|all| all.iter().all(holds))
    };
    let mut found = Vec::new();
    let mut at_once = 0.0;
    for edge in graph.transitions_from(node).filter(|_| steps > 0) {
        let probability = edge.count as f64 / graph.decisions(node).total() as f64;
        let arises = has(&desire.when, node) && !has(&desire.unless, node);
        let has_result = desire.leads_to.as_ref().is_none_or(|it| has(it, edge.to));
        if arises && edge.action == desire.action && has_result {
            at_once += probability;
        } else {
            found
                .extend(paths(graph, desire, edge.to, steps - 1).iter().map(|it| it * probability));
        }
    }
    found.extend((at_once > 0.0).then_some(at_once));
    found
}

#[test]
fn an_intention_sums_the_paths_in_time_and_how_gives_the_likeliest() {
    for seed in 0..30 {
        let ((graph, desire), steps) = (arbitrary(seed), 1 + seed as usize % 5);
        let intentions = intentions(&graph, &desire, Form::Within(steps));
        for node in graph.deciding_nodes() {
            let (state, paths) = (graph.state(node), paths(&graph, &desire, node, steps));
            assert_close(intentions.of(&state).unwrap()[0], paths.iter().sum(), 1e-12);

            let how = intentions.how("goal", &state).unwrap();
            assert_close(how.probability, paths.iter().copied().fold(0.0, f64::max), 1e-12);
            assert_eq!(how.steps.is_empty(), paths.is_empty());
            assert!(how.steps.len() <= steps);
            if let Some(last) = how.steps.last() {
                assert_eq!((last.action, last.state.0[0]), ("a1", ("v0", "0")));
                let product = how.steps.iter().map(|step| step.probability).product();
                assert_close(how.probability, product, 1e-12);
            }
        }
    }
}

#[test]
fn the_changes_that_actions_make_cancel_out() {
    for seed in 0..30 {
        let (graph, desire) = arbitrary(seed);
        let intentions = intentions(&graph, &desire, Form::Within(6));
        for node in graph.deciding_nodes() {
            let change = |action| {
                let why = intentions.why(action, &graph.state(node), 1e-12).unwrap();
                let change = why.effects.first().map_or(0.0, |it| it.after - it.before);
                graph.decisions(node).probability(action) * change
            };
            assert_close(change(0) + change(1), 0.0, 1e-12);
        }
    }
}

#[test]
fn the_curve_trades_reliability_for_interpretability() {
    let (graph, desire) = arbitrary(2);
    let intentions = intentions(&graph, &desire, Form::Within(5));
    let curve = intentions.curve(None).unwrap();
    assert_eq!((curve.len(), curve[0].commitment, curve[99].commitment), (100, 1.0, 0.01));
    assert!(curve[99].intention_probability > curve[0].intention_probability);
    for pair in curve.windows(2) {
        assert!(pair[0].intention_probability <= pair[1].intention_probability);
        assert!(pair[0].expected_intention.is_none_or(|it| it >= pair[0].commitment - 1e-9));
    }
    assert_eq!(curve[50].state_count, intentions.overall(0.5).state_count);
}

/// State 0 idles. State 1 goes to state 2 three times in four, and a1 in state 2 is the goal.
fn errand() -> Intentions {
    let mut tally = Tally::open(1);
    let nodes = [0, 1, 2].map(|state| tally.visit(&[state], 4));
    for (from, action, to, count) in [(0, 0, 0, 4), (1, 1, 2, 3), (1, 0, 0, 1), (2, 1, 0, 4)] {
        tally.decide(nodes[from], action, Some(nodes[to]), count);
    }
    let graph = tally.finish(vocabulary(&[4], 2), Provenance::default()).unwrap();
    intentions(&graph, &desire(value(0, 2), 1), Form::Within(2))
}

/// A digit for each state. The action is a1 in state 2, and none in the last.
fn episode(states: &str) -> Vec<Moment> {
    let step = |(index, digit): (usize, char)| Moment {
        columns: Vec::new(),
        state: conditions_of(digit.to_digit(10)),
        action: (index + 1 < states.len()).then_some(usize::from(digit == '2')),
    };
    states.chars().enumerate().map(step).collect()
}

#[test]
fn the_answers_say_what_the_figures_do() {
    let intentions = errand();
    let [idle, midway, there] = [0, 1, 2].map(|state| conditions_of([state]));
    let what = |state, commitment| intentions.what(state, commitment).unwrap().text;
    assert_eq!(what(&midway, 0.5), "When v0 is 1, I am going to score: 75% within 2 steps.");
    assert!(what(&midway, 0.8).contains("no firm intention. The nearest to one is to score: 75%"));
    assert!(what(&idle, 0.5).ends_with("I fulfil none of these desires within 2 steps."));

    assert_eq!(intentions.what(&midway, 0.5).unwrap().intentions[0].steps, Some(2.0));

    let how = |state| intentions.how("goal", state).unwrap().text;
    assert!(how(&midway).contains("is to choose a1 twice. It goes exactly like that 75%"));
    assert!(how(&idle).ends_with("I know no way to score within 2 steps."));

    let why = |action, state| intentions.why(action, state, 0.5).unwrap();
    assert!(
        why(1, &midway).text.contains("in order to score: it raises the chance from 75% to 100%")
    );
    assert!(why(0, &midway).text.contains("my chance to score falls from 75% to 0%"));
    assert!(why(1, &there).text.contains("at once 100%"));
    assert!(why(0, &there).text.contains("I never choose a0"));
    assert!(why(0, &idle).text.contains("None of my intentions"));
    assert_eq!([why(1, &midway).purpose, why(0, &midway).purpose], [Some("goal"), None]);
}

#[test]
fn a_timeline_tells_what_became_of_each_intention() {
    use StretchKind::*;
    let intentions = errand();
    let timeline = intentions.timeline(&episode("120100000111120301"), 0.5).unwrap();
    let stretches: Vec<_> =
        timeline.stretches.iter().map(|it| (it.kind, it.first, it.last)).collect();
    // The unseen state 3 stands for the mean of the others, which is attributed.
    let expected = [
        (Fulfilled, 0, 1),
        (Unfulfilled, 3, 3),
        (Unintentional, 4, 8),
        (Stalled, 9, 13),
        (Unfulfilled, 15, 15),
        (Unfinished, 17, 17),
    ];
    assert_eq!(stretches, expected);
    assert_eq!((&timeline.tracks[0].fulfilled, &timeline.unseen), (&vec![1, 13], &vec![15]));
    assert_eq!(timeline.tracks[0].values[..3], [0.75, 1.0, 0.0]);
}

#[test]
fn calibration_judges_only_the_steps_whose_deadline_the_episode_reaches() {
    let intentions = errand();
    let attributed = |terminated| {
        let mut calibration = Calibration::new(&intentions, 0.5).unwrap();
        calibration.add(&intentions, &episode("12010120"), terminated).unwrap();
        calibration.report(&intentions).attributed
    };
    // Three predictions of 75%, of which two come true, and one or two of 100%.
    let (truncated, terminated) = (attributed(false), attributed(true));
    assert_eq!((truncated.count, terminated.count), (4, 5));
    assert_eq!(truncated.observed, Some(0.75));
    assert_close(truncated.error.unwrap(), 0.25 / 4.0, 1e-12);
}

//! Builds the kitchens and graphs that several tests need.

use policygraph::api::{AgentSpec, Job, JobResult, JobSpec, Watch};
use policygraph::envs::overcooked::{KitchenSpec, PredicateSpec};
use policygraph::graph::{PolicyGraph, Provenance, Tally};
use policygraph::rollout::{Episodes, Rng, Status};
use policygraph::state::{Action, Condition, Variable, Vocabulary, parse_state};
use rand::{RngExt, SeedableRng};
use std::ops::Range;

pub const CLASSIC_KITCHENS: [&str; 5] = [
    "cramped_room",
    "asymmetric_advantages",
    "coordination_ring",
    "forced_coordination",
    "counter_circuit",
];

/// Plays a range of a seed's episodes, counting player 0 through D14.
pub fn run(kitchen: &str, agents: Vec<AgentSpec>, seed: u64, episodes: Range<u64>) -> JobResult {
    let mut job = Job::new(JobSpec {
        kitchen: KitchenSpec::new(kitchen).unwrap(),
        agents,
        names: Vec::new(),
        episodes: Episodes { seed, first: episodes.start, count: episodes.count() },
        watch: Some(Watch { player: 0, predicates: PredicateSpec::new(&["D14"]) }),
        record: true,
    })
    .unwrap();
    // An odd slice, so that episodes are interrupted midway.
    while job.advance(777).unwrap() != Status::Done {}
    job.finish().unwrap()
}

pub fn scripted_pair() -> Vec<AgentSpec> {
    vec![AgentSpec::Scripted, AgentSpec::Scripted]
}

pub fn mean_score(result: &JobResult) -> f64 {
    result.returns.iter().map(|each| each.sparse).sum::<f64>() / result.returns.len() as f64
}

/// Variables `v0`, `v1`, … with values `0`, `1`, …, and actions `a0`, `a1`, ….
pub fn vocabulary(sizes: &[usize], actions: usize) -> Vocabulary {
    let variable = |(index, &size)| Variable::plain(&format!("v{index}"), 0..size);
    Vocabulary {
        variables: sizes.iter().enumerate().map(variable).collect(),
        actions: (0..actions).map(|action| Action::plain(&format!("a{action}"))).collect(),
    }
}

/// A walk through random states, acting by `policy`.
pub fn walk(
    vocabulary: &Vocabulary,
    seed: u64,
    steps: usize,
    policy: impl Fn(&[u32], &mut Rng) -> usize,
) -> PolicyGraph {
    let (mut rng, mut tally) = (Rng::seed_from_u64(seed), Tally::new(&vocabulary.variables));
    let mut previous = None;
    for step in 0..=steps {
        let sizes = vocabulary.variables.iter().map(|variable| variable.values.len() as u32);
        let state: Vec<u32> = sizes.map(|size| rng.random_range(0..size)).collect();
        let node = tally.visit(&state, 1);
        if let Some((from, action)) = previous {
            tally.decide(from, action, Some(node), 1);
        }
        if step < steps {
            previous = Some((node, policy(&state, &mut rng)));
        }
    }
    tally.finish(vocabulary.clone(), Provenance::default()).unwrap()
}

/// A graph of random shape, with a random policy.
pub fn arbitrary_graph(seed: u64) -> PolicyGraph {
    let mut rng = Rng::seed_from_u64(seed);
    let most_variables = if seed.is_multiple_of(5) { 80 } else { 5 };
    let sizes: Vec<_> =
        (0..rng.random_range(1..=most_variables)).map(|_| rng.random_range(1..6)).collect();
    let actions = rng.random_range(1..5);
    let steps = rng.random_range(1..300);
    walk(&vocabulary(&sizes, actions), seed, steps, |_, rng| rng.random_range(0..actions))
}

/// A graph without edges, from each state's decisions.
pub fn table(vocabulary: Vocabulary, rows: &[(&[u32], &[u64])]) -> PolicyGraph {
    let mut tally = Tally::new(&vocabulary.variables);
    for (state, counts) in rows {
        let node = tally.visit(state, counts.iter().sum::<u64>().max(1));
        counts
            .iter()
            .enumerate()
            .for_each(|(action, &count)| tally.decide(node, action, None, count));
    }
    tally.finish(vocabulary.clone(), Provenance::default()).unwrap()
}

pub fn state(graph: &PolicyGraph, text: &str) -> Vec<Condition> {
    graph.vocabulary().resolve(&parse_state(text).unwrap()).unwrap()
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

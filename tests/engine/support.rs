//! Builds the kitchens and graphs that several tests need.

use policygraph::api::{AgentSpec, EnvSpec, JobResult, JobSpec, Steps, Watch, kitchen::saved_game};
use policygraph::api::{FEATURE_ENVS, KITCHENS};
use policygraph::envs::overcooked::{KitchenSpec, PredicateSpec, SavedGame};
use policygraph::explain::Rule;
use policygraph::graph::{PolicyGraph, Provenance, Tally};
use policygraph::rollout::{EpisodeRange, Rng, Status};
use policygraph::state::{Action, Condition, Variable, Vocabulary, parse_state, spell_state};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use std::ops::Range;

pub const CLASSIC_KITCHENS: [&str; 5] = [
    "cramped_room",
    "asymmetric_advantages",
    "coordination_ring",
    "forced_coordination",
    "counter_circuit",
];

pub fn kitchen_env(kitchen: &str) -> EnvSpec {
    EnvSpec { id: "overcooked".into(), options: json!(KitchenSpec::new(kitchen).unwrap()) }
}

pub fn predicates(names: &[&str]) -> Value {
    json!(PredicateSpec::new(names))
}

pub fn playing(agents: Vec<AgentSpec>, seed: u64, episodes: Range<u64>) -> Steps {
    let episodes = EpisodeRange { seed, first: episodes.start, count: episodes.count() };
    Steps::Play { agents, names: Vec::new(), episodes }
}

/// Counts a player's steps, and records the actions.
pub fn count(env: EnvSpec, steps: Steps, discretizer: Value, player: Option<usize>) -> JobResult {
    let watch = Some(Watch { player, discretizer, derived: None, advise: false, collect: None });
    let offered = [KITCHENS, FEATURE_ENVS].concat();
    let mut job =
        JobSpec { env, steps, watch, record: true, intervention: None }.start(&offered).unwrap();
    // An odd slice, so that episodes are interrupted midway.
    while job.advance(777).unwrap() != Status::Done {}
    job.finish().unwrap()
}

/// Plays a range of a seed's episodes, counting player 0 through D14.
pub fn run(kitchen: &str, agents: Vec<AgentSpec>, seed: u64, episodes: Range<u64>) -> JobResult {
    count(kitchen_env(kitchen), playing(agents, seed, episodes), predicates(&["D14"]), Some(0))
}

/// The games of a run that began with episode 0.
pub fn games(kitchen: &str, seed: u64, result: &JobResult) -> Vec<SavedGame> {
    let (options, episodes) = (kitchen_env(kitchen).options, result.actions.iter().zip(0..));
    episodes.map(|(it, episode)| saved_game(&options, seed, episode, it.clone()).unwrap()).collect()
}

pub fn scripted_pair() -> Vec<AgentSpec> {
    vec![AgentSpec::Scripted, AgentSpec::Scripted]
}

pub fn mean_score(result: &JobResult) -> f64 {
    result.returns.iter().map(|each| each.reward).sum::<f64>() / result.returns.len() as f64
}

/// Variables `v0`, `v1`, … with values `0`, `1`, …, and actions `a0`, `a1`, ….
pub fn vocabulary(sizes: &[usize], actions: usize) -> Vocabulary {
    let variable = |(index, &size)| Variable::plain(&format!("v{index}"), 0..size);
    Vocabulary {
        columns: Vec::new(),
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

pub fn spelled(rule: &Rule) -> String {
    spell_state(rule.conditions.iter().map(|it| (it.0, it.1.as_str())))
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

/// The rows of a table of numbers and Python's booleans, without its header.
pub fn numeric_rows(csv: &str) -> Vec<Vec<f64>> {
    let number = |cell: &str| cell.parse().unwrap_or(f64::from(cell == "True"));
    csv.lines().skip(1).map(|line| line.split(',').map(number).collect()).collect()
}

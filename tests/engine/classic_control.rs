//! CartPole and MountainCar, against Gymnasium's own steps.

use crate::support::{assert_close, count, numeric_rows as rows, playing};
use policygraph::api::{AgentSpec, EnvSpec, SurrogateSpec};
use policygraph::envs::cart_pole::CartPole;
use policygraph::envs::features::{self, FeatureEnv, State};
use policygraph::envs::mountain_car::MountainCar;
use policygraph::formats::save_graph;
use policygraph::rollout::{Environment, Outcome, Replay, episode_rng};
use policygraph::surrogate::{Fallback, Rules, Strategy};
use serde_json::{Value, json};

fn step<R: features::Rules>(features: &[f64], timestep: f64, action: f64) -> (Vec<f64>, Outcome) {
    let mut state = State::<R>::parse(&json!(features).to_string()).unwrap();
    state.timestep = timestep as u32;
    let outcome =
        FeatureEnv::default().step(&mut state, &[action as usize], &mut episode_rng(0, 0));
    (state.values.as_ref().into(), outcome)
}

fn assert_steps<R: features::Rules>(csv: &str) {
    let (rows, width) = (rows(csv), R::FEATURES.len());
    for row in &rows {
        let (next, outcome) = step::<R>(&row[..width], 0.0, row[width]);
        next.iter()
            .zip(&row[width + 1..])
            .for_each(|(&ours, &theirs)| assert_close(ours, theirs, 1e-8));
        assert_eq!([outcome.reward, outcome.terminated.into()], row[2 * width + 1..], "{row:?}");
    }
    assert_eq!(rows.len(), 100);
    let truncates = |timestep: u32| step::<R>(&vec![0.0; width], timestep.into(), 0.0).1.truncated;
    assert!(truncates(R::HORIZON - 1) && !truncates(R::HORIZON - 2));
}

#[test]
fn a_step_from_any_state_equals_gymnasiums() {
    assert_steps::<CartPole>(include_str!("../fixtures/cart-pole-steps.csv"));
    assert_steps::<MountainCar>(include_str!("../fixtures/mountain-car-steps.csv"));
}

#[test]
fn gymnasiums_logged_episodes_replay_step_for_step() {
    let rows = rows(include_str!("../../data/traces/cartpole.csv"));
    for (index, row) in rows.iter().enumerate() {
        let (next, outcome) = step::<CartPole>(&row[2..6], row[1], row[6]);
        assert_eq!((outcome.terminated, outcome.truncated), (row[8] == 1.0, row[9] == 1.0));
        if let Some(logged) = rows.get(index + 1).filter(|it| it[0] == row[0]) {
            (0..4).for_each(|feature| assert_close(next[feature], logged[2 + feature], 1e-6));
        }
    }
}

#[test]
fn a_job_counts_random_play_and_a_surrogate_plays_by_its_graph() {
    let cuts = json!({"pole_spin": [0], "pole_angle": [-0.05, 0.05]});
    let run = |agent| {
        let env = EnvSpec { id: "CartPole-v1".into(), options: Value::Null };
        count(env, playing(vec![agent], 1, 0..2000), cuts.clone(), Some(0))
    };
    let random = run(AgentSpec::Random);
    let steps: f64 = random.returns.iter().map(|it| it.reward).sum();
    // Gymnasium's mean is 22.2.
    assert_close(steps / 2000.0, 22.2, 1.0);
    let graph = random.graph.unwrap();
    assert_eq!((graph.stats().nodes, graph.total_decisions() as f64), (6, steps));
    let example = &graph.node(5).example.as_ref().unwrap().observation;
    assert!(State::<CartPole>::parse(example).unwrap().values[2] >= 0.05);

    let env = FeatureEnv::<CartPole>::default();
    let mut replay = Replay::new(&env, 1, 7, random.actions[7].clone());
    let ends: Vec<_> = std::iter::from_fn(|| replay.step(&env)).map(|it| it.terminated).collect();
    assert_eq!(ends.iter().position(|&it| it), Some(random.returns[7].reward as usize - 1));

    let rules = Rules { strategy: Strategy::Stochastic, fallback: Fallback::Nearest };
    let spec = SurrogateSpec { graph: save_graph(&graph), discretizer: cuts.clone(), rules };
    let imitated = run(AgentSpec::Surrogate(spec)).graph.unwrap().total_decisions();
    assert_close(imitated as f64 / steps, 1.0, 0.1);
}

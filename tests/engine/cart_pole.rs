use crate::support::{assert_close, count, playing};
use policygraph::api::{AgentSpec, EnvSpec, SurrogateSpec};
use policygraph::envs::BuiltIn;
use policygraph::envs::cart_pole::{CartPole, State};
use policygraph::formats::save_graph;
use policygraph::rollout::{Environment, Outcome, Replay, episode_rng};
use policygraph::surrogate::{Fallback, Rules, Strategy};
use serde_json::{Value, json};

fn rows(csv: &str) -> Vec<Vec<f64>> {
    let number = |cell: &str| cell.parse().unwrap_or(f64::from(cell == "True"));
    csv.lines().skip(1).map(|line| line.split(',').map(number).collect()).collect()
}

fn step(features: &[f64], timestep: f64, action: f64) -> ([f64; 4], Outcome) {
    let mut state = State { features: features.try_into().unwrap(), timestep: timestep as u32 };
    let outcome = CartPole.step(&mut state, &[action as usize], &mut episode_rng(0, 0));
    (state.features, outcome)
}

#[test]
fn a_step_from_any_state_equals_gymnasiums() {
    let rows = rows(include_str!("../fixtures/cart-pole-steps.csv"));
    for row in &rows {
        let (next, outcome) = step(&row[..4], 0.0, row[4]);
        (0..4).for_each(|feature| assert_close(next[feature], row[5 + feature], 1e-8));
        assert_eq!((outcome.reward, outcome.terminated), (row[9], row[10] == 1.0), "{row:?}");
    }
    assert_eq!(rows.len(), 100);
}

#[test]
fn gymnasiums_logged_episodes_replay_step_for_step() {
    let rows = rows(include_str!("../../data/traces/cartpole.csv"));
    for (index, row) in rows.iter().enumerate() {
        let (next, outcome) = step(&row[2..6], row[1], row[6]);
        assert_eq!((outcome.terminated, outcome.truncated), (row[8] == 1.0, row[9] == 1.0));
        if let Some(logged) = rows.get(index + 1).filter(|it| it[0] == row[0]) {
            (0..4).for_each(|feature| assert_close(next[feature], logged[2 + feature], 1e-6));
        }
    }
    assert!(step(&[0.0; 4], 499.0, 0.0).1.truncated && !step(&[0.0; 4], 498.0, 0.0).1.truncated);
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
    assert!(CartPole.parse_state(example).unwrap().features[2] >= 0.05);

    let mut replay = Replay::new(&CartPole, 1, 7, random.actions[7].clone());
    let ends: Vec<_> =
        std::iter::from_fn(|| replay.step(&CartPole)).map(|it| it.terminated).collect();
    assert_eq!(ends.iter().position(|&it| it), Some(random.returns[7].reward as usize - 1));

    let rules = Rules { strategy: Strategy::Stochastic, fallback: Fallback::Nearest };
    let spec = SurrogateSpec { graph: save_graph(&graph), discretizer: cuts.clone(), rules };
    let imitated = run(AgentSpec::Surrogate(spec)).graph.unwrap().total_decisions();
    assert_close(imitated as f64 / steps, 1.0, 0.1);
}

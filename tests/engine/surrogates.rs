use crate::support::*;
use policygraph::api::{AgentSpec, SurrogateSpec};
use policygraph::discretize::Discretizer;
use policygraph::formats::save_graph;
use policygraph::rollout::{Agent, Observation, episode_rng, sample};
use policygraph::state::Vocabulary;
use policygraph::surrogate::{Comparison, Fallback, Rules, Strategy, Summary, Surrogate, predict};
use std::rc::Rc;
use std::sync::Arc;

#[test]
fn two_scripted_cooks_score_at_least_100_in_every_bundled_kitchen() {
    for kitchen in policygraph::envs::overcooked::bundled_names() {
        let result = run(kitchen, scripted_pair(), 1, 0..30);
        assert!(mean_score(&result) >= 100.0, "{kitchen}: {}", mean_score(&result));
        assert!(result.returns.iter().all(|each| each.reward > 0.0), "{kitchen} has a deadlock");
    }
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn a_scripted_cook_scores_in_every_upstream_kitchen() {
    let folder = crate::reference::path("overcooked/layouts");
    for path in crate::reference::files(&folder) {
        let layout = std::fs::read_to_string(&path).unwrap();
        let players =
            policygraph::envs::overcooked::Kitchen::load(&layout).unwrap().grid.starts().len();
        let agents = (0..players).map(|_| AgentSpec::Scripted).collect();
        assert!(mean_score(&run(&layout, agents, 1, 0..4)) >= 20.0, "{}", path.display());
    }
}

#[test]
fn the_scripted_cooks_stochastic_surrogate_keeps_over_70_percent() {
    let graph = run("cramped_room", scripted_pair(), 1, 0..200).graph.unwrap();
    let surrogate = AgentSpec::Surrogate(SurrogateSpec {
        graph: save_graph(&graph),
        discretizer: predicates(&["D14"]),
        rules: Rules { strategy: Strategy::Stochastic, fallback: Fallback::Nearest },
    });
    let original = mean_score(&run("cramped_room", scripted_pair(), 2, 0..50));
    let imitation =
        mean_score(&run("cramped_room", vec![surrogate, AgentSpec::Scripted], 2, 0..50));
    let random =
        mean_score(&run("cramped_room", vec![AgentSpec::Random, AgentSpec::Scripted], 2, 0..50));
    assert!(imitation / original > 0.7, "{imitation} of {original}");
    // The partner earns much of that alone, so the surrogate must also close the gap from random play.
    assert!((imitation - random) / (original - random) > 0.7, "{random}, {imitation}, {original}");
}

/// A state that is predicates already.
#[derive(Clone)]
struct Values([u32; 2]);

impl Observation for Values {}

struct Identity(Vocabulary);

impl Discretizer<Values> for Identity {
    fn vocabulary(&self) -> &Vocabulary {
        &self.0
    }

    fn describe(&self, state: &Values, _: usize, values: &mut [u32]) {
        values.copy_from_slice(&state.0);
    }

    fn example(&self, _: &Values) -> String {
        String::new()
    }
}

fn small_graph() -> policygraph::graph::PolicyGraph {
    table(
        vocabulary(&[2, 2], 4),
        &[(&[0, 0], &[1, 3, 0, 0]), (&[1, 1], &[2, 0, 2, 0]), (&[1, 0], &[0, 0, 0, 0])],
    )
}

#[test]
fn strategies_and_fallbacks_give_the_policies_they_promise() {
    use {Fallback::*, Strategy::*};
    for (strategy, fallback, state, expected) in [
        (Stochastic, Uniform, [0, 0], [0.25, 0.75, 0.0, 0.0]),
        (Greedy, Uniform, [0, 0], [0.0, 1.0, 0.0, 0.0]),
        (Greedy, Uniform, [1, 1], [1.0, 0.0, 0.0, 0.0]),
        (Greedy, Uniform, [0, 1], [0.25; 4]),
        (Stochastic, Uniform, [1, 0], [0.25; 4]),
        (Stochastic, Nearest, [1, 0], [0.375, 0.375, 0.25, 0.0]),
        (Stochastic, Nearest, [2, 1], [0.5, 0.0, 0.5, 0.0]),
    ] {
        // The discretizer knows a value that the graph does not.
        let discretizer = Rc::new(Identity(vocabulary(&[3, 2], 4)));
        let mut surrogate =
            Surrogate::new(Arc::new(small_graph()), discretizer, Rules { strategy, fallback })
                .unwrap();
        for _twice in 0..2 {
            let mut policy = [0.0; 4];
            assert!(surrogate.policy(&Values(state), 0, &mut policy).is_ready());
            assert_eq!(policy, expected, "{strategy:?}, {fallback:?}, {state:?}");
        }
    }
}

#[test]
fn sampling_follows_the_policy() {
    let (mut rng, mut counts) = (episode_rng(1, 0), [0.0; 4]);
    (0..40_000).for_each(|_| counts[sample(&[0.1, 0.0, 0.9, 0.0], &mut rng)] += 1.0 / 40_000.0);
    assert_close(counts[0], 0.1, 0.005);
    assert_eq!([counts[1], counts[3]], [0.0, 0.0]);
}

#[test]
fn agreement_log_loss_and_unseen_share_match_a_worked_example() {
    let fresh =
        table(vocabulary(&[2, 2], 4), &[(&[0, 0], &[0, 5, 1, 0]), (&[0, 1], &[4, 0, 0, 0])]);
    let seen_bits = -5.0 * (3.5f64 / 6.0).log2() - (0.5f64 / 6.0).log2();
    let predicted = |fallback| {
        predict(small_graph().into(), &fresh, Rules { strategy: Strategy::Greedy, fallback })
            .unwrap()
    };
    let nearest = predicted(Fallback::Nearest);
    assert_eq!((nearest.agreement, nearest.unseen), (0.9, 0.4));
    assert_close(nearest.log_loss, (seen_bits - 4.0 * 0.35f64.log2()) / 10.0, 1e-12);
    let uniform = predicted(Fallback::Uniform);
    assert_eq!(uniform.agreement, 0.6);
    assert_close(uniform.log_loss, (seen_bits + 8.0) / 10.0, 1e-12);
}

#[test]
fn returns_are_summarised_and_compared() {
    let summary = Summary::of(&[10.0, 20.0, 30.0, 40.0]);
    assert_close(summary.sd, (500.0f64 / 3.0).sqrt(), 1e-12);
    assert_close(summary.high, 25.0 + 3.1824 * summary.sd / 2.0, 1e-3);
    let halved = Comparison::of(&[10.0, 20.0, 30.0], &[5.0, 10.0, 15.0]);
    assert_eq!((halved.transferred_learning, halved.deviation_ratio), (Some(0.5), Some(0.5)));
    assert_eq!(halved.transferred_learning_interval.map(|it| (it.low, it.high)), Some((0.5, 0.5)));
    let scoreless = Comparison::of(&[0.0, 0.0], &[0.0, 20.0]);
    assert_eq!((scoreless.transferred_learning, scoreless.deviation_ratio), (None, None));
}

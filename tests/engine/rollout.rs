//! The episode loop in an environment that is random and has masks, as no built-in one does yet.

use crate::support::{assert_close, table, vocabulary};
use policygraph::discretize::Discretizer;
use policygraph::rollout::*;
use policygraph::state::Vocabulary;
use policygraph::surrogate::{Fallback, Rules, Strategy, Surrogate};
use rand::RngExt;
use std::rc::Rc;

/// At each step a die bans one of three actions. An action pays its number, and 0 ends the episode.
struct Dice;

#[derive(Clone)]
struct Legal([bool; 3]);

impl Observation for Legal {
    fn mask(&self, _: usize) -> Option<&[bool]> {
        Some(&self.0)
    }
}

impl Environment for Dice {
    type State = Legal;

    fn players(&self) -> usize {
        1
    }

    fn action_count(&self) -> usize {
        3
    }

    fn reset(&self, rng: &mut Rng) -> Legal {
        let banned = rng.random_range(0..3);
        Legal([0, 1, 2].map(|action| action != banned))
    }

    fn step(&self, state: &mut Legal, actions: &[usize], rng: &mut Rng) -> Outcome {
        assert!(state.0[actions[0]], "an illegal action was played");
        *state = self.reset(rng);
        Outcome { reward: actions[0] as f64, terminated: actions[0] == 0, ..Outcome::default() }
    }
}

/// Sees nothing of the state.
struct Blind(Vocabulary);

impl Discretizer<Legal> for Blind {
    fn vocabulary(&self) -> &Vocabulary {
        &self.0
    }

    fn describe(&self, _: &Legal, _: usize, _: &mut [u32]) {}

    fn example(&self, _: &Legal) -> String {
        String::new()
    }
}

fn play(agent: impl Agent<Legal> + 'static, first: u64, count: usize) -> (Vec<Return>, Recorder) {
    let range = EpisodeRange { seed: 3, first, count };
    let mut rollout = Rollout::new(Rc::new(Dice), vec![Box::new(agent)], range, 1);
    let mut recorder = Recorder::default();
    while rollout.advance(7, &mut recorder) != Status::Done {}
    (rollout.returns, recorder)
}

#[test]
fn random_episodes_are_fixed_by_their_number_and_replay_from_their_actions() {
    let (returns, recorder) = play(Uniform, 0, 4000);
    assert_eq!(play(Uniform, 3990, 10).0, returns[3990..]);
    assert_close(returns.iter().map(|it| it.reward).sum::<f64>() / 4000.0, 3.0, 0.2);
    for (episode, actions) in recorder.episodes.into_iter().enumerate() {
        let mut replay = Replay::new(&Dice, 3, episode as u64, actions);
        let total: f64 = std::iter::from_fn(|| replay.step(&Dice)).map(|it| it.reward).sum();
        assert_eq!(total, returns[episode].reward);
    }
}

#[test]
fn a_greedy_surrogate_plays_its_commonest_legal_action() {
    let graph = table(vocabulary(&[1], 3), &[(&[0], &[9, 1, 5])]);
    let rules = Rules { strategy: Strategy::Greedy, fallback: Fallback::Nearest };
    let surrogate = Surrogate::new(graph.into(), Rc::new(Blind(vocabulary(&[1], 3))), rules);
    let actions = play(surrogate.unwrap(), 0, 100).1.episodes.concat();
    assert!(actions.contains(&2) && !actions.contains(&1), "{actions:?}");
}

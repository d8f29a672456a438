//! How trained agents are measured, in the tests and in `examples/train.rs` alike.

#![allow(dead_code, reason = "each program that includes this uses a part of it")]

use policygraph::envs::overcooked::{ACTION_COUNT, Game, Kitchen, State};
use policygraph::envs::overcooked::{Algorithm, TrainedAgent};
use policygraph::rollout::{Agent, Environment, EpisodeRange, Rollout};
use serde::Deserialize;
use std::path::PathBuf;
use std::rc::Rc;

const EPISODES: EpisodeRange = EpisodeRange { seed: 1, first: 0, count: 200 };

pub fn in_repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn agent_path(algorithm: Algorithm, kitchen: &str) -> PathBuf {
    in_repository(&format!("agents/{algorithm}/{kitchen}.safetensors"))
}

pub fn bundled(algorithm: Algorithm, kitchen: &str) -> TrainedAgent {
    TrainedAgent::load(&std::fs::read(agent_path(algorithm, kitchen)).unwrap()).unwrap()
}

pub fn kitchen(name_or_layout: &str) -> Rc<Kitchen> {
    Rc::new(Kitchen::load(name_or_layout).unwrap())
}

/// The games of the `train` or the `test` split.
pub fn human_games(name: &str, kitchen: &Kitchen, split: &str) -> Vec<Game> {
    #[derive(Deserialize)]
    struct Record {
        split: String,
        start: String,
        actions: [String; 2],
    }
    let text = std::fs::read(in_repository(&format!("data/human-games/{name}.json"))).unwrap();
    let records: Vec<Record> = serde_json::from_slice(&text).unwrap();
    let game = |Record { start, actions: [first, second], .. }| Game {
        start: kitchen.read_state(&start).unwrap(),
        actions: first
            .bytes()
            .zip(second.bytes())
            .flat_map(|(a, b)| [a - b'0', b - b'0'])
            .collect(),
    };
    records.into_iter().filter(|record| record.split == split).map(game).collect()
}

/// The mean sparse return.
pub fn mean_return<E: Environment>(env: &Rc<E>, agents: Vec<Box<dyn Agent<E::State>>>) -> f64 {
    let mut rollout = Rollout::new(env.clone(), agents, EPISODES, 1);
    rollout.advance(usize::MAX, &mut ());
    rollout.returns.iter().map(|episode| episode.reward).sum::<f64>() / EPISODES.count as f64
}

/// The mean return of two agents, averaged over both ways to seat them.
pub fn score(kitchen: &Rc<Kitchen>, one: &TrainedAgent, other: &TrainedAgent) -> f64 {
    let seat = |trained: &TrainedAgent| -> Box<dyn Agent<State>> {
        Box::new(trained.agent(kitchen.clone()).unwrap())
    };
    let play = |first, second| mean_return(kitchen, vec![seat(first), seat(second)]);
    if one == other { play(one, one) } else { (play(one, other) + play(other, one)) / 2.0 }
}

/// How surprised an agent is by the games' actions, in nats for each.
pub fn cross_entropy(kitchen: &Kitchen, games: &[Game], agent: &mut impl Agent<State>) -> f64 {
    let (mut surprise, mut policy) = (0.0, [0.0; ACTION_COUNT]);
    for game in games {
        let mut before = game.start.clone();
        game.replay(kitchen, |actions, after, _| {
            for (player, &action) in actions.iter().enumerate() {
                assert!(agent.policy(&before, player, &mut policy).is_ready());
                surprise -= f64::from(policy[action]).ln();
            }
            before.clone_from(after);
        });
    }
    surprise / games.iter().map(|game| game.actions.len()).sum::<usize>() as f64
}

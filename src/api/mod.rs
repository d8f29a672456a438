//! Work in a kitchen, described as plain data so that any worker can do it.

mod advice;
mod agents;
mod games;
mod observers;
mod outside;
mod training;

pub use advice::Adviser;
pub use agents::{AgentSpec, SurrogateSpec};
pub use games::GameCount;
pub use outside::{Model, ModelSpec, Outputs, Outside};
pub use training::TrainingSpec;

use crate::envs::overcooked::SavedGame;
use crate::envs::overcooked::{GameRecorder, Kitchen, KitchenSpec, PredicateSpec, Predicates};
use crate::graph::{Counter, PolicyGraph, Provenance, Source};
use crate::rollout::{Environment, Episodes, Return, Rollout, Status};
use crate::{Result, fail};
use observers::Observers;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::rc::Rc;

#[derive(Deserialize)]
pub struct JobSpec {
    pub kitchen: KitchenSpec,
    pub agents: Vec<AgentSpec>,
    /// What the graph should call the agents.
    pub names: Vec<String>,
    pub episodes: Episodes,
    /// Whose decisions to count, if anyone's.
    pub watch: Option<Watch>,
    /// Whether to keep the games.
    pub record: bool,
}

#[derive(Deserialize)]
pub struct Watch {
    pub player: usize,
    pub predicates: PredicateSpec,
}

pub struct JobResult {
    pub returns: Vec<Return>,
    pub graph: Option<PolicyGraph>,
    pub games: Vec<SavedGame>,
    pub adviser: Option<Adviser>,
}

pub struct Job {
    spec: JobSpec,
    kitchen: Rc<Kitchen>,
    rollout: Rollout<Kitchen, Observers>,
    outsiders: Vec<Option<Outside>>,
}

impl Job {
    pub fn new(spec: JobSpec) -> Result<Self> {
        Self::start(spec, None)
    }

    /// Samples the watched player's decisions for advice, instead of counting them.
    pub fn advising(mut spec: JobSpec) -> Result<Self> {
        let advised = spec.watch.take();
        Self::start(spec, advised)
    }

    fn start(spec: JobSpec, advised: Option<Watch>) -> Result<Self> {
        let kitchen = Rc::new(spec.kitchen.build()?);
        if spec.agents.len() != kitchen.players() {
            let (found, expected) = (spec.agents.len(), kitchen.players());
            fail!(
                InvalidArgument,
                "agents: found {found}; expected {expected}, one for each player"
            );
        }
        let (mut agents, mut outsiders) = (Vec::new(), Vec::new());
        for (seat, agent) in spec.agents.iter().enumerate() {
            let (agent, outside) =
                agent.build(&kitchen).map_err(|it| it.at(format_args!("agents[{seat}]")))?;
            agents.push(agent);
            outsiders.push(outside);
        }
        let counter = |watch: &Watch| {
            kitchen.check_player(watch.player)?;
            Ok(Counter::new(
                Rc::new(Predicates::new(kitchen.clone(), &watch.predicates)?),
                watch.player,
            ))
        };
        let observers = Observers {
            counter: spec.watch.as_ref().map(counter).transpose()?,
            adviser: advised
                .map(|it| Adviser::new(&kitchen, &it.predicates, it.player))
                .transpose()?,
            recorder: spec.record.then(GameRecorder::default),
        };
        let batch = outsiders.iter().flatten().map(Outside::batch).min().unwrap_or(1);
        let rollout = Rollout::new(kitchen.clone(), agents, observers, spec.episodes, batch);
        Ok(Self { spec, kitchen, rollout, outsiders })
    }

    /// Plays at most `steps` steps.
    pub fn advance(&mut self, steps: usize) -> Result<Status> {
        let status = self.rollout.advance(steps);
        self.rollout.observer().counter.iter().try_for_each(|it| it.check_size())?;
        self.rollout.observer().adviser.iter().try_for_each(Adviser::check_size)?;
        Ok(status)
    }

    pub fn kitchen(&self) -> &Rc<Kitchen> {
        &self.kitchen
    }

    pub fn episodes_done(&self) -> usize {
        self.rollout.episodes_done()
    }

    /// The link to the agent in a seat, if it runs outside.
    pub fn outside(&self, seat: usize) -> Option<&Outside> {
        self.outsiders.get(seat)?.as_ref()
    }

    pub fn finish(self) -> Result<JobResult> {
        let Self { spec, kitchen, rollout, .. } = self;
        let (returns, Observers { counter, adviser, recorder }) = rollout.finish();
        let Episodes { seed, first, count } = spec.episodes;
        let graph = counter.zip(spec.watch).map(|(counter, watch)| {
            let mut settings =
                settings(&spec.kitchen, &kitchen, &watch.predicates, Some(watch.player));
            settings.insert("agents".into(), json!(spec.names));
            let source =
                Source { settings, seed: Some(seed), first_episode: first, episodes: count as u64 };
            counter.finish(Provenance::of(source, 1))
        });
        let saved = |(game, episode)| SavedGame {
            id: Some(format!("seed {seed}, episode {episode}")),
            split: None,
            spec: spec.kitchen.clone(),
            kitchen: Kitchen::clone(&kitchen),
            game,
        };
        let games =
            recorder.unwrap_or_default().games.into_iter().zip(first..).map(saved).collect();
        Ok(JobResult { returns, graph: graph.transpose()?, games, adviser })
    }
}

/// What a graph records of how it was made. No `player` means every seat.
fn settings(
    spec: &KitchenSpec,
    kitchen: &Kitchen,
    predicates: &PredicateSpec,
    player: Option<usize>,
) -> Map<String, Value> {
    let (old_dynamics, horizon) = (Some(kitchen.old_dynamics), Some(kitchen.horizon));
    Map::from_iter([
        ("kitchen".into(), json!(KitchenSpec { old_dynamics, horizon, ..spec.clone() })),
        ("predicates".into(), json!(predicates.names)),
        ("asPublished".into(), json!(predicates.as_published)),
        ("player".into(), json!(player)),
    ])
}

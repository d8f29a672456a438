//! A job: episodes to play or to replay, and what to make of their steps.

use super::collecting::{Collect, Collected, Collector};
use super::observers::Observers;
use super::{AgentSpec, EnvSpec, Intervention, Row};
use crate::envs::BuiltIn;
use crate::explain::advice::Sample;
use crate::graph::{PolicyGraph, Provenance, Source};
use crate::rollout::external::Queue;
use crate::rollout::{Agent, EpisodeRange, Return, Rollout, Status};
use crate::{Result, fail};
use serde::Deserialize;
use serde_json::Value;
use std::rc::Rc;

#[derive(Deserialize)]
pub struct JobSpec {
    pub env: EnvSpec,
    pub steps: Steps,
    pub watch: Option<Watch>,
    /// Whether to keep each episode's actions.
    pub record: bool,
    pub intervention: Option<Intervention>,
}

/// Where the steps come from.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Steps {
    Play {
        agents: Vec<AgentSpec>,
        /// What the graph should call the agents.
        names: Vec<String>,
        episodes: EpisodeRange,
    },
    /// Saved games.
    Games(Vec<String>),
}

/// Whose decisions to count, and through which discretizer.
#[derive(Deserialize)]
pub struct Watch {
    /// None means every seat, which only a replay can do.
    pub player: Option<usize>,
    pub discretizer: Value,
    /// The JSON of a vocabulary, whose variables are derived from the environment's columns.
    pub derived: Option<String>,
    /// Samples the decisions for advice on predicates, instead of counting them.
    pub advise: bool,
    /// Collects them as rows, instead of counting them. The discretizer may then be null.
    pub collect: Option<Collect>,
}

pub struct JobResult {
    pub returns: Vec<Return>,
    pub graph: Option<PolicyGraph>,
    /// By episode.
    pub actions: Vec<Vec<u8>>,
    /// With the positions, among its variables, of those in use.
    pub sample: Option<(Sample, Vec<usize>)>,
    pub collected: Option<Collected>,
}

pub trait Job {
    /// Plays at most `steps` steps, or replays one game.
    fn advance(&mut self, steps: usize) -> Result<Status>;
    fn episodes_done(&self) -> usize;
    /// That of the agent in a seat, if it is external.
    fn queue(&self, seat: usize) -> Option<Queue>;
    fn finish(self: Box<Self>) -> Result<JobResult>;
}

impl JobSpec {
    pub fn start(self, offered: &[Row]) -> Result<Box<dyn Job>> {
        self.env.build(offered)?.job(self)
    }
}

struct JobIn<E: BuiltIn> {
    env: Rc<E>,
    spec: JobSpec,
    observers: Observers<E::State>,
    /// None for a replay.
    rollout: Option<Rollout<E, Observers<E::State>>>,
    /// The agent to ask about the collected states, whose queue is the last.
    asked: Option<Box<dyn Agent<E::State>>>,
    queues: Vec<Option<Queue>>,
    /// Of the games replayed so far.
    game_ids: Vec<Option<String>>,
}

pub(super) fn start<E: BuiltIn>(env: Rc<E>, spec: JobSpec) -> Result<Box<dyn Job>> {
    let observers = Observers::new(&env, spec.watch.as_ref(), spec.record)?;
    let (mut rollout, mut asked, mut queues) = (None, None, Vec::new());
    if let Steps::Play { agents: specs, episodes, .. } = &spec.steps {
        let asks = spec.watch.as_ref().and_then(|it| it.collect).is_some_and(|it| it.ask);
        let (found, expected) = (specs.len() - usize::from(asks), env.players());
        let mut agents = Vec::new();
        if found != expected {
            fail!(
                InvalidArgument,
                "agents: found {found}; expected {expected}, one for each player"
            );
        }
        let overrule = spec.intervention.as_ref().and_then(|it| it.2.as_ref());
        let overruled = overrule.zip(observers.collector.as_ref());
        for (seat, spec) in specs.iter().enumerate() {
            let (mut agent, queue) =
                spec.build(&env).map_err(|error| error.at(format_args!("agents[{seat}]")))?;
            if let Some((rule, collector)) = overruled.filter(|it| it.1.player == seat) {
                agent = rule.apply(agent, collector.source.clone())?;
            }
            agents.push(agent);
            queues.push(queue);
        }
        asked = agents.pop_if(|_| asks);
        let batch = queues[..found].iter().flatten().map(Queue::batch).min().unwrap_or(1);
        let played = rollout.insert(Rollout::new(env.clone(), agents, *episodes, batch));
        if let Some(Intervention(starts, steps, _)) = &spec.intervention {
            for start in starts {
                played.starts.push(start.state(&*env)?);
            }
            played.most_steps = steps.unwrap_or(usize::MAX);
        }
    }
    Ok(Box::new(JobIn { env, spec, observers, rollout, asked, queues, game_ids: Vec::new() }))
}

impl<E: BuiltIn> JobIn<E> {
    fn watched_seats(&self) -> std::ops::Range<usize> {
        let player = self.spec.watch.as_ref().and_then(|watch| watch.player);
        player.map_or(0..self.env.players(), |player| player..player + 1)
    }

    fn replay_next_game(&mut self) -> Result<Status> {
        let (Steps::Games(games), index) = (&self.spec.steps, self.game_ids.len()) else {
            unreachable!("a job without a rollout replays games");
        };
        let Some(text) = games.get(index) else { return Ok(Status::Done) };
        let (id, replay) = self.env.load_game(text, &format!("games[{index}]"))?;
        for seat in self.watched_seats() {
            self.observers.watch(seat);
            replay.clone().show(&*self.env, index as u64, &mut self.observers);
        }
        self.game_ids.push(id);
        Ok(Status::Running)
    }
}

impl<E: BuiltIn> Job for JobIn<E> {
    fn advance(&mut self, steps: usize) -> Result<Status> {
        let mut status = match &mut self.rollout {
            Some(rollout) => rollout.advance(steps, &mut self.observers),
            None => self.replay_next_game()?,
        };
        if let (Status::Done, Some(agent), Some(collector)) =
            (status, &mut self.asked, &mut self.observers.collector)
        {
            let in_batches = matches!(self.queues.last(), Some(Some(Queue::Model(_))));
            status = collector.ask(&mut **agent, steps, in_batches);
        }
        self.observers.check_size().map(|()| status)
    }

    fn episodes_done(&self) -> usize {
        self.rollout.as_ref().map_or(self.game_ids.len(), Rollout::episodes_done)
    }

    fn queue(&self, seat: usize) -> Option<Queue> {
        self.queues.get(seat)?.clone()
    }

    fn finish(self: Box<Self>) -> Result<JobResult> {
        let (seats, watch) = (self.watched_seats().len(), self.spec.watch.as_ref());
        let mut settings =
            self.env.settings(&self.spec.env.options, watch.map(|it| &it.discretizer));
        settings.insert("player".into(), watch.and_then(|it| it.player).into());
        let source = source(settings, self.spec.steps, self.game_ids);
        let Observers { counting, sampler, collector, recorder } = self.observers;
        Ok(JobResult {
            returns: self.rollout.map(|it| it.returns).unwrap_or_default(),
            graph: counting.map(|it| it.finish(Provenance::of(source, seats))).transpose()?,
            actions: recorder.unwrap_or_default().episodes,
            sample: sampler.map(|(sampler, used)| (sampler.sample, used)),
            collected: collector.map(Collector::finish),
        })
    }
}

fn source(
    mut settings: serde_json::Map<String, Value>,
    steps: Steps,
    game_ids: Vec<Option<String>>,
) -> Source {
    let (key, value, seed, first_episode, count) = match steps {
        Steps::Play { names, episodes: EpisodeRange { seed, first, count }, .. } => {
            ("agents", names.into(), Some(seed), first, count)
        }
        Steps::Games(games) => ("games", game_ids.into(), None, 0, games.len()),
    };
    settings.insert(key.into(), value);
    Source { settings, seed, first_episode, episodes: count as u64 }
}

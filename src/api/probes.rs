//! Questions that are put to an agent itself, in edited states.

use super::agents::Seated;
use super::environments::check_player;
use super::{AgentSpec, EnvSpec, Recording};
use crate::Result;
use crate::envs::BuiltIn;
use crate::explain::counterfactual::{Question, Search};
use crate::explain::sensitivity::table::Table;
use crate::explain::sensitivity::{Factors, Sensitivity, Settings, Visit, sampled_steps};
use crate::explain::tested::{self, Describe};
use crate::formats::envelope::json;
use crate::rollout::external::{Queue, Script};
use crate::rollout::{Agent, EpisodeRange, Replay, Status};
use crate::state::Action;
use serde::Deserialize;
use std::rc::Rc;

pub trait Probe {
    /// Does a little work, such as asking the agent about one batch of states.
    fn advance(&mut self) -> Status;
    /// Done, and at most.
    fn progress(&self) -> (usize, usize);
    fn queue(&self) -> Option<Queue>;
    fn answer_json(&self) -> String;
}

struct Asking<Work, State> {
    work: Work,
    agent: Box<dyn Agent<State>>,
    queue: Option<Queue>,
    actions: Vec<Action>,
}

#[derive(Deserialize)]
pub struct WhyNotSpec<Experience> {
    pub env: EnvSpec,
    pub agent: AgentSpec,
    pub player: usize,
    pub state: String,
    pub action: String,
    /// What the agent meets in its own play.
    pub experience: Experience,
}

pub(super) fn why_not<E: Describe + 'static>(
    editor: E,
    question: Question<E::State>,
    (agent, queue): Seated<E::State>,
    actions: Vec<Action>,
) -> Box<dyn Probe> {
    Box::new(Asking { work: Search::new(Rc::new(editor), question), agent, queue, actions })
}

impl<E: Describe> Probe for Asking<Search<E>, E::State> {
    fn advance(&mut self) -> Status {
        self.work.advance(&mut *self.agent)
    }

    fn progress(&self) -> (usize, usize) {
        self.work.rounds()
    }

    fn queue(&self) -> Option<Queue> {
        self.queue.clone()
    }

    fn answer_json(&self) -> String {
        json(&tested::Answer::new(&self.work, &self.actions))
    }
}

#[derive(Deserialize)]
pub struct SensitivitySpec {
    pub env: EnvSpec,
    pub agent: AgentSpec,
    pub player: usize,
    pub episodes: EpisodeRange,
    pub recordings: Vec<Recording>,
}

impl SensitivitySpec {
    pub(super) fn start<S: Clone + 'static, E>(self, env: Rc<E>) -> Result<Box<dyn Probe>>
    where
        E: BuiltIn<State = S> + Factors<State = S>,
    {
        let Self { player, episodes: EpisodeRange { seed, first, .. }, .. } = self;
        check_player(&*env, player)?;
        let ((agent, queue), actions, rules) =
            (self.agent.build(&env)?, env.actions(), env.clone());
        let visits = move |(offset, mut replay): (usize, Replay<S>)| {
            let (episode, steps) = (first + offset as u64, replay.steps_left(&*rules));
            let visit = |step| {
                while steps - replay.steps_left(&*rules) < step {
                    replay.step(&*rules);
                }
                Visit { episode, step, state: E::light_copy(&replay.state) }
            };
            sampled_steps(steps, seed, episode).into_iter().map(visit).collect()
        };
        let episodes = replays(&*env, self.recordings)?.into_iter().enumerate().map(visits);
        let only_acts = matches!(queue, Some(Queue::Script(_)));
        let settings = Settings { player, action_count: actions.len(), seed, only_acts };
        let work = Sensitivity::new(env, Box::new(episodes), settings);
        Ok(Box::new(Asking { work, agent, queue, actions }))
    }
}

/// The sensitivity of the user's own agent, in the user's own environment.
#[derive(Deserialize)]
pub struct TableSpec {
    pub table: Table,
    /// For each row, in the order played.
    pub steps: Vec<(u64, usize)>,
    pub actions: Vec<Action>,
    pub seed: u64,
}

impl TableSpec {
    pub fn start(self) -> Box<dyn Probe> {
        let Self { table, steps, actions, seed } = self;
        let rows = Vec::from_iter(steps.into_iter().enumerate());
        let visits = |rows: &[(usize, (u64, usize))]| {
            let sampled = sampled_steps(rows.len(), seed, rows[0].1.0);
            let visit = |(row, (episode, step))| Visit { episode, step, state: usize::into(row) };
            sampled.into_iter().map(|at| visit(rows[at])).collect()
        };
        let episodes = Vec::from_iter(rows.chunk_by(|a, b| a.1.0 == b.1.0).map(visits));
        let (table, action_count) = (Rc::new(table), actions.len());
        let settings = Settings { player: 0, action_count, seed, only_acts: true };
        let work = Sensitivity::new(table.clone(), Box::new(episodes.into_iter()), settings);
        let script = Script::new(actions.clone(), Box::new(move |it| table.json(it)));
        let queue = Some(Queue::Script(script.queue.clone()));
        Box::new(Asking { work, agent: Box::new(script), queue, actions })
    }
}

impl<E: Factors> Probe for Asking<Sensitivity<E>, E::State> {
    fn advance(&mut self) -> Status {
        self.work.advance(&mut *self.agent)
    }

    fn progress(&self) -> (usize, usize) {
        self.work.progress()
    }

    fn queue(&self) -> Option<Queue> {
        self.queue.clone()
    }

    fn answer_json(&self) -> String {
        json(&self.work.answer(&self.actions))
    }
}

pub(super) fn replays<E: BuiltIn>(env: &E, all: Vec<Recording>) -> Result<Vec<Replay<E::State>>> {
    all.into_iter().map(|it| it.replay(env)).collect()
}

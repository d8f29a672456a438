use super::memo::Memo;
use super::{Agent, Environment, Fingerprint, Note, Rng, episode_rng, sample};
use serde::Deserialize;
use std::collections::VecDeque;
use std::rc::Rc;

/// A range of the episodes that a seed defines.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Episodes {
    pub seed: u64,
    pub first: u64,
    pub count: usize,
}

/// The team's rewards, summed over an episode.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Return {
    pub sparse: f64,
    pub shaped: f64,
}

/// Watches episodes, several of which may be under way at once.
pub trait Observer<S> {
    /// What it needs to remember about one episode.
    type Track;

    fn begin(&mut self, episode: u64, state: &S) -> Self::Track;
    fn step(&mut self, track: &mut Self::Track, actions: &[usize], next: &S);
    fn end(&mut self, _track: Self::Track) {}

    /// As `step`, with whatever it noted when a state of this fingerprint was last reached.
    fn step_with_note(
        &mut self,
        track: &mut Self::Track,
        actions: &[usize],
        next: &S,
        _: &mut Note,
    ) {
        self.step(track, actions, next);
    }
}

impl<S> Observer<S> for () {
    type Track = ();

    fn begin(&mut self, _: u64, _: &S) {}
    fn step(&mut self, _: &mut (), _: &[usize], _: &S) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The steps allowed are used up.
    Running,
    /// Every episode under way needs an answer from an outside agent.
    Waiting,
    Done,
}

/// An episode under way.
struct Lane<S, T> {
    offset: usize,
    state: S,
    rng: Rng,
    /// The actions chosen so far for the coming step.
    actions: Vec<usize>,
    track: T,
}

/// Plays a range of episodes, a slice at a time.
///
/// An episode runs until an outside agent makes it wait. The next one then starts, up to `batch`
/// of them, so that outside agents get their questions in batches.
pub struct Rollout<E: Environment, O: Observer<E::State>> {
    environment: Rc<E>,
    agents: Vec<Box<dyn Agent<E::State>>>,
    observer: O,
    episodes: Episodes,
    batch: usize,
    ready: VecDeque<Lane<E::State, O::Track>>,
    waiting: VecDeque<Lane<E::State, O::Track>>,
    /// One for each episode begun.
    returns: Vec<Return>,
    memo: Memo,
    /// A bit for each player whose agent is timeless.
    timeless: u32,
}

impl<E: Environment, O: Observer<E::State>> Rollout<E, O> {
    pub fn new(
        environment: Rc<E>,
        agents: Vec<Box<dyn Agent<E::State>>>,
        observer: O,
        episodes: Episodes,
        batch: usize,
    ) -> Self {
        assert_eq!(agents.len(), environment.players(), "one agent for each player");
        let memo = Memo::new(agents.len(), environment.action_count());
        let timeless =
            agents.iter().rfold(0, |bits, agent| bits << 1 | u32::from(agent.is_timeless()));
        let (ready, waiting, returns) = Default::default();
        Self {
            environment,
            agents,
            observer,
            episodes,
            batch,
            ready,
            waiting,
            returns,
            memo,
            timeless,
        }
    }

    /// Plays at most `steps` steps. After `Waiting`, answer the outside agents before calling again.
    pub fn advance(&mut self, mut steps: usize) -> Status {
        while let Some(mut lane) = self.ready.pop_front().or_else(|| self.begin_episode()) {
            match self.play(&mut lane, &mut steps) {
                Status::Done => self.observer.end(lane.track),
                Status::Waiting => self.waiting.push_back(lane),
                Status::Running => {
                    self.ready.push_front(lane);
                    return Status::Running;
                }
            }
        }
        std::mem::swap(&mut self.ready, &mut self.waiting);
        if self.ready.is_empty() { Status::Done } else { Status::Waiting }
    }

    /// Plays every episode. No agent may be an outside one.
    pub fn run(mut self) -> (Vec<Return>, O) {
        assert_eq!(self.advance(usize::MAX), Status::Done);
        self.finish()
    }

    pub fn episodes_done(&self) -> usize {
        self.returns.len() - self.ready.len() - self.waiting.len()
    }

    pub fn observer(&self) -> &O {
        &self.observer
    }

    pub fn finish(self) -> (Vec<Return>, O) {
        (self.returns, self.observer)
    }

    fn begin_episode(&mut self) -> Option<Lane<E::State, O::Track>> {
        let offset = self.returns.len();
        if offset == self.episodes.count || self.waiting.len() >= self.batch {
            return None;
        }
        self.returns.push(Return::default());
        let episode = self.episodes.first + offset as u64;
        let state = self.environment.start().clone();
        let track = self.observer.begin(episode, &state);
        let rng = episode_rng(self.episodes.seed, episode);
        Some(Lane { offset, state, rng, actions: Vec::new(), track })
    }

    fn play(&mut self, lane: &mut Lane<E::State, O::Track>, steps: &mut usize) -> Status {
        let total = &mut self.returns[lane.offset];
        let (actions, timeless) = (self.environment.action_count(), self.timeless);
        // With no answers to keep, every state shares one entry as scratch space.
        let key = |state: &E::State| if timeless == 0 { 0 } else { state.fingerprint() };
        let (mut entry, mut policies) = self.memo.meet(key(&lane.state));
        while *steps > 0 {
            for player in lane.actions.len()..self.agents.len() {
                let policy = &mut policies[player * actions..][..actions];
                if entry.answered >> player & 1 == 0 {
                    if self.agents[player].policy(&lane.state, player, policy).is_pending() {
                        return Status::Waiting;
                    }
                    entry.answered |= timeless & 1 << player;
                    *steps = steps.saturating_sub(self.agents[player].cost());
                }
                lane.actions.push(sample(policy, &mut lane.rng));
            }
            let outcome = self.environment.advance(&mut lane.state, &lane.actions);
            (entry, policies) = self.memo.meet(key(&lane.state));
            let note = if timeless == 0 { &mut None } else { &mut entry.note };
            self.observer.step_with_note(&mut lane.track, &lane.actions, &lane.state, note);
            lane.actions.clear();
            total.sparse += outcome.sparse;
            total.shaped += outcome.shaped;
            *steps = steps.saturating_sub(1);
            if outcome.ended {
                return Status::Done;
            }
        }
        Status::Running
    }
}

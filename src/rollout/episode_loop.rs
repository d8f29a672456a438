use super::cache::Cache;
use super::{Agent, Environment, Observation, Observer, Rng, Step};
use super::{environment_rng, episode_rng, sample};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::rc::Rc;

/// A range of the episodes that a seed defines.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct EpisodeRange {
    pub seed: u64,
    pub first: u64,
    pub count: usize,
}

/// The team's rewards, summed over an episode.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Return {
    pub reward: f64,
    pub shaping: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The steps allowed are used up.
    Running,
    /// Every episode under way needs an answer from an external agent.
    Waiting,
    Done,
}

/// An episode under way.
struct Episode<S, Cursor> {
    /// Its position in the range.
    offset: usize,
    state: S,
    agents_rng: Rng,
    environment_rng: Rng,
    /// The actions chosen so far for the coming step.
    actions: Vec<usize>,
    steps_left: usize,
    cursor: Cursor,
}

/// Plays a range of episodes, a slice at a time.
///
/// An episode runs until an external agent makes it wait. The next one then starts, up to `batch`
/// of them, so that external agents get their states in batches.
pub struct Rollout<E: Environment, O: Observer<E::State>> {
    env: Rc<E>,
    agents: Vec<Box<dyn Agent<E::State>>>,
    range: EpisodeRange,
    batch: usize,
    ready: VecDeque<Episode<E::State, O::Cursor>>,
    waiting: VecDeque<Episode<E::State, O::Cursor>>,
    /// One for each episode begun.
    pub returns: Vec<Return>,
    /// By an episode's number: a state to take the place of its start.
    pub starts: Vec<E::State>,
    /// Truncates an episode.
    pub most_steps: usize,
    cache: Cache,
    /// A bit for each player whose policy may be cached.
    cacheable: u32,
}

impl<E: Environment, O: Observer<E::State>> Rollout<E, O> {
    pub fn new(
        env: Rc<E>,
        agents: Vec<Box<dyn Agent<E::State>>>,
        range: EpisodeRange,
        batch: usize,
    ) -> Self {
        assert_eq!(agents.len(), env.players(), "one agent for each player");
        let cache = Cache::new(agents.len(), env.action_count());
        let cacheable =
            agents.iter().rfold(0, |bits, agent| bits << 1 | u32::from(agent.is_cacheable()));
        let ((ready, waiting, returns, starts), most_steps) = (Default::default(), usize::MAX);
        Self {
            env,
            agents,
            range,
            batch,
            ready,
            waiting,
            returns,
            starts,
            most_steps,
            cache,
            cacheable,
        }
    }

    /// Plays at most `steps` steps. After `Waiting`, answer the external agents before calling again.
    pub fn advance(&mut self, mut steps: usize, observer: &mut O) -> Status {
        while let Some(mut episode) = self.ready.pop_front().or_else(|| self.begin(observer)) {
            match self.play(&mut episode, &mut steps, observer) {
                Status::Done => {}
                Status::Waiting => self.waiting.push_back(episode),
                Status::Running => {
                    self.ready.push_front(episode);
                    return Status::Running;
                }
            }
        }
        std::mem::swap(&mut self.ready, &mut self.waiting);
        if self.ready.is_empty() { Status::Done } else { Status::Waiting }
    }

    pub fn episodes_done(&self) -> usize {
        self.returns.len() - self.ready.len() - self.waiting.len()
    }

    fn begin(&mut self, observer: &mut O) -> Option<Episode<E::State, O::Cursor>> {
        let offset = self.returns.len();
        if offset == self.range.count || self.waiting.len() >= self.batch {
            return None;
        }
        self.returns.push(Return::default());
        let (seed, number) = (self.range.seed, self.range.first + offset as u64);
        let (agents_rng, mut environment_rng) =
            (episode_rng(seed, number), environment_rng(seed, number));
        let state = self.env.reset(&mut environment_rng);
        let state = self.starts.get(number as usize).cloned().unwrap_or(state);
        let (cursor, actions, steps_left) =
            (observer.begin(number, &state), Vec::new(), self.most_steps);
        Some(Episode { offset, state, agents_rng, environment_rng, actions, steps_left, cursor })
    }

    fn play(
        &mut self,
        episode: &mut Episode<E::State, O::Cursor>,
        steps: &mut usize,
        observer: &mut O,
    ) -> Status {
        let Episode { offset, state, agents_rng, environment_rng, actions, steps_left, cursor } =
            episode;
        let (total, width, cacheable) =
            (&mut self.returns[*offset], self.env.action_count(), self.cacheable);
        let key = |state: &E::State| if cacheable == 0 { None } else { state.cache_key() };
        let (mut entry, mut policies) = self.cache.entry(key(state));
        while *steps > 0 {
            for player in actions.len()..self.agents.len() {
                let policy = &mut policies[player * width..][..width];
                if entry.has_policy >> player & 1 == 0 {
                    if self.agents[player].policy(state, player, policy).is_pending() {
                        return Status::Waiting;
                    }
                    if let Some(mask) = state.mask(player) {
                        keep_legal(policy, mask);
                    }
                    entry.has_policy |= cacheable & 1 << player;
                    *steps = steps.saturating_sub(self.agents[player].cost());
                }
                actions.push(sample(policy, agents_rng));
            }
            let mut outcome = self.env.step(state, actions, environment_rng);
            *steps_left -= 1;
            outcome.truncated |= *steps_left == 0;
            (entry, policies) = self.cache.entry(key(state));
            observer.step(cursor, &Step { actions, outcome, next: state }, &mut entry.node);
            actions.clear();
            total.reward += outcome.reward;
            total.shaping += outcome.shaping;
            *steps = steps.saturating_sub(1);
            if outcome.terminated || outcome.truncated {
                return Status::Done;
            }
        }
        Status::Running
    }
}

/// Renormalises over the legal actions. If the policy has none of them, they are equally likely.
fn keep_legal(policy: &mut [f32], mask: &[bool]) {
    let has_legal = policy.iter().zip(mask).any(|(&share, &is_legal)| is_legal && share > 0.0);
    for (share, &is_legal) in policy.iter_mut().zip(mask) {
        *share = f32::from(is_legal) * if has_legal { *share } else { 1.0 };
    }
    let total: f32 = policy.iter().sum();
    policy.iter_mut().for_each(|share| *share /= total);
}

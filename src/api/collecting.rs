//! Collects one player's decisions as rows to learn predicates from.

use crate::discretize::Columns;
use crate::rollout::{Agent, CachedNode, Observation, Observer, Status, Step, mix};
use crate::state::Vocabulary;
use serde::Deserialize;
use std::rc::Rc;

/// A smaller probability would add a row, and tell next to nothing.
const LEAST_PROBABILITY: f32 = 0.02;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Collect {
    /// A longer episode is thinned evenly.
    pub rows_per_episode: usize,
    /// Whether the job has one agent more than the players, which is asked about each state in
    /// place of the one that played.
    pub ask: bool,
}

pub struct Collected {
    /// The columns, the actions, and the variables of any discretizer that was given.
    pub vocabulary: Vocabulary,
    /// For each row its columns, its action and its weight.
    pub rows: Vec<f64>,
    /// How many of the rows are the first episode's.
    pub path: usize,
}

/// The decisions of one episode that are kept so far: those whose hash has `level` leading zeros.
struct Kept<S> {
    level: u32,
    decisions: Vec<(u64, S, usize)>,
}

pub struct Collector<S> {
    pub player: usize,
    source: Rc<dyn Columns<S>>,
    vocabulary: Vocabulary,
    rows_per_episode: usize,
    episodes: Vec<Kept<S>>,
    /// By episode and decision, once the agent is being asked.
    answers: Vec<Option<Vec<f32>>>,
}

impl<S: Observation> Collector<S> {
    pub fn new(
        source: Rc<dyn Columns<S>>,
        vocabulary: Vocabulary,
        player: usize,
        collect: Collect,
    ) -> Self {
        let (rows_per_episode, episodes, answers) =
            (collect.rows_per_episode, Vec::new(), Vec::new());
        Self { player, source, vocabulary, rows_per_episode, episodes, answers }
    }

    /// Asks about at most so many more states. A model is handed them all before it answers any.
    pub fn ask(&mut self, agent: &mut dyn Agent<S>, most: usize, in_batches: bool) -> Status {
        let states = || self.episodes.iter().flat_map(|it| &it.decisions).map(|it| &it.1);
        self.answers.resize(states().count(), None);
        let open = states().zip(&mut self.answers).filter(|it| it.1.is_none());
        let mut status = Status::Done;
        for (asked, (state, answer)) in open.enumerate() {
            if asked == most || status == Status::Waiting && !in_batches {
                return if status == Status::Done { Status::Running } else { status };
            }
            let mut policy = vec![0.0; self.vocabulary.actions.len()];
            match agent.policy(state, self.player, &mut policy).is_ready() {
                true => *answer = Some(policy),
                false => status = Status::Waiting,
            }
        }
        status
    }

    pub fn finish(self) -> Collected {
        let (mut rows, mut answers) = (Vec::new(), self.answers.into_iter().flatten());
        for (_, state, taken) in self.episodes.iter().flat_map(|it| &it.decisions) {
            let mut add = |action: usize, weight: f32| {
                self.source.read(state, self.player, &mut rows);
                rows.extend([action as f64, weight.into()]);
            };
            let Some(policy) = answers.next() else {
                add(*taken, 1.0);
                continue;
            };
            let likely = policy.into_iter().enumerate().filter(|it| it.1 >= LEAST_PROBABILITY);
            likely.for_each(|(action, probability)| add(action, probability));
        }
        let path = self.episodes.first().map_or(0, |it| it.decisions.len());
        Collected { vocabulary: self.vocabulary, rows, path }
    }
}

impl<S: Observation> Observer<S> for Collector<S> {
    /// The episode's position, the step, and its state.
    type Cursor = Box<(usize, u64, S)>;

    fn begin(&mut self, _: u64, state: &S) -> Self::Cursor {
        self.episodes.push(Kept { level: 0, decisions: Vec::new() });
        Box::new((self.episodes.len() - 1, 0, state.as_seen()))
    }

    #[inline(never)]
    fn step(&mut self, cursor: &mut Self::Cursor, step: &Step<S>, _: &mut CachedNode) {
        let (episode, number, state) = &mut **cursor;
        let (Kept { level, decisions }, state) =
            (&mut self.episodes[*episode], std::mem::replace(state, step.next.as_seen()));
        // By a hash, since every second step could be in step with an agent that alternates.
        let hash = mix(0, *number);
        *number += 1;
        if hash.leading_zeros() >= *level {
            decisions.push((hash, state, step.actions[self.player]));
        }
        if decisions.len() > self.rows_per_episode {
            *level += 1;
            decisions.retain(|it| it.0.leading_zeros() >= *level);
        }
    }
}

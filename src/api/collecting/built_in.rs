//! The rows of a built-in environment.

use super::track::{TAIL, Track};
use super::{Collect, Collected, Header, TrackHeader};
use crate::discretize::Columns;
use crate::rollout::{Agent, CachedNode, Observation, Observer, Status, Step};
use crate::state::Vocabulary;
use std::rc::Rc;

/// A smaller probability would add a row, and tell next to nothing.
const LEAST_PROBABILITY: f32 = 0.02;

pub struct Collector<S> {
    pub player: usize,
    pub source: Rc<dyn Columns<S>>,
    vocabulary: Vocabulary,
    rows_per_episode: Option<usize>,
    tracks: Vec<Track<S, usize>>,
    /// By track and decision, once the agent is being asked.
    answers: Vec<Option<Vec<f32>>>,
}

impl<S: Observation> Collector<S> {
    pub fn new(
        source: Rc<dyn Columns<S>>,
        vocabulary: Vocabulary,
        player: usize,
        Collect { rows_per_episode, .. }: Collect,
    ) -> Self {
        let (tracks, answers) = Default::default();
        Self { player, source, vocabulary, rows_per_episode, tracks, answers }
    }

    /// Asks about at most so many more states. A model is handed them all before it answers any.
    pub fn ask(&mut self, agent: &mut dyn Agent<S>, most: usize, in_batches: bool) -> Status {
        let states = || self.tracks.iter().flat_map(|it| &it.decisions).map(|it| &it.seen);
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
        let (mut rows, mut tracks) = (Vec::new(), Vec::new());
        let (is_whole, mut answers) =
            (self.rows_per_episode.is_none(), self.answers.into_iter().flatten());
        for Track { header, decisions, seen, .. } in &self.tracks {
            let mut count = 0;
            let mut add = |state: &S, tail: &[f64]| {
                self.source.read(state, header.player, &mut rows);
                rows.extend_from_slice(tail);
                count += 1;
            };
            for decision in decisions {
                if is_whole {
                    add(&decision.seen, &decision.tail(decision.taken));
                } else if let Some(policy) = answers.next() {
                    let likely = policy.into_iter().enumerate();
                    for (action, probability) in likely.filter(|it| it.1 >= LEAST_PROBABILITY) {
                        add(&decision.seen, &[action as f64, probability.into()]);
                    }
                } else {
                    add(&decision.seen, &[decision.taken as f64, 1.0]);
                }
            }
            if let Some(end) = seen.as_ref().filter(|_| is_whole) {
                add(end, &[f64::NAN; TAIL]);
            }
            tracks.push(TrackHeader { rows: count, ..*header });
        }
        Collected {
            header: Header { vocabulary: self.vocabulary, parts: Vec::new(), tracks },
            rows,
        }
    }
}

impl<S: Observation> Observer<S> for Collector<S> {
    /// The track's position.
    type Cursor = usize;

    fn begin(&mut self, episode: u64, state: &S) -> usize {
        let mut track = Track::new(episode, self.player);
        track.seen = Some(state.as_seen());
        self.tracks.push(track);
        self.tracks.len() - 1
    }

    #[inline(never)]
    fn step(&mut self, cursor: &mut usize, step: &Step<S>, _: &mut CachedNode) {
        let track = &mut self.tracks[*cursor];
        track.decide(step.actions[self.player], self.rows_per_episode);
        track.pay(step.outcome);
        track.seen = Some(step.next.as_seen());
    }
}
